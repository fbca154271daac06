//! The plain model: squares, pieces, the graph of their moves, and tours on it.

mod board;
mod colouring;
mod drawing;
mod existence;
mod graph;
mod holes;
mod leap;
mod offset;
mod path;
mod piece;
mod play;
mod reason;
mod size;
mod square;
mod tour;
mod wrap;

#[cfg(test)]
mod tests;

pub use board::Board;
pub(crate) use colouring::Colouring;
pub(crate) use existence::{is_on_an_inner_line, out_of_reach, why_no_complete_tour, why_no_perfect_tour};
pub use graph::Graph;
pub use holes::Holes;
pub(crate) use leap::{Leap, Step};
pub use offset::Offset;
pub use path::Path;
pub use piece::Piece;
pub(crate) use reason::Reason;
pub use size::Size;
pub use square::{Square, SquareName};
pub use tour::{Kind, Tour};
pub use wrap::Wrap;
