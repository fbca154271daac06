//! What the user says that the files should hold.

use super::Assignment;
use super::follow::{Ending, Walk};
use crate::chess::{Graph, Holes, Piece, Size, Square};
use crate::error::Result;
use crate::walk::{Rules, StartName, Strategy};

#[derive(Clone, Debug, Default)]
pub(crate) struct Expected {
    pub(crate) board: Option<Graph>,
    pub(crate) piece: Option<Piece>,
    pub(crate) start: Option<StartName>,
    pub(crate) strategy: Option<Strategy>,
    /// The number of the first square, or of the first row and column.
    pub(crate) base: Option<usize>,
    pub(crate) assignment: Option<Assignment>,
}

impl Expected {
    pub(crate) fn of_assignment(rules: &Rules, assignment: &Assignment) -> Result<Self> {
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
        Graph::new(size, self.piece(), known.map_or(Holes::NONE, |graph| *graph.holes()))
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
