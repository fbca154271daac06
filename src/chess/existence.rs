//! Short proofs that there is no tour. `None` means only that no proof is known here.

use super::{Graph, Reason, Size, Square};

fn sides(size: Size) -> (u16, u16) {
    (size.rows().min(size.cols()), size.longer_side())
}

/// Why no complete tour exists: from `start`, or from anywhere if that is `None`.
pub(crate) fn why_no_complete_tour(graph: &Graph, start: Option<Square>) -> Option<Reason> {
    if !graph.is_plain() {
        return out_of_reach(graph)
            .or_else(|| wrong_colours(graph, start))
            .or_else(|| dead_ends(graph, start));
    }
    match sides(graph.size()) {
        (1, 1) => None,
        (1 | 2, _) => out_of_reach(graph),
        (3, 3 | 5 | 6) | (4, 4) => Some(Reason::SmallBoard),
        _ => {
            let on_inner_line = start.filter(|&start| is_on_an_inner_line(graph, start));
            wrong_colours(graph, start).or(on_inner_line.map(Reason::StartOnInnerLine))
        }
    }
}

/// Why no closed tour exists. On a plain board Schwenk's theorem (1991) misses no case.
pub(crate) fn why_no_perfect_tour(graph: &Graph) -> Option<Reason> {
    let squares = graph.square_count();
    if squares % 2 == 1 && graph.colouring().is_some() {
        return Some(Reason::OddSquares);
    }
    if graph.is_plain() {
        return matches!(sides(graph.size()), (1 | 2 | 4, _) | (3, 4 | 6 | 8)).then_some(Reason::Schwenk);
    }
    let dead_end = || graph.squares().find(|&square| squares > 2 && is_dead_end(graph, square));
    why_no_complete_tour(graph, None).or_else(|| dead_end().map(Reason::DeadEnd))
}

pub(crate) fn out_of_reach(graph: &Graph) -> Option<Reason> {
    let from = graph.first_square();
    Some(Reason::OutOfReach { square: graph.first_unreachable(from, &[])?, from })
}

fn wrong_colours(graph: &Graph, start: Option<Square>) -> Option<Reason> {
    let colouring = graph.colouring()?;
    let balance = colouring.balance(graph.squares());
    let commoner = balance.commoner();
    if balance.last_colour(commoner).is_none() {
        return Some(Reason::Unbalanced { more: balance.0[commoner], fewer: balance.0[1 - commoner] });
    }
    start.filter(|&start| balance.last_colour(colouring.of(start)).is_none()).map(Reason::RarerColour)
}

fn is_dead_end(graph: &Graph, square: Square) -> bool {
    graph.neighbours(square).count() == 1
}

fn dead_ends(graph: &Graph, start: Option<Square>) -> Option<Reason> {
    let too_many = if start.is_some() { 2 } else { 3 };
    let ends = graph.squares().filter(|&square| Some(square) != start && is_dead_end(graph, square));
    let ends: Vec<Square> = ends.take(too_many).collect();
    (ends.len() == too_many).then_some(Reason::DeadEnds(ends))
}

/// Whether this is a middle line of a plain board with a side of 4, where no tour starts or ends.
pub(crate) fn is_on_an_inner_line(graph: &Graph, square: Square) -> bool {
    let lines = [(square.row, graph.size().rows()), (square.col, graph.size().cols())];
    lines.iter().any(|line| matches!(line, (1 | 2, 4))) && graph.is_plain()
}
