//! A piece's moves, numbered 0 to 7 in reading order of where they land on a flat board.
//!
//! A piece that leaps `short` and `long` reaches only four rows, with two squares in each: moves `2 * n`
//! and `2 * n + 1` share one. Move `7 - n` undoes move `n`. A piece with four moves has each of them twice.
//! The king reaches the wazir's rows and columns, with three, two and three moves to a row.

use crate::chess::{Leap, Piece};
use crate::kernel::vector::lanes::Lanes;

/// The move of a piece that stays where it is.
pub(super) const STAY: u8 = 15;

/// Rows down and columns right.
pub(super) type Step = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Moves {
    pub(super) short: i32,
    pub(super) long: i32,
    pub(super) steps: [Step; 8],
}

impl Moves {
    /// `None` unless it has one leap, or is the king. A set of moves is a byte here, and the test for a word to discard
    /// knows only draws from up to eight.
    pub(super) fn try_of(piece: Piece) -> Option<Self> {
        let (Leap { short, long }, steps) = match piece.only_leap() {
            Some(leap) => (leap, Leap::TYPES_IN_READING_ORDER.map(|index| leap.move_types()[index])),
            None if piece == Piece::KING => (Leap { short: 0, long: 1 }, piece.steps().try_into().ok()?),
            None => return None,
        };
        let steps = steps.map(|(down, right)| (down.into(), right.into()));
        Some(Self { short: short.into(), long: long.into(), steps })
    }

    pub(super) fn of(piece: Piece) -> Self {
        Self::try_of(piece).expect("the layout suits the piece")
    }

    /// No step at all for [`STAY`].
    pub(super) fn step(&self, number: u8) -> Step {
        self.steps.get(usize::from(number)).copied().unwrap_or_default()
    }

    /// A table by move, whose entries are the low bytes of what `entry` gives.
    pub(super) fn table<V: Lanes>(&self, cpu: V::Cpu, entry: impl Fn(Step) -> i32) -> V {
        V::table(cpu, |number| entry(self.step(number)) as u8)
    }

    /// By move: its bit in a [`MoveSet`](super::pick::MoveSet), or none if an earlier move has the same step.
    pub(super) fn bits<V: Lanes>(&self, cpu: V::Cpu) -> [V; 8] {
        let is_first = |number: usize| !self.steps[..number].contains(&self.steps[number]);
        std::array::from_fn(|number| V::splat(cpu, u8::from(is_first(number)) << number))
    }
}
