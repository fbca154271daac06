//! One thread's walker: a kernel with its working memory.

use std::ops::{Range, RangeInclusive};

use super::Kernel;
use super::interleaved::{self, Interleaved};
use super::outcome::{BySquare, Outcome, Sink};
use super::vector::BackEnd;
use super::vector::chessboard::{self, Lockstep, POOL_BLOCKS};
use super::vector::window::{LayoutKind, Window};
use crate::chess::{Board, Path, Tour};
use crate::walk::{self, Rules, Start};

/// Walks single tours, with their squares.
pub(crate) struct Replayer {
    grids: Interleaved,
}

impl Replayer {
    pub(crate) fn new(rules: Rules, seed: u64) -> Self {
        Self { grids: Interleaved::new(&rules, seed) }
    }

    pub(crate) fn tour(&mut self, number: u64) -> Tour {
        Tour { number, path: Path::unchecked(*self.grids.starter.graph(), self.grids.path(number)) }
    }

    pub(crate) fn tours(mut self, numbers: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Tour> {
        numbers.into_iter().map(move |number| self.tour(number))
    }
}

/// With fewer tours, so many lanes are idle that `interleaved` is faster.
const FEWEST_FOR_A_WINDOW: u64 = 16;
/// On more squares, a window's boards of degrees take so long to make and to wipe that only long tours repay them.
const LARGE_BOARD: u32 = 1 << 16;
/// So many tours are walked without vectors, to see whether they are long.
const SAMPLE_TOURS: u64 = 4;

enum Engine {
    Reference(Box<Board>),
    Interleaved,
    Chessboard(Lockstep),
    /// The window is used if a sample of the tours turns out long.
    Undecided(BackEnd, LayoutKind),
    /// The window is made when there are first enough tours for it.
    Window(BackEnd, LayoutKind, Option<Window>),
}

pub(crate) struct Walker {
    rules: Rules,
    seed: u64,
    engine: Engine,
    /// For the tours that the vectors leave, or for all of them.
    grids: Interleaved,
}

impl Walker {
    /// `kernel` comes from [`Kernel::resolve`].
    pub(crate) fn new(rules: Rules, seed: u64, kernel: Kernel) -> Self {
        let engine = match (BackEnd::of(kernel), LayoutKind::best_for(&rules)) {
            (Some(back_end), _) if chessboard::suits(&rules) => {
                Engine::Chessboard((back_end.new_lockstep)(&rules))
            }
            (Some(back_end), Some(LayoutKind::Grid)) if rules.graph.square_count() > LARGE_BOARD => {
                Engine::Undecided(back_end, LayoutKind::Grid)
            }
            (Some(back_end), Some(layout)) => Engine::Window(back_end, layout, None),
            _ if kernel == Kernel::Reference => Engine::Reference(Box::new(Board::new(rules.graph))),
            _ => Engine::Interleaved,
        };
        Self { rules, seed, engine, grids: Interleaved::new(&rules, seed) }
    }

    /// How many tours to walk at a time: from the fewest that are worth a thread, to enough that the
    /// lanes are seldom idle. The most take well under a second.
    pub(crate) fn chunk_tours(rules: &Rules, kernel: Kernel) -> RangeInclusive<u64> {
        let squares = u64::from(rules.graph.square_count());
        // Unguided, a piece is trapped after a few thousand moves on any board.
        let length = if rules.strategy.uses_degrees() { squares.max(64) } else { squares.clamp(64, 4096) };
        // On the largest boards, each lane of `interleaved` costs 5 MB, and half of them are enough.
        let fewest = ((1 << 19) / length).max(interleaved::LANES as u64 / 2);
        match BackEnd::of(kernel).map(|back_end| back_end.lanes as u64) {
            Some(lanes) if chessboard::suits(rules) => {
                // With `--start all`, that is a whole number of pools for each square.
                let pools = if rules.start == Start::All { squares.max(16) } else { 16 };
                let tours = pools * POOL_BLOCKS as u64 * lanes;
                tours..=tours
            }
            Some(lanes) => fewest..=((1 << 24) / length).min(1 << 14).next_multiple_of(lanes),
            None if kernel == Kernel::Reference => {
                let tours = ((1 << 13) / squares.max(64)).max(1);
                tours..=tours
            }
            None => fewest..=fewest,
        }
    }

    pub(crate) fn run(&mut self, tours: Range<u64>, sink: &mut impl Sink) {
        let has_many = tours.end - tours.start >= FEWEST_FOR_A_WINDOW;
        match &mut self.engine {
            Engine::Reference(board) => run_reference(&self.rules, self.seed, board, tours, sink),
            Engine::Chessboard(lockstep) => {
                let set_aside = lockstep.run(&self.grids.starter, tours, sink);
                self.grids.run(set_aside.into_iter(), sink);
            }
            &mut Engine::Undecided(back_end, layout) if has_many => {
                let rest = tours.start + SAMPLE_TOURS;
                let mean_length = self.grids.run(tours.start..rest, sink) / SAMPLE_TOURS;
                self.engine = Engine::Interleaved;
                if mean_length >= (self.rules.graph.square_count() / 4).into() {
                    self.grids.free_lanes();
                    self.engine = Engine::Window(back_end, layout, None);
                }
                self.run(rest..tours.end, sink);
            }
            Engine::Window(back_end, layout, window) if has_many => {
                let window = window.get_or_insert_with(|| (back_end.new_window)(&self.rules, *layout));
                window.run(&self.grids.starter, tours, sink);
            }
            Engine::Undecided(..) | Engine::Window(..) | Engine::Interleaved => {
                _ = self.grids.run(tours, sink)
            }
        }
    }
}

fn run_reference(rules: &Rules, seed: u64, board: &mut Board, tours: Range<u64>, sink: &mut impl Sink) {
    for number in tours {
        walk::walk(rules, seed, number, board);
        let path = board.path();
        sink.record(Outcome::new(board.graph(), number, path.len() as u32, path[0], path[path.len() - 1]));
        if let Some(BySquare { ends, visits }) = sink.by_square() {
            ends[board.size().index(path[path.len() - 1])] += 1;
            path.iter().for_each(|&square| visits[board.size().index(square)] += 1);
        }
    }
}
