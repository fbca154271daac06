//! What the threads of one count share: its limits, and how far it has come.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Progress is added up in whole numbers, of which this many are all the work.
const WHOLE: f64 = (1u64 << 60) as f64;

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    /// For the states. Each thread needs a few megabytes besides.
    pub(crate) bytes: usize,
    /// How many states may be taken through a step, in all. Unlike time, this is the same on any machine.
    pub(crate) work: u64,
    pub(crate) deadline: Option<Instant>,
    /// The count is given up soon after this is raised.
    pub(crate) stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub(crate) const fn of_memory(bytes: usize) -> Self {
        Self { bytes, work: u64::MAX, deadline: None, stop: None }
    }
}

/// Why a board is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfit {
    /// Its frontier has more squares than a key has slots.
    Width,
    Memory,
    /// The work or the time ran out.
    Work,
    /// Its count has about ten thousand digits or more.
    Digits,
    /// The caller asked for a stop.
    Stopped,
}

pub(super) enum Stop {
    Unfit(Unfit),
    /// The counts need more limbs.
    Overflow,
    /// The memory ran out while several parts were open at once.
    Crowded,
}

pub(super) struct Budget<'a> {
    limits: Limits<'a>,
    /// Whether small parts may be done side by side.
    has_tasks: bool,
    saturates: bool,
    bytes: AtomicUsize,
    work: AtomicU64,
    done: AtomicU64,
    on_progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: Limits<'a>, has_tasks: bool, on_progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        let (bytes, work, done) = Default::default();
        Self { limits, has_tasks, saturates: false, bytes, work, done, on_progress }
    }

    /// For a run that only asks whether the count is 0.
    pub(super) fn saturating(self) -> Self {
        Self { saturates: true, ..self }
    }

    pub(super) fn check_overflow(&self, has_overflowed: bool) -> Result<(), Stop> {
        if has_overflowed && !self.saturates { Err(Stop::Overflow) } else { Ok(()) }
    }

    pub(super) fn charge(&self, bytes: usize) -> Result<Charge<'_>, Stop> {
        // Every few thousand states are charged for, so a stop is seen here soonest.
        if self.limits.stop.is_some_and(|stop| stop.load(Relaxed)) {
            return Err(Stop::Unfit(Unfit::Stopped));
        }
        let charge = Charge { used: &self.bytes, bytes };
        let is_within = self.bytes.fetch_add(bytes, Relaxed) + bytes <= self.limits.bytes;
        if is_within { Ok(charge) } else { Err(Stop::Unfit(Unfit::Memory)) }
    }

    /// Whether every thread could take a part of this size, with ample room for it to grow.
    pub(super) fn has_room_for_tasks(&self, bytes: usize) -> bool {
        const GROWTH: usize = 16;
        self.has_tasks
            && bytes * GROWTH * rayon::current_num_threads()
                <= self.limits.bytes.saturating_sub(self.bytes.load(Relaxed))
    }

    /// Some states have been taken through a step, which was this share of all the work.
    pub(super) fn note(&self, states: usize, share: f64) -> Result<(), Stop> {
        let more = (share * WHOLE) as u64;
        (self.on_progress)((self.done.fetch_add(more, Relaxed) + more) as f64 / WHOLE);
        let is_late = self.limits.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.work.fetch_add(states as u64, Relaxed) > self.limits.work {
            Err(Stop::Unfit(Unfit::Work))
        } else {
            Ok(())
        }
    }
}

/// Memory that counts against the limit until this is dropped.
pub(super) struct Charge<'a> {
    used: &'a AtomicUsize,
    bytes: usize,
}

impl Drop for Charge<'_> {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}
