//! What deciding one vertex's edges makes of a frontier.

use super::key::{Key, Slot, degree, flag, link, not_bare, not_full};

/// Decides some edges of one vertex.
#[derive(Default)]
pub(super) struct Transition {
    pub(super) slot: Slot,
    /// Each one's other slot, and its mark.
    pub(super) edges: Vec<(Slot, Key)>,
    /// The vertices that join the frontier, all bare.
    pub(super) arrivals: Key,
    /// Flags for the vertices that have no undecided edge afterwards, and for those that have one.
    pub(super) must_be_full: Key,
    pub(super) must_be_used: Key,
    /// The marks of the edges that must be taken.
    pub(super) forced: Key,
    /// Flags for all the vertices whose degree it may change.
    pub(super) touched: Key,
}

impl Transition {
    fn allows(&self, key: Key) -> bool {
        not_full(key) & self.must_be_full | !not_bare(key) & self.must_be_used | !key & self.forced == 0
    }

    #[inline]
    fn take(&self, key: Key, (to, mark): (Slot, Key)) -> (Key, bool) {
        let (linked, is_allowed) = link(key, self.slot, to);
        (linked | mark, is_allowed & (key & mark == 0))
    }
}

/// Room for what a step makes of a few states. Every candidate is written, and only a good one is
/// kept, since a branch on that could not be predicted.
pub(super) struct Successors(Vec<(Key, usize)>);

impl Successors {
    pub(super) const STATES: usize = 32;

    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Each key with none of the step's edges, with each one and with each two, as far as the step
    /// allows. Each comes with the place of the key that it was made from.
    pub(super) fn of(
        &mut self,
        keys: impl ExactSizeIterator<Item = Key>,
        step: &Transition,
    ) -> &[(Key, usize)] {
        let edges = &step.edges[..];
        let most = keys.len() * (1 + edges.len() * (edges.len() + 1) / 2);
        self.0.resize(self.0.len().max(most), (0, 0));
        let (must_fill, mut kept) = (step.must_be_full & flag(step.slot) != 0, 0);
        for (from, key) in keys.map(|key| key | step.arrivals).enumerate() {
            let mut offer = |(key, is_allowed): (Key, bool)| {
                self.0[kept] = (key, from);
                kept += usize::from(is_allowed & step.allows(key));
            };
            let room = 2 - degree(key, step.slot);
            if room == 0 || !must_fill {
                offer((key, true));
            }
            if room == 1 || room == 2 && !must_fill {
                edges.iter().for_each(|&edge| offer(step.take(key, edge)));
            }
            if room == 2 {
                for (index, &first) in edges.iter().enumerate() {
                    if let (with_one, true) = step.take(key, first) {
                        edges[index + 1..].iter().for_each(|&second| offer(step.take(with_one, second)));
                    }
                }
            }
        }
        &self.0[..kept]
    }
}
