//! Stands in for `vector` on architectures that have no vector kernel.

use std::ops::Range;

use super::Kernel;
use super::outcome::Sink;
use super::pooled::Pooled;
use crate::walk::Rules;

pub(super) const POOL_TOURS: usize = 1;

pub(super) fn available() -> Option<Kernel> {
    None
}

pub(super) enum Pool {}

impl Pool {
    pub(super) fn new(_: &Rules) -> Option<Self> {
        None
    }

    pub(super) fn walk(&mut self, _: Range<u64>, _: &mut Pooled<impl Sink>) {
        match *self {}
    }
}
