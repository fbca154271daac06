//! The random words of a block, and the draws made with them.

use super::block::Block;
use super::lanes::{Bytes, Lanes};

/// Moves whose words are made at once, while the generators are in registers. It is even.
pub(super) const ROUND_MOVES: usize = 4;

/// One move's 16-bit words: the even lanes' and the odd lanes', each lying over its lane's byte.
#[derive(Clone, Copy, Default)]
pub(super) struct Words([Bytes; 2]);

/// Makes the words of the block's next round. Returns whether any is suspect, as is so for
/// 3 blocks in 100.
#[inline(always)]
pub(super) fn generate<V: Lanes>(cpu: V::Cpu, block: &mut Block, round: &mut [Words; ROUND_MOVES]) -> bool {
    let multiplier = V::load(cpu, &Bytes::splat_u16(SUSPECT_MULTIPLIER));
    let mut least = V::load(cpu, &Bytes::splat_u16(u16::MAX));
    for parity in 0..2 {
        let mut first = load_state::<V>(cpu, &block.generators[parity]);
        let mut second = load_state::<V>(cpu, &block.generators[parity + 2]);
        for two_moves in round.as_chunks_mut::<2>().0 {
            let [low, high] = next_outputs(&mut first).transpose_u16(next_outputs(&mut second));
            two_moves[0].0[parity] = low.store();
            two_moves[1].0[parity] = high.store();
            least =
                least.min_u16(low.multiply_low_u16(multiplier)).min_u16(high.multiply_low_u16(multiplier));
        }
        for word in 0..4 {
            block.generators[parity][word] = first[word].store();
            block.generators[parity + 2][word] = second[word].store();
        }
    }
    within_limit(cpu, least) != 0
}

/// Two bits for each 16-bit product that is at most [`SUSPECT_LIMIT`].
#[inline(always)]
fn within_limit<V: Lanes>(cpu: V::Cpu, products: V) -> u32 {
    products.min_u16(V::load(cpu, &Bytes::splat_u16(SUSPECT_LIMIT))).equal_u16(products).negative_lanes()
}

#[inline(always)]
fn load_state<V: Lanes>(cpu: V::Cpu, [a, b, c, d]: &[Bytes; 4]) -> [V; 4] {
    [V::load(cpu, a), V::load(cpu, b), V::load(cpu, c), V::load(cpu, d)]
}

/// [`Generator`](crate::kernel::generator::Generator), eight at a time.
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

impl Words {
    /// `word * n / 65536` in each lane: the draw from `0..n`, unless the word is to be discarded.
    #[inline(always)]
    pub(super) fn scale<V: Lanes>(&self, cpu: V::Cpu, n: V) -> V {
        let odd_lanes = V::load(cpu, &Bytes::splat_u16(0xff00));
        let even_lanes = V::load(cpu, &Bytes::splat_u16(0x00ff));
        let even = V::load(cpu, &self.0[0]).multiply_high_u16(n & even_lanes);
        let odd = V::load(cpu, &self.0[1]).multiply_high_u16(n & odd_lanes);
        odd_lanes.if_negative(odd, even)
    }

    /// A bit for each lane whose word some draw might discard.
    #[inline(always)]
    pub(super) fn suspect_lanes<V: Lanes>(&self, cpu: V::Cpu) -> u32 {
        let multiplier = V::load(cpu, &Bytes::splat_u16(SUSPECT_MULTIPLIER));
        let even = within_limit(cpu, V::load(cpu, &self.0[0]).multiply_low_u16(multiplier));
        let odd = within_limit(cpu, V::load(cpu, &self.0[1]).multiply_low_u16(multiplier));
        even & 0x5555_5555 | odd & 0xaaaa_aaaa
    }

    pub(super) fn of_lane(&self, lane: usize) -> u16 {
        u16::from_le_bytes(self.0[lane % 2].0.as_chunks().0[lane / 2])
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
