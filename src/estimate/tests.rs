use super::*;
use crate::testing::{CORNER, rules};
use crate::walk::Start;

fn estimates(board: &str, start: Start, seed: u64, effort: &str) -> [Option<Estimate>; 4] {
    estimates_of(Rules { start, ..rules(board, "", "knight", "all") }, seed, effort.parse().unwrap())
}

fn estimates_of(rules: Rules, seed: u64, effort: f64) -> [Option<Estimate>; 4] {
    let found = Estimator::new(rules, seed, effort).unwrap().run(|| {});
    [found.p_complete, found.p_perfect, found.complete_tours, found.perfect_tours]
}

#[test]
fn intervals_cover_the_exact_value_about_95_times_in_100() {
    // From a separate enumeration of 6x6, and OEIS A001230 doubled.
    let exact = [8.083_286_332e-5, 2.722_909_450e-6, 524_486.0, 19_724.0];
    let (mut covered, mut errors) = ([0; 4], [0.0; 4]);
    let seeds = 100;
    for seed in 0..seeds {
        for (index, figure) in estimates("6x6", CORNER, seed, "0.01").into_iter().enumerate() {
            let Estimate { value, std_error } = figure.unwrap();
            covered[index] += u64::from((value - exact[index]).abs() <= 1.96 * std_error);
            errors[index] += (value - exact[index]) / std_error / (seeds as f64).sqrt();
        }
    }
    assert!(
        covered.iter().all(|&count| count >= 88) && (368..=392).contains(&covered.iter().sum::<u64>()),
        "{covered:?}"
    );
    assert!(errors.iter().all(|error| error.abs() < 3.5), "biased: {errors:?}");
}

/// OEIS A165134, and A001230 for the undirected closed tours, each of which has 128 starts and directions.
#[test]
fn the_published_chessboard_counts_are_within_three_errors() {
    let [_, _, complete, perfect] = estimates("8x8", Start::All, 1, "0.1");
    for (figure, published) in [(complete, 19_591_828_170_979_904.0), (perfect, 128.0 * 13_267_364_410_532.0)]
    {
        let Estimate { value, std_error } = figure.unwrap();
        assert!((value - published).abs() < 3.0 * std_error && std_error < 0.05 * value, "{figure:?}");
    }
}

#[test]
fn a_board_too_small_to_thin_is_counted_exactly() {
    let [_, p_perfect, complete, perfect] = estimates("3x4", Start::All, 1, "1");
    assert_eq!((complete, p_perfect, perfect), (Some(Estimate { value: 16.0, std_error: 0.0 }), None, None));
    assert_eq!(estimates("1x1", CORNER, 1, "1")[2].map(|count| count.value), Some(1.0));
    assert_eq!(estimates("4x4", Start::All, 1, "1"), [None; 4]);
}

/// OEIS A120443, A145157 and A003763 for the wazir, A308129 and A140519 for the king, and a separate enumeration for the holes.
#[test]
fn other_pieces_and_holes_are_within_three_errors() {
    for (board, holes, piece, start, complete, perfect) in [
        ("4", "", "wazir", "all", 552.0, 12.0 * 16.0),
        ("5", "", "wazir", "0,0", 824.0, 0.0),
        ("6", "", "wazir", "0,0", 22_144.0, 2144.0),
        ("6", "", "wazir", "all", 458_696.0, 2144.0 * 36.0),
        ("5", "a5", "knight", "all", 8584.0, 60.0 * 24.0),
        ("5", "c3", "knight", "all", 128.0, 0.0),
        ("5", "", "king", "all", 2.0 * 364_618_672.0, 50.0 * 2_462_064.0),
    ] {
        let [_, _, found @ ..] = estimates_of(rules(board, holes, piece, start), 1, 0.02);
        for (figure, count) in found.into_iter().zip([complete, perfect]) {
            let Estimate { value, std_error } = figure.unwrap_or(Estimate { value: 0.0, std_error: 0.0 });
            assert!((value - count).abs() <= 3.0 * std_error, "{piece} on {board}: {figure:?}, not {count}");
        }
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::cases(600))]

    #[test]
    fn pruning_loses_no_tour_of_any_small_graph(graph in crate::testing::graphs(4), choice: u16) {
        proptest::prop_assume!(graph.is_searchable(16));
        let start = if choice.is_multiple_of(2) { Start::All } else { Start::Square(crate::testing::square_of(&graph, choice / 2)) };
        let rules = Rules { start, ..Rules::new(graph) };
        let exact = crate::exact::Exact::compute(rules, |_| {}).unwrap();
        let expected = [exact.complete.chance, exact.perfect.chance, exact.complete.tours as f64, exact.perfect.tours as f64];
        // A population that is not thinned has no error.
        for (figure, expected) in estimates_of(rules, 1, 1.0).into_iter().zip(expected) {
            let Estimate { value, std_error } = figure.unwrap_or(Estimate { value: 0.0, std_error: 0.0 });
            proptest::prop_assert!(std_error == 0.0 || graph.flat_leap().is_none());
            proptest::prop_assert!((value - expected).abs() <= 1e-9 * expected + 5.0 * std_error);
        }
    }
}
