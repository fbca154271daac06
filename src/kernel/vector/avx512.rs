//! [`Lanes`] in one AVX-512 register, as on Ice Lake, Zen 4 and later.

use std::arch::x86_64::*;

use super::chessboard::Permute;
use super::lanes::{Lanes, Mask, operators, registers_as_bytes};

/// Proof that this CPU has AVX-512 with BW, DQ, VBMI and VBMI2, and `popcnt`.
#[derive(Clone, Copy)]
pub(super) struct Cpu(());

#[derive(Clone, Copy)]
pub(super) struct Vector(__m512i);

/// Evaluates intrinsics that need those features and touch no memory.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: every use is in a method that is given a `Cpu`, or a `Vector`, which needs one.
        unsafe { $intrinsics }
    };
}

macro_rules! binary {
    ($($method:ident = $intrinsic:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx512!($intrinsic(self.0, other.0)))
        }
    )+};
}

operators!(_mm512_add_epi8, _mm512_sub_epi8, _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Lanes for Vector {
    type Cpu = Cpu;

    fn detect() -> Option<Cpu> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Cpu(()))
    }

    #[inline(always)]
    fn enter<T>(_: Cpu, work: impl FnOnce() -> T) -> T {
        // No intrinsic here needs DQ. The compiler seeds the generators with its 64-bit multiply.
        #[target_feature(enable = "avx512bw,avx512dq,avx512vbmi,avx512vbmi2,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: a `Cpu` exists only where all these features were detected.
        unsafe { with_features(work) }
    }

    registers_as_bytes!();

    binary!(
        min = _mm512_min_epu8,
        saturating_sub_signed = _mm512_subs_epi8,
        add_u16 = _mm512_add_epi16,
        sub_u16 = _mm512_sub_epi16,
        min_u16 = _mm512_min_epu16,
        multiply_low_u16 = _mm512_mullo_epi16,
        multiply_high_u16 = _mm512_mulhi_epu16,
        add_u32 = _mm512_add_epi32,
        min_u32 = _mm512_min_epu32,
        max_u32 = _mm512_max_epu32
    );

    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        Self(avx512!(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0))))
    }

    #[inline(always)]
    fn greater_signed(self, other: Self) -> Self {
        Self(avx512!(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0))))
    }

    #[inline(always)]
    unsafe fn load_sixteens(_: Cpu, part: impl Fn(usize) -> *mut u8) -> Self {
        // SAFETY: a `Cpu` proves the features, and the caller vouches for the addresses.
        unsafe {
            let low = _mm256_loadu2_m128i(part(1).cast(), part(0).cast());
            let high = _mm256_loadu2_m128i(part(3).cast(), part(2).cast());
            Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
        }
    }

    #[inline(always)]
    unsafe fn store_sixteens(self, part: impl Fn(usize) -> *mut u8) {
        // SAFETY: `self` proves the features, and the caller vouches for the addresses.
        unsafe {
            _mm256_storeu2_m128i(part(1).cast(), part(0).cast(), _mm512_castsi512_si256(self.0));
            _mm256_storeu2_m128i(part(3).cast(), part(2).cast(), _mm512_extracti64x4_epi64::<1>(self.0));
        }
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        avx512!([Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0))])
    }

    #[inline(always)]
    fn lookup_unless_negative(self, table: Self) -> Self {
        Self(avx512!(_mm512_shuffle_epi8(table.0, self.0)))
    }

    #[inline(always)]
    fn if_negative(self, negative: Self, otherwise: Self) -> Self {
        Self(avx512!(_mm512_mask_blend_epi8(self.negative_lanes(), otherwise.0, negative.0)))
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        const FIRST_SELECTS: i32 = 0xca;
        Self(avx512!(_mm512_ternarylogic_epi32::<FIRST_SELECTS>(self.0, ones.0, zeros.0)))
    }

    #[inline(always)]
    fn negative_lanes(self) -> Mask {
        avx512!(_mm512_movepi8_mask(self.0))
    }

    #[inline(always)]
    fn equal_u16(self, other: Self) -> Self {
        Self(avx512!(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0))))
    }

    // The shifts by a constant want it as a `u32`, and the compiler makes these into them.
    #[inline(always)]
    fn shift_left_u32<const BITS: i32>(self) -> Self {
        Self(avx512!(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(BITS))))
    }

    #[inline(always)]
    fn shift_right_u32<const BITS: i32>(self) -> Self {
        Self(avx512!(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(BITS))))
    }

    #[inline(always)]
    fn transpose_u16(self, other: Self) -> [Self; 2] {
        const HIGH_HALVES: u32 = 0xaaaa_aaaa;
        [
            Self(avx512!(_mm512_mask_blend_epi16(HIGH_HALVES, self.0, other.shift_left_u32::<16>().0))),
            Self(avx512!(_mm512_mask_blend_epi16(HIGH_HALVES, self.shift_right_u32::<16>().0, other.0))),
        ]
    }
}

impl Permute for Vector {
    #[inline(always)]
    fn pair_up(cpu: Cpu, lanes: Mask, partners: Mask) -> Self {
        let (numbers, none) = (Self::by_lane(cpu, |lane| lane), Self::splat(cpu, 0x80));
        let in_order = avx512!(_mm512_mask_compress_epi8(none.0, partners, numbers.0));
        Self(avx512!(_mm512_mask_expand_epi8(none.0, lanes, in_order)))
    }

    binary!(permute = _mm512_permutexvar_epi8);

    #[inline(always)]
    fn permute_u32(self, [a, b, c, d]: [Self; 4]) -> Self {
        let is_in_second_pair = avx512!(_mm512_test_epi32_mask(self.0, _mm512_set1_epi32(32)));
        let from_first_pair = avx512!(_mm512_permutex2var_epi32(a.0, self.0, b.0));
        let from_second_pair = avx512!(_mm512_permutex2var_epi32(c.0, self.0, d.0));
        Self(avx512!(_mm512_mask_blend_epi32(is_in_second_pair, from_first_pair, from_second_pair)))
    }
}
