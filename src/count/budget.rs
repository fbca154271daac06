//! What the threads of one count share: its limits, and how far it has come.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// Progress is added up in whole numbers, of which this many are all the work.
const WHOLE: f64 = (1u64 << 60) as f64;

#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    /// For the states. Each thread needs a few megabytes besides.
    pub(super) bytes: usize,
    /// The count is given up once it has charged for so many bytes in all, which is a measure of its time.
    pub(super) work: u64,
    /// The count is given up soon after this is raised.
    pub(super) stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub(super) const fn of_memory(bytes: usize) -> Self {
        Self { bytes, work: u64::MAX, stop: None }
    }
}

/// Why a board is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unfit {
    /// Its frontier has more squares than a key has slots.
    Width,
    Memory,
    /// Its count has about ten thousand digits or more.
    Digits,
    /// The caller asked for a stop, or the work is used up.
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
    bytes: AtomicUsize,
    work: AtomicU64,
    done: AtomicU64,
    on_progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: Limits<'a>, has_tasks: bool, on_progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        let (bytes, work, done) = Default::default();
        Self { limits, has_tasks, bytes, work, done, on_progress }
    }

    pub(super) fn charge(&self, bytes: usize) -> Result<Charge<'_>, Stop> {
        // Every few thousand states are charged for, so a stop is seen here soonest.
        let is_overworked = self.work.fetch_add(bytes as u64, Relaxed) > self.limits.work;
        if is_overworked || self.limits.stop.is_some_and(|stop| stop.load(Relaxed)) {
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

    /// This share of all the work has been done.
    pub(super) fn note(&self, share: f64) {
        let more = (share * WHOLE) as u64;
        (self.on_progress)((self.done.fetch_add(more, Relaxed) + more) as f64 / WHOLE);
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
