//! Large boards for the king and for the strategies that use degrees, with a byte for each place that holds its degree.
//!
//! The rows lie one after another inside a margin. A load for each row in reach fetches its moves, and they are
//! stored back with one less at each of the eight.

use super::layout::Layout;
use super::memory::{Distances, Memory, padded, transposed};
use super::moves::Moves;
use super::pick::{MoveSet, least};
use crate::chess::{Size, Square};
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::walk::Rules;

/// The moves of a row must be within one load.
pub(super) const LONGEST_LEAP: usize = 7;

/// A visited square, a hole or the margin. It is the least signed byte, so saturation keeps it.
const BLOCKED: u8 = 0x80;
/// A load that overlapped the store of the row above would have to wait for it.
const LEAST_STRIDE: i32 = 32;
/// In a lookup, this gives 0.
const NO_BYTE: u8 = 0x80;

/// The piece reaches so many `ROWS`: a king three, and a single leap four.
pub(super) struct Grid<V: Lanes, const ROWS: usize> {
    cpu: V::Cpu,
    size: Size,
    uses_degrees: bool,
    bits: [V; 8],
    /// It is as deep as two moves are long.
    margin: usize,
    stride: usize,
    fresh: Vec<u8>,
    /// The farthest that a move goes, in bytes.
    reach: usize,
    distances: Distances<V>,
    /// By row in reach: where its load begins, which is at its first move.
    loads: [isize; ROWS],
    /// By row in reach: a lookup that takes each of its moves to the byte of that number.
    to_moves: [V; ROWS],
    /// By row in reach: how many moves end on each byte of its load.
    arrivals: [V; ROWS],
    /// See [`loads_two_moves_away`].
    far_loads: Vec<(isize, V)>,
}

/// Loads that fetch every place two moves away, for Pohl's scores. Each has a lookup that gives every first move up to
/// two terms of its score: one in the byte of its number, and one eight bytes further on.
fn loads_two_moves_away<V: Lanes>(cpu: V::Cpu, steps: [isize; 8]) -> Vec<(isize, V)> {
    let mut terms: Vec<(isize, usize)> =
        (0..8).flat_map(|number| steps.map(|next| (steps[number] + next, number))).collect();
    terms.sort_unstable();
    let mut loads = Vec::new();
    while let Some(&(first, _)) = terms.first() {
        let (mut lookup, mut left_over) = ([NO_BYTE; 16], Vec::new());
        for (offset, number) in terms {
            match [number, number + 8].into_iter().find(|&byte| lookup[byte] == NO_BYTE) {
                Some(byte) if offset < first + 16 => lookup[byte] = (offset - first) as u8,
                _ => left_over.push((offset, number)),
            }
        }
        loads.push((first, V::repeat(cpu, lookup)));
        terms = left_over;
    }
    loads
}

impl<V: Lanes, const ROWS: usize> Grid<V, ROWS> {
    /// `firsts` has the first move of each row in reach.
    pub(super) fn new(cpu: V::Cpu, Rules { graph, strategy, .. }: &Rules, firsts: [u8; ROWS]) -> Self {
        let (moves, size) = (Moves::of(graph.piece()), graph.size());
        let (margin, stride) = (2 * moves.long, (i32::from(size.cols()) + moves.long).max(LEAST_STRIDE));
        let distance = |number: u8| moves.step(number).0 * stride + moves.step(number).1;
        let steps: [isize; 8] = std::array::from_fn(|number| distance(number as u8) as isize);
        let row_and_byte = |number: u8| {
            let row = firsts.partition_point(|&first| first <= number) - 1;
            (row, (distance(number) - distance(firsts[row])) as u8)
        };
        // A piece with four moves has each twice, and the second load of a square would find it one lower.
        let first_copy = |number: u8| (0..8).find(|&other| distance(other) == distance(number));
        let byte_in = |row: usize, number: u8| match first_copy(number).map(row_and_byte) {
            Some((own_row, byte)) if own_row == row => byte,
            _ => NO_BYTE,
        };
        let arrivals_at =
            |row: usize, byte: u8| (0..8).filter(|&number| row_and_byte(number) == (row, byte)).count() as u8;
        let mut grid = Self {
            cpu,
            size,
            uses_degrees: strategy.uses_degrees(),
            bits: moves.bits(cpu),
            margin: margin as usize,
            stride: stride as usize,
            fresh: vec![BLOCKED; padded((i32::from(size.rows()) + 2 * margin) * stride + 2 * margin)],
            reach: steps[7] as usize,
            distances: Distances::new(cpu, distance),
            loads: firsts.map(|first| steps[usize::from(first)]),
            to_moves: std::array::from_fn(|row| V::table(cpu, |number| byte_in(row, number))),
            arrivals: std::array::from_fn(|row| V::table(cpu, |byte| arrivals_at(row, byte))),
            far_loads: loads_two_moves_away(cpu, steps),
        };

        let mut is_free = vec![0; grid.fresh.len()];
        for row in 0..size.rows() {
            is_free[grid.place(Square::new(row, 0))..][..size.cols().into()].fill(1);
        }
        graph.holes().iter().for_each(|hole| is_free[grid.place(hole)] = 0);
        grid.fresh.iter_mut().zip(&is_free).for_each(|(byte, is_free)| *byte -= BLOCKED * is_free);
        let first = grid.place(Square::new(0, 0));
        for step in steps {
            let pairs = is_free[first..].iter().zip(&is_free[first.wrapping_add_signed(step)..]);
            grid.fresh[first..].iter_mut().zip(pairs).for_each(|(byte, (own, other))| *byte += own & other);
        }
        grid
    }

    #[inline(always)]
    fn place(&self, Square { row, col }: Square) -> usize {
        (usize::from(row) + self.margin) * self.stride + usize::from(col) + self.margin
    }
}

impl<V: Lanes, const ROWS: usize> Layout<V> for Grid<V, ROWS> {
    type Boards = Memory<V>;

    const TOURS_AT_ONCE: usize = 32;

    fn new_boards(&self) -> Memory<V> {
        let [first, last] = [Square::new(0, 0), Square::new(self.size.rows() - 1, self.size.cols() - 1)];
        Memory::new(self.cpu, self.fresh.len(), self.place(first), self.place(last))
    }

    #[inline(always)]
    fn launch(&self, memory: &mut Memory<V>, lane: usize, start: Square) {
        memory.launch(lane, &self.fresh, self.reach, self.place(start));
    }

    #[inline(always)]
    unsafe fn arrive(&self, memory: &mut Memory<V>, walking: Mask) -> MoveSet<V> {
        let &Self { cpu, loads, to_moves, arrivals, .. } = self;
        // These degrees still count the piece's own square.
        let degrees = memory.gather(
            walking,
            #[inline(always)]
            // SAFETY: a piece is never in the margin, which is deeper than a move is long. The board is padded for a
            // load from its last byte.
            |bytes, places, group| unsafe {
                let pieces =
                    spelled_out!(sixteen in [0 1 2 3] => places.of(group, sixteen % (V::LANES / 16)));
                let mut degrees = V::zero(cpu);
                for row in 0..ROWS {
                    let row_of = |sixteen: usize| bytes.at(pieces[sixteen], loads[row]);
                    let loaded = V::load_sixteens(cpu, row_of);
                    loaded.saturating_sub_signed(arrivals[row]).store_sixteens(row_of);
                    degrees = degrees | to_moves[row].lookup_unless_negative(loaded);
                }
                pieces[..V::LANES / 16].iter().for_each(|&piece| *bytes.at(piece, 0) = BLOCKED);
                degrees
            },
        );
        // A lane that has never had a tour has only zeros, and must keep no move.
        let is_blocked = by_move!(number => V::splat(cpu, 1).greater_signed(degrees[number]));
        if self.uses_degrees {
            MoveSet::of(cpu, least(cpu, degrees, is_blocked), &self.bits)
        } else {
            MoveSet::of(cpu, by_move!(number => is_blocked[number].inverted(cpu)), &self.bits)
        }
    }

    #[inline(always)]
    unsafe fn keep_least_around(&self, memory: &Memory<V>, kept: MoveSet<V>) -> MoveSet<V> {
        // Only the lanes where moves are tied are scored, each in a sixteen of a vector.
        let (cpu, bytes, sixteens) = (self.cpu, memory.bytes_to_read(), V::LANES / 16);
        let has_one_move = (kept.0 & (kept.0 - V::splat(cpu, 1))).equal(V::zero(cpu));
        let mut tied = V::ALL_LANES ^ has_one_move.negative_lanes();
        let (mut by_lane, other_half) = ([V::zero(cpu); 16], V::by_lane(cpu, |byte| (byte + 8) % 16));
        while tied != 0 {
            let (mut lanes, mut places) = ([0; 4], [0; 4]);
            for sixteen in 0..sixteens {
                // When the tied lanes run out, the last lane makes up the number.
                lanes[sixteen] = (tied | 1 << (V::LANES - 1)).trailing_zeros() as usize % V::LANES;
                places[sixteen] = memory.places.get(lanes[sixteen]);
                tied &= tied.wrapping_sub(1);
            }
            let mut sum = V::zero(cpu);
            for &(offset, terms) in &self.far_loads {
                // SAFETY: the margin is as deep as two moves are long, and the board is padded for a load from its last byte.
                let row = unsafe { V::load_sixteens(cpu, |sixteen| bytes.at(places[sixteen], offset)) };
                sum = sum + terms.lookup_unless_negative(row);
            }
            // The degrees add up to 64 at most, and a blocked place adds only to the top bit.
            sum = (sum + other_half.lookup(sum)) & V::splat(cpu, !BLOCKED);
            for (&lane, &scores) in lanes.iter().zip(sum.bytes().as_chunks::<16>().0) {
                by_lane[lane % 16].bytes_mut().as_chunks_mut().0[lane / 16] = scores;
            }
        }
        MoveSet::of(cpu, least(cpu, transposed(&by_lane), kept.dropped(cpu)), &self.bits)
    }

    #[inline(always)]
    fn advance(&self, memory: &mut Memory<V>, chosen: V) {
        memory.advance(chosen, &self.distances);
    }

    #[inline(always)]
    fn square(&self, memory: &Memory<V>, lane: usize) -> Square {
        let place = memory.place(lane) - self.place(Square::new(0, 0));
        Square::new((place / self.stride) as u16, (place % self.stride) as u16)
    }
}
