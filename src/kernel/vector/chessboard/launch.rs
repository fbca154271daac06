//! Putting a block's tours on their starts, with their generators seeded.

use super::block::{Block, HalfBoard, PLACE_BIAS, TO_STANCE, locate};
use super::lineup::Lineup;
use crate::chess::{Graph, Leap, Square};
use crate::kernel::generator::{Keys, Starter};
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::Lanes;
use crate::kernel::vector::words::Words;

pub(super) struct Launcher<V: Lanes> {
    cpu: V::Cpu,
    /// Every square, by colour, in all lanes.
    board: [HalfBoard<V>; 2],
    /// By row: a bit for each column that has a hole.
    holes: V,
    /// By column: its bit in `holes`.
    column_bit: V,
    /// By row, and by column: its part of a place.
    place_parts: [V; 2],
    /// By the sum of a row and a column: negative on colour 1.
    colour: V,
}

impl<V: Lanes> Launcher<V> {
    pub(super) fn new(cpu: V::Cpu, graph: &Graph) -> Self {
        let (mut board, mut holes) = ([[0; 4]; 2], [0; 16]);
        for square in graph.squares() {
            let (byte, bit) = locate(square);
            board[Leap::KNIGHT.colour(square)][byte] |= bit;
        }
        for hole in graph.holes().iter() {
            holes[usize::from(hole.row)] |= 1 << hole.col;
        }
        Self {
            cpu,
            board: board.map(|half| half.map(|rows| V::splat(cpu, rows))),
            holes: V::repeat(cpu, holes),
            column_bit: V::table(cpu, |col| 1 << (col % 8)),
            place_parts: [V::table(cpu, |row| PLACE_BIAS + 4 * row), V::table(cpu, |col| col / 2)],
            colour: V::table(cpu, |sum| sum % 2 * 0x80),
        }
    }

    /// Makes `block` block `index` of a pool. A tour that no lane can walk goes to `set_aside`.
    /// Returns each lane's row and column.
    #[inline(always)]
    pub(super) fn launch(
        &self,
        block: &mut Block<V>,
        index: usize,
        starter: &Starter,
        lineup: &Lineup,
        set_aside: &mut Vec<u64>,
    ) -> [V; 2] {
        let (cpu, first) = (self.cpu, lineup.number(index * V::LANES));
        block.origin = [V::splat(cpu, index as u8), V::by_lane(cpu, |lane| lane)];
        block.walking = V::ALL_LANES >> (V::LANES - V::LANES.min(lineup.tours - index * V::LANES));
        // With a constant spacing the compiler seeds in vectors, which gains 4% overall.
        // The box keeps it from sharing work between the two calls.
        if lineup.spacing == 1 {
            seed(block, starter.keys.advance(first), 1);
        } else {
            let (keys, spacing) = std::hint::black_box((starter.keys.advance(first), lineup.spacing));
            seed(block, keys, spacing);
        }

        let [row, col] = match lineup.start {
            Some(Square { row, col }) => [V::splat(cpu, row as u8), V::splat(cpu, col as u8)],
            None => self.draw_starts(block, starter, first, set_aside),
        };
        block.place = row.lookup(self.place_parts[0]) + col.lookup(self.place_parts[1]);
        let colour = (row + col).lookup(self.colour);
        block.to_stance = colour.if_negative(V::splat(cpu, TO_STANCE[1]), V::splat(cpu, TO_STANCE[0]));
        for byte in 0..4 {
            block.free[0][byte] = colour.if_negative(self.board[1][byte], self.board[0][byte]);
            block.free[1][byte] = colour.if_negative(self.board[0][byte], self.board[1][byte]);
        }
        [row, col]
    }

    /// A row and a column for each of the consecutive tours from `first`.
    #[inline(always)]
    fn draw_starts(
        &self,
        block: &mut Block<V>,
        starter: &Starter,
        first: u64,
        set_aside: &mut Vec<u64>,
    ) -> [V; 2] {
        let (cpu, size) = (self.cpu, starter.graph().size());
        let mut words = [Words::new(cpu); 2];
        block.generators.generate(cpu, &mut words);
        let mut row = words[0].scale(cpu, V::splat(cpu, size.rows() as u8));
        let mut col = words[1].scale(cpu, V::splat(cpu, size.cols() as u8));

        // A tour that may need more than those two words begins again by itself.
        let hole_bit = row.lookup(self.holes) & col.lookup(self.column_bit);
        let on_holes = (hole_bit + V::splat(cpu, 0x7f)).negative_lanes();
        let suspects = words[0].suspect_lanes(cpu) | words[1].suspect_lanes(cpu);
        for lane in set_bits(block.walking & (on_holes | suspects)) {
            let launch = starter.launch(first + lane as u64);
            row.bytes_mut()[lane] = launch.start.row as u8;
            col.bytes_mut()[lane] = launch.start.col as u8;
            block.generators.set(lane, launch.generator);
            if launch.spare_word.is_some() {
                set_aside.push(first + lane as u64);
                block.walking ^= 1 << lane;
            }
        }
        [row, col]
    }
}

#[inline(always)]
fn seed<V: Lanes>(block: &mut Block<V>, keys: Keys, spacing: u64) {
    for vector in 0..4 {
        for slot in 0..V::LANES / 4 {
            let lane = 4 * slot + vector;
            block.generators.set(lane, keys.advance(lane as u64 * spacing).generator());
        }
    }
}
