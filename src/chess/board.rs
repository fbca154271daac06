use std::fmt;

use super::{Graph, Size, Square};

/// A board whose visited squares are numbered from 1, in the order of the visits.
///
/// ```
/// use knight_batch::{Board, Graph, Size};
///
/// let size: Size = "3x4".parse()?;
/// let mut board = Board::new(Graph::plain(size));
/// board.play(size.square("a3")?)?;
/// board.play(size.square("c2")?)?;
/// assert_eq!(size.names(&board.legal_moves()), "a1");
/// assert!(board.play(size.square("d1")?).is_err());
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    graph: Graph,
    /// By square, in reading order; 0 where the knight has not been.
    numbers: Vec<u32>,
    path: Vec<Square>,
}

impl Board {
    /// A board with no square visited.
    pub fn new(graph: Graph) -> Self {
        Self { graph, numbers: vec![0; graph.size().area() as usize], path: Vec::new() }
    }

    /// The squares and the moves.
    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.graph.size()
    }

    /// The number of the visit to this square of the board, if there was one.
    #[inline]
    pub fn number(&self, square: Square) -> Option<u32> {
        Some(self.numbers[self.graph.size().index(square)]).filter(|&number| number != 0)
    }

    /// The visited squares, in order.
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    /// Gives `square` the next number.
    #[inline]
    pub(crate) fn visit(&mut self, square: Square) {
        self.path.push(square);
        self.numbers[self.graph.size().index(square)] = self.path.len() as u32;
    }

    /// Forgets all but the first `length` visits.
    pub fn rewind(&mut self, length: usize) {
        for square in self.path.drain(length.min(self.path.len())..) {
            self.numbers[self.graph.size().index(square)] = 0;
        }
    }
}

/// The numbered matrix of the text report, with `*` on unvisited squares and `.` on holes.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.graph.square_count().to_string().len().max(3);
        for square in self.size().places() {
            match self.number(square) {
                Some(number) => write!(f, "{number:>width$}")?,
                None => write!(f, "{:>width$}", if self.graph.contains(square) { "*" } else { "." })?,
            }
            f.write_str(if square.col + 1 == self.size().cols() { "\n" } else { " " })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_prints_its_visits_and_can_forget_them() {
        let mut board = Board::new(Graph::plain(Size::new(2, 3).unwrap()));
        board.visit(Square::new(0, 0));
        board.visit(Square::new(1, 2));
        assert_eq!(board.to_string(), "  1   *   *\n  *   *   2\n");
        board.rewind(1);
        assert_eq!(board.to_string(), "  1   *   *\n  *   *   *\n");
    }
}
