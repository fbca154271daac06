use std::fmt;
use std::str::FromStr;

use super::{Leap, Step};
use crate::error::{Error, Result};

/// A piece that has one or more leaps. Each jumps so many squares one way and so many the other, over anything between.
///
/// ```
/// use knight_batch::Piece;
///
/// assert_eq!("zebra".parse::<Piece>()?, Piece::new(3, 2)?);
/// assert_eq!(Piece::new(2, 1)?, Piece::KNIGHT);
/// assert_eq!("camel+knight".parse::<Piece>()?.to_string(), "gnu");
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    /// A bit for each leap, as [`bit`] gives it.
    leaps: u128,
    /// The first `move_count` are its moves, in reading order of where they land on a flat board.
    steps: [Step; Self::MOST_MOVES],
    move_count: usize,
}

const ACCEPTED: &str = "wazir, knight, camel, zebra, giraffe, antelope, king, gnu, fiveleaper, or a leap such as 2,3 with each part from 0 to 9 and not both 0; or several of these, joined by +";
const LONGEST_LEAP: i8 = 9;

/// A leap's place in a set of them. Read as two digits, its sides put the leaps in ascending order.
const fn bit(a: i8, b: i8) -> u128 {
    if a < b { 1 << (10 * a + b) } else { 1 << (10 * b + a) }
}

impl Piece {
    /// The chess knight, which leaps 1,2.
    pub const KNIGHT: Self = Self::of_leaps(bit(1, 2)).unwrap();
    /// The chess king, which leaps 0,1 and 1,1.
    pub const KING: Self = Self::of_leaps(bit(0, 1) | bit(1, 1)).unwrap();

    pub(crate) const MOST_MOVES: usize = 24;

    const NAMED: [(&str, u128); 9] = [
        ("wazir", bit(0, 1)),
        ("knight", Self::KNIGHT.leaps),
        ("camel", bit(1, 3)),
        ("zebra", bit(2, 3)),
        ("giraffe", bit(1, 4)),
        ("antelope", bit(3, 4)),
        ("king", Self::KING.leaps),
        ("gnu", bit(1, 2) | bit(1, 3)),
        ("fiveleaper", bit(0, 5) | bit(3, 4)),
    ];

    /// The piece that leaps `a` one way and `b` the other. Each is 0 to 9, and not both 0.
    pub fn new(a: u8, b: u8) -> Result<Self> {
        format!("{a},{b}").parse()
    }

    /// `None` if they make too many moves.
    const fn of_leaps(leaps: u128) -> Option<Self> {
        let mut piece = Self { leaps, steps: [(0, 0); _], move_count: 0 };
        let mut down = -LONGEST_LEAP;
        while down <= LONGEST_LEAP {
            let mut right = -LONGEST_LEAP;
            while right <= LONGEST_LEAP {
                if leaps & bit(down.abs(), right.abs()) != 0 {
                    if piece.move_count == Self::MOST_MOVES {
                        return None;
                    }
                    piece.steps[piece.move_count] = (down, right);
                    piece.move_count += 1;
                }
                right += 1;
            }
            down += 1;
        }
        Some(piece)
    }

    /// In ascending order.
    pub(crate) fn leaps(self) -> impl Iterator<Item = Leap> {
        let digits = (0..100).filter(move |digits| self.leaps >> digits & 1 == 1);
        digits.map(|digits| Leap { short: digits / 10, long: digits % 10 })
    }

    /// Whether it has more than one leap.
    pub fn is_compound(self) -> bool {
        !self.leaps.is_power_of_two()
    }

    pub(crate) fn only_leap(self) -> Option<Leap> {
        let digits = self.leaps.trailing_zeros() as i8;
        (!self.is_compound()).then_some(Leap { short: digits / 10, long: digits % 10 })
    }

    /// The types 0 to 7 of `scan` and of ties by digits. Only one leap with eight moves has them.
    pub(crate) fn move_types(self) -> Option<[Step; 8]> {
        self.only_leap().filter(|leap| leap.has_eight_moves()).map(Leap::move_types)
    }

    /// Each move once, in reading order of where it lands on a flat board.
    #[inline]
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps[..self.move_count]
    }

    /// The most rows or columns that a move crosses.
    pub(crate) fn reach(self) -> usize {
        self.steps[0].0.unsigned_abs().into()
    }

    /// Whether it can cross this many rows and this many columns in one move.
    #[inline]
    pub fn can_leap(self, rows: u64, cols: u64) -> bool {
        rows.max(cols) <= LONGEST_LEAP as u64 && self.leaps & bit(rows as i8, cols as i8) != 0
    }

    fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|&(_, leaps)| leaps == self.leaps).map(|(name, _)| name)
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

/// The set that a name or two numbers stand for.
fn leaps_of(part: &str) -> Option<u128> {
    let Some((a, b)) = part.split_once(',') else {
        let named = Piece::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(part.trim()));
        return named.map(|(_, leaps)| leaps);
    };
    let side = |text: &str| text.trim().parse().ok().filter(|side| (0..=LONGEST_LEAP).contains(side));
    let (a, b) = (side(a)?, side(b)?);
    (a.max(b) > 0).then(|| bit(a, b))
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let leaps = text.split('+').try_fold(0, |leaps, part| Some(leaps | leaps_of(part)?));
        Self::of_leaps(leaps.ok_or_else(|| Error::invalid("--piece", text, ACCEPTED))?).ok_or_else(|| {
            let accepted = format!(
                "fewer leaps, with up to {} moves in all: a straight or diagonal leap has four, and any other eight",
                Self::MOST_MOVES
            );
            Error::invalid("--piece", text, accepted)
        })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.write_str(name),
            None => f.write_str(&self.leaps().map(|leap| leap.to_string()).collect::<Vec<_>>().join("+")),
        }
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({self})")
    }
}
