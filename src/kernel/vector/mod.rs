//! The vector kernel: a pool of tours moves in step, 32 to a block, one byte lane each.
//!
//! The algorithm is written once, in `moves`, `words` and `pool`, over the few operations of
//! [`lanes::Lanes`]. `avx2` and `neon` supply only those operations.

mod block;
mod lanes;
mod moves;
mod pool;
mod words;

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_endian = "little"), path = "neon.rs")]
#[cfg_attr(
    not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little"))),
    path = "absent.rs"
)]
mod native;

pub(super) use native::Cpu;
pub(super) use pool::{POOL_TOURS, Pool};

use crate::walk::{Rules, Strategy};

pub(super) fn takes(rules: &Rules) -> bool {
    rules.strategy == Strategy::Random && rules.start.square().is_some() && rules.board.longer_side() <= 8
}
