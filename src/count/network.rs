//! A question about tours, as a graph whose cycles through every vertex are its answers.

use std::collections::{HashMap, HashSet};

use super::key::{Key, MARKS, MOST_SLOTS};
use super::{Tours, Unfit};
use crate::chess::{Graph, Square};

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: usize,
    /// One of [`MARKS`], if a tour has only one edge of its kind, and otherwise 0.
    pub(super) mark: Key,
    /// Whether every tour has it. Such an edge has a mark of its own.
    pub(super) is_forced: bool,
}

/// The squares are numbered column by column, along the longer side. The hub, if any, comes last.
pub(super) struct TourGraph {
    /// Each square's column and row.
    pub(super) places: Vec<(u16, u16)>,
    pub(super) edges: Vec<Vec<Edge>>,
    /// The board's symmetries that keep the question as it is, each as the image of every vertex.
    pub(super) mirrors: Vec<Vec<usize>>,
}

impl TourGraph {
    pub(super) fn of_tours(graph: &Graph, tours: Tours) -> Result<Self, Unfit> {
        let (mut network, squares) = Self::without_hub(graph)?;
        if tours != Tours::Perfect {
            network.add_hub(graph, &squares, tours.ends());
        }
        let vertices: HashMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        for symmetry in graph.symmetries() {
            if tours.ends().into_iter().flatten().all(|end| symmetry.image(end) == end) {
                let images = squares.iter().map(|&square| vertices[&symmetry.image(square)]);
                network.mirrors.push(images.chain(squares.len()..network.edges.len()).collect());
            }
        }
        Ok(network)
    }

    /// Also returns each vertex's square.
    fn without_hub(graph: &Graph) -> Result<(Self, Vec<Square>), Unfit> {
        // A frontier is a column at least, and a large board is spared the work of finding that out.
        if !graph.has_holes() && usize::from(graph.size().rows().min(graph.size().cols())) > MOST_SLOTS {
            return Err(Unfit::Width);
        }
        let mut squares: Vec<Square> = graph.squares().collect();
        let extent = |line: fn(&Square) -> u16| squares.iter().map(line).collect::<HashSet<_>>().len();
        // A sweep along a side that loops has its first squares on the frontier too, which doubles that.
        let [row_fronts, col_fronts] = graph.loops().map(|loops| 1 + usize::from(loops));
        let is_tall = col_fronts * extent(|square| square.row) > row_fronts * extent(|square| square.col);
        let place =
            |square: &Square| if is_tall { (square.row, square.col) } else { (square.col, square.row) };
        squares.sort_by_key(place);

        let vertices: HashMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        let edge = |to: Square| Edge { to: vertices[&to], mark: 0, is_forced: false };
        let edges = squares.iter().map(|&square| graph.neighbours(square).map(edge).collect()).collect();
        Ok((Self { places: squares.iter().map(place).collect(), edges, mirrors: Vec::new() }, squares))
    }

    /// Only the squares that may be ends are joined to the hub. Where there are two colours, they tell which those are.
    fn add_hub(&mut self, graph: &Graph, squares: &[Square], [start, end]: [Option<Square>; 2]) {
        let (hub, is_even) = (squares.len(), squares.len().is_multiple_of(2));
        let colouring = graph.colouring();
        let majority = colouring.as_ref().map(|colouring| colouring.balance(graph.squares()).commoner());
        let colour = |square| colouring.as_ref().map(|colouring| colouring.of(square));
        let mark_of = |square: Square| match (start, colour(square)) {
            (Some(start), _) if square == start => Some(MARKS[0]),
            (Some(start), own) => {
                let has_last_colour = own.is_none() || (own != colour(start)) == is_even;
                (has_last_colour && end.is_none_or(|end| square == end)).then_some(MARKS[1])
            }
            (None, None) => Some(0),
            (None, Some(own)) if is_even => Some(MARKS[own]),
            (None, own) => (own == majority).then_some(0),
        };
        self.edges.push(Vec::new());
        for (vertex, &square) in squares.iter().enumerate() {
            let Some(mark) = mark_of(square) else { continue };
            let is_forced = Some(square) == start;
            self.edges[vertex].push(Edge { to: hub, mark, is_forced });
            self.edges[hub].push(Edge { to: vertex, mark, is_forced });
        }
    }
}
