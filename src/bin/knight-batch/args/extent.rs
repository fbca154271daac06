//! A board as `--board` names it.

use std::fmt;
use std::str::FromStr;

use knight_batch::{Error, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Finite(Size),
    Unbounded,
}

impl Extent {
    /// For the commands that need a graph.
    pub fn size(self) -> Result<Size, Error> {
        match self {
            Self::Finite(size) => Ok(size),
            Self::Unbounded => Err(Error::invalid(
                "--board",
                self,
                "a size such as 8x8, since only the batch, replay and sweep take inf",
            )),
        }
    }
}

impl FromStr for Extent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("inf") {
            Ok(Self::Unbounded)
        } else {
            text.parse().map(Self::Finite)
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(size) => size.fmt(f),
            Self::Unbounded => f.write_str("inf"),
        }
    }
}
