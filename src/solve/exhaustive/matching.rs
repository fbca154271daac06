//! A cover that agrees with the decisions. If there can be none, there is no cycle either.
//!
//! Backtracking leaves it as it is: a cover that suits a set of decisions also suits any earlier set.
//!
//! `Cover` has an augmenting search too. That one needs no memory for each edge, which a million squares cannot
//! spare, and this one knows decisions and bins.

use super::decisions::{Decisions, Exit, Fate, Mark};
use crate::solve::network::{Links, NONE, Network};

pub(super) struct Matching {
    /// By edge.
    pub(super) has: Vec<bool>,
    /// By vertex. Every edge joins the two colours.
    colours: Vec<bool>,
    degrees: Vec<u32>,
    /// Among these is every vertex that has too few edges.
    short: Vec<u32>,
    /// The decisions before this have been obeyed.
    obeyed: Mark,
    /// By vertex, during a search for an alternating path: the edge that it was reached by.
    came_by: Vec<u32>,
}

impl Matching {
    /// Begins with as much of `links` as fits.
    pub(super) fn new(network: &Network, decisions: &Decisions, links: &Links) -> Self {
        let count = decisions.vertices.len();
        let colours = (0..network.len() as u32).map(|vertex| network.colour(vertex) == 1);
        let mut matching = Self {
            has: vec![false; decisions.ends.len()],
            // A bin has the other colour from its squares.
            colours: colours.chain([true, false]).collect(),
            degrees: vec![0; count],
            short: (0..count as u32).collect(),
            obeyed: Mark::default(),
            came_by: vec![NONE; count],
        };
        for (edge, &[a, b]) in (0..).zip(&decisions.ends) {
            let linked = if b >= decisions.first_bin() { a } else { b };
            if links.get(a as usize).is_some_and(|pair| pair.contains(&linked))
                && matching.is_short(decisions, b)
            {
                matching.flip(decisions, edge);
            }
        }
        matching
    }

    fn is_short(&self, decisions: &Decisions, vertex: u32) -> bool {
        self.degrees[vertex as usize] < decisions.vertices[vertex as usize].need
    }

    /// Whether the *residual graph* has this edge, pointing away from `from`. An open edge points from colour 0 to
    /// colour 1 if it is out of the cover, and back if it is in.
    pub(super) fn leads_away(&self, decisions: &Decisions, from: u32, edge: u32) -> bool {
        decisions.is_open(edge) & (self.has[edge as usize] == self.colours[from as usize])
    }

    fn flip(&mut self, decisions: &Decisions, edge: u32) {
        self.has[edge as usize] ^= true;
        for end in decisions.ends[edge as usize] {
            let degree = &mut self.degrees[end as usize];
            *degree = if self.has[edge as usize] { *degree + 1 } else { *degree - 1 };
        }
    }

    fn remove(&mut self, decisions: &Decisions, edge: u32) {
        self.flip(decisions, edge);
        self.short.extend(decisions.ends[edge as usize]);
    }

    /// The decisions from `mark` on have been taken back.
    pub(super) fn forget(&mut self, mark: Mark) {
        self.obeyed = self.obeyed.min(mark);
    }

    /// Takes the edges that were chosen, and gives up those that were dropped. They must have been followed through.
    pub(super) fn obey(&mut self, decisions: &Decisions) {
        for edge in decisions.settled_since(std::mem::replace(&mut self.obeyed, decisions.mark())) {
            match (decisions.fates[edge as usize], self.has[edge as usize]) {
                (Fate::Dropped, true) => self.remove(decisions, edge),
                (Fate::Chosen, false) => {
                    decisions.ends[edge as usize].into_iter().for_each(|end| self.make_room(decisions, end));
                    self.flip(decisions, edge);
                }
                _ => {}
            }
        }
    }

    fn make_room(&mut self, decisions: &Decisions, vertex: u32) {
        if !self.is_short(decisions, vertex) {
            let mut edges = decisions.exits(vertex).iter().map(|exit| exit.edge as usize);
            let spare = edges.find(|&edge| self.has[edge] && decisions.fates[edge] != Fate::Chosen);
            self.remove(decisions, spare.expect("no vertex has more chosen edges than it needs") as u32);
        }
    }

    /// Returns whether the cover is whole, which it may not be once the `work` is used up. Fails with vertices that
    /// need more than their neighbours can give.
    pub(super) fn mend(&mut self, decisions: &Decisions, work: &mut usize) -> Result<bool, Vec<u32>> {
        while let Some(&vertex) = self.short.last() {
            if !self.is_short(decisions, vertex) {
                self.short.pop();
            } else if *work == 0 {
                return Ok(false);
            } else {
                // Reaching a vertex here costs a small part of what a round of the rules spends on it.
                *work = work.saturating_sub(self.augment(decisions, vertex)?.div_ceil(4));
            }
        }
        Ok(true)
    }

    /// Swaps the shortest alternating path from `root` to another short vertex. Returns how many vertices it reached.
    fn augment(&mut self, decisions: &Decisions, root: u32) -> Result<usize, Vec<u32>> {
        let (mut reached, mut next, mut goal) = (vec![root], 0, None);
        'search: while let Some(&from) = reached.get(next) {
            next += 1;
            let is_losing = self.colours[from as usize] != self.colours[root as usize];
            for &Exit { edge, to } in decisions.exits(from) {
                let is_usable = decisions.is_open(edge) && self.has[edge as usize] == is_losing;
                if is_usable && to != root && self.came_by[to as usize] == NONE {
                    self.came_by[to as usize] = edge;
                    reached.push(to);
                    if !is_losing && self.is_short(decisions, to) {
                        goal = Some(to);
                        break 'search;
                    }
                }
            }
        }
        let mut at = goal.unwrap_or(root);
        while at != root {
            let edge = self.came_by[at as usize];
            self.flip(decisions, edge);
            let [a, b] = decisions.ends[edge as usize];
            at = if at == a { b } else { a };
        }
        reached.iter().for_each(|&vertex| self.came_by[vertex as usize] = NONE);
        if goal.is_some() { Ok(reached.len()) } else { Err(reached) }
    }

    /// `None` unless the cover is whole, and leaves no square half out.
    pub(super) fn links(&self, decisions: &Decisions) -> Option<Links> {
        self.short.is_empty().then(|| decisions.links(|edge| self.has[edge]))?
    }
}
