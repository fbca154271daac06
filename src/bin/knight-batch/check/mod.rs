//! Other people's output: reading it as it is, and judging it.
//!
//! Layout proposes, and mathematics certifies. `read` cuts a text into blocks by layout alone, and
//! `certificate` says which of them are tours beyond doubt. Words decide nothing, but for the few
//! phrases in `read::stated`.

mod assignment;
mod certificate;
mod expected;
mod fit;
mod follow;
mod histogram;
mod judge;
mod read;
mod readings;
mod route;
mod source;
mod verdict;

#[cfg(test)]
mod tests;

pub use assignment::{Assignment, Part};
pub use expected::Expected;
pub use judge::Checker;
pub use source::Origin;
pub use verdict::{COLUMNS, Finding, HistogramVerdict, Verdict, VerdictCounts};
