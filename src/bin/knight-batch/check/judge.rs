//! Judges a file's tours, and says why in sentences fit to hand back.

use std::collections::HashSet;
use std::hash::BuildHasher;

use knight_batch::{Error, Kind};

use super::Expected;
use super::fit::Simulations;
use super::follow::{Ending, Walk};
use super::histogram::{Judge, Shown};
use super::read::{Contents, Lines, ReadHistogram, ReadTour, Stated, UnreadBlock};
use super::readings::{Choice, Reading};
use super::source::{OWN_LINES, Origin, Source};
use super::verdict::Finding;

const MOST_DOUBTS_TOLD: usize = 3;

pub struct Checker {
    expected: Expected,
    simulations: Simulations,
}

impl Checker {
    pub fn new(expected: Expected, threads: Option<usize>) -> Self {
        Self { expected, simulations: Simulations::new(threads) }
    }

    /// Fails only if a batch cannot be run. A fault of the file is in the finding.
    pub fn check(&mut self, name: &str, text: &str, origin: Origin) -> Result<Finding, Error> {
        let mut source = match Source::read(text, origin, &self.expected) {
            Ok(source) => source,
            Err(cause) => return Ok(Finding::unreadable(name, &cause)),
        };
        let mut finding = Finding { is_own: source.rules.is_some(), ..Finding::new(name) };
        // The assignment may set all of it aside.
        let has_output = !source.contents.tours.is_empty() || !source.contents.histograms.is_empty();
        if let Some((assignment, board)) = self.expected.assignment.as_ref().zip(self.expected.size()) {
            assignment.select(&mut source.contents, board);
        }
        weigh_other_readings(&mut source);
        let shown = judge_tours(&source, &mut finding);
        Judge { source: &source, shown, simulations: &mut self.simulations }.judge(&mut finding)?;

        let contents = &source.contents;
        if let Some(Stated { length, line, .. }) = false_length(contents) {
            let place = contents.place(&(*line..=*line));
            finding.fail(format!(
                "In {place} the length is given as {length}, but no tour that is shown has it."
            ));
        }
        for doubt in contents.tour_doubts.iter().take(MOST_DOUBTS_TOLD) {
            finding.doubt(&contents.not_understood("tour", doubt));
        }
        if finding.detail.is_empty() && !has_output {
            let cause = if text.trim().is_empty() {
                "it is empty"
            } else {
                "found no numbered board, move list or histogram in it"
            };
            return Ok(Finding::blank(name, cause));
        }
        Ok(finding)
    }
}

impl Contents {
    pub(super) fn place(&self, lines: &Lines) -> String {
        match (lines.start(), lines.end()) {
            _ if *lines == OWN_LINES => "knight-batch's own file".into(),
            _ if self.is_json => "the JSON".into(),
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first} to {last}"),
        }
    }

    pub(super) fn not_understood(&self, kind: &str, UnreadBlock { why, lines }: &UnreadBlock) -> String {
        format!("what looks like a {kind} in {} was not understood: {why}", self.place(lines))
    }
}

/// Whether a tour begins with a square that a remark names, or with one of many zeros, is settled by
/// the histogram. Without one, such a zero puts in doubt a start that would fail.
fn weigh_other_readings(Source { contents, expected, .. }: &mut Source) {
    let longest = contents.histograms.first().map(ReadHistogram::longest);
    contents.tours.retain_mut(|ReadTour { choice: Choice { reading, other }, lines, is_board }| {
        let Some(other) = other.as_mut().filter(|other| other.passes(expected)) else {
            return true;
        };
        let is_longest = |reading: &Reading| Some(reading.last().squares.len() as u32) == longest;
        if is_longest(other) && !is_longest(reading) {
            std::mem::swap(reading, other);
        } else if *is_board && !reading.passes(expected) {
            let why = format!("its start is right only if a 0 marks it, as {} would say", other.option);
            contents.tour_doubts.push(UnreadBlock { why, lines: lines.clone() });
            return false;
        }
        true
    });
}

/// Tells of the first tour that fails, or else of the best.
fn judge_tours<'a>(
    Source { contents, expected, .. }: &'a Source,
    finding: &mut Finding,
) -> Option<Shown<'a>> {
    let walks = || {
        contents.tours.iter().flat_map(|tour| tour.choice.reading.walks.iter().map(move |walk| (tour, walk)))
    };
    let fault = |(tour, walk): (&ReadTour, &Walk)| expected.fault(tour.choice.reading.graph.size(), walk);
    let best = || walks().min_by_key(|(_, walk)| std::cmp::Reverse(walk.merit()));
    let (tour, walk) = walks().find(|&found| fault(found).is_some()).or_else(best)?;

    let mut distinct = HashSet::new();
    for (_, walk) in walks() {
        distinct.insert(distinct.hasher().hash_one(&walk.squares));
    }
    let fault = fault((tour, walk));
    let among = match (distinct.len(), &fault) {
        (1, _) => String::new(),
        (tours, None) => format!(" It is the longest of {tours} tours, all legal."),
        (tours, Some(_)) => format!(" It is the first to fail of {tours} tours."),
    };
    let Choice { reading, other } = &tour.choice;
    let (graph, size, Walk { squares, ending }) = (reading.graph, reading.graph.size(), walk);
    finding.board = Some(size.to_string());
    finding.start = squares.first().map(|&start| size.name(start));
    finding.length = walk.is_legal().then_some(squares.len());
    finding.tour = ending.name();
    finding.walk = Some(walk.clone());

    let start = squares
        .first()
        .map_or(String::new(), |&start| format!(", starting on {} ({start})", size.name(start)));
    finding.detail.push(format!(
        "From {}: {graph}, {}{start}.{among}",
        contents.place(&tour.lines),
        reading.form
    ));
    let length = format!("{} of {} squares", squares.len(), graph.square_count());
    finding.detail.extend(match ending {
        Ending::Illegal(_) => None,
        Ending::Unfinished(moves) => Some(format!(
            "The tour is legal but unfinished, at {length}: it could still move to {}.",
            size.names(moves)
        )),
        Ending::Over(Kind::Stuck) => Some(format!("The tour is legal, and stuck after {length}.")),
        Ending::Over(kind) => Some(format!("The tour is legal and {}: {length}.", kind.name())),
    });
    if let Some(other) = other
        .as_ref()
        .filter(|other| other.option != reading.option && (!other.is_far_fetched || fault.is_some()))
    {
        let (ending, from) = (other.last().ending.name(), other.graph.size().name(other.last().squares[0]));
        finding.detail.push(format!(
            "It can be read another way: with {} it is {ending}, from {from}. This reading is {}.",
            other.option, reading.option
        ));
    }
    fault.into_iter().for_each(|fault| finding.fail(fault));
    let starts_vary = walks().any(|(_, other)| other.squares.first() != squares.first());
    Some(Shown { graph, walk, starts_vary })
}

/// A stated length may count squares or moves, and a closed tour's last move home. A number that no
/// tour could have counts something else, such as the moves that a search tried.
fn false_length(
    Contents { tours, tour_doubts, histograms, stated_lengths, .. }: &Contents,
) -> Option<&Stated> {
    // A tour that is wrong or in doubt may have any length.
    if !tour_doubts.is_empty() || !tours.iter().all(|tour| tour.choice.reading.last().is_legal()) {
        return None;
    }
    let mut fitting = HashSet::new();
    for ReadTour { choice, is_board, .. } in tours {
        for walk in &choice.reading.walks {
            // A list may leave its start out, and a board may hide it among its zeros.
            let may_be_longer =
                walk.ending == Ending::Over(Kind::Perfect) || !is_board || choice.other.is_some();
            let length = walk.squares.len() as i64;
            fitting.extend(length - 1..=length + i64::from(may_be_longer));
        }
    }
    let possible =
        1..=i64::from(tours.iter().map(|tour| tour.choice.reading.graph.square_count()).min()?) + 1;
    // The tour that is shown may be only a sample, beside the length of the best.
    let longest = histograms.first().map(|counts| i64::from(counts.longest()));
    stated_lengths.iter().find(|stated| {
        possible.contains(&stated.length)
            && !stated.on_its_line.iter().any(|number| fitting.contains(number))
            && !(stated.is_of_longest && longest == Some(stated.length))
    })
}
