//! A graph of up to 64 squares as bitboards. Bit `i` is square `i` in reading order.

use super::bits::set_bits;
use crate::chess::{Graph, Square};
use crate::walk::{Strategy, Ties};

/// A graph's moves from every square, as bitboards.
pub(crate) struct MoveTable {
    /// The square of each bit.
    pub(crate) squares: Vec<Square>,
    /// The squares a move away. Entry 64 is empty: it is where `trailing_zeros` sends no bit.
    pub(crate) reach: [u64; 65],
    /// The destination of each move type, or 0 where there is no square, or the piece has no types.
    pub(crate) by_type: [[u64; 8]; 64],
    /// Least for the squares farthest from the centre.
    centrality: [i32; 64],
    /// Every square.
    pub(crate) board: u64,
}

impl MoveTable {
    pub(crate) fn new(graph: &Graph) -> Self {
        let mut table = Self {
            squares: graph.squares().collect(),
            reach: [0; 65],
            by_type: [[0; 8]; 64],
            centrality: [0; 64],
            board: u64::MAX >> (64 - graph.square_count()),
        };
        for (index, square) in graph.squares().enumerate() {
            let destination = |step| graph.leap(square, step).map_or(0, |to| 1 << table.index(to));
            table.by_type[index] = graph.piece().move_types().map_or([0; 8], |types| types.map(destination));
            table.reach[index] = graph.neighbours(square).map(|to| 1 << table.index(to)).sum();
            table.centrality[index] = -graph.size().distance_from_centre(square);
        }
        table
    }

    /// Which bit a square is.
    pub(crate) fn index(&self, square: Square) -> usize {
        self.squares.partition_point(|&earlier| earlier < square)
    }

    /// A bit for each move type that is legal from `square`.
    #[inline(always)]
    pub(crate) fn legal_types(&self, square: usize, free: u64) -> u8 {
        (0..8).fold(0, |legal, move_type| {
            legal | u8::from(self.by_type[square][move_type] & free != 0) << move_type
        })
    }

    /// The legal moves from `square` that these rules might make.
    #[inline(always)]
    pub(crate) fn possible_moves(&self, strategy: Strategy, ties: Ties, square: usize, free: u64) -> u64 {
        let kept = self.kept_moves(strategy, square, free);
        match ties {
            Ties::Random => kept,
            Ties::Reading => kept & kept.wrapping_neg(),
            Ties::Types(order) => {
                let mut by_type =
                    order.into_iter().map(|move_type| self.by_type[square][usize::from(move_type)]);
                by_type.find(|to| to & kept != 0).unwrap_or(0)
            }
        }
    }

    #[inline(always)]
    fn kept_moves(&self, strategy: Strategy, square: usize, free: u64) -> u64 {
        let legal = self.reach[square] & free;
        let degree = |square: usize| (self.reach[square] & free).count_ones() as i32;
        match strategy {
            Strategy::Random | Strategy::Scan => legal,
            Strategy::Warnsdorff => keep_least(legal, degree),
            Strategy::Pohl => keep_least(keep_least(legal, degree), |square| {
                set_bits(self.reach[square] & free).map(degree).sum()
            }),
            Strategy::Roth => keep_least(keep_least(legal, degree), |square| self.centrality[square]),
        }
    }
}

#[inline(always)]
pub(super) fn keep_least(squares: u64, score: impl Fn(usize) -> i32) -> u64 {
    if squares & squares.wrapping_sub(1) == 0 {
        return squares;
    }
    let (mut kept, mut least) = (0, i32::MAX);
    for square in set_bits(squares) {
        let score = score(square);
        kept = if score < least { 0 } else { kept } | u64::from(score <= least) << square;
        least = least.min(score);
    }
    kept
}
