//! A pool of blocks, walked in step until the last knight is stuck.
//!
//! Each stage is a short loop over all the blocks. One block's move is a long chain of dependent
//! instructions; in short loops the CPU overlaps the chains of several.

use std::ops::Range;

use super::block::Block;
use super::lanes::{Bytes, LANES};
use super::moves::{self, Legal, Tables};
use super::native::{Cpu, Vector};
use super::words::{self, ROUND_MOVES, Words};
use crate::kernel::generator::{Keys, draw_with};
use crate::kernel::set_bits;
use crate::kernel::walker::{Pooled, Sink};
use crate::walk::Rules;

const BLOCKS: usize = 16;
pub(in crate::kernel) const POOL_TOURS: usize = BLOCKS * LANES;

/// A block with its working memory.
#[derive(Clone, Default)]
#[repr(C, align(64))]
struct Slot {
    block: Block,
    words: [Words; ROUND_MOVES],
    legal: Legal,
    ticket: Bytes,
    /// The lanes that the last move found stuck.
    stuck: u32,
}

pub(in crate::kernel) struct Pool {
    cpu: Cpu,
    keys: Keys,
    start: Block,
    /// For the odd-numbered squares of a tour, and for the even ones.
    tables: [Tables; 2],
    slots: Vec<Slot>,
}

impl Pool {
    /// `None` unless this CPU and these rules suit the vector kernel.
    pub(in crate::kernel) fn new(rules: &Rules) -> Option<Self> {
        let start = rules.start.square().filter(|_| super::takes(rules))?;
        Some(Self {
            cpu: Cpu::detect()?,
            keys: Keys::new(rules.seed),
            start: Block::at_start(rules.board, start),
            tables: [start.colour(), 1 - start.colour()].map(Tables::new),
            slots: vec![Slot::default(); BLOCKS],
        })
    }

    /// Walks at most [`POOL_TOURS`] tours.
    pub(in crate::kernel) fn walk(&mut self, tours: Range<u64>, ends: &mut Pooled<impl Sink>) {
        let Self { cpu, keys, ref start, ref tables, ref mut slots } = *self;
        let mut walking = (tours.end - tours.start) as usize;
        let mut slots = &mut slots[..walking.div_ceil(LANES)];
        cpu.enter(
            #[inline(always)]
            || {
                for (index, slot) in slots.iter_mut().enumerate() {
                    let offset = index * LANES;
                    slot.block.restart(
                        start,
                        keys.advance(tours.start + offset as u64),
                        offset,
                        LANES.min(walking - offset),
                    );
                }
            },
        );

        let mut length = 1;
        while walking > 0 {
            let suspects = generate(cpu, slots);
            for step in 0..ROUND_MOVES {
                let stuck = draw(cpu, &tables[step % 2], slots, step);
                take(cpu, &tables[step % 2], slots);
                walking -= stuck as usize;
                if ends.is_notable(length) {
                    for Slot { block, stuck, .. } in slots.iter() {
                        set_bits((*stuck).into()).for_each(|lane| {
                            ends.record(tours.start + u64::from(block.offsets[lane]), length)
                        });
                    }
                } else {
                    ends.count(length, stuck);
                }
                for suspect in set_bits(suspects) {
                    walking -= slots[slots.len() - 1 - suspect]
                        .evict_discards(cpu, step, |offset| ends.redo(tours.start + offset));
                }
                length += 1;
            }
            let needed = walking.div_ceil(LANES);
            if 4 * needed <= 3 * slots.len() {
                let (kept, emptied) = slots.split_at_mut(needed);
                compact(kept, emptied);
                slots = kept;
            }
        }
    }
}

/// Returns a bit for each slot with a suspect word, the last slot lowest.
fn generate(cpu: Cpu, slots: &mut [Slot]) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let mut suspects = 0;
            for slot in slots {
                suspects = 2 * suspects
                    + u64::from(words::generate::<Vector>(cpu, &mut slot.block, &mut slot.words));
            }
            suspects
        },
    )
}

/// Finds the legal moves and draws one. Returns how many tours had none.
fn draw(cpu: Cpu, tables: &Tables, slots: &mut [Slot], step: usize) -> u32 {
    cpu.enter(
        #[inline(always)]
        move || {
            let tables = &tables.clone();
            let mut ended = 0;
            for slot in slots {
                slot.legal = moves::look::<Vector>(cpu, tables, &mut slot.block);
                let (ticket, stuck) =
                    moves::draw::<Vector>(cpu, tables, &slot.legal, &slot.words[step % ROUND_MOVES]);
                slot.ticket = ticket;
                slot.stuck = slot.block.walking & stuck;
                slot.block.walking ^= slot.stuck;
                ended += slot.stuck.count_ones();
            }
            ended
        },
    )
}

fn take(cpu: Cpu, tables: &Tables, slots: &mut [Slot]) {
    cpu.enter(
        #[inline(always)]
        || {
            let tables = &tables.clone();
            for slot in slots {
                moves::take::<Vector>(cpu, tables, &mut slot.block, &slot.legal, &slot.ticket);
            }
        },
    );
}

impl Slot {
    /// Hands over each tour whose last move used a word that it should have discarded.
    fn evict_discards(&mut self, cpu: Cpu, step: usize, mut redo: impl FnMut(u64)) -> usize {
        let before = self.block.walking;
        let suspects = cpu.enter(
            #[inline(always)]
            || self.words[step].suspect_lanes::<Vector>(cpu),
        );
        for lane in set_bits((before & suspects).into()) {
            let word = self.words[step].of_lane(lane);
            if draw_with(word, self.legal.iter().map(|row| row.0[lane].count_ones()).sum()).is_none() {
                self.block.walking ^= 1 << lane;
                redo(self.block.offsets[lane].into());
            }
        }
        (before ^ self.block.walking).count_ones() as usize
    }
}

/// Moves the tours of `emptied` into the idle lanes of `kept`, which has enough of them.
fn compact(kept: &mut [Slot], emptied: &mut [Slot]) {
    let mut homes = kept.iter_mut().map(|slot| &mut slot.block);
    let Some(mut home) = homes.next() else { return };
    for Slot { block, .. } in emptied {
        for lane in set_bits(block.walking.into()) {
            while home.walking == u32::MAX {
                home = homes.next().expect("the kept blocks have a lane for every tour");
            }
            let idle = home.walking.trailing_ones();
            home.adopt(idle as usize, block, lane);
            home.walking |= 1 << idle;
        }
    }
}
