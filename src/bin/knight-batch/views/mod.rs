//! How the answers other than a batch's are written, in a file for each command.

mod answers;
pub mod counts;
pub mod estimate;
pub mod exact;
pub mod solution;
pub mod sweep;
mod sweep_page;
