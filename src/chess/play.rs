//! The moves of the piece on a board.

use super::{Board, Graph, Square};
use crate::error::{Error, Result};

impl Board {
    /// The board after these moves, or what is wrong with the first bad one.
    pub fn after(graph: Graph, squares: &[Square]) -> Result<Self> {
        let mut board = Self::new(graph);
        for (number, &to) in (1..).zip(squares) {
            board.play(to).map_err(|fault| Error::new(format!("at square {number}, {fault}")))?;
        }
        Ok(board)
    }

    /// Makes a move, or says what is wrong with it. The first move puts the piece on any square.
    pub fn play(&mut self, to: Square) -> Result<()> {
        let (graph, from) = (self.graph(), self.path().last().copied().unwrap_or(to));
        let name = |square| graph.size().name(square);
        let fault = if !graph.size().contains(to) {
            format!("{to} is off the {} board", graph.size())
        } else if !graph.contains(to) {
            format!("{} is a hole", name(to))
        } else if to != from && !graph.are_neighbours(from, to) {
            format!("{} to {} is not {}", name(from), name(to), graph.piece().a_move())
        } else if let Some(number) = self.number(to) {
            format!("{} was already visited, at move {number}", name(to))
        } else {
            self.visit(to);
            return Ok(());
        };
        Err(Error::new(fault))
    }

    /// Where the piece may go from the last square, in reading order.
    pub fn legal_moves(&self) -> Vec<Square> {
        self.path().last().map_or(Vec::new(), |&here| self.unvisited_neighbours(here).collect())
    }

    /// How many unvisited squares are a move from `square`.
    pub fn degree(&self, square: Square) -> usize {
        self.unvisited_neighbours(square).count()
    }

    pub(crate) fn unvisited_neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        self.graph().neighbours(square).filter(|&neighbour| self.number(neighbour).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Size;

    #[test]
    fn a_chessboard_has_336_knights_moves() {
        let board = Board::new(Graph::plain(Size::CHESSBOARD));
        assert_eq!(board.graph().squares().map(|square| board.degree(square)).sum::<usize>(), 336);
    }

    #[test]
    fn an_illegal_move_says_why_and_changes_nothing() {
        let path = [Square::new(0, 0), Square::new(1, 2)];
        let mut board = Board::after(Graph::plain(Size::CHESSBOARD), &path).unwrap();
        for (to, why) in [
            (Square::new(8, 0), "8,0 is off the 8x8 board"),
            (Square::new(1, 5), "c7 to f7 is not a knight's move"),
            (path[0], "a8 was already visited, at move 1"),
        ] {
            assert_eq!(board.play(to).unwrap_err().to_string(), why);
        }
        assert_eq!(board.path(), path);
    }
}
