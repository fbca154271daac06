//! Which tours are to be counted, and how many there are.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;

use super::{Limits, Tours, Unfit, count_undirected};
use crate::chess::{Graph, Square};
use crate::controls::{Controls, thread_pool};
use crate::error::{Error, Result};

/// The memory for the program itself, and for what each thread holds for a moment.
const RESERVE: u64 = 16 << 20;
const BYTES_PER_THREAD: u64 = 128 << 20;
/// The rest of the memory is lost between the allocator's blocks.
const SHARE_FOR_STATES: f64 = 0.75;

/// The tours that [`count`] is to count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The board and the piece.
    pub graph: Graph,
    /// Counts perfect tours, in place of complete ones. The start then changes nothing.
    pub closed: bool,
    /// The square that they begin on, or `None` for any.
    pub start: Option<Square>,
    /// The square that they end on, or `None` for any. Perfect tours take none.
    pub end: Option<Square>,
    /// The most bytes that the count may use.
    pub memory: u64,
    /// The count is given up soon after this is raised.
    pub stop: Arc<AtomicBool>,
}

/// What became of a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The numbers of tours, in decimal digits, since they outgrow any integer type.
    Counted {
        /// A tour and its reverse count once, and so does a closed tour wherever it begins.
        undirected: String,
        /// Twice that, unless the tours have a given start or end, or only one square.
        directed: String,
    },
    /// The board is too wide: over [`Census::MOST_FOLLOWED`] squares would have to be followed at once.
    TooWide,
    /// The count has about ten thousand digits or more.
    TooManyDigits,
    /// It needs more than [`Census::memory`].
    OutOfMemory,
    /// [`Census::stop`] was raised.
    Stopped,
}

impl Census {
    /// The most squares that can be on the frontier of the sweep.
    pub const MOST_FOLLOWED: usize = super::MOST_SLOTS;

    /// Every complete tour of this graph, within two gigabytes.
    pub fn new(graph: Graph) -> Self {
        Self { graph, closed: false, start: None, end: None, memory: 2 << 30, stop: Arc::default() }
    }

    /// Whether there are no such tours, if a count on one thread can tell with so much `work`, in bytes of states made.
    /// It gives up when `is_late`.
    pub(crate) fn is_empty(&self, work: u64, is_late: impl Fn() -> bool + Sync) -> Option<bool> {
        let limits = Limits { work, stop: Some(&self.stop), ..Limits::of_memory(self.memory as usize) };
        let (tours, watch) = (self.tours().ok()?, |_| self.stop.store(is_late(), Relaxed));
        let count =
            thread_pool(Some(1), 1).ok()?.install(|| count_undirected(&self.graph, tours, limits, &watch));
        Some(count.ok()? == BigUint::ZERO)
    }

    fn tours(&self) -> Result<Tours> {
        self.graph.validate()?;
        let start = self.start.map(|start| self.graph.require(start, "--start")).transpose()?;
        let end = self.end.map(|end| self.graph.require(end, "--end")).transpose()?;
        match (start, end) {
            (_, Some(_)) if self.closed => Err(Error::new("count takes --end or --closed, but not both")),
            _ if self.closed => Ok(Tours::Perfect),
            (Some(start), Some(end)) => Ok(Tours::CompleteBetween(start, end)),
            // A tour read backwards is a tour.
            _ => Ok(start.or(end).map_or(Tours::Complete, Tours::CompleteFrom)),
        }
    }
}

/// Counts tours exactly, without listing them. The cost grows steeply with a board's shorter side, and
/// gently with the longer one. The progress starts again whenever the counts need more digits.
///
/// ```
/// use knight_batch::{Census, Controls, Count, Graph, count};
///
/// let mut census = Census::new(Graph::plain("6x6".parse()?));
/// census.closed = true;
/// let found = count(&census, Controls::default())?;
/// assert!(matches!(found, Count::Counted { undirected, .. } if undirected == "9862"));
/// # Ok::<(), knight_batch::Error>(())
/// ```
pub fn count(census: &Census, controls: Controls) -> Result<Count> {
    let (graph, tours) = (&census.graph, census.tours()?);
    let bytes = (census.memory.saturating_sub(RESERVE) as f64 * SHARE_FOR_STATES) as usize;
    let limits = Limits { stop: Some(&census.stop), ..Limits::of_memory(bytes) };
    let pool = thread_pool(controls.threads, census.memory / BYTES_PER_THREAD)?;
    Ok(
        match pool.install(|| count_undirected(graph, tours, limits, &|share| controls.tell_progress(share)))
        {
            Ok(undirected) => {
                let has_reverse = tours.ends()[0].is_none() && graph.square_count() > 1;
                let directed = &undirected << u8::from(has_reverse);
                Count::Counted { undirected: undirected.to_string(), directed: directed.to_string() }
            }
            Err(Unfit::Width) => Count::TooWide,
            Err(Unfit::Digits) => Count::TooManyDigits,
            Err(Unfit::Memory) => Count::OutOfMemory,
            Err(Unfit::Stopped) => Count::Stopped,
        },
    )
}
