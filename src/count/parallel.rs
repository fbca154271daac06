//! A parallel map that is cheap to compile. The counter is compiled for several widths of count, and
//! rayon's iterators for each of those would be a quarter of the library's build.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::budget::Stop;

/// Keeps the order, and gives up soon after a job fails. It runs on the current rayon pool.
pub(super) fn map<Job: Send, Done: Send>(
    jobs: Vec<Job>,
    work: impl Fn(Job) -> Result<Done, Stop> + Sync,
) -> Result<Vec<Done>, Stop> {
    let slots: Vec<_> = jobs.into_iter().map(|job| Mutex::new((Some(job), None))).collect();
    for_each_index(slots.len(), &|index| {
        let (job, done) = &mut *slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        *done = job.take().map(&work).transpose()?;
        Ok(())
    })?;
    Ok(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect())
}

fn for_each_index(count: usize, work: &(dyn Fn(usize) -> Result<(), Stop> + Sync)) -> Result<(), Stop> {
    if count == 1 { work(0) } else { (0..count).into_par_iter().try_for_each(work) }
}
