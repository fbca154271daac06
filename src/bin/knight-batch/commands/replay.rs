//! `knight-batch replay`: one tour.

use anyhow::Result;

use crate::args::{Execution, Files, Pictures, ReplaySettings};
use crate::console::Status;

/// Show one tour of a batch, by its number, without running the tours before it
#[derive(clap::Args)]
#[command(
    next_help_heading = "Settings",
    after_help = "\
Examples:
  knight-batch replay --seed 42 --tour 357
  knight-batch replay --seed 42 --tour 302050819 --svg perfect.svg",
    mut_arg("csv", |csv| csv.help("The tour's length, in the form of a batch's CSV")),
    mut_arg("svg", |svg| svg.help("A drawing of the tour, as SVG"))
)]
pub struct Args {
    #[command(flatten)]
    settings: ReplaySettings,
    #[command(flatten)]
    execution: Execution,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pictures: Pictures,
}

pub fn run(args: &Args) -> Result<Status> {
    let runner = args.execution.apply(args.settings.batch()?).start()?;
    let requests = args.files.with_pictures(&args.pictures).or_stdout(|results, out| results.write_text(out));
    let outputs = requests.open(&args.settings.rules.inputs())?;
    outputs.write(&runner.try_finish()?)?;
    Ok(Status::Done)
}
