//! The batches of a sweep, one after another.

mod page;
mod table;

pub use table::Sweep;

use anyhow::Result;
use knight_batch::AnySettings;
use knight_batch::render::counted;

use super::{Beside, drive};
use crate::console::progress::Progress;

/// Adds a row for each batch. Returns how many of them ended without the tour of `--until`.
pub fn fill(sweep: &mut Sweep) -> Result<u64> {
    let batches = sweep.plan.batches.clone();
    let mut progress = Progress::new("tour", batches.iter().map(|batch| batch.settings().tours()).sum());
    let (mut done, mut capped) = (0, 0);
    for batch in &batches {
        let mut settings = *batch.settings();
        if let AnySettings::Finite(finite) = &mut settings {
            // Counting by square is slower, and changes no column.
            finite.by_square = false;
        }
        let mut runner = batch.with_settings(settings).start()?;
        drive(&mut runner, Beside::Nothing, |tours| progress.update(done + tours))?;
        let results = runner.into_results();
        done += results.tours();
        progress.leave_out(settings.tours() - results.tours());
        capped +=
            u64::from(settings.finite().is_some_and(|finite| finite.until.is_some()) && !results.met_goal());
        sweep.add(&results);
    }
    progress.finish(&counted(batches.len() as u64, "row"));
    Ok(capped)
}
