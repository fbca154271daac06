//! What the user says that the files should hold.

use knight_batch::{Error, Graph, Piece, Rules, Size, Square, StartName, Strategy};

use super::Assignment;
use super::follow::{Ending, Walk};

#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub board: Option<Graph>,
    pub piece: Option<Piece>,
    pub start: Option<StartName>,
    pub strategy: Option<Strategy>,
    /// The number of the first square, or of the first row and column.
    pub base: Option<usize>,
    pub assignment: Option<Assignment>,
}

impl Expected {
    pub fn of_assignment(rules: &Rules, assignment: &Assignment) -> Result<Self, Error> {
        Ok(Self {
            board: Some(rules.graph),
            piece: Some(rules.graph.piece()),
            start: Some(rules.start.name(rules.graph.size()).parse()?),
            strategy: Some(rules.strategy),
            base: None,
            assignment: Some(assignment.clone()),
        })
    }

    /// A file of this program's own says what the user has not.
    pub(super) fn or_own(&self, own: Graph) -> Self {
        Self { board: self.board.or(Some(own)), piece: self.piece.or(Some(own.piece())), ..self.clone() }
    }

    pub(super) fn piece(&self) -> Piece {
        self.piece.unwrap_or(Piece::KNIGHT)
    }

    pub(super) fn size(&self) -> Option<Size> {
        self.board.as_ref().map(Graph::size)
    }

    /// The piece and the holes that go with a board of this size.
    pub(super) fn graph(&self, size: Size) -> Graph {
        let known = self.board.filter(|graph| graph.size() == size);
        known.unwrap_or(Graph::plain(size)).with_piece(self.piece())
    }

    pub(super) fn start_on(&self, size: Size) -> Option<Square> {
        self.start.as_ref()?.on(size).ok()?.square()
    }

    /// Why the tour fails, if it does.
    pub(super) fn fault(&self, size: Size, Walk { squares, ending }: &Walk) -> Option<String> {
        if let Ending::Illegal(why) = ending {
            return Some(format!("The tour is illegal: {why}."));
        }
        if let Some(board) = self.size().filter(|&board| board != size) {
            return Some(format!("The tour is on {size}, but --board is {board}."));
        }
        let wanted = match self.start.as_ref()?.on(size) {
            Ok(start) => size.name(start.square().filter(|&square| square != squares[0])?),
            Err(_) => "not on that board".into(),
        };
        Some(format!("The tour starts on {}, but --start is {wanted}.", size.name(squares[0])))
    }
}
