//! Finding the n-th set bit, which is how a bitboard turns a draw into a move.

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// One way to select a bit, and the instructions that code using it may be compiled with.
pub(super) trait Bits: Copy {
    /// The `n`-th lowest set bit alone, or 0 if there are too few. `n` is below 8.
    fn nth(self, bits: u64, n: u32) -> u64;

    /// Runs `work`, which gets this CPU's instructions as far as it is inlined.
    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Works on any CPU.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Bits for Portable {
    #[inline(always)]
    fn nth(self, mut bits: u64, n: u32) -> u64 {
        // All eight answers cost less than the mispredicted exit of a loop to `n`.
        let mut remaining = [0; 8];
        for rest in &mut remaining {
            *rest = bits;
            bits &= bits.wrapping_sub(1);
        }
        let rest = remaining[n as usize % 8];
        rest & rest.wrapping_neg()
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use x86::Pdep;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pdep_u64};
    use std::sync::LazyLock;

    /// Proof that this CPU has `popcnt`, BMI1 and BMI2.
    #[derive(Clone, Copy)]
    pub(in crate::kernel) struct Pdep(());

    impl Pdep {
        pub(in crate::kernel) fn detect() -> Option<Self> {
            // Asked once, because `cpuid` traps under a hypervisor.
            static IS_FAST: LazyLock<bool> = LazyLock::new(|| {
                is_x86_feature_detected!("popcnt")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && !is_microcoded()
            });
            IS_FAST.then_some(Self(()))
        }
    }

    /// Before Zen 3 (family 0x19), AMD's and Hygon's `pdep` takes tens of cycles.
    fn is_microcoded() -> bool {
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&__cpuid(0).ebx.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19
    }

    impl super::Bits for Pdep {
        #[inline(always)]
        fn nth(self, bits: u64, n: u32) -> u64 {
            // SAFETY: `self` exists only where BMI2 was detected.
            unsafe { _pdep_u64(1 << n, bits) }
        }

        #[inline(always)]
        fn enter<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "popcnt,bmi1,bmi2")]
            fn with_features<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` exists only where these three features were detected.
            unsafe { with_features(work) }
        }
    }
}
