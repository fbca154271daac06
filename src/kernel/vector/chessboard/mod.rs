//! The kernel for a knight within 8x8, with `random` or `scan`. All the tours of a pool are at the
//! same move, so no lane keeps a length, and the survivors are packed into fewer blocks.

mod block;
mod launch;
mod lineup;
mod lockstep;
mod moves;
mod packing;
mod pool;
#[cfg(any(test, target_arch = "x86_64"))]
mod pouring;
mod scan;
mod visits;

use crate::chess::Leap;
use crate::walk::Rules;

pub(in crate::kernel) use lockstep::Lockstep;
pub(super) use packing::{LaneByLane, Packing};
pub(in crate::kernel) use pool::POOL_BLOCKS;
#[cfg(any(test, target_arch = "x86_64"))]
pub(super) use pouring::{Permute, Pouring};

pub(in crate::kernel) fn suits(rules: &Rules) -> bool {
    !rules.strategy.uses_degrees()
        && !rules.ties.are_fixed()
        && rules.graph.flat_leap() == Some(Leap::KNIGHT)
        && rules.graph.size().longer_side() <= 8
}
