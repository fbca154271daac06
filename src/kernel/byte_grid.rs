//! A board as a byte for each place, inside a margin, and what a strategy makes of it.

use super::move_table::keep_least;
use super::set_bits;
use crate::chess::{Size, Square};
use crate::walk::{Rules, Strategy};

/// Without degrees, a cell is 1 while it is free and otherwise 0. With them, a free cell is its
/// degree, and any other is near this: it is counted down like the rest, but never far, so
/// that it stays negative as a signed byte.
const BLOCKED: u8 = 200;

pub(super) struct ByteGrid {
    size: Size,
    strategy: Strategy,
    /// Blocked cells surround the board to this depth, so no move needs a range check.
    margin: usize,
    stride: usize,
    /// The cells before any visit.
    pub(super) fresh: Vec<u8>,
    /// The steps between cells, in the order that the strategy counts moves in. A piece with only
    /// four moves has four of 0, which lead to its own blocked cell.
    pub(super) steps: [isize; 8],
    /// By the mask of kept steps: how many values to draw from, and the step for each of them.
    /// With no step to take, there is one of 0.
    pub(super) choices: [(u8, [i16; 8]); 256],
}

impl ByteGrid {
    pub(super) fn new(&Rules { ref graph, strategy, .. }: &Rules) -> Self {
        let (size, piece) = (graph.size(), graph.piece());
        let (margin, mut in_order) = (piece.reach(), piece.steps());
        let stride = usize::from(size.cols()) + 2 * margin;
        let leaps = piece.move_types().map(|move_type| {
            if strategy == Strategy::Scan { move_type } else { in_order.next().unwrap_or_default() }
        });
        let steps = leaps.map(|(down, right)| isize::from(down) * stride as isize + isize::from(right));
        let choices = std::array::from_fn(|kept| choices(strategy, &steps, kept as u8));
        let mut grid = Self { size, strategy, margin, stride, fresh: Vec::new(), steps, choices };

        let mut is_free = vec![0; (usize::from(size.rows()) + 2 * margin) * stride];
        for row in 0..size.rows() {
            is_free[grid.cell(Square::new(row, 0))..][..size.cols().into()].fill(1);
        }
        graph.holes().iter().for_each(|hole| is_free[grid.cell(hole)] = 0);
        grid.fresh = if strategy.uses_degrees() { grid.degrees(&is_free) } else { is_free };
        grid
    }

    fn degrees(&self, is_free: &[u8]) -> Vec<u8> {
        let mut cells: Vec<u8> = is_free.iter().map(|&is_free| (1 - is_free) * BLOCKED).collect();
        let first = self.cell(Square::new(0, 0));
        for step in self.steps.into_iter().filter(|&step| step != 0) {
            let neighbours = &is_free[first.wrapping_add_signed(step)..];
            cells[first..].iter_mut().zip(neighbours).for_each(|(cell, is_free)| *cell += is_free);
        }
        cells
    }

    #[inline(always)]
    pub(super) fn cell(&self, square: Square) -> usize {
        (usize::from(square.row) + self.margin) * self.stride + usize::from(square.col) + self.margin
    }

    #[inline(always)]
    pub(super) fn square(&self, cell: u32) -> Square {
        let (stride, margin) = (self.stride as u32, self.margin as u32);
        Square::new((cell / stride - margin) as u16, (cell % stride - margin) as u16)
    }

    /// Blocks `cell`, and returns a bit for each of [`Self::steps`] that the strategy might take
    /// from it. For a stuck piece it may be repeated, fifty times at most.
    ///
    /// # Safety
    ///
    /// `cells` is as long as [`Self::fresh`], `steps` are [`Self::steps`], and `cell` is not in the margin.
    #[inline(always)]
    pub(super) unsafe fn arrive<const DEGREES: bool>(
        &self,
        steps: &[isize; 8],
        cells: &mut [u8],
        cell: usize,
    ) -> u8 {
        let mut kept = 0;
        debug_assert!(steps.iter().all(|&step| cell.wrapping_add_signed(step) < cells.len()));
        // SAFETY: the margin is as deep as a step is long, so these are all within `cells`.
        unsafe {
            let here = cells.as_mut_ptr().add(cell);
            *here = if DEGREES { BLOCKED } else { 0 };
            for &step in steps.iter().rev() {
                let neighbour = &mut *here.offset(step);
                if DEGREES {
                    *neighbour = neighbour.wrapping_sub(1);
                }
                kept = 2 * kept
                    + if DEGREES { IN_ITS_BYTE[usize::from(*neighbour)] } else { u64::from(*neighbour) };
            }
        }
        if !DEGREES {
            return kept as u8;
        }
        // Each degree has a byte with a bit for each step, so the lowest byte in use is Warnsdorff's.
        let least = kept >> (kept.trailing_zeros() & 56) & 0xff;
        let to = |step: usize| cell.wrapping_add_signed(steps[step % 8]);
        match self.strategy {
            Strategy::Roth => {
                keep_least(least, |step| -self.size.distance_from_centre(self.square(to(step) as u32))) as u8
            }
            Strategy::Pohl => keep_least(least, |step| self.degrees_around(cells, to(step))) as u8,
            _ => least as u8,
        }
    }

    /// Gives the neighbours of `cell` back what arriving there took from them.
    pub(super) fn restore_degrees(&self, cells: &mut [u8], cell: usize) {
        for step in self.steps.into_iter().filter(|_| self.strategy.uses_degrees()) {
            cells[cell.wrapping_add_signed(step)] += 1;
        }
    }

    /// Pohl's score for a step.
    #[inline(always)]
    fn degrees_around(&self, cells: &[u8], to: usize) -> i32 {
        let degree = |step: isize| cells[to.wrapping_add_signed(step)];
        // Steps of 0 add its own degree, which is the same for all that are tied.
        self.steps.into_iter().map(|step| i32::from(degree(step) as i8).max(0)).sum()
    }

    /// Makes `cells` fresh again after a tour along `path`, in time proportional to its length.
    #[inline(always)]
    pub(super) fn undo<const DEGREES: bool>(&self, cells: &mut [u8], path: &[u32]) {
        // About so many cells are copied in the time that one square is undone.
        if cells.len() <= path.len() * if DEGREES { 256 } else { 32 } {
            return cells.copy_from_slice(&self.fresh);
        }
        for cell in path.iter().map(|&cell| cell as usize) {
            cells[cell] = if DEGREES { self.fresh[cell] } else { 1 };
            for neighbour in self.steps.iter().filter(|_| DEGREES).map(|&step| cell.wrapping_add_signed(step))
            {
                cells[neighbour] = self.fresh[neighbour];
            }
        }
    }
}

fn choices(strategy: Strategy, steps: &[isize; 8], kept: u8) -> (u8, [i16; 8]) {
    let mut chosen = [0; 8];
    if kept == 0 {
        return (1, chosen);
    }
    if strategy == Strategy::Scan {
        let first_legal =
            |drawn: usize| (drawn + kept.rotate_right(drawn as u32).trailing_zeros() as usize) % 8;
        return (8, std::array::from_fn(|drawn| steps[first_legal(drawn)] as i16));
    }
    chosen.iter_mut().zip(set_bits(kept.into())).for_each(|(chosen, step)| *chosen = steps[step] as i16);
    (kept.count_ones() as u8, chosen)
}

/// By a neighbour's cell: a 1 in the byte of its degree, which is below 8 now, or 0 if it is blocked.
static IN_ITS_BYTE: [u64; 256] = {
    let (mut table, mut degree) = ([0; 256], 0);
    while degree < 8 {
        table[degree] = 1 << (8 * degree);
        degree += 1;
    }
    table
};
