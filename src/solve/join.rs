//! Merging the cycles of a cover into one.

use super::cover::Cover;
use super::network::{NONE, Network, around};
use super::{Deadline, Random};

/// A detour is looked for from this many vertices, so that it stays near and cheap.
const DETOUR_REACH: usize = 200;
/// How many edges at a cycle's border are tried for a detour.
const ATTEMPTS: usize = 4;

/// Merges the cycles that can be merged, and shakes up the rest. Returns whether only one is left.
pub(super) fn round(network: &Network, cover: &mut Cover, random: &mut Random, deadline: Deadline) -> bool {
    let mut cycles = Cycles::of(cover);
    // Every merge has a cycle other than the largest in it, so only those need be looked from.
    let mut outside: Vec<u32> =
        (0..network.len() as u32).filter(|&vertex| !cover.is_left_out(vertex)).collect();
    loop {
        let (before, largest) = (cycles.count, cycles.largest());
        outside.retain(|&vertex| cycles.find(vertex) != largest);
        outside.iter().for_each(|&vertex| merge_at(network, cover, &mut cycles, vertex));
        if cycles.count == before || deadline.has_passed() {
            break;
        }
    }
    if cycles.count <= 1 {
        return true;
    }

    outside.sort_by_cached_key(|&vertex| cycles.find(vertex));
    let members: Vec<(u32, u32)> = outside.into_iter().map(|vertex| (cycles.find(vertex), vertex)).collect();
    for cycle in members.chunk_by(|a, b| a.0 == b.0).take_while(|_| !deadline.has_passed()) {
        for _ in 0..ATTEMPTS {
            let (own, vertex) = cycle[random.below(cycle.len())];
            let is_across = |&&to: &&u32| {
                cycles.find(to) != own && !cover.are_linked(vertex, to) && !cover.is_left_out(to)
            };
            let across = random.rotated(network.neighbours(vertex)).find(is_across);
            if across.is_some_and(|&across| detour(network, cover, random, vertex, across)) {
                break;
            }
        }
    }
    false
}

/// Where `a`-`b` is in one cycle and `c`-`d` in another, `a`-`c` and `b`-`d` make one of both.
fn merge_at(network: &Network, cover: &mut Cover, cycles: &mut Cycles, a: u32) {
    for &c in network.neighbours(a) {
        if cycles.find(a) == cycles.find(c) || cover.is_left_out(c) {
            continue;
        }
        let pairs = cover.links[a as usize].into_iter().flat_map(|b| cover.links[c as usize].map(|d| (b, d)));
        if let Some((b, d)) = pairs.into_iter().find(|&(b, d)| network.are_joined(b, d)) {
            cover.unlink(a, b);
            cover.unlink(c, d);
            cover.link(a, c);
            cover.link(b, d);
            cycles.unite(a, c);
        }
    }
}

/// Forces the edge `a`-`c` into the cover, if the damage can be mended nearby.
fn detour(network: &Network, cover: &mut Cover, random: &mut Random, a: u32, c: u32) -> bool {
    let [b, d] = [a, c].map(|vertex| cover.links[vertex as usize][random.below(2)]);
    cover.unlink(a, b);
    cover.unlink(c, d);
    cover.link(a, c);
    let is_other_edge = |x: u32, y: u32| (x, y) != (a, c) && (x, y) != (c, a);
    let is_mended = cover.augment_within(network, b, DETOUR_REACH, is_other_edge).is_ok();
    if !is_mended {
        cover.unlink(a, c);
        cover.link(a, b);
        cover.link(c, d);
    }
    is_mended
}

/// Which cycle each vertex is in, as a union-find over the cycles that there were at first.
struct Cycles {
    first_cycle: Vec<u32>,
    parents: Vec<u32>,
    sizes: Vec<u32>,
    count: usize,
}

impl Cycles {
    fn of(cover: &Cover) -> Self {
        let (mut first_cycle, mut sizes) = (vec![NONE; cover.links.len()], Vec::new());
        for first in 0..cover.links.len() {
            let mut size = 0;
            for vertex in around(&cover.links, cover.links[first][0], first as u32) {
                if first_cycle[vertex as usize] != NONE {
                    break;
                }
                first_cycle[vertex as usize] = sizes.len() as u32;
                size += 1;
            }
            if size > 0 {
                sizes.push(size);
            }
        }
        // A vertex that is left out is alone in a cycle that does not count.
        let count = sizes.iter().filter(|&&size| size > 1).count();
        Self { first_cycle, parents: (0..sizes.len() as u32).collect(), count, sizes }
    }

    fn find(&self, vertex: u32) -> u32 {
        let mut cycle = self.first_cycle[vertex as usize];
        while self.parents[cycle as usize] != cycle {
            cycle = self.parents[cycle as usize];
        }
        cycle
    }

    fn unite(&mut self, a: u32, b: u32) {
        let mut roots = [a, b].map(|vertex| self.find(vertex) as usize);
        roots.sort_by_key(|&root| self.sizes[root]);
        let [smaller, larger] = roots;
        self.parents[smaller] = larger as u32;
        self.sizes[larger] += std::mem::take(&mut self.sizes[smaller]);
        self.count -= 1;
    }

    fn largest(&self) -> u32 {
        (0..self.sizes.len()).max_by_key(|&cycle| self.sizes[cycle]).unwrap_or(0) as u32
    }
}
