//! The beginnings of a job's tours. Made all at once, they cost less than one by one between the rounds.

use std::collections::VecDeque;

use crate::chess::Square;
use crate::kernel::generator::{Generator, Generators, Starter};
use crate::walk::Start;

/// So many generators are seeded at once. With an array for each word of state, the compiler does that in vectors.
const BATCH: usize = 32;

/// A tour of a job. Its launch gives it a start, and the rest comes when it is stuck.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) length: u32,
    pub(super) start: Square,
    pub(super) end: Square,
}

impl Finish {
    pub(super) const NONE: Self = Self { length: 0, start: Square::new(0, 0), end: Square::new(0, 0) };
}

#[derive(Default)]
pub(super) struct Launches {
    /// By the offset of the tour, as they are after its start is drawn.
    generators: Vec<Generator>,
    /// The offsets, in order, of the tours whose starts took an odd number of words, with the next word of each.
    spare_words: VecDeque<(usize, u16)>,
}

impl Launches {
    /// Seeds a tour for each of `finishes`, numbered from `first`, and notes its start there.
    #[inline(always)]
    pub(super) fn prepare(&mut self, starter: &Starter, first: u64, finishes: &mut [Finish]) {
        self.generators.resize(finishes.len().next_multiple_of(BATCH), Generator::default());
        if let Start::Square(start) = starter.start() {
            finishes.fill(Finish { start, ..Finish::NONE });
            let (mut keys, mut batch) = (starter.keys.advance(first), Generators::<BATCH>::new());
            for generators in self.generators.as_chunks_mut::<BATCH>().0 {
                (0..BATCH).for_each(|index| batch.set(index, keys.advance(index as u64).generator()));
                (0..BATCH).for_each(|index| generators[index] = batch.get(index));
                keys = keys.advance(BATCH as u64);
            }
            return;
        }
        for (offset, finish) in finishes.iter_mut().enumerate() {
            let launch = starter.launch(first + offset as u64);
            self.generators[offset] = launch.generator;
            finish.start = launch.start;
            if let Some(word) = launch.spare_word {
                self.spare_words.push_back((offset, word));
            }
        }
    }

    #[inline(always)]
    pub(super) fn generators(&self) -> &[Generator] {
        &self.generators
    }

    /// Whether a tour before offset `end` has a spare word that was not taken.
    #[inline(always)]
    pub(super) fn has_spare_word(&self, end: usize) -> bool {
        self.spare_words.front().is_some_and(|&(offset, _)| offset < end)
    }

    /// The tours must ask in order.
    #[inline(always)]
    pub(super) fn take_spare_word(&mut self, offset: usize) -> Option<u16> {
        self.spare_words.pop_front_if(|&mut (owner, _)| owner == offset).map(|(_, word)| word)
    }
}
