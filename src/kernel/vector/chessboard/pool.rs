//! A pool of blocks, walked in step until the last knight is stuck.
//!
//! Each stage is a short loop over all the blocks. One block's move is a long chain of dependent
//! instructions; in short loops the CPU overlaps the chains of several. Fusing `draw` and `take`
//! into one loop costs 4 to 8%.

use std::marker::PhantomData;

use super::block::Block;
use super::launch::Launcher;
use super::lineup::Lineup;
use super::moves::{self, Drawn, Tables};
use super::packing::Packing;
use super::scan::{self, ScanTables};
use super::visits::Visits;
use crate::chess::Square;
use crate::kernel::generator::{Starter, draw_with};
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::kernel::vector::words::Words;
use crate::walk::{Rules, Strategy};

/// They take 22 KiB at 32 lanes and 45 KiB at 64, so they stay in the first cache of most CPUs.
pub(in crate::kernel) const POOL_BLOCKS: usize = 16;
/// Moves whose words are made at once, while the generators are in registers. It is even.
const ROUND_MOVES: usize = 4;

/// A pool of any width.
pub(super) trait Pool: Send {
    fn walk(&mut self, starter: &Starter, lineup: &Lineup, endings: &mut Endings);
}

/// What became of a lineup's tours. A pool adds to it.
pub(super) struct Endings {
    pub(super) notable_length: u32,
    /// By length: how many tours had it, of those that are not notable.
    pub(super) counts: [u32; 65],
    pub(super) notable: Vec<Notable>,
    /// Of every tour, if they are wanted.
    pub(super) visits: Option<Box<Visits>>,
    /// The numbers of the tours that discard a word.
    pub(super) set_aside: Vec<u64>,
}

pub(super) struct Notable {
    /// Where in its lineup the tour is.
    pub(super) offset: u16,
    pub(super) length: u8,
    pub(super) start: Square,
    pub(super) place: u8,
}

/// A block's working memory.
#[derive(Clone)]
struct Scratch<V> {
    words: [Words<V>; ROUND_MOVES],
    drawn: Drawn<V>,
    /// The lanes that the last move found stuck.
    stuck: Mask,
    /// Where the knights stood before the last move, if anything needs to know.
    places: V,
}

pub(super) struct PoolOf<V: Lanes, P> {
    cpu: V::Cpu,
    launcher: Launcher<V>,
    /// For the even moves, and for the odd ones.
    tables: [Tables<V>; 2],
    scan: [ScanTables<V>; 2],
    is_scan: bool,
    blocks: Vec<Block<V>>,
    scratch: Vec<Scratch<V>>,
    /// The rows and columns that the tours started on, by the block that they began in.
    starts: Vec<[V; 2]>,
    packing: PhantomData<P>,
}

impl<V: Lanes, P: Packing<V>> Pool for PoolOf<V, P> {
    fn walk(&mut self, starter: &Starter, lineup: &Lineup, endings: &mut Endings) {
        if self.is_scan {
            V::enter(
                self.cpu,
                #[inline(always)]
                || self.walk_in_step::<true>(starter, lineup, endings),
            );
        } else {
            V::enter(
                self.cpu,
                #[inline(always)]
                || self.walk_in_step::<false>(starter, lineup, endings),
            );
        }
    }
}

impl<V: Lanes, P: Packing<V>> PoolOf<V, P> {
    pub(super) fn new(cpu: V::Cpu, rules: &Rules) -> Self {
        let words = [Words::new(cpu); ROUND_MOVES];
        Self {
            cpu,
            launcher: Launcher::new(cpu, &rules.graph),
            tables: [0, 1].map(|half| Tables::new(cpu, half)),
            scan: [0, 1].map(|half| ScanTables::new(cpu, half)),
            is_scan: rules.strategy == Strategy::Scan,
            blocks: vec![Block::idle(cpu); POOL_BLOCKS],
            scratch: vec![
                Scratch { words, drawn: Drawn::new(cpu), stuck: 0, places: V::zero(cpu) };
                POOL_BLOCKS
            ],
            starts: vec![[V::zero(cpu); 2]; POOL_BLOCKS],
            packing: PhantomData,
        }
    }

    #[inline(always)]
    fn walk_in_step<const SCAN: bool>(&mut self, starter: &Starter, lineup: &Lineup, endings: &mut Endings) {
        let Self { cpu, ref launcher, ref tables, ref scan, ref mut blocks, ref mut scratch, .. } = *self;
        let mut blocks = &mut blocks[..lineup.tours.div_ceil(V::LANES)];
        let mut walking = 0;
        for (index, block) in blocks.iter_mut().enumerate() {
            self.starts[index] = launcher.launch(block, index, starter, lineup, &mut endings.set_aside);
            walking += block.walking.count_ones();
        }

        let mut length = 1;
        loop {
            let scratch = &mut scratch[..blocks.len()];
            // A draw from 8, which is all that `scan` makes, discards nothing.
            let suspects = generate(cpu, blocks, scratch) * u64::from(!SCAN);
            for step in 0..ROUND_MOVES {
                let is_notable = length >= endings.notable_length;
                let needs_each_tour = is_notable || endings.visits.is_some();
                if needs_each_tour {
                    for (block, scratch) in blocks.iter().zip(scratch.iter_mut()) {
                        scratch.places = block.place;
                    }
                }
                let stuck = if SCAN {
                    take_scanned(cpu, &tables[step % 2], &scan[step % 2], blocks, scratch, step)
                } else {
                    draw(cpu, &tables[step % 2], blocks, scratch, step);
                    take(cpu, &tables[step % 2], blocks, scratch)
                };
                walking -= stuck;
                if needs_each_tour {
                    note_stuck(blocks, scratch, &self.starts, length, endings);
                }
                if !is_notable {
                    endings.counts[length as usize] += stuck;
                }
                for index in set_bits(suspects).map(|from_last| scratch.len() - 1 - from_last) {
                    let block = &mut blocks[index];
                    for lane in discards(cpu, block.walking, &scratch[index], step) {
                        endings.set_aside.push(lineup.number(block.offset(lane)));
                        block.walking ^= 1 << lane;
                        walking -= 1;
                    }
                }
                if walking == 0 {
                    return;
                }
                length += 1;
            }
            let needed = (walking as usize).div_ceil(V::LANES);
            // Moving tours costs time too, so wait until a third of the blocks would be freed.
            if 3 * needed <= 2 * blocks.len() {
                let (kept, emptied) = blocks.split_at_mut(needed);
                P::pack(cpu, kept, emptied);
                blocks = kept;
            }
        }
    }
}

/// Returns a bit for each block with a suspect word, the last block lowest.
#[inline(always)]
fn generate<V: Lanes>(cpu: V::Cpu, blocks: &mut [Block<V>], scratch: &mut [Scratch<V>]) -> u64 {
    let mut suspects = 0;
    for (block, Scratch { words, .. }) in blocks.iter_mut().zip(scratch) {
        suspects = 2 * suspects + u64::from(block.generators.generate(cpu, words));
    }
    suspects
}

#[inline(always)]
fn draw<V: Lanes>(
    cpu: V::Cpu,
    tables: &Tables<V>,
    blocks: &mut [Block<V>],
    scratch: &mut [Scratch<V>],
    step: usize,
) {
    // A copy cannot alias the blocks, so it may stay in registers.
    let tables = &tables.clone();
    for (block, Scratch { words, drawn, .. }) in blocks.iter_mut().zip(scratch) {
        let legal = moves::look(cpu, tables, block);
        *drawn = moves::draw(cpu, tables, legal, &words[step % ROUND_MOVES]);
    }
}

/// Returns how many tours had no move to make.
#[inline(always)]
fn take<V: Lanes>(
    cpu: V::Cpu,
    tables: &Tables<V>,
    blocks: &mut [Block<V>],
    scratch: &mut [Scratch<V>],
) -> u32 {
    let tables = &tables.clone();
    let mut ended = 0;
    for (block, Scratch { drawn, stuck, .. }) in blocks.iter_mut().zip(scratch) {
        *stuck = block.walking & moves::take(cpu, tables, block, drawn);
        block.walking ^= *stuck;
        ended += stuck.count_ones();
    }
    ended
}

/// [`draw`] and [`take`] for `scan`.
#[inline(always)]
fn take_scanned<V: Lanes>(
    cpu: V::Cpu,
    tables: &Tables<V>,
    scan: &ScanTables<V>,
    blocks: &mut [Block<V>],
    scratch: &mut [Scratch<V>],
    step: usize,
) -> u32 {
    let (tables, scan) = (&tables.clone(), &scan.clone());
    let mut ended = 0;
    for (block, Scratch { words, stuck, .. }) in blocks.iter_mut().zip(scratch) {
        let legal = moves::look(cpu, tables, block);
        *stuck = block.walking & scan::take(cpu, scan, block, legal, &words[step % ROUND_MOVES]);
        block.walking ^= *stuck;
        ended += stuck.count_ones();
    }
    ended
}

#[inline(always)]
fn note_stuck<V: Lanes>(
    blocks: &[Block<V>],
    scratch: &[Scratch<V>],
    starts: &[[V; 2]],
    length: u32,
    endings: &mut Endings,
) {
    let (is_notable, mut visits) = (length >= endings.notable_length, endings.visits.as_deref_mut());
    for (block, Scratch { stuck, places, .. }) in blocks.iter().zip(scratch) {
        for lane in set_bits(*stuck).map(|lane| lane % V::LANES) {
            let place = places.bytes()[lane];
            if let Some(visits) = &mut visits {
                visits.add(block, lane, place, (length as usize - 1) % 2);
            }
            if is_notable {
                let offset = block.offset(lane);
                let [rows, cols] = &starts[offset / V::LANES];
                let [row, col] = [rows, cols].map(|all| all.bytes()[offset % V::LANES].into());
                let start = Square::new(row, col);
                endings.notable.push(Notable { offset: offset as u16, length: length as u8, start, place });
            }
        }
    }
}

/// The lanes whose last move used a word that it should have discarded.
#[inline(always)]
fn discards<V: Lanes>(
    cpu: V::Cpu,
    walking: Mask,
    scratch: &Scratch<V>,
    step: usize,
) -> impl Iterator<Item = usize> {
    let (words, drawn) = (&scratch.words[step], &scratch.drawn);
    set_bits(walking & words.suspect_lanes(cpu))
        .filter(|&lane| draw_with(words.of_lane(lane), drawn.legal_moves(lane)).is_none())
}
