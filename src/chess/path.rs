use super::{Board, Graph, Kind, Square};
use crate::error::{Error, Result};

/// Squares in the order visited: at least one, each a move from the last, and none twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    graph: Graph,
    squares: Vec<Square>,
}

impl Path {
    /// Fails unless `squares` are such a path.
    pub fn new(graph: Graph, squares: Vec<Square>) -> Result<Self> {
        if squares.is_empty() {
            return Err(Error::new("a path needs a square"));
        }
        Board::after(graph, &squares)?;
        Ok(Self::unchecked(graph, squares))
    }

    pub(crate) fn unchecked(graph: Graph, squares: Vec<Square>) -> Self {
        Self { graph, squares }
    }

    /// The board and the piece.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The squares in the order visited.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The number of squares.
    pub fn length(&self) -> u32 {
        self.squares.len() as u32
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.squares[0]
    }

    /// The last square.
    pub fn end(&self) -> Square {
        self.squares[self.squares.len() - 1]
    }

    /// [`Kind::Stuck`] unless it has every square.
    pub fn kind(&self) -> Kind {
        self.graph.kind(self.length(), self.start(), self.end())
    }

    /// The board with these squares numbered.
    pub fn board(&self) -> Board {
        let mut board = Board::new(self.graph);
        self.squares.iter().for_each(|&square| board.visit(square));
        board
    }

    /// For each of its squares, the unvisited ones that go out of reach as the piece arrives there.
    pub(crate) fn lost_squares(&self) -> Vec<Vec<Square>> {
        // Going backwards, what is in reach only grows, so each square is flooded once.
        let (graph, mut is_taken) = (&self.graph, self.graph.marks(&self.squares));
        let mut lost = vec![Vec::new(); self.squares.len() + 1];
        for (index, &square) in self.squares.iter().enumerate().rev() {
            for next in graph.neighbours(square) {
                lost[index + 1].extend(graph.flood(next, &mut is_taken));
            }
        }
        lost[0].extend(graph.squares().filter(|&square| !is_taken[graph.size().index(square)]));
        // Those that are in reach of its end are never lost.
        lost.pop();
        lost
    }
}
