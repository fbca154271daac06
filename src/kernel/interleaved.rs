//! The walker for any rules: up to eight tours take turns, each on a byte grid of its own.
//!
//! A move is a chain of dependent loads with no branch in it, so the core overlaps the moves of
//! different tours, and does it best when each half of the move is a loop of its own.
//! A stuck piece stays where it is until the round ends, and then its lane takes
//! the next tour.

use super::byte_grid::ByteGrid;
use super::generator::{Generators, Starter, draw_with};
use super::{Abandoned, BySquare, Outcome, Patience, Sink};
use crate::chess::Square;
use crate::walk::Rules;

pub(super) const LANES: usize = 8;
const ROUND_MOVES: usize = 8;

struct Lane {
    cells: Vec<u8>,
    /// The cells visited, with room for one more than there can be.
    path: Vec<u32>,
    length: usize,
    /// Where the piece is, which is never in the margin.
    cell: usize,
    /// The steps that it might take next.
    kept: u8,
    number: u64,
}

pub(crate) struct Interleaved {
    uses_degrees: bool,
    pub(super) starter: Starter,
    grid: ByteGrid,
    /// Made as they are needed, so that one tour pays for one grid.
    lanes: Vec<Lane>,
    generators: Generators<LANES>,
}

impl Interleaved {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            uses_degrees: rules.strategy.uses_degrees(),
            starter: Starter::new(rules, seed),
            grid: ByteGrid::new(rules),
            lanes: Vec::new(),
            generators: Generators::new(),
        }
    }

    pub(super) fn run(
        &mut self,
        tours: impl Iterator<Item = u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<(), Abandoned> {
        let graph = *self.starter.graph();
        self.walk(tours, patience, |grid, number, path| {
            let (start, end) = (grid.square(path[0]), grid.square(path[path.len() - 1]));
            sink.record(Outcome::new(&graph, number, path.len() as u32, start, end));
            if let Some(BySquare { ends, visits }) = sink.by_square() {
                ends[graph.size().index(end)] += 1;
                path.iter().for_each(|&cell| visits[graph.size().index(grid.square(cell))] += 1);
            }
        })
    }

    /// The squares of one tour.
    pub(super) fn path(&mut self, number: u64) -> Vec<Square> {
        let mut squares = Vec::new();
        Patience::endless(|patience| {
            self.walk([number].into_iter(), patience, |grid, _, path| {
                squares.extend(path.iter().map(|&cell| grid.square(cell)))
            })
        });
        squares
    }

    fn walk(
        &mut self,
        tours: impl Iterator<Item = u64>,
        patience: Patience,
        finish: impl FnMut(&ByteGrid, u64, &[u32]),
    ) -> Result<(), Abandoned> {
        if self.uses_degrees {
            self.walk_with::<true>(tours, patience, finish)
        } else {
            self.walk_with::<false>(tours, patience, finish)
        }
    }

    #[inline(always)]
    fn walk_with<const DEGREES: bool>(
        &mut self,
        mut tours: impl Iterator<Item = u64>,
        patience: Patience,
        mut finish: impl FnMut(&ByteGrid, u64, &[u32]),
    ) -> Result<(), Abandoned> {
        let mut walking = 0;
        for number in tours.by_ref().take(LANES) {
            self.launch::<DEGREES>(walking, number);
            walking += 1;
        }
        while walking > 0 {
            patience.check()?;
            self.round::<DEGREES>(walking);
            let mut stuck = (0..walking)
                .fold(0u32, |stuck, index| stuck | u32::from(self.lanes[index].kept == 0) << index);
            while let Some(index) = stuck.checked_ilog2().map(|index| index as usize) {
                stuck ^= 1 << index;
                let lane = &self.lanes[index];
                finish(&self.grid, lane.number, &lane.path[..lane.length]);
                if let Some(number) = tours.next() {
                    self.launch::<DEGREES>(index, number);
                } else {
                    walking -= 1;
                    self.lanes.swap(index, walking);
                    self.generators.set(index, self.generators.get(walking));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn launch<const DEGREES: bool>(&mut self, index: usize, number: u64) {
        let grid = &self.grid;
        if index == self.lanes.len() {
            let path = vec![0; self.starter.graph().square_count() as usize + 1];
            self.lanes.push(Lane { cells: grid.fresh.clone(), path, length: 0, cell: 0, kept: 0, number });
        }
        let (lane, launch) = (&mut self.lanes[index], self.starter.launch(number));
        grid.undo::<DEGREES>(&mut lane.cells, &lane.path[..lane.length]);
        (lane.number, lane.cell, lane.length) = (number, grid.cell(launch.start), 1);
        lane.path[0] = lane.cell as u32;
        // SAFETY: the lane was made for this grid, and a starter gives only squares.
        unsafe {
            lane.look::<DEGREES>(grid, &grid.steps);
            if let Some(word) = launch.spare_word {
                lane.take(grid, word);
                lane.look::<DEGREES>(grid, &grid.steps);
            }
        }
        self.generators.set(index, launch.generator);
    }

    #[inline(never)]
    fn round<const DEGREES: bool>(&mut self, walking: usize) {
        // A copy cannot alias the cells, so it may stay in registers.
        let (grid, steps, mut words) = (&self.grid, self.grid.steps, [[0; 2]; LANES]);
        for _ in 0..ROUND_MOVES / 2 {
            self.generators.next_words(&mut words);
            for half in 0..2 {
                let lanes = &mut self.lanes[..walking];
                lanes.iter_mut().zip(&words).for_each(|(lane, words)| lane.take(grid, words[half]));
                // SAFETY: every lane was launched on this grid.
                lanes.iter_mut().for_each(|lane| unsafe { lane.look::<DEGREES>(grid, &steps) });
            }
        }
    }
}

impl Lane {
    /// Makes a move, unless the piece is stuck or the word must be discarded.
    #[inline(always)]
    fn take(&mut self, grid: &ByteGrid, word: u16) {
        let (count, choices) = &grid.choices[usize::from(self.kept)];
        let Some(drawn) = draw_with(word, (*count).into()) else { return self.stay(grid) };
        self.cell = self.cell.wrapping_add_signed(choices[drawn as usize % 8].into());
        self.path[self.length] = self.cell as u32;
        self.length += usize::from(self.kept != 0);
    }

    /// Takes back the last look, so that the next one finds the same.
    #[cold]
    fn stay(&mut self, grid: &ByteGrid) {
        grid.restore_degrees(&mut self.cells, self.cell);
    }

    /// # Safety
    ///
    /// The lane was launched on a square of `grid`, and has moved only on that. `steps` are the grid's.
    #[inline(always)]
    unsafe fn look<const DEGREES: bool>(&mut self, grid: &ByteGrid, steps: &[isize; 8]) {
        // SAFETY: the cells are a copy of the fresh ones. Each step is 0 or to a free cell, and the margin has none.
        self.kept = unsafe { grid.arrive::<DEGREES>(steps, &mut self.cells, self.cell) };
    }
}
