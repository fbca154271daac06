//! The one choice of the code that walks a batch, and of how many tours it takes at a time.

use super::interleaved;
use super::vector::BackEnd;
use super::vector::chessboard::{self, POOL_BLOCKS};
use super::vector::window::LayoutKind;
use super::{Kernel, Replayer};
use crate::error::{Error, Result};
use crate::walk::{Rules, Start};

/// With fewer tours for each thread, so many lanes are idle that the scalar kernel is faster.
const FEWEST_FOR_VECTORS: u64 = 16;
/// On more squares, boards of degrees take so long to make and to wipe that only long tours repay them.
const LARGE_BOARD: u32 = 1 << 16;
/// On a large board, the tours count as long if this many of them together have as many squares as the board.
const SAMPLE_TOURS: u64 = 4;
/// A chunk of this many moves takes milliseconds.
const SLOW_CHUNK_MOVES: u64 = 1 << 20;

/// A kernel that this CPU can run, in the form that suits the rules.
#[derive(Clone, Copy)]
pub(crate) enum Engine {
    Reference,
    Scalar,
    Chessboard(BackEnd),
    Window(BackEnd, LayoutKind),
}

/// How many tours an engine should be given at a time.
#[derive(Clone, Copy)]
pub(crate) struct ChunkSize {
    /// Fewer are not worth a thread.
    pub(crate) fewest: u64,
    /// A multiple of this leaves no lane idle.
    pub(crate) lanes: u64,
    /// More would be no faster.
    pub(crate) most: u64,
    /// Whether even the smallest chunk that fills the lanes takes long.
    pub(crate) is_slow: bool,
}

impl Engine {
    /// The engine of `kernel`, or why it cannot walk these rules here. For `auto` it is the best for a long run.
    pub(crate) fn of(kernel: Kernel, rules: &Rules) -> Result<Self> {
        Self::with_vectors(kernel, |back_end| Self::of_vectors(back_end, rules))
    }

    /// `of_vectors` gives the engine on a back end, or the reason that there is none.
    pub(super) fn with_vectors(
        kernel: Kernel,
        of_vectors: impl Fn(BackEnd) -> std::result::Result<Self, &'static str>,
    ) -> Result<Self> {
        let on_this_cpu =
            |kernel| of_vectors(BackEnd::of(kernel).ok_or("this CPU does not have those instructions")?);
        // Boards in memory are fetched a lane at a time, so wider vectors are no faster, and need twice the boards.
        let width_in_memory = |engine: &Self| match engine {
            Self::Window(back_end, LayoutKind::Strips | LayoutKind::Grid) => back_end.lanes,
            _ => 0,
        };
        match kernel {
            Kernel::Reference => Ok(Self::Reference),
            Kernel::Scalar => Ok(Self::Scalar),
            Kernel::Auto => {
                let engines = Kernel::VECTORS.into_iter().filter_map(|kernel| on_this_cpu(kernel).ok());
                Ok(engines.min_by_key(width_in_memory).unwrap_or(Self::Scalar))
            }
            vector => on_this_cpu(vector).map_err(|reason| {
                Error::invalid("--kernel", kernel, format!("auto, reference or scalar, because {reason}"))
            }),
        }
    }

    fn of_vectors(back_end: BackEnd, rules: &Rules) -> std::result::Result<Self, &'static str> {
        if chessboard::suits(rules) {
            return Ok(Self::Chessboard(back_end));
        }
        Ok(Self::Window(back_end, LayoutKind::best_for(rules)?))
    }

    /// Whether setting it up is worth the while of a thread that has so many `tours`.
    pub(super) fn is_repaid(self, rules: &Rules, tours: u64) -> bool {
        if tours < FEWEST_FOR_VECTORS {
            return false;
        }
        let squares = rules.graph.square_count();
        if !matches!(self, Self::Window(_, LayoutKind::Grid)) || squares <= LARGE_BOARD {
            return true;
        }
        let mut walked = 0;
        Replayer::new(*rules, 0).tours(1..=SAMPLE_TOURS).any(|tour| {
            walked += tour.length();
            walked >= squares
        })
    }

    /// Its name, which is never [`Kernel::Auto`].
    pub(crate) fn kernel(self) -> Kernel {
        match self {
            Self::Reference => Kernel::Reference,
            Self::Scalar => Kernel::Scalar,
            Self::Chessboard(back_end) | Self::Window(back_end, _) => back_end.kernel,
        }
    }

    pub(crate) fn chunk_size(self, rules: &Rules) -> ChunkSize {
        let squares = u64::from(rules.graph.square_count());
        // A piece with few moves that are all drawn is trapped after a few thousand on any board.
        let is_soon_trapped = !rules.strategy.uses_degrees()
            && !rules.ties.are_fixed()
            && rules.graph.piece().steps().len() <= 8;
        let length = if is_soon_trapped { squares.clamp(64, 4096) } else { squares.max(64) };
        // On the largest boards, each lane of `interleaved` costs 5 MB, and half of them are enough.
        let worth_a_thread = ((1 << 19) / length).max(interleaved::LANES as u64 / 2);
        let always = |tours| (tours, 1, tours);
        let (fewest, lanes, most) = match self {
            Self::Reference => always(((1 << 13) / squares.max(64)).max(1)),
            Self::Scalar => always(worth_a_thread),
            Self::Chessboard(back_end) => {
                // With `--start all`, that is a whole number of pools for each square.
                let pools = if rules.start == Start::All { squares.max(16) } else { 16 };
                always(pools * (POOL_BLOCKS * back_end.lanes) as u64)
            }
            Self::Window(back_end, _) => {
                let lanes = back_end.lanes as u64;
                (worth_a_thread, lanes, ((1 << 24) / length).min(1 << 14).next_multiple_of(lanes))
            }
        };
        let is_slow = length * lanes.max(interleaved::LANES as u64) >= SLOW_CHUNK_MOVES;
        ChunkSize { fewest, lanes, most, is_slow }
    }
}
