//! Lengths that provably cannot occur, found by trying every short walk.

use super::symmetry::distinct_starts;
use crate::chess::{Board, Knight, why_no_complete_tour};
use crate::walk::{Rules, kept_moves};

/// Positions to try at each depth: enough to reach 9 squares from a chessboard's corner.
const BUDGET: u32 = 200_000;

/// The proof that some lengths are out of reach.
pub(super) struct ShortWalks {
    /// By length, as deep as the search went: whether any tour ends there.
    ends_at: Vec<bool>,
    /// No tour is longer.
    longest: u32,
}

impl ShortWalks {
    pub(super) fn search(model: &Rules) -> Self {
        let squares = model.graph.square_count();
        let longest = squares - u32::from(why_no_complete_tour(&model.graph, model.start.square()).is_some());
        let starts = distinct_starts(model);
        let mut board = Board::new(model.graph);
        let to_depth = |depth| {
            let (mut ends_at, mut budget) = (vec![false; depth + 1], BUDGET);
            for &(start, _) in &starts {
                explore(model, Knight::place(&mut board, start), &mut board, &mut ends_at, &mut budget)?;
            }
            Some(ends_at)
        };
        Self { ends_at: (1..=squares as usize).map_while(to_depth).last().unwrap_or_default(), longest }
    }

    pub(super) fn rule_out(&self, length: u32) -> bool {
        length > self.longest || self.ends_at.get(length as usize) == Some(&false)
    }
}

/// `None` if the budget ran out.
fn explore(
    model: &Rules,
    knight: Knight,
    board: &mut Board,
    ends_at: &mut [bool],
    budget: &mut u32,
) -> Option<()> {
    *budget = budget.checked_sub(1)?;
    let (length, moves) = (board.path().len(), kept_moves(model.strategy, knight, board));
    ends_at[length] |= moves.is_empty();
    if length + 1 < ends_at.len() {
        for square in moves {
            board.visit(square);
            explore(model, Knight::at(square), board, ends_at, budget)?;
            board.rewind(length);
        }
    }
    Some(())
}
