//! Threads that walk tours in waves. In a wave, each claims consecutive chunks of tours into a
//! collector of its own and finishes each chunk it claims, so a wave's tours have no gap. A wave
//! that is asked to stop, and cannot finish its chunks in time, is abandoned whole.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::Tally;
use super::listing::{Listing, RowMaker, Rows};
use crate::controls::{cores, thread_count, thread_pool};
use crate::error::Result;
use crate::kernel::{Abandoned, Assignment, ChunkSize, Kernel, Patience, Sink, Walker};
use crate::walk::AnySettings;

/// No chunk is claimed after a wave has lasted this long.
const WAVE: Duration = Duration::from_millis(250);
/// A chunk is sized to take no longer than this, however busy the machine is.
const CHUNK: Duration = Duration::from_millis(100);
/// A wave that has lasted this long does not keep a request to stop waiting.
const OVERDUE: Duration = Duration::from_millis(600);

/// What is kept of some tours. Those of disjoint tours merge, in any order, to the same result.
pub(crate) trait Collector: Sink + Send {
    fn merge(&mut self, other: Self);

    /// Called after each chunk. Returns whether the wave should go on.
    fn end_chunk(&mut self, tours: Range<u64>) -> bool;
}

pub(crate) struct Workers {
    assignment: Assignment,
    chunk_size: ChunkSize,
    /// Whether a goal may end the batch at any tour.
    may_end_early: bool,
    pool: ThreadPool,
    workers: Vec<Worker>,
}

#[derive(Default)]
struct Worker {
    /// It is made on first use, by the thread that runs it.
    walker: Option<Walker>,
    /// How many tours it can walk in the time of a [`CHUNK`], going by its last one.
    pace: u64,
}

impl Workers {
    /// Enough of them for so many `tours`.
    pub(super) fn new(
        settings: AnySettings,
        kernel: Kernel,
        threads: Option<usize>,
        tours: u64,
    ) -> Result<Self> {
        let (mut threads, mut assignment) = (thread_count(threads)?, Assignment::new(kernel, settings)?);
        // Threads beyond the cores only take turns, so with slow chunks no tour would be finished for many seconds.
        if assignment.chunk_size().is_slow {
            threads = threads.min(cores());
        }
        // A kernel that is named walks the tours however few they are.
        if kernel == Kernel::Auto {
            assignment = assignment.fitted_to(tours, threads);
        }
        let chunk_size = assignment.chunk_size();
        let may_end_early = settings.finite().is_some_and(|settings| settings.until.is_some());
        let pool = thread_pool(Some(threads), tours.div_ceil(chunk_size.fewest))?;
        let workers = (0..pool.current_num_threads()).map(|_| Worker::default()).collect();
        Ok(Self { assignment, chunk_size, may_end_early, pool, workers })
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.assignment.kernel()
    }

    pub(crate) fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Large chunks are faster, but every thread should get one.
    fn fair_share(&self, tours: &Range<u64>) -> u64 {
        let (left, done) = (tours.end - tours.start, tours.start - 1);
        // The tours after a goal is met are wasted, so they stay few beside those before it.
        let shared = if self.may_end_early { left.min(done / 4) } else { left };
        shared.div_ceil(self.threads() as u64)
    }

    /// A [wave](Self::wave) that is only counted. Like the next, it is not generic, so the kernels are compiled only here.
    pub(super) fn tally(
        &mut self,
        tours: Range<u64>,
        stop: &AtomicBool,
        meanwhile: &mut dyn FnMut(),
    ) -> std::result::Result<Tally, Abandoned> {
        let settings = self.assignment.settings;
        self.wave(tours, || Tally::new(&settings), stop, meanwhile)
    }

    /// A wave whose workers also make the rows of its tours.
    pub(super) fn list(
        &mut self,
        tours: Range<u64>,
        stop: &AtomicBool,
        maker: RowMaker,
        meanwhile: &mut dyn FnMut(),
    ) -> std::result::Result<(Tally, Vec<Rows>), Abandoned> {
        let (settings, threads) = (self.assignment.settings, self.threads());
        self.wave(tours, || Listing::new(Tally::new(&settings), maker, threads), stop, meanwhile)
            .map(Listing::into_parts)
    }

    /// Walks the first of `tours` for a quarter of a second, or less if `stop` is raised. This
    /// thread has no part in that, and runs `meanwhile`.
    fn wave<C: Collector>(
        &mut self,
        tours: Range<u64>,
        empty: impl Fn() -> C + Sync,
        stop: &AtomicBool,
        meanwhile: impl FnOnce(),
    ) -> std::result::Result<C, Abandoned> {
        let Self { ref assignment, chunk_size: ChunkSize { fewest, lanes, most, .. }, .. } = *self;
        let (fair_share, started) = (self.fair_share(&tours), Instant::now());
        let patience = Patience { stop, overdue: started + OVERDUE };
        let next = AtomicU64::new(tours.start);
        let is_over = AtomicBool::new(false);
        let work = |worker: &mut Worker| {
            let mut collector = empty();
            while !stop.load(Relaxed) && !is_over.load(Relaxed) {
                let size =
                    worker.pace.max(fewest).next_multiple_of(lanes).min(fair_share).clamp(fewest, most);
                let first = next.fetch_add(size, Relaxed);
                if first >= tours.end {
                    break;
                }
                // A walker that abandons its chunk is dropped.
                let mut walker = worker.walker.take().unwrap_or_else(|| assignment.walker());
                let (chunk, began) = (first..tours.end.min(first + size), Instant::now());
                walker.run(chunk.clone(), &mut collector, patience)?;
                worker.walker = Some(walker);
                worker.pace = most.min((size as f64 * CHUNK.div_duration_f64(began.elapsed())) as u64);
                if !collector.end_chunk(chunk) || started.elapsed() >= WAVE {
                    is_over.store(true, Relaxed);
                }
            }
            Ok(collector)
        };
        let merged = |mut ours: C, theirs| {
            ours.merge(theirs);
            Ok(ours)
        };
        let collectors = self.workers.par_iter_mut().with_max_len(1).map(work);
        let mut total = None;
        self.pool.in_place_scope(|scope| {
            scope.spawn(|_| total = collectors.try_reduce_with(merged));
            meanwhile();
        });
        total.expect("there is at least one worker")
    }
}
