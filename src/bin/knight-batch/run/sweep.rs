//! The batches of a sweep, one after another.

use anyhow::Result;

use super::{Beside, drive};
use crate::batch::{Plan, Results};
use crate::cli::args::Execution;
use crate::cli::console::progress::Progress;
use crate::report::{Sweep, counted};
use crate::walk::Settings;

/// Adds a row for each plan. Returns how many of them ended without the tour of `--until`.
pub fn fill(sweep: &mut Sweep, plans: &[Plan], execution: &Execution) -> Result<u64> {
    let mut progress = Progress::new("tour", plans.iter().map(|plan| plan.settings.tours).sum());
    let (mut done, mut capped) = (0, 0);
    for plan in plans {
        // Counting by square is slower, and changes no column.
        let settings = Settings { by_square: false, ..plan.settings };
        let mut runner = execution.runner(Results::new(Plan { settings, ..*plan }))?;
        drive(&mut runner, Beside::Nothing, |tours| progress.update(done + tours))?;
        let results = runner.into_results();
        done += results.tours();
        progress.leave_out(settings.tours - results.tours());
        capped += u64::from(settings.until.is_some() && !results.met_goal());
        sweep.add(results);
    }
    progress.finish(&counted(plans.len() as u64, "row"));
    Ok(capped)
}
