//! Tests the squares that are a given number of moves away.
//!
//! Along either axis a move goes `-short`, `-long`, `long` or `short`, which have the *codes* 0, 1, 4 and 5. The sum of
//! up to three codes still tells the distance, whatever the piece. So a route's codes are constants, and the compiler
//! fetches each row once and tests each square once.

use super::ring::Cell;
use super::{Boards, Orientation};
use crate::kernel::vector::lanes::Lanes;
use crate::kernel::vector::window::moves::Moves;

/// By move: its codes down and right.
const LEAP_CODES: [(usize, usize); 8] = [(1, 0), (1, 5), (0, 1), (0, 4), (5, 1), (5, 4), (4, 0), (4, 5)];
const KING_CODES: [(usize, usize); 8] = [(1, 1), (1, 0), (1, 4), (0, 1), (0, 4), (4, 1), (4, 0), (4, 4)];

/// The sums of some moves' codes.
#[derive(Clone, Copy)]
pub(super) struct Route {
    down: usize,
    right: usize,
}

pub(super) const fn route(is_king: bool, moves: &[usize]) -> Route {
    let [number, others @ ..] = moves else { return Route { down: 0, right: 0 } };
    let (down, right) = if is_king { KING_CODES[*number] } else { LEAP_CODES[*number] };
    let rest = route(is_king, others);
    Route { down: rest.down + down, right: rest.right + right }
}

/// Each array is by a sum of codes.
pub(super) struct Sight<V> {
    cells: [Cell; 16],
    ring_length: usize,
    /// Added to the piece's row, this is negative if the row so far down is on the board.
    edges: [V; 16],
    /// Tables by column of the bit that is so far right.
    bits: [V; 16],
    /// If the compiler knew that this is 1, it would make a minimum with it into slower comparisons.
    one: V,
}

/// What the pieces see. Only the entries that are used get computed.
pub(super) struct View<V> {
    rows: [V; 16],
    bits: [V; 16],
    one: V,
}

impl<V: Lanes> Sight<V> {
    pub(super) fn new(cpu: V::Cpu, orientation: &Orientation, moves: &Moves, depth: i32) -> Self {
        let distances: [i32; 16] = std::array::from_fn(|code| {
            let (fours, ones) = (code as i32 / 4, code as i32 % 4);
            (fours + ones - depth) * moves.short + (fours - ones) * moves.long
        });
        let edge = |down: i32| match orientation.periods {
            [Some(_), _] => 128,
            _ if down < 0 => 128 + down,
            _ => down - orientation.rows,
        };
        Self {
            one: V::splat(cpu, 1),
            ring_length: orientation.cells(),
            cells: distances.map(|down| Cell::new::<V>(orientation, down, depth)),
            edges: distances.map(|down| V::splat(cpu, edge(down) as u8)),
            bits: distances.map(|right| V::table(cpu, |col| orientation.bit(i32::from(col) + right))),
        }
    }

    #[inline(always)]
    pub(super) fn look(&self, cpu: V::Cpu, Boards { ring, row, col, .. }: &Boards<V>) -> View<V> {
        assert!(ring.len() == self.ring_length);
        // SAFETY: the ring has just been checked.
        let read = |cell: Cell| unsafe { cell.read::<V, 1>(ring)[0] };
        View {
            one: self.one,
            rows: spelled_out!(code in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => {
                (*row + self.edges[code]).if_negative(read(self.cells[code]), V::zero(cpu))
            }),
            bits: spelled_out!(code in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => col.lookup(self.bits[code])),
        }
    }
}

impl<V: Lanes> View<V> {
    /// All ones where the route does not end on a free square.
    #[inline(always)]
    pub(super) fn is_blocked(&self, cpu: V::Cpu, route: Route) -> V {
        (self.rows[route.down] & self.bits[route.right]).equal(V::zero(cpu))
    }

    /// 1 where the route ends on a free square, and otherwise 0.
    #[inline(always)]
    pub(super) fn free(&self, route: Route) -> V {
        (self.rows[route.down] & self.bits[route.right]).min(self.one)
    }
}
