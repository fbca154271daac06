//! `knight-batch exact`.

mod view;

use std::sync::Once;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use knight_batch::{Census, Exact, exact};

use self::view::{write_csv, write_json, write_text};
use crate::advice;
use crate::args::{Files, RulesArgs, Threads};
use crate::console::progress::Share;
use crate::console::{Status, info, shown};
use crate::files::outputs::CSV_BESIDE;
use crate::files::own::Csv;

/// Count a small board's complete and perfect (closed) tours exactly, and work out their chances
///
/// Takes any strategy on up to 42 squares, and warnsdorff, pohl, roth or fixed --ties on sides up to 8. On up to
/// 30 squares, or with those, it gives the chance of every length too. With --start all or
/// random, counts are summed over the starts and chances averaged.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight-batch exact --board 5x5
  knight-batch exact --strategy warnsdorff --start all --json -",
    mut_arg("start", |start| start.help("A square, such as b1 or 7,1; or all or random, for the sum over every square [default: the top left]")),
    mut_arg("csv", |csv| csv.help("The chance of each length, as CSV")))]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    files: Files,
}

/// A run that has taken this long is told of the quicker way to its counts.
const LONG_RUN: Duration = Duration::from_secs(3);

pub fn run(args: &Args) -> Result<Status> {
    let rules = args.rules.rules()?;
    Exact::check_reach(&rules).map_err(|error| advice::refusal(&error, "exact", &rules.graph))?;
    let mut requests = args.files.requests(write_text, write_csv, write_json, Csv::Chances);
    if let Some(reason) = Exact::why_no_lengths(&rules) {
        ensure!(requests.remove("--csv").is_none(), "--csv cannot be written: {reason}");
        if let Some(path) = requests.remove(CSV_BESIDE)
            && path.exists()
        {
            info!("warning: '{}' is from another run, and is left as it is: {reason}", shown(&path));
        }
    }
    let outputs = requests.or_stdout(write_text).open(&args.rules.inputs())?;

    let (progress, started, advice) = (Share::new(), Instant::now(), Once::new());
    let advise = || {
        // The Warnsdorff family makes only some of the tours, and those are not what `count` counts.
        if !rules.strategy.uses_degrees() && Census::is_within_reach(&rules.graph) {
            progress.clear();
            info!(
                "the chances take long; for the numbers of tours alone, 'knight-batch count' takes seconds"
            );
        }
    };
    let on_progress = |share: f64| {
        if started.elapsed() >= LONG_RUN {
            advice.call_once(advise);
        }
        progress.update(share);
    };
    let exact = exact(&rules, args.threads.controls().on_progress(&on_progress));
    progress.clear();
    let exact = exact.map_err(|error| advice::refusal(&error, "exact", &rules.graph))?;
    outputs.write_or_rescue(&exact, write_text)?;
    Ok(Status::Done)
}
