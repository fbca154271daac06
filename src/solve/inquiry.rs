//! Whether a network has its cycle. Joining, which finds most cycles sooner, takes turns with the search.

use super::cover::Cover;
use super::exhaustive::{Progress, Search};
use super::network::{Links, Network};
use super::{Deadline, Failure, Random, TURN, join};
use crate::chess::Square;

/// Joining nearly always finds a tour within so many rounds, and then a large board is spared the search's memory.
const FIRST_ROUNDS: usize = 100;
/// Without colours an alternating path can be missed, and is soon found from elsewhere. After so many, the search decides.
const MOST_MISSES: usize = 100;

pub(super) struct Inquiry {
    network: Network,
    /// The cycles that are being joined.
    cover: Option<Cover>,
    search: Option<Search>,
}

impl Inquiry {
    /// For a network that leaves no square out. Fails if its colours show that it has no cover, or the time runs out.
    pub(super) fn of_tour(
        network: Network,
        random: &mut Random,
        deadline: Deadline,
    ) -> Result<Self, Failure> {
        let mut cover = Cover::greedy(&network, random);
        let mut short: Vec<u32> =
            (0..network.len() as u32).rev().filter(|&vertex| cover.is_short(vertex)).collect();
        let mut misses = 0;
        while let Some(vertex) = short.pop() {
            while cover.is_short(vertex) {
                deadline.check()?;
                let Err(reached) = cover.augment(&network, vertex) else { continue };
                if network.has_colours() {
                    return Err(Failure::Impossible(network.why_starved(&reached)));
                }
                misses += 1;
                if misses == MOST_MISSES {
                    return Ok(Self::of_path(network, &cover.links));
                }
                // Cutting an edge within reach moves the lack elsewhere.
                let far = reached[random.below(reached.len())];
                if let Some(other) = cover.linked_to(far).next() {
                    cover.unlink(far, other);
                    short.extend([far, other]);
                }
            }
        }
        Ok(Self { network, cover: Some(cover), search: None })
    }

    /// For any network. `links` cover some of its squares.
    pub(super) fn of_path(network: Network, links: &Links) -> Self {
        Self { search: Some(Search::new(&network, links)), network, cover: None }
    }

    pub(super) fn has_guessed(&self) -> bool {
        self.search.as_ref().is_some_and(Search::has_guessed)
    }

    /// What it finds is the path's squares, from the last of the opening.
    pub(super) fn take_turn(&mut self, random: &mut Random, deadline: Deadline) -> Progress<Vec<Square>> {
        let network = &self.network;
        if let Some(cover) = &mut self.cover {
            let rounds = if self.search.is_none() { FIRST_ROUNDS } else { TURN.div_ceil(10 * network.len()) };
            for _ in 0..rounds {
                if join::round(network, cover, random, deadline) {
                    return Progress::Found(network.path(&cover.links));
                }
                if deadline.has_passed() {
                    return Progress::Paused;
                }
            }
            self.search.get_or_insert_with(|| Search::new(network, &cover.links));
        }
        let search = self.search.as_mut().expect("an inquiry begins with a cover or a search");
        // A vertex costs the search more than it costs the other methods.
        match search.run(TURN / 5) {
            Progress::Found(links) => Progress::Found(network.path(&links)),
            Progress::Exhausted => Progress::Exhausted,
            Progress::Paused => {
                // Joining can neither make a cover nor change which squares are left out, so it follows the search in those.
                if self.cover.is_none() || network.left_out != [0, 0] {
                    self.cover = search.cycles().map(Cover::of);
                }
                Progress::Paused
            }
        }
    }
}
