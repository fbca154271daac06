//! Reads a file, and gathers the findings of its judges.

use knight_batch::Error;
use knight_batch::render::printable;

use super::assignment::Assignment;
use super::blocks::UnreadBlock;
use super::expected::Expected;
use super::finding::Finding;
use super::fit::Simulations;
use super::histogram::HistogramJudge;
use super::judgement::Judgement;
use super::source::{Origin, Source};
use super::tours;

const MOST_BLOCKS_TOLD: usize = 3;

pub struct Checker {
    expected: Expected,
    simulations: Simulations,
}

impl Checker {
    pub fn new(expected: Expected, threads: Option<usize>) -> Self {
        Self { expected, simulations: Simulations::new(threads) }
    }

    /// A file with no numbers to judge or doubt has no findings. It fails only if a batch cannot be run.
    pub fn check(&mut self, name: &str, text: &str, origin: Origin) -> Result<Judgement, Error> {
        let mut source = match Source::read(text, origin, &self.expected) {
            Ok(source) => source,
            Err(cause) => return Ok(Judgement::unreadable(name, &cause)),
        };
        tours::settle_starts(&mut source);
        let contents = &source.contents;
        let (tour, mut others) = tours::judge(&source);
        let mut histogram = None;
        if self.expected.assignment.as_ref().is_none_or(Assignment::needs_histogram) {
            let mut judge =
                HistogramJudge { source: &source, shown: tour.as_ref(), simulations: &mut self.simulations };
            let (judged, findings) = judge.judge()?;
            histogram = judged;
            others.extend(findings);
        }
        for UnreadBlock { why, lines } in contents.unread.iter().take(MOST_BLOCKS_TOLD) {
            others.push(Finding::Doubt(format!(
                "the block in {} was not understood: {why}",
                contents.place(lines)
            )));
        }
        let has_output = !contents.tours.is_empty() || !contents.histograms.is_empty();
        Ok(Judgement { file: printable(name), tour, histogram, others, has_output })
    }
}
