//! Counting tours exactly, without listing them.
//!
//! A closed tour is a set of edges that gives every square two, and makes one cycle. An open tour is
//! the same with one more vertex, the hub, which is joined to both of its ends. The edges are decided
//! square by square, from one end of the board. Those that are taken form loose paths, and all that
//! matters for the rest is the *frontier*: which of the squares with undecided edges are bare, which
//! are full, and which two are the ends of one path. Ways that agree on that are merged, and their
//! counts are added.
//!
//! Take a wazir, which steps to the next square, on this board:
//!
//! ```text
//! a - c - e - g     The edges of a and b leave one state: a path from c to d, through a and b.
//! |   |   |   |     Those of c and d leave one too: a path from e to f. The edge c-d would have
//! b - d - f - h     closed a cycle too soon, and without c-e and d-f those two are never full.
//! ```
//!
//! From the other end, the edges of g and h also leave a path from e to f. The two sides meet at the
//! *cut*, e and f. Their degrees there add up to two, and their paths make one cycle, so there are
//! 1 x 1 tours. The state that also took e-f would close its path, and is dropped.
//!
//! - `census` is the question and its answer.
//! - `network` numbers the vertices, and `cut` parts them into two sides.
//! - `schedule` turns each side into steps. A `step` acts on a state's `key`, and `states` merges the results.
//! - `parts` splits both sides by their degrees on the cut, so that no whole side is ever held.
//! - `join` counts the pairs of states that make one cycle.

mod budget;
mod census;
mod cut;
mod join;
mod key;
mod limbs;
mod network;
mod parallel;
mod parts;
mod schedule;
mod states;
mod step;

#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use self::budget::{Budget, Limits, Stop, Unfit};
pub use self::census::{Census, Count, count};
use self::key::MOST_SLOTS;
use self::network::TourGraph;
use self::schedule::Schedule;
use crate::chess::{Graph, Square, out_of_reach};

/// Which tours are counted. A tour and its reverse are one, and so is a closed tour wherever it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tours {
    Perfect,
    Complete,
    CompleteFrom(Square),
    CompleteBetween(Square, Square),
}

impl Tours {
    /// The start and the end, as far as they are given.
    fn ends(self) -> [Option<Square>; 2] {
        match self {
            Self::Perfect | Self::Complete => [None, None],
            Self::CompleteFrom(start) => [Some(start), None],
            Self::CompleteBetween(start, end) => [Some(start), Some(end)],
        }
    }

    fn suit_the_colours(self, graph: &Graph) -> bool {
        let Some(colouring) = graph.colouring() else { return true };
        let balance = colouring.balance(graph.squares());
        let last_colour = |start| balance.last_colour(colouring.of(start));
        match self {
            Self::Perfect => balance.is_even(),
            Self::Complete => balance.last_colour(balance.commoner()).is_some(),
            Self::CompleteFrom(start) => last_colour(start).is_some(),
            Self::CompleteBetween(start, end) => last_colour(start) == Some(colouring.of(end)),
        }
    }
}

/// Runs on the current rayon pool. `on_progress` is given the share of the work that is done, which
/// starts again whenever the counts need more digits.
fn count_undirected(
    graph: &Graph,
    tours: Tours,
    limits: Limits,
    on_progress: &(dyn Fn(f64) + Sync),
) -> Result<BigUint, Unfit> {
    let ends_on_its_start = matches!(tours, Tours::CompleteBetween(start, end) if start == end);
    if ends_on_its_start && graph.square_count() > 1
        || !tours.suit_the_colours(graph)
        || out_of_reach(graph).is_some()
    {
        return Ok(BigUint::ZERO);
    }
    // Boards this small have a tour, though they have no cycle even with the hub.
    if graph.square_count() == if tours == Tours::Perfect { 2 } else { 1 } {
        return Ok(1u8.into());
    }
    let schedule = Schedule::new(&TourGraph::of_tours(graph, tours)?)?;
    let widths = [
        parts::count::<1>,
        parts::count::<2>,
        parts::count::<4>,
        parts::count::<16>,
        parts::count::<64>,
        parts::count::<256>,
    ];
    let (mut widths, mut has_tasks) = (widths.into_iter().peekable(), rayon::current_num_threads() > 1);
    while let Some(count) = widths.peek() {
        match count(&schedule, &Budget::new(limits, has_tasks, on_progress)) {
            Ok(total) => return Ok(total),
            Err(Stop::Overflow) => _ = widths.next(),
            // Whether a board fits must not depend on the threads.
            Err(Stop::Crowded) => has_tasks = false,
            Err(Stop::Unfit(unfit)) => return Err(unfit),
        }
    }
    Err(Unfit::Digits)
}

impl Census {
    /// Whether this graph's complete tours can be expected to fit in two gigabytes. Only a count can tell for sure.
    pub fn is_within_reach(graph: &Graph) -> bool {
        // The most vertices in the cut, and the most squares with such a cut. They are those of the knight's
        // 5x1000, 6x12 and 7x8, and of any small shape.
        const REACH: [(usize, u32); 4] = [(11, 5000), (13, 72), (15, 56), (MOST_SLOTS, 42)];
        // Other graphs may have a small cut and a wide frontier. One this wide has few states however it is joined.
        const WIDEST_FRONTIER: usize = 12;
        let schedule =
            TourGraph::of_tours(graph, Tours::Complete).and_then(|network| Schedule::new(&network));
        schedule.is_ok_and(|schedule| {
            let fits = |&(cut, squares): &(usize, u32)| {
                schedule.stages.len() <= cut + 1 && graph.square_count() <= squares
            };
            REACH.iter().any(fits)
                && (graph.flat_leap().is_some() || schedule.widest_frontier() <= WIDEST_FRONTIER)
        })
    }
}
