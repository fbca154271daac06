//! How a computation is run, which never changes its result.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// More threads than cores only take turns, and rayon's idle ones search each other for work. So
/// no more than this many are started, or twice the cores.
const ALWAYS_STARTED: usize = 64;

/// The threads of a long computation, and who hears of its progress. The default is every core, in silence.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Controls<'a> {
    pub(crate) threads: Option<usize>,
    on_progress: Option<&'a (dyn Fn(f64) + Sync)>,
}

impl<'a> Controls<'a> {
    /// The most threads that may be asked for, here or of a [`Batch`](crate::Batch).
    pub const MAX_THREADS: usize = 4096;

    /// Runs on at most this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Calls `on_progress` often, and from any thread, with the share of the work that seems to be done.
    pub fn on_progress(self, on_progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { on_progress: Some(on_progress), ..self }
    }

    pub(crate) fn tell_progress(&self, share: f64) {
        if let Some(on_progress) = self.on_progress {
            on_progress(share);
        }
    }
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// `threads`, or else as many as `RAYON_NUM_THREADS` or the cores say.
pub(crate) fn thread_count(threads: Option<usize>) -> Result<usize> {
    let from_environment =
        || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&threads| threads > 0);
    let threads = match threads {
        Some(threads @ 1..=Controls::MAX_THREADS) => threads,
        Some(threads) => {
            return Err(Error::invalid(
                "--threads",
                threads,
                format!("a whole number from 1 to {}", Controls::MAX_THREADS),
            ));
        }
        None => from_environment().unwrap_or_else(cores),
    };
    Ok(if threads > ALWAYS_STARTED { threads.min(ALWAYS_STARTED.max(2 * cores())) } else { threads })
}

/// As many workers as [`thread_count`] says, but no more than `jobs`.
pub(crate) fn thread_pool(threads: Option<usize>, jobs: u64) -> Result<ThreadPool> {
    let threads = jobs.clamp(1, thread_count(threads)? as u64) as usize;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::new(format!("cannot start {threads} threads ({error}); try fewer --threads")))
}
