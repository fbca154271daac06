//! The scalar kernel, which takes any rules on any CPU.

use super::generator::Starter;
use super::interleaved::Interleaved;
use super::listed_grid::ListedGrid;
use super::padded_grid::PaddedGrid;
use super::{Abandoned, Patience, Sink};
use crate::chess::Square;
use crate::walk::Rules;

/// The interleaved walker, on the quickest grid that suits the rules.
pub(crate) struct Scalar(OnGrid);

enum OnGrid {
    Padded(Box<Interleaved<PaddedGrid>>),
    Listed(Box<Interleaved<ListedGrid>>),
}

impl Scalar {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        Self(if PaddedGrid::suits(&rules.graph) {
            OnGrid::Padded(Box::new(Interleaved::new(rules, seed, PaddedGrid::new)))
        } else {
            OnGrid::Listed(Box::new(Interleaved::new(rules, seed, ListedGrid::new)))
        })
    }

    pub(super) fn starter(&self) -> &Starter {
        match &self.0 {
            OnGrid::Padded(walker) => walker.starter(),
            OnGrid::Listed(walker) => walker.starter(),
        }
    }

    pub(super) fn run(
        &mut self,
        tours: impl Iterator<Item = u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<(), Abandoned> {
        match &mut self.0 {
            OnGrid::Padded(walker) => walker.run(tours, sink, patience),
            OnGrid::Listed(walker) => walker.run(tours, sink, patience),
        }
    }

    /// The squares of one tour.
    pub(super) fn path(&mut self, number: u64) -> Vec<Square> {
        match &mut self.0 {
            OnGrid::Padded(walker) => walker.path(number),
            OnGrid::Listed(walker) => walker.path(number),
        }
    }
}
