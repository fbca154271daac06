//! A path that grows along given cycles, and elsewhere by Warnsdorff's rule. When it is stuck, it gets another end
//! by Pósa's rotation: the end is joined to a square of the path, and all that follows that square is reversed.

use crate::solve::Random;
use crate::solve::network::{Links, NONE, Network};

/// One in so many times that the walk is stuck, it steps back, and as often it turns round if it may.
const RARELY: usize = 16;
const MOST_STEPS_BACK: usize = 4;
/// So many squares are reversed or copied in the time that the other methods spend on one vertex.
const SQUARES_PER_WORK: usize = 8;

pub(super) struct RotatingPath {
    path: Vec<u32>,
    /// By vertex: where in the path it is, or [`NONE`].
    positions: Vec<u32>,
    start: Option<u32>,
}

impl RotatingPath {
    pub(super) fn new(vertices: usize, start: Option<u32>) -> Self {
        let mut walk = Self { path: Vec::new(), positions: vec![NONE; vertices], start };
        walk.push(start.unwrap_or(0));
        walk
    }

    /// A free start is a square that the `cycles` leave out, if there is one.
    pub(super) fn restart(&mut self, cycles: &Links, random: &mut Random) {
        let any = random.below(cycles.len()) as u32;
        let left_out =
            (any..cycles.len() as u32).chain(0..any).find(|&vertex| cycles[vertex as usize][0] == vertex);
        self.truncate(0);
        self.push(self.start.or(left_out).unwrap_or(any));
    }

    /// Returns the longest path on the way, if that has more squares than `to_beat`.
    pub(super) fn run(
        &mut self,
        moves: &Network,
        cycles: &Links,
        to_beat: usize,
        work: usize,
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (mut best, mut done) = (None::<Vec<u32>>, 0);
        while done < work && self.path.len() < moves.len() {
            while let Some(next) = self.next(moves, cycles, random) {
                self.push(next);
                done += 4;
            }
            if self.path.len() > best.as_ref().map_or(to_beat, Vec::len) {
                best = Some(self.path.clone());
                done += self.path.len() / SQUARES_PER_WORK;
            }
            if self.path.len() < moves.len() {
                done += 4 + self.change_end(moves, random) / SQUARES_PER_WORK;
            }
        }
        best
    }

    fn end(&self) -> u32 {
        self.path[self.path.len() - 1]
    }

    fn push(&mut self, vertex: u32) {
        self.positions[vertex as usize] = self.path.len() as u32;
        self.path.push(vertex);
    }

    fn truncate(&mut self, length: usize) {
        self.path.drain(length..).for_each(|vertex| self.positions[vertex as usize] = NONE);
    }

    fn next(&self, moves: &Network, cycles: &Links, random: &mut Random) -> Option<u32> {
        let is_free = |vertex: &&u32| self.positions[**vertex as usize] == NONE;
        let along_cycle = cycles.get(self.end() as usize).and_then(|links| links.iter().find(is_free));
        // A square with no way on would end the path, so it comes last.
        let ways_on =
            |vertex: &&u32| moves.neighbours(**vertex).iter().filter(is_free).count().wrapping_sub(1);
        let by_rule = || random.rotated(moves.neighbours(self.end())).filter(is_free).min_by_key(ways_on);
        along_cycle.or_else(by_rule).copied()
    }

    /// Returns how many squares were reversed.
    fn change_end(&mut self, moves: &Network, random: &mut Random) -> usize {
        let mut first_reversed = 0;
        if self.start.is_some() || random.below(RARELY) > 0 {
            // Rotations alone can be trapped among a few ends.
            if moves.neighbours(self.end()).len() == 1 || random.below(RARELY) == 0 {
                self.truncate(self.path.len().saturating_sub(1 + random.below(MOST_STEPS_BACK)).max(1));
            }
            let neighbours = moves.neighbours(self.end());
            let pivot = self.positions[neighbours[random.below(neighbours.len())] as usize];
            first_reversed = if pivot == NONE { self.path.len() } else { pivot as usize + 1 };
        }
        self.path[first_reversed..].reverse();
        for (position, &vertex) in (first_reversed as u32..).zip(&self.path[first_reversed..]) {
            self.positions[vertex as usize] = position;
        }
        self.path.len() - first_reversed
    }
}
