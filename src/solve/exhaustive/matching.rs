//! A cover that agrees with the decisions. If there can be none, there is no cycle either.
//!
//! Backtracking leaves it as it is: a cover that suits a set of decisions also suits any earlier set.
//!
//! `Cover` has an augmenting search too. That one needs no memory for each edge, which a million squares cannot
//! spare, and this one knows decisions and bins.

use super::decisions::{Decisions, Exit, Fate, Mark};
use super::doubling::Doubling;
use crate::solve::network::{Links, NONE, Network};

pub(super) struct Matching {
    pub(super) doubling: Doubling,
    /// By arc.
    has: Vec<bool>,
    /// By node.
    colours: Vec<bool>,
    degrees: Vec<u32>,
    /// Among these is every node that has too few arcs.
    short: Vec<u32>,
    /// The decisions before this have been obeyed.
    obeyed: Mark,
    /// By node, during a search for an alternating path: the arc that it was reached by.
    came_by: Vec<u32>,
}

impl Matching {
    /// Begins with as much of `links` as fits.
    pub(super) fn new(network: &Network, decisions: &Decisions, links: &Links) -> Self {
        let doubling = Doubling::of(network);
        let nodes = decisions.vertices.len() * doubling.copies();
        let colours = if network.has_colours() {
            // A bin has the other colour from its squares.
            (0..network.len() as u32).map(|vertex| network.colour(vertex) == 1).chain([true, false]).collect()
        } else {
            [false, true].repeat(decisions.vertices.len())
        };
        let mut matching = Self {
            doubling,
            has: vec![false; decisions.ends.len() * doubling.copies()],
            colours,
            degrees: vec![0; nodes],
            short: (0..nodes as u32).collect(),
            obeyed: Mark::default(),
            came_by: vec![NONE; nodes],
        };
        for (edge, &[a, b]) in (0..).zip(&decisions.ends) {
            let linked = if b >= decisions.first_bin() { a } else { b };
            if links.get(a as usize).is_some_and(|pair| pair.contains(&linked))
                && matching.is_short(decisions, doubling.copies_of(b).start)
            {
                doubling.copies_of(edge).for_each(|arc| matching.flip(decisions, arc));
            }
        }
        matching
    }

    /// How many of this edge's arcs are in the cover.
    pub(super) fn share(&self, edge: u32) -> usize {
        self.doubling.copies_of(edge).filter(|&arc| self.has[arc as usize]).count()
    }

    fn is_short(&self, decisions: &Decisions, node: u32) -> bool {
        self.degrees[node as usize] < decisions.vertices[self.doubling.original(node) as usize].need
    }

    fn fate(&self, decisions: &Decisions, arc: u32) -> Fate {
        decisions.fates[self.doubling.original(arc) as usize]
    }

    /// Whether the *residual graph* has this arc, pointing away from `from`. An open arc points from colour 0 to
    /// colour 1 if it is out of the cover, and back if it is in.
    pub(super) fn leads_away(&self, decisions: &Decisions, from: u32, arc: u32) -> bool {
        (self.fate(decisions, arc) == Fate::Open) & (self.has[arc as usize] == self.colours[from as usize])
    }

    fn flip(&mut self, decisions: &Decisions, arc: u32) {
        self.has[arc as usize] ^= true;
        for end in self.doubling.ends(decisions, arc) {
            let degree = &mut self.degrees[end as usize];
            *degree = if self.has[arc as usize] { *degree + 1 } else { *degree - 1 };
        }
    }

    fn remove(&mut self, decisions: &Decisions, arc: u32) {
        self.flip(decisions, arc);
        self.short.extend(self.doubling.ends(decisions, arc));
    }

    /// The decisions from `mark` on have been taken back.
    pub(super) fn forget(&mut self, mark: Mark) {
        self.obeyed = self.obeyed.min(mark);
    }

    /// Takes the edges that were chosen, and gives up those that were dropped. They must have been followed through.
    pub(super) fn obey(&mut self, decisions: &Decisions) {
        for edge in decisions.settled_since(std::mem::replace(&mut self.obeyed, decisions.mark())) {
            for arc in self.doubling.copies_of(edge) {
                match (decisions.fates[edge as usize], self.has[arc as usize]) {
                    (Fate::Dropped, true) => self.remove(decisions, arc),
                    (Fate::Chosen, false) => {
                        self.doubling
                            .ends(decisions, arc)
                            .into_iter()
                            .for_each(|end| self.make_room(decisions, end));
                        self.flip(decisions, arc);
                    }
                    _ => {}
                }
            }
        }
    }

    fn make_room(&mut self, decisions: &Decisions, node: u32) {
        if !self.is_short(decisions, node) {
            let mut arcs = self.doubling.exits(decisions, node, 0).map(|exit| exit.edge);
            let spare = arcs.find(|&arc| self.has[arc as usize] && self.fate(decisions, arc) != Fate::Chosen);
            self.remove(decisions, spare.expect("no vertex has more chosen edges than it needs"));
        }
    }

    /// Returns whether the cover is whole, which it may not be once the `work` is used up. Fails with vertices that
    /// need more than their neighbours can give.
    pub(super) fn mend(&mut self, decisions: &Decisions, work: &mut usize) -> Result<bool, Vec<u32>> {
        while let Some(&node) = self.short.last() {
            if !self.is_short(decisions, node) {
                self.short.pop();
            } else if *work == 0 {
                return Ok(false);
            } else {
                // Reaching a vertex here costs a small part of what a round of the rules spends on it.
                *work = work.saturating_sub(self.augment(decisions, node)?.div_ceil(4));
            }
        }
        Ok(true)
    }

    /// Swaps the shortest alternating path from `root` to another short node. Returns how many nodes it reached.
    fn augment(&mut self, decisions: &Decisions, root: u32) -> Result<usize, Vec<u32>> {
        let (mut reached, mut next, mut goal) = (vec![root], 0, None);
        'search: while let Some(&from) = reached.get(next) {
            next += 1;
            let is_losing = self.colours[from as usize] != self.colours[root as usize];
            for Exit { edge: arc, to } in self.doubling.exits(decisions, from, 0) {
                let is_usable =
                    self.fate(decisions, arc) == Fate::Open && self.has[arc as usize] == is_losing;
                if is_usable && to != root && self.came_by[to as usize] == NONE {
                    self.came_by[to as usize] = arc;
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
            let arc = self.came_by[at as usize];
            self.flip(decisions, arc);
            let [a, b] = self.doubling.ends(decisions, arc);
            at = if at == a { b } else { a };
        }
        reached.iter().for_each(|&node| self.came_by[node as usize] = NONE);
        match goal {
            Some(_) => Ok(reached.len()),
            None => Err(reached.into_iter().map(|node| self.doubling.original(node)).collect()),
        }
    }

    /// `None` unless the cover is whole, has no edge by half, and leaves no square half out.
    pub(super) fn links(&self, decisions: &Decisions) -> Option<Links> {
        let mut edges = self.has.chunks(self.doubling.copies());
        if !self.short.is_empty() || edges.any(|arcs| arcs.first() != arcs.last()) {
            return None;
        }
        decisions.links(|edge| self.share(edge as u32) > 0)
    }
}
