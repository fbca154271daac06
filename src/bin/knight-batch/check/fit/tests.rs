use super::statistics::{chi_square_p, chi_square_tail};
use super::*;
use crate::testing::{CORNER, rules};

fn chessboard() -> Rules {
    rules("8", "", "knight", "a8")
}

fn sample(Rival { model, shift }: Rival, seed: u64, tours: u64) -> Histogram {
    let mut settings = Settings::with(model, seed);
    settings.tours = tours;
    let results = Batch::new(settings).threads(1).run().unwrap();
    results.histogram().map(|(length, tours)| (length.saturating_add_signed(shift), tours)).collect()
}

/// `docs/checking.md` quotes what this prints. `FIT_SEEDS` sets the number of seeds.
#[test]
fn honest_histograms_pass_and_the_usual_mistakes_are_caught_and_named() {
    let seeds: u64 = std::env::var("FIT_SEEDS").map_or(3000, |seeds| seeds.parse().unwrap());
    let mut simulations = Simulations::new(None);
    let rival = |start, strategy, shift| Rival {
        model: chessboard().with_start(start).with_strategy(strategy),
        shift,
    };
    for (name, program, failing) in [
        ("honest", rival(CORNER, Strategy::Random, 0), 0.0..=0.001),
        ("one too high", rival(CORNER, Strategy::Random, 1), 0.95..=1.0),
        ("one too low", rival(CORNER, Strategy::Random, -1), 0.95..=1.0),
        ("scan", rival(CORNER, Strategy::Scan, 0), 0.95..=1.0),
        ("random start", rival(Start::Random, Strategy::Random, 0), 0.9..=1.0),
    ] {
        let (mut failed, mut named, mut not_moves) = (0, 0, 0);
        for seed in 0..seeds {
            if let Fit::Differs { cause, rules_out_moves, .. } =
                simulations.judge(&sample(program, seed, 1000), chessboard(), |_| true).unwrap()
            {
                failed += 1;
                not_moves += u64::from(rules_out_moves);
                named += u64::from(cause.as_deref() == Some(&program));
            }
        }
        println!(
            "{name}: {failed} of {seeds} differ, {named} get this cause, and {not_moves} cannot be moves"
        );
        assert!(program.shift >= 0 || 200 * not_moves <= seeds, "{name}");
        assert!(failing.contains(&(failed as f64 / seeds as f64)), "{name}");
        assert!(name == "honest" || 10 * named >= 8 * failed, "{name}");
    }
}

#[test]
fn a_histogram_far_larger_than_the_simulation_fits() {
    // The exact 5x5 distribution, as if from 10^10 tours.
    let vectors =
        csv::Reader::from_reader(&include_bytes!("../../../../../tests/vectors/exact-5x5-corner.csv")[..])
            .into_deserialize();
    let huge: Histogram = vectors
        .map(|row| row.map(|(length, _, chance): (u32, u64, f64)| (length, (chance * 1e10) as u64)).unwrap())
        .collect();
    assert_eq!(
        Simulations::new(None).judge(&huge, rules("5", "", "knight", "a5"), |_| true).unwrap(),
        Fit::Fits
    );
}

#[test]
fn rivals_that_are_the_model_in_disguise_do_not_convict() {
    // From any corner or edge of 3x3 the knight makes the same ring, so all strategies agree.
    let model = rules("3", "", "knight", "random");
    let huge = [(1, 1_111_111_111), (8, 8_888_888_889)].into_iter().collect();
    assert_eq!(Simulations::new(None).judge(&huge, model, |_| true).unwrap(), Fit::Fits);
}

#[test]
fn a_few_tours_are_judged_only_by_impossible_lengths() {
    // The vectors have no tour of 5x5 shorter than 5 squares, and none of 6.
    let (mut simulations, model) = (Simulations::new(None), rules("5", "", "knight", "a5"));
    for (length, is_possible) in [(0, false), (4, false), (5, true), (6, false), (25, true), (26, false)] {
        let fit = simulations.judge(&[(length, 1), (16, 5)].into_iter().collect(), model, |_| true).unwrap();
        assert_eq!(fit == Fit::TooFew, is_possible, "length {length}: {fit:?}");
    }
}

#[test]
fn the_tails_are_tested_at_any_count() {
    let (mut simulations, honest) = (Simulations::new(None), Rival { model: chessboard(), shift: 0 });
    for (tours, complete, is_believable) in [(1000, 12, false), (50, 149, false), (1000, 1, true)] {
        let claimed = sample(honest, 1, tours).rows().chain([(64, complete)]).collect();
        let fit = simulations.judge(&claimed, chessboard(), |_| true).unwrap();
        assert_eq!(!matches!(fit, Fit::Differs { .. }), is_believable, "{complete} after {tours}: {fit:?}");
    }
}

#[test]
fn a_program_that_never_marks_its_start_is_caught_by_its_mean() {
    let (mut simulations, model) = (Simulations::new(None), rules("8", "", "knight", "all"));
    let moves: Vec<Vec<_>> = model
        .graph
        .squares()
        .map(|from| model.graph.neighbours(from).map(|to| usize::from(8 * to.row + to.col)).collect())
        .collect();
    for (seed, marks_start) in (1..=6u64).flat_map(|seed| [(seed, true), (seed, false)]) {
        let mut state = seed;
        let mut below = |count: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (((state >> 32) * count as u64) >> 32) as usize
        };
        let mut tours = [0; 66];
        for start in (0..64).cycle().take(64_000) {
            let (mut at, mut visited, mut length) = (start, u64::from(marks_start) << start, 1);
            loop {
                let legal = moves[at].iter().filter(|&&to| visited >> to & 1 == 0);
                let Some(&to) = legal.clone().nth(below(legal.count())) else { break };
                (at, visited, length) = (to, visited | 1 << to, length + 1);
            }
            tours[length] += 1;
        }
        let histogram = (0..).zip(tours).filter(|row| row.1 > 0).collect();
        let fit = simulations.judge(&histogram, model, |_| true).unwrap();
        assert_eq!(fit == Fit::Fits, marks_start, "seed {seed}: {fit:?}");
    }
}

#[test]
fn tails_match_the_printed_tables() {
    for (statistic, degrees, tail) in
        [(3.841, 1, 0.05), (9.210, 2, 0.01), (20.515, 5, 0.001), (67.505, 50, 0.05), (77.929, 100, 0.95)]
    {
        assert!((chi_square_tail(statistic, degrees) / tail - 1.0).abs() < 1e-3, "{degrees} degrees");
    }
}

#[test]
fn a_two_by_two_table_matches_hand_arithmetic() {
    // 100 * (30 * 30 - 20 * 20)^2 / 50^4 = 4, on one degree of freedom.
    let [a, b]: [Histogram; 2] = [[(1, 30), (2, 20)], [(1, 20), (2, 30)]].map(Histogram::from_iter);
    assert!((chi_square_p(&a, &b) - 0.0455).abs() < 1e-4);
}
