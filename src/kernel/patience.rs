//! When a kernel gives up the tours that it has in hand.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

/// The tours were given up part way, so what their sink has is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Abandoned;

/// Tours are given up only if `stop` has been raised and they are `overdue` as well.
#[derive(Clone, Copy)]
pub(crate) struct Patience<'a> {
    pub(crate) stop: &'a AtomicBool,
    pub(crate) overdue: Instant,
}

impl Patience<'_> {
    /// Does `work` that nobody can stop.
    pub(crate) fn endless<T>(work: impl FnOnce(Patience) -> Result<T, Abandoned>) -> T {
        let patience = Patience { stop: &AtomicBool::new(false), overdue: Instant::now() };
        work(patience).expect("the flag is never raised")
    }

    /// Until the flag is raised this costs one load, so a kernel can ask every few moves.
    #[inline(always)]
    pub(super) fn check(self) -> Result<(), Abandoned> {
        if self.stop.load(Relaxed) && Instant::now() >= self.overdue { Err(Abandoned) } else { Ok(()) }
    }
}
