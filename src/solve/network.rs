//! A puzzle as a graph in which a cycle is a path of the length that is wanted.
//!
//! Its first vertices are the squares still to visit, with the one that the piece is on. The others
//! are a short chain that closes the path: its head is joined to every square that the path may
//! begin on, and its tail to every square that it may end on. For a tour, the cycle has every vertex.

use super::{Puzzle, proofs};
use crate::chess::{Colouring, Graph, Reason, Square, is_on_an_inner_line};

pub(super) const NONE: u32 = u32::MAX;

/// Each vertex's two neighbours along some cycles, or [`NONE`] where it has too few. A vertex that is
/// left out is its own neighbour twice.
pub(super) type Links = Vec<[u32; 2]>;

/// A graph's two colours, and the one that the path begins on.
#[derive(Clone)]
pub(super) struct Colours {
    pub(super) colouring: Colouring,
    pub(super) first: usize,
}

/// Whether the colours, if there are any, let the path be on `square` after so many `moves`.
fn may_be_on(colours: Option<&Colours>, moves: usize, square: Square) -> bool {
    colours.is_none_or(|Colours { colouring, first }| colouring.of(square) == (first + moves) % 2)
}

pub(super) struct Network {
    colours: Option<Colours>,
    /// In reading order.
    pub(super) squares: Vec<Square>,
    /// How many squares of each colour the cycle must miss. Without colours, every square counts as colour 0.
    pub(super) left_out: [u32; 2],
    /// Where each vertex's neighbours begin in `neighbours`, and then where the last one's end.
    offsets: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Network {
    /// Two squares at least must be left, counting the one that the piece is on.
    pub(super) fn new(puzzle: &Puzzle) -> Result<Self, Reason> {
        let (graph, size, tip) = (puzzle.graph(), puzzle.board, puzzle.tip());
        let is_behind = graph.marks(puzzle.behind());
        let squares: Vec<Square> = graph.squares().filter(|&square| !is_behind[size.index(square)]).collect();

        let with_first =
            |colouring| Ok(Colours { first: proofs::first_colour(&colouring, &squares, tip)?, colouring });
        let (colours, length) = (graph.colouring().map(with_first).transpose()?, squares.len());
        let has_last_colour = |square| may_be_on(colours.as_ref(), length - 1, square);
        let is_end = graph.marks(&proofs::possible_ends(puzzle, &squares, has_last_colour)?);
        proofs::cut_off(puzzle).map_or(Ok(()), Err)?;
        let may_begin = |square| match tip {
            Some(tip) => square == tip,
            None => may_be_on(colours.as_ref(), 0, square) && !is_on_an_inner_line(&graph, square),
        };
        let network =
            Self::with_chain(&graph, squares, length, may_begin, |square| is_end[size.index(square)]);
        Ok(Self { colours, ..network })
    }

    /// For the paths among `squares` that have this length, which is 2 at least. `None` if a colour has too few squares.
    pub(super) fn of_paths(
        graph: &Graph,
        squares: &[Square],
        length: usize,
        colours: Option<Colours>,
        start: Option<Square>,
    ) -> Option<Self> {
        let mut left_out = [(squares.len() - length) as u32, 0];
        if let Some(Colours { colouring, first }) = &colours {
            let balance = colouring.balance(squares.iter().copied());
            for (colour, left_out) in left_out.iter_mut().enumerate() {
                *left_out =
                    balance.0[colour].checked_sub((length + usize::from(colour == *first)) / 2)? as u32;
            }
        }
        let may_begin =
            |square| start.map_or(may_be_on(colours.as_ref(), 0, square), |start| square == start);
        let may_end = |square| may_be_on(colours.as_ref(), length - 1, square) && Some(square) != start;
        let network = Self::with_chain(graph, squares.to_vec(), length, may_begin, may_end);
        Some(Self { colours, left_out, ..network })
    }

    /// The moves among `squares`, with no chain.
    pub(super) fn of_moves(graph: &Graph, colouring: Option<Colouring>, squares: Vec<Square>) -> Self {
        let colours = colouring.map(|colouring| Colours { colouring, first: 0 });
        Self { colours, ..Self::of_squares(graph, squares, |_, _, _| {}) }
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
        let (mut offsets, mut neighbours) =
            (vec![0], Vec::with_capacity((graph.piece().steps().len() + 1) * squares.len()));
        for (vertex, &square) in (0..).zip(&squares) {
            let vertices = graph.neighbours(square).map(|to| vertex_at[size.index(to)]);
            vertices.filter(|&to| to != NONE).for_each(|to| neighbours.push(to));
            add_more(vertex, square, &mut neighbours);
            offsets.push(neighbours.len() as u32);
        }
        Self { colours: None, squares, left_out: [0, 0], offsets, neighbours }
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

    /// Whether every edge joins a vertex of colour 0 to one of colour 1.
    pub(super) fn has_colours(&self) -> bool {
        self.colours.is_some()
    }

    /// Without colours, it is 0.
    pub(super) fn colour(&self, vertex: u32) -> usize {
        let Some(Colours { colouring, first }) = &self.colours else { return 0 };
        match self.squares.get(vertex as usize) {
            Some(&square) => colouring.of(square),
            None => (first + 1 + vertex as usize - self.squares.len()) % 2,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The square must be one of the network's.
    pub(super) fn vertex_of(&self, square: Square) -> u32 {
        self.squares.partition_point(|&earlier| earlier < square) as u32
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize]
    }

    pub(super) fn are_joined(&self, a: u32, b: u32) -> bool {
        // The chain's ends, which can have half a million neighbours, have the highest numbers. On a square's few
        // neighbours, a plain loop is quicker than `contains`.
        self.neighbours(a.min(b)).iter().any(|&to| to == a.max(b))
    }

    /// `starved` are vertices of one colour that need more edges than their neighbours can give.
    pub(super) fn why_starved(&self, starved: &[u32]) -> Reason {
        let mut squares: Vec<Square> =
            starved.iter().filter_map(|&vertex| self.squares.get(vertex as usize).copied()).collect();
        squares.sort_unstable();
        let mut offers = vec![0u8; self.len()];
        for &neighbour in starved.iter().flat_map(|&vertex| self.neighbours(vertex)) {
            offers[neighbour as usize] = 2.min(offers[neighbour as usize] + 1);
        }
        let shortfall = 2 * starved.len() - offers.iter().map(|&offer| usize::from(offer)).sum::<usize>();
        Reason::Starved { offered: (2 * squares.len()).saturating_sub(shortfall), squares }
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
