use std::fmt;
use std::str::FromStr;

use crate::chess::{Size, Square, SquareName};
use crate::error::{Error, Result};

/// Where each tour starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// Always on this square.
    Square(Square),
    /// On a square drawn afresh for each tour.
    Random,
    /// On every square in turn, in reading order.
    All,
}

impl Start {
    /// Reads `random`, `all`, `center`, or a square of `board` in either notation.
    ///
    /// ```
    /// use knight_batch::{Square, Start};
    ///
    /// let board = "8x8".parse()?;
    /// assert_eq!(Start::parse("b1", board)?, Start::Square(Square::new(7, 1)));
    /// assert_eq!(Start::parse("all", board)?, Start::All);
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn parse(text: &str, board: Size) -> Result<Self> {
        text.parse::<StartName>()?.on(board)
    }

    /// As a `Command:` line spells it.
    pub fn name(self, board: Size) -> String {
        match self {
            Self::Square(square) => board.name(square),
            Self::Random => "random".into(),
            Self::All => "all".into(),
        }
    }

    /// To follow "from" in a sentence.
    pub fn in_words(self, board: Size) -> String {
        match self {
            Self::Square(square) => board.name(square),
            Self::Random => "a random start".into(),
            Self::All => "every start".into(),
        }
    }

    /// The square, if it is always the same one.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Square(square) => Some(square),
            Self::Random | Self::All => None,
        }
    }
}

/// A start as it was typed. Which square `a8` is depends on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartName {
    /// See [`Start::Square`].
    Square(SquareName),
    /// The square at half the rows and half the columns, rounded down and counted from 0.
    Center,
    /// See [`Start::Random`].
    Random,
    /// See [`Start::All`].
    All,
}

impl StartName {
    /// The start that this names on `board`.
    pub fn on(&self, board: Size) -> Result<Start> {
        match self {
            Self::Square(name) => {
                board.locate(name).map(Start::Square).map_err(|error| error.for_option("--start"))
            }
            Self::Center => Ok(Start::Square(Square::new(board.rows() / 2, board.cols() / 2))),
            Self::Random => Ok(Start::Random),
            Self::All => Ok(Start::All),
        }
    }
}

impl FromStr for StartName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "center" | "centre" => Ok(Self::Center),
            "random" => Ok(Self::Random),
            "all" => Ok(Self::All),
            _ => text.parse().map(Self::Square).map_err(|_| {
                Error::invalid("--start", text, format!("{}, center, random or all", SquareName::ACCEPTED))
            }),
        }
    }
}

impl fmt::Display for StartName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Square(name) => name.fmt(f),
            Self::Center => f.write_str("center"),
            Self::Random => f.write_str("random"),
            Self::All => f.write_str("all"),
        }
    }
}
