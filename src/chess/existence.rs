//! The theorems that rule tours out. `None` means only that no proof is known here.

use super::{Size, Square};

fn sides(size: Size) -> (u16, u16) {
    (size.rows().min(size.cols()), size.longer_side())
}

/// Why no complete tour exists: from `start`, or from anywhere if that is `None`.
pub(crate) fn why_no_complete_tour(size: Size, start: Option<Square>) -> Option<String> {
    match sides(size) {
        (1, 1) => return None,
        (1 | 2, _) => return Some(format!("a knight cannot reach every square of a {size} board")),
        (3, 3 | 5 | 6) | (4, 4) => {
            return Some(format!("no knight's path covers a {size} board, from any start"));
        }
        _ => {}
    }
    let start = start?;
    let name = size.name(start);
    let is_inner = |line: u16, side: u16| side == 4 && matches!(line, 1 | 2);
    if size.area() % 2 == 1 && start.colour() == 1 {
        Some(format!(
            "{size} has an odd number of squares, so a complete tour must start on the corners' colour, and {name} is the other colour"
        ))
    } else if is_inner(start.row, size.rows()) || is_inner(start.col, size.cols()) {
        let line = if size.rows() == 4 { "row" } else { "column" };
        Some(format!(
            "with four {line}s a complete tour must start on an outer {line}, and {name} is on an inner one"
        ))
    } else {
        None
    }
}

/// Why no closed tour exists, by Schwenk's theorem (1991), which misses no case.
pub(crate) fn why_no_perfect_tour(size: Size) -> Option<String> {
    if size.area() % 2 == 1 {
        return Some(format!(
            "a knight changes colour at every move, so a closed tour needs an even number of squares, and {size} has {}",
            size.area()
        ));
    }
    matches!(sides(size), (1 | 2 | 4, _) | (3, 4 | 6 | 8))
        .then(|| format!("a {size} board has no closed tour (Schwenk's theorem)"))
}
