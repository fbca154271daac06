use std::fmt;
use std::str::FromStr;

use super::Strategy;
use crate::chess::Piece;
use crate::error::{Error, Result};

/// Which of the moves that the strategy keeps is made.
///
/// ```
/// use knight_batch::{Kind, Settings, Strategy, replay};
///
/// let mut textbook = Settings::new(0);
/// (textbook.strategy, textbook.ties) = (Strategy::Warnsdorff, "01234567".parse()?);
/// assert_eq!(replay(&textbook, 1)?.kind(), Kind::Complete);
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// One that is drawn.
    #[default]
    Random,
    /// The first in reading order of their destinations.
    Reading,
    /// The first by this order of the move types 0 to 7, each of which comes once. The piece must be one leap with
    /// eight moves.
    Types([u8; 8]),
}

const ACCEPTED: &str = "random, reading, or the digits 0 to 7 once each, such as 01234567";

impl Ties {
    /// Whether no move is drawn.
    pub fn are_fixed(self) -> bool {
        self != Self::Random
    }

    /// Whether this strategy leaves its ties to be broken so. `scan` draws its own order.
    pub fn suit(self, strategy: Strategy) -> bool {
        strategy != Strategy::Scan || !self.are_fixed()
    }

    /// What follows a strategy's name in a sentence: " with --ties reading", or nothing if they are drawn.
    pub fn remark(self) -> String {
        if self.are_fixed() { format!(" with --ties {self}") } else { String::new() }
    }

    pub(super) fn validate(self, piece: Piece) -> Result<()> {
        let Self::Types(order) = self else { return Ok(()) };
        if !(0..8).all(|move_type| order.contains(&move_type)) {
            return Err(Error::invalid("--ties", self, ACCEPTED));
        }
        if piece.move_types().is_none() {
            let accepted = format!(
                "reading or random, because digits need one leap with eight moves, which the {} is not",
                piece.noun()
            );
            return Err(Error::invalid("--ties", self, accepted));
        }
        Ok(())
    }
}

impl FromStr for Ties {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_bytes() {
            b"random" => Ok(Self::Random),
            b"reading" => Ok(Self::Reading),
            digits if digits.len() == 8 && (b'0'..=b'7').all(|digit| digits.contains(&digit)) => {
                Ok(Self::Types(std::array::from_fn(|place| digits[place] - b'0')))
            }
            _ => Err(Error::invalid("--ties", text, ACCEPTED)),
        }
    }
}

impl fmt::Display for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Reading => f.write_str("reading"),
            Self::Types(order) => order.iter().try_for_each(|move_type| write!(f, "{move_type}")),
        }
    }
}
