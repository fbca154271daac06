use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use super::*;
use crate::batch::Batch;
use crate::chess::{Board, Graph, Size, why_no_complete_tour, why_no_perfect_tour};
use crate::testing::{cases, graphs, rules, settings};
use crate::walk::{Settings, Strategy};

fn compute(rules: Rules) -> Exact {
    Exact::compute(rules, |_| {}).unwrap()
}

/// With nothing worked out yet.
fn blank(rules: Rules) -> Exact {
    Exact {
        rules,
        lengths: None,
        complete: ExactRow::default(),
        perfect: ExactRow::default(),
        by_start: Vec::new(),
    }
}

fn exact(board: &str, start: &str, strategy: Strategy) -> Exact {
    compute(Rules { strategy, ..rules(board, "", "knight", start) })
}

fn rows<Row: serde::de::DeserializeOwned>(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(|row| row.unwrap()).collect()
}

fn assert_lengths(exact: &Exact, vectors: &str) {
    let expected: Vec<(usize, u64, f64)> = rows(vectors);
    assert_eq!(exact.rows().unwrap().count(), expected.len());
    for ((length, row), (expected_length, tours, chance)) in exact.rows().unwrap().zip(expected) {
        assert_eq!((length, row.tours), (expected_length, tours));
        assert!((row.chance / chance - 1.0).abs() < 1e-11, "length {length}");
    }
}

#[test]
fn the_published_counts_come_out() {
    type Row = (String, String, String, String, Option<u64>, u64, String);
    let published: Vec<Row> = rows(include_str!("../../tests/vectors/published-counts.csv"));
    assert_eq!(published.len(), 25);
    for (board, holes, piece, start, complete, perfect, source) in published {
        let exact = compute(rules(&board, &holes, &piece, &start));
        assert_eq!(
            (complete.map(|_| exact.complete.tours), exact.perfect.tours),
            (complete, perfect),
            "{board} from {start}: {source}"
        );
    }
}

/// From a separate enumeration, and for 5x5 OEIS A165134.
#[test]
fn chances_and_counts_by_start_are_right_with_and_without_the_lengths() {
    let corner = exact("6x6", "a6", Strategy::Random);
    assert_eq!(
        format!("{:.9e} {:.9e}", corner.complete.chance, corner.perfect.chance),
        "8.083286332e-5 2.722909450e-6"
    );
    let counts = |board| {
        exact(board, "all", Strategy::Random).by_start.iter().map(|&(_, tours)| tours).collect::<Vec<_>>()
    };
    assert_eq!(counts("5x5")[..13], [304, 0, 56, 0, 304, 0, 56, 0, 56, 0, 56, 0, 64]);
    let six = counts("6x6");
    assert_eq!(
        (six[0], six[35], six[8]),
        (524_486, 524_486, exact("6x6", "c5", Strategy::Random).complete.tours)
    );
}

#[test]
fn the_5x5_distribution_matches_the_vectors() {
    let exact = exact("5x5", "0,0", Strategy::Random);
    assert_lengths(&exact, include_str!("../../tests/vectors/exact-5x5-corner.csv"));
    assert!((exact.complete.chance - 57_851_179.0 / 26_127_360_000.0).abs() < 1e-16);
    assert!((exact.mean_length().unwrap() - 15.353_388_659_3).abs() < 1e-10);
}

#[test]
fn the_shortest_chessboard_tours_match_the_vectors() {
    let mut head = blank(rules("8", "", "knight", "a8"));
    head.follow_every_walk(
        &MoveTable::new(&head.rules.graph),
        &[(0, ExactRow { tours: 1, chance: 1.0 })],
        11,
        &mut |_| {},
    )
    .unwrap();
    let vectors: Vec<_> =
        include_str!("../../tests/vectors/exact-8x8-corner-head.csv").lines().take(5).collect();
    assert_lengths(&head, &vectors.join("\n"));
}

/// Knuth, The Art of Computer Programming, pre-fascicle 8A.
#[test]
fn warnsdorffs_rule_gives_knuths_figures() {
    let (small, chessboard) =
        (exact("6x6", "all", Strategy::Warnsdorff), exact("8x8", "random", Strategy::Warnsdorff));
    assert_eq!(
        format!("{:.1} {:.1}", 100.0 * small.complete.chance, 100.0 * chessboard.complete.chance),
        "97.2 97.9"
    );
    let (shortest, worst) = chessboard.rows().unwrap().next().unwrap();
    assert_eq!(format!("{shortest} {:.1e}", worst.chance), "40 3.8e-6");
}

#[test]
fn the_warnsdorff_family_matches_a_separate_enumeration() {
    for (board, strategy, expected) in [
        ("8", Strategy::Warnsdorff, "0.9795785"),
        ("7", Strategy::Warnsdorff, "0.7369165"),
        ("8", Strategy::Pohl, "0.7187500"),
        ("8", Strategy::Roth, "1.0000000"),
    ] {
        assert_eq!(format!("{:.7}", exact(board, "0,0", strategy).complete.chance), expected);
    }
}

#[test]
fn symmetry_gives_what_every_start_gives() {
    for (board, strategy) in ["4x4", "4x5", "3x5"]
        .into_iter()
        .flat_map(|board| Strategy::ALL.iter().map(move |&strategy| (board, strategy)))
    {
        let all = exact(board, "all", strategy);
        let each: Vec<_> =
            all.rules.graph.squares().map(|square| exact(board, &square.to_string(), strategy)).collect();
        for (length, row) in all.lengths.iter().flatten().enumerate() {
            assert_eq!(
                row.tours,
                each.iter().map(|one| one.lengths.as_ref().unwrap()[length].tours).sum::<u64>()
            );
            let mean = each.iter().map(|one| one.lengths.as_ref().unwrap()[length].chance).sum::<f64>()
                / each.len() as f64;
            assert!((row.chance - mean).abs() < 1e-13, "{strategy} on {board}");
        }
    }
}

#[test]
fn batches_agree_with_exact_for_every_strategy() {
    for &strategy in Strategy::ALL {
        let exact = exact(if strategy.uses_degrees() { "7x6" } else { "5x5" }, "random", strategy);
        let batch = Batch::new(Settings { tours: 200_000, ..Settings::with(exact.rules, 1) }).run().unwrap();
        assert!(
            batch.histogram().all(|(length, _)| exact.lengths.as_ref().unwrap()[length as usize].tours > 0)
        );
        let bins: Vec<_> = exact
            .rows()
            .unwrap()
            .map(|(length, row)| (batch.tally.histogram.count(length as u32) as f64, row.chance * 2e5))
            .filter(|bin| bin.1 > 10.0)
            .collect();
        let statistic: f64 = bins.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected).sum();
        // Wilson and Hilferty's value of a chi-square that is exceeded once in a thousand times.
        let spread = 2.0 / (9.0 * bins.len() as f64);
        assert!(
            statistic < bins.len() as f64 * (1.0 - spread + 3.09 * spread.sqrt()).powi(3),
            "{strategy}: {statistic} on {} bins",
            bins.len()
        );
    }
}

#[test]
fn the_theorems_rule_out_exactly_the_boards_without_tours() {
    let boards = (1..=8).flat_map(|rows| (1..=8).map(move |cols| Size::new(rows, cols).unwrap()));
    for graph in boards.filter(|board| board.area() <= 24).map(Graph::plain) {
        let all = compute(Rules { start: Start::All, ..Rules::new(graph) });
        assert_eq!(why_no_complete_tour(&graph, None).is_some(), all.complete.tours == 0, "{graph}");
        assert_eq!(why_no_perfect_tour(&graph).is_some(), all.perfect.tours == 0, "{graph}");
        if all.complete.tours > 0 {
            assert_no_start_is_wrongly_ruled_out(graph);
        }
    }
}

fn assert_no_start_is_wrongly_ruled_out(graph: Graph) {
    for start in graph.squares().filter(|&start| why_no_complete_tour(&graph, Some(start)).is_some()) {
        let exact = compute(Rules { start: Start::Square(start), ..Rules::new(graph) });
        assert_eq!(exact.complete.tours, 0, "{graph:?} from {start}");
    }
}

/// Follows every walk by itself. The last row is the perfect tours.
fn search(rules: &Rules, board: &mut Board, chance: f64, rows: &mut [ExactRow]) {
    let (length, first) = (board.path().len(), board.path()[0]);
    let last = board.path()[length - 1];
    let mut draws = board.possible_moves(rules.strategy, rules.ties);
    if draws.is_empty() {
        rows[length].add(ExactRow { tours: 1, chance });
        if length + 2 == rows.len() && board.graph().are_neighbours(first, last) {
            rows[length + 1].add(ExactRow { tours: 1, chance });
        }
    }
    for to in draws.clone() {
        if rules.strategy == Strategy::Scan {
            let legal = |move_type: usize| {
                board
                    .graph()
                    .leap(last, board.graph().piece().move_types().unwrap()[move_type % 8])
                    .filter(|&to| board.number(to).is_none())
            };
            draws = (0..8).filter_map(|first| (first..first + 8).find_map(legal)).collect();
        }
        let share = draws.iter().filter(|&&drawn| drawn == to).count() as f64 / draws.len() as f64;
        board.visit(to);
        search(rules, board, chance * share, rows);
        board.rewind(length);
    }
}

proptest! {
    #![proptest_config(cases(800))]

    #[test]
    fn a_plain_search_agrees_on_any_small_graph(settings in settings(5, 1)) {
        let (rules, graph) = (settings.rules(), settings.graph());
        proptest::prop_assume!(graph.is_searchable(20));
        let starts: Vec<_> = rules.start.square().map_or(graph.squares().collect(), |start| vec![start]);
        let (mut board, mut rows) = (Board::new(graph), vec![ExactRow::default(); graph.square_count() as usize + 2]);
        for &start in &starts {
            board.rewind(0);
            board.visit(start);
            search(&rules, &mut board, 1.0 / starts.len() as f64, &mut rows);
        }
        let exact = compute(rules);
        for (found, expected) in exact.lengths.iter().flatten().chain([&exact.perfect]).zip(rows) {
            prop_assert_eq!(found.tours, expected.tours);
            prop_assert!((found.chance - expected.chance).abs() < 1e-11);
        }
    }

    #[test]
    fn dropping_hopeless_walks_and_following_the_rest_in_parts_loses_no_complete_tour(graph in graphs(6), choice: u16, is_scan: bool, most_bytes in proptest::sample::select(&[4000, MOST_BYTES][..])) {
        proptest::prop_assume!(graph.square_count() <= if graph.flat_leap().is_some() { 25 } else { 15 });
        let strategy = if is_scan && Strategy::Scan.suits(graph.piece()) { Strategy::Scan } else { Strategy::Random };
        let rules = Rules { strategy, start: Start::Square(crate::testing::square_of(&graph, choice)), ..Rules::new(graph) };
        let (table, mut pruned, whole) = (MoveTable::new(&graph), blank(rules), compute(rules));
        let start = table.index(rules.start.square().unwrap());
        pruned.count_tours(&table, &[(start, ExactRow { tours: 1, chance: 1.0 })], most_bytes, &mut |_| {}).unwrap();
        for (found, expected) in [(pruned.complete, whole.complete), (pruned.perfect, whole.perfect)] {
            prop_assert!(found.tours == expected.tours && (found.chance - expected.chance).abs() < 1e-12);
        }
    }

    #[test]
    fn no_theorem_rules_out_a_tour_that_exists(graph in graphs(5)) {
        proptest::prop_assume!(graph.is_searchable(20));
        assert_no_start_is_wrongly_ruled_out(graph);
        let all = compute(Rules { start: Start::All, ..Rules::new(graph) });
        prop_assert!(why_no_complete_tour(&graph, None).is_none() || all.complete.tours == 0);
        prop_assert!(why_no_perfect_tour(&graph).is_none() || all.perfect.tours == 0);
    }
}
