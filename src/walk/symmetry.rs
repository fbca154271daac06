use std::collections::BTreeMap;

use super::{Rules, Strategy};
use crate::chess::Square;

impl Rules {
    /// One start from each class of equivalent ones, in reading order, with the size of its class.
    pub fn distinct_starts(&self) -> Vec<(Square, u32)> {
        if let Some(square) = self.start.square() {
            return vec![(square, 1)];
        }
        let mut classes = BTreeMap::new();
        for square in self.graph.squares() {
            *classes.entry(self.representative(square)).or_default() += 1;
        }
        classes.into_iter().collect()
    }

    /// The first square, in reading order, whose tours are as long as those from this `square` of the board.
    pub fn representative(&self, square: Square) -> Square {
        // Every turn and mirror changes a fixed order.
        if self.ties.are_fixed() {
            return square;
        }
        // A mirror reverses the order in which `scan` tries the move types. A turn does not.
        let kept = self
            .graph
            .symmetries()
            .filter(|symmetry| !symmetry.is_reflection() || self.strategy != Strategy::Scan);
        kept.fold(square, |least, symmetry| least.min(symmetry.image(square)))
    }
}
