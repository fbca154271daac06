//! One thread's walker: a kernel with its working memory.

use std::ops::Range;

use super::generator::Starter;
use super::outcome::{BySquare, Outcome, Sink};
use super::scalar::Scalar;
use super::unbounded::UnboundedWalker;
use super::vector::chessboard::Lockstep;
use super::vector::window::Window;
use super::{Abandoned, Engine, Patience};
use crate::chess::{Board, Path, Tour};
use crate::walk::{self, Rules};

/// Walks single tours, with their squares.
pub(crate) struct Replayer(Scalar);

impl Replayer {
    pub(crate) fn new(rules: Rules, seed: u64) -> Self {
        Self(Scalar::new(&rules, seed))
    }

    pub(crate) fn tour(&mut self, number: u64) -> Tour {
        Tour { number, path: Path::unchecked(*self.0.starter().graph(), self.0.path(number)) }
    }

    pub(crate) fn tours(mut self, numbers: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Tour> {
        numbers.into_iter().map(move |number| self.tour(number))
    }
}

/// An [`Engine`] with its working memory.
pub(crate) enum Walker {
    Reference {
        rules: Box<Rules>,
        seed: u64,
        board: Box<Board>,
    },
    Scalar(Scalar),
    /// The scalar kernel takes the rare tours that the pools set aside.
    Chessboard(Lockstep, Scalar),
    Window(Window, Box<Starter>),
    Unbounded(Box<UnboundedWalker>),
}

impl Walker {
    pub(crate) fn new(engine: Engine, rules: &Rules, seed: u64) -> Self {
        let scalar = || Scalar::new(rules, seed);
        match engine {
            Engine::Reference => {
                Self::Reference { rules: Box::new(*rules), seed, board: Box::new(Board::new(rules.graph)) }
            }
            Engine::Scalar => Self::Scalar(scalar()),
            Engine::Chessboard(back_end) => Self::Chessboard((back_end.new_lockstep)(rules), scalar()),
            Engine::Window(back_end, layout) => {
                Self::Window((back_end.new_window)(rules, layout), Box::new(Starter::new(rules, seed)))
            }
        }
    }

    /// A walker that has abandoned its tours must not be run again.
    pub(crate) fn run(
        &mut self,
        tours: Range<u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<(), Abandoned> {
        match self {
            Self::Reference { rules, seed, board } => {
                run_reference(rules, *seed, board, tours, sink, patience)
            }
            Self::Scalar(scalar) => scalar.run(tours, sink, patience),
            Self::Chessboard(lockstep, scalar) => {
                let set_aside = lockstep.run(scalar.starter(), tours, sink);
                scalar.run(set_aside.into_iter(), sink, patience)
            }
            Self::Window(window, starter) => window.run(starter, tours, sink, patience).map(drop),
            Self::Unbounded(walker) => walker.run(tours, sink, patience),
        }
    }
}

fn run_reference(
    rules: &Rules,
    seed: u64,
    board: &mut Board,
    tours: Range<u64>,
    sink: &mut impl Sink,
    patience: Patience,
) -> Result<(), Abandoned> {
    for number in tours {
        walk::moves(rules, seed, number, board).try_for_each(|_| patience.check())?;
        let path = board.path();
        sink.record(Outcome::new(board.graph(), number, path.len() as u32, path[0], path[path.len() - 1]));
        if let Some(BySquare { ends, visits }) = sink.by_square() {
            ends[board.size().index(path[path.len() - 1])] += 1;
            path.iter().for_each(|&square| visits[board.size().index(square)] += 1);
        }
    }
    Ok(())
}
