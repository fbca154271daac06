//! What the walking loop asks of a way to keep boards.

use super::pick::MoveSet;
use crate::chess::Square;
use crate::kernel::vector::lanes::{Lanes, Mask};

/// The layout has the tables, and [`Self::Boards`] has the boards of one block.
///
/// A lane that is stuck, or has no tour, goes through every step as well. What it shows is ignored.
pub(super) trait Layout<V: Lanes>: Send {
    type Boards: Send;

    /// How many tours to walk at once. More hide the latency of a step, and fewer stay in the cache.
    const TOURS_AT_ONCE: usize;

    fn new_boards(&self) -> Self::Boards;

    /// Comes before the launches of a round, with all ones in the lanes that may get a tour.
    #[inline(always)]
    fn vacate(&self, _boards: &mut Self::Boards, _lanes: V) {}

    /// Puts the lane's piece on `start`, which is a square, on a fresh board.
    fn launch(&self, boards: &mut Self::Boards, lane: usize, start: Square);

    /// Marks the pieces' squares as visited, at least in the `walking` lanes. Returns the legal moves, or
    /// those of least degree if the strategy uses degrees.
    ///
    /// # Safety
    ///
    /// This layout made the `boards`. Every launch on them was on a square, and every move was legal or `STAY`.
    unsafe fn arrive(&self, boards: &mut Self::Boards, walking: Mask) -> MoveSet<V>;

    /// Of the `kept` moves, those with the least sum of degrees after them, which is how `pohl` breaks ties.
    /// A layout that keeps no degrees does not suit that strategy.
    ///
    /// # Safety
    ///
    /// As for [`Self::arrive`], which has just returned `kept`.
    #[inline(always)]
    unsafe fn keep_least_around(&self, _boards: &Self::Boards, kept: MoveSet<V>) -> MoveSet<V> {
        kept
    }

    /// By move: its place in the order that the rules count moves in, if that is not its number. Across a joined
    /// edge, reading order depends on where the piece is.
    #[inline(always)]
    fn ranks(&self, _boards: &Self::Boards) -> Option<[V; 8]> {
        None
    }

    /// Makes each lane's move, which is legal or [`STAY`](super::moves::STAY). After that one, a lane keeps
    /// its square, but its board is spoiled.
    fn advance(&self, boards: &mut Self::Boards, chosen: V);

    /// Whether the lane's tour may have come within a leap of an edge that the real board does not have.
    #[inline(always)]
    fn may_have_neared_a_false_edge(&self, _boards: &Self::Boards, _lane: usize) -> bool {
        false
    }

    fn square(&self, boards: &Self::Boards, lane: usize) -> Square;
}
