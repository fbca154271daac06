//! Large boards for `random` and `scan`, with a bit for each free square.
//!
//! A board is cut into strips eight columns wide, and a strip has a byte for each row. A move ends in the
//! piece's own strip or in the nearer one beside it, so two loads fetch all eight.

use super::layout::Layout;
use super::memory::{Distances, Memory, padded};
use super::moves::Moves;
use super::pick::MoveSet;
use crate::chess::{Graph, Square};
use crate::kernel::vector::lanes::{Lanes, Mask};

/// From the middle of a strip, a longer leap could end on either side of it.
pub(super) const LONGEST_LEAP: usize = 4;

/// By move: the first one that goes as far right. Both use its tables.
const SAME_COLUMN: [usize; 8] = [0, 1, 2, 3, 2, 3, 0, 1];

pub(super) struct Strips<V: Lanes> {
    cpu: V::Cpu,
    /// The empty rows above each strip, which also lie below the one before. Each side has an empty strip.
    margin: usize,
    height: usize,
    last_strip: usize,
    has_false_edges: bool,
    fresh: Vec<u8>,
    move_bits: [V; 8],
    /// Lookups that take the four rows in reach from a load, to bytes 0 to 3 and to bytes 4 to 7.
    rows_in_reach: [V; 2],
    /// Tables by column: a move's bit in the piece's strip, and in the other.
    bits: [[V; 2]; 4],
    /// By column.
    to_other_strip: Distances<V>,
    all_but_column: V,
    /// Tables by move. [`STAY`](super::moves::STAY) has the code that `steps` leaves free.
    right: V,
    row_code: V,
    /// By a row's code of 0 to 3, plus 4 if the move enters the strip on the right and 12 if that on the left.
    steps: Distances<V>,
}

pub(super) struct Boards<V> {
    memory: Memory<V>,
    /// Within the strip.
    col: V,
}

impl<V: Lanes> Strips<V> {
    /// A board with false edges has no holes, and its sides are multiples of 8.
    pub(super) fn new(cpu: V::Cpu, graph: &Graph, has_false_edges: bool) -> Self {
        let (moves, size) = (Moves::of(graph.piece()), graph.size());
        let height = i32::from(size.rows()) + moves.long;
        let down = |row_code: u8| moves.step(2 * (row_code % 4)).0;
        let bit = |col: i32, is_own: bool| u8::from((0..8).contains(&col) == is_own) << col.rem_euclid(8);
        let bits =
            |number: usize, is_own| V::table(cpu, |col| bit(i32::from(col) + moves.steps[number].1, is_own));
        let in_reach = |strip| {
            V::table(cpu, |byte| if byte / 4 == strip { (moves.long + down(byte)) as u8 } else { 0x80 })
        };
        let mut strips = Self {
            cpu,
            margin: moves.long as usize,
            height: height as usize,
            last_strip: size.cols().div_ceil(8).into(),
            has_false_edges,
            fresh: vec![0; padded(i32::from(size.cols().div_ceil(8) + 2) * height)],
            move_bits: moves.bits(cpu),
            rows_in_reach: [in_reach(0), in_reach(1)],
            bits: std::array::from_fn(|number| [bits(number, true), bits(number, false)]),
            to_other_strip: Distances::new(cpu, |col| if col < 4 { -height } else { height }),
            all_but_column: V::table(cpu, |col| !(1 << (col % 8))),
            right: moves.table(cpu, |step| step.1),
            row_code: V::table(cpu, |number| if number < 8 { number / 2 } else { 8 }),
            steps: Distances::new(cpu, |code| match code / 4 {
                0 => down(code),
                1 => down(code) + height,
                2 => 0,
                _ => down(code) - height,
            }),
        };
        for col in 0..size.cols() {
            let top = strips.place(Square::new(0, col));
            strips.fresh[top..][..size.rows().into()].iter_mut().for_each(|byte| *byte |= 1 << (col % 8));
        }
        for hole in graph.holes().iter() {
            let place = strips.place(hole);
            strips.fresh[place] &= !(1 << (hole.col % 8));
        }
        strips
    }

    #[inline(always)]
    fn place(&self, Square { row, col }: Square) -> usize {
        usize::from(col / 8 + 1) * self.height + self.margin + usize::from(row)
    }
}

impl<V: Lanes> Layout<V> for Strips<V> {
    type Boards = Boards<V>;

    const TOURS_AT_ONCE: usize = 64;

    fn new_boards(&self) -> Boards<V> {
        let (size, zero) = (self.fresh.len(), V::zero(self.cpu));
        let memory = Memory::new(self.cpu, size, self.place(Square::new(0, 0)), size - 1);
        Boards { memory, col: zero }
    }

    #[inline(always)]
    fn launch(&self, boards: &mut Boards<V>, lane: usize, start: Square) {
        boards.memory.launch(lane, &self.fresh, 0, self.place(start));
        boards.col.bytes_mut()[lane] = (start.col % 8) as u8;
    }

    #[inline(always)]
    unsafe fn arrive(&self, Boards { memory, col }: &mut Boards<V>, walking: Mask) -> MoveSet<V> {
        let &Self { cpu, margin, rows_in_reach, .. } = self;
        // They are read a lane at a time, which is cheaper from memory than from registers.
        let (others, all_but_own) = &std::hint::black_box((
            memory.places.moved(*col, &self.to_other_strip),
            col.lookup(self.all_but_column),
        ));
        // These are the four rows in reach, in the piece's strip and then in the other.
        let rows = memory.gather(
            walking,
            #[inline(always)]
            // SAFETY: a piece is on a square, so it has a strip on each side and the margin above it. The board is
            // padded for a load from its last byte.
            |bytes, places, group| unsafe {
                let above = -(margin as isize);
                let own = V::load_sixteens(cpu, |sixteen| bytes.at(places.of(group, sixteen), above));
                let other = V::load_sixteens(cpu, |sixteen| bytes.at(others.of(group, sixteen), above));
                for sixteen in 0..V::LANES / 16 {
                    *bytes.at(places.of(group, sixteen), 0) &= all_but_own.bytes()[group.lane(sixteen)];
                }
                rows_in_reach[0].lookup_unless_negative(own) | rows_in_reach[1].lookup_unless_negative(other)
            },
        );
        let is_legal = by_move!(number => {
            let [own, other] = self.bits[SAME_COLUMN[number]];
            let square = rows[number / 2] & col.lookup(own) | rows[4 + number / 2] & col.lookup(other);
            square.equal(V::zero(cpu)).inverted(cpu)
        });
        MoveSet::of(cpu, is_legal, &self.move_bits)
    }

    #[inline(always)]
    fn advance(&self, boards: &mut Boards<V>, chosen: V) {
        // Bits 3 and 4 of the new column are 01 beyond the strip, and 11 before it.
        let col = boards.col + chosen.lookup(self.right);
        let crossing = col.shift_right_u32::<1>() & V::splat(self.cpu, 12);
        boards.memory.advance(chosen.lookup(self.row_code) | crossing, &self.steps);
        boards.col = col & V::splat(self.cpu, 7);
    }

    /// The piece's places tell which strips it entered, and its marks whether it came near their ends.
    #[inline(always)]
    fn may_have_neared_a_false_edge(&self, boards: &Boards<V>, lane: usize) -> bool {
        if !self.has_false_edges {
            return false;
        }
        let (board, places) = boards.memory.extent(lane);
        let [first, last] = places.map(|place| (place as u32 / self.height as u32) as usize);
        let is_marked = |row: usize| board[row..][..LONGEST_LEAP] != [u8::MAX; LONGEST_LEAP];
        let has_marked_end = |strip: usize| {
            is_marked(strip * self.height + self.margin)
                || is_marked((strip + 1) * self.height - LONGEST_LEAP)
        };
        first == 1 || last == self.last_strip || (first..=last).any(has_marked_end)
    }

    #[inline(always)]
    fn square(&self, boards: &Boards<V>, lane: usize) -> Square {
        let (place, height) =
            ((boards.memory.place(lane) - self.place(Square::new(0, 0))) as u32, self.height as u32);
        Square::new(
            (place % height) as u16,
            (8 * (place / height)) as u16 + u16::from(boards.col.bytes()[lane]),
        )
    }
}
