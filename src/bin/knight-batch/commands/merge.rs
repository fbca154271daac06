//! `knight-batch merge`: shards into the unsplit run's files.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use knight_batch::{AnySettings, Document, Merger};

use crate::args::{Quiet, ReportFiles};
use crate::console::{Status, shown};
use crate::files::input::read_text;
use crate::files::own::Own;
use crate::run::conclude;

/// Join the parts of a batch that --shard split, into the files that one whole run writes
///
/// The parts may differ in --tours, so a finished run and shard 2/2 of twice its tours make the longer run.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  knight-batch --tours 1e9 --seed 42 --shard 1/2 --json part-1.json
  knight-batch --tours 1e9 --seed 42 --shard 2/2 --json part-2.json
  knight-batch merge part-*.json --out report.txt",
    mut_arg("square_csv", |csv| csv.help("A CSV with a row for each square, if the shards were run with --by-square")))]
pub struct Args {
    /// The JSON file of each part, in any order
    #[arg(value_name = "FILE", required = true)]
    parts: Vec<PathBuf>,
    #[command(flatten)]
    _quiet: Quiet,
    #[command(flatten)]
    files: ReportFiles,
}

pub fn run(args: &Args) -> Result<Status> {
    let inputs: Vec<_> = args.parts.iter().map(|path| ("an input", path.as_path())).collect();
    let outputs = args.files.requests(None).open(&inputs)?;
    let mut merger = Merger::<AnySettings>::default();
    for path in &args.parts {
        let name = format!("'{}'", shown(path));
        // Only a part that fails is looked at twice, because there may be thousands.
        let part = read_text(path).and_then(|json| {
            Document::parse(&json).and_then(|document| document.results_of()).map_err(|error| {
                match Own::of(&json) {
                    Own::Answer { command, .. } => {
                        anyhow!("it is the output of {command}, and merge joins only a batch's shards")
                    }
                    _ => error.into(),
                }
            })
        });
        merger.add(&name, part.with_context(|| format!("cannot merge {name}"))?)?;
    }
    let results = merger.finish()?;
    ensure!(
        results.settings().finite().is_some_and(|settings| settings.by_square)
            || !args.files.needs_by_square(),
        "--square-csv needs a batch that is run with --by-square"
    );
    outputs.write(&results)?;
    Ok(conclude(&results))
}
