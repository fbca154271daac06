//! Whether a block is a tour beyond doubt. A misreading almost never gives the piece's moves, so
//! those are the evidence. Layout has already said where the block ends: if legality chose the ends,
//! a bad last move would drop off and the rest would pass.

use std::collections::HashSet;

use knight_batch::Graph;

use super::interpret::{Assumptions, Choice};
use super::route::{Grid, List, Notation, Numbering, Point, Steps, is_move};

/// A block with fewer numbers or squares than this may be a remark.
pub(super) const FEWEST_IN_A_BLOCK: usize = 8;
/// A few lines of prose can look like a smaller board with a number or two on it.
const LEAST_SIDE_OF_A_GAME: usize = 5;
/// One wrong square, or two swapped, bring a list back to no more squares than this.
const MOST_RETURNS: usize = 2;

pub(super) enum Certificate {
    /// The block is certainly a tour, which may be illegal.
    Tour(Choice),
    /// It may be a wrong tour, for this reason.
    Doubt(String),
    /// It may be a wrong tour, but a search prints such things on its way to a tour.
    Fragment(&'static str),
    /// It is a wrong tour, or else a search's log with a move taken back. No other reading of it is tried.
    Retraced,
    None,
}

/// How many moves tell a tour from chance. A notation that takes more guessing needs more.
fn fewest_moves(notation: Notation, is_legal: bool) -> usize {
    match (notation, is_legal) {
        (Notation::Algebraic | Notation::Pairs, true) => 2,
        (Notation::Algebraic | Notation::Pairs, false) | (Notation::Columns, true) => 3,
        (Notation::Cells, true) => 5,
        (Notation::Columns | Notation::Cells, false) => 7,
    }
}

/// Two swapped squares spoil four steps, so a short tour may be left with only half of its moves.
fn has_half_its_moves(steps: Steps) -> bool {
    steps.moves >= 5 && 2 * steps.moves >= steps.all
}

/// `is_whole` if no row nearby could be a part of it.
pub(super) fn of_board(grid: &Grid, is_whole: bool, assumptions: &Assumptions) -> Certificate {
    // A tour that returns to its squares writes over their numbers, so it lacks many.
    let is_overwritten = || grid.is_square() && has_half_its_moves(grid.steps(assumptions.expected.piece()));
    let is_board = grid.is_numbered() || grid.fits_its_area() && is_overwritten();
    let Some(choice) = is_board.then(|| assumptions.read_board(grid)).flatten() else {
        return Certificate::None;
    };
    let (steps, is_legal) = (choice.reading.steps, choice.reading.last().is_legal());
    let is_squarish = grid.width.max(grid.height()) <= 2 * grid.width.min(grid.height());
    let is_short = steps.all + 1 < FEWEST_IN_A_BLOCK;
    let has_no_step = is_legal && choice.reading.last().squares.len() < 2;
    if has_no_step || is_short && !is_squarish || grid.is_key() {
        Certificate::None
    } else if !is_legal && !has_half_its_moves(steps) {
        match (is_squarish, is_short) {
            (false, _) => Certificate::None,
            (true, true) if grid.width < LEAST_SIDE_OF_A_GAME => Certificate::None,
            (true, true) => Certificate::Fragment("its few numbers are not the moves of a tour"),
            (true, false) => {
                Certificate::Doubt("it is numbered like a tour, but few of its steps are moves".into())
            }
        }
    } else if !is_whole && !grid.is_square() {
        Certificate::Doubt("its rows are not all alike, or not evenly spaced".into())
    } else {
        choice.reading.doubt.clone().map_or(Certificate::Tour(choice), Certificate::Doubt)
    }
}

pub(super) fn of_list(list: &List, numbering: Numbering, assumptions: &Assumptions) -> Certificate {
    let is_marked = matches!(list.notation, Notation::Algebraic | Notation::Pairs);
    let is_sound = |steps: Steps| steps.are_mostly_moves() || is_marked && has_half_its_moves(steps);
    let numbers = || list.points.iter().filter(|point| point.0 > 0);
    let is_worth_reading = match list.notation {
        // Any numbers that rise by tens are mostly moves, on a board eight wide.
        Notation::Cells => !numbers().is_sorted() && !numbers().rev().is_sorted(),
        _ => is_sound(Steps::along(&list.points, assumptions.expected.piece())),
    };
    let Some(choice) = is_worth_reading.then(|| assumptions.read_list(list)).flatten() else {
        return Certificate::None;
    };
    let (reading, is_legal) = (&choice.reading, choice.reading.last().is_legal());
    if reading.steps.moves < fewest_moves(list.notation, is_legal) {
        return Certificate::None;
    }
    // Only the log of a search goes on from a dead end, or returns again and again, a square to a line.
    let returns = || list.points.len() - list.points.iter().collect::<HashSet<_>>().len();
    let is_one_by_one = list.line_starts.is_empty() && numbering != Numbering::ByOne;
    let starts_anew = reading.last().squares.first() == reading.walks[0].squares.first();
    let is_search =
        if reading.walks.len() > 1 { !starts_anew } else { is_one_by_one && returns() > MOST_RETURNS };
    if !is_legal && is_search {
        return Certificate::Fragment("it may be the log of a search, with moves that were taken back");
    }
    if !is_legal
        && (numbering == Numbering::Repeated || is_retraced(&reading.points, &reading.graph, is_one_by_one))
    {
        return Certificate::Retraced;
    }
    // No single bug makes most of a list's squares repeats, so such a list has probably been misread.
    if !is_legal && reading.walks.len() == 1 && 2 * returns() > list.points.len() {
        return Certificate::Doubt("it names most of its squares several times".into());
    }
    reading.doubt.clone().map_or(Certificate::Tour(choice), Certificate::Doubt)
}

/// Whether a search that takes moves back could have printed these points. It must reach every square,
/// unless it `may_stop_short` and names each square that it goes back to.
fn is_retraced(points: &[Point], graph: &Graph, may_stop_short: bool) -> bool {
    let (mut path, mut on_path, mut names_returns) = (Vec::new(), HashSet::new(), true);
    for &point in points {
        let is_return = on_path.contains(&point);
        let leads_here =
            |&from: &Point| if is_return { from == point } else { is_move(graph.piece(), from, point) };
        let kept = path.iter().rposition(leads_here).map_or(0, |index| index + usize::from(!is_return));
        names_returns &= is_return || kept == path.len();
        path.drain(kept..).for_each(|left| _ = on_path.remove(&left));
        path.push(point);
        on_path.insert(point);
    }
    path.len() < points.len()
        && (path.len() >= graph.square_count() as usize || may_stop_short && names_returns)
}
