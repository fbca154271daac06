use std::collections::BTreeMap;

use crate::chess::{Size, Square};
use crate::walk::{Start, Strategy};

/// One start from each class of equivalent ones, in reading order, with the size of its class.
pub(super) fn distinct_starts(board: Size, start: Start, strategy: Strategy) -> Vec<(Square, u32)> {
    if let Some(square) = start.square() {
        return vec![(square, 1)];
    }
    let mut classes = BTreeMap::new();
    for square in board.squares() {
        *classes.entry(representative(board, square, strategy)).or_default() += 1;
    }
    classes.into_iter().collect()
}

/// The first square, in reading order, whose tours are as long as those from `square`.
pub(super) fn representative(board: Size, square: Square, strategy: Strategy) -> Square {
    // A mirror reverses the order in which `scan` tries the move types. A turn does not.
    let images = images(board, square).filter(|&(_, is_mirrored)| !is_mirrored || strategy != Strategy::Scan);
    images.fold(square, |least, (image, _)| least.min(image))
}

/// Where each symmetry of the board sends `square`, and whether it is a reflection.
fn images(board: Size, square: Square) -> impl Iterator<Item = (Square, bool)> {
    let symmetries = if board.rows() == board.cols() { 8 } else { 4 };
    (0..symmetries).map(move |flips: u8| {
        let row = if flips & 1 == 0 { square.row } else { board.rows() - 1 - square.row };
        let col = if flips & 2 == 0 { square.col } else { board.cols() - 1 - square.col };
        (
            if flips & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) },
            flips.count_ones() % 2 == 1,
        )
    })
}
