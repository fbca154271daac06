use knight_batch::{Board, Error, Graph, Kind, Square};

/// A game in progress: a board with at least the start on it.
#[derive(Clone, Debug)]
pub(super) struct Game {
    board: Board,
}

impl Game {
    /// `squares` has at least the start. The error says what is wrong with the first bad move.
    pub(super) fn after(graph: Graph, squares: &[Square]) -> Result<Self, Error> {
        Board::after(graph, squares).map(|board| Self { board })
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn start(&self) -> Square {
        self.board.path()[0]
    }

    /// Where the piece stands.
    pub(super) fn square(&self) -> Square {
        self.board.path()[self.score() - 1]
    }

    /// The squares visited, the start included.
    pub(super) fn score(&self) -> usize {
        self.board.path().len()
    }

    /// `None` while there is a move to make.
    pub(super) fn ending(&self) -> Option<Kind> {
        let kind = self.board.graph().kind(self.score() as u32, self.start(), self.square());
        self.board.legal_moves().is_empty().then_some(kind)
    }

    pub(super) fn play(&mut self, to: Square) -> Result<(), Error> {
        self.board.play(to)
    }

    /// Returns the square given back, unless the knight is on its start.
    pub(super) fn undo(&mut self) -> Option<Square> {
        if self.score() == 1 {
            return None;
        }
        let square = self.square();
        self.board.rewind(self.score() - 1);
        Some(square)
    }

    pub(super) fn restart(&mut self) {
        self.board.rewind(1);
    }
}
