//! `knight-batch replay`: one tour.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{Execution, Files, Walk};
use super::console::Status;
use super::output::Outputs;
use crate::batch::{Results, Scope};
use crate::walk::{parse_seed, parse_tours};

/// Show one tour of a batch, at once whatever its number
#[derive(clap::Args)]
#[command(
    next_help_heading = "Settings",
    after_help = "\
Examples:
  knight-batch replay --seed 42 --tour 357
  knight-batch replay --seed 42 --tour 302050819 --svg perfect.svg"
)]
pub(super) struct Args {
    /// The batch's seed
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: String,
    /// The tour's number, from 1
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    tour: String,
    #[command(flatten)]
    walk: Walk,
    #[command(flatten)]
    execution: Execution,
    #[command(flatten)]
    files: Files,
    /// A drawing of the tour
    #[arg(long, value_name = "PATH")]
    svg: Option<PathBuf>,
}

impl Args {
    /// The run that the settings ask for, with no tours yet.
    fn plan(&self) -> Result<Results> {
        let settings = self.walk.settings(parse_seed(&self.seed)?)?;
        Ok(Results::new(settings, Scope::Replay(parse_tours("--tour", &self.tour)?))?)
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let runner = args.execution.runner(args.plan()?)?;
    let renders = args.files.renders(("--svg", &args.svg, |results, out| {
        results.best_tours().try_for_each(|tour| tour.write_svg(&mut *out))
    }))?;
    let outputs = Outputs::open(renders, None)?;
    let results = runner.finish();
    outputs.write(args.execution.workers.quiet, |render, out| render(&results, out))?;
    Ok(Status::Done)
}
