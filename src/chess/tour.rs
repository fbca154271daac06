use std::fmt;

use super::{Path, Square};

/// How a tour ended, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Some squares were never visited.
    Stuck,
    /// Every square was visited.
    Complete,
    /// Complete, and ending a move from the start.
    Perfect,
}

impl Kind {
    /// `stuck`, `complete` or `perfect`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stuck => "stuck",
            Self::Complete => "complete",
            Self::Perfect => "perfect",
        }
    }

    /// What follows a tour's length: " (a perfect tour)", " (a complete tour)" or nothing.
    pub fn remark(self) -> String {
        if self == Self::Stuck { String::new() } else { format!(" (a {self} tour)") }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One walk of a batch, from its start until the piece has no legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    pub(crate) number: u64,
    pub(crate) path: Path,
}

impl Tour {
    /// The tour's place in its batch, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The tour's squares with their board.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The squares in the order visited, the start included.
    pub fn squares(&self) -> &[Square] {
        self.path.squares()
    }

    /// The number of squares visited, the start included.
    pub fn length(&self) -> u32 {
        self.path.length()
    }

    /// How the tour ended.
    pub fn kind(&self) -> Kind {
        self.path.kind()
    }
}
