use super::{Board, Size, Square};

/// Move types 0 to 7, as (row, column) steps: anticlockwise, from one up and two right.
pub(crate) const MOVE_TYPES: [(i8, i8); 8] =
    [(-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    OffBoard,
    NotAKnightsMove,
    AlreadyVisited { at_move: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Knight {
    square: Square,
}

impl Knight {
    /// A knight imagined on `square`, to ask what it could do from there.
    pub(crate) fn at(square: Square) -> Self {
        Self { square }
    }

    /// Clears the board, and puts a knight on `start`.
    pub(crate) fn place(board: &mut Board, start: Square) -> Self {
        board.rewind(0);
        board.visit(start);
        Self::at(start)
    }

    pub(crate) fn square(self) -> Square {
        self.square
    }

    /// Where a move of this type lands, unless that is off the board.
    pub(crate) fn destination(self, size: Size, move_type: usize) -> Option<Square> {
        let (down, right) = MOVE_TYPES[move_type];
        size.at(i64::from(self.square.row) + i64::from(down), i64::from(self.square.col) + i64::from(right))
    }

    /// The squares a knight's move away, visited or not, in the order of the move types.
    pub(crate) fn neighbours(self, size: Size) -> impl Iterator<Item = Square> {
        (0..MOVE_TYPES.len()).filter_map(move |move_type| self.destination(size, move_type))
    }

    pub(crate) fn check_move(self, board: &Board, to: Square) -> Result<(), IllegalMove> {
        if !board.size().contains(to) {
            Err(IllegalMove::OffBoard)
        } else if to != self.square && !to.is_knights_move_from(self.square) {
            Err(IllegalMove::NotAKnightsMove)
        } else if let Some(at_move) = board.number(to) {
            Err(IllegalMove::AlreadyVisited { at_move })
        } else {
            Ok(())
        }
    }

    /// The legal destinations, in reading order.
    pub(crate) fn legal_moves(self, board: &Board) -> Vec<Square> {
        let mut moves = Vec::with_capacity(MOVE_TYPES.len());
        moves.extend(self.unvisited_neighbours(board));
        moves.sort_unstable();
        moves
    }

    pub(crate) fn unvisited_neighbours(self, board: &Board) -> impl Iterator<Item = Square> {
        self.neighbours(board.size()).filter(|&square| board.number(square).is_none())
    }

    pub(crate) fn degree(self, board: &Board) -> usize {
        self.unvisited_neighbours(board).count()
    }

    pub(crate) fn move_to(&mut self, board: &mut Board, to: Square) -> Result<(), IllegalMove> {
        self.check_move(board, to)?;
        board.visit(to);
        self.square = to;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chessboard_has_336_knights_moves() {
        let board = Board::new(Size::CHESSBOARD);
        let moves: usize = board.size().squares().map(|square| Knight::at(square).degree(&board)).sum();
        assert_eq!(moves, 336);
    }

    #[test]
    fn an_illegal_move_says_why_and_changes_nothing() {
        let mut board = Board::new(Size::CHESSBOARD);
        let corner = Square::new(0, 0);
        let mut knight = Knight::place(&mut board, corner);
        knight.move_to(&mut board, Square::new(1, 2)).unwrap();
        for (to, why) in [
            (Square::new(8, 0), IllegalMove::OffBoard),
            (Square::new(1, 5), IllegalMove::NotAKnightsMove),
            (corner, IllegalMove::AlreadyVisited { at_move: 1 }),
        ] {
            assert_eq!(knight.move_to(&mut board, to), Err(why));
        }
        assert_eq!(board.path(), [corner, knight.square()]);
    }
}
