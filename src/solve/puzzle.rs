use std::time::Duration;

use crate::chess::{Board, Graph, Holes, Piece, Size, Square, Wrap};
use crate::error::{Error, Result};

/// The tour that [`solve`](crate::solve()) is to find, or the path for [`longest_path`](crate::longest_path).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The board.
    pub board: Size,
    /// Its edges that are joined, if any are.
    pub wrap: Option<Wrap>,
    /// The places of the board that are not squares.
    pub holes: Holes,
    /// The piece.
    pub piece: Piece,
    /// The squares that the tour begins with. One is a start, and none allows any start.
    pub opening: Vec<Square>,
    /// The square that it must end on.
    pub end: Option<Square>,
    /// Whether it must end a move from its start.
    pub closed: bool,
    /// Chooses among the tours. Within a release, the same puzzle gives the same tour.
    pub seed: u64,
    /// When to give up.
    pub time_limit: Option<Duration>,
}

/// What became of a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Every square, in order. Each move has been checked.
    Found(Vec<Square>),
    /// There is no such tour, for this reason.
    Impossible(String),
    /// The time ran out.
    Undecided,
}

impl Puzzle {
    /// Any complete knight's tour of this board, within a minute.
    pub fn new(board: Size) -> Self {
        Self::on(Graph::plain(board))
    }

    /// Any complete tour of this graph, within a minute.
    pub fn on(graph: Graph) -> Self {
        let (board, wrap, holes, piece) = (graph.size(), graph.wrap(), *graph.holes(), graph.piece());
        let time_limit = Some(Duration::from_secs(60));
        Self { board, wrap, holes, piece, opening: Vec::new(), end: None, closed: false, seed: 0, time_limit }
    }

    /// The board, its holes and the piece.
    pub fn graph(&self) -> Graph {
        Graph::unchecked(self.board, self.piece, self.holes).with_wrap(self.wrap)
    }

    /// The square that the piece is on, unless it may start anywhere.
    pub(super) fn tip(&self) -> Option<Square> {
        self.opening.last().copied()
    }

    /// The squares of the opening that the piece has left.
    pub(super) fn behind(&self) -> &[Square] {
        &self.opening[..self.opening.len().saturating_sub(1)]
    }

    /// The whole tour, if no move is left to choose.
    pub(super) fn only_tour(&self) -> Option<Vec<Square>> {
        match self.graph().square_count() as usize {
            1 => Some(vec![self.graph().first_square()]),
            squares => (squares == self.opening.len()).then(|| self.opening.clone()),
        }
    }

    /// Fails if the opening is illegal, or the end contradicts the rest.
    pub fn validate(&self) -> Result<()> {
        let (graph, name) = (self.graph(), |square| self.board.name(square));
        graph.validate()?;
        Board::after(graph, &self.opening)
            .map_err(|fault| Error::new(format!("the opening is illegal: {fault}")))?;
        let Some(end) = self.end else { return Ok(()) };
        graph.require(end, "--end")?;
        let is_over = self.opening.len() == graph.square_count() as usize && self.opening.ends_with(&[end]);
        if self.opening.contains(&end) && !is_over {
            let accepted = "a square that the tour does not begin with; --closed ends a move from the start";
            return Err(Error::invalid("--end", name(end), accepted));
        }
        match self.opening.first() {
            Some(&start) if self.closed && !graph.are_neighbours(start, end) => Err(Error::new(format!(
                "--closed and --end {} contradict each other: that is not {} from the start, {}",
                name(end),
                self.piece.a_move(),
                name(start)
            ))),
            _ => Ok(()),
        }
    }

    /// The solver's own mistake must never be printed as a tour.
    pub(super) fn assert_solved_by(&self, squares: &[Square]) {
        let graph = self.graph();
        let is_solved = squares.len() == graph.square_count() as usize
            && Board::after(graph, squares).is_ok()
            && squares.starts_with(&self.opening)
            && self.end.is_none_or(|end| squares.ends_with(&[end]))
            && (!self.closed || graph.are_neighbours(squares[0], squares[squares.len() - 1]));
        assert!(is_solved, "the solver made a wrong tour");
    }
}
