//! The fast walkers, and the choice among them. Each gives the reference's result, bit for bit.
//!
//! `vector` walks dozens or hundreds of tours at once. `scalar` walks a few at a time, each on a `grid` of bytes,
//! under any rules and on any CPU, and takes what the vectors leave.

#![allow(unsafe_code)]

mod bits;
mod choice;
mod engine;
mod generator;
mod grid;
mod interleaved;
mod listed_grid;
mod move_table;
mod outcome;
mod padded_grid;
mod patience;
mod scalar;
mod vector;
mod walker;

#[cfg(test)]
mod tests;

pub(crate) use bits::set_bits;
pub use choice::Kernel;
pub(crate) use engine::{ChunkSize, Engine};
pub(crate) use move_table::MoveTable;
pub(crate) use outcome::{BySquare, Outcome, Sink};
pub(crate) use patience::{Abandoned, Patience};
pub(crate) use walker::{Replayer, Walker};
