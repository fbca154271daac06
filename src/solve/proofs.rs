//! Reasons that there is no tour, each a sentence that a student can follow.

use super::Puzzle;
use crate::chess::{Graph, Square, why_no_complete_tour, why_no_perfect_tour};

/// On a plain board this small, the theorems only quote a search, so the solver does its own.
pub(super) const SMALL_AREA: u32 = 18;

pub(super) fn by_theorem(puzzle: &Puzzle) -> Option<String> {
    let (graph, start) = (puzzle.graph(), puzzle.opening.first().copied());
    if puzzle.closed {
        return why_no_perfect_tour(&graph);
    }
    if graph.is_plain()
        && puzzle.board.area() <= SMALL_AREA
        && puzzle.board.rows().min(puzzle.board.cols()) > 2
    {
        return None;
    }
    why_no_complete_tour(&graph, start).or_else(|| why_no_complete_tour(&graph, Some(puzzle.end?)))
}

/// The colour that a path over `squares` begins on, from `tip` if that is given.
pub(super) fn first_colour(graph: &Graph, squares: &[Square], tip: Option<Square>) -> Result<usize, String> {
    let mut counts = [0, 0];
    squares.iter().for_each(|&square| counts[graph.colour(square)] += 1);
    let colour = tip.map_or(usize::from(counts[1] > counts[0]), |tip| graph.colour(tip));
    if counts[colour] == squares.len().div_ceil(2) {
        return Ok(colour);
    }
    Err(format!(
        "the colours do not balance: every move changes colour, but from {} on, {} squares have its colour and {} the other",
        tip.map_or("the first square".into(), |tip| graph.size().name(tip)),
        counts[colour],
        counts[1 - colour]
    ))
}

/// Why no square that is left can be the last, which must have `last_colour`.
pub(super) fn without_an_end(puzzle: &Puzzle, last_colour: usize) -> String {
    let name = |square| puzzle.board.name(square);
    match (puzzle.end, puzzle.opening.first()) {
        (Some(end), _) if !puzzle.closed && puzzle.graph().colour(end) == last_colour => {
            format!("with four rows or columns a complete tour must end on an outer one, and {} is on an inner one", name(end))
        }
        (Some(end), Some(&start)) if !puzzle.closed => {
            let moves = puzzle.graph().square_count() - 1;
            let must = if moves.is_multiple_of(2) { "the same colour as" } else { "the other colour from" };
            format!("every move changes colour, so after {moves} moves a tour ends on {must} {}, and {} does not have it", name(start), name(end))
        }
        (_, Some(&start)) if puzzle.closed => format!("every square a move from {} is used already, so the tour cannot close", name(start)),
        _ => "with four rows or columns a complete tour must end on an outer one, and no such square of the right colour is left".into(),
    }
}
