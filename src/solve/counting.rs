//! A proof by counting the tours, for graphs without colours.
//!
//! Among holes, such a graph may fail for a reason that spans many narrow passes. The search meets that reason again under
//! every choice elsewhere, but the counter's sweep merges those choices, and narrow passes are what make it quick.

use super::{Deadline, Puzzle};
use crate::chess::{Graph, Holes};
use crate::count::Census;

/// Most puzzles are decided before this many turns.
const FIRST_TURN: u64 = 8;
/// The counter makes about so many bytes of states in the time of a turn.
const WORK_PER_TURN: u64 = 1 << 20;
const MEMORY: u64 = 256 << 20;

/// Tries again whenever the turns have doubled, so that it takes about as long as the other methods.
pub(super) struct Counting(Option<Census>);

impl Counting {
    /// This one never counts.
    pub(super) const NONE: Self = Self(None);

    /// A closed puzzle has a start, and so does one with an end.
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (mut behind, mut end, mut closed) = (puzzle.behind(), puzzle.end, false);
        if puzzle.closed && end.is_none() {
            match behind {
                [] => closed = true,
                [start, rest @ ..] => (behind, end) = (rest, Some(*start)),
            }
        }
        // A board that is too large for holes has no narrow passes either.
        let holes = Holes::new(puzzle.holes.iter().chain(behind.iter().copied()));
        let graph = holes.and_then(|holes| Graph::new(puzzle.board, puzzle.piece, holes)).ok();
        let graph = graph.filter(Graph::has_holes).map(|graph| graph.with_wrap(puzzle.wrap));
        Self(graph.map(|graph| Census {
            closed,
            start: puzzle.tip(),
            end,
            memory: MEMORY,
            ..Census::new(graph)
        }))
    }

    /// Whether it has shown that there is no tour, now that the other methods have had so many `turns`.
    pub(super) fn refutes(&mut self, turns: u64, deadline: Deadline) -> bool {
        let Some(census) = &self.0 else { return false };
        if turns < FIRST_TURN || !turns.is_power_of_two() {
            return false;
        }
        let is_empty = census.is_empty(turns * WORK_PER_TURN, || deadline.has_passed());
        if is_empty.is_some() {
            *self = Self::NONE;
        }
        is_empty == Some(true)
    }
}
