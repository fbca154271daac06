//! `knight-batch` with no command: run a batch.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use knight_batch::render::{counted, grouped};
use knight_batch::{AnySettings, Batch, Results, Runner};

use crate::args::{BatchSettings, Execution, ReportFiles};
use crate::console::progress::Progress;
use crate::console::signals::{self, Interrupted};
use crate::console::{Status, fail, info, note};
use crate::files::outputs::{Outputs, WORTH_RESCUING, rescue};
use crate::run::checkpoint::Checkpoint;
use crate::run::each::{self, Each};
use crate::run::warnings::warnings;
use crate::run::{Beside, conclude, drive};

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
    let batch = args.batch()?;
    let mut outputs = args.open_outputs(&batch)?;
    let mut checkpoint = args.checkpoint.as_deref().map(Checkpoint::new).transpose()?;
    let mut runner = args.runner(batch, checkpoint.as_ref())?;
    signals::catch();
    args.begin(runner.results(), checkpoint.as_mut())?;

    let mut progress = Progress::of_batch(&runner);
    let beside = match &mut checkpoint {
        Some(checkpoint) => Beside::Checkpoint(checkpoint),
        None => Each::new(&args.rows, batch.settings(), &mut outputs).map_or(Beside::Nothing, Beside::Rows),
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
    fn attempt(checkpoint: Option<Checkpoint>, results: &Results<AnySettings>) -> Self {
        let Some(mut checkpoint) = checkpoint else { return Self::NotAsked };
        match checkpoint.save(results) {
            Ok(tours) => Self::Saved { name: checkpoint.name, tours },
            Err(error) => Self::Failed(error),
        }
    }
}

impl Args {
    fn batch(&self) -> Result<Batch<AnySettings>> {
        let batch = self.settings.batch()?;
        if !self.files.needs_by_square() {
            return Ok(batch);
        }
        let mut settings =
            *batch.settings().finite().context("--square-csv cannot be used with --board inf")?;
        settings.by_square = true;
        Ok(batch.with_settings(settings.into()).validate()?)
    }

    fn open_outputs(&self, batch: &Batch<AnySettings>) -> Result<Outputs<Results<AnySettings>>> {
        let requests = self.files.requests(self.rows.each.as_deref());
        if batch.part().is_some() {
            ensure!(
                self.settings.counts.seed.is_given() || !batch.settings().are_random(),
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

    /// From where the checkpoint stands, if there is one.
    fn runner(
        &self,
        batch: Batch<AnySettings>,
        checkpoint: Option<&Checkpoint>,
    ) -> Result<Runner<AnySettings>> {
        let saved = match checkpoint {
            Some(checkpoint) => checkpoint.resume(batch, !self.settings.counts.seed.is_given())?,
            None => None,
        };
        Ok(match saved {
            Some(saved) => self.execution.apply(saved.batch()).resume(saved)?,
            None => self.execution.apply(batch).start()?,
        })
    }

    /// Makes the first save, and says what the user should know before a wait.
    fn begin(&self, so_far: &Results<AnySettings>, checkpoint: Option<&mut Checkpoint>) -> Result<()> {
        if let Some(checkpoint) = checkpoint {
            checkpoint.save(so_far)?;
        }
        self.settings.counts.seed.announce_if_fresh(so_far.settings().seed(), so_far.settings().are_random());
        for warning in so_far.settings().finite().into_iter().flat_map(warnings) {
            info!("warning: {warning}");
        }
        if so_far.tours() > 0 {
            info!("continuing from the checkpoint, after {}", counted(so_far.tours(), "tour"));
        }
        Ok(())
    }

    /// Says why the run failed or was interrupted, and rescues the tours that no file holds.
    fn give_up(
        &self,
        error: &Error,
        results: &Results<AnySettings>,
        last_save: &LastSave,
        elapsed: Duration,
    ) -> Status {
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
    fn fate(&self, results: &Results<AnySettings>, last_save: &LastSave) -> String {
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
fn rescue_results(results: &Results<AnySettings>) {
    match results.batch().part() {
        Some(_) => rescue("The JSON of the finished tours follows.", |out| results.write_json(out)),
        None => rescue("The report of the finished tours follows.", |out| results.write_text(out)),
    }
}
