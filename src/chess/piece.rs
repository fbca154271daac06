use std::fmt;
use std::str::FromStr;

use super::Square;
use crate::error::{Error, Result};

/// A move, as rows down and columns right.
pub(crate) type Step = (i8, i8);

/// A leaper: it jumps so many squares one way and so many the other, over anything between.
///
/// ```
/// use knight_batch::Piece;
///
/// assert_eq!("zebra".parse::<Piece>()?, Piece::new(3, 2)?);
/// assert_eq!(Piece::new(2, 1)?, Piece::KNIGHT);
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    short: i8,
    long: i8,
}

const ACCEPTED: &str = "wazir, knight, camel, zebra, giraffe, antelope, or a leap such as 2,3 with each part from 0 to 9 and not both 0";

impl Piece {
    /// The chess knight, which leaps 1,2.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("wazir", Self { short: 0, long: 1 }),
        ("knight", Self::KNIGHT),
        ("camel", Self { short: 1, long: 3 }),
        ("zebra", Self { short: 2, long: 3 }),
        ("giraffe", Self { short: 1, long: 4 }),
        ("antelope", Self { short: 3, long: 4 }),
    ];

    /// The [move types](Self::move_types), in reading order of where they land.
    pub(crate) const TYPES_IN_READING_ORDER: [usize; 8] = [2, 1, 3, 0, 4, 7, 5, 6];

    /// The piece that leaps `a` one way and `b` the other. Each is 0 to 9, and not both 0.
    pub fn new(a: u8, b: u8) -> Result<Self> {
        if !(1..=9).contains(&a.max(b)) {
            return Err(Error::invalid("--piece", format!("{a},{b}"), ACCEPTED));
        }
        Ok(Self { short: a.min(b) as i8, long: a.max(b) as i8 })
    }

    /// The most rows or columns that a move crosses.
    pub(crate) fn reach(self) -> usize {
        self.long as usize
    }

    /// A straight or diagonal leaper has only four.
    pub(crate) fn has_eight_moves(self) -> bool {
        0 < self.short && self.short < self.long
    }

    /// The types 0 to 7 that `scan` tries: anticlockwise, from a little up and far right.
    #[inline]
    pub(crate) fn move_types(self) -> [Step; 8] {
        let Self { short: a, long: b } = self;
        [(-a, b), (-b, a), (-b, -a), (-a, -b), (a, -b), (b, -a), (b, a), (a, b)]
    }

    /// Each move once, in reading order of where it lands.
    #[inline]
    pub(crate) fn steps(self) -> impl Iterator<Item = Step> + Clone {
        let in_reading_order: &[usize] = if self.has_eight_moves() {
            &Self::TYPES_IN_READING_ORDER
        } else if self.short == 0 {
            &[1, 3, 0, 5]
        } else {
            &[2, 0, 4, 6]
        };
        let types = self.move_types();
        in_reading_order.iter().map(move |&move_type| types[move_type])
    }

    /// Whether it can cross this many rows and this many columns in one move.
    #[inline]
    pub fn can_leap(self, rows: u64, cols: u64) -> bool {
        (rows.min(cols), rows.max(cols)) == (self.short as u64, self.long as u64)
    }

    /// One of two classes, 0 for the top-left corner's, that every move changes. For a knight they
    /// are the squares' colours. A camel stays on its colour, but changes the parity of its row.
    pub(crate) fn colour(self, square: Square) -> usize {
        // A leap that is even both ways is a smaller leap on a board of larger squares.
        let scale = (self.short | self.long).trailing_zeros();
        let col = if (self.short ^ self.long) >> scale & 1 == 1 { square.col } else { 0 };
        usize::from((square.row ^ col) >> scale & 1)
    }

    /// Whether [`Self::colour`] is the chequered pattern that a player sees.
    pub(crate) fn changes_colour(self) -> bool {
        (self.short + self.long) % 2 == 1
    }

    fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(_, piece)| piece == self).map(|(name, _)| name)
    }

    /// What a sentence calls it.
    pub fn noun(self) -> String {
        self.name().map_or_else(|| format!("({self})-leaper"), String::from)
    }

    /// A move as a sentence calls it: "a knight's move", "an antelope's move".
    pub fn a_move(self) -> String {
        let noun = self.noun();
        format!("{} {noun}'s move", if noun.starts_with('a') { "an" } else { "a" })
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let leap = |(a, b): (&str, &str)| Self::new(a.trim().parse().ok()?, b.trim().parse().ok()?).ok();
        (named.map(|(_, piece)| piece))
            .or_else(|| text.split_once(',').and_then(leap))
            .ok_or_else(|| Error::invalid("--piece", text, ACCEPTED))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => write!(f, "{},{}", self.short, self.long),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_lists_each_leap_once_in_reading_order_and_always_changes_colour() {
        for piece in (0..=9).flat_map(|a| (1..=9).map(move |b| Piece::new(a, b).unwrap())) {
            let all = (-9..=9i8).flat_map(|down| (-9..=9i8).map(move |right| (down, right)));
            let leaps = all.filter(|(down, right)| {
                piece.can_leap(down.unsigned_abs().into(), right.unsigned_abs().into())
            });
            assert!(piece.steps().eq(leaps), "{piece}");
            for ((down, right), at) in piece.steps().flat_map(|step| (9..30).map(move |at| (step, at))) {
                let to = Square::new((at + down) as u16, (2 * at + right) as u16);
                assert_ne!(piece.colour(Square::new(at as u16, 2 * at as u16)), piece.colour(to), "{piece}");
            }
            assert_eq!(piece.to_string().parse::<Piece>().unwrap(), piece);
        }
    }
}
