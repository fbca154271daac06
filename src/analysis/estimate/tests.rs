use super::*;

fn estimates(board: &str, start: Start, seed: u64, effort: &str) -> [Figure; 4] {
    let found = Estimator::new(board.parse().unwrap(), start, seed, effort).unwrap().run(|| {});
    [found.p_complete, found.p_perfect, found.complete_tours, found.perfect_tours]
}

#[test]
fn intervals_cover_the_exact_value_about_95_times_in_100() {
    // From a separate enumeration of 6x6, and OEIS A001230 doubled.
    let exact = [8.083_286_332e-5, 2.722_909_450e-6, 524_486.0, 19_724.0];
    let (mut covered, mut errors) = ([0; 4], [0.0; 4]);
    let seeds = 100;
    for seed in 0..seeds {
        for (index, figure) in estimates("6x6", Start::CORNER, seed, "0.01").into_iter().enumerate() {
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
    assert_eq!(estimates("1x1", Start::CORNER, 1, "1")[2].map(|count| count.value), Some(1.0));
    assert_eq!(estimates("4x4", Start::All, 1, "1"), [None; 4]);
}
