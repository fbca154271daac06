//! Every walk of a strategy, one move at a time over every reachable state.
//!
//! Walks that stand on the same square with the same squares left have the same future, so they
//! are merged. Every sum runs in a fixed order, so the threads cannot change a bit of it.

use rayon::prelude::*;

use crate::kernel::{MoveTable, set_bits};
use crate::walk::Strategy;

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
    pub(super) fn add(&mut self, other: Self) {
        self.tours += other.tours;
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
#[repr(Rust, packed(4))]
struct MergedWalks {
    free: u64,
    walks: ExactRow,
    /// A bit for each of the square's neighbours, in order: the moves that are followed.
    moves: u8,
    /// Likewise, the moves after which some free square can only be the last.
    forcing: u8,
    /// How many moves the strategy draws among.
    choices: u8,
}

pub(super) struct Walks<'a> {
    table: &'a MoveTable,
    strategy: Strategy,
    wanted: Wanted,
    /// By square, each sorted by `free`.
    layer: Vec<Vec<MergedWalks>>,
}

impl<'a> Walks<'a> {
    /// Each start is a bit of the table, with the walks that it stands for.
    pub(super) fn new(
        table: &'a MoveTable,
        strategy: Strategy,
        wanted: Wanted,
        starts: &[(usize, ExactRow)],
    ) -> Self {
        let mut all = Self { table, strategy, wanted, layer: vec![Vec::new(); table.squares.len()] };
        for &(start, walks) in starts {
            let mut state =
                MergedWalks { free: table.board ^ 1 << start, walks, moves: 0, forcing: 0, choices: 0 };
            if all.look(start, &mut state) {
                all.layer[start].push(state);
            }
        }
        all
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
            let move_type = table.by_type[from]
                .iter()
                .position(|&destination| destination == 1 << to)
                .expect("a leaper can move back");
            states.extend(self.layer[from].iter().filter(|state| state.moves & neighbour != 0).map(
                |&MergedWalks { free, walks, forcing, choices, .. }| {
                    let chance = if self.strategy == Strategy::Scan {
                        // Drawing this type picks it, and so does drawing any illegal type just before it.
                        let illegal_before =
                            table.legal_types(from, free).rotate_right(move_type as u32).leading_zeros();
                        walks.chance * f64::from(illegal_before + 1) / 8.0
                    } else {
                        walks.chance / f64::from(choices)
                    };
                    let forcing = if forcing & neighbour != 0 { u8::MAX } else { 0 };
                    MergedWalks {
                        free: free ^ 1 << to,
                        walks: ExactRow { chance, ..walks },
                        moves: 0,
                        forcing,
                        choices: 0,
                    }
                },
            ));
        }
        // The states from each square are still sorted, so this stable sort only merges.
        states.sort_by_key(|state| state.free);
        states.dedup_by(|later, earlier| {
            let is_same = later.free == earlier.free;
            if is_same {
                let mut walks = earlier.walks;
                walks.add(later.walks);
                (earlier.walks, earlier.forcing) = (walks, earlier.forcing | later.forcing);
            }
            is_same
        });
        states.retain_mut(|state| self.look(to, state));
        states.shrink_to_fit();
        states
    }

    /// Finds the moves to follow. Returns whether these walks are still wanted.
    #[inline]
    fn look(&self, square: usize, state: &mut MergedWalks) -> bool {
        let (reach, free) = (&self.table.reach, state.free);
        let kept = self.table.kept_moves(self.strategy, square, free);
        let home = if let Wanted::Perfect(home) = self.wanted { home } else { 0 };
        // Of the moves: those to squares with no other way out, and with only one.
        let (mut stranded, mut narrow) = (0, 0u8);
        for (neighbour, to) in set_bits(reach[square]).enumerate() {
            let is_kept = (kept >> to & 1) as u8;
            let others = reach[to] & free;
            let (has_any, has_two, is_home) =
                (others != 0, others & others.wrapping_sub(1) != 0, home >> to & 1 == 1);
            state.moves |= is_kept << neighbour;
            state.choices += is_kept;
            stranded |= is_kept & u8::from(!has_any);
            narrow |= (is_kept & u8::from(!has_two && !is_home)) << neighbour;
        }
        match self.wanted {
            Wanted::Every => return true,
            Wanted::Perfect(_) if free != 0 && free & home == 0 => return false,
            _ if free & free.wrapping_sub(1) == 0 => return free == kept,
            _ => {}
        }
        // A narrow square that is passed over must be the last. A tour has one of those, an even
        // number of moves after the next, and a closed tour has none.
        let may_force = self.wanted == Wanted::Complete && state.forcing == 0 && free.count_ones() % 2 == 1;
        match narrow.count_ones().cmp(&u32::from(may_force)) {
            _ if stranded != 0 || narrow.count_ones() > 1 + u32::from(may_force) => return false,
            std::cmp::Ordering::Greater => {
                (state.moves, state.forcing) = (narrow, if may_force { u8::MAX } else { state.forcing })
            }
            std::cmp::Ordering::Equal if may_force => state.forcing = !narrow,
            _ => {}
        }
        state.moves != 0
    }
}
