//! [`Lanes`] in one AVX2 register.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Mask, operators, registers_as_bytes};

/// Proof that this CPU has AVX2 and `popcnt`.
#[derive(Clone, Copy)]
pub(super) struct Cpu(());

#[derive(Clone, Copy)]
pub(super) struct Vector(__m256i);

/// Evaluates intrinsics that need AVX2 and touch no memory, given a `Vector` as the proof.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: every use is in a method of `Vector`, which cannot be made without a `Cpu`.
        unsafe { $intrinsics }
    };
}

macro_rules! binary {
    ($($method:ident = $intrinsic:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )+};
}

operators!(_mm256_add_epi8, _mm256_sub_epi8, _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl Lanes for Vector {
    type Cpu = Cpu;

    fn detect() -> Option<Cpu> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Cpu(()))
    }

    #[inline(always)]
    fn enter<T>(_: Cpu, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: a `Cpu` exists only where both features were detected.
        unsafe { with_features(work) }
    }

    registers_as_bytes!();

    binary!(
        min = _mm256_min_epu8,
        equal = _mm256_cmpeq_epi8,
        greater_signed = _mm256_cmpgt_epi8,
        saturating_sub_signed = _mm256_subs_epi8,
        add_u16 = _mm256_add_epi16,
        sub_u16 = _mm256_sub_epi16,
        min_u16 = _mm256_min_epu16,
        equal_u16 = _mm256_cmpeq_epi16,
        multiply_low_u16 = _mm256_mullo_epi16,
        multiply_high_u16 = _mm256_mulhi_epu16,
        add_u32 = _mm256_add_epi32,
        min_u32 = _mm256_min_epu32,
        max_u32 = _mm256_max_epu32
    );

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        avx2!([Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))])
    }

    #[inline(always)]
    fn lookup_unless_negative(self, table: Self) -> Self {
        Self(avx2!(_mm256_shuffle_epi8(table.0, self.0)))
    }

    #[inline(always)]
    fn if_negative(self, negative: Self, otherwise: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(otherwise.0, negative.0, self.0)))
    }

    #[inline(always)]
    fn negative_lanes(self) -> Mask {
        Mask::from(avx2!(_mm256_movemask_epi8(self.0)) as u32)
    }

    #[inline(always)]
    fn shift_left_u32<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi32::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_right_u32<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srli_epi32::<BITS>(self.0)))
    }

    #[inline(always)]
    fn transpose_u16(self, other: Self) -> [Self; 2] {
        const HIGH_HALVES: i32 = 0b1010_1010;
        [
            Self(avx2!(_mm256_blend_epi16::<HIGH_HALVES>(self.0, other.shift_left_u32::<16>().0))),
            Self(avx2!(_mm256_blend_epi16::<HIGH_HALVES>(self.shift_right_u32::<16>().0, other.0))),
        ]
    }
}
