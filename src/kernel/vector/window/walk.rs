//! The walking loop. A lane that gets stuck waits for the end of the round, and then takes the next tour.

use super::compass::{Compass, Products};
use super::launches::{Finish, Launches};
use super::layout::Layout;
use super::moves::{Moves, STAY};
use super::pick::{MoveSet, Picker};
use super::stream::{ROUND_MOVES, Stream};
use crate::chess::{Graph, Size, Square};
use crate::kernel::generator::Starter;
use crate::kernel::vector::lanes::{Lanes, MOST_LANES, Mask};
use crate::kernel::{Abandoned, Patience, set_bits};
use crate::walk::{Rules, Strategy};

/// A [`Crowd`] of any width and layout.
pub(super) trait AnyCrowd: Send {
    fn walk(&mut self, job: Job) -> Result<(), Abandoned>;
}

/// Consecutive tours, and where their results go.
pub(super) struct Job<'a> {
    pub(super) starter: &'a Starter,
    pub(super) first: u64,
    pub(super) launches: &'a mut Launches,
    pub(super) launched: usize,
    /// One for each tour. A tour that may have come near a false edge gets the length 0.
    pub(super) finishes: &'a mut [Finish],
    /// Only tours of this length or more get their ends.
    pub(super) ends_from: u32,
    /// By place, if they are wanted.
    pub(super) visits: Option<&'a mut [u64]>,
    pub(super) patience: Patience<'a>,
}

struct Block<V: Lanes, L: Layout<V>> {
    boards: L::Boards,
    stream: Stream<V>,
    products: Products<V>,
    /// The moves of this round, by turn.
    chosen: [V; ROUND_MOVES],
    /// The moves to pick from in this turn.
    kept: MoveSet<V>,
    /// All ones where the piece is stuck, or there is no tour.
    is_stuck: V,
    /// How many turns of this round it has been stuck for.
    idle_turns: V,
    /// The lanes that had a tour as the round began.
    walking: Mask,
    /// By lane: where in the job its tour is, and the clock at its launch.
    tours: [(u32, u32); MOST_LANES],
    /// By lane, if visits are counted: the index of its square as the round began.
    places: [u32; MOST_LANES],
}

/// What the blocks share. It is private to this file, where it only ever meets the blocks of its own crowd.
struct Stages<V: Lanes, L> {
    cpu: V::Cpu,
    layout: L,
    size: Size,
    strategy: Strategy,
    compass: Compass<V>,
    picker: Picker<V>,
    /// By move: what it adds to the index of a square.
    index_steps: [i32; 16],
    /// On a wrapped board, which is small, that depends on the square too.
    wrapped_index_steps: Vec<[i32; 16]>,
}

/// Some blocks of tours, on boards of one layout.
pub(super) struct Crowd<V: Lanes, L: Layout<V>> {
    graph: Graph,
    stages: Stages<V, L>,
    blocks: Vec<Block<V, L>>,
}

impl<V: Lanes, L: Layout<V>> Crowd<V, L> {
    pub(super) fn new(cpu: V::Cpu, rules @ Rules { graph, strategy, .. }: &Rules, layout: L) -> Self {
        let (moves, zero) = (Moves::of(graph.piece()), V::zero(cpu));
        let new_block = |_| Block {
            boards: layout.new_boards(),
            stream: Stream::new(cpu),
            products: Products::new(cpu),
            chosen: [zero; ROUND_MOVES],
            kept: MoveSet(zero),
            is_stuck: V::splat(cpu, u8::MAX),
            idle_turns: zero,
            walking: 0,
            tours: [(0, 0); _],
            places: [0; _],
        };
        let blocks = (0..L::TOURS_AT_ONCE.div_ceil(V::LANES)).map(new_block).collect();
        let index_step = |(down, right)| down * i32::from(graph.size().cols()) + right;
        let wrapped_index_steps = |from: Square| {
            std::array::from_fn(|number| {
                let (down, right) = moves.step(number as u8);
                let to = graph.leap(from, (down as i8, right as i8)).unwrap_or(from);
                graph.size().index(to) as i32 - graph.size().index(from) as i32
            })
        };
        let wrapped_places = graph.wrap().into_iter().flat_map(|_| graph.size().places());
        let stages = Stages {
            cpu,
            layout,
            size: graph.size(),
            strategy: *strategy,
            compass: Compass::new(cpu, graph.size(), moves),
            picker: Picker::new(cpu, rules),
            wrapped_index_steps: wrapped_places.map(wrapped_index_steps).collect(),
            index_steps: std::array::from_fn(|number| index_step(moves.step(number as u8))),
        };
        Self { graph: *graph, stages, blocks }
    }
}

impl<V: Lanes, L: Layout<V>> AnyCrowd for Crowd<V, L> {
    fn walk(&mut self, job: Job) -> Result<(), Abandoned> {
        assert!(*job.starter.graph() == self.graph, "the tours must start on this crowd's boards");
        V::enter(
            self.stages.cpu,
            #[inline(always)]
            || self.stages.walk(&mut self.blocks, job),
        )
    }
}

impl<V: Lanes, L: Layout<V>> Stages<V, L> {
    #[inline(always)]
    fn walk(&self, blocks: &mut [Block<V, L>], mut job: Job) -> Result<(), Abandoned> {
        // A vector on the stack makes the compiler align the frame. Otherwise each spill may straddle two cache lines.
        let mut on_stack = V::zero(self.cpu);
        std::hint::black_box(&mut on_stack);
        job.launches.prepare(job.starter, job.first, job.finishes);
        let mut clock = 0u32;
        loop {
            for block in &mut *blocks {
                self.refill(block, clock, &mut job);
            }
            let Some(last) = blocks.iter().rposition(|block| block.walking != 0) else { return Ok(()) };
            job.patience.check()?;
            self.round(&mut blocks[..=last]);
            if let Some(visits) = &mut job.visits {
                blocks.iter_mut().for_each(|block| self.count_visits(block, visits));
            }
            clock = clock.wrapping_add(ROUND_MOVES as u32);
        }
    }

    /// Each stage is a loop over the blocks, so that the CPU overlaps their chains of instructions.
    #[inline(always)]
    fn round(&self, blocks: &mut [Block<V, L>]) {
        for block in &mut *blocks {
            block.stream.begin_round(self.cpu);
        }
        for turn in 0..ROUND_MOVES {
            for block in &mut *blocks {
                // SAFETY: the boards are this layout's, a starter gives only squares, and `choose` only kept moves or `STAY`.
                block.kept = unsafe { self.layout.arrive(&mut block.boards, block.walking) };
            }
            if self.strategy == Strategy::Pohl {
                for block in &mut *blocks {
                    // SAFETY: as above, and these are the moves that `arrive` returned.
                    block.kept = unsafe { self.layout.keep_least_around(&block.boards, block.kept) };
                }
            } else if self.strategy == Strategy::Roth {
                for block in &mut *blocks {
                    block.kept = self.compass.keep_farthest(&block.products, block.kept);
                }
            }
            for block in &mut *blocks {
                self.choose(block, turn);
            }
            for block in &mut *blocks {
                self.layout.advance(&mut block.boards, block.chosen[turn]);
                if self.strategy == Strategy::Roth {
                    self.compass.advance(&mut block.products, block.chosen[turn]);
                }
            }
        }
    }

    #[inline(always)]
    fn choose(&self, block: &mut Block<V, L>, turn: usize) {
        block.is_stuck = block.is_stuck | block.kept.0.equal(V::zero(self.cpu));
        block.idle_turns = block.idle_turns - block.is_stuck;
        if self.picker.may_discard() {
            block.stream.drop_discards(self.cpu, turn, &block.kept, block.walking);
        }
        let chosen = match self.layout.ranks(&block.boards) {
            Some(ranks) => self.picker.pick_by_rank(block.kept, ranks, &block.stream.words[turn]),
            None => self.picker.pick(block.kept, &block.stream.words[turn]),
        };
        block.chosen[turn] = chosen | block.is_stuck & V::splat(self.cpu, STAY);
    }

    /// Notes the tours that got stuck in the last round, and launches others in their lanes.
    #[inline(always)]
    fn refill(&self, block: &mut Block<V, L>, clock: u32, job: &mut Job) {
        let (stuck, finishes, ends_from) =
            (block.is_stuck.negative_lanes(), &mut *job.finishes, job.ends_from);
        for lane in set_bits(stuck & block.walking).map(|lane| lane % V::LANES) {
            let (offset, began) = block.tours[lane];
            let finish = &mut finishes[offset as usize];
            finish.length = 1 + clock.wrapping_sub(began) - u32::from(block.idle_turns.bytes()[lane]);
            if finish.length >= ends_from {
                finish.end = self.layout.square(&block.boards, lane);
            }
            if self.layout.may_have_neared_a_false_edge(&block.boards, lane) {
                finish.length = 0;
            }
        }
        block.idle_turns = V::zero(self.cpu);
        block.walking &= !stuck;
        block.stream.retain(block.walking);
        let waiting = job.launched..job.finishes.len().min(job.launched + stuck.count_ones() as usize);
        if waiting.is_empty() {
            return;
        }
        job.launched = waiting.end;

        self.layout.vacate(&mut block.boards, block.is_stuck);
        let (mut idle, generators) = (stuck, job.launches.generators());
        for (offset, finish) in waiting.clone().zip(&job.finishes[waiting]) {
            let lane = idle.trailing_zeros() as usize % V::LANES;
            idle &= idle - 1;
            self.layout.launch(&mut block.boards, lane, finish.start);
            block.stream.launch(lane, generators[offset]);
            block.tours[lane] = (offset as u32, clock);
        }
        block.walking = V::ALL_LANES ^ idle;
        block.is_stuck = V::zero(self.cpu);
        set_bits(idle).for_each(|lane| block.is_stuck.bytes_mut()[lane] = u8::MAX);
        if self.strategy == Strategy::Roth
            || job.visits.is_some()
            || job.launches.has_spare_word(job.launched)
        {
            self.finish_launches(block, stuck & block.walking, job);
        }
    }

    /// The parts of a launch that most tours do without.
    #[inline(always)]
    fn finish_launches(&self, block: &mut Block<V, L>, lanes: Mask, job: &mut Job) {
        for lane in set_bits(lanes).map(|lane| lane % V::LANES) {
            let offset = block.tours[lane].0 as usize;
            let start = job.finishes[offset].start;
            self.compass.launch(&mut block.products, lane, start);
            if let Some(word) = job.launches.take_spare_word(offset) {
                block.stream.put_spare(lane, word);
            }
            if let Some(visits) = &mut job.visits {
                block.places[lane] = self.size.index(start) as u32;
                visits[self.size.index(start)] += 1;
            }
        }
    }

    /// Follows the moves of the round, which works for every layout.
    #[inline(never)]
    fn count_visits(&self, block: &mut Block<V, L>, visits: &mut [u64]) {
        for lane in set_bits(block.walking).map(|lane| lane % V::LANES) {
            let mut place = block.places[lane];
            for chosen in block.chosen.iter().map(|turn| turn.bytes()[lane]) {
                let steps = self.wrapped_index_steps.get(place as usize).unwrap_or(&self.index_steps);
                place = place.wrapping_add_signed(steps[usize::from(chosen % 16)]);
                visits[place as usize] += u64::from(chosen != STAY);
            }
            block.places[lane] = place;
        }
    }
}
