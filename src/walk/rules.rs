use super::{Start, Strategy, Ties};
use crate::chess::{Graph, Step, why_no_complete_tour};
use crate::error::{Error, Result};

/// How tours are walked. With a seed and a tour's number, these decide the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// The board and the piece.
    pub graph: Graph,
    /// Where tours start.
    pub start: Start,
    /// How moves are chosen.
    pub strategy: Strategy,
    /// Which of the moves that the strategy keeps is made.
    pub ties: Ties,
}

impl Rules {
    /// Random tours from the first square.
    pub fn new(graph: Graph) -> Self {
        Self {
            graph,
            start: Start::Square(graph.first_square()),
            strategy: Strategy::Random,
            ties: Ties::Random,
        }
    }

    /// The same, from another start.
    #[must_use]
    pub fn with_start(self, start: Start) -> Self {
        Self { start, ..self }
    }

    /// The same, by another strategy.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// The same, with ties broken another way.
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Whether anything is drawn. If nothing is, the seed does not matter, and each start has only one tour.
    pub fn are_random(&self) -> bool {
        !self.ties.are_fixed() || self.start == Start::Random
    }

    /// The piece's moves in the order that `scan` or ties by digits try them. `None` if the rules go by reading order.
    pub(crate) fn steps_by_type(&self) -> Option<[Step; 8]> {
        let types = self.graph.piece().move_types()?;
        match self.ties {
            Ties::Types(order) => Some(order.map(|move_type| types[usize::from(move_type)])),
            _ => (self.strategy == Strategy::Scan).then_some(types),
        }
    }

    /// A short proof that no tour from this start is complete, if one is known. [`solve`](crate::solve())
    /// looks further.
    pub fn why_no_complete_tour(&self) -> Option<String> {
        why_no_complete_tour(&self.graph, self.start.square()).map(|reason| reason.in_words(&self.graph))
    }

    /// Fails unless the start is a square, and the piece can use the strategy and the ties.
    pub fn validate(&self) -> Result<()> {
        self.graph.validate()?;
        if let Start::Square(square) = self.start {
            self.graph.require(square, "--start")?;
        }
        let piece = self.graph.piece();
        self.strategy.validate(piece)?;
        if !self.ties.suit(self.strategy) {
            let accepted = "random with --strategy scan, which draws its own order; for a fixed one, use --strategy random";
            return Err(Error::invalid("--ties", self.ties, accepted));
        }
        self.ties.validate(piece)
    }
}
