//! Whether a region has a path of exactly so many squares.

use super::Quest;
use crate::chess::Square;
use crate::solve::exhaustive::Progress;
use crate::solve::inquiry::Inquiry;
use crate::solve::network::{Colours, Links, Network};
use crate::solve::{Failure, proofs};

/// Each step of a search reads the whole region. On more squares it would take memory, and get nowhere.
const MOST_SEARCHED: usize = 100_000;

pub(super) struct Question {
    pub(super) length: usize,
    /// One for each colour that such a path may still begin on.
    inquiries: Vec<Inquiry>,
    /// Whether some such paths are not being looked for, so that the answer can never be no.
    is_partial: bool,
}

impl Question {
    /// `length` is 2 at least, and `cycles` cover some of the region's `squares`.
    pub(super) fn new(length: usize, squares: &[Square], cycles: &Links, quest: &mut Quest) -> Self {
        let mut question = Self { length, inquiries: Vec::new(), is_partial: false };
        if length < squares.len() && squares.len() > MOST_SEARCHED {
            question.is_partial = true;
            return question;
        }
        for network in networks(length, squares, quest) {
            if length < squares.len() {
                question.inquiries.push(Inquiry::of_path(network, cycles));
                continue;
            }
            match Inquiry::of_tour(network, &mut quest.random, quest.deadline) {
                Ok(inquiry) => question.inquiries.push(inquiry),
                Err(failure) => question.is_partial |= failure == Failure::OutOfTime,
            }
        }
        question
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.inquiries.iter().any(Inquiry::has_guessed)
    }

    pub(super) fn take_turn(&mut self, quest: &mut Quest) -> Progress<Vec<Square>> {
        for index in (0..self.inquiries.len()).rev() {
            match self.inquiries[index].take_turn(&mut quest.random, quest.deadline) {
                Progress::Exhausted => _ = self.inquiries.remove(index),
                Progress::Paused => {}
                found => return found,
            }
        }
        if self.inquiries.is_empty() && !self.is_partial { Progress::Exhausted } else { Progress::Paused }
    }
}

fn networks(length: usize, squares: &[Square], Quest { puzzle, colouring, .. }: &Quest) -> Vec<Network> {
    let graph = puzzle.graph();
    // The theorems know more of a complete tour.
    if puzzle.behind().len() + length == graph.square_count() as usize {
        return Vec::from_iter(
            proofs::by_theorem(puzzle).is_none().then(|| Network::new(puzzle).ok()).flatten(),
        );
    }
    let network = |colours| Network::of_paths(&graph, squares, length, colours, puzzle.tip());
    let Some(colouring) = colouring else { return Vec::from_iter(network(None)) };
    let first_colours = match puzzle.tip() {
        Some(tip) => vec![colouring.of(tip)],
        // Read backwards, such a path begins on the other colour.
        None if length.is_multiple_of(2) => vec![0],
        None => vec![0, 1],
    };
    first_colours
        .into_iter()
        .filter_map(|first| network(Some(Colours { colouring: colouring.clone(), first })))
        .collect()
}
