//! The vector operations that the algorithm needs.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

pub(super) const LANES: usize = 32;

/// A vector at rest in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Bytes(pub(super) [u8; LANES]);

impl Bytes {
    pub(super) const fn splat(byte: u8) -> Self {
        Self([byte; LANES])
    }

    pub(super) const fn splat_u16(word: u16) -> Self {
        let mut bytes = [0; LANES];
        let mut lane = 0;
        while lane < LANES {
            bytes[lane] = word.to_le_bytes()[lane % 2];
            lane += 1;
        }
        Self(bytes)
    }

    /// A table for [`Lanes::lookup`], which reads each half of a vector from its own copy.
    pub(super) fn table(entry: impl Fn(u8) -> u8) -> Self {
        Self(std::array::from_fn(|lane| entry(lane as u8 % 16)))
    }

    #[inline(always)]
    pub(super) fn u32s(&mut self) -> &mut [[u8; 4]] {
        self.0.as_chunks_mut().0
    }
}

/// 32 bytes in registers. `+` and `-` wrap in each byte. The `_u16` and `_u32` operations treat
/// the same bytes as wider little-endian numbers.
///
/// A value can only be loaded with a [`Self::Cpu`], so having one proves that the CPU supports it.
pub(super) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    type Cpu: Copy;

    fn load(cpu: Self::Cpu, bytes: &Bytes) -> Self;
    fn store(self) -> Bytes;

    /// `table[self]`, for bytes below 16.
    fn lookup(self, table: Self) -> Self;
    /// `table[self % 16]`, or 0 where the top bit is set.
    fn lookup_unless_negative(self, table: Self) -> Self;
    /// `negative` where the top bit is set, and `otherwise` elsewhere.
    fn if_negative(self, negative: Self, otherwise: Self) -> Self;
    /// Each byte's top bit, with lane 0 lowest.
    fn negative_lanes(self) -> u32;
    fn min(self, other: Self) -> Self;

    fn min_u16(self, other: Self) -> Self;
    /// All ones where equal.
    fn equal_u16(self, other: Self) -> Self;
    fn multiply_low_u16(self, other: Self) -> Self;
    fn multiply_high_u16(self, other: Self) -> Self;

    fn add_u32(self, other: Self) -> Self;
    fn shift_left_u32<const BITS: i32>(self) -> Self;
    fn shift_right_u32<const BITS: i32>(self) -> Self;
    /// The low halves of both vectors' 32-bit numbers, interleaved, and then the high halves.
    fn transpose_u16(self, other: Self) -> [Self; 2];
}
