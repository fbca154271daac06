//! Threads that walk tours in waves. In a wave, each claims consecutive chunks of tours into a
//! collector of its own and finishes each chunk it claims, so a wave's tours have no gap.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::controls::thread_pool;
use crate::error::Result;
use crate::kernel::{Kernel, Sink, Walker};
use crate::walk::{Rules, Settings};

const WAVE: Duration = Duration::from_millis(250);

/// What is kept of some tours. Those of disjoint tours merge, in any order, to the same result.
pub(crate) trait Collector: Sink + Send {
    fn merge(&mut self, other: Self);

    /// Called after each chunk. Returns whether the wave should go on.
    fn end_chunk(&mut self, tours: Range<u64>) -> bool;
}

pub(crate) struct Workers {
    rules: Rules,
    seed: u64,
    kernel: Kernel,
    chunk_tours: RangeInclusive<u64>,
    /// Whether a goal may end the batch at any tour.
    may_end_early: bool,
    pool: ThreadPool,
    /// Each is made on first use, by the thread that runs it.
    walkers: Vec<Option<Walker>>,
}

impl Workers {
    /// Enough of them for so many `tours`.
    pub(super) fn new(
        settings: &Settings,
        kernel: Kernel,
        threads: Option<usize>,
        tours: u64,
    ) -> Result<Self> {
        let (rules, seed, may_end_early) = (settings.rules(), settings.seed, settings.until.is_some());
        let kernel = kernel.resolve(&rules)?;
        let chunk_tours = Walker::chunk_tours(&rules, kernel);
        let pool = thread_pool(threads, tours.div_ceil(*chunk_tours.start()))?;
        let walkers = (0..pool.current_num_threads()).map(|_| None).collect();
        Ok(Self { rules, seed, kernel, chunk_tours, may_end_early, pool, walkers })
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.kernel
    }

    pub(crate) fn threads(&self) -> usize {
        self.walkers.len()
    }

    /// Large chunks are faster, but every thread should get one.
    fn chunk_tours(&self, tours: &Range<u64>) -> u64 {
        let (left, done) = (tours.end - tours.start, tours.start - 1);
        // The tours after a goal is met are wasted, so they stay few beside those before it.
        let shared = if self.may_end_early { left.min(done / 4) } else { left };
        shared.div_ceil(self.threads() as u64).clamp(*self.chunk_tours.start(), *self.chunk_tours.end())
    }

    /// Walks the first of `tours` for a quarter of a second, or less if `stop` is raised. This
    /// thread has no part in that, and runs `meanwhile`.
    pub(super) fn wave<C: Collector>(
        &mut self,
        tours: Range<u64>,
        empty: impl Fn() -> C + Sync,
        stop: &AtomicBool,
        meanwhile: impl FnOnce(),
    ) -> C {
        let Self { ref rules, seed, kernel, .. } = *self;
        let chunk_tours = self.chunk_tours(&tours);
        let deadline = Instant::now() + WAVE;
        let next = AtomicU64::new(tours.start);
        let is_over = AtomicBool::new(false);
        let work = |walker: &mut Option<Walker>| {
            let mut collector = empty();
            while !stop.load(Relaxed) && !is_over.load(Relaxed) {
                let first = next.fetch_add(chunk_tours, Relaxed);
                if first >= tours.end {
                    break;
                }
                let walker = walker.get_or_insert_with(|| Walker::new(*rules, seed, kernel));
                let chunk = first..tours.end.min(first + chunk_tours);
                walker.run(chunk.clone(), &mut collector);
                if !collector.end_chunk(chunk) || Instant::now() >= deadline {
                    is_over.store(true, Relaxed);
                }
            }
            collector
        };
        let merged = |mut ours: C, theirs| {
            ours.merge(theirs);
            ours
        };
        let collectors = self.walkers.par_iter_mut().with_max_len(1).map(work);
        let mut total = None;
        self.pool.in_place_scope(|scope| {
            scope.spawn(|_| total = collectors.reduce_with(merged));
            meanwhile();
        });
        total.expect("there is at least one worker")
    }
}
