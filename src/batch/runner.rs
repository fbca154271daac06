//! Takes a batch from wherever its results stand to its end, a wave at a time.

use std::fmt;
use std::sync::atomic::AtomicBool;

use super::{Collector, Results, RowMaker, Rows, Tally, Workers};
use crate::error::Result;
use crate::kernel::Kernel;
use crate::walk::{AnySettings, Runnable, Settings};

/// A batch under way, from [`Batch::start`](crate::Batch::start). Nothing runs between its steps.
#[non_exhaustive]
pub struct Runner<S = Settings> {
    results: Results<S>,
    /// One past the last tour to run.
    end: u64,
    /// The first tour that is known to reach the limit of the unbounded board. The run goes as far as the one before.
    too_long: Option<u64>,
    workers: Workers,
}

impl Runner {
    /// Walks all the tours that are left.
    pub fn finish(self) -> Results {
        self.try_finish().expect("a finite board has no limit to pass")
    }
}

impl<S: Runnable> Runner<S> {
    pub(crate) fn new(results: Results<S>, kernel: Kernel, threads: Option<usize>) -> Result<Self> {
        let end = results.plan.tours().end;
        let workers = Workers::new(results.plan.settings, kernel, threads, end - results.covered().end)?;
        Ok(Self { results, end, too_long: None, workers })
    }

    /// Runs only the first `tours` of the batch or shard.
    pub fn stop_after(&mut self, tours: u64) {
        self.end = self.end.min(self.results.plan.tours().start.saturating_add(tours));
    }

    /// The tours so far, which have no gap. Written as JSON, they are a checkpoint.
    pub fn results(&self) -> &Results<S> {
        &self.results
    }

    /// The kernel that walks the tours, which is never [`Kernel::Auto`].
    pub fn kernel(&self) -> Kernel {
        self.workers.kernel()
    }

    /// How many threads walk them.
    pub fn threads(&self) -> usize {
        self.workers.threads()
    }

    /// How many tours the results will have, unless a goal is met first.
    pub fn tours_to_cover(&self) -> u64 {
        self.end - self.results.plan.tours().start
    }

    /// The tours so far.
    pub fn into_results(self) -> Results<S> {
        self.results
    }

    /// Whether no tours are left, or [`Self::check`] fails.
    pub fn is_done(&self) -> bool {
        self.results.met_goal() || self.results.covered().end >= self.end || self.check().is_err()
    }

    /// Fails once a run on the unbounded board has met one of [its limits](crate::UnboundedSettings::LENGTH_LIMIT). The
    /// results then have the tours before that.
    pub fn check(&self) -> Result<()> {
        match &self.results.plan.settings {
            AnySettings::Unbounded(settings) if self.too_long == Some(self.results.covered().end) => {
                Err(settings.too_long(self.results.covered().end))
            }
            _ => self.results.check_different_lengths(),
        }
    }

    /// Walks tours for about a quarter of a second. Returns whether any are left.
    pub fn step(&mut self) -> bool {
        self.advance(&AtomicBool::new(false), &mut |_| {});
        !self.is_done()
    }

    /// Walks all the tours that are left, unless [`Self::check`] fails.
    pub fn try_finish(mut self) -> Result<Results<S>> {
        while self.step() {}
        self.check().map(|()| self.results)
    }

    /// Like [`Self::step`], but it ends within a second if `stop` is raised. While the other threads walk, this one
    /// calls `meanwhile` with the results from before the step, to save them for example.
    pub fn advance(&mut self, stop: &AtomicBool, meanwhile: &mut dyn FnMut(&Results<S>)) {
        if self.is_done() {
            return;
        }
        let tours = self.results.covered().end..self.end;
        if let Ok(tally) = self.workers.tally(tours, stop, &mut || meanwhile(&self.results)) {
            self.accept(tally);
        }
    }

    /// Runs one wave, while this thread runs `meanwhile`, and returns its rows in order.
    pub(crate) fn advance_listing(
        &mut self,
        stop: &AtomicBool,
        maker: RowMaker,
        meanwhile: &mut dyn FnMut(),
    ) -> Vec<Rows> {
        let tours = self.results.covered().end..self.end;
        let Ok((tally, rows)) = self.workers.list(tours, stop, maker, meanwhile) else { return Vec::new() };
        if self.accept(tally) { rows } else { Vec::new() }
    }

    /// Adds a wave to the results, and returns whether it did.
    fn accept(&mut self, tally: Tally) -> bool {
        if let Some(number) = tally.too_long() {
            (self.end, self.too_long) = (number, Some(number));
            return false;
        }
        let last = self.results.covered().end + tally.histogram.tours() - 1;
        // Nothing after the first tour to meet the goal may count. A wave that ran past it is
        // dropped and run again, shorter, which costs a moment once rather than a check always.
        match tally.meeting_goal() {
            1.. if tally.best[0].number < last => self.end = tally.best[0].number + 1,
            2.. => self.end = last,
            _ => {
                self.results.tally.merge(tally);
                return true;
            }
        }
        false
    }
}

impl<S: Runnable> fmt::Debug for Runner<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("results", &self.results).finish_non_exhaustive()
    }
}
