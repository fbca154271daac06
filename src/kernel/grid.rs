//! What the scalar kernel asks of a way to keep a board in bytes.

use crate::chess::Square;

/// Without degrees, a cell is 1 while it is free and otherwise 0. With them, a free cell is its degree, and any
/// other is at or a little below this, so that it is negative as a signed byte.
pub(super) const BLOCKED: u8 = 200;

/// The grid has the tables, and each tour has its own cells. `DEGREES` is whether the strategy uses degrees.
pub(super) trait Grid {
    /// The moves that the piece might make next. The default is none.
    type Kept: Default;

    /// The cells before any visit.
    fn fresh(&self) -> &[u8];

    fn cell(&self, square: Square) -> usize;

    fn square(&self, cell: u32) -> Square;

    /// The cells that moves from this square's cell end on. Some may be blocked, or the cell itself.
    fn around(&self, cell: usize) -> impl Iterator<Item = usize>;

    /// Blocks `cell`, and finds the moves to keep. For a stuck piece it may be repeated, eight times at most.
    ///
    /// # Safety
    ///
    /// `cells` began as [`Self::fresh`], only this grid has changed them, and `cell` is a square's.
    unsafe fn arrive<const DEGREES: bool>(&self, cells: &mut [u8], cell: usize, kept: &mut Self::Kept);

    /// The cell that `word` takes the piece to, which is its own if it is stuck. `None` if the word must be discarded.
    fn destination(&self, cell: usize, kept: &Self::Kept, word: u16) -> Option<usize>;

    fn is_stuck(kept: &Self::Kept) -> bool;

    /// Comes between two arrivals on one cell by a piece that is not stuck, so that the second finds the same moves.
    fn prepare_to_repeat(&self, cells: &mut [u8], cell: usize);

    /// Makes `cells` fresh again after a tour along `path`, in time proportional to its length.
    #[inline(always)]
    fn undo<const DEGREES: bool>(&self, cells: &mut [u8], path: &[u32]) {
        let fresh = self.fresh();
        // About so many cells are copied in the time that one square is undone.
        if cells.len() <= path.len() * if DEGREES { 256 } else { 32 } {
            return cells.copy_from_slice(fresh);
        }
        for cell in path.iter().map(|&cell| cell as usize) {
            if DEGREES {
                cells[cell] = fresh[cell];
                self.around(cell).for_each(|neighbour| cells[neighbour] = fresh[neighbour]);
            } else {
                cells[cell] = 1;
            }
        }
    }
}
