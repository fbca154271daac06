//! Every walk of a strategy, one move at a time over every reachable state.
//!
//! Walks that stand on the same square with the same squares left have the same future, so they
//! are merged. Every sum runs in a fixed order, so the threads cannot change a bit of it.

use rayon::prelude::*;

use crate::kernel::{MoveTable, set_bits};
use crate::walk::{Rules, Strategy, Ties};

/// With more states after a move, the next could take over 2 GiB.
const MOST_STATES: usize = 30 << 20;

/// Some tours, counted and weighed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExactRow {
    /// How many different ones the strategy can make.
    pub tours: u64,
    /// The chance that a tour is one of them.
    pub chance: f64,
}

impl ExactRow {
    /// A count that has overflowed stays at the greatest number, which is then refused.
    pub(super) fn add(&mut self, other: Self) {
        self.tours = self.tours.saturating_add(other.tours);
        self.chance += other.chance;
    }
}

/// Which walks are followed to their end. The others are dropped as soon as that shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Every,
    Complete,
    /// Complete, and ending on one of these squares, which are a move from the start.
    Perfect(u64),
}

/// All the walks that are on one square with the same squares left.
#[derive(Clone, Copy)]
struct MergedWalks {
    free: u64,
    walks: ExactRow,
    /// A bit for each of the square's neighbours, in order: the moves that are followed.
    moves: u32,
    /// Likewise, the moves after which some free square can only be the last.
    forcing: u32,
}

pub(super) struct Walks<'a> {
    table: &'a MoveTable,
    strategy: Strategy,
    ties: Ties,
    has_colours: bool,
    wanted: Wanted,
    /// By square, each sorted by `free`.
    layer: Vec<Vec<MergedWalks>>,
}

impl<'a> Walks<'a> {
    /// Each start is a bit of the table, with the walks that it stands for.
    pub(super) fn new(
        table: &'a MoveTable,
        &Rules { ref graph, strategy, ties, .. }: &Rules,
        wanted: Wanted,
        starts: &[(usize, ExactRow)],
    ) -> Self {
        let (has_colours, layer) = (graph.colouring().is_some(), vec![Vec::new(); table.squares.len()]);
        let mut all = Self { table, strategy, ties, has_colours, wanted, layer };
        for &(start, walks) in starts {
            let mut state = MergedWalks { free: table.board ^ 1 << start, walks, moves: 0, forcing: 0 };
            if all.look(start, &mut state) {
                all.layer[start].push(state);
            }
        }
        all
    }

    pub(super) fn are_too_many(&self) -> bool {
        self.layer.iter().map(Vec::len).sum::<usize>() > MOST_STATES
    }

    /// The most that the next move can take on any number of threads: these states, all that follow
    /// from them before merging, and half as much again to sort those.
    pub(super) fn bytes_to_advance(&self) -> usize {
        let halves = self.layer.iter().flatten().map(|state| 2 + 3 * state.moves.count_ones() as usize);
        halves.sum::<usize>() / 2 * size_of::<MergedWalks>()
    }

    /// The square that is nearest to being free in half of the states.
    pub(super) fn most_even_square(&self) -> usize {
        let (mut free, mut states) = ([0usize; 64], 0);
        for state in self.layer.iter().flatten() {
            set_bits(state.free).for_each(|square| free[square] += 1);
            states += 1;
        }
        (0..64).min_by_key(|&square| (2 * free[square]).abs_diff(states)).unwrap_or(0)
    }

    /// Keeps only the walks that have visited `square`, or only those that have not.
    pub(super) fn keep(&mut self, square: usize, is_free: bool) {
        for states in &mut self.layer {
            states.retain(|state| (state.free >> square & 1 == 1) == is_free);
            states.shrink_to_fit();
        }
    }

    /// The walks that end here, each with its square.
    pub(super) fn ended(&self) -> impl Iterator<Item = (usize, ExactRow)> {
        let by_square = self.layer.iter().enumerate();
        by_square.flat_map(|(square, states)| {
            states.iter().filter(|state| state.moves == 0).map(move |state| (square, state.walks))
        })
    }

    /// Makes one move of every walk, on the current rayon pool.
    pub(super) fn advance(&mut self) {
        self.layer =
            (0..self.layer.len()).into_par_iter().with_max_len(1).map(|to| self.arrivals(to)).collect();
    }

    fn arrivals(&self, to: usize) -> Vec<MergedWalks> {
        let (table, mut states) = (self.table, Vec::new());
        for from in set_bits(table.reach[to]) {
            let neighbour = 1 << (table.reach[from] & ((1 << to) - 1)).count_ones();
            // On a wrapped board, several types may land alike.
            let types = (0..8)
                .map(|move_type| u64::from(table.by_type[from][move_type] == 1 << to) << move_type)
                .sum();
            let moved = |state: &MergedWalks| MergedWalks {
                free: state.free ^ 1 << to,
                walks: ExactRow { chance: self.chance_after(state, from, types), ..state.walks },
                moves: 0,
                forcing: if state.forcing & neighbour != 0 { u32::MAX } else { 0 },
            };
            states.extend(self.layer[from].iter().filter(|state| state.moves & neighbour != 0).map(moved));
        }
        // The states from each square are still sorted, so this stable sort only merges.
        states.sort_by_key(|state| state.free);
        states.dedup_by(|later, earlier| {
            let is_same = later.free == earlier.free;
            if is_same {
                earlier.walks.add(later.walks);
                earlier.forcing |= later.forcing;
            }
            is_same
        });
        states.retain_mut(|state| self.look(to, state));
        states.shrink_to_fit();
        states
    }

    /// The part of the walks' chance that makes one possible move from `from`, which has a bit for each of its `types`.
    #[inline]
    fn chance_after(
        &self,
        &MergedWalks { free, walks, moves, .. }: &MergedWalks,
        from: usize,
        types: u64,
    ) -> f64 {
        if self.strategy != Strategy::Scan {
            // Unless every walk is wanted, some of the possible moves are not followed.
            let possible = || self.table.possible_moves(self.strategy, self.ties, from, free);
            let choices =
                if self.wanted == Wanted::Every { moves.count_ones() } else { possible().count_ones() };
            return walks.chance / f64::from(choices);
        }
        // Drawing a type picks it, and so does drawing any illegal type just before it.
        let legal = self.table.legal_types(from, free);
        let draws = set_bits(types).map(|move_type| 1 + legal.rotate_right(move_type as u32).leading_zeros());
        walks.chance * f64::from(draws.sum::<u32>()) / 8.0
    }

    /// Finds the moves to follow. Returns whether these walks are still wanted.
    #[inline]
    fn look(&self, square: usize, state: &mut MergedWalks) -> bool {
        let (reach, free) = (&self.table.reach, state.free);
        let kept = self.table.possible_moves(self.strategy, self.ties, square, free);
        let home = if let Wanted::Perfect(home) = self.wanted { home } else { 0 };
        // Of the moves: those to squares with no other way out, and with only one.
        let (mut stranded, mut narrow) = (0, 0u32);
        for (neighbour, to) in set_bits(reach[square]).enumerate() {
            let is_kept = (kept >> to & 1) as u32;
            let others = reach[to] & free;
            let (has_any, has_two, is_home) =
                (others != 0, others & others.wrapping_sub(1) != 0, home >> to & 1 == 1);
            state.moves |= is_kept << neighbour;
            stranded |= is_kept & u32::from(!has_any);
            narrow |= (is_kept & u32::from(!has_two && !is_home)) << neighbour;
        }
        match self.wanted {
            Wanted::Every => return true,
            Wanted::Perfect(_) if free != 0 && free & home == 0 => return false,
            _ if free & free.wrapping_sub(1) == 0 => return free == kept,
            _ => {}
        }
        // A narrow square that is passed over must be the last. A tour has one of those, and a closed tour has
        // none. With two colours, it is an even number of moves after the next square.
        let may_be_last = !self.has_colours || free.count_ones() % 2 == 1;
        let may_force = self.wanted == Wanted::Complete && state.forcing == 0 && may_be_last;
        match narrow.count_ones().cmp(&u32::from(may_force)) {
            _ if stranded != 0 || narrow.count_ones() > 1 + u32::from(may_force) => return false,
            std::cmp::Ordering::Greater => {
                (state.moves, state.forcing) = (narrow, if may_force { u32::MAX } else { state.forcing })
            }
            std::cmp::Ordering::Equal if may_force => state.forcing = !narrow,
            _ => {}
        }
        state.moves != 0
    }
}
