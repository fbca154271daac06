//! A block's random words, one for each move.
//!
//! A generator makes words in pairs. A tour that discards a word is out of step with its generator from
//! then on, so it carries a spare word from each round into the next. No move is ever taken back.

use super::pick::MoveSet;
use crate::kernel::generator::{Generator, draw_with};
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::{Lanes, MOST_LANES, Mask};
use crate::kernel::vector::words::{LaneGenerators, Words};

/// The moves between one refill of the lanes and the next. It is even.
pub(super) const ROUND_MOVES: usize = 8;

pub(super) struct Stream<V> {
    generators: LaneGenerators<V>,
    /// By turn of this round.
    pub(super) words: [Words<V>; ROUND_MOVES],
    /// A bit for each turn that may have a word to discard.
    suspect_turns: u8,
    /// The lanes whose next word, after this round's, is in `spares`.
    has_spare: Mask,
    spares: [u16; MOST_LANES],
}

impl<V: Lanes> Stream<V> {
    pub(super) fn new(cpu: V::Cpu) -> Self {
        Self {
            generators: LaneGenerators::new(cpu),
            words: [Words::new(cpu); ROUND_MOVES],
            suspect_turns: 0,
            has_spare: 0,
            spares: [0; _],
        }
    }

    /// Only the `walking` lanes keep their spare words.
    #[inline(always)]
    pub(super) fn retain(&mut self, walking: Mask) {
        self.has_spare &= walking;
    }

    #[inline(always)]
    pub(super) fn launch(&mut self, lane: usize, generator: Generator) {
        self.generators.set(lane, generator);
    }

    pub(super) fn put_spare(&mut self, lane: usize, word: u16) {
        self.spares[lane] = word;
        self.has_spare |= 1 << lane;
    }

    #[inline(always)]
    pub(super) fn begin_round(&mut self, cpu: V::Cpu) {
        self.suspect_turns = 0;
        let has_suspects = self.generators.generate(cpu, &mut self.words);
        if !has_suspects && self.has_spare == 0 {
            return;
        }
        for lane in set_bits(self.has_spare).map(|lane| lane % V::LANES) {
            let spare = self.spares[lane];
            self.spares[lane] = self.words.iter_mut().fold(spare, |word, turn| turn.replace(lane, word));
        }
        for (turn, words) in self.words.iter().enumerate() {
            self.suspect_turns |= u8::from(words.suspect_lanes(cpu) != 0) << turn;
        }
    }

    /// Drops the words of this turn that a draw from the `kept` moves must discard, in the `walking` lanes. One that
    /// has never had a tour has only words of 0, which a draw from three would discard for ever.
    #[inline(always)]
    pub(super) fn drop_discards(&mut self, cpu: V::Cpu, turn: usize, kept: &MoveSet<V>, walking: Mask) {
        if self.suspect_turns >> turn & 1 == 1 {
            for lane in set_bits(walking & self.words[turn].suspect_lanes(cpu)) {
                self.discard(lane, turn, kept.0.bytes()[lane].count_ones());
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn discard(&mut self, lane: usize, turn: usize, choices: u32) {
        while choices > 0 && draw_with(self.words[turn].of_lane(lane), choices).is_none() {
            let next = self.word_after_round(lane);
            self.words[turn..].iter_mut().rfold(next, |word, turn| turn.replace(lane, word));
            self.suspect_turns = u8::MAX;
        }
    }

    fn word_after_round(&mut self, lane: usize) -> u16 {
        self.has_spare ^= 1 << lane;
        if self.has_spare >> lane & 1 == 0 {
            return self.spares[lane];
        }
        let mut generator = self.generators.get(lane);
        let [word, spare] = generator.next_words();
        self.generators.set(lane, generator);
        self.spares[lane] = spare;
        word
    }
}
