//! Parts a network into two sides and the cut between them, as symmetrically as it can.

use std::collections::HashMap;

use super::key::MOST_SLOTS;
use super::network::TourGraph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    fn swapped_if(self, swaps: bool) -> Self {
        if (self == Self::Left) != swaps { Self::Left } else { Self::Right }
    }
}

/// A symmetry, as it acts on the cut.
#[derive(Clone)]
pub(super) struct Mirror {
    /// For each place in the cut, that of its image.
    pub(super) places: Vec<usize>,
    pub(super) swaps_sides: bool,
}

pub(super) struct Cut {
    /// Row by row, and then the hub.
    pub(super) vertices: Vec<usize>,
    /// The side of each vertex, unless it is in the cut.
    pub(super) sides: Vec<Option<Side>>,
    /// The side that decides each edge within the cut, by its two vertices in either order.
    owners: HashMap<[usize; 2], Side>,
    /// The symmetries that are used. They form a group, so the identity is among them.
    pub(super) mirrors: Vec<Mirror>,
}

impl Cut {
    /// The right side is the squares from some column on, and the cut is their other neighbours.
    pub(super) fn new(network: &TourGraph) -> Self {
        let squares = network.places.len();
        let sides_from = |first: usize| {
            let side = |vertex: usize| match vertex {
                _ if vertex >= squares => None,
                _ if vertex >= first => Some(Side::Right),
                _ if network.edges[vertex].iter().any(|edge| (first..squares).contains(&edge.to)) => None,
                _ => Some(Side::Left),
            };
            (0..network.edges.len()).map(side).collect::<Vec<_>>()
        };
        let larger_side = |&first: &usize| {
            let left = sides_from(first).into_iter().filter(|&side| side == Some(Side::Left)).count();
            if left == 0 { usize::MAX } else { left.max(squares - first) }
        };
        let columns = (1..squares).filter(|&vertex| network.places[vertex].0 != network.places[vertex - 1].0);
        // The sides can be even only near the middle.
        let columns = columns.filter(|first| first.abs_diff(squares / 2) <= 2 * MOST_SLOTS);
        let best = columns.min_by_key(larger_side).filter(|first| larger_side(first) < usize::MAX);
        let sides = sides_from(best.unwrap_or(squares - 1));

        let mut vertices: Vec<usize> = (0..sides.len()).filter(|&vertex| sides[vertex].is_none()).collect();
        vertices.sort_by_key(|&vertex| {
            network.places.get(vertex).map_or((u16::MAX, 0), |&(column, row)| (row, column))
        });
        let mut cut = Self { vertices, sides, owners: HashMap::new(), mirrors: Vec::new() };

        // All the mirrors may not agree on the edges within the cut, but the identity alone always does.
        let mut mirrors: Vec<Mirror> =
            network.mirrors.iter().filter_map(|images| cut.mirror(images)).collect();
        // A mirror that keeps the first vertex near its place spares work soonest.
        mirrors[1..].sort_by_key(|mirror| mirror.places.first().copied());
        let pairs = mirrors[1..].iter().map(|mirror| vec![mirrors[0].clone(), mirror.clone()]);
        let mut groups = [mirrors.clone()].into_iter().chain(pairs).chain([mirrors[..1].to_vec()]);
        (cut.owners, cut.mirrors) = groups
            .find_map(|group| Some((cut.share_edges(network, &group)?, group)))
            .expect("the identity agrees with itself");
        cut
    }

    pub(super) fn owner(&self, a: usize, b: usize) -> Side {
        self.sides[a].or(self.sides[b]).unwrap_or_else(|| self.owners[&[a, b]])
    }

    /// `None` unless it keeps the cut, keeps or swaps the sides, and is its own inverse.
    fn mirror(&self, images: &[usize]) -> Option<Mirror> {
        let keeps_sides = |&swaps: &bool| {
            let swapped = |vertex: usize| self.sides[vertex].map(|side| side.swapped_if(swaps));
            images
                .iter()
                .enumerate()
                .all(|(vertex, &image)| self.sides[image] == swapped(vertex) && images[image] == vertex)
        };
        let swaps_sides = [false, true].into_iter().find(keeps_sides)?;
        let place = |&vertex: &usize| self.vertices.iter().position(|&other| other == images[vertex]);
        Some(Mirror { places: self.vertices.iter().map(place).collect::<Option<_>>()?, swaps_sides })
    }

    /// Gives an edge to the left, and each of its images to the side that its mirror makes of that.
    fn share_edges(&self, network: &TourGraph, mirrors: &[Mirror]) -> Option<HashMap<[usize; 2], Side>> {
        let mut owners = HashMap::new();
        for (from, &vertex) in self.vertices.iter().enumerate() {
            for edge in &network.edges[vertex] {
                let Some(to) = self.vertices.iter().position(|&other| other == edge.to) else { continue };
                let owner = *owners.get(&[vertex, edge.to]).unwrap_or(&Side::Left);
                for Mirror { places, swaps_sides } in mirrors {
                    let ([a, b], side) = (
                        [from, to].map(|place| self.vertices[places[place]]),
                        owner.swapped_if(*swaps_sides),
                    );
                    if [[a, b], [b, a]].into_iter().any(|image| *owners.entry(image).or_insert(side) != side)
                    {
                        return None;
                    }
                }
            }
        }
        Some(owners)
    }
}

/// How many patterns of the left side's degrees this one stands for, as far as it is known. That is 0
/// if a mirror makes it smaller, since the smallest of them stands for all.
pub(super) fn weight(mirrors: &[Mirror], degrees: &[u8]) -> usize {
    let mut keeping = 0;
    for Mirror { places, swaps_sides } in mirrors {
        let image = places
            .iter()
            .map_while(|&place| degrees.get(place))
            .map(|&degree| if *swaps_sides { 2 - degree } else { degree });
        match image.zip(degrees).find(|(image, degree)| image != *degree) {
            Some((image, &degree)) if image < degree => return 0,
            Some(_) => {}
            None => keeping += 1,
        }
    }
    mirrors.len() / keeping
}
