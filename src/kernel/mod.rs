//! The fast walkers, and the choice among them. Each gives the reference's result, bit for bit.
//!
//! `vector` walks dozens or hundreds of tours at once. `scalar` walks a few at a time, each on a `grid` of bytes,
//! under any rules and on any CPU, and takes what the vectors leave. `unbounded` is for the board without edges.

#![allow(unsafe_code)]

mod assignment;
mod bits;
mod choices;
mod engine;
mod generator;
mod grid;
mod interleaved;
mod listed_grid;
mod move_table;
mod names;
mod outcome;
mod padded_grid;
mod patience;
mod scalar;
pub(crate) mod unbounded;
mod vector;
mod walker;

#[cfg(test)]
mod tests;

pub(crate) use assignment::Assignment;
pub(crate) use bits::set_bits;
pub(crate) use engine::{ChunkSize, Engine};
pub(crate) use move_table::MoveTable;
pub use names::Kernel;
pub(crate) use outcome::{BySquare, Ends, Outcome, Sink};
pub(crate) use patience::{Abandoned, Patience};
pub(crate) use walker::{Replayer, Walker};
