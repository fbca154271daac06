//! `knight-batch check`: other programs' output.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::args::{Workers, strategies};
use super::console::{Status, note};
use super::input::read_text;
use super::output::{Outputs, Request, print};
use super::paths::{Target, target};
use crate::check::{Checker, Expected, Finding, Verdict, write_findings_csv, write_findings_json};
use crate::chess::Size;
use crate::walk::{Start, parse_in_range};

/// Say whether any program's tour and histogram are right
///
/// A file may hold numbered boards, move lists and a histogram, in most layouts, among titles and
/// prose. The status is 0 if every file passes, 2 if any is unreadable, and otherwise 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight-batch check homework/*.txt --start a8 --csv grades.csv
  ./my-program | knight-batch check -")]
pub(super) struct Args {
    /// The files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The board that was set [default: each file's own, or 8x8]
    #[arg(long, value_name = "RxC", allow_negative_numbers = true)]
    board: Option<String>,
    /// The start that was set: a square, random or all [default: each file's own, or 0,0]
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    start: Option<String>,
    /// The strategy that was set [default: random]
    #[arg(long, value_name = "NAME", value_parser = strategies())]
    strategy: Option<String>,
    /// Whether boards are numbered, and coordinates counted, from 0 or 1 [default: as each file shows]
    #[arg(long, value_name = "0|1", allow_negative_numbers = true)]
    base: Option<String>,
    #[command(flatten)]
    workers: Workers,
    /// A row for each file, as CSV; - is standard output, in place of the text
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    csv: Option<PathBuf>,
    /// The same fields as JSON
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    json: Option<PathBuf>,
}

impl Args {
    fn expected(&self) -> Result<Expected> {
        let board = self.board.as_deref().map(str::parse).transpose()?;
        if let Some(start) = &self.start {
            Start::parse(start, board.map_or(Size::new(Size::MAX_SIDE, Size::MAX_SIDE), Ok)?)?;
        }
        Ok(Expected {
            board,
            start: self.start.clone(),
            strategy: self.strategy.as_deref().map(str::parse).transpose()?,
            base: self.base.as_ref().map(|base| parse_in_range("--base", base, 0..=1)).transpose()?,
        })
    }
}

type Render = fn(&[Finding], &mut dyn Write) -> io::Result<()>;

pub(super) fn run(args: &Args) -> Result<Status> {
    let mut checker = Checker::new(args.expected()?, args.workers.threads()?);
    let requests = Request::all_named([
        ("--csv", &args.csv, write_findings_csv as Render),
        ("--json", &args.json, write_findings_json),
    ]);
    let shows_text = !requests.iter().any(|request| matches!(target(&request.path), Target::Stdout));
    let outputs = Outputs::open(requests, args.files.iter().map(|path| ("an input", path.as_path())))?;

    let mut findings = Vec::new();
    for path in &args.files {
        let name = path.to_string_lossy();
        let finding = match read_text(path) {
            Ok(text) => checker.check(&name, &text)?,
            Err(error) => Finding::unreadable(&name, &error.to_string()),
        };
        if shows_text {
            print(|out| write!(out, "{finding}"))?;
        }
        findings.push(finding);
    }
    outputs.write(args.workers.quiet, |render, out| render(&findings, out))?;

    let count = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    let [passed, failed, unreadable] = [Verdict::Pass, Verdict::Fail, Verdict::Unreadable].map(count);
    if findings.len() > 1 && !args.workers.quiet {
        note!("{} files: {passed} pass, {failed} fail, {unreadable} unreadable", findings.len());
    }
    Ok(match (failed, unreadable) {
        (_, 1..) => Status::Failed,
        (1.., _) => Status::No,
        _ => Status::Done,
    })
}
