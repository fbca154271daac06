//! Many tours: the plan, the rayon runner, the tally it fills, and the merging of shards.

mod builder;
mod histogram;
mod interval;
mod listing;
mod merge;
mod plan;
mod results;
mod runner;
mod summary;
mod tally;
mod workers;

#[cfg(test)]
mod tests;

pub use builder::Batch;
pub(crate) use histogram::Histogram;
pub use merge::Merger;
pub use plan::Shard;
pub(crate) use plan::{Plan, Scope};
pub use results::{Results, SquareCounts, replay};
pub use runner::Runner;
pub(crate) use summary::Summary;
pub(crate) use tally::{StartTally, Tally, rank};
pub(crate) use workers::{Collector, MAX_THREADS, Workers, thread_pool};
