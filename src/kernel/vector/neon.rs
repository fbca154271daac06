//! [`Lanes`] in a pair of NEON registers.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::lanes::{Lanes, Mask, operators, registers_as_bytes};

/// Proof that this CPU has NEON. It is part of the target, so there is nothing to enable.
#[derive(Clone, Copy)]
pub(super) struct Cpu(());

#[derive(Clone, Copy)]
pub(super) struct Vector([uint8x16_t; 2]);

/// Evaluates `$intrinsics` on each half of the vectors, with the halves viewed as `$lanes`.
macro_rules! halves {
    ($lanes:ty, $($half:ident = $vector:expr),+ => $intrinsics:expr) => {{
        let half = |index: usize| {
            // SAFETY: a `Vector` cannot be made without a `Cpu`, so NEON is present. The intrinsics
            // touch no memory, and any 16 bytes are valid as any lanes.
            #[allow(clippy::useless_transmute)]
            unsafe {
                $(let $half = transmute::<uint8x16_t, $lanes>($vector.0[index]);)+
                transmute::<$lanes, uint8x16_t>($intrinsics)
            }
        };
        Vector([half(0), half(1)])
    }};
}

macro_rules! binary {
    ($method:ident = $intrinsic:ident) => {
        binary!($method = $intrinsic as uint8x16_t);
    };
    ($method:ident = $intrinsic:ident as $lanes:ty) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            halves!($lanes, a = self, b = other => $intrinsic(a, b))
        }
    };
}

operators!(vaddq_u8, vsubq_u8, vandq_u8, vorrq_u8, veorq_u8);

impl Lanes for Vector {
    type Cpu = Cpu;

    fn detect() -> Option<Cpu> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Cpu(()))
    }

    registers_as_bytes!();

    binary!(min = vminq_u8);
    binary!(equal = vceqq_u8);
    binary!(saturating_sub_signed = vqsubq_s8 as int8x16_t);
    binary!(add_u16 = vaddq_u16 as uint16x8_t);
    binary!(sub_u16 = vsubq_u16 as uint16x8_t);
    binary!(min_u16 = vminq_u16 as uint16x8_t);
    binary!(equal_u16 = vceqq_u16 as uint16x8_t);
    binary!(multiply_low_u16 = vmulq_u16 as uint16x8_t);
    binary!(add_u32 = vaddq_u32 as uint32x4_t);
    binary!(min_u32 = vminq_u32 as uint32x4_t);
    binary!(max_u32 = vmaxq_u32 as uint32x4_t);

    #[inline(always)]
    fn greater_signed(self, other: Self) -> Self {
        halves!(int8x16_t, a = self, b = other => vreinterpretq_s8_u8(vcgtq_s8(a, b)))
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        [
            halves!(uint8x16_t, a = self, b = other => vzip1q_u8(a, b)),
            halves!(uint8x16_t, a = self, b = other => vzip2q_u8(a, b)),
        ]
    }

    #[inline(always)]
    fn lookup(self, table: Self) -> Self {
        halves!(uint8x16_t, index = self, table = table => vqtbl1q_u8(table, index))
    }

    #[inline(always)]
    fn lookup_unless_negative(self, table: Self) -> Self {
        // NEON gives 0 for any index from 16 up, where x86 ignores bits 4 to 6.
        (self & Self::splat(Cpu(()), 0x8f)).lookup(table)
    }

    #[inline(always)]
    fn if_negative(self, negative: Self, otherwise: Self) -> Self {
        halves!(uint8x16_t, sign = self, a = negative, b = otherwise => vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(sign)), a, b))
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        halves!(uint8x16_t, mask = self, a = ones, b = zeros => vbslq_u8(mask, a, b))
    }

    #[inline(always)]
    fn negative_lanes(self) -> Mask {
        // Each lane keeps the bit of its place, and three pairwise sums gather eight into a byte.
        let own_bit = Self::by_lane(Cpu(()), |lane| 1 << (lane % 8));
        let [low, high] = self.if_negative(own_bit, Self::zero(Cpu(()))).0;
        // SAFETY: `self` proves that NEON is present, and these touch no memory.
        unsafe {
            let twos = vpaddq_u8(low, high);
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours))).into()
        }
    }

    #[inline(always)]
    fn multiply_high_u16(self, other: Self) -> Self {
        halves!(uint16x8_t, a = self, b = other => vuzp2q_u16(
            vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
            vreinterpretq_u16_u32(vmull_high_u16(a, b)),
        ))
    }

    #[inline(always)]
    fn shift_left_u32<const BITS: i32>(self) -> Self {
        halves!(uint32x4_t, a = self => vshlq_n_u32::<BITS>(a))
    }

    #[inline(always)]
    fn shift_right_u32<const BITS: i32>(self) -> Self {
        halves!(uint32x4_t, a = self => vshrq_n_u32::<BITS>(a))
    }

    #[inline(always)]
    fn transpose_u16(self, other: Self) -> [Self; 2] {
        [
            halves!(uint16x8_t, a = self, b = other => vtrn1q_u16(a, b)),
            halves!(uint16x8_t, a = self, b = other => vtrn2q_u16(a, b)),
        ]
    }
}
