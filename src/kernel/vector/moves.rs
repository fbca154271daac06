//! One move of 32 knights, in three steps: look for the legal moves, draw one, and take it.
//!
//! A knight always moves to the other colour, and to one of four rows. Each of those rows is a
//! nibble with at most two legal squares, and the rows in order are the moves in reading order.

use super::block::{Block, HalfBoard, PLACE_BIAS};
use super::lanes::{Bytes, Lanes};
use super::words::Words;

/// The rows in reach, from the knight's, in reading order.
const ROWS: [i8; 4] = [-2, -1, 1, 2];

/// Lookup tables for a knight on one colour. Those by place see only its row modulo 4.
#[derive(Clone)]
pub(super) struct Tables {
    colour: usize,
    /// By place: the squares in reach two rows away.
    far: Bytes,
    /// By place: the squares in reach one row away.
    near: Bytes,
    /// By place: the knight's own bit in each of the two bytes that hold its four rows.
    own_bit: [Bytes; 2],
    /// By nibble: 4 times its set bits, plus 1. See [`Drawn`].
    cost: Bytes,
    /// By nibble: its cost less 4, so that four rows add up to 4 times the moves.
    last_cost: Bytes,
    /// By nibble. Negative if there is none.
    lowest_bit: Bytes,
    /// By the change from a ticket: what the move adds to the row part of a place.
    row_step: Bytes,
    /// By the change from a ticket: 1 if the move is the second in its row.
    is_second: Bytes,
}

impl Tables {
    pub(super) fn new(colour: usize) -> Self {
        let in_reach = |cols_away: u8| {
            Bytes::table(|place| {
                let col = 2 * (place % 4) + (place / 4 + colour as u8) % 2;
                (0..8u8).filter(|to| to.abs_diff(col) == cols_away).map(|to| 1 << (to / 2)).sum()
            })
        };
        Self {
            colour,
            far: in_reach(1),
            near: in_reach(2),
            own_bit: [0, 1].map(|byte| Bytes::table(|place| u8::from(place / 8 == byte) << (place % 8))),
            cost: Bytes::table(|nibble| 4 * nibble.count_ones() as u8 + 1),
            last_cost: Bytes::table(|nibble| (4 * nibble.count_ones() as u8).wrapping_sub(3)),
            lowest_bit: Bytes::table(|nibble| if nibble == 0 { 0x80 } else { nibble.trailing_zeros() as u8 }),
            row_step: Bytes::table(|change| (4 * ROWS[usize::from(3 - change % 4)]) as u8),
            is_second: Bytes::table(|change| change / 4),
        }
    }
}

/// Marks each knight's square as visited, and finds its legal moves in each of [`ROWS`].
#[inline(always)]
pub(super) fn look<V: Lanes>(cpu: V::Cpu, tables: &Tables, block: &mut Block) -> [V; 4] {
    let place = V::load(cpu, &block.place);
    let mirrored = place ^ V::load(cpu, &Bytes::splat(0x80));
    // A lookup gives 0 for a negative index, so `place` marks the upper half of the board alone.
    for (byte, rows) in block.free[tables.colour % 2].iter_mut().enumerate() {
        let index = if byte < 2 { place } else { mirrored };
        *rows = (V::load(cpu, rows) ^ index.lookup_unless_negative(V::load(cpu, &tables.own_bit[byte % 2])))
            .store();
    }

    let rows = rows_in_reach(cpu, &block.free[(tables.colour + 1) % 2], place);
    let within_half = place & V::load(cpu, &Bytes::splat(0x0f));
    let far = within_half.lookup(V::load(cpu, &tables.far));
    let near = within_half.lookup(V::load(cpu, &tables.near));
    [rows[0] & far, rows[1] & near, rows[2] & near, rows[3] & far]
}

/// Each of [`ROWS`] in a low nibble, under a high nibble of rubbish. This is a barrel shifter:
/// each bit of the knight's row, highest first, chooses between two windows on the board.
#[inline(always)]
fn rows_in_reach<V: Lanes>(cpu: V::Cpu, free: &HalfBoard, place: V) -> [V; 4] {
    const { assert!(PLACE_BIAS + 4 * 4 == 0x80, "row 4 must be the first with the top bit set") };
    let (by_four, by_two, by_one) = (place, place.shift_left_u32::<4>(), place.shift_left_u32::<5>());
    let off_board = V::load(cpu, &Bytes::splat(0));
    let pairs =
        [V::load(cpu, &free[0]), V::load(cpu, &free[1]), V::load(cpu, &free[2]), V::load(cpu, &free[3])];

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
/// Drawing move `k` buys a ticket of `4 * k + 3`. Passing a row costs 4 for each of its moves,
/// and 1 more. The move is in the last row reached before the balance goes negative, and the
/// change left there is 4 for being its second move, plus 3 less the rows passed.
#[derive(Clone, Copy, Default)]
pub(super) struct Drawn {
    /// The legal moves: a nibble for each of [`ROWS`].
    rows: [Bytes; 4],
    ticket: Bytes,
}

impl Drawn {
    pub(super) fn legal_moves(&self, lane: usize) -> u32 {
        self.rows.iter().map(|row| row.0[lane].count_ones()).sum()
    }
}

/// Counts the legal moves, and draws one.
#[inline(always)]
pub(super) fn draw<V: Lanes>(cpu: V::Cpu, tables: &Tables, rows: [V; 4], words: &Words) -> Drawn {
    let (cost, last_cost) = (V::load(cpu, &tables.cost), V::load(cpu, &tables.last_cost));
    let four_times_moves =
        (rows[0].lookup(cost) + rows[1].lookup(cost)) + (rows[2].lookup(cost) + rows[3].lookup(last_cost));
    // Scaling by four times the count gives four times the draw, and two bits to overwrite.
    let ticket = words.scale(cpu, four_times_moves) | V::load(cpu, &Bytes::splat(3));
    Drawn {
        rows: [rows[0].store(), rows[1].store(), rows[2].store(), rows[3].store()],
        ticket: ticket.store(),
    }
}

/// Makes the move. Returns a bit for each lane that had none to make.
#[inline(always)]
pub(super) fn take<V: Lanes>(cpu: V::Cpu, tables: &Tables, block: &mut Block, drawn: &Drawn) -> u32 {
    let mut balance = V::load(cpu, &drawn.ticket);
    let (mut change, mut row) = (balance, V::load(cpu, &drawn.rows[0]));
    for passed in 0..3 {
        balance = balance - V::load(cpu, &drawn.rows[passed]).lookup(V::load(cpu, &tables.cost));
        row = balance.if_negative(row, V::load(cpu, &drawn.rows[passed + 1]));
        change = change.min(balance);
    }

    // `x & (x - 1)` clears the lowest bit, which leaves the second.
    let row = row & (row - change.lookup(V::load(cpu, &tables.is_second)));
    let col_part = row.lookup(V::load(cpu, &tables.lowest_bit));
    let row_part = V::load(cpu, &block.place) & V::load(cpu, &Bytes::splat(!3));
    block.place = (row_part + change.lookup(V::load(cpu, &tables.row_step)) + col_part).store();
    col_part.negative_lanes()
}
