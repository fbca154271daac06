//! Lengths that provably cannot occur, found by trying every short walk.

use knight_batch::{Board, Rules, Square};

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
        let longest = squares - u32::from(model.why_no_complete_tour().is_some());
        let starts = model.distinct_starts();
        let mut board = Board::new(model.graph);
        let to_depth = |depth| {
            let (mut ends_at, mut budget) = (vec![false; depth + 1], BUDGET);
            for &(start, _) in &starts {
                explore(model, start, &mut board, &mut ends_at, &mut budget)?;
            }
            Some(ends_at)
        };
        Self { ends_at: (1..=squares as usize).map_while(to_depth).last().unwrap_or_default(), longest }
    }

    pub(super) fn rule_out(&self, length: u32) -> bool {
        length > self.longest || self.ends_at.get(length as usize) == Some(&false)
    }
}

/// Moves to `square`, tries every way on, and takes the move back. `None` if the budget ran out.
fn explore(
    model: &Rules,
    square: Square,
    board: &mut Board,
    ends_at: &mut [bool],
    budget: &mut u32,
) -> Option<()> {
    *budget = budget.checked_sub(1)?;
    board.play(square).expect("the strategy keeps only legal moves");
    let (length, moves) = (board.path().len(), board.possible_moves(model.strategy, model.ties));
    ends_at[length] |= moves.is_empty();
    if length + 1 < ends_at.len() {
        for square in moves {
            explore(model, square, board, ends_at, budget)?;
        }
    }
    board.rewind(length - 1);
    Some(())
}
