//! A puzzle as a bipartite graph in which a cycle is a path of the length that is wanted.
//!
//! Its first vertices are the squares still to visit, with the one that the piece is on. The others
//! are a short chain that closes the path: its head is joined to every square that the path may
//! begin on, and its tail to every square that it may end on. For a tour, the cycle has every vertex.

use super::{Puzzle, proofs};
use crate::chess::{Graph, Piece, Size, Square, is_on_an_inner_line};

pub(super) const NONE: u32 = u32::MAX;
const MOST_NAMED: usize = 8;

/// Each vertex's two neighbours along some cycles, or [`NONE`] where it has too few. A vertex that is
/// left out is its own neighbour twice.
pub(super) type Links = Vec<[u32; 2]>;

pub(super) struct Network {
    size: Size,
    piece: Piece,
    /// In reading order.
    pub(super) squares: Vec<Square>,
    /// The colour that the path begins on.
    first_colour: usize,
    /// How many squares of each colour the cycle must miss.
    pub(super) left_out: [u32; 2],
    /// Where each vertex's neighbours begin in `neighbours`, and then where the last one's end.
    offsets: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Network {
    /// There are two squares at least. The error is a reason that there is no tour.
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self, String> {
        let (graph, size) = (puzzle.graph(), puzzle.board);
        let (tip, behind) = (puzzle.tip(), puzzle.behind());
        let mut is_behind = vec![false; size.area() as usize];
        behind.iter().for_each(|&square| is_behind[size.index(square)] = true);
        let squares: Vec<Square> = graph.squares().filter(|&square| !is_behind[size.index(square)]).collect();

        let first_colour = proofs::first_colour(&graph, &squares, tip)?;
        let last_colour = (first_colour + squares.len() - 1) % 2;
        let is_allowed = |square| !(graph.is_plain() && is_on_an_inner_line(size, square));
        let may_begin = |square| {
            tip.map_or(graph.colour(square) == first_colour && is_allowed(square), |tip| square == tip)
        };
        let may_end = |square| {
            graph.colour(square) == last_colour
                && is_allowed(square)
                && Some(square) != tip
                && puzzle.end.is_none_or(|end| square == end)
                && (!puzzle.closed || graph.are_neighbours(square, puzzle.opening[0]))
        };

        if !squares.iter().any(|&square| may_end(square)) {
            return Err(proofs::without_an_end(puzzle, last_colour));
        }
        let length = squares.len();
        let network = Self { first_colour, ..Self::with_chain(&graph, squares, length, may_begin, may_end) };
        // The theorems have already found a larger board connected, unless an opening has cut it since.
        if let Some(tip) = tip
            && (!behind.is_empty() || size.area() <= proofs::SMALL_AREA)
            && let Some(reason) = network.why_cut_off(network.vertex_of(tip))
        {
            return Err(reason);
        }
        Ok(network)
    }

    /// For the paths among `squares` that have this length, which is 2 at least, and begin on this colour.
    /// `None` if a colour has too few squares.
    pub(super) fn of_paths(
        graph: &Graph,
        squares: &[Square],
        length: usize,
        first_colour: usize,
        start: Option<Square>,
    ) -> Option<Self> {
        let spare = |colour: usize| {
            let count = squares.iter().filter(|&&square| graph.colour(square) == colour).count();
            Some(count.checked_sub((length + usize::from(colour == first_colour)) / 2)? as u32)
        };
        let (left_out, last_colour) = ([spare(0)?, spare(1)?], (first_colour + length - 1) % 2);
        let may_begin = |square| start.map_or(graph.colour(square) == first_colour, |start| square == start);
        let may_end = |square| graph.colour(square) == last_colour && Some(square) != start;
        Some(Self {
            first_colour,
            left_out,
            ..Self::with_chain(graph, squares.to_vec(), length, may_begin, may_end)
        })
    }

    /// The moves among `squares`, with no chain.
    pub(super) fn of_moves(graph: &Graph, squares: Vec<Square>) -> Self {
        Self::of_squares(graph, squares, |_, _, _| {})
    }

    /// `add_more` may give each square further neighbours.
    fn of_squares(
        graph: &Graph,
        squares: Vec<Square>,
        mut add_more: impl FnMut(u32, Square, &mut Vec<u32>),
    ) -> Self {
        let size = graph.size();
        let mut vertex_at = vec![NONE; size.area() as usize];
        (0..).zip(&squares).for_each(|(vertex, &square)| vertex_at[size.index(square)] = vertex);
        let (mut offsets, mut neighbours) = (vec![0], Vec::with_capacity(9 * squares.len()));
        for (vertex, &square) in (0..).zip(&squares) {
            neighbours.extend(
                graph.neighbours(square).map(|to| vertex_at[size.index(to)]).filter(|&to| to != NONE),
            );
            add_more(vertex, square, &mut neighbours);
            offsets.push(neighbours.len() as u32);
        }
        Self { size, piece: graph.piece(), squares, first_colour: 0, left_out: [0, 0], offsets, neighbours }
    }

    fn with_chain(
        graph: &Graph,
        squares: Vec<Square>,
        length: usize,
        may_begin: impl Fn(Square) -> bool,
        may_end: impl Fn(Square) -> bool,
    ) -> Self {
        // The chain keeps the cycle's length even. Its inner vertices make all its edges compulsory.
        let head = squares.len() as u32;
        let tail = head + 3 - length as u32 % 2;
        let (mut beginnings, mut ends) = (vec![head + 1], vec![tail - 1]);
        let mut network = Self::of_squares(graph, squares, |vertex, square, neighbours| {
            for (is_joined, chain_end, joined) in
                [(may_begin(square), head, &mut beginnings), (may_end(square), tail, &mut ends)]
            {
                if is_joined {
                    neighbours.push(chain_end);
                    joined.push(vertex);
                }
            }
        });
        let inner = (head + 1..tail).map(|vertex| vec![vertex - 1, vertex + 1]);
        for list in [beginnings].into_iter().chain(inner).chain([ends]) {
            network.neighbours.extend(list);
            network.offsets.push(network.neighbours.len() as u32);
        }
        network
    }

    /// How many vertices the cycle has.
    pub(super) fn cycle_length(&self) -> usize {
        self.len() - self.left_out.iter().sum::<u32>() as usize
    }

    pub(super) fn colour(&self, vertex: u32) -> usize {
        match self.squares.get(vertex as usize) {
            Some(&square) => self.piece.colour(square),
            None => (self.first_colour + 1 + vertex as usize - self.squares.len()) % 2,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The square must be one of the network's.
    pub(super) fn vertex_of(&self, square: Square) -> u32 {
        self.squares.partition_point(|&earlier| earlier < square) as u32
    }

    pub(super) fn is_square(&self, vertex: u32) -> bool {
        (vertex as usize) < self.squares.len()
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize]
    }

    pub(super) fn are_joined(&self, a: u32, b: u32) -> bool {
        // The chain's ends, which can have half a million neighbours, have the highest numbers.
        self.neighbours(a.min(b)).contains(&a.max(b))
    }

    fn why_cut_off(&self, from: u32) -> Option<String> {
        let (mut is_reached, mut frontier) = (vec![false; self.squares.len()], vec![from]);
        is_reached[from as usize] = true;
        while let Some(vertex) = frontier.pop() {
            let squares = self.neighbours(vertex).iter().filter(|&&to| self.is_square(to));
            frontier.extend(squares.filter(|&&to| !std::mem::replace(&mut is_reached[to as usize], true)));
        }
        let name = |vertex: usize| self.size.name(self.squares[vertex]);
        let cut_off = is_reached.iter().position(|is_reached| !is_reached)?;
        Some(format!(
            "{} cannot be reached from {} over unvisited squares",
            name(cut_off),
            name(from as usize)
        ))
    }

    /// `starved` are vertices of one colour that need more edges than their neighbours can give.
    pub(super) fn why_starved(&self, starved: &[u32]) -> String {
        let mut squares: Vec<Square> =
            starved.iter().filter_map(|&vertex| self.squares.get(vertex as usize).copied()).collect();
        squares.sort_unstable();
        let mut offers = vec![0u8; self.len()];
        for &neighbour in starved.iter().flat_map(|&vertex| self.neighbours(vertex)) {
            offers[neighbour as usize] = 2.min(offers[neighbour as usize] + 1);
        }
        let shortfall = 2 * starved.len() - offers.iter().map(|&offer| usize::from(offer)).sum::<usize>();
        let (needed, names) = (2 * squares.len(), self.size.names(&squares[..squares.len().min(MOST_NAMED)]));
        let (who, whose) = match squares.len() {
            1 => (format!("{names} needs"), "its"),
            count if count <= MOST_NAMED => (format!("the {count} squares {names} need"), "their"),
            count => (format!("a group of {count} squares ({names} ...) needs"), "their"),
        };
        format!(
            "a tour needs a way into and a way out of each square, and can use only two at any one; {who} {needed}, but {whose} neighbours, with the tour's start and end, can give only {}",
            needed.saturating_sub(shortfall)
        )
    }

    /// The squares of the cycle that goes through the chain.
    pub(super) fn path(&self, links: &Links) -> Vec<Square> {
        let head = self.squares.len() as u32;
        around(links, head + 1, head)
            .skip(1)
            .map_while(|vertex| self.squares.get(vertex as usize).copied())
            .collect()
    }
}

/// The vertices of a cycle without end, from `first` and away from its neighbour `before`.
pub(super) fn around(links: &Links, before: u32, first: u32) -> impl Iterator<Item = u32> {
    let next = |&(before, here): &(u32, u32)| {
        let [a, b] = links[here as usize];
        Some((here, a ^ b ^ before))
    };
    std::iter::successors(Some((before, first)), next).map(|(_, here)| here)
}
