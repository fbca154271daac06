//! Files with several runs, and logs of things that are not lengths.

use super::boards::plain;
use super::histograms::{rows, table};
use super::lists::listed;
use super::*;

/// A run's best board and its histogram.
fn run(seed: u64) -> String {
    let results = Batch::new(Settings::new(seed)).run().unwrap();
    let histogram = table(&rows(Settings::new(seed)), "{len} {n}\n", "");
    format!("Run {seed}\n{}\nLength Count\n{histogram}\n", plain(&results.best_tours().next().unwrap()))
}

#[test]
fn each_of_two_runs_goes_with_its_own_histogram() {
    let seeds = (1..40).map(|seed| [seed, seed + 100]);
    let row_count =
        |seeds: &[u64; 2]| seeds.iter().map(|&seed| rows(Settings::new(seed)).len()).sum::<usize>();
    // A round number of rows in all must not make the two tables one log.
    assert!(seeds.clone().any(|seeds| row_count(&seeds) == 100));
    for seeds in seeds {
        let judgement = check(&seeds.map(run).concat());
        assert_eq!(judgement.verdict(), Verdict::Pass, "{seeds:?}\n{judgement}");
    }
}

#[test]
fn a_log_of_something_else_fails_no_honest_tour() {
    let log = |lines: usize, value: fn(usize) -> usize| {
        let lines = (1..=lines).map(|number| format!("Batch {number}: {}\n", value(number)));
        lines.collect::<String>() + &plain(&stuck())
    };
    let moves = (1..=1000).map(|number| tour("8", "a8", Rule::Random, number));
    let moves = moves.map(|tour| format!("Number of moves: {}\n{}\n", tour.length() - 1, plain(&tour)));
    for text in [
        log(1000, |number| 14 + number * number % 17),
        log(1000, |number| [17, 24, 10][number % 3]),
        log(50, |number| 46 + number * 7 % 11),
        moves.collect(),
    ] {
        assert_says(&check(&text), "something other than lengths");
        assert_eq!(check(&text).verdict(), Verdict::Unreadable);
    }
}

#[test]
fn a_histogram_in_a_layout_that_is_not_read_is_not_overlooked() {
    let ranges = "0-9: 9\n10-19: 132\n20-29: 219\n30-39: 330\n40-49: 231\n50-59: 79\n";
    for histogram in [ranges, &table(&rows(Settings::new(42)), "{len} x{n}\n", "")] {
        assert_reads(&format!("{}\n{histogram}", plain(&stuck())), "unreadable,8x8,a8,56,stuck,none");
    }
}

#[test]
fn a_file_of_nothing_but_squares_has_no_remarks() {
    assert_never_passes(&format!("{}\na8 b5 c7 d4 f5\n", listed(&stuck(), "{sq} ", 0)));
}

#[test]
fn a_wrong_move_does_not_cut_off_the_start_of_a_list_in_uneven_sentences() {
    let text = |points: &[(i32, i32)]| {
        let sentence = |(index, (row, col)): (usize, &(i32, i32))| {
            format!("Knight is on {row} {col}\n{}", "That square is taken.\n".repeat(1 + index % 3))
        };
        points.iter().enumerate().map(sentence).collect::<String>()
    };
    assert_reads(&text(&points(&stuck())), &passing(&stuck()));
    for at in 1..10 {
        let mut wrong = points(&stuck());
        wrong[at] = wrong[at + 30];
        assert_never_passes(&text(&wrong));
    }
}

#[test]
fn a_table_that_gives_each_move_twice_is_no_illegal_tour() {
    let names = listed(&complete(), "{sq} ", 0);
    let names: Vec<&str> = names.split_whitespace().collect();
    let rows = (1..)
        .zip(names.array_windows())
        .map(|(step, [a, b])| format!("| {step} | {a} | {b} | {a} -> {b} |\n"));
    assert_reads(&rows.collect::<String>(), "unreadable,,,,none,none");
}
