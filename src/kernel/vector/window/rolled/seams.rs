//! A wrapped board. Its ring is a loop already, but a move across a joined edge has another rank in reading order.

use super::Orientation;
use crate::kernel::vector::lanes::Lanes;
use crate::kernel::vector::window::moves::{Moves, Step};

pub(super) struct Seams<V> {
    /// By move: a table by row of how many moves land in earlier rows, and one by column of how many land earlier in its
    /// own. `None` if the rules count moves by their types.
    earlier: Option<[[V; 2]; 8]>,
    /// The rows and the columns, or 0 where they do not loop.
    periods: [V; 2],
}

impl<V: Lanes> Seams<V> {
    /// The board lies upright, and no two moves land alike.
    pub(super) fn new(
        cpu: V::Cpu,
        orientation: &Orientation,
        moves: &Moves,
        is_by_reading_order: bool,
    ) -> Self {
        let count = |is_earlier: &dyn Fn(Step) -> bool| {
            moves.steps.into_iter().filter(|&step| is_earlier(step)).count() as u8
        };
        let row_after = |row: u8, (down, _): Step| orientation.wrapped((i32::from(row) + down, 0)).0;
        let col_after = |col: u8, (_, right): Step| orientation.wrapped((0, i32::from(col) + right)).1;
        let earlier = |own: Step| {
            [
                V::table(cpu, |row| count(&|step| row_after(row, step) < row_after(row, own))),
                V::table(cpu, |col| {
                    count(&|step| step.0 == own.0 && col_after(col, step) < col_after(col, own))
                }),
            ]
        };
        Self {
            earlier: is_by_reading_order.then(|| moves.steps.map(earlier)),
            periods: orientation.periods.map(|period| V::splat(cpu, period.unwrap_or(0) as u8)),
        }
    }

    /// Rows that do not loop may be more than a table has, but then its entries are all alike.
    #[inline(always)]
    pub(super) fn ranks(&self, row: V, col: V) -> Option<[V; 8]> {
        let earlier = self.earlier.as_ref()?;
        Some(
            by_move!(number => row.lookup_unless_negative(earlier[number][0]) + col.lookup(earlier[number][1])),
        )
    }

    /// Brings a row and a column back from up to one period too far. One that was not too far would wrap to a large byte.
    #[inline(always)]
    pub(super) fn brought_back(&self, row: V, col: V) -> (V, V) {
        (row.min(row - self.periods[0]), col.min(col - self.periods[1]))
    }
}
