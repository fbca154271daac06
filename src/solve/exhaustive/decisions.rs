//! Which edges are chosen and which are dropped, and what plainly follows.
//!
//! A vertex with all its edges loses the others, one with none to spare takes them all, and the edge that would
//! close a short cycle is dropped.
//!
//! Where the network leaves squares out, each colour has a *bin*, which needs two edges for each such square. Every
//! square of the colour is joined to it by two *skips*, which share one fate.

use crate::solve::network::{Links, NONE, Network};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Chosen,
    Dropped,
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) need: u32,
    pub(super) chosen: u32,
    pub(super) open: u32,
    /// At an end of a path of chosen edges, the other end. A lone vertex is its own.
    pub(super) mate: u32,
}

impl Vertex {
    /// The end of a path has as many ways on as open edges, and a lone vertex more.
    pub(super) fn options(&self) -> u32 {
        2 * self.open - self.chosen
    }
}

/// An edge as one of its ends sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    pub(super) edge: u32,
    pub(super) to: u32,
}

/// This vertex cannot get the edges that it needs.
pub(super) struct DeadEnd(pub(super) u32);

enum Change {
    Edge(u32),
    Mate { vertex: u32, old: u32 },
}

/// A moment to go back to.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(usize);

pub(super) struct Decisions {
    /// By edge. The skips come last, in pairs.
    pub(super) ends: Vec<[u32; 2]>,
    pub(super) fates: Vec<Fate>,
    first_skip: u32,
    /// The network's, and then the two bins.
    pub(super) vertices: Vec<Vertex>,
    /// Where each vertex's exits begin, and then where the last one's end.
    offsets: Vec<u32>,
    exits: Vec<Exit>,
    /// How many more edges the cycle needs.
    missing: usize,
    trail: Vec<Change>,
    /// Vertices whose edges have changed, and may force others.
    pending: Vec<u32>,
}

impl Decisions {
    pub(super) fn new(network: &Network) -> Self {
        let first_bin = network.len() as u32;
        let later = |a: u32| network.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]);
        let mut ends: Vec<[u32; 2]> = (0..first_bin).flat_map(later).collect();
        let first_skip = ends.len() as u32;
        for square in 0..network.squares.len() as u32 {
            let colour = network.colour(square);
            if network.left_out[colour] > 0 {
                ends.extend([[square, first_bin + colour as u32]; 2]);
            }
        }

        let needs = std::iter::repeat_n(2, network.len()).chain(network.left_out.map(|squares| 2 * squares));
        let mut vertices: Vec<Vertex> =
            needs.zip(0..).map(|(need, mate)| Vertex { need, chosen: 0, open: 0, mate }).collect();
        ends.as_flattened().iter().for_each(|&end| vertices[end as usize].open += 1);
        let mut offsets = vec![0];
        for vertex in &vertices {
            offsets.push(offsets[offsets.len() - 1] + vertex.open);
        }
        let (mut exits, mut next_exit) = (vec![Exit::default(); 2 * ends.len()], offsets.clone());
        for (edge, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                exits[next_exit[from as usize] as usize] = Exit { edge, to };
                next_exit[from as usize] += 1;
            }
        }
        Self {
            fates: vec![Fate::Open; ends.len()],
            pending: (0..vertices.len() as u32).collect(),
            missing: network.cycle_length(),
            trail: Vec::new(),
            ends,
            first_skip,
            vertices,
            offsets,
            exits,
        }
    }

    pub(super) fn first_bin(&self) -> u32 {
        self.vertices.len() as u32 - 2
    }

    /// Every vertex but the bins, with its number.
    pub(super) fn of_network(&self) -> impl DoubleEndedIterator<Item = (u32, &Vertex)> {
        (0..self.first_bin()).zip(&self.vertices)
    }

    pub(super) fn exits(&self, vertex: u32) -> &[Exit] {
        &self.exits[self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize]
    }

    pub(super) fn is_open(&self, edge: u32) -> bool {
        self.fates[edge as usize] == Fate::Open
    }

    pub(super) fn open_edges(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.exits(vertex).iter().map(|exit| exit.edge).filter(|&edge| self.is_open(edge))
    }

    /// The edge that leaves this square out, if that is still open.
    pub(super) fn open_skip(&self, vertex: u32) -> Option<u32> {
        let last = self.exits(vertex).last()?;
        (last.to >= self.first_bin() && self.is_open(last.edge)).then_some(last.edge)
    }

    /// Whether the chosen edges are the whole cycle. That holds only once they are followed through.
    pub(super) fn is_complete(&self) -> bool {
        self.missing == 0
    }

    pub(super) fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub(super) fn follow_through(&mut self) -> Result<(), DeadEnd> {
        while let Some(at) = self.pending.pop() {
            let Vertex { need, chosen, open, .. } = self.vertices[at as usize];
            if !(chosen..=chosen + open).contains(&need) {
                return Err(DeadEnd(at));
            }
            if open == 0 {
                continue;
            }
            if chosen == need || chosen + open == need {
                let fate = if chosen == need { Fate::Dropped } else { Fate::Chosen };
                for index in self.offsets[at as usize]..self.offsets[at as usize + 1] {
                    self.decide(self.exits[index as usize].edge, fate)?;
                }
            } else if let Some(skip) = self.open_skip(at) {
                // A square is in the path with two moves, or out of it with none.
                let open_moves = open - 2;
                if chosen > 0 || open_moves < 2 {
                    self.decide(skip, if chosen > 0 { Fate::Dropped } else { Fate::Chosen })?;
                }
            }
        }
        Ok(())
    }

    /// Does nothing to an edge that is settled already.
    #[inline]
    pub(super) fn decide(&mut self, edge: u32, fate: Fate) -> Result<(), DeadEnd> {
        if !self.is_open(edge) {
            return Ok(());
        }
        if edge >= self.first_skip {
            self.settle(edge, fate);
            self.settle(self.first_skip + ((edge - self.first_skip) ^ 1), fate);
        } else if fate == Fate::Chosen {
            self.choose(edge)?;
        } else {
            self.settle(edge, fate);
        }
        Ok(())
    }

    fn choose(&mut self, edge: u32) -> Result<(), DeadEnd> {
        let ends = self.ends[edge as usize];
        let [a, b] = ends.map(|end| self.vertices[end as usize]);
        if a.chosen >= 2 || b.chosen >= 2 || self.missing == 0 {
            return Err(DeadEnd(ends[usize::from(a.chosen < 2)]));
        }
        self.settle(edge, Fate::Chosen);
        self.missing -= 1;
        for (vertex, mate) in [(a.mate, b.mate), (b.mate, a.mate)] {
            let old = std::mem::replace(&mut self.vertices[vertex as usize].mate, mate);
            self.trail.push(Change::Mate { vertex, old });
        }
        if self.missing > 1 {
            // The chain's ends, which can have very many exits, have higher numbers than the squares.
            let (from, to) = (a.mate.min(b.mate), a.mate.max(b.mate));
            if let Some(closing) =
                self.exits(from).iter().find(|exit| exit.to == to && self.is_open(exit.edge))
            {
                self.settle(closing.edge, Fate::Dropped);
            }
        }
        Ok(())
    }

    #[inline]
    fn settle(&mut self, edge: u32, fate: Fate) {
        self.fates[edge as usize] = fate;
        for end in self.ends[edge as usize] {
            let vertex = &mut self.vertices[end as usize];
            vertex.open -= 1;
            vertex.chosen += u32::from(fate == Fate::Chosen);
            self.pending.push(end);
        }
        self.trail.push(Change::Edge(edge));
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub(super) fn settled_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        self.trail[mark.0..]
            .iter()
            .filter_map(|change| if let Change::Edge(edge) = change { Some(*edge) } else { None })
    }

    pub(super) fn undo_to(&mut self, mark: Mark) {
        for change in self.trail.drain(mark.0..).rev() {
            match change {
                Change::Mate { vertex, old } => self.vertices[vertex as usize].mate = old,
                Change::Edge(edge) => {
                    let was_chosen =
                        std::mem::replace(&mut self.fates[edge as usize], Fate::Open) == Fate::Chosen;
                    self.missing += usize::from(was_chosen && edge < self.first_skip);
                    for end in self.ends[edge as usize] {
                        let vertex = &mut self.vertices[end as usize];
                        vertex.open += 1;
                        vertex.chosen -= u32::from(was_chosen);
                    }
                }
            }
        }
        self.pending.clear();
    }

    /// The links that some edges make, if they give each vertex all that it needs. `None` if a square has one skip.
    pub(super) fn links(&self, is_taken: impl Fn(usize) -> bool) -> Option<Links> {
        let mut links = vec![[NONE; 2]; self.first_bin() as usize];
        let moves = &self.ends[..self.first_skip as usize];
        for (_, &[a, b]) in moves.iter().enumerate().filter(|&(edge, _)| is_taken(edge)) {
            links[a as usize] = [b, links[a as usize][0]];
            links[b as usize] = [a, links[b as usize][0]];
        }
        let whole = |(vertex, pair): (u32, [u32; 2])| match pair {
            [NONE, NONE] => Some([vertex; 2]),
            [_, NONE] => None,
            _ => Some(pair),
        };
        (0..).zip(links).map(whole).collect()
    }

    /// The cycle, once it is complete.
    pub(super) fn chosen_links(&self) -> Links {
        self.links(|edge| self.fates[edge] == Fate::Chosen).expect("skips share their fate")
    }
}
