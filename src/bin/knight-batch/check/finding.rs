//! What the judges find, and the one rule that makes a verdict of it.

use std::fmt;

use knight_batch::render::printable;

/// Each kind has a sentence that says what was found, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Right(String),
    /// Something is certainly wrong.
    Fault(String),
    /// Something was not understood, or may be only a convention. Its text is a clause.
    Doubt(String),
    /// The assignment asks for something that is not among what was read.
    Absent(String),
    /// A student's files are not one piece of their own work.
    NotOneWork(String),
    /// A student handed in no output.
    NoOutput(String),
    /// It decides nothing.
    Note(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    Unreadable,
    Missing,
}

/// The only place that names a verdict, for `check` and `grade` alike.
pub fn resolve(findings: &[Finding]) -> Verdict {
    let has = |is_such: fn(&Finding) -> bool| findings.iter().any(is_such);
    if has(|finding| matches!(finding, Finding::NotOneWork(_))) {
        // A fault may then be somebody else's.
        Verdict::Unreadable
    } else if has(|finding| matches!(finding, Finding::Fault(_))) {
        Verdict::Fail
    } else if has(|finding| matches!(finding, Finding::Doubt(_))) {
        // What was not read may be the part that seems absent.
        Verdict::Unreadable
    } else if has(|finding| matches!(finding, Finding::NoOutput(_))) {
        Verdict::Missing
    } else if has(|finding| matches!(finding, Finding::Absent(_))) {
        Verdict::Fail
    } else if has(|finding| matches!(finding, Finding::Right(_))) {
        Verdict::Pass
    } else {
        Verdict::Unreadable
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Doubt(cause) => write!(f, "Not judged: {}.", printable(cause)),
            Self::Absent(part) => write!(f, "The assignment asks for {part}."),
            Self::Right(text)
            | Self::Fault(text)
            | Self::NotOneWork(text)
            | Self::NoOutput(text)
            | Self::Note(text) => f.write_str(&printable(text)),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unreadable => "unreadable",
            Self::Missing => "missing",
        })
    }
}

/// Such as "3 pass, 0 fail, 1 unreadable", for the verdicts that are `listed`.
pub fn count_verdicts(verdicts: &[Verdict], listed: &[Verdict]) -> String {
    let count =
        |kind: &Verdict| format!("{} {kind}", verdicts.iter().filter(|&verdict| verdict == kind).count());
    listed.iter().map(count).collect::<Vec<_>>().join(", ")
}
