use std::fmt;
use std::str::FromStr;

use super::square::{Coordinates, push_file_name};
use super::{Square, SquareName};
use crate::error::{Error, Result};

/// A board's rows and columns, each from 1 to 1000.
///
/// ```
/// use knight_batch::{Size, Square};
///
/// let board: Size = "5x7".parse()?;
/// assert_eq!(board.square("g1")?, Square::new(4, 6));
/// assert_eq!(board.name(Square::new(0, 0)), "a5");
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

const ACCEPTED: &str = "rows x columns such as 8x8 or 5x7, or one side such as 8, with sides from 1 to 1000";

impl Size {
    /// 8x8.
    pub const CHESSBOARD: Self = Self { rows: 8, cols: 8 };
    /// The most rows or columns.
    pub const MAX_SIDE: u16 = 1000;

    /// A board of `rows` by `cols`.
    pub fn new(rows: u16, cols: u16) -> Result<Self> {
        let size = Self { rows, cols };
        let fits = rows.min(cols) >= 1 && rows.max(cols) <= Self::MAX_SIDE;
        fits.then_some(size).ok_or_else(|| Error::invalid("--board", size, ACCEPTED))
    }

    /// A square board that only a kernel sees, which may be larger than a user's.
    pub(crate) fn private(side: u16) -> Self {
        Self { rows: side, cols: side }
    }

    /// The number of rows.
    pub fn rows(self) -> u16 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> u16 {
        self.cols
    }

    /// Reads a square of this board, as `row,col` or in algebraic notation.
    pub fn square(self, text: &str) -> Result<Square> {
        self.locate(&text.parse()?)
    }

    /// The square that `name` stands for on this board.
    pub fn locate(self, name: &SquareName) -> Result<Square> {
        let square = match name.coordinates {
            Coordinates::RowCol(row, col) => self.at(row, col),
            Coordinates::FileRank(file, rank) => self.at(i64::from(self.rows) - i64::from(rank), file.into()),
        };
        square.ok_or_else(|| Error::invalid("a square", &name.typed, self.accepted_squares()))
    }

    /// Reads one square of a list, where a comma cannot be part of a name.
    pub fn algebraic(self, name: &str) -> Result<Square> {
        let square = if name.contains(',') { None } else { self.square(name).ok() };
        square.ok_or_else(|| {
            let last = self.name(Square::new(0, self.cols - 1));
            Error::invalid(
                "a square",
                name,
                format!("squares of the {self} board from a1 to {last}, between commas or spaces"),
            )
        })
    }

    /// The algebraic name of a square of this board.
    pub fn name(self, square: Square) -> String {
        let mut name = String::new();
        self.push_name(square, &mut name);
        name
    }

    fn push_name(self, square: Square, text: &mut String) {
        push_file_name(square.col, text);
        text.push_str(itoa::Buffer::new().format(i32::from(self.rows) - i32::from(square.row)));
    }

    /// The names of `squares`, with a space between each two.
    pub fn names(self, squares: &[Square]) -> String {
        let mut names = String::new();
        for &square in squares {
            self.push_name(square, &mut names);
            names.push(' ');
        }
        names.pop();
        names
    }

    /// Words for an error, about the squares that this board has.
    pub fn accepted_squares(self) -> String {
        let last = Square::new(self.rows - 1, self.cols - 1);
        format!(
            "a square of the {self} board (a1 to {}{}, or row,col from 0,0 to {last})",
            Square::file_name(last.col),
            self.rows
        )
    }

    /// The rectangle's places, holes and all. A [`Graph`](super::Graph) knows how many are squares.
    pub fn area(self) -> u32 {
        u32::from(self.rows) * u32::from(self.cols)
    }

    /// The greater of the rows and the columns.
    pub fn longer_side(self) -> u16 {
        self.rows.max(self.cols)
    }

    #[inline]
    pub(crate) fn contains(self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    /// The square at these coordinates, if the board has one.
    #[inline]
    pub fn at(self, row: i64, col: i64) -> Option<Square> {
        let square = Square::new(row.try_into().ok()?, col.try_into().ok()?);
        self.contains(square).then_some(square)
    }

    /// A square's place in reading order.
    #[inline]
    pub(crate) fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.cols) + usize::from(square.col)
    }

    /// The place that has this `index` in reading order, from 0.
    #[inline]
    pub fn nth(self, index: usize) -> Square {
        let cols = usize::from(self.cols);
        Square::new((index / cols) as u16, (index % cols) as u16)
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square::new(row, col)))
    }

    /// Four times the squared distance from the middle of the board, which is a whole number.
    pub(crate) fn distance_from_centre(self, square: Square) -> i32 {
        let offset = |at: u16, side: u16| 2 * i32::from(at) - i32::from(side) + 1;
        offset(square.row, self.rows).pow(2) + offset(square.col, self.cols).pow(2)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let sides = rows.trim().parse().ok().zip(cols.trim().parse().ok());
        sides
            .and_then(|(rows, cols)| Self::new(rows, cols).ok())
            .ok_or_else(|| Error::invalid("--board", text, ACCEPTED))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_name_the_same_squares() {
        let board = Size::CHESSBOARD;
        assert_eq!(board.square("a8").unwrap(), Square::new(0, 0));
        assert_eq!(board.square("B1").unwrap(), board.square("7, 1").unwrap());
        for off_board in ["a9", "a0", "i1", "8,0", "-1,0", "a99999999999", "1,2,3", ""] {
            assert!(board.square(off_board).is_err(), "{off_board}");
        }
    }

    #[test]
    fn a_size_is_one_side_or_two() {
        assert_eq!("8".parse::<Size>().unwrap(), Size::CHESSBOARD);
        assert_eq!("1X1000".parse::<Size>().unwrap().to_string(), "1x1000");
        for bad in ["0", "8x", "x8", "1001x1", "8x8x8", "-8", "70000"] {
            assert!(bad.parse::<Size>().is_err(), "{bad}");
        }
    }
}
