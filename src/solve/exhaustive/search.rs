//! One cycle, or the proof that there is none.
//!
//! The rules are applied until they have no more to say, and then an edge is guessed where recent dead ends were.
//! Now and then every guess is taken back, and single edges are *probed*: one that leads straight to a dead end is
//! dropped for good.

use std::cmp::Reverse;

use super::decisions::{DeadEnd, Decisions, Fate, Mark};
use super::matching::Matching;
use super::{Progress, blocks, residual};
use crate::solve::network::{Links, Network};

/// What a dead end adds to the weight of each vertex that shows it. Whole numbers make every machine guess alike.
const BLAME: u64 = 1 << 40;
/// Each failed guess takes one part in this many off every weight.
const FADING: u64 = 16;
/// Failed guesses before the first restart. It doubles each time, so the search still tries everything.
const FIRST_PATIENCE: usize = 30;

/// The vertices that show a dead end.
struct Culprits(Vec<u32>);

impl From<DeadEnd> for Culprits {
    fn from(DeadEnd(vertex): DeadEnd) -> Self {
        Self(vec![vertex])
    }
}

pub(in crate::solve) struct Search {
    decisions: Decisions,
    matching: Matching,
    /// By vertex.
    weights: Vec<u64>,
    /// Each edge that was chosen by guess, with the moment before it.
    guesses: Vec<(u32, Mark)>,
    /// The edge to decide before the rules are next applied.
    next: Option<(u32, Fate)>,
    has_guessed: bool,
    /// Failed guesses since the last restart, and how many bring on the next.
    failures: usize,
    patience: usize,
    /// Whether the only guess is a probe.
    is_probing: bool,
    probes_left: usize,
    last_probed: u32,
}

impl Search {
    /// The nearer `links` are to a cover of the network, the sooner the search is under way.
    pub(in crate::solve) fn new(network: &Network, links: &Links) -> Self {
        let decisions = Decisions::new(network);
        Self {
            matching: Matching::new(network, &decisions, links),
            weights: vec![BLAME; decisions.vertices.len()],
            decisions,
            guesses: Vec::new(),
            next: None,
            has_guessed: false,
            failures: 0,
            patience: FIRST_PATIENCE,
            is_probing: false,
            probes_left: 0,
            last_probed: 0,
        }
    }

    /// Whether the rules alone have failed to settle it.
    pub(in crate::solve) fn has_guessed(&self) -> bool {
        self.has_guessed
    }

    /// Its cover, if that is cycles and squares that are left out.
    pub(in crate::solve) fn cycles(&self) -> Option<Links> {
        self.matching.links(&self.decisions)
    }

    /// Goes on from where it was, looking at about `work` vertices.
    pub(in crate::solve) fn run(&mut self, mut work: usize) -> Progress {
        while work > 0 {
            match self.apply_rules(&mut work) {
                Ok(false) => {}
                Ok(true) if self.decisions.is_complete() => {
                    return Progress::Found(self.decisions.chosen_links());
                }
                Ok(true) => self.guess(),
                Err(_) if self.guesses.is_empty() => return Progress::Exhausted,
                Err(culprits) => self.backtrack(culprits),
            }
            work = work.saturating_sub(self.weights.len());
        }
        Progress::Paused
    }

    /// One round of the rules, the cheapest first. Returns whether they have no more to say.
    fn apply_rules(&mut self, work: &mut usize) -> Result<bool, Culprits> {
        let Self { decisions, matching, .. } = self;
        if let Some((edge, fate)) = self.next.take() {
            decisions.decide(edge, fate)?;
        }
        decisions.follow_through()?;
        matching.obey(decisions);
        if !matching.mend(decisions, work).map_err(Culprits)? {
            return Ok(false);
        }
        for edge in residual::fixed_edges(decisions, matching) {
            decisions.decide(edge, if matching.share(edge) > 0 { Fate::Chosen } else { Fate::Dropped })?;
        }
        if decisions.has_pending() {
            return Ok(false);
        }
        let cut_off = blocks::cut_off(decisions);
        let skips: Option<Vec<u32>> = cut_off.iter().map(|&vertex| decisions.open_skip(vertex)).collect();
        for skip in skips.ok_or(Culprits(cut_off))? {
            decisions.decide(skip, Fate::Chosen)?;
        }
        Ok(!decisions.has_pending())
    }

    fn backtrack(&mut self, Culprits(culprits): Culprits) {
        for vertex in culprits {
            self.weights[vertex as usize] = self.weights[vertex as usize].saturating_add(BLAME);
        }
        if !std::mem::take(&mut self.is_probing) {
            self.failures += 1;
            self.weights.iter_mut().for_each(|weight| *weight -= *weight / FADING);
        }
        let last = self.guesses.len() - 1;
        self.next = Some((self.guesses[last].0, Fate::Dropped));
        self.keep_guesses(last);
    }

    /// Takes back all but so many guesses.
    fn keep_guesses(&mut self, count: usize) {
        if let Some(&(_, before)) = self.guesses.get(count) {
            self.guesses.truncate(count);
            self.decisions.undo_to(before);
            self.matching.forget(before);
        }
    }

    fn guess(&mut self) {
        if self.is_probing {
            self.keep_guesses(0);
        } else if self.failures >= self.patience {
            self.keep_guesses(0);
            self.probes_left = (self.failures / 2).min(self.decisions.ends.len());
            (self.failures, self.patience) = (0, 2 * self.patience);
        }
        self.is_probing = self.probes_left > 0;
        let edge = if self.is_probing { self.next_probe() } else { self.most_pressing_edge() };
        self.guesses.push((edge, self.decisions.mark()));
        (self.next, self.has_guessed) = (Some((edge, Fate::Chosen)), true);
    }

    /// The open edges take turns, round and round.
    fn next_probe(&mut self) -> u32 {
        let mut edges = (self.last_probed + 1..self.decisions.ends.len() as u32).chain(0..=self.last_probed);
        self.last_probed = edges.find(|&edge| self.decisions.is_open(edge)).expect("the cycle is unfinished");
        self.probes_left -= 1;
        self.last_probed
    }

    /// At the vertex with the most weight for its options, an edge of the cover, which then needs no mending.
    fn most_pressing_edge(&self) -> u32 {
        let needy = self.decisions.of_network().filter(|(_, vertex)| vertex.open > 0);
        let (at, _) = needy
            .min_by_key(|&(at, vertex)| Reverse(self.weights[at as usize] / u64::from(vertex.options())))
            .expect("the cycle is unfinished");
        let edges = self.decisions.open_edges(at);
        edges.min_by_key(|&edge| Reverse(self.matching.share(edge))).expect("the vertex has open edges")
    }
}
