//! Other people's output: reading it as it is, judging it, and grading a class by it.
//!
//! Layout proposes, and mathematics certifies. `read` cuts a text into blocks by layout alone, and
//! `certificate` says which of them are tours beyond doubt. Words decide nothing, but for the few
//! phrases in `read::stated`.

mod assignment;
mod certificate;
mod expected;
mod follow;
#[path = "../grade/grades.rs"]
pub(crate) mod grades;
mod histogram;
mod judge;
mod read;
mod readings;
mod route;
mod source;
mod verdict;
#[path = "../grade/work.rs"]
pub(crate) mod work;

#[cfg(test)]
mod tests;

pub(crate) use assignment::{Assignment, Part};
pub(crate) use expected::Expected;
pub(crate) use judge::Checker;
pub(crate) use source::Origin;
pub(crate) use verdict::{FINDING_COLUMNS, Finding, Tally, Verdict, write_findings_csv, write_findings_json};
