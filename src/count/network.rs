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
        let (mut network, squares) = match tours {
            Tours::Perfect => Self::without_hub(graph, &[])?,
            Tours::Complete => Self::with_hub(graph, &[], |_| true)?,
            Tours::CompleteFrom(start) => Self::with_hub(graph, &[start], |_| true)?,
        };
        let vertices: HashMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        for symmetry in graph.symmetries() {
            if !matches!(tours, Tours::CompleteFrom(start) if symmetry.image(start) != start) {
                let images = squares.iter().map(|&square| vertices[&symmetry.image(square)]);
                network.mirrors.push(images.chain(squares.len()..network.edges.len()).collect());
            }
        }
        Ok(network)
    }

    /// The rest of the tours that begin with `opening`.
    pub(super) fn after(
        graph: &Graph,
        opening: &[Square],
        may_end: impl Fn(Square) -> bool,
    ) -> Result<Self, Unfit> {
        let (mut network, _) = Self::with_hub(graph, opening, may_end)?;
        network.mirrors.push((0..network.edges.len()).collect());
        Ok(network)
    }

    /// Also returns each vertex's square.
    fn without_hub(graph: &Graph, visited: &[Square]) -> Result<(Self, Vec<Square>), Unfit> {
        // A frontier is a column at least, and a large board is spared the work of finding that out.
        if !graph.has_holes() && usize::from(graph.size().rows().min(graph.size().cols())) > MOST_SLOTS {
            return Err(Unfit::Width);
        }
        let visited: HashSet<&Square> = visited.iter().collect();
        let mut squares: Vec<Square> = graph.squares().filter(|square| !visited.contains(square)).collect();
        let extent = |line: fn(&Square) -> u16| squares.iter().map(line).collect::<HashSet<_>>().len();
        let is_tall = extent(|square| square.row) > extent(|square| square.col);
        let place =
            |square: &Square| if is_tall { (square.row, square.col) } else { (square.col, square.row) };
        squares.sort_by_key(place);

        let vertices: HashMap<Square, usize> = squares.iter().copied().zip(0..).collect();
        let edge = |to: Square| Some(Edge { to: *vertices.get(&to)?, mark: 0, is_forced: false });
        let edges =
            squares.iter().map(|&square| graph.neighbours(square).filter_map(edge).collect()).collect();
        Ok((Self { places: squares.iter().map(place).collect(), edges, mirrors: Vec::new() }, squares))
    }

    /// Colours alternate, which tells the colours of a tour's ends. Only those are joined to the hub.
    fn with_hub(
        graph: &Graph,
        opening: &[Square],
        may_end: impl Fn(Square) -> bool,
    ) -> Result<(Self, Vec<Square>), Unfit> {
        let (start, visited) =
            opening.split_last().map_or((None, opening), |(&tip, behind)| (Some(tip), behind));
        let (mut network, squares) = Self::without_hub(graph, visited)?;
        let (hub, is_even) = (squares.len(), squares.len().is_multiple_of(2));
        let majority =
            usize::from(2 * squares.iter().filter(|&&square| graph.colour(square) == 1).count() > hub);
        let mark_of = |square: Square| match start {
            Some(start) if square == start => Some(MARKS[0]),
            Some(start) => (may_end(square) && (graph.colour(square) != graph.colour(start)) == is_even)
                .then_some(MARKS[1]),
            None if is_even => Some(MARKS[graph.colour(square)]),
            None => (graph.colour(square) == majority).then_some(0),
        };
        network.edges.push(Vec::new());
        for (vertex, &square) in squares.iter().enumerate() {
            let Some(mark) = mark_of(square) else { continue };
            let is_forced = Some(square) == start;
            network.edges[vertex].push(Edge { to: hub, mark, is_forced });
            network.edges[hub].push(Edge { to: vertex, mark, is_forced });
        }
        Ok((network, squares))
    }
}
