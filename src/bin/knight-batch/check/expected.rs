//! What the user says that the files should hold.

use knight_batch::{Board, Error, Graph, Piece, Rules, Size, Square, StartName, Strategy, Ties};

use super::assignment::Assignment;
use super::finding::Finding;
use super::follow::{Ending, FollowedTour};

/// What a length in a file counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Lengths {
    Squares,
    Moves,
}

#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub board: Option<Graph>,
    pub piece: Option<Piece>,
    pub start: Option<StartName>,
    pub strategy: Option<Strategy>,
    pub ties: Option<Ties>,
    /// The number of the first square, or of the first row and column.
    pub base: Option<usize>,
    pub lengths: Option<Lengths>,
    pub assignment: Option<Assignment>,
}

/// The reading of a layout rests on one leap and a flat board, so no other graph is judged.
pub fn require_judged(graph: &Graph) -> Result<(), Error> {
    if let Some(wrap) = graph.wrap() {
        return Err(Error::invalid("--wrap", wrap, "a flat board, since check and grade judge no other"));
    }
    if graph.piece().is_compound() {
        return Err(Error::invalid(
            "--piece",
            graph.piece(),
            "one leap, since check and grade judge no compound",
        ));
    }
    Ok(())
}

impl Expected {
    pub fn of_assignment(rules: &Rules, lengths: Lengths, assignment: &Assignment) -> Result<Self, Error> {
        require_judged(&rules.graph)?;
        Ok(Self {
            board: Some(rules.graph),
            piece: Some(rules.graph.piece()),
            start: Some(rules.start.name(rules.graph.size()).parse()?),
            strategy: Some(rules.strategy),
            ties: Some(rules.ties),
            base: None,
            lengths: Some(lengths),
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

    /// A fault or a doubt, if the tour is not what is expected.
    pub(super) fn objection(&self, graph: &Graph, walk: &FollowedTour) -> Option<Finding> {
        let size = graph.size();
        if let Ending::Illegal(why) = &walk.ending {
            return Some(Finding::Fault(format!("The tour is illegal: {why}.")));
        }
        if let Some(board) = self.size().filter(|&board| board != size) {
            return Some(Finding::Fault(format!("The tour is on {size}, but --board is {board}.")));
        }
        self.wrong_start(graph, walk).or_else(|| self.departure_from_strategy(graph, walk))
    }

    fn departure_from_strategy(&self, graph: &Graph, walk: &FollowedTour) -> Option<Finding> {
        let (strategy, ties) = (self.strategy.unwrap_or_default(), self.ties.unwrap_or_default());
        if !strategy.uses_degrees() && !ties.are_fixed() {
            return None;
        }
        let departure = |before: Option<Square>| {
            let mut board = Board::new(*graph);
            before.iter().chain(&walk.squares).find_map(|&to| {
                let (from, kept) = (board.path().last().copied(), board.possible_moves(strategy, ties));
                board.play(to).expect("the tour is legal");
                from.filter(|_| !kept.contains(&to)).map(|from| (from, to, kept))
            })
        };
        let ((from, to, kept), size) = (departure(None)?, graph.size());
        let (from, to, kept) = (size.name(from), size.name(to), size.names(&kept).replace(' ', " or "));
        let order = ties.remark();
        let words = format!("it goes from {from} to {to}, where {strategy}{order} goes to {kept}");
        Some(if walk.unnumbered_starts(graph).into_iter().any(|start| departure(Some(start)).is_none()) {
            Finding::Doubt(format!("{words}, unless its start is not numbered"))
        } else {
            Finding::Fault(format!("The tour does not follow the strategy: {words}."))
        })
    }

    fn wrong_start(&self, graph: &Graph, walk: &FollowedTour) -> Option<Finding> {
        let size = graph.size();
        let first = size.name(walk.squares[0]);
        let Ok(start) = self.start.as_ref()?.on(size) else {
            return Some(Finding::Fault(format!(
                "The tour starts on {first}, but --start is not on that board."
            )));
        };
        let start = start.square().filter(|&start| start != walk.squares[0])?;
        let wanted = size.name(start);
        Some(if walk.unnumbered_starts(graph).contains(&start) {
            Finding::Doubt(format!(
                "the tour starts on {first}, which is right only if its start on {wanted} is not numbered"
            ))
        } else {
            Finding::Fault(format!("The tour starts on {first}, but --start is {wanted}."))
        })
    }
}
