//! Whether a graph has two colours that every move changes, and the one place where they are counted.

use super::{Graph, Leap, Size, Square};

/// Gives each square of a graph the colour 0 or 1, so that every move changes it.
#[derive(Clone, Debug)]
pub(crate) struct Colouring(Source);

#[derive(Clone, Debug)]
enum Source {
    /// One leap on a flat board always has two colours, which follow from the coordinates.
    Formula(Leap),
    /// By place in reading order.
    Table(Size, Vec<u8>),
}

const UNPAINTED: u8 = 2;

/// How many of some squares have each colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Balance(pub(crate) [usize; 2]);

impl Graph {
    /// `None` if the piece can come back to a square in an odd number of moves. It may take a pass over the board.
    pub(crate) fn colouring(&self) -> Option<Colouring> {
        if let Some(leap) = self.flat_leap() {
            return Some(Colouring(Source::Formula(leap)));
        }
        let (size, mut is_reached) = (self.size(), self.marks(&[]));
        let mut colours = vec![UNPAINTED; size.area() as usize];
        for first in self.squares() {
            for square in self.flood(first, &mut is_reached) {
                let mut is_beside = [false; 3];
                self.neighbours(square).for_each(|to| is_beside[usize::from(colours[size.index(to)])] = true);
                if is_beside[0] && is_beside[1] {
                    return None;
                }
                colours[size.index(square)] = u8::from(is_beside[0]);
            }
        }
        Some(Colouring(Source::Table(size, colours)))
    }
}

impl Colouring {
    #[inline]
    pub(crate) fn of(&self, square: Square) -> usize {
        match &self.0 {
            Source::Formula(leap) => leap.colour(square),
            Source::Table(size, colours) => colours[size.index(square)].into(),
        }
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
