//! Large boards for the strategies that use degrees, with a byte for each place that holds its degree.
//!
//! The rows lie one after another inside a margin. Four loads fetch the moves, two in each, and they are
//! stored back with one less at each of the eight.

use super::layout::Layout;
use super::memory::{Distances, Memory, padded};
use super::moves::Moves;
use super::pick::{MoveSet, least};
use crate::chess::{Graph, Size, Square};
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::{Lanes, Mask};

/// The two moves of a row must be within one load.
pub(super) const LONGEST_LEAP: usize = 7;

/// A visited square, a hole or the margin. It is the least signed byte, so saturation keeps it.
const BLOCKED: u8 = 0x80;
/// A load that overlapped the store of the row above would have to wait for it.
const LEAST_STRIDE: i32 = 32;

pub(super) struct Grid<V: Lanes> {
    cpu: V::Cpu,
    size: Size,
    bits: [V; 8],
    margin: usize,
    stride: usize,
    fresh: Vec<u8>,
    /// By move. A row's load begins at its first move.
    steps: [isize; 8],
    distances: Distances<V>,
    /// By row in reach: a lookup that takes each of its moves to the byte of that number.
    to_moves: [V; 4],
    /// By row in reach: how many moves end on each byte of its load.
    arrivals: [V; 4],
}

impl<V: Lanes> Grid<V> {
    pub(super) fn new(cpu: V::Cpu, graph: &Graph) -> Self {
        let (moves, size) = (Moves::of(graph.piece()), graph.size());
        let stride = (i32::from(size.cols()) + moves.long).max(LEAST_STRIDE);
        let distance = |number: u8| moves.step(number).0 * stride + moves.step(number).1;
        let byte_of = |number: u8| (distance(number) - distance(number / 2 * 2)) as u8;
        // A piece with four moves has each twice, and the second load of a square would find it one lower.
        let first_copy =
            |number: u8| (0..number).find(|&other| distance(other) == distance(number)).unwrap_or(number);
        let to_moves = |row: u8| {
            V::table(
                cpu,
                |number| if first_copy(number) / 2 == row { byte_of(first_copy(number)) } else { 0x80 },
            )
        };
        let arrivals =
            |row: u8| V::table(cpu, |byte| u8::from(byte == 0) + u8::from(byte == byte_of(2 * row + 1)));
        let mut grid = Self {
            cpu,
            size,
            bits: moves.bits(cpu),
            margin: moves.long as usize,
            stride: stride as usize,
            fresh: vec![BLOCKED; padded((i32::from(size.rows()) + 2 * moves.long) * stride + moves.long)],
            steps: std::array::from_fn(|number| distance(number as u8) as isize),
            distances: Distances::new(cpu, distance),
            to_moves: [0, 1, 2, 3].map(to_moves),
            arrivals: [0, 1, 2, 3].map(arrivals),
        };

        let mut is_free = vec![0; grid.fresh.len()];
        for row in 0..size.rows() {
            is_free[grid.place(Square::new(row, 0))..][..size.cols().into()].fill(1);
        }
        graph.holes().iter().for_each(|hole| is_free[grid.place(hole)] = 0);
        grid.fresh.iter_mut().zip(&is_free).for_each(|(byte, is_free)| *byte -= BLOCKED * is_free);
        let first = grid.place(Square::new(0, 0));
        for step in grid.steps {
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

impl<V: Lanes> Layout<V> for Grid<V> {
    type Boards = Memory<V>;

    const TOURS_AT_ONCE: usize = 32;

    fn new_boards(&self) -> Memory<V> {
        let [first, last] = [Square::new(0, 0), Square::new(self.size.rows() - 1, self.size.cols() - 1)];
        Memory::new(self.cpu, self.fresh.len(), self.place(first), self.place(last))
    }

    #[inline(always)]
    fn launch(&self, memory: &mut Memory<V>, lane: usize, start: Square) {
        memory.launch(lane, &self.fresh, self.steps[7] as usize, self.place(start));
    }

    #[inline(always)]
    unsafe fn arrive(&self, memory: &mut Memory<V>, walking: Mask) -> MoveSet<V> {
        let &Self { cpu, steps, to_moves, arrivals, .. } = self;
        // These degrees still count the piece's own square.
        let degrees = memory.gather(
            walking,
            #[inline(always)]
            // SAFETY: a piece is never in the margin, which is as deep as a move is long. The board is padded for a
            // load from its last byte.
            |bytes, places, group| unsafe {
                let pieces =
                    spelled_out!(sixteen in [0 1 2 3] => places.of(group, sixteen % (V::LANES / 16)));
                let rows = spelled_out!(row in [0 1 2 3] => {
                    let row_of = |sixteen: usize| bytes.at(pieces[sixteen], steps[2 * row]);
                    let loaded = V::load_sixteens(cpu, row_of);
                    loaded.saturating_sub_signed(arrivals[row]).store_sixteens(row_of);
                    to_moves[row].lookup_unless_negative(loaded)
                });
                pieces[..V::LANES / 16].iter().for_each(|&piece| *bytes.at(piece, 0) = BLOCKED);
                rows[0] | rows[1] | rows[2] | rows[3]
            },
        );
        // A lane that has never had a tour has only zeros, and must keep no move.
        let is_blocked = by_move!(number => V::splat(cpu, 1).greater_signed(degrees[number]));
        MoveSet::of(cpu, least(cpu, degrees, is_blocked), &self.bits)
    }

    #[inline(always)]
    unsafe fn keep_least_around(&self, memory: &Memory<V>, kept: MoveSet<V>) -> MoveSet<V> {
        // Pohl's scores are added up a lane at a time, and only where moves are tied.
        let (cpu, steps) = (self.cpu, self.steps);
        let has_one_move = (kept.0 & (kept.0 - V::splat(cpu, 1))).equal(V::zero(cpu));
        let mut scores = [V::zero(cpu); 8];
        for ((scores, dropped), &step) in scores.iter_mut().zip(kept.dropped(cpu)).zip(&self.steps) {
            let tied = V::ALL_LANES ^ (has_one_move | dropped).negative_lanes();
            for lane in set_bits(tied).map(|lane| lane % V::LANES) {
                let to = memory.places.get(lane).wrapping_add_signed(step);
                debug_assert!(steps.iter().all(|&next| to.wrapping_add_signed(next) < memory.bytes.len()));
                // SAFETY: a kept move ends on a square, and the margin is as deep as a move is long.
                let around = by_move!(next => unsafe { *memory.bytes.get_unchecked(to.wrapping_add_signed(steps[next])) });
                // The degrees add up to 64 at most, and a blocked place adds only to the top bit.
                scores.bytes_mut()[lane] = around.into_iter().fold(0, u8::wrapping_add) & !BLOCKED;
            }
        }
        MoveSet::of(cpu, least(cpu, scores, kept.dropped(cpu)), &self.bits)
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
