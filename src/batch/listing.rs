//! A tally that also lists its tours, for as many as fit in a little memory.

use std::ops::Range;

use super::{Collector, Tally};
use crate::chess::Square;
use crate::kernel::{BySquare, Outcome, Sink};

/// A wave ends once it has listed about this many, and they are written before the next begins.
const WAVE_TOURS: usize = 1 << 17;

pub(super) struct Listing {
    pub(super) tally: Tally,
    /// The tours of the finished chunks, in order within each chunk.
    outcomes: Vec<Outcome>,
    /// The tours of the chunk in hand, as they come.
    arrivals: Vec<Outcome>,
    min_length: u32,
    room: usize,
}

impl Listing {
    /// For one of so many `threads`.
    pub(super) fn new(tally: Tally, min_length: u32, threads: usize) -> Self {
        Self { tally, outcomes: Vec::new(), arrivals: Vec::new(), min_length, room: WAVE_TOURS / threads }
    }

    pub(super) fn into_parts(mut self) -> (Tally, Vec<Outcome>) {
        // This sort finds the runs that are in order already, and only merges them.
        self.outcomes.sort_by_key(|outcome| outcome.number);
        (self.tally, self.outcomes)
    }
}

impl Collector for Listing {
    fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.outcomes.extend(other.outcomes);
    }

    fn end_chunk(&mut self, tours: Range<u64>) -> bool {
        let listed = self.outcomes.len();
        self.outcomes.extend(&self.arrivals);
        let chunk = &mut self.outcomes[listed..];
        if chunk.len() as u64 == tours.end - tours.start {
            self.arrivals
                .iter()
                .for_each(|&outcome| chunk[(outcome.number - tours.start) as usize] = outcome);
        } else {
            chunk.sort_unstable_by_key(|outcome| outcome.number);
        }
        self.arrivals.clear();
        self.tally.end_chunk(tours) && self.outcomes.len() < self.room
    }
}

impl Sink for Listing {
    fn notable_length(&self, first: u64) -> u32 {
        self.tally.notable_length(first).min(self.min_length)
    }

    #[inline]
    fn record(&mut self, outcome: Outcome) {
        self.tally.record(outcome);
        if outcome.length >= self.min_length {
            self.arrivals.push(outcome);
        }
    }

    fn count(&mut self, start: Option<Square>, length: u32, tours: u64) {
        self.tally.count(start, length, tours);
    }

    fn by_square(&mut self) -> Option<BySquare<'_>> {
        self.tally.by_square()
    }
}
