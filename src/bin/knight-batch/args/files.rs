//! The options that name output files.

use std::path::{Path, PathBuf};

use clap::Args;
use knight_batch::{AnySettings, Results};

use crate::files::outputs::{Render, Requests};
use crate::files::own::Csv;
use crate::files::paths::{Target, csv_beside, target};

pub const OUTPUT: &str = "Output (- is standard output, where the text goes by default)";

#[derive(Args)]
#[command(next_help_heading = OUTPUT)]
pub struct Files {
    /// The result as text. The CSV goes beside it, unless --csv is given
    #[arg(short, long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// How many tours had each length, as CSV
    #[arg(long, value_name = "PATH")]
    csv: Option<PathBuf>,
    /// The whole result as JSON
    #[arg(long, value_name = "PATH")]
    json: Option<PathBuf>,
}

impl Files {
    pub fn requests<T: ?Sized>(
        &self,
        text: Render<T>,
        csv: Render<T>,
        json: Render<T>,
        kind: Csv,
    ) -> Requests<T> {
        let beside = if self.csv.is_none() { self.out.as_deref().and_then(csv_beside) } else { None };
        Requests::new()
            .add("--out", self.out.as_deref(), text)
            .add_csv_beside(beside, csv, kind)
            .add("--csv", self.csv.as_deref(), csv)
            .add("--json", self.json.as_deref(), json)
    }

    /// The outputs of a batch's results or a replay's.
    pub fn with_pictures(&self, pictures: &Pictures) -> Requests<Results<AnySettings>> {
        let requests = self.requests::<Results<AnySettings>>(
            |results, out| results.write_text(out),
            |results, out| results.write_csv(out),
            |results, out| results.write_json(out),
            Csv::Lengths,
        );
        pictures.add_to(
            requests,
            |results, out| results.write_html(out),
            |results, out| results.write_svg(out),
        )
    }

    /// Whether a text that is shown beside the other outputs has standard output to go to.
    pub fn shows_text(&self) -> bool {
        let is_stdout = |path: &PathBuf| matches!(target(path), Target::Stdout);
        self.out.is_none() && !self.csv.iter().chain(&self.json).any(is_stdout)
    }
}

#[derive(Args)]
#[command(next_help_heading = OUTPUT)]
pub struct Pictures {
    /// One self-contained web page, with pictures
    #[arg(long, value_name = "PATH")]
    html: Option<PathBuf>,
    /// A drawing of the best tour, as SVG
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
}

impl Pictures {
    pub fn add_to<T>(&self, requests: Requests<T>, html: Render<T>, svg: Render<T>) -> Requests<T> {
        requests.add("--html", self.html.as_deref(), html).add("--svg", self.svg.as_deref(), svg)
    }
}

/// The outputs of a batch or a merge.
#[derive(Args)]
pub struct ReportFiles {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pictures: Pictures,
    /// A CSV with a row for each square; implies --by-square
    #[arg(long, value_name = "PATH")]
    square_csv: Option<PathBuf>,
}

impl ReportFiles {
    /// `each` is the path of `--each`, which only a batch has.
    pub fn requests(&self, each: Option<&Path>) -> Requests<Results<AnySettings>> {
        let requests = self.files.with_pictures(&self.pictures).add_live("--each", each);
        let requests = requests
            .add("--square-csv", self.square_csv.as_deref(), |results, out| results.write_square_csv(out));
        requests.or_stdout(|results, out| results.write_text(out))
    }

    pub fn needs_by_square(&self) -> bool {
        self.square_csv.is_some()
    }
}
