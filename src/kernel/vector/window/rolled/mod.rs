//! Small boards, held in vectors. A lane's rows are a ring that turns with its piece, so the row that is `n`
//! below the piece is in slot `n` in every lane. Columns stay where they are.
//!
//! ```text
//! slot                       0     1     2     3     4
//! the piece is on row 3    row 3 row 4 row 0 row 1 row 2
//! it moves two rows up     row 1 row 2 row 3 row 4 row 0
//! ```
//!
//! A byte has a bit for each free square of a row. The ring knows no edges, so a fresh one is all ones
//! but for its holes, wherever the tour starts.

mod orientation;
mod ring;
mod seams;
mod sight;

use ring::Roller;
use seams::Seams;
use sight::{Sight, route};

use super::layout::Layout;
use super::moves::Moves;
use super::pick::{MoveSet, fold, least};
use crate::chess::Square;
use crate::kernel::vector::lanes::{Lanes, Mask};
use crate::walk::Rules;

pub(super) use orientation::Orientation;

/// By move: the one that it becomes when the board is on its side, and the other way round.
const LEAP_TRANSPOSED: [usize; 8] = [2, 4, 0, 6, 1, 7, 3, 5];
const KING_TRANSPOSED: [usize; 8] = [0, 3, 5, 1, 6, 2, 4, 7];

/// The routes of its [`Sight`]s are constants, and a `KING` has others than a single leap.
pub(super) struct Rolled<V: Lanes, const KING: bool> {
    cpu: V::Cpu,
    orientation: Orientation,
    uses_degrees: bool,
    /// By move as the board lies: the bit of the real one.
    bits: [V; 8],
    /// The squares 1, 2 and 3 moves away.
    sights: [Sight<V>; 3],
    /// A table by column of all but its bit.
    all_but_column: V,
    roller: Roller<V>,
    seams: Option<Seams<V>>,
    /// Tables by move. Along a side that loops, they only go forwards.
    down: V,
    right: V,
    /// By the index of the start, if there are holes: the cells that have them, and their bytes.
    holes: Vec<Vec<(usize, u8)>>,
}

pub(super) struct Boards<V> {
    ring: Box<[V]>,
    /// What the next move rolls the ring into.
    spare_ring: Box<[V]>,
    row: V,
    col: V,
}

/// Two moves reach the same square in either order. This picks one of the orders, and no pair that returns to the piece.
const fn is_first_way(number: usize, next: usize) -> bool {
    number <= next && number + next != 7
}

impl<V: Lanes, const KING: bool> Rolled<V, KING> {
    pub(super) fn new(cpu: V::Cpu, rules @ Rules { graph, strategy, .. }: &Rules) -> Self {
        let orientation = Orientation::best_for(graph).expect("the layout suits the rules");
        let moves = Moves::of(graph.piece());
        let (bits, transposed) = (moves.bits::<V>(cpu), if KING { KING_TRANSPOSED } else { LEAP_TRANSPOSED });
        let starts = graph.size().places().filter(|_| graph.has_holes());
        Self {
            cpu,
            orientation,
            uses_degrees: strategy.uses_degrees(),
            bits: if orientation.is_transposed { transposed.map(|number| bits[number]) } else { bits },
            sights: [1, 2, 3].map(|depth| Sight::new(cpu, &orientation, &moves, depth)),
            all_but_column: V::table(cpu, |col| !orientation.bit(col.into())),
            roller: Roller::new(cpu, &orientation, &moves),
            seams: graph
                .wrap()
                .map(|_| Seams::new(cpu, &orientation, &moves, rules.steps_by_type().is_none())),
            down: moves.table(cpu, |step| orientation.wrapped(orientation.turned(step)).0),
            right: moves.table(cpu, |step| orientation.wrapped(orientation.turned(step)).1),
            holes: starts.map(|start| orientation.holes_from(graph, &moves, start)).collect(),
        }
    }
}

impl<V: Lanes, const KING: bool> Layout<V> for Rolled<V, KING> {
    type Boards = Boards<V>;

    const TOURS_AT_ONCE: usize = 128;

    fn new_boards(&self) -> Boards<V> {
        let zero = V::zero(self.cpu);
        let ring: Box<[V]> = vec![zero; self.orientation.cells()].into();
        Boards { spare_ring: ring.clone(), ring, row: zero, col: zero }
    }

    #[inline(always)]
    fn vacate(&self, boards: &mut Boards<V>, lanes: V) {
        for cell in &mut boards.ring {
            *cell = *cell | lanes;
        }
    }

    #[inline(always)]
    fn launch(&self, boards: &mut Boards<V>, lane: usize, start: Square) {
        let (row, col) = self.orientation.turned((&mut boards.row, &mut boards.col));
        (row.bytes_mut()[lane], col.bytes_mut()[lane]) = (start.row as u8, start.col as u8);
        if !self.holes.is_empty() {
            for &(cell, byte) in &self.holes[self.orientation.size.index(start)] {
                boards.ring[cell].bytes_mut()[lane] = byte;
            }
        }
    }

    #[inline(always)]
    unsafe fn arrive(&self, boards: &mut Boards<V>, _: Mask) -> MoveSet<V> {
        boards.ring[0] = boards.ring[0] & boards.col.lookup(self.all_but_column);
        let (cpu, first) = (self.cpu, self.sights[0].look(self.cpu, boards));
        let is_blocked = by_move!(number => first.is_blocked(cpu, const { route(KING, &[number]) }));
        if !self.uses_degrees {
            return MoveSet::of(cpu, by_move!(number => is_blocked[number].inverted(cpu)), &self.bits);
        }
        let second = self.sights[1].look(cpu, boards);
        let degrees = by_move!(number => {
            // The way back is never free.
            let free = by_move!(next => {
                if const { number + next == 7 } { V::zero(cpu) } else { second.free(const { route(KING, &[number, next]) }) }
            });
            fold(free, V::add)
        });
        MoveSet::of(cpu, least(cpu, degrees, is_blocked), &self.bits)
    }

    #[inline(always)]
    unsafe fn keep_least_around(&self, boards: &Boards<V>, kept: MoveSet<V>) -> MoveSet<V> {
        let (cpu, zero) = (self.cpu, V::zero(self.cpu));
        let (second, third) = (self.sights[1].look(cpu, boards), self.sights[2].look(cpu, boards));
        let mut scores = [zero; 8];
        // Two moves lead to one square in either order, so its degree counts for both.
        by_move!(number => by_move!(next => if const { is_first_way(number, next) } {
            let degree = fold(by_move!(last => third.free(const { route(KING, &[number, next, last]) })), V::add);
            let degree = degree & (zero - second.free(const { route(KING, &[number, next]) }));
            scores[number] = scores[number] + degree;
            if const { number != next } {
                scores[next] = scores[next] + degree;
            }
        }));
        let dropped = by_move!(number => (kept.0 & self.bits[number]).equal(zero));
        MoveSet::of(cpu, least(cpu, scores, dropped), &self.bits)
    }

    #[inline(always)]
    fn ranks(&self, boards: &Boards<V>) -> Option<[V; 8]> {
        self.seams.as_ref()?.ranks(boards.row, boards.col)
    }

    #[inline(always)]
    fn advance(&self, Boards { ring, spare_ring, row, col }: &mut Boards<V>, chosen: V) {
        self.roller.roll(ring, spare_ring, chosen);
        std::mem::swap(ring, spare_ring);
        (*row, *col) = (*row + chosen.lookup(self.down), *col + chosen.lookup(self.right));
        if let Some(seams) = &self.seams {
            (*row, *col) = seams.brought_back(*row, *col);
        }
    }

    #[inline(always)]
    fn square(&self, boards: &Boards<V>, lane: usize) -> Square {
        let (row, col) = self.orientation.turned((boards.row.bytes()[lane], boards.col.bytes()[lane]));
        Square::new(row.into(), col.into())
    }
}
