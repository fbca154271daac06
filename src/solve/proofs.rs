//! The reasons that need no search.

use super::Puzzle;
use crate::chess::{
    Colouring, Reason, Square, is_on_an_inner_line, why_no_complete_tour, why_no_perfect_tour,
};

/// Up to this area, the theorems say only that a plain board has no tour. The solver's own reasons say more.
const SMALL_AREA: u32 = 18;

pub(super) fn by_theorem(puzzle: &Puzzle) -> Option<Reason> {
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

/// The colour that a path over all the `squares` begins on, from `tip` if that is given.
pub(super) fn first_colour(
    colouring: &Colouring,
    squares: &[Square],
    tip: Option<Square>,
) -> Result<usize, Reason> {
    let balance = colouring.balance(squares.iter().copied());
    let first = tip.map_or(balance.commoner(), |tip| colouring.of(tip));
    let (own, other) = (balance.0[first], balance.0[1 - first]);
    match (balance.last_colour(first), tip) {
        (Some(_), _) => Ok(first),
        (None, Some(tip)) => Err(Reason::UnbalancedFrom { tip, own, other }),
        (None, None) => Err(Reason::Unbalanced { more: own, fewer: other }),
    }
}

/// Those of the `squares` still to visit that the tour may end on. Each rule that narrows them has its own reason.
pub(super) fn possible_ends(
    puzzle: &Puzzle,
    squares: &[Square],
    has_last_colour: impl Fn(Square) -> bool,
) -> Result<Vec<Square>, Reason> {
    let (graph, tip, start) = (puzzle.graph(), puzzle.tip(), puzzle.opening.first().copied());
    let narrowed = |mut ends: Vec<Square>, keeps: &dyn Fn(Square) -> bool, otherwise: Reason| {
        ends.retain(|&end| keeps(end));
        if ends.is_empty() { Err(otherwise) } else { Ok(ends) }
    };
    let is_outer = |end| !is_on_an_inner_line(&graph, end);
    let others = || squares.iter().copied().filter(|&square| Some(square) != tip).collect();
    match (start, puzzle.end) {
        (Some(start), end) if puzzle.closed => {
            let ends = end.map_or_else(others, |end| vec![end]);
            narrowed(ends, &|end| graph.are_neighbours(end, start), Reason::NoWayHome(start))
        }
        (Some(start), Some(end)) => {
            let ends = narrowed(vec![end], &has_last_colour, Reason::EndColour { start, end })?;
            narrowed(ends, &is_outer, Reason::EndOnInnerLine(end))
        }
        _ => narrowed(others(), &|end| has_last_colour(end) && is_outer(end), Reason::NoOuterEnd),
    }
}

/// The theorems have already found a larger board connected, unless an opening has cut it since.
pub(super) fn cut_off(puzzle: &Puzzle) -> Option<Reason> {
    let from = puzzle.tip().filter(|_| !puzzle.behind().is_empty() || puzzle.board.area() <= SMALL_AREA)?;
    Some(Reason::CutOff { square: puzzle.graph().first_unreachable(from, puzzle.behind())?, from })
}
