use super::{Board, Graph, Square};
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalMove {
    OffBoard,
    Hole,
    NotALeap,
    AlreadyVisited { at_move: u32 },
}

impl Board {
    /// The board after these moves, or what is wrong with the first bad one.
    pub fn after(graph: Graph, squares: &[Square]) -> Result<Self, Error> {
        let mut board = Self::new(graph);
        for (number, &to) in (1..).zip(squares) {
            board.play(to).map_err(|fault| Error::new(format!("at square {number}, {fault}")))?;
        }
        Ok(board)
    }

    /// Makes a move, or says what is wrong with it. The first move puts the piece on any square.
    pub fn play(&mut self, to: Square) -> Result<(), Error> {
        let from = self.path().last().copied().unwrap_or(to);
        Knight::at(from)
            .move_to(self, to)
            .map_err(|illegal| Error::new(illegal.explain(self.graph(), from, to)))
    }

    /// Where the piece may go from the last square, in reading order.
    pub fn legal_moves(&self) -> Vec<Square> {
        self.knight().map_or(Vec::new(), |knight| knight.legal_moves(self))
    }

    /// How many unvisited squares are a move from `square`.
    pub fn degree(&self, square: Square) -> usize {
        Knight::at(square).degree(self)
    }

    /// `None` until a square has been visited.
    pub(crate) fn knight(&self) -> Option<Knight> {
        self.path().last().copied().map(Knight::at)
    }
}

impl IllegalMove {
    fn explain(self, graph: &Graph, from: Square, to: Square) -> String {
        let name = |square| graph.size().name(square);
        match self {
            Self::OffBoard => format!("{to} is off the {} board", graph.size()),
            Self::Hole => format!("{} is a hole", name(to)),
            Self::NotALeap => format!("{} to {} is not {}", name(from), name(to), graph.piece().a_move()),
            Self::AlreadyVisited { at_move } => {
                format!("{} was already visited, at move {at_move}", name(to))
            }
        }
    }
}

/// The piece on a board. It is called a knight, and leaps as the board's graph says.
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

    /// Where a move of this type, from 0 to 7, lands, unless there is no square there.
    pub(crate) fn destination(self, board: &Board, move_type: usize) -> Option<Square> {
        board.graph().leap(self.square, board.graph().piece().move_types()[move_type])
    }

    pub(crate) fn check_move(self, board: &Board, to: Square) -> Result<(), IllegalMove> {
        if !board.size().contains(to) {
            Err(IllegalMove::OffBoard)
        } else if !board.graph().contains(to) {
            Err(IllegalMove::Hole)
        } else if to != self.square && !board.graph().are_neighbours(self.square, to) {
            Err(IllegalMove::NotALeap)
        } else if let Some(at_move) = board.number(to) {
            Err(IllegalMove::AlreadyVisited { at_move })
        } else {
            Ok(())
        }
    }

    /// The legal destinations, in reading order.
    pub(crate) fn legal_moves(self, board: &Board) -> Vec<Square> {
        self.unvisited_neighbours(board).collect()
    }

    pub(crate) fn unvisited_neighbours(self, board: &Board) -> impl Iterator<Item = Square> {
        board.graph().neighbours(self.square).filter(|&square| board.number(square).is_none())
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
    use crate::chess::Size;

    #[test]
    fn a_chessboard_has_336_knights_moves() {
        let board = Board::new(Graph::plain(Size::CHESSBOARD));
        let moves: usize = board.graph().squares().map(|square| Knight::at(square).degree(&board)).sum();
        assert_eq!(moves, 336);
    }

    #[test]
    fn an_illegal_move_says_why_and_changes_nothing() {
        let mut board = Board::new(Graph::plain(Size::CHESSBOARD));
        let corner = Square::new(0, 0);
        let mut knight = Knight::place(&mut board, corner);
        knight.move_to(&mut board, Square::new(1, 2)).unwrap();
        for (to, why) in [
            (Square::new(8, 0), IllegalMove::OffBoard),
            (Square::new(1, 5), IllegalMove::NotALeap),
            (corner, IllegalMove::AlreadyVisited { at_move: 1 }),
        ] {
            assert_eq!(knight.move_to(&mut board, to), Err(why));
        }
        assert_eq!(board.path(), [corner, knight.square]);
    }
}
