//! The quickest grid, for a flat board and up to eight moves: every square has the same steps, and a set of them is a byte.

use super::choices::{Choices, choices};
use super::generator::draw_with;
use super::grid::{BLOCKED, Grid};
use super::move_table::keep_least;
use crate::chess::{Graph, Size, Square};
use crate::walk::{Rules, Strategy};

pub(super) struct PaddedGrid {
    size: Size,
    strategy: Strategy,
    /// Blocked cells surround the board to this depth, so no move needs a range check.
    margin: usize,
    stride: usize,
    fresh: Vec<u8>,
    /// The steps between cells, in the order that the rules count moves in. A piece with only
    /// four moves has four of 0, which lead to its own blocked cell.
    steps: [isize; 8],
    /// With no step to take, a draw gives a step of 0.
    choices: Choices<i16>,
}

impl PaddedGrid {
    pub(super) fn suits(graph: &Graph) -> bool {
        graph.wrap().is_none() && graph.piece().steps().len() <= 8
    }

    pub(super) fn new(rules @ &Rules { ref graph, strategy, .. }: &Rules) -> Self {
        let (size, piece) = (graph.size(), graph.piece());
        let (margin, stride) = (piece.reach(), usize::from(size.cols()) + 2 * piece.reach());
        let in_reading_order =
            std::array::from_fn(|index| piece.steps().get(index).copied().unwrap_or_default());
        let leaps = rules.steps_by_type().unwrap_or(in_reading_order);
        let steps = leaps.map(|(down, right)| isize::from(down) * stride as isize + isize::from(right));
        let mut choices = choices(strategy, steps.map(|step| step as i16));
        if rules.ties.are_fixed() {
            // A draw from one takes the first. The word that it uses up is never needed.
            choices.iter_mut().for_each(|(count, _)| *count = 1);
        }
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

    /// Pohl's score for a step.
    #[inline(always)]
    fn degrees_around(&self, cells: &[u8], to: usize) -> i32 {
        // Steps of 0 add its own degree, which is the same for all that are tied.
        self.around(to).map(|cell| i32::from(cells[cell] as i8).max(0)).sum()
    }
}

impl Grid for PaddedGrid {
    /// A bit for each of the steps.
    type Kept = u8;

    fn fresh(&self) -> &[u8] {
        &self.fresh
    }

    #[inline(always)]
    fn cell(&self, square: Square) -> usize {
        (usize::from(square.row) + self.margin) * self.stride + usize::from(square.col) + self.margin
    }

    #[inline(always)]
    fn square(&self, cell: u32) -> Square {
        let (stride, margin) = (self.stride as u32, self.margin as u32);
        Square::new((cell / stride - margin) as u16, (cell % stride - margin) as u16)
    }

    #[inline(always)]
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.steps.iter().map(move |&step| cell.wrapping_add_signed(step))
    }

    #[inline(always)]
    unsafe fn arrive<const DEGREES: bool>(&self, cells: &mut [u8], cell: usize, kept: &mut u8) {
        let mut seen = 0;
        debug_assert!(self.around(cell).all(|neighbour| neighbour < cells.len()));
        // SAFETY: the margin is as deep as a step is long, so these are all within `cells`.
        unsafe {
            let here = cells.as_mut_ptr().add(cell);
            *here = if DEGREES { BLOCKED } else { 0 };
            for &step in self.steps.iter().rev() {
                let neighbour = &mut *here.offset(step);
                if DEGREES {
                    // A blocked cell is counted down like the rest, but never far.
                    *neighbour = neighbour.wrapping_sub(1);
                }
                seen = 2 * seen
                    + if DEGREES { IN_ITS_BYTE[usize::from(*neighbour)] } else { u64::from(*neighbour) };
            }
        }
        if !DEGREES {
            *kept = seen as u8;
            return;
        }
        // Each degree has a byte with a bit for each step, so the lowest byte in use is Warnsdorff's.
        let least = seen >> (seen.trailing_zeros() & 56) & 0xff;
        let to = |step: usize| cell.wrapping_add_signed(self.steps[step % 8]);
        *kept = match self.strategy {
            Strategy::Roth => {
                keep_least(least, |step| -self.size.distance_from_centre(self.square(to(step) as u32))) as u8
            }
            Strategy::Pohl => keep_least(least, |step| self.degrees_around(cells, to(step))) as u8,
            _ => least as u8,
        };
    }

    #[inline(always)]
    fn destination(&self, cell: usize, &kept: &u8, word: u16) -> Option<usize> {
        let (count, choices) = &self.choices[usize::from(kept)];
        let drawn = draw_with(word, (*count).into())?;
        Some(cell.wrapping_add_signed(choices[drawn as usize % 8].into()))
    }

    #[inline(always)]
    fn is_stuck(&kept: &u8) -> bool {
        kept == 0
    }

    fn prepare_to_repeat(&self, cells: &mut [u8], cell: usize) {
        if self.strategy.uses_degrees() {
            self.around(cell).for_each(|neighbour| cells[neighbour] += 1);
        }
    }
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
