//! One thread's walker: a kernel with its working memory.

use std::ops::Range;

use super::bits::{Bits, Portable};
use super::finish_line::FinishLine;
use super::generator::Starter;
use super::interleaved::{self, Interleaved};
use super::move_table::MoveTable;
use super::outcome::{BySquare, Outcome, Sink};
use super::{Kernel, bitboard, scalar_pool, vector};
use crate::chess::{Board, Path, Tour};
use crate::walk::{self, Rules, Start, Strategy};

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

enum Engine {
    Reference(Box<Board>),
    Grids,
    Bitboards(Box<MoveTable>),
    Vector(vector::Lockstep),
}

pub(crate) struct Walker {
    rules: Rules,
    seed: u64,
    engine: Engine,
    /// For the tours that a pool sets aside, or for all of them.
    grids: Interleaved,
}

pub(super) fn suits_bitboards(rules: &Rules) -> bool {
    matches!(rules.strategy, Strategy::Random | Strategy::Pohl | Strategy::Roth)
        && rules.graph.square_count() <= MoveTable::MAX_SQUARES
}

impl Walker {
    /// `kernel` comes from [`Kernel::resolve`].
    pub(crate) fn new(rules: Rules, seed: u64, kernel: Kernel) -> Self {
        let engine = match vector::back_end(kernel) {
            Some(back_end) => Engine::Vector(vector::Lockstep::new(back_end, &rules)),
            None if kernel == Kernel::Reference => Engine::Reference(Box::new(Board::new(rules.graph))),
            None if suits_bitboards(&rules) => Engine::Bitboards(Box::new(MoveTable::new(&rules.graph))),
            None => Engine::Grids,
        };
        Self { rules, seed, engine, grids: Interleaved::new(&rules, seed) }
    }

    /// Enough tours to keep the lanes full, which is usually a few milliseconds' worth.
    pub(crate) fn chunk_tours(rules: &Rules, kernel: Kernel) -> u64 {
        let squares = u64::from(rules.graph.square_count());
        if let Some(back_end) = vector::back_end(kernel) {
            // With `--start all`, that is a whole number of pools for each square.
            let pools = if rules.start == Start::All { squares.max(16) } else { 16 };
            return pools * back_end.pool_tours as u64;
        }
        match kernel {
            Kernel::Reference => ((1 << 13) / squares.max(64)).max(1),
            // Half the lanes are enough on the largest boards, where each costs 5 MB.
            _ if rules.strategy.uses_degrees() => {
                ((1 << 16) / squares.max(64) * interleaved::LANES as u64).max(4)
            }
            // Unguided, a knight is trapped after a few thousand moves on any board.
            _ => (1 << 20) / squares.clamp(128, 4096),
        }
    }

    pub(crate) fn run(&mut self, tours: Range<u64>, sink: &mut impl Sink) {
        let (graph, starter) = (&self.rules.graph, &self.grids.starter);
        let mut line = FinishLine::new(sink, graph, tours.start);
        match &mut self.engine {
            Engine::Reference(board) => return run_reference(&self.rules, self.seed, board, tours, sink),
            Engine::Vector(lockstep) => lockstep.run(starter, tours, &mut line),
            Engine::Bitboards(table) => {
                run_on_best_bits(table, self.rules.strategy, starter, tours, &mut line)
            }
            Engine::Grids => return self.grids.run(tours, sink),
        }
        let set_aside = line.set_aside;
        self.grids.run(set_aside.into_iter(), sink);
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

fn run_on_best_bits(
    table: &MoveTable,
    strategy: Strategy,
    starter: &Starter,
    tours: Range<u64>,
    line: &mut FinishLine<impl Sink>,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(pdep) = super::bits::Pdep::detect() {
        return run_bitboards(pdep, table, strategy, starter, tours, line);
    }
    run_bitboards(Portable, table, strategy, starter, tours, line);
}

pub(super) fn run_bitboards(
    bits: impl Bits,
    table: &MoveTable,
    strategy: Strategy,
    starter: &Starter,
    tours: Range<u64>,
    line: &mut FinishLine<impl Sink>,
) {
    // A pool only counts, so it is no use while every tour is notable or its squares are wanted.
    if strategy == Strategy::Random && line.notable_length() > 1 && line.sink.by_square().is_none() {
        bits.enter(
            #[inline(always)]
            || scalar_pool::run(bits, table, starter, tours, line),
        );
    } else {
        bits.enter(
            #[inline(always)]
            || bitboard::run(bits, table, strategy, starter, tours, line.sink),
        );
    }
}
