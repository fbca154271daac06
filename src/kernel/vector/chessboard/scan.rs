//! The move of `scan`: the first legal type from a drawn one onwards.
//!
//! The legal types are gathered into two nibbles, those above the knight and those below.

use super::block::{Block, bit_of, column_of};
use crate::chess::Leap;
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::kernel::vector::words::Words;

/// Stands for no type, and stays negative when 8 is added.
const NONE: u8 = 0x80;

/// Lookup tables for a knight that is on its start's colour (`half` 0), or on the other (1).
#[derive(Clone)]
pub(super) struct ScanTables<V> {
    /// By stance: the square in reach on the left, two rows away and one row away.
    left: [V; 2],
    /// By nibble: 1, 2, 4 or 8, unless the nibble is empty.
    type_bit: [V; 4],
    /// By the draw: the types from it onwards, in each of the two nibbles.
    onwards: [V; 2],
    /// By each of the two nibbles: its first type.
    first_type: [V; 2],
    /// By the type, plus 8 times the bit of the stance that is 4: what the move adds to a place.
    step: V,
}

impl<V: Lanes> ScanTables<V> {
    pub(super) fn new(cpu: V::Cpu, half: usize) -> Self {
        let left = |cols_away: u8| {
            V::table(cpu, |stance| {
                column_of(stance, half).checked_sub(cols_away).map_or(0, |col| bit_of(col / 2))
            })
        };
        let first_type = |base: u8| {
            V::table(cpu, |nibble| if nibble == 0 { NONE } else { base + nibble.trailing_zeros() as u8 })
        };
        Self {
            left: [1, 2].map(left),
            type_bit: [1, 2, 4, 8].map(|bit| V::table(cpu, |nibble| nibble.min(1) * bit)),
            onwards: [0, 4].map(|base| V::table(cpu, |drawn| (0xff << (drawn % 8) >> base) & 0xf)),
            first_type: [0, 4].map(first_type),
            step: V::table(cpu, |index| {
                let (down, right) = Leap::KNIGHT.move_types()[usize::from(index % 8)];
                let col_parity = column_of(index / 8 * 4, half) as i8;
                (4 * down + (col_parity + right).div_euclid(2)) as u8
            }),
        }
    }
}

/// Draws and makes the move, given the legal ones by row. Returns a bit for each lane that had none.
#[inline(always)]
pub(super) fn take<V: Lanes>(
    cpu: V::Cpu,
    tables: &ScanTables<V>,
    block: &mut Block<V>,
    rows: [V; 4],
    words: &Words<V>,
) -> Mask {
    let stance = block.stance();
    let (far, near) =
        (stance.lookup_unless_negative(tables.left[0]), stance.lookup_unless_negative(tables.left[1]));
    let left = [rows[0] & far, rows[1] & near, rows[2] & near, rows[3] & far];
    let upper = nibble(tables, [rows[1] ^ left[1], rows[0] ^ left[0], left[0], left[1]]);
    let lower = nibble(tables, [left[2], left[3], rows[3] ^ left[3], rows[2] ^ left[2]]);

    let eight = V::splat(cpu, 8);
    let drawn = words.scale(cpu, eight);
    let upper_onwards = upper & drawn.lookup(tables.onwards[0]);
    let lower_onwards = lower & drawn.lookup(tables.onwards[1]);
    // If no type from the drawn one onwards is legal, the scan wraps round to the first.
    let chosen =
        first_type(tables, upper_onwards, lower_onwards).min(first_type(tables, upper, lower) + eight);

    let index = chosen & V::splat(cpu, 7) | (stance + stance) & eight;
    block.place = block.place + index.lookup(tables.step);
    chosen.negative_lanes()
}

/// A bit for each of four destinations that is there.
#[inline(always)]
fn nibble<V: Lanes>(tables: &ScanTables<V>, destinations: [V; 4]) -> V {
    let [a, b, c, d] = tables.type_bit;
    destinations[0].lookup(a)
        | destinations[1].lookup(b)
        | destinations[2].lookup(c)
        | destinations[3].lookup(d)
}

#[inline(always)]
fn first_type<V: Lanes>(tables: &ScanTables<V>, upper: V, lower: V) -> V {
    upper.lookup(tables.first_type[0]).min(lower.lookup(tables.first_type[1]))
}
