//! Disjoint cycles through every vertex, which is a matching with two edges at each. A tour is such
//! a cover, so where there is none there is no tour.

use super::Random;
use super::network::{Links, NONE, Network};

/// Slack beyond this makes no difference to the greedy order.
const MOST_SLACK: usize = 8;

pub(super) struct Cover {
    pub(super) links: Links,
    /// By vertex, during a search for an alternating path: where it was reached from. Without colours, a vertex may be
    /// reached both by an edge that it would gain and by one that it would lose, and a second half has the latter.
    came_from: Vec<u32>,
}

impl Cover {
    pub(super) fn of(links: Links) -> Self {
        Self { came_from: vec![NONE; links.len()], links }
    }

    /// Most of a cover, made by always serving the vertex with the fewest options to spare.
    pub(super) fn greedy(network: &Network, random: &mut Random) -> Self {
        let mut cover = Self::of(vec![[NONE; 2]; network.len()]);
        let vertices = 0..network.len() as u32;
        // Taking an edge costs an option and meets a need, so only losing a neighbour changes this.
        let mut slack: Vec<usize> =
            vertices.clone().map(|vertex| network.neighbours(vertex).len().saturating_sub(2)).collect();
        let mut waiting: [Vec<u32>; MOST_SLACK + 1] = Default::default();
        vertices.for_each(|vertex| waiting[slack[vertex as usize].min(MOST_SLACK)].push(vertex));
        while let Some(vertex) = waiting.iter_mut().find_map(Vec::pop) {
            while cover.is_short(vertex) {
                let options = random.rotated(network.neighbours(vertex));
                let open = options.filter(|&&to| cover.is_short(to) && !cover.are_linked(vertex, to));
                let Some(&to) = open.min_by_key(|&&to| slack[to as usize]) else { break };
                cover.link(vertex, to);
                for full in [vertex, to].into_iter().filter(|&end| !cover.is_short(end)) {
                    for &loser in network
                        .neighbours(full)
                        .iter()
                        .filter(|&&loser| cover.is_short(loser) && !cover.are_linked(full, loser))
                    {
                        let slack = &mut slack[loser as usize];
                        *slack = slack.saturating_sub(1);
                        if let Some(waiting) = waiting.get_mut(*slack) {
                            waiting.push(loser);
                        }
                    }
                }
            }
        }
        cover
    }

    #[inline]
    pub(super) fn is_short(&self, vertex: u32) -> bool {
        self.links[vertex as usize].contains(&NONE)
    }

    #[inline]
    pub(super) fn are_linked(&self, a: u32, b: u32) -> bool {
        self.links[a as usize].contains(&b)
    }

    #[inline]
    pub(super) fn is_left_out(&self, vertex: u32) -> bool {
        self.links[vertex as usize][0] == vertex
    }

    pub(super) fn linked_to(&self, vertex: u32) -> impl Iterator<Item = u32> + use<> {
        self.links[vertex as usize].into_iter().filter(|&to| to != NONE)
    }

    /// The vertex must be short of an edge. Returns the neighbour that loses one, if any does.
    pub(super) fn leave_out(&mut self, vertex: u32) -> Option<u32> {
        let loser = self.linked_to(vertex).next().inspect(|&loser| self.unlink(vertex, loser));
        self.links[vertex as usize] = [vertex; 2];
        loser
    }

    fn replace(&mut self, vertex: u32, old: u32, new: u32) {
        let links = &mut self.links[vertex as usize];
        links[usize::from(links[0] != old)] = new;
    }

    pub(super) fn link(&mut self, a: u32, b: u32) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    pub(super) fn unlink(&mut self, a: u32, b: u32) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    /// Gives `root` one more edge. Fails with the vertices that it reached. With colours, those need more than their
    /// neighbours can give. Without, the search can miss a path round an odd cycle, so its failure proves nothing.
    pub(super) fn augment(&mut self, network: &Network, root: u32) -> Result<(), Vec<u32>> {
        self.augment_within(network, root, usize::MAX, |_, _| true)
    }

    /// Takes the shortest path from `root` to another vertex that is short of an edge, by edges
    /// that are out of the cover and in it by turns, and swaps them. It looks from `limit` vertices
    /// at most, and swaps only the edges that `may_swap` allows.
    pub(super) fn augment_within(
        &mut self,
        network: &Network,
        root: u32,
        limit: usize,
        may_swap: impl Fn(u32, u32) -> bool,
    ) -> Result<(), Vec<u32>> {
        let by_loss = if network.has_colours() { 0 } else { network.len() };
        self.came_from.resize(by_loss + network.len(), NONE);
        // The vertices that are reached by an edge that they would lose, and by one that they would gain.
        let (mut reached, mut passed) = (Vec::with_capacity(256), Vec::with_capacity(256));
        reached.push(root);
        self.came_from[by_loss + root as usize] = root;
        let (mut next, mut goal) = (0, None);
        'search: while next < limit
            && let Some(&from) = reached.get(next)
        {
            next += 1;
            for &over in network.neighbours(from) {
                if self.came_from[over as usize] != NONE
                    || self.are_linked(from, over)
                    || !may_swap(from, over)
                {
                    continue;
                }
                // Round an odd cycle, the search can meet an edge that it has used, or a root with no room for two more.
                if self.came_from[from as usize] == over
                    || over == root && self.links[root as usize] != [NONE; 2]
                {
                    continue;
                }
                self.came_from[over as usize] = from;
                passed.push(over);
                if self.is_short(over) {
                    goal = Some(over);
                    break 'search;
                }
                for to in self.links[over as usize] {
                    let is_new = self.came_from[by_loss + to as usize] == NONE;
                    let is_unused_edge = to != over && self.came_from[by_loss + over as usize] != to;
                    if is_new && is_unused_edge && may_swap(over, to) {
                        self.came_from[by_loss + to as usize] = over;
                        reached.push(to);
                    }
                }
            }
        }

        let mut over = goal;
        while let Some(gaining) = over {
            let from = self.came_from[gaining as usize];
            over = (from != root).then(|| self.came_from[by_loss + from as usize]);
            if let Some(losing) = over {
                self.unlink(from, losing);
            }
            self.link(from, gaining);
        }
        reached.iter().for_each(|&vertex| self.came_from[by_loss + vertex as usize] = NONE);
        passed.iter().for_each(|&vertex| self.came_from[vertex as usize] = NONE);
        goal.map(drop).ok_or(reached)
    }
}
