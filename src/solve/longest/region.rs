//! Squares that moves connect. A path keeps to one such region.

use super::Quest;
use super::patchwork::Patchwork;
use super::question::Question;
use super::rotations::RotatingPath;
use crate::chess::Square;
use crate::solve::TURN;
use crate::solve::exhaustive::Progress;
use crate::solve::network::{Links, Network};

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
    walk: RotatingPath,
    /// The cycles of the last patchwork.
    cycles: Links,
    turns: usize,
    next_patchwork: usize,
    /// Up to this length, deduction alone cannot rule a path out, so the bisection starts above it.
    unrefuted: usize,
    /// The first asks for a path as long as the bound, which is the easiest to refute. The second asks for a shorter one.
    questions: [Option<Question>; 2],
}

impl Region {
    /// Those that a path may begin in.
    pub(super) fn all(Quest { puzzle, colouring, .. }: &Quest) -> Vec<Self> {
        let (graph, size) = (puzzle.graph(), puzzle.board);
        let (mut is_taken, mut regions) = (graph.marks(puzzle.behind()), Vec::new());
        for first in graph.squares().filter(|&square| puzzle.tip().is_none_or(|tip| square == tip)) {
            let mut squares: Vec<Square> = graph.flood(first, &mut is_taken).collect();
            if squares.is_empty() {
                continue;
            }
            let bound = colouring.as_ref().map_or(squares.len(), |colouring| {
                let balance = colouring.balance(squares.iter().copied());
                balance.longest_path(puzzle.tip().map_or(balance.commoner(), |tip| colouring.of(tip)))
            });
            squares.sort_unstable_by_key(|&square| size.index(square));
            regions.push(Self { bound, squares, work: None });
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

impl Work {
    fn new(squares: &[Square], quest: &mut Quest) -> Self {
        let moves = Network::of_moves(&quest.puzzle.graph(), quest.colouring.clone(), squares.to_vec());
        let start = quest.puzzle.tip().map(|tip| moves.vertex_of(tip));
        let walk = RotatingPath::new(moves.len(), start);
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

    /// The second question bisects for the least length that deduction alone refutes. After that, it asks for a path
    /// one square longer than the best.
    fn ask(&mut self, slot: usize, bound: &mut usize, quest: &mut Quest) {
        self.unrefuted = self.unrefuted.max(quest.best.len());
        let length = match slot {
            0 => *bound,
            _ if self.unrefuted + 1 < *bound => (self.unrefuted + *bound) / 2,
            _ => quest.best.len() + 1,
        };
        // An outdated question is dropped before the next is made, so that both are never in memory.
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
