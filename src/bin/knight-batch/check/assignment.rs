//! What a course asks for, beyond being right.

use std::str::FromStr;

use knight_batch::render::{counted, grouped};
use knight_batch::{Error, Kind, Size};

use super::follow::Ending;
use super::read::{Contents, ReadTour};
use super::verdict::{Finding, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A finished tour.
    Tour,
    Complete,
    Perfect,
    Histogram,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::Complete => "complete",
            Self::Perfect => "perfect",
            Self::Histogram => "histogram",
        }
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let all = [Self::Tour, Self::Complete, Self::Perfect, Self::Histogram];
        let named = all.into_iter().find(|part| part.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| {
            Error::invalid("--require", text, format!("one of {}", all.map(Self::name).join(", ")))
        })
    }
}

#[derive(Clone, Debug)]
pub struct Assignment {
    /// In the histogram.
    pub tours: u64,
    pub required: Vec<Part>,
}

impl Assignment {
    pub fn needs_histogram(&self) -> bool {
        self.required.contains(&Part::Histogram)
    }

    pub fn needs_tour(&self) -> bool {
        self.required.iter().any(|&part| part != Part::Histogram)
    }

    /// A tour of every square is sought apart from the histogram's, so it need not be their best.
    pub fn needs_whole_tour(&self) -> bool {
        self.required.contains(&Part::Complete) || self.required.contains(&Part::Perfect)
    }

    /// Keeps the boards and tables that were asked for, where a file has others too. An illegal tour
    /// on the right board is wrong whatever was asked.
    pub(super) fn select(&self, contents: &mut Contents, board: Size) {
        let Contents { tours, histograms, .. } = contents;
        let tour_count = tours.len();
        keep_if_any(tours, |tour| tour.choice.reading.graph.size() == board);
        let is_illegal = |tour: &ReadTour| !tour.choice.reading.last().is_legal();
        if keep_if_any(histograms, |counts| counts.tours() == self.tours) && !self.needs_whole_tour() {
            // The other tables have best tours of their own.
            let longest = histograms[0].longest() as usize;
            if tours.iter().any(|tour| tour.length() == longest) {
                tours.retain(|tour| tour.length() <= longest || is_illegal(tour));
            }
        }
        if !self.needs_tour() {
            tours.retain(|tour| is_illegal(tour) && tour.choice.reading.graph.size() == board);
            contents.tour_doubts.clear();
        }
        if tours.len() < tour_count {
            contents.stated_lengths.clear();
        }
        if !self.needs_histogram() {
            contents.histograms.clear();
            contents.histogram_doubt = None;
        }
    }

    pub fn hold(&self, finding: &mut Finding) {
        if finding.verdict == Verdict::Unreadable {
            return;
        }
        let kind = match finding.walk.as_ref().map(|walk| &walk.ending) {
            Some(Ending::Over(kind)) => Some(*kind),
            _ => None,
        };
        let lacking = match kind {
            _ if !self.needs_tour() || finding.tour == "illegal" => None,
            _ if finding.walk.is_none() => Some("the best tour, and there is none"),
            _ if self.required.contains(&Part::Perfect) && kind != Some(Kind::Perfect) => {
                Some("a perfect tour, which ends one move from its start")
            }
            None | Some(Kind::Stuck) if self.needs_whole_tour() => Some("a complete tour"),
            None => Some("a finished tour"),
            Some(_) => None,
        };
        lacking.into_iter().for_each(|lacking| finding.fail(format!("The assignment asks for {lacking}.")));
        match finding.tours() {
            None if self.needs_histogram() => {
                finding.fail("The assignment asks for a histogram, and there is none.".into())
            }
            Some(found) if found != self.tours => {
                let asked = counted(self.tours, "tour");
                finding.fail(format!(
                    "The assignment asks for {asked}, and the histogram has {}.",
                    grouped(found)
                ));
            }
            _ => {}
        }
    }
}

/// Keeps only the wanted items, if there are any. Returns whether others were dropped.
fn keep_if_any<T>(items: &mut Vec<T>, is_wanted: impl Fn(&T) -> bool) -> bool {
    let count = items.len();
    if items.iter().any(&is_wanted) {
        items.retain(is_wanted);
    }
    items.len() < count
}
