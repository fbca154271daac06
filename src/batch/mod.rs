//! Many tours: the plan, the rayon runner, the tally it fills, and the merging of shards.

mod builder;
mod interval;
mod listing;
mod merge;
mod plan;
mod results;
mod runner;
mod summary;
mod tally;
mod unbounded;
mod workers;

#[cfg(test)]
mod tests;

pub use builder::Batch;
pub(crate) use listing::{RowMaker, Rows};
pub use merge::Merger;
pub use plan::Shard;
pub(crate) use plan::{Plan, Scope};
pub use results::{Results, SquareCounts, StartCounts, replay};
pub use runner::Runner;
pub use summary::Summary;
pub(crate) use tally::{StartTally, Tally, rank};
pub use unbounded::UnboundedTour;
pub(crate) use workers::{Collector, Workers};
