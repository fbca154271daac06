use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// A square, counted from row 0, column 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, from 0 at the top.
    pub row: u16,
    /// The column, from 0 at the left.
    pub col: u16,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// A column's letters: a to z, then aa, ab and so on.
    pub fn file_name(col: u16) -> String {
        let mut name = String::new();
        push_file_name(col, &mut name);
        name
    }

    /// The column that `letters` name, in either case. Saturates far beyond any board.
    #[inline]
    pub fn file_index(letters: &str) -> Option<u32> {
        let ordinal = letters.bytes().try_fold(0u32, |ordinal, letter| {
            let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
            Some(ordinal.saturating_mul(26).saturating_add(digit.into()))
        })?;
        ordinal.checked_sub(1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A square as it was typed, which may or may not be on some board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquareName {
    pub(super) typed: String,
    pub(super) coordinates: Coordinates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coordinates {
    RowCol(i64, i64),
    FileRank(u32, u32),
}

impl SquareName {
    pub(crate) const ACCEPTED: &str = "a square such as b1 or 7,1 (row,col from the top left)";
}

/// In the notation that it was typed in, but one spelling.
impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.coordinates {
            Coordinates::RowCol(row, col) => write!(f, "{row},{col}"),
            Coordinates::FileRank(file, rank) => write!(f, "{}{rank}", Square::file_name(file as u16)),
        }
    }
}

impl FromStr for SquareName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let coordinates = match text.split_once(',') {
            Some((row, col)) => (row.trim().parse().ok().zip(col.trim().parse().ok()))
                .map(|(row, col)| Coordinates::RowCol(row, col)),
            None => split_algebraic(text.trim()).map(|(file, rank)| Coordinates::FileRank(file, rank)),
        };
        let coordinates = coordinates.ok_or_else(|| Error::invalid("a square", text, Self::ACCEPTED))?;
        Ok(Self { typed: text.into(), coordinates })
    }
}

pub(super) fn push_file_name(col: u16, text: &mut String) {
    if col >= 26 {
        push_file_name(col / 26 - 1, text);
    }
    text.push(char::from(b'a' + (col % 26) as u8));
}

/// The column and the rank of a name such as `c3`, whether or not a board has that square.
fn split_algebraic(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let all_digits = digits.bytes().all(|digit| digit.is_ascii_digit());
    all_digits.then_some((Square::file_index(letters)?, digits.parse().unwrap_or(u32::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_after_z_count_like_spreadsheet_columns() {
        for (col, name) in [(0, "a"), (25, "z"), (26, "aa"), (701, "zz"), (702, "aaa"), (999, "all")] {
            assert_eq!(Square::file_name(col), name);
            assert_eq!(Square::file_index(&name.to_uppercase()), Some(col.into()));
        }
    }

    #[test]
    fn only_letters_then_digits_are_algebraic() {
        assert_eq!(split_algebraic("C13"), Some((2, 13)));
        for name in ["", "c", "3", "c3x", "c-3", "é3"] {
            assert_eq!(split_algebraic(name), None, "{name}");
        }
    }
}
