//! Many tours: the plan, the rayon runner, the tally it fills, and the merging of shards.

mod histogram;
mod merge;
mod plan;
mod results;
mod runner;
mod summary;
mod tally;

#[cfg(test)]
mod tests;

pub(crate) use histogram::Histogram;
pub use merge::Merger;
pub(crate) use plan::Scope;
pub use plan::{Batch, Shard};
pub use results::{Results, replay};
pub(crate) use runner::{MAX_THREADS, Runner, thread_pool};
pub(crate) use summary::{Summary, wilson_interval};
pub(crate) use tally::{StartTally, Tally, rank};
