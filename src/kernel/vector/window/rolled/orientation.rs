//! How a board is laid on a ring: upright or on its side, and in one plane or two.
//!
//! A byte holds a row of up to 8 squares. Up to 16 take two planes: the first has the squares that are an even
//! number of moves from the piece, and the second has the others. In any row, a plane has only every other
//! column, so column `n` is bit `n / 2` in both.

use crate::chess::{Graph, Piece, Size, Square};
use crate::kernel::vector::window::moves::Moves;

/// A move takes time for every cell, and past so many the layouts in memory are faster. A ring may have a few
/// more, since its slots are rounded up.
const MOST_CELLS: i32 = 64;

#[derive(Clone, Copy)]
pub(in crate::kernel::vector::window) struct Orientation {
    /// Of the real board.
    pub(super) size: Size,
    pub(super) is_transposed: bool,
    /// As the board lies.
    pub(super) rows: i32,
    cols: i32,
    pub(super) planes: i32,
    pub(super) slots: i32,
    /// How many rows further down the next slot is, round the ring.
    pub(super) rows_per_slot: i32,
    /// How many slots further on the next row is.
    row_stride: i32,
    /// The rows and the columns, if they loop.
    pub(super) periods: [Option<i32>; 2],
}

impl Orientation {
    /// `None` if a ring cannot hold the board either way.
    pub(in crate::kernel::vector::window) fn best_for(graph: &Graph) -> Option<Self> {
        [false, true]
            .into_iter()
            .filter_map(|is_transposed| Self::new(graph, is_transposed))
            .min_by_key(Self::cells)
    }

    fn new(graph: &Graph, is_transposed: bool) -> Option<Self> {
        let (size, Moves { short, long, .. }) = (graph.size(), Moves::of(graph.piece()));
        let (rows, cols) = (i32::from(size.rows()), i32::from(size.cols()));
        let (rows, cols) = if is_transposed { (cols, rows) } else { (rows, cols) };
        let planes = (cols + 7) / 8;
        // Two planes need every move to change colour. A king's would not, even where its holes leave it two colours.
        if planes > 2
            || rows * planes > MOST_CELLS
            || planes == 2 && (graph.piece() == Piece::KING || graph.colouring().is_none())
        {
            return None;
        }
        // A roll blends two slots for a move up, and reuses that blend `short + long` rows further on for a move down.
        // Slots that are so many rows apart therefore lie side by side. For a knight that distance is only three, so its
        // rows stay in order. The ring grows until some whole number of slots is exactly one row down.
        let rows_per_slot = if graph.piece() == Piece::KNIGHT { 1 } else { short + long };
        let row_stride = |slots: i32| (0..slots).find(|stride| (stride * rows_per_slot - 1) % slots == 0);
        let (slots, row_stride) = (rows..).find_map(|slots| Some((slots, row_stride(slots)?)))?;
        let [rows_loop, cols_loop] = graph.loops();
        let periods = [rows_loop.then_some(rows), cols_loop.then_some(cols)];
        let orientation =
            Self { size, is_transposed, rows, cols, planes, slots, rows_per_slot, row_stride, periods };
        (graph.wrap().is_none() || orientation.can_wrap(graph.piece())).then_some(orientation)
    }

    fn can_wrap(&self, piece: Piece) -> bool {
        // No two moves may land alike, a table must hold a side, and a joined edge must keep the planes' columns apart.
        let suits =
            |side: i32| (2 * piece.reach() as i32 + 1..=16).contains(&side) && side % self.planes == 0;
        let has_whole_ring = self.periods[0].is_none_or(|rows| rows == self.slots);
        piece.steps().len() == 8
            && !self.is_transposed
            && has_whole_ring
            && self.periods.into_iter().flatten().all(suits)
    }

    /// A row and a column, each brought on to the board if it loops.
    pub(super) fn wrapped(&self, (row, col): (i32, i32)) -> (i32, i32) {
        let wrapped = |line: i32, period: Option<i32>| period.map_or(line, |period| line.rem_euclid(period));
        (wrapped(row, self.periods[0]), wrapped(col, self.periods[1]))
    }

    pub(super) fn cells(&self) -> usize {
        (self.slots * self.planes) as usize
    }

    /// The index of the row that is so far `down` from the piece, in the plane of the squares that are so many
    /// `moves` away. The slots lie in the order in which they are rolled.
    pub(super) fn cell(&self, down: i32, moves: i32) -> usize {
        ((down * self.row_stride).rem_euclid(self.slots) * self.planes + moves.rem_euclid(self.planes))
            as usize
    }

    /// A column's bit, or 0 off the board.
    pub(super) fn bit(&self, col: i32) -> u8 {
        let (_, col) = self.wrapped((0, col));
        if (0..self.cols).contains(&col) { 1 << (col / self.planes) } else { 0 }
    }

    /// Takes a row and a column to the board as it lies, or back.
    #[inline(always)]
    pub(super) fn turned<T>(&self, (row, col): (T, T)) -> (T, T) {
        if self.is_transposed { (col, row) } else { (row, col) }
    }

    /// The cells of a fresh ring that are not all ones, when the piece is on `start`.
    pub(super) fn holes_from(&self, graph: &Graph, moves: &Moves, start: Square) -> Vec<(usize, u8)> {
        let lying = |square: Square| self.turned((i32::from(square.row), i32::from(square.col)));
        let ((start_row, start_col), mut ring) = (lying(start), vec![u8::MAX; self.cells()]);
        for (row, col) in graph.holes().iter().map(lying) {
            for plane in 0..self.planes {
                // A plane has only the columns of one parity in each row. That parity follows from the row's distance
                // from the start, and from whether the plane is an odd number of moves away.
                let right =
                    (moves.short + moves.long) * (row - start_row) + (moves.short | moves.long) * plane;
                if (start_col + right - col) % self.planes == 0 {
                    ring[self.cell(row - start_row, plane)] &= !self.bit(col);
                }
            }
        }
        ring.into_iter().enumerate().filter(|&(_, byte)| byte != u8::MAX).collect()
    }
}
