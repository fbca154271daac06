use std::collections::BTreeMap;

use crate::chess::Square;
use crate::walk::{Rules, Strategy};

/// One start from each class of equivalent ones, in reading order, with the size of its class.
pub(super) fn distinct_starts(rules: &Rules) -> Vec<(Square, u32)> {
    if let Some(square) = rules.start.square() {
        return vec![(square, 1)];
    }
    let mut classes = BTreeMap::new();
    for square in rules.graph.squares() {
        *classes.entry(representative(rules, square)).or_default() += 1;
    }
    classes.into_iter().collect()
}

/// The first square, in reading order, whose tours are as long as those from `square`.
pub(super) fn representative(rules: &Rules, square: Square) -> Square {
    // A mirror reverses the order in which `scan` tries the move types. A turn does not.
    let kept = rules
        .graph
        .symmetries()
        .filter(|symmetry| !symmetry.is_reflection() || rules.strategy != Strategy::Scan);
    kept.fold(square, |least, symmetry| least.min(symmetry.image(square)))
}
