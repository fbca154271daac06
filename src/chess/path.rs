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
}
