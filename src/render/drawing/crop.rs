//! The part of a board that a drawing shows.

use crate::chess::{Path, Size, Square};

/// Beyond these sides, numbers and labels would be too small to read, and then the squares too.
const LONGEST_NUMBERED_SIDE: u16 = 20;
const LONGEST_CHEQUERED_SIDE: u16 = 100;

/// Consecutive rows or columns. Where the board loops, they may go on across its joined edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(in crate::render) struct Span {
    first: u16,
    pub(super) count: u16,
    /// How many the board has.
    pub(super) side: u16,
}

impl Span {
    fn whole(side: u16) -> Self {
        Self { first: 0, count: side, side }
    }

    /// The fewest that have these `lines`, and a `margin` of more on each side.
    fn around(lines: impl Iterator<Item = u16>, side: u16, loops: bool, margin: u16) -> Self {
        let mut is_used = vec![false; side.into()];
        lines.for_each(|line| is_used[usize::from(line)] = true);
        let used: Vec<u16> = (0..side).filter(|&line| is_used[usize::from(line)]).collect();
        let (least, most) = (used[0], used[used.len() - 1]);
        if !loops {
            let first = least.saturating_sub(margin);
            return Self { first, count: side.min(most + margin + 1) - first, side };
        }
        // The widest gap is left out.
        let gaps = used.array_windows().map(|&[before, after]| (after - before - 1, after));
        let (unused, after) = gaps.fold((side - 1 - most + least, least), Ord::max);
        if unused <= 2 * margin {
            return Self::whole(side);
        }
        Self { first: (after + side - margin) % side, count: side - unused + 2 * margin, side }
    }

    /// Where a line of the board is among these.
    fn place(self, line: u16) -> Option<u16> {
        Some((line + self.side - self.first) % self.side).filter(|&place| place < self.count)
    }

    /// Each place, with its line of the board.
    pub(super) fn lines(self) -> impl Iterator<Item = (u16, u16)> {
        (0..self.count).map(move |place| (place, (self.first + place) % self.side))
    }

    /// The places that an edge of the board comes just before.
    pub(super) fn edges(self) -> impl Iterator<Item = u16> {
        (0..=self.count).filter(move |place| (self.first + place).is_multiple_of(self.side))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(in crate::render) struct Crop {
    pub(super) rows: Span,
    pub(super) cols: Span,
}

impl Crop {
    pub(super) fn whole(size: Size) -> Self {
        Self { rows: Span::whole(size.rows()), cols: Span::whole(size.cols()) }
    }

    /// All that is within a leap of the path, if that is at most half of a large board. Otherwise it is the whole board.
    pub(in crate::render) fn of(path: &Path) -> Self {
        let (graph, squares) = (path.graph(), path.squares().iter());
        let (size, [rows_loop, cols_loop], margin) =
            (graph.size(), graph.loops(), graph.piece().reach() as u16);
        let rows = Span::around(squares.clone().map(|square| square.row), size.rows(), rows_loop, margin);
        let cols = Span::around(squares.map(|square| square.col), size.cols(), cols_loop, margin);
        let (whole, is_small) =
            (Self::whole(size), 2 * u32::from(rows.count) * u32::from(cols.count) <= size.area());
        if is_small && !whole.is_numbered() { Self { rows, cols } } else { whole }
    }

    pub(in crate::render) fn is_whole(self) -> bool {
        self.rows.count == self.rows.side && self.cols.count == self.cols.side
    }

    pub(super) fn longer_side(self) -> u16 {
        self.rows.count.max(self.cols.count)
    }

    pub(in crate::render) fn is_numbered(self) -> bool {
        self.longer_side() <= LONGEST_NUMBERED_SIDE
    }

    /// Whether single squares can be seen.
    pub(in crate::render) fn is_chequered(self) -> bool {
        self.longer_side() <= LONGEST_CHEQUERED_SIDE
    }

    /// The x and y of the square's centre in the drawing, if it is shown.
    pub(in crate::render) fn place(self, square: Square) -> Option<[u16; 2]> {
        Some([self.cols.place(square.col)?, self.rows.place(square.row)?])
    }

    /// Its top left and bottom right squares, as in `a100 to k88`.
    pub(in crate::render) fn corners(self, size: Size) -> String {
        let last = |span: Span| (span.first + span.count - 1) % span.side;
        let (first, last) =
            (Square::new(self.rows.first, self.cols.first), Square::new(last(self.rows), last(self.cols)));
        format!("{} to {}", size.name(first), size.name(last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_stops_at_an_edge_and_goes_on_across_a_joined_one() {
        let lines = |used: &[u16], loops| {
            Span::around(used.iter().copied(), 100, loops, 2)
                .lines()
                .map(|(_, line)| line)
                .collect::<Vec<_>>()
        };
        assert_eq!(lines(&[1, 2], false), [0, 1, 2, 3, 4]);
        assert_eq!(lines(&[98], false), [96, 97, 98, 99]);
        assert_eq!(lines(&[0, 99], false).len(), 100);
        assert_eq!(lines(&[0, 99], true), [97, 98, 99, 0, 1, 2]);
        assert_eq!(lines(&[50], true), [48, 49, 50, 51, 52]);
        assert_eq!(lines(&Vec::from_iter((0..100).step_by(5)), true), Vec::from_iter(0..100));
    }
}
