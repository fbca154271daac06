//! The plain model: squares, boards, the knight and its tours.

mod board;
mod existence;
mod knight;
mod size;
mod square;
mod tour;

pub(crate) use board::Board;
pub(crate) use existence::{why_no_complete_tour, why_no_perfect_tour};
pub(crate) use knight::{IllegalMove, Knight, MOVE_TYPES};
pub use size::Size;
pub use square::Square;
pub(crate) use square::{file_index, file_name, split_algebraic};
pub use tour::{Kind, Tour};
