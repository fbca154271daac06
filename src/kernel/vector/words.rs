//! The random words of a block, and the draws made with them.

use super::lanes::{Lanes, Mask};
use crate::kernel::generator::Generator;

/// One move's 16-bit words: the even lanes' and the odd lanes', each lying over its lane's byte.
#[derive(Clone, Copy)]
pub(super) struct Words<V>([V; 2]);

/// Four vectors of Xoshiro128++ generators, by word of state. Lane `l` has generator `l / 4` of
/// vector `l % 4`: the one whose 32 bits lie over its byte.
#[derive(Clone)]
pub(super) struct LaneGenerators<V>(pub(super) [[V; 4]; 4]);

impl<V: Lanes> LaneGenerators<V> {
    pub(super) fn new(cpu: V::Cpu) -> Self {
        Self([[V::zero(cpu); 4]; 4])
    }

    pub(super) fn get(&self, lane: usize) -> Generator {
        Generator(
            self.0[lane % 4]
                .each_ref()
                .map(|words| u32::from_le_bytes(words.bytes().as_chunks().0[lane / 4])),
        )
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, generator: Generator) {
        for (words, word) in self.0[lane % 4].iter_mut().zip(generator.0) {
            words.u32s()[lane / 4] = word.to_le_bytes();
        }
    }

    /// Makes the block's next `N` words, an even number. Returns whether any is suspect, as 1 word in
    /// 4096 is.
    #[inline(always)]
    pub(super) fn generate<const N: usize>(&mut self, cpu: V::Cpu, round: &mut [Words<V>; N]) -> bool {
        let multiplier = V::splat_u16(cpu, SUSPECT_MULTIPLIER);
        let mut least = V::splat_u16(cpu, u16::MAX);
        for parity in 0..2 {
            let (mut first, mut second) = (self.0[parity], self.0[parity + 2]);
            for two_moves in round.as_chunks_mut::<2>().0 {
                let [low, high] = next_outputs(&mut first).transpose_u16(next_outputs(&mut second));
                two_moves[0].0[parity] = low;
                two_moves[1].0[parity] = high;
                least = least
                    .min_u16(low.multiply_low_u16(multiplier))
                    .min_u16(high.multiply_low_u16(multiplier));
            }
            (self.0[parity], self.0[parity + 2]) = (first, second);
        }
        within_limit(cpu, least) != 0
    }
}

/// Two bits for each 16-bit product that is at most [`SUSPECT_LIMIT`].
#[inline(always)]
fn within_limit<V: Lanes>(cpu: V::Cpu, products: V) -> Mask {
    products.min_u16(V::splat_u16(cpu, SUSPECT_LIMIT)).equal_u16(products).negative_lanes()
}

/// [`Generator`], in each 32 bits.
#[inline(always)]
fn next_outputs<V: Lanes>(state: &mut [V; 4]) -> V {
    let [a, b, next_b, d] = *state;
    let (sum, ad, db) = (a.add_u32(d), a ^ d, d ^ b);
    *state = [
        ad ^ b,
        next_b,
        ad ^ b.shift_left_u32::<9>(),
        db.shift_left_u32::<11>() | db.shift_right_u32::<21>(),
    ];
    (sum.shift_left_u32::<7>() | sum.shift_right_u32::<25>()).add_u32(a)
}

/// A draw from at most 8 can discard only the words 0, 10923, 28087, 32768 and 43691. Times this,
/// modulo 65536, those five are at most [`SUSPECT_LIMIT`], and only eleven others are.
const SUSPECT_MULTIPLIER: u16 = 42;
const SUSPECT_LIMIT: u16 = 14;

impl<V: Lanes> Words<V> {
    pub(super) fn new(cpu: V::Cpu) -> Self {
        Self([V::zero(cpu); 2])
    }

    /// `word * n / 65536` in each lane: the draw from `0..n`, unless the word is to be discarded.
    #[inline(always)]
    pub(super) fn scale(&self, cpu: V::Cpu, n: V) -> V {
        let odd_lanes = V::splat_u16(cpu, 0xff00);
        let even_lanes = V::splat_u16(cpu, 0x00ff);
        let even = self.0[0].multiply_high_u16(n & even_lanes);
        let odd = self.0[1].multiply_high_u16(n & odd_lanes);
        odd_lanes.if_negative(odd, even)
    }

    /// A bit for each lane whose word some draw might discard.
    #[inline(always)]
    pub(super) fn suspect_lanes(&self, cpu: V::Cpu) -> Mask {
        const EVEN_LANES: Mask = 0x5555_5555_5555_5555;
        let multiplier = V::splat_u16(cpu, SUSPECT_MULTIPLIER);
        let even = within_limit(cpu, self.0[0].multiply_low_u16(multiplier));
        let odd = within_limit(cpu, self.0[1].multiply_low_u16(multiplier));
        even & EVEN_LANES | odd & !EVEN_LANES
    }

    /// Returns the word that was there.
    #[inline(always)]
    pub(super) fn replace(&mut self, lane: usize, word: u16) -> u16 {
        u16::from_le_bytes(std::mem::replace(&mut self.0[lane % 2].u16s()[lane / 2], word.to_le_bytes()))
    }

    pub(super) fn of_lane(&self, lane: usize) -> u16 {
        u16::from_le_bytes(self.0[lane % 2].bytes().as_chunks().0[lane / 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_that_a_move_can_discard_is_suspect() {
        let is_discarded = |word: u16| (1..=8).any(|n| u32::from(word) * n % 65536 < 65536 % n);
        let discarded: Vec<u16> = (0..=u16::MAX).filter(|&word| is_discarded(word)).collect();
        assert_eq!(discarded, [0, 10923, 28087, 32768, 43691]);
        assert!(discarded.iter().all(|word| word.wrapping_mul(SUSPECT_MULTIPLIER) <= SUSPECT_LIMIT));
    }
}
