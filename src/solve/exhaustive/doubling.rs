//! The graph that the matching runs on, whose *arcs* always join a *node* of colour 0 to one of colour 1.
//!
//! With colours, a node is a vertex and an arc is an edge. Without them the network is doubled: each vertex becomes a
//! node of each colour, and each edge two arcs that join those crosswise. A cycle takes both arcs of its edges, so it is
//! still a cover, and whatever holds of every cover holds of it.

use std::ops::Range;

use super::decisions::{Decisions, Exit};
use crate::solve::network::Network;

/// 1 if the network is doubled, and otherwise 0. So many low bits of a node or an arc say which copy it is.
#[derive(Clone, Copy)]
pub(super) struct Doubling(u32);

impl Doubling {
    pub(super) fn of(network: &Network) -> Self {
        Self(u32::from(!network.has_colours()))
    }

    /// How many nodes a vertex has, and how many arcs an edge.
    pub(super) fn copies(self) -> usize {
        1 << self.0
    }

    /// The nodes of a vertex, or the arcs of an edge.
    #[inline]
    pub(super) fn copies_of(self, original: u32) -> Range<u32> {
        original << self.0..(original + 1) << self.0
    }

    /// The vertex of a node, or the edge of an arc.
    #[inline]
    pub(super) fn original(self, copy: u32) -> u32 {
        copy >> self.0
    }

    /// An arc's nodes. Its first has the same copy as the arc, and its second the other.
    #[inline]
    pub(super) fn ends(self, decisions: &Decisions, arc: u32) -> [u32; 2] {
        let [a, b] = decisions.ends[self.original(arc) as usize];
        [a << self.0 | arc & self.0, b << self.0 | !arc & self.0]
    }

    /// The arcs at a node, but for the first few that are `skipped`.
    #[inline]
    pub(super) fn exits(
        self,
        decisions: &Decisions,
        from: u32,
        skipped: usize,
    ) -> impl Iterator<Item = Exit> {
        let vertex = self.original(from);
        decisions.exits(vertex)[skipped..].iter().map(move |&Exit { edge, to }| {
            // An edge's first end is its lower one.
            let is_second_end = u32::from(to < vertex);
            Exit { edge: edge << self.0 | (from ^ is_second_end) & self.0, to: to << self.0 | !from & self.0 }
        })
    }
}
