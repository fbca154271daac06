//! The walker for any rules: up to eight tours take turns, each on a byte grid of its own.
//!
//! A move is a chain of dependent loads with no branch in it, so the core overlaps the moves of
//! different tours, and does it best when each half of the move is a loop of its own.
//! A stuck piece stays where it is until the round ends, and then its lane takes
//! the next tour.

use super::generator::{Generators, Starter};
use super::grid::Grid;
use super::{Abandoned, BySquare, Outcome, Patience, Sink};
use crate::chess::Square;
use crate::walk::Rules;

pub(super) const LANES: usize = 8;
const ROUND_MOVES: usize = 8;

struct Lane<G: Grid> {
    cells: Vec<u8>,
    /// The cells visited, with room for one more than there can be.
    path: Vec<u32>,
    length: usize,
    /// Where the piece is, which is always a square.
    cell: usize,
    kept: G::Kept,
    number: u64,
}

pub(super) struct Interleaved<G: Grid> {
    uses_degrees: bool,
    starter: Starter,
    grid: G,
    /// Made as they are needed, so that one tour pays for one grid.
    lanes: Vec<Lane<G>>,
    generators: Generators<LANES>,
}

impl<G: Grid> Interleaved<G> {
    pub(super) fn new(rules: &Rules, seed: u64, new_grid: fn(&Rules) -> G) -> Self {
        Self {
            uses_degrees: rules.strategy.uses_degrees(),
            starter: Starter::new(rules, seed),
            grid: new_grid(rules),
            lanes: Vec::new(),
            generators: Generators::new(),
        }
    }

    pub(super) fn starter(&self) -> &Starter {
        &self.starter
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
        finish: impl FnMut(&G, u64, &[u32]),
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
        mut finish: impl FnMut(&G, u64, &[u32]),
    ) -> Result<(), Abandoned> {
        let mut walking = 0;
        for number in tours.by_ref().take(LANES) {
            self.launch::<DEGREES>(walking, number);
            walking += 1;
        }
        while walking > 0 {
            patience.check()?;
            Self::round::<DEGREES>(&self.grid, &mut self.lanes[..walking], &mut self.generators);
            let mut stuck = (0..walking)
                .fold(0u32, |stuck, index| stuck | u32::from(G::is_stuck(&self.lanes[index].kept)) << index);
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
            let (cells, kept) = (grid.fresh().to_vec(), G::Kept::default());
            self.lanes.push(Lane { cells, path, length: 0, cell: 0, kept, number });
        }
        let (lane, launch) = (&mut self.lanes[index], self.starter.launch(number));
        grid.undo::<DEGREES>(&mut lane.cells, &lane.path[..lane.length]);
        (lane.number, lane.cell, lane.length) = (number, grid.cell(launch.start), 1);
        lane.path[0] = lane.cell as u32;
        // SAFETY: the lane was made for this grid, and a starter gives only squares.
        unsafe {
            lane.look::<DEGREES>(grid);
            if let Some(word) = launch.spare_word {
                lane.take(grid, word);
                lane.look::<DEGREES>(grid);
            }
        }
        self.generators.set(index, launch.generator);
    }

    /// As an argument, the grid is known not to alias the cells, so its steps may stay in registers.
    #[inline(never)]
    fn round<const DEGREES: bool>(grid: &G, lanes: &mut [Lane<G>], generators: &mut Generators<LANES>) {
        let mut words = [[0; 2]; LANES];
        for _ in 0..ROUND_MOVES / 2 {
            generators.next_words(&mut words);
            for half in 0..2 {
                lanes.iter_mut().zip(&words).for_each(|(lane, words)| lane.take(grid, words[half]));
                // SAFETY: every lane was launched on this grid.
                lanes.iter_mut().for_each(|lane| unsafe { lane.look::<DEGREES>(grid) });
            }
        }
    }
}

impl<G: Grid> Lane<G> {
    /// Makes a move, unless the piece is stuck or the word must be discarded.
    #[inline(always)]
    fn take(&mut self, grid: &G, word: u16) {
        let Some(cell) = grid.destination(self.cell, &self.kept, word) else { return self.stay(grid) };
        self.cell = cell;
        self.path[self.length] = cell as u32;
        self.length += usize::from(!G::is_stuck(&self.kept));
    }

    #[cold]
    fn stay(&mut self, grid: &G) {
        grid.prepare_to_repeat(&mut self.cells, self.cell);
    }

    /// # Safety
    ///
    /// The lane was launched on a square of `grid`, and has moved only on that.
    #[inline(always)]
    unsafe fn look<const DEGREES: bool>(&mut self, grid: &G) {
        // SAFETY: the cells are a copy of the fresh ones. The piece stays, or moves to a free cell, which is a square.
        unsafe { grid.arrive::<DEGREES>(&mut self.cells, self.cell, &mut self.kept) };
    }
}
