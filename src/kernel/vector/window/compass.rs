//! Where the pieces stand from the centre, by which `roth` breaks its ties.
//!
//! A piece's *bearing* is twice its rows and columns from the centre. The move that ends farthest out has the
//! greatest sum of its squared length and its dot product with the bearing. Only the products of moves 0 to 3 are kept,
//! since move `7 - n` has the negative of move `n`'s.

use super::moves::{Moves, Step};
use super::pick::{MoveSet, fold, least};
use crate::chess::{Size, Square};
use crate::kernel::vector::lanes::Lanes;

/// By move: which product is its own, or the negative of its own.
const PRODUCT_OF: [usize; 8] = [0, 1, 2, 3, 3, 2, 1, 0];

/// By move, the product as a 16-bit number that lies over its lane's byte: a vector for the even lanes, and one for
/// the odd. On a small board the first vector has every lane's product, as a byte.
#[derive(Clone, Copy)]
pub(super) struct Products<V>([[V; 2]; 4]);

impl<V: Lanes> Products<V> {
    pub(super) fn new(cpu: V::Cpu) -> Self {
        Self([[V::zero(cpu); 2]; 4])
    }
}

pub(super) struct Compass<V: Lanes> {
    cpu: V::Cpu,
    size: Size,
    moves: Moves,
    /// Whether every product fits a byte, which saves two thirds of the work.
    is_small: bool,
    /// For each product: tables by move of the low byte and the high byte of what that move adds to it.
    changes: [[V; 2]; 4],
    bits: [V; 8],
    /// By move: the middle of a product's range, less 1 for the longer, diagonal moves of a king.
    middles: [V; 8],
}

fn dot(a: Step, b: Step) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

impl<V: Lanes> Compass<V> {
    pub(super) fn new(cpu: V::Cpu, size: Size, moves: Moves) -> Self {
        let changes = |number: usize| {
            [0, 8].map(|shift| moves.table(cpu, |step| (2 * dot(step, moves.steps[number])) >> shift))
        };
        let corner = (i32::from(size.rows()) - 1, i32::from(size.cols()) - 1);
        let is_small = moves.steps.iter().all(|&step| dot(step, corner) < 127);
        let middles = moves.steps.map(|step| {
            let excess = (dot(step, step) - moves.short.pow(2) - moves.long.pow(2)) as u8;
            if is_small { V::splat(cpu, 128 - excess) } else { V::splat_u16(cpu, 0x8000 - u16::from(excess)) }
        });
        Self {
            cpu,
            size,
            moves,
            is_small,
            middles,
            changes: std::array::from_fn(changes),
            bits: moves.bits(cpu),
        }
    }

    #[inline(always)]
    pub(super) fn launch(&self, products: &mut Products<V>, lane: usize, start: Square) {
        let from_centre = |place: u16, side: u16| 2 * i32::from(place) + 1 - i32::from(side);
        let bearing = (from_centre(start.row, self.size.rows()), from_centre(start.col, self.size.cols()));
        for (vectors, &step) in products.0.iter_mut().zip(&self.moves.steps) {
            if self.is_small {
                vectors[0].bytes_mut()[lane] = dot(step, bearing) as u8;
            } else {
                vectors[lane % 2].u16s()[lane / 2] = (dot(step, bearing) as i16).to_le_bytes();
            }
        }
    }

    #[inline(always)]
    pub(super) fn advance(&self, products: &mut Products<V>, chosen: V) {
        for ([even, odd], &[low, high]) in products.0.iter_mut().zip(&self.changes) {
            if self.is_small {
                *even = *even + chosen.lookup(low);
            } else {
                let (low, high, odd_lanes) =
                    (chosen.lookup(low), chosen.lookup(high), V::splat_u16(self.cpu, 0xff00));
                *even = even.add_u16(odd_lanes.if_negative(high.shift_left_u32::<8>(), low));
                *odd = odd.add_u16(odd_lanes.if_negative(high, low.shift_right_u32::<8>()));
            }
        }
    }

    /// The kept moves that end farthest from the centre.
    #[inline(always)]
    pub(super) fn keep_farthest(&self, products: &Products<V>, kept: MoveSet<V>) -> MoveSet<V> {
        if !self.is_small {
            return MoveSet(
                kept.0 & (self.farthest::<0>(products, kept) | self.farthest::<1>(products, kept)),
            );
        }
        let cpu = self.cpu;
        let nearness = by_move!(number => {
            let (middle, product) = (self.middles[number], products.0[PRODUCT_OF[number]][0]);
            if number < 4 { middle - product } else { middle + product }
        });
        MoveSet::of(cpu, least(cpu, nearness, kept.dropped(cpu)), &self.bits)
    }

    /// The same in 16 bits, for the lanes of one parity. The products are within 18,000 of 0.
    #[inline(always)]
    fn farthest<const PARITY: usize>(&self, products: &Products<V>, kept: MoveSet<V>) -> V {
        let cpu = self.cpu;
        let bits = by_move!(number => V::splat_u16(cpu, 1 << (8 * PARITY + number)));
        let keys = by_move!(number => {
            let (middle, product) = (self.middles[number], products.0[PRODUCT_OF[number]][PARITY]);
            let nearness = if number < 4 { middle.sub_u16(product) } else { middle.add_u16(product) };
            nearness | (kept.0 & bits[number]).equal_u16(V::zero(cpu))
        });
        let least = fold(keys, V::min_u16);
        fold(by_move!(number => keys[number].equal_u16(least) & bits[number]), V::bitor)
    }
}
