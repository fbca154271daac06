//! One move of a block of knights, in three steps: look for the legal moves, draw one, and take it.
//!
//! A knight always moves to the other colour, and to one of four rows. Each of those rows is a
//! nibble with at most two legal squares, and the rows in order are the moves in reading order.

use super::block::{Block, HalfBoard, PLACE_BIAS, bit_of, column_of};
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::kernel::vector::words::Words;

/// The rows in reach, from the knight's, in reading order.
const ROWS: [i8; 4] = [-2, -1, 1, 2];

/// Lookup tables for a knight that is on its start's colour (`half` 0), or on the other (1).
#[derive(Clone)]
pub(super) struct Tables<V> {
    half: usize,
    /// By stance: the squares in reach two rows away.
    far: V,
    /// By stance: the squares in reach one row away.
    near: V,
    /// By place, modulo 16: the knight's own bit in each of the two bytes that hold its four rows.
    own_bit: [V; 2],
    /// By nibble: 8 times its set bits, plus 1. See [`Drawn`].
    cost: V,
    /// By nibble: its cost less 4, so that four rows add up to 8 times the moves.
    last_cost: V,
    /// By nibble: the column part of the place that it stands for, or negative if there is none.
    /// One or two squares stand for the leftmost, and three for the rightmost.
    col_part: V,
    /// By the change from a ticket: what the move adds to the row part of a place.
    row_step: V,
}

impl<V: Lanes> Tables<V> {
    pub(super) fn new(cpu: V::Cpu, half: usize) -> Self {
        let in_reach = |cols_away: u8| {
            V::table(cpu, |stance| {
                let col = column_of(stance, half);
                (0..8u8).filter(|to| to.abs_diff(col) == cols_away).map(|to| bit_of(to / 2)).sum()
            })
        };
        Self {
            half,
            far: in_reach(1),
            near: in_reach(2),
            own_bit: [0, 1].map(|byte| V::table(cpu, |place| u8::from(place / 8 == byte) * bit_of(place))),
            cost: V::table(cpu, |nibble| 8 * nibble.count_ones() as u8 + 1),
            last_cost: V::table(cpu, |nibble| (8 * nibble.count_ones() as u8).wrapping_sub(3)),
            col_part: V::table(cpu, |nibble| match nibble.count_ones() {
                0 => 0x80,
                3 => 3 - nibble.trailing_zeros() as u8,
                _ => nibble.leading_zeros() as u8 - 4,
            }),
            row_step: V::table(cpu, |change| (4 * ROWS[usize::from(3 - change % 4)]) as u8),
        }
    }
}

/// Marks each knight's square as visited, and finds its legal moves in each of [`ROWS`].
#[inline(always)]
pub(super) fn look<V: Lanes>(cpu: V::Cpu, tables: &Tables<V>, block: &mut Block<V>) -> [V; 4] {
    let place = block.place;
    let mirrored = place ^ V::splat(cpu, 0x80);
    // A lookup gives 0 for a negative index, so `place` marks the upper half of the board alone.
    for (byte, rows) in block.free[tables.half % 2].iter_mut().enumerate() {
        let index = if byte < 2 { place } else { mirrored };
        *rows = *rows ^ index.lookup_unless_negative(tables.own_bit[byte % 2]);
    }

    let rows = rows_in_reach(cpu, &block.free[(tables.half + 1) % 2], place);
    let stance = block.stance();
    let (far, near) = (stance.lookup_unless_negative(tables.far), stance.lookup_unless_negative(tables.near));
    [rows[0] & far, rows[1] & near, rows[2] & near, rows[3] & far]
}

/// Each of [`ROWS`] in a low nibble, under a high nibble of rubbish. This is a barrel shifter:
/// each bit of the knight's row, highest first, chooses between two windows on the board.
#[inline(always)]
fn rows_in_reach<V: Lanes>(cpu: V::Cpu, pairs: &HalfBoard<V>, place: V) -> [V; 4] {
    const { assert!(PLACE_BIAS + 4 * 4 == 0x80, "row 4 must be the first with the top bit set") };
    let (by_four, by_two, by_one) = (place, place.shift_left_u32::<4>(), place.shift_left_u32::<5>());
    let off_board = V::zero(cpu);

    let window = [
        by_four.if_negative(pairs[1], off_board),
        by_four.if_negative(pairs[2], pairs[0]),
        by_four.if_negative(pairs[3], pairs[1]),
        by_four.if_negative(off_board, pairs[2]),
    ];
    // The pair of rows with the knight in it, and the pairs on either side.
    let above = by_two.if_negative(window[1], window[0]);
    let own = by_two.if_negative(window[2], window[1]);
    let below = by_two.if_negative(window[3], window[2]);
    let rows = [
        above,
        above.shift_right_u32::<4>(),
        own,
        own.shift_right_u32::<4>(),
        below,
        below.shift_right_u32::<4>(),
    ];
    [
        by_one.if_negative(rows[1], rows[0]),
        by_one.if_negative(rows[2], rows[1]),
        by_one.if_negative(rows[4], rows[3]),
        by_one.if_negative(rows[5], rows[4]),
    ]
}

/// A move that has been drawn but not yet made.
///
/// Drawing move `k` buys a ticket of `8 * k + 7`. Passing a row costs 8 for each of its moves,
/// and 1 more. The move is in the last row that the ticket pays to reach, and the change left
/// there is 8 for being its second move, plus 7 less the rows passed.
///
/// Say the four rows have 2, 0, 2 and 1 moves, so that they cost 17, 1, 17 and 9, and move 3 is
/// drawn. Its ticket of 31 passes the first two rows for 18, and the 13 left cannot pass the
/// third. That change is 8 + 7 - 2: the second move, in the row after two.
#[derive(Clone, Copy)]
pub(super) struct Drawn<V> {
    /// The legal moves: a nibble for each of [`ROWS`].
    rows: [V; 4],
    ticket: V,
    /// The cost of passing the two rows above the knight.
    upper_cost: V,
}

impl<V: Lanes> Drawn<V> {
    pub(super) fn new(cpu: V::Cpu) -> Self {
        Self { rows: [V::zero(cpu); 4], ticket: V::zero(cpu), upper_cost: V::zero(cpu) }
    }

    pub(super) fn legal_moves(&self, lane: usize) -> u32 {
        self.rows.iter().map(|row| row.bytes()[lane].count_ones()).sum()
    }
}

/// Counts the legal moves, and draws one.
#[inline(always)]
pub(super) fn draw<V: Lanes>(cpu: V::Cpu, tables: &Tables<V>, rows: [V; 4], words: &Words<V>) -> Drawn<V> {
    let Tables { cost, last_cost, .. } = *tables;
    let upper_cost = rows[0].lookup(cost) + rows[1].lookup(cost);
    let eight_times_moves = upper_cost + (rows[2].lookup(cost) + rows[3].lookup(last_cost));
    // Scaling by eight times the count gives eight times the draw, and three bits to overwrite.
    let ticket = words.scale(cpu, eight_times_moves) | V::splat(cpu, 7);
    Drawn { rows, ticket, upper_cost }
}

/// Makes the move. Returns a bit for each lane that had none to make.
#[inline(always)]
pub(super) fn take<V: Lanes>(
    cpu: V::Cpu,
    tables: &Tables<V>,
    block: &mut Block<V>,
    drawn: &Drawn<V>,
) -> Mask {
    let Drawn { rows, ticket, upper_cost } = *drawn;
    // A binary search: above or below the knight, and then the first or second row there. A
    // balance that cannot pay goes negative, which `min` sees as large.
    let past_upper = ticket - upper_cost;
    let (first, second) =
        (past_upper.if_negative(rows[0], rows[2]), past_upper.if_negative(rows[1], rows[3]));
    let balance = ticket.min(past_upper);
    let past_first = balance - first.lookup(tables.cost);
    let (row, change) = (past_first.if_negative(first, second), balance.min(past_first));

    // For a row's second move, the change flips the row's leftmost square. That removes the first
    // move or else makes three squares, and either way the nibble then stands for the second.
    let row = row ^ (change & V::splat(cpu, bit_of(0)));
    let col_part = row.lookup(tables.col_part);
    let row_part = block.place & V::splat(cpu, !3);
    block.place = row_part + change.lookup(tables.row_step) + col_part;
    col_part.negative_lanes()
}
