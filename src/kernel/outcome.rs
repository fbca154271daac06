//! What a kernel hands back.

use crate::chess::{Kind, Tour};

/// A tour without its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) number: u64,
    pub(crate) length: u32,
    pub(crate) kind: Kind,
}

impl From<&Tour> for Outcome {
    fn from(tour: &Tour) -> Self {
        Self { number: tour.number(), length: tour.length(), kind: tour.kind() }
    }
}

/// Receives every tour once, by `record` or by `count`.
pub(crate) trait Sink {
    /// The least length at which a tour later than all those so far is worth knowing by number.
    fn notable_length(&self) -> u32;

    fn record(&mut self, outcome: Outcome);

    /// Tours from a named start that got stuck, short of the notable length.
    fn count(&mut self, length: u32, tours: u64);
}
