//! `knight-batch estimate`.

mod view;

use std::path::PathBuf;

use anyhow::Result;
use knight_batch::render::counted;
use knight_batch::{Estimator, estimate};

use self::view::{write_json, write_text};
use crate::advice;
use crate::args::{OUTPUT, PlaceArgs, Seed, Threads, number_in, typed};
use crate::console::Status;
use crate::console::progress::Share;
use crate::files::outputs::Requests;

/// Estimate the chance and the number of complete and perfect (closed) tours
///
/// For the random strategy on boards up to 10x10. Every figure is unbiased, and comes with its
/// standard error. With --start all or random, counts are summed and chances averaged.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Settings",
    after_help = "\
Examples:
  knight-batch estimate --seed 1
  knight-batch estimate --start all --effort 4 --json estimate.json",
    mut_arg("start", |start| start.help("A square, such as b1 or 7,1; or all or random, for the sum over every square [default: the top left]"))
)]
pub struct Args {
    /// Multiplies the work: 4 halves the errors, and 0.1 gives a quick look
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = typed(number_in(Estimator::EFFORTS)))]
    effort: f64,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    /// The figures as text
    #[arg(short, long, value_name = "PATH", help_heading = OUTPUT)]
    out: Option<PathBuf>,
    /// The figures as JSON
    #[arg(long, value_name = "PATH", help_heading = OUTPUT)]
    json: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let rules = args.place.rules()?;
    Estimator::check_reach(&rules.graph)
        .map_err(|error| advice::refusal(&error, "estimate", &rules.graph))?;
    let estimator = Estimator::new(rules, args.seed.or_default(rules.are_random())?, args.effort)?;
    let outputs = Requests::new()
        .add("--out", args.out.as_deref(), write_text)
        .add("--json", args.json.as_deref(), write_json)
        .or_stdout(write_text)
        .open(&args.place.inputs())?;
    args.seed.announce_if_fresh(estimator.seed(), rules.are_random());

    let progress = Share::of("population", estimator.populations());
    let estimates =
        estimate(&estimator, args.threads.controls().on_progress(&|share| progress.update(share)))?;
    progress.finish(&counted(estimates.threads as u64, "thread"));
    outputs.write_or_rescue(&estimates, write_text)?;
    Ok(Status::Done)
}
