//! Seeded random knight's tours, with the same bytes on every machine.

mod analysis;
mod batch;
mod check;
mod chess;
mod error;
mod game;
mod kernel;
mod report;
mod saved;
#[cfg(test)]
mod testing;
mod walk;

pub use batch::{Batch, Merger, Results, Shard, replay};
pub use chess::{Kind, Size, Square, Tour};
pub use error::Error;
pub use kernel::Kernel;
pub use walk::{Goal, Settings, Start, Strategy};
