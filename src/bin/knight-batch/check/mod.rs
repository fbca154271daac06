//! Other people's output: reading it as it is, and judging it.
//!
//! The layout of a text suggests which blocks may be tours, and their moves decide which are. `blocks` cuts a
//! text up by layout alone, `interpret` lays a block on a board, and `certificate` says whether it is a tour beyond
//! doubt. Words decide nothing, but for the few phrases in `blocks::stated`. The judges in `tours` and `histogram`
//! return findings, and `finding::resolve` alone makes a verdict of those.

mod assignment;
mod blocks;
mod certificate;
mod checker;
mod expected;
mod finding;
mod fit;
mod follow;
mod histogram;
mod interpret;
mod judgement;
mod route;
mod source;
mod tours;

#[cfg(test)]
mod tests;

pub use assignment::{Assignment, Part};
pub use checker::Checker;
pub use expected::{Expected, Lengths, require_judged};
pub use finding::{Finding, Verdict, count_verdicts};
pub use judgement::{COLUMNS, Judgement};
pub use source::Origin;
