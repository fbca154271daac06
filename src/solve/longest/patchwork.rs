//! A few long cycles over nearly all of a region. A walk that follows them misses very few squares, on any board.

use crate::solve::cover::Cover;
use crate::solve::network::{Links, Network};
use crate::solve::{Deadline, Random, join};

/// What joining has not done by then is left to the walk.
const MOST_ROUNDS: usize = 20;

pub(super) struct Patchwork {
    pub(super) links: Links,
    /// The most edges that there can be with two at each square, so no path has more. `None` unless every search
    /// was sure, which needs colours.
    pub(super) most_edges: Option<usize>,
}

impl Patchwork {
    /// Edges are added by searches from `reach` vertices at most. `None` if the time runs out before there are cycles.
    pub(super) fn new(
        moves: &Network,
        reach: usize,
        random: &mut Random,
        deadline: Deadline,
    ) -> Option<Self> {
        let (mut cover, vertices) = (Cover::greedy(moves, random), 0..moves.len() as u32);
        // No alternating path ever leaves a starved group, so no later search needs to enter one.
        let (mut is_starved, mut is_greatest) = (vec![false; moves.len()], moves.has_colours());
        for vertex in vertices.clone() {
            while cover.is_short(vertex) && !is_starved[vertex as usize] {
                if deadline.has_passed() {
                    return None;
                }
                let may_swap = |_, to: u32| !is_starved[to as usize];
                if let Err(starved) = cover.augment_within(moves, vertex, reach, may_swap) {
                    is_greatest &= starved.len() < reach;
                    starved.into_iter().for_each(|vertex| is_starved[vertex as usize] = true);
                }
            }
        }
        let ends: usize = vertices.clone().map(|vertex| cover.linked_to(vertex).count()).sum();
        let most_edges = is_greatest.then_some(ends / 2);

        // The end of a path is left out, until the square before it can be linked to another end.
        for vertex in vertices {
            let mut end = Some(vertex).filter(|&vertex| cover.is_short(vertex));
            while let Some(vertex) = end {
                if deadline.has_passed() {
                    return None;
                }
                end = cover
                    .leave_out(vertex)
                    .filter(|&before| cover.augment(moves, before).is_err() || cover.is_short(before));
            }
        }
        for _ in 0..MOST_ROUNDS {
            if join::round(moves, &mut cover, random, deadline) || deadline.has_passed() {
                break;
            }
        }
        Some(Self { links: cover.links, most_edges })
    }
}
