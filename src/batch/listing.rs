//! A tally that also lists its tours, for as many as fit in a little memory.

use std::ops::Range;

use super::{Collector, Tally};
use crate::chess::Square;
use crate::kernel::{BySquare, Outcome, Sink};

/// A wave ends once its rows take about this many bytes, and they are written during the next.
const WAVE_BYTES: usize = 8 << 20;

/// The rows of one chunk of tours, in order.
pub(crate) enum Rows {
    Spelled(Vec<u8>),
    /// Their squares would take too much memory, so these are spelled only as they are written.
    Unspelled(Vec<Outcome>),
}

/// Which tours get a row, and how a worker makes their rows, given about how many bytes those may take.
#[derive(Clone, Copy)]
pub(crate) struct RowMaker<'a> {
    pub(crate) min_length: u32,
    pub(crate) make: &'a (dyn Fn(&[Outcome], usize) -> Rows + Sync),
}

pub(super) struct Listing<'a> {
    tally: Tally,
    maker: RowMaker<'a>,
    /// The finished chunks, each with its first tour.
    chunks: Vec<(u64, Rows)>,
    /// The tours of the chunk in hand as they come, and then in order.
    arrivals: Vec<Outcome>,
    in_order: Vec<Outcome>,
    room: usize,
    used: usize,
}

impl<'a> Listing<'a> {
    /// For one of so many `threads`.
    pub(super) fn new(tally: Tally, maker: RowMaker<'a>, threads: usize) -> Self {
        let (chunks, arrivals, in_order) = Default::default();
        Self { tally, maker, chunks, arrivals, in_order, room: WAVE_BYTES / threads, used: 0 }
    }

    pub(super) fn into_parts(mut self) -> (Tally, Vec<Rows>) {
        self.chunks.sort_unstable_by_key(|&(first, _)| first);
        (self.tally, self.chunks.into_iter().map(|(_, rows)| rows).collect())
    }
}

impl Collector for Listing<'_> {
    fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        self.chunks.extend(other.chunks);
    }

    fn end_chunk(&mut self, tours: Range<u64>) -> bool {
        self.in_order.clone_from(&self.arrivals);
        if self.arrivals.len() as u64 == tours.end - tours.start {
            self.arrivals
                .iter()
                .for_each(|&outcome| self.in_order[(outcome.number - tours.start) as usize] = outcome);
        } else {
            self.in_order.sort_unstable_by_key(|outcome| outcome.number);
        }
        if !self.arrivals.is_empty() {
            let rows = (self.maker.make)(&self.in_order, self.room);
            self.used += match &rows {
                Rows::Spelled(text) => text.len(),
                Rows::Unspelled(_) => self.room,
            };
            self.chunks.push((tours.start, rows));
            self.arrivals.clear();
        }
        self.tally.end_chunk(tours) && self.used < self.room
    }
}

impl Sink for Listing<'_> {
    fn notable_length(&self, first: u64) -> u32 {
        self.tally.notable_length(first).min(self.maker.min_length)
    }

    #[inline(always)]
    fn record(&mut self, outcome: Outcome) {
        self.tally.record(outcome);
        if outcome.length >= self.maker.min_length {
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
