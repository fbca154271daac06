//! The ways to take a route for tours: on which board, counted from what, and which way round.

mod of_board;
mod of_list;

use knight_batch::{Graph, Size};

use super::expected::Expected;
use super::finding::Finding;
use super::follow::FollowedTour;
use super::route::{Point, Steps};

/// One way to take a route.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) graph: Graph,
    /// Its tours, of which only the last can be illegal. A board has one.
    pub(super) walks: Vec<FollowedTour>,
    pub(super) steps: Steps,
    /// All of a list's squares, as they lie on the board.
    pub(super) points: Vec<Point>,
    /// What was assumed.
    pub(super) form: String,
    /// The option that chooses this reading over the others.
    pub(super) option: String,
    /// It is chosen only with that option, but it can put a fault in doubt.
    pub(super) is_far_fetched: bool,
    /// Why its fault may be only a habit of layout.
    pub(super) doubt: Option<String>,
}

impl Reading {
    fn new(graph: Graph, walks: Vec<FollowedTour>, steps: Steps, form: String, option: String) -> Self {
        Self { graph, walks, steps, points: Vec::new(), form, option, is_far_fetched: false, doubt: None }
    }

    /// Of a tour that needs no assumptions.
    pub(super) fn plain(graph: Graph, walk: FollowedTour) -> Self {
        Self::new(graph, vec![walk], Steps::default(), "algebraic moves".into(), String::new())
    }

    pub(super) fn last(&self) -> &FollowedTour {
        &self.walks[self.walks.len() - 1]
    }

    /// How many of its tours have a fault, and how many have a fault or a doubt.
    pub(super) fn objections(&self, expected: &Expected) -> (usize, usize) {
        let all: Vec<Finding> =
            self.walks.iter().filter_map(|walk| expected.objection(&self.graph, walk)).collect();
        (all.iter().filter(|finding| matches!(finding, Finding::Fault(_))).count(), all.len())
    }
}

pub(super) struct Assumptions<'a> {
    pub(super) expected: &'a Expected,
    /// The board that was set, or else those that the file draws.
    pub(super) sizes: Vec<Size>,
}

/// The reading that is judged, and another that would be judged differently.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub(super) reading: Box<Reading>,
    pub(super) other: Option<Box<Reading>>,
}

impl Assumptions<'_> {
    /// The first that passes, or else the soundest. `readings` come with the likeliest first.
    fn choose(&self, mut readings: Vec<Reading>) -> Option<Choice> {
        let merit = |reading: &Reading| {
            let is_legal = reading.last().is_legal();
            let faults = if is_legal { 0 } else { reading.steps.all - reading.steps.moves };
            let (failing, doubtful) = reading.objections(self.expected);
            (reading.is_far_fetched, failing > 0, doubtful > 0, !is_legal, faults)
        };
        let best = (0..readings.len()).min_by_key(|&index| merit(&readings[index]))?;
        let reading = Box::new(readings.remove(best));
        let differs = |other: &Reading| {
            let (walk, chosen) = (other.last(), reading.last());
            let is_other_tour = if other.option == reading.option {
                walk.squares.len() != chosen.squares.len()
            } else {
                walk.ending.name() != chosen.ending.name()
            };
            walk.is_legal() && (other.is_far_fetched || is_other_tour)
        };
        let other = readings.into_iter().find(differs).map(Box::new);
        Some(Choice { reading, other })
    }
}
