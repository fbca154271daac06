use std::fmt;

use super::{Size, Square};
use crate::error::{Error, Result};

/// The places of a board that are not squares. A board with any has sides of at most 64.
///
/// ```
/// use knight_batch::{Batch, Holes, Settings, Square};
///
/// let mut settings = Settings::new(42);
/// settings.holes = Holes::new([settings.board.square("d4")?, settings.board.square("e5")?])?;
/// assert!(settings.holes.contains(Square::new(4, 3)));
/// assert!(Batch::new(settings).run()?.histogram().all(|(length, _)| length <= 62));
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Holes {
    /// A bit for each column. A fixed size is what keeps `Settings` `Copy`.
    rows: [u64; Self::LONGEST_SIDE as usize],
}

impl Holes {
    /// A full board.
    pub const NONE: Self = Self { rows: [0; Self::LONGEST_SIDE as usize] };
    pub(super) const LONGEST_SIDE: u16 = 64;

    /// Holes in these places, whose rows and columns are below 64.
    pub fn new(places: impl IntoIterator<Item = Square>) -> Result<Self> {
        let mut holes = Self::NONE;
        for place in places {
            if place.row.max(place.col) >= Self::LONGEST_SIDE {
                return Err(Error::invalid("--holes", place, "a row and a column below 64"));
            }
            holes.rows[usize::from(place.row)] |= 1 << place.col;
        }
        Ok(holes)
    }

    /// Whether this place is a hole.
    #[inline]
    pub fn contains(&self, place: Square) -> bool {
        place.row.max(place.col) < Self::LONGEST_SIDE
            && self.rows[usize::from(place.row)] >> place.col & 1 == 1
    }

    /// The holes, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let rows = (0..Self::LONGEST_SIDE).filter(|&row| self.rows[usize::from(row)] != 0);
        let places = rows.flat_map(|row| (0..Self::LONGEST_SIDE).map(move |col| Square::new(row, col)));
        places.filter(|&place| self.contains(place))
    }

    /// The holes with these algebraic names.
    pub fn named(names: impl IntoIterator<Item = impl AsRef<str>>, board: Size) -> Result<Self> {
        let place = |name: &str| {
            Self::check_room(board)?;
            board.algebraic(name).map_err(|error| error.for_option("--holes"))
        };
        Self::new(names.into_iter().map(|name| place(name.as_ref())).collect::<Result<Vec<_>>>()?)
    }

    pub(crate) fn count(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub(crate) fn check_room(board: Size) -> Result<()> {
        if board.longer_side() > Self::LONGEST_SIDE {
            return Err(Error::invalid("--board", board, "sides up to 64 for a board with holes"));
        }
        Ok(())
    }
}

impl fmt::Debug for Holes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
