//! The vector kernels: 32 or 64 tours make a block, with one byte lane each.
//!
//! `chessboard` is for the commonest rules, and `window` is for the rest. Each is written once, for
//! any width, over the operations of `lanes`. A back end supplies only those operations.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(super) mod chessboard;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod window;
mod words;

use chessboard::{LaneByLane, Lockstep, Packing};
use lanes::Lanes;
use window::{LayoutKind, Window};

use super::Kernel;
use crate::walk::Rules;

/// One kind of vector, and the kernels as they are compiled for it.
#[derive(Clone, Copy)]
pub(crate) struct BackEnd {
    pub(super) kernel: Kernel,
    pub(super) lanes: usize,
    pub(super) new_lockstep: fn(&Rules) -> Lockstep,
    pub(super) new_window: fn(&Rules, LayoutKind) -> Window,
}

impl BackEnd {
    /// `None` unless `kernel` is a vector kernel that this CPU can run.
    pub(super) fn of(kernel: Kernel) -> Option<Self> {
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => Self::detect::<avx512::Vector, chessboard::Pouring>(kernel),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => Self::detect::<avx2::Vector, LaneByLane>(kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon => Self::detect::<neon::Vector, LaneByLane>(kernel),
            _ => None,
        }
    }

    fn detect<V: Lanes, P: Packing<V>>(kernel: Kernel) -> Option<Self> {
        V::detect()?;
        Some(Self {
            kernel,
            lanes: V::LANES,
            new_lockstep: |rules| Lockstep::new::<V, P>(V::detect().expect("it was detected"), rules),
            new_window: |rules, layout| {
                Window::new::<V>(V::detect().expect("it was detected"), rules, layout)
            },
        })
    }
}
