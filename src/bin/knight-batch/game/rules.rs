use crate::chess::{Board, Graph, IllegalMove, Kind, Knight, Square};
use crate::walk::{Strategy, kept_moves};

/// A game in progress: a board with at least the start on it.
#[derive(Clone, Debug)]
pub(super) struct Game {
    board: Board,
}

impl Game {
    pub(super) fn new(graph: Graph, start: Square) -> Self {
        let mut board = Board::new(graph);
        Knight::place(&mut board, start);
        Self { board }
    }

    /// `squares` has at least the start. The error says what is wrong with the first bad move.
    pub(super) fn after(graph: Graph, squares: &[Square]) -> Result<Self, String> {
        Board::after(graph, squares).map(|board| Self { board })
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn start(&self) -> Square {
        self.board.path()[0]
    }

    pub(super) fn knight(&self) -> Knight {
        Knight::at(self.board.path()[self.score() - 1])
    }

    /// The squares visited, the start included.
    pub(super) fn score(&self) -> usize {
        self.board.path().len()
    }

    pub(super) fn legal_moves(&self) -> Vec<Square> {
        self.knight().legal_moves(&self.board)
    }

    /// The legal moves with the fewest onward moves.
    pub(super) fn warnsdorff_moves(&self) -> Vec<Square> {
        kept_moves(Strategy::Warnsdorff, self.knight(), &self.board)
    }

    /// `None` while there is a move to make.
    pub(super) fn ending(&self) -> Option<Kind> {
        self.legal_moves()
            .is_empty()
            .then(|| self.board.graph().kind(self.score() as u32, self.start(), self.knight().square()))
    }

    pub(super) fn play(&mut self, to: Square) -> Result<(), IllegalMove> {
        self.knight().move_to(&mut self.board, to)
    }

    /// Returns the square given back, unless the knight is on its start.
    pub(super) fn undo(&mut self) -> Option<Square> {
        let square = Some(self.knight().square()).filter(|_| self.score() > 1)?;
        self.board.rewind(self.score() - 1);
        Some(square)
    }

    pub(super) fn restart(&mut self) {
        self.board.rewind(1);
    }
}
