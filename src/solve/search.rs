//! Every cycle through all the vertices, by deciding one edge at a time.
//!
//! Each decision is followed through: a vertex with two edges loses its others, one with only two
//! left must take them, and the edge that would close a short cycle is dropped.

use super::network::{Links, NONE, Network};

pub(super) enum Progress {
    Found(Links),
    Exhausted,
    /// The work that was allowed has been done.
    Paused,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Chosen,
    Dropped,
}

#[derive(Clone, Copy)]
struct Vertex {
    chosen: u32,
    open: u32,
    /// At an end of a path of chosen edges, the other end. A lone vertex is its own.
    mate: u32,
}

enum Change {
    Edge(u32),
    Mate { vertex: u32, old: u32 },
}

pub(super) struct Search {
    edges: Vec<([u32; 2], Fate)>,
    /// By vertex.
    incident: Vec<Vec<u32>>,
    vertices: Vec<Vertex>,
    chosen: usize,
    trail: Vec<Change>,
    /// Each edge that was chosen by guess, with the length of the trail before it.
    guesses: Vec<(u32, usize)>,
    /// Vertices whose edges have changed, and may force others.
    pending: Vec<u32>,
    is_dead_end: bool,
}

impl Search {
    pub(super) fn new(network: &Network) -> Self {
        let all = 0..network.len() as u32;
        let (mut edges, mut incident) = (Vec::new(), vec![Vec::new(); network.len()]);
        for a in all.clone() {
            for &b in network.neighbours(a).iter().filter(|&&b| a < b) {
                [a, b].iter().for_each(|&end| incident[end as usize].push(edges.len() as u32));
                edges.push(([a, b], Fate::Open));
            }
        }
        let vertices = all
            .clone()
            .map(|mate| Vertex { chosen: 0, open: network.neighbours(mate).len() as u32, mate })
            .collect();
        Self {
            edges,
            incident,
            vertices,
            chosen: 0,
            trail: Vec::new(),
            guesses: Vec::new(),
            pending: all.collect(),
            is_dead_end: false,
        }
    }

    /// Goes on from where it was, looking at about `work` vertices.
    pub(super) fn run(&mut self, work: usize) -> Progress {
        for _ in 0..work.div_ceil(self.vertices.len() + 50) {
            self.follow_through();
            if self.is_dead_end {
                let Some((edge, before)) = self.guesses.pop() else { return Progress::Exhausted };
                self.undo_to(before);
                self.settle(edge, Fate::Dropped);
            } else if self.chosen == self.vertices.len() {
                self.is_dead_end = true;
                return Progress::Found(self.links());
            } else {
                let edge = self.most_pressing_edge();
                self.guesses.push((edge, self.trail.len()));
                self.choose(edge);
            }
        }
        Progress::Paused
    }

    fn most_pressing_edge(&self) -> u32 {
        let needy = self.vertices.iter().zip(&self.incident).filter(|(vertex, _)| vertex.chosen < 2);
        // The end of a path has as many ways on as open edges, and a lone vertex more.
        let (_, edges) =
            needy.min_by_key(|(vertex, _)| 2 * vertex.open - vertex.chosen).expect("the cycle is unfinished");
        *edges.iter().find(|&&edge| self.edges[edge as usize].1 == Fate::Open).expect("it has edges to spare")
    }

    fn follow_through(&mut self) {
        while let Some(at) = self.pending.pop()
            && !self.is_dead_end
        {
            let Vertex { chosen, open, .. } = self.vertices[at as usize];
            self.is_dead_end = chosen + open < 2;
            if open == 0 || chosen < 2 && chosen + open != 2 {
                continue;
            }
            for index in 0..self.incident[at as usize].len() {
                let edge = self.incident[at as usize][index];
                match (self.edges[edge as usize].1, chosen) {
                    (Fate::Open, 2) => self.settle(edge, Fate::Dropped),
                    (Fate::Open, _) if !self.is_dead_end => self.choose(edge),
                    _ => {}
                }
            }
        }
    }

    fn choose(&mut self, edge: u32) {
        let ends = self.edges[edge as usize].0;
        let [a, b] = ends.map(|end| self.vertices[end as usize]);
        if a.chosen == 2 || b.chosen == 2 {
            self.is_dead_end = true;
            return;
        }
        self.settle(edge, Fate::Chosen);
        for (vertex, mate) in [(a.mate, b.mate), (b.mate, a.mate)] {
            let old = std::mem::replace(&mut self.vertices[vertex as usize].mate, mate);
            self.trail.push(Change::Mate { vertex, old });
        }
        if self.chosen + 1 < self.vertices.len() {
            let closing = ([a.mate.min(b.mate), a.mate.max(b.mate)], Fate::Open);
            let closing = self.incident[closing.0[0] as usize]
                .iter()
                .copied()
                .find(|&edge| self.edges[edge as usize] == closing);
            if let Some(edge) = closing {
                self.settle(edge, Fate::Dropped);
            }
        }
    }

    fn settle(&mut self, edge: u32, fate: Fate) {
        self.edges[edge as usize].1 = fate;
        self.chosen += usize::from(fate == Fate::Chosen);
        for end in self.edges[edge as usize].0 {
            self.vertices[end as usize].open -= 1;
            self.vertices[end as usize].chosen += u32::from(fate == Fate::Chosen);
            self.pending.push(end);
        }
        self.trail.push(Change::Edge(edge));
    }

    fn undo_to(&mut self, length: usize) {
        for change in self.trail.drain(length..).rev() {
            match change {
                Change::Mate { vertex, old } => self.vertices[vertex as usize].mate = old,
                Change::Edge(edge) => {
                    let (ends, fate) = &mut self.edges[edge as usize];
                    let was_chosen = std::mem::replace(fate, Fate::Open) == Fate::Chosen;
                    self.chosen -= usize::from(was_chosen);
                    for &mut end in ends {
                        self.vertices[end as usize].open += 1;
                        self.vertices[end as usize].chosen -= u32::from(was_chosen);
                    }
                }
            }
        }
        self.pending.clear();
        self.is_dead_end = false;
    }

    fn links(&self) -> Links {
        let mut links = vec![[NONE; 2]; self.vertices.len()];
        for &([a, b], _) in self.edges.iter().filter(|(_, fate)| *fate == Fate::Chosen) {
            links[a as usize] = [b, links[a as usize][0]];
            links[b as usize] = [a, links[b as usize][0]];
        }
        links
    }
}
