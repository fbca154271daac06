//! The state of 32 tours, laid out so that one vector holds the same field of all of them.

use super::lanes::{Bytes, LANES};
use crate::chess::{Size, Square};
use crate::kernel::generator::Keys;

/// The squares of one colour. A row has four of them, so a byte holds two rows, a nibble each.
pub(super) type HalfBoard = [Bytes; 4];

/// A square's byte is `PLACE_BIAS + 4 * row + col / 2`; its colour is known from the move number.
/// The bias makes the top bit mean "in the lower four rows", which blends and lookups test free.
pub(super) const PLACE_BIAS: u8 = 0x70;

#[derive(Clone, Default)]
pub(super) struct Block {
    /// The unvisited squares, by colour. The knight's own square is cleared as it leaves.
    pub(super) free: [HalfBoard; 2],
    pub(super) place: Bytes,
    /// Four vectors of eight Xoshiro128++ generators, by word of state. Lane `l` has generator
    /// `l / 4` of vector `l % 4`: the one whose 32 bits lie over its byte.
    pub(super) generators: [[Bytes; 4]; 4],
    /// Each tour's number, less the pool's first.
    pub(super) offsets: [u16; LANES],
    /// A bit for each lane that holds an unfinished tour. The others compute harmless nonsense.
    pub(super) walking: u32,
}

impl Block {
    /// Knights on `start` of an empty board, as yet without generators.
    pub(super) fn at_start(board: Size, start: Square) -> Self {
        let place = |square: Square| (4 * square.row + square.col / 2) as u8;
        let mut free = [[0; 4]; 2];
        for square in board.squares() {
            free[square.colour()][usize::from(place(square) / 8)] |= 1 << (place(square) % 8);
        }
        Self {
            free: free.map(|half| half.map(Bytes::splat)),
            place: Bytes::splat(PLACE_BIAS + place(start)),
            ..Self::default()
        }
    }

    /// Starts `tours` tours: the one whose keys these are, which has `first_offset`, and the next.
    #[inline(always)]
    pub(super) fn restart(&mut self, start: &Self, keys: Keys, first_offset: usize, tours: usize) {
        self.free = start.free;
        self.place = start.place;
        self.offsets = std::array::from_fn(|lane| (first_offset + lane) as u16);
        self.walking = u32::MAX >> (LANES - tours);
        for (vector, state) in self.generators.iter_mut().enumerate() {
            for slot in 0..LANES / 4 {
                let generator = keys.advance((4 * slot + vector) as u64).generator();
                for (words, word) in state.iter_mut().zip(generator.0) {
                    words.u32s()[slot] = word.to_le_bytes();
                }
            }
        }
    }

    /// Copies the tour in `from_lane` of another block into `lane` of this one.
    #[inline(always)]
    pub(super) fn adopt(&mut self, lane: usize, from: &mut Self, from_lane: usize) {
        let (lane, from_lane) = (lane % LANES, from_lane % LANES);
        for (ours, theirs) in self.free.as_flattened_mut().iter_mut().zip(from.free.as_flattened()) {
            ours.0[lane] = theirs.0[from_lane];
        }
        for (ours, theirs) in self.generators[lane % 4].iter_mut().zip(&mut from.generators[from_lane % 4]) {
            ours.u32s()[lane / 4] = theirs.u32s()[from_lane / 4];
        }
        self.place.0[lane] = from.place.0[from_lane];
        self.offsets[lane] = from.offsets[from_lane];
    }
}
