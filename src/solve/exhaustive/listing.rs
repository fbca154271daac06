//! Every cycle through all the vertices, once each and in a fixed order.

use super::Progress;
use super::decisions::{Decisions, Fate, Mark};
use crate::solve::network::Network;

pub(in crate::solve) struct Listing {
    decisions: Decisions,
    /// Each edge that was chosen by guess, with the moment before it.
    guesses: Vec<(u32, Mark)>,
    /// Whether the last guess is to be taken back.
    is_at_end: bool,
}

impl Listing {
    pub(in crate::solve) fn new(network: &Network) -> Self {
        Self { decisions: Decisions::new(network), guesses: Vec::new(), is_at_end: false }
    }

    /// Goes on from where it was, for so many `steps` at most.
    pub(in crate::solve) fn run(&mut self, steps: usize) -> Progress {
        for _ in 0..steps {
            if self.is_at_end || self.decisions.follow_through().is_err() {
                let Some((edge, before)) = self.guesses.pop() else { return Progress::Exhausted };
                self.decisions.undo_to(before);
                self.is_at_end = self.decisions.decide(edge, Fate::Dropped).is_err();
            } else if self.decisions.is_complete() {
                self.is_at_end = true;
                return Progress::Found(self.decisions.chosen_links());
            } else {
                let edge = self.most_pressing_edge();
                self.guesses.push((edge, self.decisions.mark()));
                self.is_at_end = self.decisions.decide(edge, Fate::Chosen).is_err();
            }
        }
        Progress::Paused
    }

    fn most_pressing_edge(&self) -> u32 {
        let needy = self.decisions.of_network().filter(|(_, vertex)| vertex.open > 0);
        let (at, _) = needy.min_by_key(|(_, vertex)| vertex.options()).expect("the cycle is unfinished");
        self.decisions.open_edges(at).next().expect("it has edges to spare")
    }
}
