//! One unbiased estimate of complete tours, from a population of partial ones (sequential Monte
//! Carlo).
//!
//! At each move every particle is expanded into all its children. Those that can no longer cover
//! the board are dropped, and the rest are thinned at random back to the population's size. A
//! survivor's weight is divided by its chance of surviving, so no expected sum changes. The guide
//! decides only who is likely to survive: a poor one would cost precision, never accuracy.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::chess::{Colouring, Graph, Piece, Square};

pub(super) const LONGEST_SIDE: u16 = 10;
/// The largest board, and one cell that stands for every missing move.
const CELLS: usize = (LONGEST_SIDE * LONGEST_SIDE) as usize + 1;
/// A square has a link for each move, and may have one more to the start.
const MOST_LINKS: usize = Piece::MOST_MOVES + 1;
const VISITED: u8 = u8::MAX;

/// What is summed over which tours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quantity {
    /// Perfect tours only.
    pub(super) closed: bool,
    /// Each tour's chance under the `random` strategy, rather than 1.
    pub(super) chance: bool,
}

/// A guess at how much a particle's future is worth. The constants were tuned for least variance
/// on 8x8.
struct Guide {
    /// A factor for each free square, by its links.
    by_links: [f64; MOST_LINKS + 1],
    /// By links: how that factor changes when the square loses one.
    on_losing_link: [f64; MOST_LINKS + 1],
    /// What each remaining square is worth as a possible end, while no end is forced.
    per_open_end: f64,
}

impl Guide {
    fn new(quantity: Quantity) -> Self {
        // Many links mean many tours, but each of them less likely.
        let (three_links, per_further_link, per_open_end) =
            if quantity.chance { (0.95, -0.04, 0.1) } else { (1.55, 0.34, 0.4) };
        let factor = |links: usize| {
            if links < 3 { 1.0 } else { three_links * (1.0 + per_further_link * (links - 3) as f64) }
        };
        Self {
            by_links: std::array::from_fn(factor),
            on_losing_link: std::array::from_fn(|links| factor(links.saturating_sub(1)) / factor(links)),
            per_open_end,
        }
    }
}

#[derive(Clone, Copy)]
struct Particle {
    /// For each free square, the neighbours that a tour could still enter or leave it by: the free
    /// ones, the piece's, and the start if the tour must close.
    links: [u8; CELLS],
    tip: Tip,
}

/// All of a particle but its links, which is enough to decide whether it survives.
#[derive(Clone, Copy)]
struct Tip {
    square: u8,
    start: u8,
    /// Whether some free square has one link, and so must be the last.
    end_is_forced: bool,
    /// The free squares next to the start, one of which a closed tour needs for its end.
    ways_home: u8,
    weight: f64,
    /// The product of the guide's factors over the free squares.
    promise: f64,
}

struct Child {
    parent: usize,
    tip: Tip,
    score: f64,
}

pub(super) struct Population {
    graph: Graph,
    colouring: Option<Colouring>,
    quantity: Quantity,
    guide: Guide,
    /// By cell, holes included. The lists are equally long, so that the CPU can predict the loops over them.
    neighbours: Vec<Vec<u8>>,
    /// By cell: a bit for each of its neighbours.
    reach: Vec<u128>,
    first: Vec<Particle>,
}

impl Population {
    /// `starts` come with their weights.
    pub(super) fn new(graph: Graph, starts: &[(Square, f64)], quantity: Quantity) -> Self {
        let size = graph.size();
        let cells_around = |square| graph.neighbours(square).map(|to| size.index(to) as u8);
        let neighbours = |square| {
            let padded = cells_around(square).chain(std::iter::repeat(CELLS as u8 - 1));
            padded.take(graph.piece().steps().len()).collect()
        };
        let mut population = Self {
            graph,
            colouring: graph.colouring(),
            quantity,
            guide: Guide::new(quantity),
            neighbours: size.places().map(neighbours).collect(),
            reach: size.places().map(|square| cells_around(square).map(|cell| 1 << cell).sum()).collect(),
            first: Vec::new(),
        };
        population.first =
            starts.iter().filter_map(|&(start, weight)| population.at_start(start, weight)).collect();
        population
    }

    /// `None` if no tour of the kind wanted can start there.
    fn at_start(&self, start: Square, weight: f64) -> Option<Particle> {
        let degree = |square| self.graph.neighbours(square).count() as u8;
        let index = self.graph.size().index(start) as u8;
        let mut tip = Tip {
            square: index,
            start: index,
            end_is_forced: false,
            ways_home: degree(start),
            weight,
            promise: 1.0,
        };
        let mut links = [VISITED; CELLS];
        for square in self.graph.squares().filter(|&square| square != start) {
            let count =
                degree(square) + u8::from(self.quantity.closed && self.graph.are_neighbours(square, start));
            links[self.graph.size().index(square)] = count;
            tip.promise *= self.guide.by_links[usize::from(count)];
        }
        let is_wrong_colour = self.colouring.as_ref().is_some_and(|colouring| {
            let balance = colouring.balance(self.graph.squares());
            balance.last_colour(colouring.of(start)).is_none() || self.quantity.closed && !balance.is_even()
        });
        let ends = links.iter().filter(|&&count| count == 1).count();
        tip.end_is_forced = ends > 0;
        (!is_wrong_colour && !links.contains(&0) && ends <= usize::from(!self.quantity.closed))
            .then_some(Particle { links, tip })
    }

    /// The estimate from about `size` particles.
    pub(super) fn run(&self, size: usize, seed: u64) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut particles, mut survivors) = (Vec::with_capacity(size + 1), Vec::with_capacity(size + 1));
        let mut children = Vec::with_capacity(8 * size);
        particles.extend(&self.first);
        for remaining in (0..self.graph.square_count() - 1).rev() {
            children.clear();
            for (index, particle) in particles.iter().enumerate() {
                self.expand(index, particle, remaining, &mut children);
            }

            // Systematic sampling: a child that scores under the bar survives in proportion.
            let bar = if children.len() > size {
                children.iter().map(|child| child.score).sum::<f64>() / size as f64
            } else {
                0.0
            };
            let mut credit = bar * ((random.next_u64() >> 11) as f64 / (1u64 << 53) as f64);
            survivors.clear();
            for &Child { parent, mut tip, score } in &children {
                if score < bar {
                    credit += score;
                    if credit < bar {
                        continue;
                    }
                    credit -= bar;
                    tip.weight *= bar / score;
                }
                survivors.push(particles[parent]);
                self.advance(survivors.last_mut().expect("one was just pushed"), tip);
            }
            std::mem::swap(&mut particles, &mut survivors);
        }
        particles.iter().map(|particle| particle.tip.weight).sum()
    }

    /// Turns a copy of a parent into its child.
    fn advance(&self, particle: &mut Particle, tip: Tip) {
        let from = std::mem::replace(&mut particle.tip, tip).square;
        particle.links[usize::from(tip.square)] = VISITED;
        for &neighbour in &self.neighbours[usize::from(from)] {
            let links = &mut particle.links[usize::from(neighbour)];
            *links -= u8::from(*links != VISITED);
        }
    }

    /// Adds the children that might yet cover the `remaining` squares.
    fn expand(
        &self,
        index: usize,
        Particle { links, tip }: &Particle,
        remaining: u32,
        children: &mut Vec<Child>,
    ) {
        let (mut legal, mut count) = ([(0, 0); Piece::MOST_MOVES], 0);
        for &to in &self.neighbours[usize::from(tip.square)] {
            legal[count] = (to, links[usize::from(to)]);
            count += usize::from(legal[count].1 != VISITED);
        }
        let moves = || legal[..count].iter().map(|&(to, links)| (to, usize::from(links)));
        let Guide { by_links, on_losing_link, per_open_end } = &self.guide;
        let closed = self.quantity.closed;

        // Every square that the piece passes over loses a link, so one with two becomes the end. With two colours,
        // the tour's last square must then be an even number of moves after the next one.
        let may_be_last = self.colouring.is_none() || remaining.is_multiple_of(2);
        let ends_allowed = usize::from(!closed && !tip.end_is_forced && may_be_last);
        let ends = moves().filter(|&(_, links)| links == 2).count();
        if remaining > 0 && moves().any(|(_, links)| links == 1) {
            return;
        }
        let after_passing = moves().fold(tip.promise, |promise, (_, links)| promise * on_losing_link[links]);
        let weight = if self.quantity.chance { tip.weight / count as f64 } else { tip.weight };

        for (to, links) in moves() {
            let new_ends = ends - usize::from(links == 2);
            let is_by_home = closed && self.reach[usize::from(tip.start)] >> to & 1 == 1;
            let ways_home = tip.ways_home - u8::from(is_by_home);
            let can_close = if remaining == 0 { is_by_home } else { ways_home > 0 };
            if new_ends > ends_allowed || closed && !can_close {
                continue;
            }
            let end_is_forced = tip.end_is_forced || new_ends > 0;
            let tip = Tip {
                square: to,
                start: tip.start,
                end_is_forced,
                ways_home,
                weight,
                promise: after_passing / by_links[links - 1],
            };
            let possible_ends = match (closed, end_is_forced) {
                (true, _) => f64::from(ways_home.max(1)),
                (false, true) => 1.0,
                (false, false) => 1.0 + per_open_end * f64::from(remaining),
            };
            children.push(Child { parent: index, tip, score: weight * tip.promise * possible_ends });
        }
    }
}
