//! Why there is no tour. The code that finds a reason returns it, and it is worded only here.

use super::{Graph, Leap, Square};

const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    OutOfReach {
        square: Square,
        from: Square,
    },
    /// The opening has cut `square` off.
    CutOff {
        square: Square,
        from: Square,
    },
    /// These squares have one neighbour each, and cannot all be ends.
    DeadEnds(Vec<Square>),
    /// A closed tour can have no dead end at all.
    DeadEnd(Square),
    /// The neighbours of these squares can give them only so many moves, which are too few.
    Starved {
        squares: Vec<Square>,
        offered: usize,
    },
    /// The opening has used every neighbour of this start.
    NoWayHome(Square),
    /// The opening is the whole tour, and does not close.
    LeftOpen,
    Searched,
    Counted,

    // These are for a graph with two colours.
    OddSquares,
    Unbalanced {
        more: usize,
        fewer: usize,
    },
    RarerColour(Square),
    /// The squares that an opening leaves, counted from its last square.
    UnbalancedFrom {
        tip: Square,
        own: usize,
        other: usize,
    },
    EndColour {
        start: Square,
        end: Square,
    },

    // These are theorems about a knight on a full, flat rectangle.
    SmallBoard,
    Schwenk,
    StartOnInnerLine(Square),
    EndOnInnerLine(Square),
    NoOuterEnd,
}

impl Reason {
    /// A clause that a student can follow.
    pub(crate) fn in_words(&self, graph: &Graph) -> String {
        let (size, count) = (graph.size(), graph.square_count());
        let name = |square: &Square| size.name(*square);
        const OUTER_END: &str = "with four rows or columns a complete tour must end on an outer one";
        match self {
            Self::OutOfReach { square, from } => {
                format!("{} cannot be reached from {}", name(square), name(from))
            }
            Self::CutOff { square, from } => {
                format!("{} cannot be reached from {} over unvisited squares", name(square), name(from))
            }
            Self::DeadEnds(ends) => format!(
                "a square with only one neighbour must be the start or the end, and there are too many of those: {}",
                size.names(ends)
            ),
            Self::DeadEnd(square) => {
                format!(
                    "{} has only one neighbour, and a closed tour needs a way in and a way out",
                    name(square)
                )
            }
            Self::Starved { squares, offered } => starvation(graph, squares, *offered),
            Self::NoWayHome(start) => {
                format!("every square a move from {} is used already, so the tour cannot close", name(start))
            }
            Self::LeftOpen => "no square is left, and the last is not a move from the first".into(),
            Self::Searched => "a search tried every possibility".into(),
            Self::Counted => "a count of all such tours came to 0".into(),
            Self::OddSquares => format!(
                "{}, so a closed tour needs an even number of squares, and {graph} has {count}",
                alternation(graph)
            ),
            Self::Unbalanced { more, fewer } => format!(
                "the colours do not balance: {}, but {more} squares have one colour and only {fewer} the other",
                alternation(graph)
            ),
            Self::RarerColour(start) => format!(
                "{}, and {graph} has an odd number of squares, so a complete tour must start and end on {}; {} is the other colour",
                alternation(graph),
                if graph.is_plain() { "the corners' colour" } else { "the commoner colour" },
                name(start)
            ),
            Self::UnbalancedFrom { tip, own, other } => format!(
                "the colours do not balance: every move changes colour, but from {} on, {own} squares have its colour and {other} the other",
                name(tip)
            ),
            Self::EndColour { start, end } => format!(
                "every move changes colour, so after {} moves a tour ends on {} {}, and {} does not have it",
                count - 1,
                if count % 2 == 1 { "the same colour as" } else { "the other colour from" },
                name(start),
                name(end)
            ),
            Self::SmallBoard => format!("no knight's path covers a {size} board, from any start"),
            Self::Schwenk => format!("a {size} board has no closed tour (Schwenk's theorem)"),
            Self::StartOnInnerLine(start) => {
                let line = if size.rows() == 4 { "row" } else { "column" };
                format!(
                    "with four {line}s a complete tour must start and end on an outer {line}, and {} is on an inner one (the outer squares are half of all and lead only to inner ones, so any other tour would alternate between the two and keep to outer squares of one colour)",
                    name(start)
                )
            }
            Self::EndOnInnerLine(end) => format!("{OUTER_END}, and {} is on an inner one", name(end)),
            Self::NoOuterEnd => format!("{OUTER_END}, and no such square of the right colour is left"),
        }
    }
}

fn alternation(graph: &Graph) -> String {
    let changes = format!("the {} changes colour at every move", graph.piece().noun());
    if graph.flat_leap().is_some_and(Leap::changes_colour) {
        changes
    } else {
        format!("the squares can be given two colours so that {changes}")
    }
}

fn starvation(graph: &Graph, squares: &[Square], offered: usize) -> String {
    let names = graph.size().names(&squares[..squares.len().min(MOST_NAMED)]);
    let (who, whose) = match squares.len() {
        1 => (format!("{names} needs"), "its"),
        count if count <= MOST_NAMED => (format!("the {count} squares {names} need"), "their"),
        count => (format!("a group of {count} squares ({names} ...) needs"), "their"),
    };
    format!(
        "a tour needs a way into and a way out of each square, and can use only two at any one; {who} {}, but {whose} neighbours, with the tour's start and end, can give only {offered}",
        2 * squares.len()
    )
}
