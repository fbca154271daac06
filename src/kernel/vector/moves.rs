//! One move of 32 knights, in two halves: see the legal moves, then take the one drawn.
//!
//! A knight always moves to the other colour, and to one of four rows. Each of those rows is a
//! nibble with at most two legal squares, and the rows in order are the moves in reading order.

use super::block::{Block, HalfBoard, PLACE_BIAS};
use super::lanes::{Bytes, Lanes};
use super::words::Words;

/// The rows in reach, from the knight's, in reading order.
const ROWS: [i8; 4] = [-2, -1, 1, 2];

/// The legal moves: a nibble for each of [`ROWS`].
pub(super) type Legal = [Bytes; 4];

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
    /// By nibble: 4 times its set bits, plus 1. See [`take`].
    cost: Bytes,
    /// By nibble.
    lowest_bit: Bytes,
    /// By ticket: what the move adds to the row part of a place.
    row_step: Bytes,
    /// By ticket: 1 if the move is the second in its row.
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
            lowest_bit: Bytes::table(|nibble| nibble.trailing_zeros() as u8),
            row_step: Bytes::table(|ticket| (4 * ROWS[usize::from(3 - ticket % 4)]) as u8),
            is_second: Bytes::table(|ticket| ticket / 4),
        }
    }
}

/// Marks each knight's square as visited, and finds its legal moves.
#[inline(always)]
pub(super) fn look<V: Lanes>(cpu: V::Cpu, tables: &Tables, block: &mut Block) -> Legal {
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
    [(rows[0] & far).store(), (rows[1] & near).store(), (rows[2] & near).store(), (rows[3] & far).store()]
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

/// Counts the legal moves and draws one. Returns its ticket, and a bit for each lane with no move.
#[inline(always)]
pub(super) fn draw<V: Lanes>(cpu: V::Cpu, tables: &Tables, legal: &Legal, words: &Words) -> (Bytes, u32) {
    let [_, costs] = rows_and_costs::<V>(cpu, tables, legal);
    let four_times_moves = (costs[0] + costs[1]) + (costs[2] + costs[3]) - V::load(cpu, &Bytes::splat(4));
    // Scaling by four times the count gives four times the draw, and two bits to overwrite.
    let ticket = words.scale(cpu, four_times_moves) | V::load(cpu, &Bytes::splat(3));
    (ticket.store(), (four_times_moves - V::load(cpu, &Bytes::splat(1))).negative_lanes())
}

/// Makes the move that the ticket pays for.
#[inline(always)]
pub(super) fn take<V: Lanes>(cpu: V::Cpu, tables: &Tables, block: &mut Block, legal: &Legal, ticket: &Bytes) {
    let [rows, costs] = rows_and_costs::<V>(cpu, tables, legal);
    let mut balance = V::load(cpu, ticket);
    let (mut ticket, mut row) = (balance, rows[0]);
    for passed in 0..3 {
        balance = balance - costs[passed];
        row = balance.if_negative(row, rows[passed + 1]);
        ticket = ticket.min(balance);
    }

    // `x & (x - 1)` clears the lowest bit, which leaves the second.
    let row = row & (row - ticket.lookup(V::load(cpu, &tables.is_second)));
    let row_part = (V::load(cpu, &block.place) & V::load(cpu, &Bytes::splat(!3)))
        + ticket.lookup(V::load(cpu, &tables.row_step));
    block.place = (row_part + row.lookup(V::load(cpu, &tables.lowest_bit))).store();
}

#[inline(always)]
fn rows_and_costs<V: Lanes>(cpu: V::Cpu, tables: &Tables, legal: &Legal) -> [[V; 4]; 2] {
    let rows =
        [V::load(cpu, &legal[0]), V::load(cpu, &legal[1]), V::load(cpu, &legal[2]), V::load(cpu, &legal[3])];
    let cost = V::load(cpu, &tables.cost);
    [rows, [rows[0].lookup(cost), rows[1].lookup(cost), rows[2].lookup(cost), rows[3].lookup(cost)]]
}
