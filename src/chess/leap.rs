use std::fmt;

use super::Square;

/// A move, as rows down and columns right.
pub(crate) type Step = (i8, i8);

/// A jump of so many squares one way and so many the other, in any direction and over anything between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leap {
    pub(crate) short: i8,
    pub(crate) long: i8,
}

impl Leap {
    pub(crate) const KNIGHT: Self = Self { short: 1, long: 2 };

    /// The [move types](Self::move_types), in reading order of where they land on a flat board.
    pub(crate) const TYPES_IN_READING_ORDER: [usize; 8] = [2, 1, 3, 0, 4, 7, 5, 6];

    /// A straight or diagonal leap has only four.
    pub(crate) fn has_eight_moves(self) -> bool {
        0 < self.short && self.short < self.long
    }

    /// The types 0 to 7: anticlockwise, from a little up and far right.
    #[inline]
    pub(crate) fn move_types(self) -> [Step; 8] {
        let Self { short: a, long: b } = self;
        [(-a, b), (-b, a), (-b, -a), (-a, -b), (a, -b), (b, -a), (b, a), (a, b)]
    }

    /// One of two classes, 0 for the top-left corner's, that this leap changes on a flat board. For a knight they
    /// are the squares' colours. A camel stays on its colour, but changes the parity of its row.
    pub(crate) fn colour(self, square: Square) -> usize {
        // A leap that is even both ways is a smaller leap on a board of larger squares.
        let scale = (self.short | self.long).trailing_zeros();
        let col = if (self.short ^ self.long) >> scale & 1 == 1 { square.col } else { 0 };
        usize::from((square.row ^ col) >> scale & 1)
    }

    /// Whether [`Self::colour`] is the chequered pattern that a player sees.
    pub(super) fn changes_colour(self) -> bool {
        (self.short + self.long) % 2 == 1
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.short, self.long)
    }
}
