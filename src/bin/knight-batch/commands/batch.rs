//! `knight-batch` with no command: run a batch.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result, ensure};

use crate::batch::{Plan, Results, Scope};
use crate::cli::args::{BatchSettings, Execution, ReportFiles};
use crate::cli::console::progress::Progress;
use crate::cli::console::signals::{self, Interrupted};
use crate::cli::console::{Status, fail, info, note};
use crate::cli::files::outputs::{Outputs, WORTH_RESCUING, rescue};
use crate::cli::run::checkpoint::Checkpoint;
use crate::cli::run::each::{self, Each};
use crate::cli::run::warnings::warnings;
use crate::cli::run::{Beside, conclude, drive};
use crate::report::{counted, grouped};

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Args {
    #[command(flatten)]
    settings: BatchSettings,
    #[command(flatten)]
    execution: Execution,
    /// Save progress in this file every 2 seconds; the same command then continues from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    files: ReportFiles,
    #[command(flatten)]
    rows: each::Args,
}

pub fn run(args: &Args) -> Result<Status> {
    let plan = args.plan()?;
    let mut outputs = args.open_outputs(&plan)?;
    let mut checkpoint = args.checkpoint.as_deref().map(Checkpoint::new).transpose()?;
    let mut runner = args.execution.runner(args.tours_so_far(plan, checkpoint.as_ref())?)?;
    signals::catch();
    args.begin(runner.results(), checkpoint.as_mut())?;

    let mut progress = Progress::of_batch(&runner);
    let beside = match &mut checkpoint {
        Some(checkpoint) => Beside::Checkpoint(checkpoint),
        None => Each::new(&args.rows, &plan.settings, &mut outputs).map_or(Beside::Nothing, Beside::Rows),
    };
    let walked = drive(&mut runner, beside, |tours| progress.update(tours));
    progress.finish_batch(&runner);
    if walked.is_ok() && !runner.is_done() {
        // Nobody is reading the only output.
        return Ok(Status::Done);
    }

    let results = runner.into_results();
    let last_save = LastSave::attempt(checkpoint, &results);
    match (walked.and_then(|()| outputs.write(&results)), last_save) {
        (Ok(()), LastSave::Failed(error)) => Err(error),
        (Ok(()), _) => Ok(conclude(&results)),
        (Err(error), last_save) => Ok(args.give_up(&error, &results, &last_save, progress.elapsed())),
    }
}

/// What became of the checkpoint when the run ended.
enum LastSave {
    NotAsked,
    /// The file has this many tours, which is more than ours if another run has gone further.
    Saved {
        name: String,
        tours: u64,
    },
    Failed(Error),
}

impl LastSave {
    fn attempt(checkpoint: Option<Checkpoint>, results: &Results) -> Self {
        let Some(mut checkpoint) = checkpoint else { return Self::NotAsked };
        match checkpoint.save(results) {
            Ok(tours) => Self::Saved { name: checkpoint.name, tours },
            Err(error) => Self::Failed(error),
        }
    }
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let Plan { mut settings, scope } = self.settings.plan()?;
        settings.by_square |= self.files.needs_by_square();
        Ok(Plan::new(settings, scope)?)
    }

    fn open_outputs(&self, plan: &Plan) -> Result<Outputs<Results>> {
        let requests = self.files.requests(self.rows.each.as_deref());
        if plan.shard().is_some() {
            ensure!(
                self.settings.counts.seed.is_given(),
                "--shard needs --seed, so that every shard runs the same batch"
            );
            ensure!(
                requests.iter().all(|(option, _)| matches!(option, "--json" | "--each")),
                "--shard writes only --json PATH and --each PATH; merge makes the other formats from all the parts"
            );
        }
        let mut inputs = Vec::from_iter(self.checkpoint.as_deref().map(|path| ("--checkpoint", path)));
        inputs.extend(self.settings.rules.inputs());
        requests.open(&inputs)
    }

    fn tours_so_far(&self, plan: Plan, checkpoint: Option<&Checkpoint>) -> Result<Results> {
        match checkpoint {
            Some(checkpoint) => checkpoint.resume(plan, !self.settings.counts.seed.is_given()),
            None => Ok(Results::new(plan)),
        }
    }

    /// Makes the first save, and says what the user should know before a wait.
    fn begin(&self, so_far: &Results, checkpoint: Option<&mut Checkpoint>) -> Result<()> {
        if let Some(checkpoint) = checkpoint {
            checkpoint.save(so_far)?;
        }
        self.settings.counts.seed.announce_unless_given(so_far.settings().seed);
        for warning in warnings(so_far.settings()) {
            info!("warning: {warning}");
        }
        if so_far.tours() > 0 {
            info!("continuing from the checkpoint, after {}", counted(so_far.tours(), "tour"));
        }
        Ok(())
    }

    /// Says why the run failed or was interrupted, and rescues the tours that no file holds.
    fn give_up(&self, error: &Error, results: &Results, last_save: &LastSave, elapsed: Duration) -> Status {
        if let LastSave::Failed(error) = last_save {
            fail(error);
        }
        let would_be_lost = results.tours() > 0 && !matches!(last_save, LastSave::Saved { .. });
        let Some(&Interrupted(signal)) = error.downcast_ref() else {
            if would_be_lost && elapsed >= WORTH_RESCUING {
                rescue_results(results);
            }
            return fail(error);
        };
        note!("interrupted after {}{}", counted(results.tours(), "tour"), self.fate(results, last_save));
        if would_be_lost {
            rescue_results(results);
        }
        Status::Signalled(signal)
    }

    /// How the sentence about an interrupted run's tours ends.
    fn fate(&self, results: &Results, last_save: &LastSave) -> String {
        match last_save {
            LastSave::Saved { name, tours } if *tours == results.tours() => {
                format!(", which are saved in '{name}'. Run the same command to continue.")
            }
            LastSave::Saved { name, tours } => {
                format!("; another run has taken '{name}' further, to {}.", grouped(*tours))
            }
            LastSave::Failed(_) => ", which the checkpoint does not hold; no file was replaced.".into(),
            LastSave::NotAsked if self.rows.each.is_some() => "; no file was replaced.".into(),
            LastSave::NotAsked => {
                "; no file was replaced. With --checkpoint FILE, a run can be continued.".into()
            }
        }
    }
}

/// Puts the tours so far on standard error. A shard has no report, but its JSON is as good.
fn rescue_results(results: &Results) {
    match results.plan.scope {
        Scope::Shard(_) => rescue("The JSON of the finished tours follows.", |out| results.write_json(out)),
        _ => rescue("The report of the finished tours follows.", |out| results.write_text(out)),
    }
}
