//! The options that several commands share. Values arrive as text and are parsed here, so that
//! every bad one gets the same kind of message: the option, the value, and what is accepted.

use std::ffi::OsStr;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Command};

use super::console::note;
use super::output::Request;
use super::paths::csv_beside;
use crate::batch::{MAX_THREADS, Results, Runner};
use crate::chess::Size;
use crate::error::Error;
use crate::kernel::Kernel;
use crate::walk::{Settings, Start, Strategy, parse_in_range, parse_seed};

/// Takes any text, and offers these names in the help and to completion.
#[derive(Clone)]
pub(super) struct Suggest(pub(super) Vec<&'static str>);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

pub(super) fn strategies() -> Suggest {
    Suggest(Strategy::ALL.map(Strategy::name).into())
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub(super) struct Place {
    /// Rows x columns, or one side
    #[arg(long, value_name = "RxC", default_value = "8x8", allow_negative_numbers = true)]
    board: String,
    /// A square such as b1 or 7,1 (row,col from the top left), random, or all
    #[arg(long, value_name = "SQUARE", default_value = "0,0", allow_hyphen_values = true)]
    start: String,
}

impl Place {
    pub(super) fn parse(&self) -> Result<(Size, Start)> {
        let board = self.board.parse()?;
        Ok((board, Start::parse(&self.start, board)?))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub(super) struct Walk {
    #[command(flatten)]
    place: Place,
    /// How the knight chooses among its legal moves
    #[arg(long, value_name = "NAME", default_value = "random", value_parser = strategies())]
    strategy: String,
}

impl Walk {
    pub(super) fn settings(&self, seed: u64) -> Result<Settings> {
        let (board, start) = self.place.parse()?;
        Ok(Settings { board, start, strategy: self.strategy.parse()?, ..Settings::new(seed) })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub(super) struct Seed {
    /// Any 64-bit number, decimal or 0x hex [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl Seed {
    pub(super) fn is_given(&self) -> bool {
        self.seed.is_some()
    }

    pub(super) fn given_or_fresh(&self) -> Result<u64> {
        match &self.seed {
            Some(seed) => Ok(parse_seed(seed)?),
            None => getrandom::u64()
                .map_err(|error| anyhow!("the system gave no random seed ({error}); pass --seed")),
        }
    }

    /// Even under `--quiet`, because a CSV alone would not say how to repeat the run.
    pub(super) fn announce_unless_given(&self, seed: u64) {
        if !self.is_given() {
            note!("seed: {seed}");
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub(super) struct Workers {
    /// Worker threads [default: RAYON_NUM_THREADS, or the available cores]
    #[arg(short = 'j', long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// Only errors on standard error
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl Workers {
    pub(super) fn threads(&self) -> Result<Option<usize>> {
        Ok(self
            .threads
            .as_ref()
            .map(|threads| parse_in_range("--threads", threads, 1..=MAX_THREADS))
            .transpose()?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub(super) struct Execution {
    #[command(flatten)]
    pub(super) workers: Workers,
    /// The code that walks the tours; it never changes the result
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = Suggest(Kernel::ALL.map(Kernel::name).into()))]
    kernel: String,
}

impl Execution {
    pub(super) fn runner(&self, results: Results) -> Result<Runner> {
        Ok(Runner::new(results, self.kernel.parse()?, self.workers.threads()?)?)
    }
}

/// A way to write results.
pub(super) type Render = fn(&Results, &mut dyn Write) -> std::io::Result<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Output (- is standard output, where the text goes by default)")]
pub(super) struct Files {
    /// The text report, with the CSV beside it
    #[arg(short, long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The lengths as CSV
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    /// The whole result as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
}

impl Files {
    pub(super) fn requests(&self) -> Result<Vec<Request<Format>>> {
        let named = [
            ("--out", &self.out, Format::Text),
            ("--csv", &self.csv, Format::Csv),
            ("--json", &self.json, Format::Json),
        ];
        let mut requests = Request::all_named(named);
        if let Some(out) = &self.out {
            if out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
                return Err(Error::invalid(
                    "--out",
                    out.display(),
                    "a path for the text report, such as report.txt; --csv names a CSV",
                )
                .into());
            }
            if let Some(path) = csv_beside(out).filter(|_| self.csv.is_none()) {
                requests.insert(1, Request { option: "the CSV beside --out", path, content: Format::Csv });
            }
        }
        Ok(requests)
    }

    /// The outputs of a batch, a merge or a replay, which each have one kind of `picture` as well.
    pub(super) fn renders(
        &self,
        picture: (&'static str, &Option<PathBuf>, Render),
    ) -> Result<Vec<Request<Render>>> {
        let render = |format| -> Render {
            match format {
                Format::Text => |results, out| results.write_text(out),
                Format::Csv => |results, out| results.write_csv(out),
                Format::Json => |results, out| results.write_json(out),
            }
        };
        let files = self.requests()?.into_iter().map(|Request { option, path, content }| Request {
            option,
            path,
            content: render(content),
        });
        Ok(Request::or_stdout(files.chain(Request::all_named([picture])).collect(), render(Format::Text)))
    }
}

#[derive(Args)]
pub(super) struct ReportFiles {
    #[command(flatten)]
    files: Files,
    /// One self-contained web page, with pictures
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
}

impl ReportFiles {
    pub(super) fn renders(&self) -> Result<Vec<Request<Render>>> {
        self.files.renders(("--html", &self.html, |results, out| results.write_html(out)))
    }
}
