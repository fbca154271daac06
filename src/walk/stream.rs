//! The random stream, spelled out with `rand_xoshiro`. `docs/stream.md` is its specification.

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};

/// What SplitMix64 adds to its state for each output.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The two keys that every tour of this seed is derived from.
pub(crate) fn tour_keys(seed: u64) -> [u64; 2] {
    let mut keys = SplitMix64::seed_from_u64(seed);
    [keys.next_u64(), keys.next_u64()]
}

/// One tour's random numbers.
pub(crate) struct Stream {
    generator: Xoshiro128PlusPlus,
    high_half: Option<u16>,
}

impl Stream {
    pub(crate) fn new(seed: u64, tour: u64) -> Self {
        let [a, b] = tour_keys(seed).map(|key| {
            SplitMix64::seed_from_u64(key.wrapping_add((tour - 1).wrapping_mul(GAMMA))).next_u64()
        });
        let state = (u128::from(b) << 64 | u128::from(a)).to_le_bytes();
        Self { generator: Xoshiro128PlusPlus::from_seed(state), high_half: None }
    }

    pub(crate) fn next_word(&mut self) -> u16 {
        self.high_half.take().unwrap_or_else(|| {
            let output = self.generator.next_u32();
            self.high_half = Some((output >> 16) as u16);
            output as u16
        })
    }

    /// Exactly uniform in `0..n`, by Lemire's method.
    pub(crate) fn draw(&mut self, n: usize) -> usize {
        loop {
            let product = usize::from(self.next_word()) * n;
            if product % 65536 >= 65536 % n {
                return product / 65536;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_words_match_the_vectors() {
        let rows: Vec<(u64, u64, String)> =
            csv::Reader::from_reader(&include_bytes!("../../tests/vectors/words.csv")[..])
                .deserialize()
                .map(Result::unwrap)
                .collect();
        assert_eq!(rows.len(), 5);
        for (seed, tour, words) in rows {
            let mut stream = Stream::new(seed, tour);
            for word in words.split(' ') {
                assert_eq!(stream.next_word().to_string(), word, "seed {seed}, tour {tour}");
            }
        }
    }
}
