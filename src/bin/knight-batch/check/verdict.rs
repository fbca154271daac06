//! What is said about one file.

use std::cmp::Ordering;
use std::fmt;

use knight_batch::render::{Cell, Column, printable};
use serde::Serialize;

use super::follow::Walk;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Unreadable,
    /// A student handed in no output.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum HistogramVerdict {
    None,
    Fits,
    Differs,
    TooFew,
    NotJudged,
}

impl fmt::Display for HistogramVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub file: String,
    pub verdict: Verdict,
    pub board: Option<String>,
    pub start: Option<String>,
    pub length: Option<usize>,
    pub tour: &'static str,
    pub histogram: HistogramVerdict,
    /// Sentences, a line each in the text.
    pub detail: Vec<String>,
    /// The tour that is reported, and the histogram's rows.
    pub walk: Option<Walk>,
    pub counts: Vec<(u32, u64)>,
    /// Whether it is this program's own report.
    pub is_own: bool,
    /// Whether it has nothing that even looks like a tour or a histogram.
    pub is_blank: bool,
}

impl Finding {
    pub fn new(file: &str) -> Self {
        Self {
            file: printable(file),
            verdict: Verdict::Pass,
            board: None,
            start: None,
            length: None,
            tour: "none",
            histogram: HistogramVerdict::None,
            detail: Vec::new(),
            walk: None,
            counts: Vec::new(),
            is_own: false,
            is_blank: false,
        }
    }

    pub fn unreadable(file: &str, cause: &str) -> Self {
        let mut finding = Self::new(file);
        finding.doubt(cause);
        finding
    }

    pub fn blank(file: &str, cause: &str) -> Self {
        Self { is_blank: true, ..Self::unreadable(file, cause) }
    }

    pub fn missing() -> Self {
        Self {
            verdict: Verdict::Missing,
            detail: vec!["No output was handed in. Source code, notebooks and pictures are not read.".into()],
            ..Self::new("")
        }
    }

    pub fn length_cell(&self) -> Cell {
        self.length.map_or(Cell::Missing, |length| Cell::Count(length as u64))
    }

    /// How many tours the histogram has, if there is one.
    pub fn tours(&self) -> Option<u64> {
        (!self.counts.is_empty()).then(|| self.counts.iter().map(|row| row.1).sum())
    }

    /// The histogram's longest tour.
    pub fn longest(&self) -> Option<usize> {
        self.counts.iter().rfind(|row| row.1 > 0).map(|row| row.0 as usize)
    }

    /// A doubt stops a pass, but it does not undo a certified fault.
    pub fn doubt(&mut self, cause: &str) {
        if self.verdict == Verdict::Fail {
            self.detail.push(format!("Not judged: {}.", printable(cause)));
        } else {
            self.verdict = Verdict::Unreadable;
            self.detail.push(format!("Cannot read it: {}.", printable(cause)));
        }
    }

    pub fn fail(&mut self, why: String) {
        self.verdict = Verdict::Fail;
        self.detail.push(why);
    }

    /// Holds the best tour to the histogram. A shorter one may be only a sample.
    pub fn compare_with_longest(&mut self) {
        let Some((length, longest)) = self.length.zip(self.longest()) else { return };
        let lengths = format!("{length} squares, but the histogram's longest has {longest}");
        match length.cmp(&longest) {
            // A few tours may be a sample too, and the best one need not be among them.
            Ordering::Greater if self.histogram == HistogramVerdict::TooFew => {
                self.doubt(&format!("the best tour shown has {lengths}"))
            }
            Ordering::Greater => self.fail(format!("The best tour shown has {lengths}.")),
            Ordering::Less => {
                self.doubt(&format!("the tour shown has {lengths}, so it is wrong or only a sample"))
            }
            Ordering::Equal => {}
        }
    }
}

/// How many findings have each verdict.
pub struct VerdictCounts([usize; 4]);

impl VerdictCounts {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut tally = Self([0; 4]);
        findings.into_iter().for_each(|finding| tally.0[finding.verdict as usize] += 1);
        tally
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }
}

/// Only `grade` has `missing`, and adds it.
impl fmt::Display for VerdictCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [passed, failed, unreadable, _] = self.0;
        write!(f, "{passed} pass, {failed} fail, {unreadable} unreadable")
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.file, self.verdict)?;
        self.detail.iter().try_for_each(|sentence| writeln!(f, "  {sentence}"))
    }
}

pub const COLUMNS: [Column<Finding>; 8] = [
    Column { key: "file", heading: "File", cell: |finding| Cell::Text(finding.file.clone()) },
    Column { key: "verdict", heading: "Verdict", cell: |finding| Cell::Text(finding.verdict.to_string()) },
    Column {
        key: "board",
        heading: "Board",
        cell: |finding| finding.board.clone().map_or(Cell::Missing, Cell::Text),
    },
    Column {
        key: "start",
        heading: "Start",
        cell: |finding| finding.start.clone().map_or(Cell::Missing, Cell::Text),
    },
    Column { key: "length", heading: "Length", cell: Finding::length_cell },
    Column { key: "tour", heading: "Tour", cell: |finding| Cell::Text(finding.tour.into()) },
    Column {
        key: "histogram",
        heading: "Histogram",
        cell: |finding| Cell::Text(finding.histogram.to_string()),
    },
    Column { key: "detail", heading: "Detail", cell: |finding| Cell::Text(finding.detail.join(" ")) },
];
