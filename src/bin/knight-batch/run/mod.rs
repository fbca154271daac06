//! The one loop that runs a batch, and what goes on beside it.

pub mod checkpoint;
pub mod each;
pub mod sweep;
pub mod warnings;

use anyhow::Result;
use knight_batch::render::grouped;
use knight_batch::{AnySettings, Results, Runner, Settings};

use self::checkpoint::Checkpoint;
use self::each::Each;
use self::warnings::why_hopeless;
use super::console::{Status, info, signals};

/// What is written while a batch runs. The options forbid both at once.
pub enum Beside<'a> {
    Nothing,
    Checkpoint(&'a mut Checkpoint),
    Rows(Each<'a>),
}

/// Runs the batch in waves, and tells `on_wave` how many tours it has after each.
///
/// A signal that has been caught ends the run here as an error, and so does a limit of the unbounded board. The run also ends early, with no
/// error, if its only output is rows that nobody is reading.
pub fn drive(
    runner: &mut Runner<AnySettings>,
    mut beside: Beside,
    mut on_wave: impl FnMut(u64),
) -> Result<()> {
    if let Beside::Rows(each) = &mut beside {
        each.write_header()?;
    }
    while !runner.is_done() {
        signals::check()?;
        match &mut beside {
            Beside::Nothing => runner.advance(signals::stop(), &mut |_| {}),
            // The disk is slow and needs no core, so a save runs beside the next wave.
            Beside::Checkpoint(file) => {
                runner.advance(signals::stop(), &mut |so_far| file.save_if_due(so_far))
            }
            Beside::Rows(each) => {
                let has_reader = each.advance(runner)?;
                if !has_reader && each.is_only_output {
                    break;
                } else if !has_reader {
                    beside = Beside::Nothing;
                }
            }
        }
        on_wave(runner.results().tours());
    }
    Ok(runner.check()?)
}

/// The status of a finished batch: no, if `--until` reached its cap.
pub fn conclude(results: &Results<AnySettings>) -> Status {
    let Some(settings @ Settings { until: Some(goal), .. }) = results.settings().finite() else {
        return Status::Done;
    };
    if results.met_goal() {
        return Status::Done;
    }
    let advice = || match why_hopeless(settings) {
        Some(_) => "there is none, as 'knight-batch solve' proves",
        None if !settings.rules().are_random() => {
            "with fixed --ties each start has only one tour, but 'knight-batch solve' finds one or proves that there is none"
        }
        None => {
            "a larger --tours may find one, and 'knight-batch solve' finds one directly or proves that there is none"
        }
    };
    info!("a {goal} tour was not found by tour {}; {}", grouped(results.tours()), advice());
    Status::No
}
