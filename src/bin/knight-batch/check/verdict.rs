//! What is said about one file.

use std::cmp::Ordering;
use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::follow::Walk;
use crate::report::write_csv;
use crate::saved::write_json;
use crate::text::printable;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Pass,
    Fail,
    Unreadable,
    /// A student handed in no output.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum HistogramVerdict {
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

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub(super) file: String,
    pub(crate) verdict: Verdict,
    pub(super) board: Option<String>,
    pub(super) start: Option<String>,
    pub(super) length: Option<usize>,
    pub(super) tour: &'static str,
    pub(super) histogram: HistogramVerdict,
    /// Sentences, a line each in the text.
    #[serde(serialize_with = "as_one_paragraph")]
    pub(super) detail: Vec<String>,
    /// The tour that is reported, and the histogram's rows.
    #[serde(skip)]
    pub(super) walk: Option<Walk>,
    #[serde(skip)]
    pub(super) counts: Vec<(u32, u64)>,
    /// Whether it is this program's own report.
    #[serde(skip)]
    pub(super) is_own: bool,
    /// Whether it has nothing that even looks like a tour or a histogram.
    #[serde(skip)]
    pub(crate) is_blank: bool,
}

fn as_one_paragraph<S: serde::Serializer>(sentences: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&sentences.join(" "))
}

impl Finding {
    pub(super) fn new(file: &str) -> Self {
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

    pub(crate) fn unreadable(file: &str, cause: &str) -> Self {
        let mut finding = Self::new(file);
        finding.doubt(cause);
        finding
    }

    pub(crate) fn blank(file: &str, cause: &str) -> Self {
        Self { is_blank: true, ..Self::unreadable(file, cause) }
    }

    pub(super) fn missing() -> Self {
        Self {
            verdict: Verdict::Missing,
            detail: vec!["No output was handed in. Source code, notebooks and pictures are not read.".into()],
            ..Self::new("")
        }
    }

    /// How many tours the histogram has, if there is one.
    pub(super) fn tours(&self) -> Option<u64> {
        (!self.counts.is_empty()).then(|| self.counts.iter().map(|row| row.1).sum())
    }

    /// The histogram's longest tour.
    pub(super) fn longest(&self) -> Option<usize> {
        self.counts.iter().rfind(|row| row.1 > 0).map(|row| row.0 as usize)
    }

    /// A doubt stops a pass, but it does not undo a certified fault.
    pub(super) fn doubt(&mut self, cause: &str) {
        if self.verdict == Verdict::Fail {
            self.detail.push(format!("Not judged: {}.", printable(cause)));
        } else {
            self.verdict = Verdict::Unreadable;
            self.detail.push(format!("Cannot read it: {}.", printable(cause)));
        }
    }

    pub(super) fn fail(&mut self, why: String) {
        self.verdict = Verdict::Fail;
        self.detail.push(why);
    }

    /// Holds the best tour to the histogram. A shorter one may be only a sample.
    pub(super) fn compare_with_longest(&mut self) {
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
pub(crate) struct Tally([usize; 4]);

impl Tally {
    pub(crate) fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut tally = Self([0; 4]);
        findings.into_iter().for_each(|finding| tally.0[finding.verdict as usize] += 1);
        tally
    }

    pub(crate) fn count(&self, verdict: Verdict) -> usize {
        self.0[verdict as usize]
    }
}

/// Only `grade` has `missing`, and adds it.
impl fmt::Display for Tally {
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

pub(crate) const FINDING_COLUMNS: [&str; 8] =
    ["file", "verdict", "board", "start", "length", "tour", "histogram", "detail"];

pub(crate) fn write_findings_csv(findings: &[Finding], out: &mut dyn Write) -> io::Result<()> {
    let rows = findings.iter().map(|finding| {
        let Finding { file, verdict, board, start, length, tour, histogram, detail, .. } = finding.clone();
        let length = length.map(|length| length.to_string());
        [
            file,
            verdict.to_string(),
            board.unwrap_or_default(),
            start.unwrap_or_default(),
            length.unwrap_or_default(),
            tour.into(),
            histogram.to_string(),
            detail.join(" "),
        ]
        .map(defused)
    });
    write_csv(FINDING_COLUMNS, rows, out)
}

/// An apostrophe makes a spreadsheet show a would-be formula as text. Where semicolons part the
/// columns, each begins a cell. A lone `-` is standard input.
pub(super) fn defused(cell: String) -> String {
    let is_formula =
        |part: &str| cell != "-" && part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    cell.split(';')
        .map(|part| if is_formula(part) { format!("'{part}") } else { part.into() })
        .collect::<Vec<_>>()
        .join(";")
}

pub(crate) fn write_findings_json(findings: &[Finding], out: &mut dyn Write) -> io::Result<()> {
    write_json(&findings, out)
}
