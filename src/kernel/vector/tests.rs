//! A back end in plain integers, so that the tests hold the kernels to the reference at 64 lanes on
//! any CPU.

use crate::kernel::Kernel;
use std::array::from_fn;

use super::BackEnd;
use super::chessboard::{LaneByLane, Permute, Pouring};
use super::lanes::{Lanes, Mask, operators};
use crate::kernel::set_bits;

pub(in crate::kernel) fn plain_back_ends() -> [(&'static str, BackEnd); 2] {
    // No kernel names them.
    [
        ("plain integers, poured", BackEnd::detect::<Vector, Pouring>(Kernel::Auto).unwrap()),
        ("plain integers, packed lane by lane", BackEnd::detect::<Vector, LaneByLane>(Kernel::Auto).unwrap()),
    ]
}

#[derive(Clone, Copy)]
struct Vector([u8; 64]);

impl Vector {
    fn u16_at(self, index: usize) -> u16 {
        u16::from_le_bytes(self.0.as_chunks().0[index])
    }

    fn u32_at(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }

    // Inlining these into the kernel would only slow the build.
    #[inline(never)]
    fn of_u8s(byte: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(byte))
    }

    #[inline(never)]
    fn of_u16s(number: impl Fn(usize) -> u16) -> Self {
        Self(from_fn::<_, 32, _>(|index| number(index).to_le_bytes()).as_flattened().try_into().unwrap())
    }

    #[inline(never)]
    fn of_u32s(number: impl Fn(usize) -> u32) -> Self {
        Self(from_fn::<_, 16, _>(|index| number(index).to_le_bytes()).as_flattened().try_into().unwrap())
    }
}

macro_rules! binary {
    ($method:ident = $operation:ident) => {
        fn $method(self, other: Self) -> Self {
            Self::of_u8s(|lane| self.0[lane].$operation(other.0[lane]))
        }
    };
}

operators!(wrapping_add, wrapping_sub, bitand, bitor, bitxor);

impl Lanes for Vector {
    type Cpu = ();

    fn detect() -> Option<()> {
        Some(())
    }

    fn zero((): ()) -> Self {
        Self([0; 64])
    }

    fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    fn lookup_unless_negative(self, table: Self) -> Self {
        let entries = Self::of_u8s(|lane| table.0[lane / 16 * 16 + usize::from(self.0[lane] % 16)]);
        self.if_negative(Self::zero(()), entries)
    }

    fn if_negative(self, negative: Self, otherwise: Self) -> Self {
        let is_negative = Self::of_u8s(|lane| self.0[lane] / 0x80 * 0xff);
        otherwise ^ (is_negative & (negative ^ otherwise))
    }

    fn negative_lanes(self) -> Mask {
        (0..64).map(|lane| Mask::from(self.0[lane] / 0x80) << lane).sum()
    }

    binary!(min = min);

    fn equal(self, other: Self) -> Self {
        Self::of_u8s(|lane| u8::MAX * u8::from(self.0[lane] == other.0[lane]))
    }

    fn greater_signed(self, other: Self) -> Self {
        Self::of_u8s(|lane| u8::MAX * u8::from(self.0[lane] as i8 > other.0[lane] as i8))
    }

    fn saturating_sub_signed(self, other: Self) -> Self {
        Self::of_u8s(|lane| (self.0[lane] as i8).saturating_sub(other.0[lane] as i8) as u8)
    }

    fn zip(self, other: Self) -> [Self; 2] {
        [0, 8].map(|half| {
            Self::of_u8s(|lane| [&self, &other][lane % 2].0[lane / 16 * 16 + half + lane % 16 / 2])
        })
    }

    fn add_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| self.u16_at(index).wrapping_add(other.u16_at(index)))
    }

    fn sub_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| self.u16_at(index).wrapping_sub(other.u16_at(index)))
    }

    fn min_u32(self, other: Self) -> Self {
        Self::of_u32s(|index| self.u32_at(index).min(other.u32_at(index)))
    }

    fn max_u32(self, other: Self) -> Self {
        Self::of_u32s(|index| self.u32_at(index).max(other.u32_at(index)))
    }

    fn min_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| self.u16_at(index).min(other.u16_at(index)))
    }

    fn equal_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| if self.u16_at(index) == other.u16_at(index) { u16::MAX } else { 0 })
    }

    fn multiply_low_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| self.u16_at(index).wrapping_mul(other.u16_at(index)))
    }

    fn multiply_high_u16(self, other: Self) -> Self {
        Self::of_u16s(|index| ((u32::from(self.u16_at(index)) * u32::from(other.u16_at(index))) >> 16) as u16)
    }

    fn add_u32(self, other: Self) -> Self {
        Self::of_u32s(|index| self.u32_at(index).wrapping_add(other.u32_at(index)))
    }

    fn shift_left_u32<const BITS: i32>(self) -> Self {
        Self::of_u32s(|index| self.u32_at(index) << BITS)
    }

    fn shift_right_u32<const BITS: i32>(self) -> Self {
        Self::of_u32s(|index| self.u32_at(index) >> BITS)
    }

    fn transpose_u16(self, other: Self) -> [Self; 2] {
        [0, 1].map(|half| Self::of_u16s(|index| [self, other][index % 2].u16_at(index / 2 * 2 + half)))
    }
}

impl Permute for Vector {
    fn pair_up((): (), lanes: Mask, partners: Mask) -> Self {
        let mut paired = [0x80; 64];
        set_bits(lanes).zip(set_bits(partners)).for_each(|(lane, partner)| paired[lane] = partner as u8);
        Self(paired)
    }

    fn permute(self, table: Self) -> Self {
        Self::of_u8s(|lane| table.0[usize::from(self.0[lane] % 64)])
    }

    fn permute_u32(self, table: [Self; 4]) -> Self {
        Self::of_u32s(|index| {
            let entry = self.u32_at(index) as usize % 64;
            table[entry / 16].u32_at(entry % 16)
        })
    }
}
