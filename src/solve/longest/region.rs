//! Squares that moves connect. A path keeps to one such region.

use super::Quest;
use super::patchwork::Patchwork;
use super::question::Question;
use super::walk::Walk;
use crate::chess::Square;
use crate::solve::exhaustive::Progress;
use crate::solve::network::{Links, Network};
use crate::solve::{Puzzle, TURN};

/// A patchwork costs about a turn for every so many squares.
const SQUARES_PER_TURN: usize = 1000;
/// A large board's first patchwork looks only nearby for more edges. That loses a few squares, but is seconds sooner.
const FIRST_REACH: usize = 5000;

pub(super) struct Region {
    /// In reading order.
    squares: Vec<Square>,
    /// No path here has more squares.
    pub(super) bound: usize,
    /// It is made at the region's first turn.
    work: Option<Box<Work>>,
}

struct Work {
    moves: Network,
    walk: Walk,
    /// The cycles of the last patchwork.
    cycles: Links,
    turns: usize,
    next_patchwork: usize,
    /// The greatest length that the rules are known not to refute without a guess.
    unrefuted: usize,
    /// Whether there is a path as long as the bound, where the rules bite hardest, and one of some lesser length.
    questions: [Option<Question>; 2],
}

impl Region {
    /// Those that a path may begin in.
    pub(super) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (graph, size) = (puzzle.graph(), puzzle.board);
        let mut is_seen = vec![false; size.area() as usize];
        let mut is_new = |square: &Square| !std::mem::replace(&mut is_seen[size.index(*square)], true);
        puzzle.behind().iter().for_each(|square| _ = is_new(square));
        let mut regions = Vec::new();
        for first in graph.squares().filter(|&square| puzzle.tip().is_none_or(|tip| square == tip)) {
            if !is_new(&first) {
                continue;
            }
            let (mut squares, mut next) = (vec![first], 0);
            while let Some(&square) = squares.get(next) {
                squares.extend(graph.neighbours(square).filter(&mut is_new));
                next += 1;
            }
            squares.sort_unstable_by_key(|&square| size.index(square));
            regions.push(Self { bound: colour_bound(puzzle, &squares), squares, work: None });
        }
        regions
    }

    pub(super) fn take_turn(&mut self, quest: &mut Quest) {
        let Self { squares, bound, work } = self;
        let work = work.get_or_insert_with(|| Box::new(Work::new(squares, quest)));
        work.walk(bound, quest);
        for slot in 0..2 {
            if quest.best.len() + slot < *bound && !quest.deadline.has_passed() {
                work.ask(slot, bound, quest);
            }
        }
        work.turns += 1;
    }
}

/// Every move changes colour.
fn colour_bound(puzzle: &Puzzle, squares: &[Square]) -> usize {
    let (graph, mut counts) = (puzzle.graph(), [0, 0]);
    squares.iter().for_each(|&square| counts[graph.colour(square)] += 1);
    let first = puzzle.tip().map_or(usize::from(counts[1] > counts[0]), |tip| graph.colour(tip));
    (2 * counts[first]).min(2 * counts[1 - first] + 1)
}

impl Work {
    fn new(squares: &[Square], quest: &mut Quest) -> Self {
        let moves = Network::of_moves(&quest.puzzle.graph(), squares.to_vec());
        let start = quest.puzzle.tip().map(|tip| moves.vertex_of(tip));
        let walk = Walk::new(moves.len(), start);
        let mut work = Self {
            moves,
            walk,
            cycles: Vec::new(),
            turns: 0,
            next_patchwork: 0,
            unrefuted: 0,
            questions: [None, None],
        };
        // There is then a fair path even if the time runs out during the first patchwork.
        work.walk_on(quest);
        work
    }

    /// The walk begins afresh from a new patchwork whenever the turns have doubled.
    fn walk(&mut self, bound: &mut usize, quest: &mut Quest) {
        if self.turns == 0 && self.moves.len() > FIRST_REACH {
            self.restart(FIRST_REACH, bound, quest);
            self.walk_on(quest);
        }
        if self.turns == self.next_patchwork {
            self.next_patchwork = 2 * self.turns + 1 + self.moves.len() / SQUARES_PER_TURN;
            self.restart(usize::MAX, bound, quest);
        }
        self.walk_on(quest);
    }

    fn restart(&mut self, reach: usize, bound: &mut usize, quest: &mut Quest) {
        if quest.best.len() < *bound
            && let Some(patchwork) = Patchwork::new(&self.moves, reach, &mut quest.random, quest.deadline)
        {
            *bound = patchwork.most_edges.map_or(*bound, |edges| (edges + 1).min(*bound));
            self.cycles = patchwork.links;
            self.walk.restart(&self.cycles, &mut quest.random);
        }
    }

    fn walk_on(&mut self, quest: &mut Quest) {
        if !quest.may_walk {
            return;
        }
        if let Some(path) =
            self.walk.run(&self.moves, &self.cycles, quest.best.len(), TURN, &mut quest.random)
        {
            quest.best = path.into_iter().map(|vertex| self.moves.squares[vertex as usize]).collect();
        }
    }

    /// The lesser question first bisects for a length that needs no guess to refute, and then asks for a better path.
    fn ask(&mut self, slot: usize, bound: &mut usize, quest: &mut Quest) {
        self.unrefuted = self.unrefuted.max(quest.best.len());
        let length = match slot {
            0 => *bound,
            _ if self.unrefuted + 1 < *bound => (self.unrefuted + *bound) / 2,
            _ => quest.best.len() + 1,
        };
        // The last question goes first, to make room.
        self.questions[slot].take_if(|question| question.length != length);
        let question = self.questions[slot]
            .get_or_insert_with(|| Question::new(length, &self.moves.squares, &self.cycles, quest));
        match question.take_turn(quest) {
            Progress::Found(path) => quest.best = path,
            Progress::Exhausted => *bound = length - 1,
            Progress::Paused if slot == 1 && question.has_guessed() => {
                self.unrefuted = self.unrefuted.max(length)
            }
            Progress::Paused => {}
        }
    }
}
