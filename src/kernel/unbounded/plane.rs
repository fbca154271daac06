//! The scalar kernel of the unbounded board, for any piece. A few tours take turns, so that the core overlaps their moves.

use std::hint::select_unpredictable;

use super::tiles::{Reach, Tiles};
use crate::chess::{Offset, Piece, Step};
use crate::kernel::choices::{Choices, choices};
use crate::kernel::generator::{Generator, Keys, draw_with};
use crate::kernel::{Abandoned, Ends, Outcome, Patience, Sink};
use crate::walk::UnboundedSettings;

pub(super) const LANES: usize = 4;
const ROUND_MOVES: usize = 8;

struct Moves {
    count: usize,
    reach: Reach,
    /// For each eight of the moves.
    choices: [Choices<Step>; Piece::MOST_MOVES / 8],
}

impl Moves {
    fn new(settings: &UnboundedSettings) -> Box<Self> {
        let steps = settings.steps();
        let eight = |eighth: usize| {
            std::array::from_fn(|index| steps.get(8 * eighth + index).copied().unwrap_or_default())
        };
        let choices = std::array::from_fn(|eighth| choices(settings.strategy, eight(eighth)));
        Box::new(Self { count: steps.len(), reach: Reach::new(&steps), choices })
    }
}

struct Lane {
    tiles: Tiles,
    generator: Generator,
    /// A bit for each legal move.
    legal: u32,
    length: u32,
    number: u64,
}

impl Lane {
    fn new(keys: Keys, number: u64) -> Self {
        Self { tiles: Tiles::new(), generator: keys.advance(number).generator(), legal: 0, length: 1, number }
    }

    fn restart(&mut self, keys: Keys, number: u64) {
        self.tiles.restart();
        (self.generator, self.length, self.number) = (keys.advance(number).generator(), 1, number);
    }

    /// Makes a move, unless the piece is stuck or the word must be discarded. The piece has `count` moves in all.
    #[inline(always)]
    fn take(&mut self, moves: &Moves, count: usize, word: u16) {
        let among = |eighth: usize| &moves.choices[eighth][usize::from((self.legal >> (8 * eighth)) as u8)];
        let values = (0..count.div_ceil(8)).map(|eighth| u32::from(among(eighth).0)).sum();
        let Some(mut drawn) = draw_with(word, values) else { return };
        let mut chosen = among(0);
        for eighth in 1..count.div_ceil(8) {
            let later = (drawn.wrapping_sub(chosen.0.into()), among(eighth));
            (drawn, chosen) = select_unpredictable(drawn >= chosen.0.into(), later, (drawn, chosen));
        }
        self.length += u32::from(values != 0);
        self.tiles.advance(chosen.1[drawn as usize % 8]);
    }
}

pub(crate) struct Plane {
    keys: Keys,
    moves: Box<Moves>,
    /// Made as they are needed.
    lanes: Vec<Lane>,
}

impl Plane {
    pub(super) fn new(settings: &UnboundedSettings) -> Self {
        Self { keys: Keys::new(settings.seed), moves: Moves::new(settings), lanes: Vec::new() }
    }

    /// The `tours` ascend. One that reaches the limit is given that length, and those after it may be left out.
    pub(super) fn run(
        &mut self,
        mut tours: impl Iterator<Item = u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<(), Abandoned> {
        let (mut walking, mut first_too_long) = (0, u64::MAX);
        for number in tours.by_ref().take(LANES) {
            match self.lanes.get_mut(walking) {
                Some(lane) => lane.restart(self.keys, number),
                None => self.lanes.push(Lane::new(self.keys, number)),
            }
            walking += 1;
        }
        while walking > 0 {
            patience.check()?;
            round(&self.moves, &mut self.lanes[..walking]);
            for index in (0..walking).rev() {
                let lane = &mut self.lanes[index];
                let length = lane.length.min(UnboundedSettings::LENGTH_LIMIT);
                if length == UnboundedSettings::LENGTH_LIMIT {
                    first_too_long = first_too_long.min(lane.number);
                }
                if lane.legal != 0 && lane.number < first_too_long {
                    continue;
                }
                if lane.number <= first_too_long {
                    sink.record(Outcome {
                        number: lane.number,
                        length,
                        ends: Ends::Unbounded { end: lane.tiles.offset() },
                    });
                }
                if let Some(number) = tours.next().filter(|&number| number < first_too_long) {
                    lane.restart(self.keys, number);
                } else {
                    walking -= 1;
                    self.lanes.swap(index, walking);
                }
            }
        }
        Ok(())
    }
}

/// Each number of moves that a piece can have gets its own loops, which are unrolled.
fn round(moves: &Moves, lanes: &mut [Lane]) {
    match moves.count {
        4 => round_of::<4>(moves, lanes),
        8 => round_of::<8>(moves, lanes),
        12 => round_of::<12>(moves, lanes),
        16 => round_of::<16>(moves, lanes),
        20 => round_of::<20>(moves, lanes),
        _ => round_of::<{ Piece::MOST_MOVES }>(moves, lanes),
    }
}

/// A stuck piece stays where it is.
#[inline(never)]
fn round_of<const MOVES: usize>(moves: &Moves, lanes: &mut [Lane]) {
    let mut words = [[0; 2]; LANES];
    for _ in 0..ROUND_MOVES / 2 {
        for (lane, words) in lanes.iter_mut().zip(&mut words) {
            *words = lane.generator.next_words();
        }
        for half in 0..2 {
            for lane in &mut *lanes {
                lane.legal = lane.tiles.arrive(&moves.reach, MOVES);
            }
            for (lane, words) in lanes.iter_mut().zip(&words) {
                lane.take(moves, MOVES, words[half]);
            }
        }
    }
}

/// The squares of one tour, from its start. They are found as they are asked for, so that no path is ever held.
pub(crate) fn route(settings: &UnboundedSettings, number: u64) -> impl Iterator<Item = Offset> + use<> {
    let (moves, mut lane) = (Moves::new(settings), Lane::new(Keys::new(settings.seed), number));
    let mut generator = lane.generator;
    let mut words = std::iter::repeat_with(move || generator.next_words()).flatten();
    let later_squares = std::iter::from_fn(move || {
        let length = lane.length;
        lane.legal = lane.tiles.arrive(&moves.reach, moves.count);
        while lane.legal != 0 && lane.length == length {
            lane.take(&moves, moves.count, words.next()?);
        }
        (lane.legal != 0).then(|| lane.tiles.offset())
    });
    std::iter::once(Offset::START).chain(later_squares).take(UnboundedSettings::LENGTH_LIMIT as usize)
}
