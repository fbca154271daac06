use std::fmt;

use super::Step;

/// A square of the unbounded board, as seen from the start. It is spelled `-3,5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    /// Rows below the start.
    pub down: i32,
    /// Columns to the right of the start.
    pub right: i32,
}

impl Offset {
    /// Where every tour starts.
    pub const START: Self = Self { down: 0, right: 0 };

    #[inline]
    pub(crate) fn after(self, (down, right): Step) -> Self {
        Self { down: self.down + i32::from(down), right: self.right + i32::from(right) }
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.down, self.right)
    }
}
