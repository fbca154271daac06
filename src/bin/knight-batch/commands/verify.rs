//! `knight-batch verify`: does a saved file reproduce?

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use knight_batch::render::first_difference;
use knight_batch::{AnySettings, Document, Results, Runner};

use crate::args::{Execution, quoted};
use crate::console::progress::Progress;
use crate::console::{Status, fail, info, note, shown};
use crate::files::input::read_text;
use crate::files::outputs::{Render, print};
use crate::files::own::{Csv, Own};
use crate::files::paths::csv_beside;
use crate::run::sweep::{Sweep, fill};
use crate::run::{Beside, drive};

/// Run a saved report, sweep, shard or checkpoint again, and say whether it comes out the same
///
/// The status is 0 if every file matches, 2 if any cannot be read, and otherwise 1. The CSV beside
/// a text file is compared too. Line ends, a byte-order mark and JSON spacing do not matter.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  knight-batch verify report.txt\n  knight-batch verify pinned/*.txt")]
pub struct Args {
    /// Text or JSON files that knight-batch wrote, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    execution: Execution,
}

struct Comparison {
    name: String,
    /// How the sentence "NAME: differs" goes on, if the file does.
    difference: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut worst = Status::Done;
    for path in &args.files {
        let comparisons = verify(path, &args.execution).unwrap_or_else(|error| {
            worst = fail(&error);
            Vec::new()
        });
        for Comparison { name, difference } in comparisons {
            worst = worst.max(if difference.is_some() { Status::No } else { Status::Done });
            print(|out| match difference {
                Some(difference) => writeln!(out, "{name}: differs{difference}"),
                None => writeln!(out, "{name}: matches"),
            })?;
        }
    }
    Ok(worst)
}

fn verify(path: &Path, execution: &Execution) -> Result<Vec<Comparison>> {
    let saved = Saved::read(path)?;
    let why_not = match Own::of(&saved.text) {
        Own::Report { format, command } => {
            let batch = quoted::batch_of_report(format, command).with_context(|| saved.cannot_verify())?;
            let csv = Saved::read_csv_beside(path, Csv::Lengths)?;
            let results = rerun(execution.apply(batch).start()?)?;
            let text = saved.compare(&results, |results, out| results.write_text(out));
            let csv = csv.map(|csv| csv.compare(&results, |results, out| results.write_csv(out)));
            return [text].into_iter().chain(csv).collect();
        }
        Own::Answer { command: "sweep", options, is_json: false } => {
            let plan = quoted::settings_of_sweep(&options).and_then(|settings| settings.plan(execution));
            let mut sweep = Sweep::new(plan.with_context(|| saved.cannot_verify())?);
            let csv = Saved::read_csv_beside(path, Csv::Sweep)?;
            fill(&mut sweep)?;
            let text = saved.compare(&sweep, Sweep::write_text);
            return [text].into_iter().chain(csv.map(|csv| csv.compare(&sweep, Sweep::write_csv))).collect();
        }
        Own::Answer { command, .. } => format!(
            "it is the output of {command}, and verify does not verify that, only a batch's files and a sweep's text"
        ),
        // JSON that is too damaged to be recognised still gets the parser's message.
        _ if saved.text.trim_start().starts_with(['{', '[']) => return Ok(vec![verify_json(saved, execution)?]),
        Own::Csv(Csv::Lengths | Csv::Sweep | Csv::Chances) | Own::EditedCsv(Csv::Lengths | Csv::Sweep) => {
            "a CSV holds no settings; verify the text report beside it, which checks both".into()
        }
        _ => "it has no 'Format:' and 'Command:' lines, so it is not knight-batch's report; 'knight-batch check' judges other programs' output".into(),
    };
    bail!("{}: {why_not}", saved.cannot_verify())
}

fn verify_json(saved: Saved, execution: &Execution) -> Result<Comparison> {
    let document = Document::parse(&saved.text).with_context(|| saved.cannot_verify())?;
    let batch = document.batch_of().with_context(|| saved.cannot_verify())?;
    let mut runner = execution.apply(batch).start()?;
    if let Some(tours) = document.tours_of_checkpoint() {
        runner.stop_after(tours);
    }
    let difference = document.difference_from(&rerun(runner)?);
    Ok(Comparison { name: saved.name, difference: difference.map(|difference| format!("\n{difference}")) })
}

/// Nothing here needs saving, so signals are not caught, and keep their usual effect.
fn rerun(mut runner: Runner<AnySettings>) -> Result<Results<AnySettings>> {
    let mut progress = Progress::of_batch(&runner);
    drive(&mut runner, Beside::Nothing, |tours| progress.update(tours))?;
    progress.finish_batch(&runner);
    Ok(runner.into_results())
}

struct Saved {
    name: String,
    text: String,
}

impl Saved {
    fn read(path: &Path) -> Result<Self> {
        let mut saved = Self { name: shown(path), text: String::new() };
        saved.text = read_text(path).with_context(|| saved.cannot_verify())?;
        Ok(saved)
    }

    /// A file there with other columns is somebody else's, unless it was cut short within its first line.
    fn read_csv_beside(report: &Path, kind: Csv) -> Result<Option<Self>> {
        let Some(path) = csv_beside(report).filter(|path| path.is_file()) else {
            info!("there is no CSV beside '{}' to compare", shown(report));
            return Ok(None);
        };
        match Self::read(&path) {
            Ok(csv)
                if !csv.text.contains('\n')
                    || [Own::Csv(kind), Own::EditedCsv(kind)].contains(&Own::of(&csv.text)) =>
            {
                Ok(Some(csv))
            }
            Err(error) if error.is::<std::io::Error>() => Err(error),
            _ => {
                note!(
                    "'{}' is not compared, since its columns are not those of this report's CSV",
                    shown(&path)
                );
                Ok(None)
            }
        }
    }

    fn cannot_verify(&self) -> String {
        format!("cannot verify '{}'", self.name)
    }

    fn compare<T>(self, fresh: &T, render: Render<T>) -> Result<Comparison> {
        let mut expected = Vec::new();
        render(fresh, &mut expected)?;
        let difference = first_difference(&String::from_utf8(expected)?, &self.text)
            .map(|(line, difference)| format!(" at line {line}\n{difference}"));
        Ok(Comparison { name: self.name, difference })
    }
}
