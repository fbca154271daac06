use std::collections::VecDeque;
use std::fmt;

use super::{Holes, Kind, Leap, Piece, Size, Square, Step, Wrap};
use crate::error::{Error, Result};

/// The squares of a board, and a piece's moves between them. It is a rule and not a table, so it
/// is as small for a million squares as for nine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    size: Size,
    wrap: Option<Wrap>,
    piece: Piece,
    holes: Holes,
    square_count: u32,
}

/// A turn or a reflection of the rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Symmetry {
    size: Size,
    /// Bit 0 reverses the rows, bit 1 the columns, and then bit 2 swaps rows with columns.
    flips: u8,
}

impl Symmetry {
    pub(crate) fn image(self, Square { row, col }: Square) -> Square {
        let row = if self.flips & 1 == 0 { row } else { self.size.rows() - 1 - row };
        let col = if self.flips & 2 == 0 { col } else { self.size.cols() - 1 - col };
        if self.flips & 4 == 0 { Square::new(row, col) } else { Square::new(col, row) }
    }

    pub(crate) fn is_reflection(self) -> bool {
        self.flips.count_ones() % 2 == 1
    }
}

impl Graph {
    /// Fails unless the holes are on the board, and leave a square.
    pub fn new(size: Size, piece: Piece, holes: Holes) -> Result<Self> {
        let graph = Self::unchecked(size, piece, holes);
        graph.validate().map(|()| graph)
    }

    /// Holes that come from outside the library need [`Self::validate`].
    pub(crate) fn unchecked(size: Size, piece: Piece, holes: Holes) -> Self {
        Self { size, wrap: None, piece, holes, square_count: size.area().saturating_sub(holes.count()) }
    }

    /// A knight on a full rectangle.
    pub fn plain(size: Size) -> Self {
        Self::unchecked(size, Piece::KNIGHT, Holes::NONE)
    }

    /// The same squares, with another piece.
    #[must_use]
    pub fn with_piece(self, piece: Piece) -> Self {
        Self { piece, ..self }
    }

    /// The same squares and piece, with these edges joined. `None` makes the board flat.
    #[must_use]
    pub fn with_wrap(self, wrap: Option<Wrap>) -> Self {
        Self { wrap, ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        if !self.has_holes() {
            return Ok(());
        }
        Holes::check_room(self.size)?;
        if let Some(hole) = self.holes.iter().find(|&hole| !self.size.contains(hole)) {
            return Err(Error::invalid("--holes", hole, self.size.accepted_squares()));
        }
        if self.square_count == 0 {
            return Err(Error::new(format!(
                "--holes names the whole {} board; one square must be left",
                self.size
            )));
        }
        Ok(())
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The edges that are joined, if any are.
    #[inline]
    pub fn wrap(&self) -> Option<Wrap> {
        self.wrap
    }

    /// Whether the last row is followed by the first, and whether the last column is.
    pub(crate) fn loops(&self) -> [bool; 2] {
        [self.wrap == Some(Wrap::Torus), self.wrap.is_some()]
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// The places that are not squares.
    pub fn holes(&self) -> &Holes {
        &self.holes
    }

    /// Whether any place is not a square.
    pub fn has_holes(&self) -> bool {
        self.square_count < self.size.area()
    }

    /// Whether this is [`Self::plain`], which is all that the rectangle's theorems are about.
    pub(crate) fn is_plain(&self) -> bool {
        self.flat_leap() == Some(Leap::KNIGHT) && !self.has_holes()
    }

    /// The piece's leap, if it has only one and the board is flat.
    pub(crate) fn flat_leap(&self) -> Option<Leap> {
        if self.wrap.is_none() { self.piece.only_leap() } else { None }
    }

    /// The length of a complete tour.
    pub fn square_count(&self) -> u32 {
        self.square_count
    }

    /// Whether this place is on the board, and no hole.
    #[inline]
    pub fn contains(&self, place: Square) -> bool {
        self.size.contains(place) && !self.holes.contains(place)
    }

    /// The squares, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        self.size.places().filter(|&place| !self.holes.contains(place))
    }

    /// The first square in reading order.
    pub fn first_square(&self) -> Square {
        // Settings that have not been validated yet may have no square.
        self.squares().next().unwrap_or(Square::new(0, 0))
    }

    /// `place`, or an error that blames this `option` if it is not a square.
    pub fn require(&self, place: Square, option: &str) -> Result<Square> {
        if !self.size.contains(place) {
            Err(Error::invalid(option, place, self.size.accepted_squares()))
        } else if self.holes.contains(place) {
            let accepted =
                format!("a square such as {}, but that is a hole", self.size.name(self.first_square()));
            Err(Error::invalid(option, self.size.name(place), accepted))
        } else {
            Ok(place)
        }
    }

    /// Where this step lands, unless that is off the board, a hole, or where it began.
    #[inline]
    pub(crate) fn leap(&self, from: Square, step: Step) -> Option<Square> {
        let (mut row, mut col) =
            (i64::from(from.row) + i64::from(step.0), i64::from(from.col) + i64::from(step.1));
        let [rows_loop, cols_loop] = self.loops();
        if rows_loop {
            row = row.rem_euclid(self.size.rows().into());
        }
        if cols_loop {
            col = col.rem_euclid(self.size.cols().into());
        }
        self.size.at(row, col).filter(|&to| to != from && !self.holes.contains(to))
    }

    /// The squares a move away, once each and in reading order.
    #[inline]
    pub fn neighbours(&self, from: Square) -> impl Iterator<Item = Square> + Clone {
        let (flat_steps, wrapped) = if self.wrap.is_some() && self.is_in_reach_of_an_edge(from) {
            (&[][..], self.wrapped_neighbours(from))
        } else {
            (self.piece.steps(), Vec::new())
        };
        let on_flat_board = move |&(down, right): &Step| {
            let row = from.row.wrapping_add_signed(down.into());
            let to = Square::new(row, from.col.wrapping_add_signed(right.into()));
            self.contains(to).then_some(to)
        };
        flat_steps.iter().filter_map(on_flat_board).chain(wrapped)
    }

    fn is_in_reach_of_an_edge(&self, Square { row, col }: Square) -> bool {
        let reach = self.piece.reach() as u16;
        row.min(col) < reach
            || row >= self.size.rows().saturating_sub(reach)
            || col >= self.size.cols().saturating_sub(reach)
    }

    /// Across a joined edge, steps land out of order, and several may land alike.
    fn wrapped_neighbours(&self, from: Square) -> Vec<Square> {
        let mut squares = Vec::with_capacity(self.piece.steps().len());
        squares.extend(self.piece.steps().iter().filter_map(|&step| self.leap(from, step)));
        squares.sort_unstable();
        squares.dedup();
        squares
    }

    /// Whether a move joins these two squares.
    #[inline]
    pub fn are_neighbours(&self, a: Square, b: Square) -> bool {
        self.piece.can_leap(a.row.abs_diff(b.row).into(), a.col.abs_diff(b.col).into())
            || self.wrap.is_some() && self.steps_between(a, b).next().is_some()
    }

    /// There may be several on a wrapped board.
    pub(crate) fn steps_between(&self, from: Square, to: Square) -> impl Iterator<Item = Step> {
        self.piece.steps().iter().copied().filter(move |&step| self.leap(from, step) == Some(to))
    }

    /// The kind of a walk of `length` squares that has no move left.
    #[inline]
    pub fn kind(&self, length: u32, first: Square, last: Square) -> Kind {
        if length < self.square_count {
            Kind::Stuck
        } else if self.are_neighbours(first, last) {
            Kind::Perfect
        } else {
            Kind::Complete
        }
    }

    /// The squares that moves lead to from `from` without entering one that `is_taken`, nearest first. It takes
    /// them as it goes, `from` included. `is_taken` is by place in reading order.
    pub(crate) fn flood(&self, from: Square, is_taken: &mut [bool]) -> impl Iterator<Item = Square> {
        let mut take = |square: &Square| !std::mem::replace(&mut is_taken[self.size.index(*square)], true);
        let mut waiting = VecDeque::from_iter(Some(from).filter(&mut take));
        std::iter::from_fn(move || {
            let square = waiting.pop_front()?;
            self.neighbours(square).filter(&mut take).for_each(|next| waiting.push_back(next));
            Some(square)
        })
    }

    /// By place in reading order, whether it is one of `squares`.
    pub(crate) fn marks(&self, squares: &[Square]) -> Vec<bool> {
        let mut marks = vec![false; self.size.area() as usize];
        squares.iter().for_each(|&square| marks[self.size.index(square)] = true);
        marks
    }

    /// The first square, but for those `visited`, that no moves over the others lead to from `from`.
    pub(crate) fn first_unreachable(&self, from: Square, visited: &[Square]) -> Option<Square> {
        let mut is_reached = self.marks(visited);
        self.flood(from, &mut is_reached).for_each(drop);
        self.squares().find(|&square| !is_reached[self.size.index(square)])
    }

    /// Those of the rectangle's that take holes to holes and joined edges to joined edges, the identity included.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let [rows_loop, cols_loop] = self.loops();
        let count = if self.size.rows() == self.size.cols() && rows_loop == cols_loop { 8 } else { 4 };
        let all = (0..count).map(|flips| Symmetry { size: self.size, flips });
        all.filter(|symmetry| self.holes.iter().all(|hole| self.holes.contains(symmetry.image(hole))))
    }

    /// The algebraic names of the holes, in reading order.
    pub fn hole_names(&self) -> Vec<String> {
        self.holes.iter().map(|hole| self.size.name(hole)).collect()
    }
}

/// To follow "on" in a sentence: "8x8", "8x8 less 2 holes", or "the 8x8 torus".
impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.wrap {
            None => write!(f, "{}", self.size)?,
            Some(wrap) => write!(f, "the {} {wrap}", self.size)?,
        }
        match self.holes.count() {
            0 => Ok(()),
            1 => write!(f, " less 1 hole"),
            holes => write!(f, " less {holes} holes"),
        }
    }
}
