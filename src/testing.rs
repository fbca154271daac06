//! Seeded generators for the property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Settings, Size, Start, Strategy as Rule};

/// The same cases on every run.
pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() }
}

/// Any start and strategy, on boards with sides up to `longest_side`.
pub(crate) fn settings(longest_side: u16, most_tours: u64) -> impl Strategy<Value = Settings> {
    let rules = prop_oneof![Just(Rule::Random), prop::sample::select(&Rule::ALL[..])];
    (any::<u64>(), 1..=longest_side, 1..=longest_side, any::<u16>(), rules, 1..=most_tours, 1..=5usize)
        .prop_map(|(seed, rows, cols, place, strategy, tours, top)| {
            let board = Size::new(rows, cols).unwrap();
            let start = match place % 5 {
                0 => Start::Random,
                1 => Start::All,
                _ => Start::Square(board.nth(usize::from(place / 5) % board.area() as usize)),
            };
            Settings { tours, seed, board, start, strategy, top, until: None }
        })
}

/// Up to three random edits of `text`, using characters from `alphabet`.
pub(crate) fn mutations(text: String, alphabet: &'static str) -> impl Strategy<Value = String> {
    let inserted = prop::collection::vec(prop::sample::select(alphabet.chars().collect::<Vec<_>>()), 0..24);
    prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![0..2usize, 0..60usize], inserted, any::<bool>()),
        1..4,
    )
    .prop_map(move |edits| {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, removed, mut inserted, is_small) in edits {
            let at = at.index(characters.len() + 1);
            inserted.truncate(if is_small { 1 } else { usize::MAX });
            characters.splice(at..characters.len().min(at + removed), inserted);
        }
        characters.into_iter().collect()
    })
}
