//! Two colours that every move changes, and the one place where they are counted.

use super::{Graph, Piece, Square};

/// Gives each square of a graph the colour 0 or 1, so that every move changes it.
#[derive(Clone, Debug)]
pub(crate) struct Colouring(Piece);

/// How many of some squares have each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Balance(pub(crate) [usize; 2]);

impl Graph {
    pub(crate) fn colouring(&self) -> Colouring {
        Colouring(self.piece())
    }
}

impl Colouring {
    #[inline]
    pub(crate) fn of(&self, square: Square) -> usize {
        self.0.colour(square)
    }

    pub(crate) fn balance(&self, squares: impl IntoIterator<Item = Square>) -> Balance {
        let mut counts = [0; 2];
        squares.into_iter().for_each(|square| counts[self.of(square)] += 1);
        Balance(counts)
    }
}

impl Balance {
    /// The colour with more squares, or 0 if they are as many.
    pub(crate) fn commoner(self) -> usize {
        usize::from(self.0[1] > self.0[0])
    }

    /// The most squares of a path that begins on the `first` colour.
    pub(crate) fn longest_path(self, first: usize) -> usize {
        (2 * self.0[first]).min(2 * self.0[1 - first] + 1)
    }

    /// The colour that a path over all the squares ends on, if one can begin on the `first` colour.
    pub(crate) fn last_colour(self, first: usize) -> Option<usize> {
        let squares = self.0[0] + self.0[1];
        (self.longest_path(first) == squares).then_some((first + squares + 1) % 2)
    }

    /// Whether a cycle can have all the squares.
    pub(crate) fn is_even(self) -> bool {
        self.0[0] == self.0[1]
    }
}
