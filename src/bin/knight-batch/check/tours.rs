//! Judges a file's tours, and says why in sentences fit to hand back.

use std::cmp::Reverse;
use std::collections::HashSet;

use knight_batch::Kind;

use super::assignment::Assignment;
use super::blocks::{Contents, ReadHistogram, ReadTour, Stated};
use super::finding::Finding;
use super::follow::{Ending, FollowedTour, follow_squares};
use super::interpret::Choice;
use super::judgement::JudgedTour;
use super::source::Source;

/// A tour may begin with a square that a remark names, or with one that has no number. It is taken to
/// do so if that makes it as long as the histogram's longest.
pub(super) fn settle_starts(Source { contents, expected, .. }: &mut Source) {
    let Some(longest) = contents.histograms.first().map(ReadHistogram::longest) else { return };
    for ReadTour { choice: Choice { reading, other }, .. } in &mut contents.tours {
        let ([walk], graph) = (&reading.walks[..], reading.graph) else { continue };
        if !walk.is_legal() || walk.squares.len() as u32 == longest {
            continue;
        }
        let start = expected.start_on(graph.size()).unwrap_or(graph.first_square());
        if let Some(other) = other
            && other.last().squares.len() as u32 == longest
            && other.objections(expected) == (0, 0)
        {
            std::mem::swap(reading, other);
        } else if walk.squares.len() as u32 + 1 == longest && walk.unnumbered_starts(&graph).contains(&start)
        {
            reading.walks = vec![follow_squares(&graph, &[&[start], &walk.squares[..]].concat())];
            reading.form += ", with no number on its start";
        }
    }
}

/// Returns the first tour that fails, or else one in doubt, or else the best. The findings beside it are about the rest.
pub(super) fn judge(Source { contents, expected, .. }: &Source) -> (Option<JudgedTour>, Vec<Finding>) {
    let is_asked_for = expected.assignment.as_ref().is_none_or(Assignment::needs_tour);
    let is_on_set_board = |tour: &&ReadTour| expected.size() == Some(tour.choice.reading.graph.size());
    let (mut tours, mut aside): (Vec<_>, Vec<_>) = contents.tours.iter().partition(is_on_set_board);
    if tours.is_empty() && is_asked_for {
        std::mem::swap(&mut tours, &mut aside);
    }
    let mut others = Vec::new();
    if !is_asked_for {
        // An illegal tour is wrong whatever was asked.
        tours.retain(|tour| !tour.choice.reading.last().is_legal());
    } else if let Some(ReadTour { choice, lines, .. }) = aside.first() {
        let (size, place) = (choice.reading.graph.size(), contents.place(lines));
        others.push(Finding::Doubt(format!("there is also a tour of another board, {size}, in {place}")));
    } else if let Some(Stated { length, line, .. }) = false_length(contents) {
        let place = contents.place(&(*line..=*line));
        others.push(Finding::Fault(format!(
            "In {place} the length is given as {length}, but no tour that is shown has it."
        )));
    }

    let walks =
        || tours.iter().flat_map(|&tour| tour.choice.reading.walks.iter().map(move |walk| (tour, walk)));
    let judged =
        walks().map(|(tour, walk)| (tour, walk, expected.objection(&tour.choice.reading.graph, walk)));
    let most_telling = judged.min_by_key(|(_, walk, objection)| match objection {
        Some(Finding::Fault(_)) => (0, None),
        Some(_) => (1, None),
        None => (2, Some(Reverse(walk.merit()))),
    });
    let Some((tour, walk, objection)) = most_telling else { return (None, others) };
    let count = walks().map(|(_, walk)| &walk.squares).collect::<HashSet<_>>().len();
    let mut findings = describe(contents, tour, walk, count, objection.is_some());
    findings.extend(objection);
    let starts_vary = walks().any(|(_, other)| other.squares.first() != walk.squares.first());
    (Some(JudgedTour { graph: tour.choice.reading.graph, walk: walk.clone(), starts_vary, findings }), others)
}

/// Says how `walk` was read, which is one of `count` different tours, and what is right about it.
fn describe(
    contents: &Contents,
    tour: &ReadTour,
    walk: &FollowedTour,
    count: usize,
    is_objected_to: bool,
) -> Vec<Finding> {
    let Choice { reading, other } = &tour.choice;
    let (graph, size) = (reading.graph, reading.graph.size());
    let among = match (count, is_objected_to) {
        (1, _) => String::new(),
        (_, false) => format!(" It is the longest of {count} tours, all legal."),
        (_, true) => format!(" It is one of {count} tours."),
    };
    let start = walk
        .squares
        .first()
        .map_or(String::new(), |&start| format!(", starting on {} ({start})", size.name(start)));
    let mut findings = vec![Finding::Note(format!(
        "From {}: {graph}, {}{start}.{among}",
        contents.place(&tour.lines),
        reading.form
    ))];
    let length = format!("{} of {} squares", walk.squares.len(), graph.square_count());
    let legal = match &walk.ending {
        Ending::Illegal(_) => None,
        Ending::Unfinished(moves) => Some(format!(
            "The tour is legal but unfinished, at {length}: it could still move to {}.",
            size.names(moves)
        )),
        Ending::Over(Kind::Stuck) => Some(format!("The tour is legal, and stuck after {length}.")),
        Ending::Over(kind) => Some(format!("The tour is legal and {kind}: {length}.")),
    };
    findings.extend(legal.map(Finding::Right));
    if let Some(other) = other
        && other.option != reading.option
        && (!other.is_far_fetched || is_objected_to)
    {
        let (ending, from) = (other.last().ending.name(), other.graph.size().name(other.last().squares[0]));
        findings.push(Finding::Note(format!(
            "It can be read another way: with {} it is {ending}, from {from}. This reading is {}.",
            other.option, reading.option
        )));
    }
    findings
}

/// A stated length may count squares or moves, and a closed tour's last move home. A number that no
/// tour could have counts something else, such as the moves that a search tried.
fn false_length(Contents { tours, unread, histograms, stated_lengths, .. }: &Contents) -> Option<&Stated> {
    // A tour that is wrong or in doubt may have any length.
    if stated_lengths.is_empty()
        || !unread.is_empty()
        || !tours.iter().all(|tour| tour.choice.reading.last().is_legal())
    {
        return None;
    }
    let mut fitting = HashSet::new();
    for ReadTour { choice, is_board, .. } in tours {
        for walk in &choice.reading.walks {
            // A list may leave its start out, and a board may leave an end without its number.
            let may_be_longer = walk.ending == Ending::Over(Kind::Perfect)
                || !is_board
                || !walk.unnumbered_starts(&choice.reading.graph).is_empty()
                || matches!(walk.ending, Ending::Unfinished(_));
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
