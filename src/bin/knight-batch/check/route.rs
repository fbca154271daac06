//! Tours as a file writes them, before anything is assumed about their board.

use knight_batch::{Piece, Size};

/// A place as the file gives it, which may be off any board.
pub(super) type Point = (i32, i32);

pub(super) fn is_move(piece: Piece, from: Point, to: Point) -> bool {
    piece.can_leap(from.0.abs_diff(to.0).into(), from.1.abs_diff(to.1).into())
}

/// How many steps a route has, and how many of them are the piece's moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steps {
    pub(super) moves: usize,
    pub(super) all: usize,
}

impl Steps {
    pub(super) fn along(points: &[Point], piece: Piece) -> Self {
        let moves = points.array_windows().filter(|[from, to]| is_move(piece, *from, *to)).count();
        Self { moves, all: points.len().saturating_sub(1) }
    }

    /// Chance makes about one step in ten a move.
    pub(super) fn are_more_than_chance(self) -> bool {
        3 * self.moves >= self.all
    }

    pub(super) fn are_mostly_moves(self) -> bool {
        3 * self.moves >= 2 * self.all
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// Points are (rank, file) from 1.
    Algebraic,
    /// Points are (row, column), from 0 or from 1, and from any corner.
    Pairs,
    /// The same, though only their place on a line makes two numbers a pair.
    Columns,
    /// Points are (cell, 0): the indices of squares, or else the cells of a board in reading order.
    Cells,
}

/// How the steps of a list are numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    ByOne,
    /// By one, but some number stands twice running, as when a search tries another move.
    Repeated,
    Otherwise,
}

#[derive(Clone, Debug)]
pub(super) struct List {
    pub(super) notation: Notation,
    pub(super) points: Vec<Point>,
    /// The points that begin a line of several.
    pub(super) line_starts: Vec<usize>,
    /// Lone squares just before and after it, worded otherwise. They may be its ends, or remarks.
    pub(super) before: Option<Point>,
    pub(super) after: Option<Point>,
}

/// A board's cell is its number, or else one of these for a mark.
pub(super) mod cell {
    /// Larger numbers are cut down to this.
    const LARGEST: i32 = 1 << 20;
    /// Nothing between two delimiters.
    pub(in crate::check) const EMPTY: i32 = i32::MIN;
    /// The letter a. The others follow it, so that labels count by one.
    pub(in crate::check) const A: i32 = -8 * LARGEST;
    const FIRST_SYMBOL: i32 = -4 * LARGEST;

    pub(in crate::check) fn of_number(number: i64) -> i32 {
        number.clamp((-LARGEST).into(), LARGEST.into()) as i32
    }

    pub(in crate::check) fn of_mark(mark: &str) -> i32 {
        let mix = |code: i32, byte: u8| (31 * code + i32::from(byte.to_ascii_lowercase())) % LARGEST;
        let code = mark.bytes().fold(0, mix);
        let is_name = mark.starts_with(|c: char| c.is_alphabetic() || "♘♞".contains(c));
        if is_name { A + code - i32::from(b'a') } else { FIRST_SYMBOL + code }
    }

    pub(in crate::check) fn is_mark(cell: i32) -> bool {
        cell < -LARGEST
    }

    /// Whether it is letters or a chess piece, as opposed to symbols.
    pub(in crate::check) fn is_name(cell: i32) -> bool {
        cell != EMPTY && cell < FIRST_SYMBOL
    }
}

/// Cells in reading order.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) cells: Vec<i32>,
    pub(super) width: usize,
}

impl Grid {
    pub(super) fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub(super) fn is_square(&self) -> bool {
        self.height() == self.width
    }

    pub(super) fn size(&self) -> Option<Size> {
        Size::new(self.height().try_into().ok()?, self.width.try_into().ok()?).ok()
    }

    /// The numbers from 1 up with their cells' indices, in order. An impossible number that several
    /// cells have, as 99 often is, is a mark.
    pub(super) fn numbers(&self) -> Vec<(i32, usize)> {
        let mut numbers: Vec<_> = self.cells.iter().copied().zip(0..).filter(|&(cell, _)| cell > 0).collect();
        numbers.sort_unstable();
        if let [.., (next, _), (highest, _)] = numbers[..]
            && next == highest
            && highest as usize > self.cells.len()
        {
            numbers.retain(|&(number, _)| number != highest);
        }
        numbers
    }

    /// A step to or from a number that stands twice is no move.
    pub(super) fn steps(&self, piece: Piece) -> Steps {
        let numbers = self.numbers();
        let point = |index: usize| ((index / self.width) as i32, (index % self.width) as i32);
        let by_number: Vec<_> = numbers.chunk_by(|a, b| a.0 == b.0).collect();
        let is_a_move = |step: &&[&[(i32, usize)]; 2]| match step {
            [[(a, from)], [(b, to)]] => a + 1 == *b && is_move(piece, point(*from), point(*to)),
            _ => false,
        };
        Steps {
            moves: by_number.array_windows().filter(is_a_move).count(),
            all: numbers.len().saturating_sub(1),
        }
    }

    /// The share of 1 to n that is there, where it has n numbers.
    pub(super) fn numbering(&self) -> f64 {
        let numbers = self.numbers();
        let present = numbers.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 as usize <= numbers.len());
        present.count() as f64 / numbers.len().max(1) as f64
    }

    /// Part of a larger board lacks more of its numbers than a whole board with a few wrong ones.
    pub(super) fn is_numbered(&self) -> bool {
        self.numbering() >= 0.75
    }

    /// A corner of a larger board has numbers that are too high.
    pub(super) fn fits_its_area(&self) -> bool {
        let numbers = self.numbers();
        3 * numbers.partition_point(|&(number, _)| number as usize <= self.cells.len()) >= 2 * numbers.len()
    }

    /// Whether a frame of marks may have been taken for unvisited squares: on one side of an oblong, or on all sides.
    pub(super) fn may_have_frame(&self) -> bool {
        let is_blank = |first: usize, step: usize, count: usize| {
            let mut side = self.cells[first..].iter().step_by(step).take(count);
            side.all(|&cell| cell <= 0 && cell == self.cells[first])
        };
        let rows = [0, self.cells.len() - self.width].map(|first| is_blank(first, 1, self.width));
        let cols = [0, self.width - 1].map(|first| is_blank(first, self.width, self.height()));
        let sides = [rows, cols].concat();
        if self.is_square() { !sides.contains(&false) } else { sides.contains(&true) }
    }

    /// Whether its rows rise evenly, as those of a key to the squares do.
    pub(super) fn is_key(&self) -> bool {
        let rises = || {
            self.cells.chunks(self.width).flat_map(|row| row.array_windows().map(|[a, b]| b.wrapping_sub(*a)))
        };
        rises().min() == rises().max()
    }
}
