use proptest::prelude::*;

use super::*;
use crate::controls::thread_pool;
use crate::exact::Exact;
use crate::testing::{cases, graphs, rules, square_of};

const AMPLE: Limits = Limits::of_memory(1 << 30);

fn counted(graph: &Graph, tours: Tours) -> BigUint {
    count_undirected(graph, tours, AMPLE, &|_| ()).unwrap()
}

fn plain(board: &str) -> Graph {
    Graph::plain(board.parse().unwrap())
}

/// The last squares of all the complete tours that begin with `path`, found one by one.
fn ends_by_brute_force(graph: &Graph, path: &mut Vec<Square>, ends: &mut Vec<Square>) {
    let last = path[path.len() - 1];
    if path.len() == graph.square_count() as usize {
        ends.push(last);
    }
    for next in graph.neighbours(last) {
        if !path.contains(&next) {
            path.push(next);
            ends_by_brute_force(graph, path, ends);
            path.pop();
        }
    }
}

fn ends_after(graph: &Graph, opening: &[Square]) -> Vec<Square> {
    let mut ends = Vec::new();
    ends_by_brute_force(graph, &mut opening.to_vec(), &mut ends);
    ends
}

#[test]
fn the_published_counts_of_the_quick_boards_are_met() {
    let mut tried = 0;
    for line in include_str!("../../tests/vectors/counts.csv").lines().skip(1) {
        let [board, kind, published, ..] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (graph, tours) = (plain(board), if kind == "closed" { Tours::Perfect } else { Tours::Complete });
        let (width, area) = (graph.size().rows().min(graph.size().cols()), graph.size().area());
        if width <= 4 || area <= 42 || tours == Tours::Perfect && (area <= 48 || board == "5x20") {
            assert_eq!(counted(&graph, tours).to_string(), published, "{line}");
            tried += 1;
        }
    }
    assert!(tried > 60);
}

/// OEIS A140519, A308129, A272445 and A222199.
#[test]
fn the_published_counts_of_kings_and_tori_are_met() {
    let corners = Tours::CompleteBetween(Square::new(0, 0), Square::new(4, 4));
    for (board, piece, tours, published) in [
        ("2", "king", Tours::Perfect, 3u64),
        ("5", "king", Tours::Perfect, 2_462_064),
        ("6", "king", Tours::Perfect, 22_853_860_116),
        ("2", "king", Tours::Complete, 12),
        ("6", "king", Tours::Complete, 6_544_911_081_900),
        ("5", "king", corners, 5_853_876),
        ("3 torus", "wazir", Tours::Perfect, 48),
        ("4 torus", "wazir", Tours::Perfect, 1344),
        ("5 torus", "wazir", Tours::Perfect, 23_580),
    ] {
        assert_eq!(
            counted(&rules(board, "", piece, "all").graph, tours),
            published.into(),
            "{piece} on {board}"
        );
    }
}

/// The published counts of 3x40 and 3x42 have settled on a ratio of 9.731.
#[test]
fn counts_outgrow_any_fixed_width() {
    let [shorter, longer] = ["3x998", "1000x3"].map(|board| counted(&plain(board), Tours::Perfect));
    assert_eq!(longer * 1000u32 / shorter, BigUint::from(9731u32));
}

#[test]
fn exact_agrees_from_each_start() {
    for (board, holes, piece, start) in [
        ("5x6", "", "knight", "a5"),
        ("6", "a1 f6", "knight", "c3"),
        ("5x6", "", "wazir", "b2"),
        ("3x11", "", "king", "a1"),
        ("7x5 cylinder", "", "wazir", "b2"),
        ("4x5 torus", "c3", "gnu", "a1"),
    ] {
        let rules = rules(board, holes, piece, start);
        let exact = Exact::compute(rules, |_| ()).unwrap();
        let from_start = Tours::CompleteFrom(rules.start.square().unwrap());
        assert_eq!(counted(&rules.graph, from_start), exact.complete.tours.into(), "{board}");
        assert_eq!(counted(&rules.graph, Tours::Perfect) * 2u8, exact.perfect.tours.into(), "{board}");
    }
}

#[test]
fn the_count_and_the_memory_that_it_needs_are_the_same_on_any_threads() {
    let outcomes = |threads: usize| {
        let within =
            |bytes| count_undirected(&plain("6"), Tours::Complete, Limits::of_memory(bytes), &|_| ());
        thread_pool(Some(threads), 8)
            .unwrap()
            .install(|| [1, 2, 3, 4, 6, 10, 2000].map(|size| within(size << 19)))
    };
    let alone = outcomes(1);
    assert_eq!([&alone[0], &alone[6]], [&Err(Unfit::Memory), &Ok(3_318_960u32.into())]);
    assert_eq!(outcomes(5), alone);
}

#[test]
fn progress_rises_to_the_whole() {
    let shares = std::sync::Mutex::new(Vec::new());
    let note = |share| shares.lock().unwrap().push(share);
    thread_pool(Some(1), 1)
        .unwrap()
        .install(|| count_undirected(&plain("6x7"), Tours::Perfect, AMPLE, &note))
        .unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(shares.is_sorted() && (shares[shares.len() - 1] - 1.0).abs() < 1e-6);
}

#[test]
fn a_wide_board_is_refused_unless_its_colours_settle_it() {
    for board in ["13x14", "1000"] {
        assert_eq!(count_undirected(&plain(board), Tours::Perfect, AMPLE, &|_| ()), Err(Unfit::Width));
    }
    assert_eq!(counted(&plain("99"), Tours::Perfect), BigUint::ZERO);
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn brute_force_agrees_on_any_small_shape(graph in graphs(6), choice in any::<u16>()) {
        prop_assume!(graph.is_searchable(22));
        let start = square_of(&graph, choice);
        let ends = ends_after(&graph, &[start]);
        prop_assert_eq!(counted(&graph, Tours::CompleteFrom(start)), ends.len().into());
        let closed = ends.iter().filter(|&&end| graph.are_neighbours(start, end)).count();
        prop_assert_eq!(counted(&graph, Tours::Perfect), closed.div_ceil(2).into());
        let directed: usize = graph.squares().map(|start| ends_after(&graph, &[start]).len()).sum();
        prop_assert_eq!(counted(&graph, Tours::Complete), directed.div_ceil(2).into());

        for end in [square_of(&graph, choice / 7)].into_iter().chain(ends.last().copied()) {
            let between = ends.iter().filter(|&&other| other == end).count();
            prop_assert_eq!(counted(&graph, Tours::CompleteBetween(start, end)), between.into());
        }
    }
}
