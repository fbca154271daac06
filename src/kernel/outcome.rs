//! What a kernel hands back.

use crate::chess::{Graph, Kind, Offset, Square, Tour};

/// A tour without the squares between its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) number: u64,
    pub(crate) length: u32,
    pub(crate) ends: Ends,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    OnBoard { start: Square, end: Square, kind: Kind },
    Unbounded { end: Offset },
}

impl Outcome {
    #[inline(always)]
    pub(super) fn new(graph: &Graph, number: u64, length: u32, start: Square, end: Square) -> Self {
        Self { number, length, ends: Ends::OnBoard { start, end, kind: graph.kind(length, start, end) } }
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> Kind {
        if let Ends::OnBoard { kind, .. } = self.ends { kind } else { Kind::Stuck }
    }

    /// The start, unless the board is unbounded.
    #[inline(always)]
    pub(crate) fn start(&self) -> Option<Square> {
        if let Ends::OnBoard { start, .. } = self.ends { Some(start) } else { None }
    }
}

impl From<&Tour> for Outcome {
    fn from(Tour { number, path }: &Tour) -> Self {
        Self::new(path.graph(), *number, path.length(), path.start(), path.end())
    }
}

/// Receives every tour once, by `record` or by `count`.
pub(crate) trait Sink {
    /// The least length at which a tour numbered `first` or later is worth knowing by number.
    fn notable_length(&self, first: u64) -> u32;

    fn record(&mut self, outcome: Outcome);

    /// Tours that got stuck short of the notable length. The start is given unless it was drawn, or the
    /// board is unbounded.
    fn count(&mut self, start: Option<Square>, length: u32, tours: u64);

    /// If these counts are wanted, the kernel adds every tour to them, and gives every start.
    fn by_square(&mut self) -> Option<BySquare<'_>>;
}

/// By place: how many tours ended there, and how many visited it.
pub(crate) struct BySquare<'a> {
    pub(crate) ends: &'a mut [u64],
    pub(crate) visits: &'a mut [u64],
}
