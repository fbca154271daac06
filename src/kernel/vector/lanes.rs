//! The vector operations that the algorithm needs.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

pub(super) const LANES: usize = 32;

/// A vector at rest in memory.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Bytes(pub(super) [u8; LANES]);

impl Bytes {
    #[inline(always)]
    pub(super) fn by_lane(byte: impl Fn(u8) -> u8) -> Self {
        let mut bytes = [0; LANES];
        for (lane, place) in (0..).zip(&mut bytes) {
            *place = byte(lane);
        }
        Self(bytes)
    }

    #[inline(always)]
    pub(super) fn splat(byte: u8) -> Self {
        Self([byte; LANES])
    }

    #[inline(always)]
    pub(super) fn splat_u16(word: u16) -> Self {
        Self::splat_u32(u32::from(word) * 0x0001_0001)
    }

    #[inline(always)]
    pub(super) fn splat_u32(word: u32) -> Self {
        let mut bytes = Self::default();
        bytes.u32s().fill(word.to_le_bytes());
        bytes
    }

    /// A table for [`Lanes::lookup`], which reads each half of a vector from its own copy.
    pub(super) fn table(entry: impl Fn(u8) -> u8) -> Self {
        Self::by_lane(|lane| entry(lane % 16))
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

    /// `table[self]`, for bytes below 16. Each half of the lanes reads its own half of `table`.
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

/// Implements `+ - & | ^` for a back end's `Vector`, through its own `binary!`.
macro_rules! operators {
    ($add:ident, $sub:ident, $and:ident, $or:ident, $xor:ident) => {
        operators!(Add::add = $add, Sub::sub = $sub, BitAnd::bitand = $and, BitOr::bitor = $or, BitXor::bitxor = $xor);
    };
    ($($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl std::ops::$operator for Vector {
            type Output = Self;
            binary!($method = $intrinsic);
        }
    )+};
}
pub(super) use operators;
