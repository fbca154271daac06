//! The counter as the solver's third method. On a narrow board it soon shows that there is no tour,
//! where a search would try the same dead ends for ever.

use rayon::ThreadPoolBuilder;

use super::{Deadline, Puzzle};
use crate::count::{Limits, Unfit, has_tour};

/// Enough for a knight on six rows.
const MOST_BYTES: usize = 256 << 20;
/// Most puzzles are solved before this many turns, and never need the counter.
const FIRST_TRY: u64 = 16;
/// About a turn's worth of time for each of the other two methods.
const STATES_PER_TURN: u64 = 50_000;

pub(super) struct Counter {
    turns: u64,
    /// Whether it has yet to answer, and still may.
    is_open: bool,
}

impl Counter {
    pub(super) fn new() -> Self {
        Self { turns: 0, is_open: true }
    }

    /// Takes a turn. Whenever the turns have doubled, it tries afresh with the work of them all.
    pub(super) fn proves_impossible(&mut self, puzzle: &Puzzle, deadline: Deadline) -> bool {
        self.turns += 1;
        if !self.is_open || self.turns < FIRST_TRY || !self.turns.is_power_of_two() {
            return false;
        }
        let (graph, limits) = (
            puzzle.graph(),
            Limits {
                bytes: MOST_BYTES,
                work: self.turns * STATES_PER_TURN,
                deadline: deadline.0,
                stop: None,
            },
        );
        let may_end = |square| {
            puzzle.end.is_none_or(|end| square == end)
                && (!puzzle.closed || graph.are_neighbours(square, puzzle.opening[0]))
        };
        // The solver keeps to one core.
        let Ok(pool) = ThreadPoolBuilder::new().num_threads(1).build() else { return false };
        let answer = pool.install(|| has_tour(&graph, &puzzle.opening, may_end, limits));
        self.is_open = answer == Err(Unfit::Work);
        answer == Ok(false)
    }
}
