//! The state of a vector's worth of tours, laid out so that one vector holds the same field of all.

use crate::chess::Square;
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::kernel::vector::words::LaneGenerators;

/// The squares of one colour. A row has four of them, so a byte holds two rows, a nibble each.
pub(super) type HalfBoard<V> = [V; 4];

/// A square's byte is `PLACE_BIAS + 4 * row + col / 2`; its colour is known from the move number.
/// The bias makes the top bit mean "in the lower four rows", which blends and lookups test free.
pub(super) const PLACE_BIAS: u8 = 0x70;

/// What a place needs added to become a [stance](Block::stance), by the colour of the tour's start.
/// Both take away the bias, and the second goes a row down as well.
pub(super) const TO_STANCE: [u8; 2] = [0u8.wrapping_sub(PLACE_BIAS), 4u8.wrapping_sub(PLACE_BIAS)];

/// A place's bit in its byte. The leftmost square of a row is the highest bit of its nibble.
pub(super) fn bit_of(place: u8) -> u8 {
    1 << ((place % 8) ^ 3)
}

pub(super) fn place_of(square: Square) -> u8 {
    PLACE_BIAS + (4 * square.row + square.col / 2) as u8
}

/// Which byte of its half board a square is in, and its bit there.
pub(super) fn locate(square: Square) -> (usize, u8) {
    (usize::from(square.row / 2), bit_of(place_of(square)))
}

/// The column of a place of this colour, or of a [stance](Block::stance) in this half.
#[inline(always)]
pub(super) fn column_of(place: u8, colour: usize) -> u8 {
    2 * (place % 4) + (place / 4 + colour as u8) % 2
}

/// The square of this colour that a place stands for.
#[inline(always)]
pub(super) fn square_at(place: u8, colour: usize) -> Square {
    Square::new((place.wrapping_sub(PLACE_BIAS) / 4).into(), column_of(place, colour).into())
}

#[derive(Clone)]
pub(in crate::kernel::vector) struct Block<V> {
    /// The unvisited squares of the start's colour, and then of the other. The knight's own square
    /// is cleared as it leaves.
    pub(super) free: [HalfBoard<V>; 2],
    pub(super) place: V,
    /// One of [`TO_STANCE`].
    pub(super) to_stance: V,
    /// The block and the lane that each tour began in, which give its number.
    pub(super) origin: [V; 2],
    pub(super) generators: LaneGenerators<V>,
    /// The lanes that hold an unfinished tour. The others compute harmless nonsense.
    pub(super) walking: Mask,
}

impl<V: Lanes> Block<V> {
    pub(super) fn idle(cpu: V::Cpu) -> Self {
        let zero = V::zero(cpu);
        Self {
            free: [[zero; 4]; 2],
            place: zero,
            to_stance: zero,
            origin: [zero; 2],
            generators: LaneGenerators::new(cpu),
            walking: 0,
        }
    }

    /// An index that tells the knight's column, modulo 16. A knight that started on colour 1 has the
    /// column that one from colour 0 would have a row away, so one table serves both.
    #[inline(always)]
    pub(super) fn stance(&self) -> V {
        self.place + self.to_stance
    }

    #[inline(always)]
    pub(super) fn start_colour(&self, lane: usize) -> usize {
        usize::from(self.to_stance.bytes()[lane].wrapping_sub(TO_STANCE[0]) / 4)
    }

    /// Where in its lineup the tour in `lane` is.
    #[inline(always)]
    pub(super) fn offset(&self, lane: usize) -> usize {
        usize::from(self.origin[0].bytes()[lane]) * V::LANES + usize::from(self.origin[1].bytes()[lane])
    }

    /// Calls `each` on every field with a byte to a lane: ours, and the same one of `other`.
    #[inline(always)]
    pub(super) fn pair_fields(&mut self, other: &Self, mut each: impl FnMut(&mut V, &V)) {
        for (ours, theirs) in self.free.as_flattened_mut().iter_mut().zip(other.free.as_flattened()) {
            each(ours, theirs);
        }
        each(&mut self.place, &other.place);
        each(&mut self.to_stance, &other.to_stance);
        each(&mut self.origin[0], &other.origin[0]);
        each(&mut self.origin[1], &other.origin[1]);
    }
}
