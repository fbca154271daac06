//! Turning every lane's ring by its own move.
//!
//! After a move up, a slot takes the one that is `long` or `short` above it. After a move down it takes the one that
//! is `short` or `long` below, which is the same pair as for the slot `short + long` further on. So one blend of
//! that pair serves both, and a second blend chooses between up and down.

use super::Orientation;
use crate::kernel::vector::lanes::Lanes;
use crate::kernel::vector::window::moves::Moves;

/// The offset of a vector within a ring. It is in bytes, so that a load need not multiply it.
#[derive(Clone, Copy)]
pub(super) struct Cell(u32);

impl Cell {
    /// As [`Orientation::cell`] gives it.
    pub(super) fn new<V: Lanes>(orientation: &Orientation, down: i32, moves: i32) -> Self {
        Self((orientation.cell(down, moves) * V::LANES) as u32)
    }

    /// The slot that begins with this cell, or the cell alone if `PLANES` is 1.
    ///
    /// # Safety
    ///
    /// `ring` has as many cells as this cell's orientation. With two `PLANES`, so has the orientation, and the cell
    /// is in the first.
    #[inline(always)]
    pub(super) unsafe fn read<V: Lanes, const PLANES: usize>(self, ring: &[V]) -> [V; PLANES] {
        debug_assert!(self.0 as usize / V::LANES + PLANES <= ring.len());
        // SAFETY: the caller vouches for the ring's length, and the planes of a slot lie together.
        unsafe { *ring.as_ptr().byte_add(self.0 as usize).cast() }
    }
}

/// The slots that are `long` and `short` above some slot.
struct Pair {
    far: Cell,
    near: Cell,
}

pub(super) struct Roller<V> {
    cells: usize,
    planes: i32,
    lag: usize,
    /// By slot in the ring's order, and round again for the lag.
    pairs: Vec<Pair>,
    /// Tables by move: all ones if it goes down, and if it takes the near one of a pair.
    is_down: V,
    takes_near: V,
}

impl<V: Lanes> Roller<V> {
    pub(super) fn new(cpu: V::Cpu, orientation: &Orientation, moves: &Moves) -> Self {
        let pair = |count: i32| {
            let above = |rows: i32| Cell::new::<V>(orientation, count * orientation.rows_per_slot - rows, 0);
            Pair { far: above(moves.long), near: above(moves.short) }
        };
        let lag = (moves.short + moves.long) / orientation.rows_per_slot;
        let down = |step| orientation.turned(step).0;
        Self {
            cells: orientation.cells(),
            planes: orientation.planes,
            lag: lag as usize,
            pairs: (0..orientation.slots + lag).map(pair).collect(),
            is_down: moves.table(cpu, |step| -i32::from(down(step) > 0)),
            takes_near: moves
                .table(cpu, |step| -i32::from(down(step) == -moves.short || down(step) == moves.long)),
        }
    }

    #[inline(always)]
    pub(super) fn roll(&self, old: &[V], new: &mut [V], chosen: V) {
        match (self.planes, self.lag) {
            (1, 1) => self.roll_with::<1, 1>(old, new, chosen),
            (_, 1) => self.roll_with::<2, 1>(old, new, chosen),
            (1, _) => self.roll_with::<1, 3>(old, new, chosen),
            _ => self.roll_with::<2, 3>(old, new, chosen),
        }
    }

    /// A slot's pair for a move down is that of the slot `LAG` further on.
    #[inline(always)]
    fn roll_with<const PLANES: usize, const LAG: usize>(&self, old: &[V], new: &mut [V], chosen: V) {
        let (is_down, takes_near) = (chosen.lookup(self.is_down), chosen.lookup(self.takes_near));
        assert!(old.len() == self.cells && PLANES <= self.planes as usize);
        // SAFETY: the ring and the planes have just been checked, and every pair is in the first plane.
        let slot = |cell: Cell| unsafe { cell.read::<V, PLANES>(old) };
        let mut last_near = slot(self.pairs[0].far);
        let mut blend = |pair: &Pair| {
            // For a knight, each far slot was the last near one.
            let far = if LAG == 1 { slot(pair.far) } else { last_near };
            last_near = slot(pair.near);
            select(takes_near, last_near, far)
        };
        let mut waiting = [[chosen; PLANES]; LAG];
        for (blended, pair) in waiting.iter_mut().zip(&self.pairs[..LAG]) {
            *blended = blend(pair);
        }
        for (slot, pair) in new.as_chunks_mut::<PLANES>().0.iter_mut().zip(&self.pairs[LAG..]) {
            let below = blend(pair);
            let rolled = select(is_down, below, waiting[0]);
            // Every move swaps the planes.
            (slot[0], slot[PLANES - 1]) = (rolled[PLANES - 1], rolled[0]);
            for index in 1..LAG {
                waiting[index - 1] = waiting[index];
            }
            waiting[LAG - 1] = below;
        }
    }
}

#[inline(always)]
fn select<V: Lanes, const PLANES: usize>(mask: V, mut ones: [V; PLANES], zeros: [V; PLANES]) -> [V; PLANES] {
    for (ones, zeros) in ones.iter_mut().zip(zeros) {
        *ones = mask.select(*ones, zeros);
    }
    ones
}
