use super::{Start, Strategy};
use crate::chess::{Graph, why_no_complete_tour};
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
}

impl Rules {
    /// Random tours from the first square.
    pub fn new(graph: Graph) -> Self {
        Self { graph, start: Start::Square(graph.first_square()), strategy: Strategy::Random }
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

    /// A short proof that no tour from this start is complete, if one is known. [`solve`](crate::solve())
    /// looks further.
    pub fn why_no_complete_tour(&self) -> Option<String> {
        why_no_complete_tour(&self.graph, self.start.square()).map(|reason| reason.in_words(&self.graph))
    }

    /// Fails unless the start is a square, and the piece can use the strategy.
    pub fn validate(&self) -> Result<()> {
        self.graph.validate()?;
        if let Start::Square(square) = self.start {
            self.graph.require(square, "--start")?;
        }
        let piece = self.graph.piece();
        if !self.strategy.suits(piece) {
            let accepted = format!(
                "another strategy, because scan needs eight different moves and the {} has four",
                piece.noun()
            );
            return Err(Error::invalid("--strategy", self.strategy, accepted));
        }
        Ok(())
    }
}
