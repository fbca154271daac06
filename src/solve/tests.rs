use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::counting::Counting;
use super::exhaustive::{Progress, Search};
use super::network::Network;
use super::{Answer, Deadline, Puzzle, longest, longest_path, solve};
use crate::chess::{Graph, Size, Square};
use crate::testing::{cases, graphs, rules, square_of};

/// 0 or 1, as a chessboard is painted.
fn shade(square: Square) -> usize {
    usize::from(square.row + square.col) % 2
}

fn puzzle(board: &str, holes: &str, piece: &str, start: &str, closed: bool) -> Puzzle {
    let rules = rules(board, holes, piece, start);
    Puzzle { opening: rules.start.square().into_iter().collect(), closed, ..Puzzle::on(rules.graph) }
}

#[track_caller]
fn exists(puzzle: &Puzzle) -> bool {
    match solve(puzzle).unwrap() {
        Answer::Undecided => panic!("undecided: {puzzle:?}"),
        answer => matches!(answer, Answer::Found(_)),
    }
}

fn all(puzzle: &Puzzle) -> Vec<Vec<Square>> {
    let mut tours = Vec::new();
    let mut keep = |tour: Option<&[Square]>| {
        tours.extend(tour.map(<[_]>::to_vec));
        ControlFlow::Continue(())
    };
    puzzle.list_all(&mut keep).unwrap();
    tours
}

/// The published conditions for a knight's path from `start`, on a board no taller than it is wide.
fn has_open_tour(rows: u16, cols: u16, start: Square) -> bool {
    let is_colour_right = (rows * cols).is_multiple_of(2) || (start.row + start.col).is_multiple_of(2);
    let is_on_inner_line = rows == 4 && matches!(start.row, 1 | 2) || cols == 4 && matches!(start.col, 1 | 2);
    match (rows, cols) {
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        _ => is_colour_right && !is_on_inner_line,
    }
}

/// Schwenk's theorem.
fn has_closed_tour(rows: u16, cols: u16) -> bool {
    (rows * cols).is_multiple_of(2) && !matches!((rows, cols), (1 | 2 | 4, _) | (3, 4 | 6 | 8))
}

#[test]
fn every_start_of_every_small_board_has_a_tour_but_for_the_known_exceptions() {
    let exceptions = [("3x7", Square::new(1, 3)), ("3x8", Square::new(1, 2)), ("3x8", Square::new(1, 5))];
    for graph in
        (1..=9).flat_map(|rows| (rows..=13).map(move |cols| Graph::plain(Size::new(rows, cols).unwrap())))
    {
        let (rows, cols) = (graph.size().rows(), graph.size().cols());
        for start in graph.squares() {
            let is_exception = exceptions.contains(&(&graph.to_string(), start));
            let open = Puzzle { opening: vec![start], ..Puzzle::on(graph) };
            assert_eq!(
                exists(&open),
                has_open_tour(rows, cols, start) && !is_exception,
                "{graph} from {start}"
            );
            assert_eq!(
                exists(&Puzzle { closed: true, ..open }),
                has_closed_tour(rows, cols),
                "{graph} from {start}"
            );
        }
    }
}

#[test]
fn long_thin_boards_and_large_ones_are_solved() {
    for (board, start, closed) in [
        ("3x1000", "1,500", true),
        ("999x3", "499,1", false),
        ("4x1000", "0,333", false),
        ("1000x4", "all", false),
        ("5x1000", "2,2", true),
        ("201", "100,100", false),
        ("200", "c3", true),
    ] {
        assert!(exists(&puzzle(board, "", "knight", start, closed)), "{board}");
    }
}

#[test]
fn the_known_cases_with_holes_and_other_pieces_hold() {
    for (board, holes, piece, has_open, has_closed) in [
        ("8", "a8 h1", "knight", false, false),
        ("8", "a8 h1 a1 h8", "knight", true, true),
        ("5", "a5", "knight", true, true),
        ("5", "c3", "knight", true, false),
        ("8", "", "zebra", false, false),
        ("9", "", "zebra", false, false),
        ("10", "", "zebra", true, true),
        ("9", "", "giraffe", true, false),
        ("9x10", "", "giraffe", true, true),
        ("40", "", "antelope", true, true),
        ("7x30", "", "wazir", true, true),
    ] {
        assert_eq!(
            [false, true].map(|closed| exists(&puzzle(board, holes, piece, "all", closed))),
            [has_open, has_closed],
            "{piece} on {board}"
        );
    }
}

#[test]
fn any_two_squares_are_joined_from_6x6_up_if_their_colours_allow() {
    for (side, every) in [(5, 1), (6, 1), (7, 1), (8, 1), (9, 7), (12, 31), (25, 1009)] {
        let graph = Graph::plain(Size::new(side, side).unwrap());
        let pairs = graph.squares().flat_map(|start| graph.squares().map(move |end| (start, end)));
        for (start, end) in pairs.filter(|(start, end)| start != end).step_by(every) {
            let colours = shade(start) + shade(end);
            let is_corner = |square: Square| square.row.is_multiple_of(4) && square.col.is_multiple_of(4);
            let is_allowed =
                colours == usize::from(side % 2 == 0) && (side > 5 || is_corner(start) || is_corner(end));
            let is_found = exists(&Puzzle { opening: vec![start], end: Some(end), ..Puzzle::on(graph) });
            assert!(is_found == is_allowed || side == 5 && !is_found, "{graph} from {start} to {end}");
        }
    }
    assert!(!exists(&Puzzle { end: Some(Square::new(1, 3)), ..puzzle("5x6", "", "knight", "1,2", false) }));
}

/// OEIS A165134, A070030 and A145157.
#[test]
fn the_lists_have_the_published_number_of_different_tours() {
    for (puzzle, count) in [
        (puzzle("5", "", "knight", "all", false), 1728),
        (puzzle("3x12", "", "knight", "a1", true), 352),
        (puzzle("5", "", "wazir", "a1", false), 824),
    ] {
        let tours = all(&puzzle);
        assert_eq!((tours.len(), tours.iter().collect::<BTreeSet<_>>().len()), (count, count));
    }
}

#[test]
fn the_seed_chooses_the_tour() {
    let tours =
        [0, 0, 1, 2].map(|seed| solve(&Puzzle { seed, ..puzzle("8", "", "knight", "a1", false) }).unwrap());
    assert!(tours[0] == tours[1] && tours[1] != tours[2] && tours[2] != tours[3]);
}

fn plain_search(puzzle: &Puzzle, graph: &Graph, path: &mut Vec<Square>, tours: &mut BTreeSet<Vec<Square>>) {
    let Some(&last) = path.last() else {
        return graph.squares().for_each(|start| plain_search(puzzle, graph, &mut vec![start], tours));
    };
    if path.len() == graph.square_count() as usize
        && puzzle.end.is_none_or(|end| end == last)
        && (!puzzle.closed || graph.are_neighbours(path[0], last))
    {
        tours.insert(path.clone());
    }
    for to in graph.neighbours(last) {
        if !path.contains(&to) {
            path.push(to);
            plain_search(puzzle, graph, path, tours);
            path.pop();
        }
    }
}

fn opening_of(graph: &Graph, choices: &[u16]) -> Vec<Square> {
    let mut opening: Vec<Square> = Vec::new();
    for &choice in choices {
        let legal: Vec<_> = match opening.last() {
            Some(&last) => graph.neighbours(last).filter(|to| !opening.contains(to)).collect(),
            None => graph.squares().collect(),
        };
        opening.extend(legal.get(usize::from(choice) % legal.len().max(1)));
    }
    opening
}

/// Whether the search finds a tour with no cover to begin from, and no joining. `None` if it is not needed.
fn by_search_alone(puzzle: &Puzzle) -> Option<bool> {
    if puzzle.only_tour().is_some() {
        return None;
    }
    let network = Network::new(puzzle).ok()?;
    match Search::new(&network, &Vec::new()).run(usize::MAX) {
        Progress::Found(links) => puzzle.assert_solved_by(&[puzzle.behind(), &network.path(&links)].concat()),
        _ => return Some(false),
    }
    Some(true)
}

#[test]
fn a_plain_search_agrees_on_any_small_puzzle() {
    let answers = [(); 2].map(|()| std::cell::Cell::new(0));
    proptest!(cases(10_000), |(graph in graphs(6), moves in prop::collection::vec(any::<u16>(), 0..5), end in prop::option::weighted(0.3, any::<u16>()), closed in prop::bool::weighted(0.3), seed: u64)| {
        let opening = opening_of(&graph, &moves);
        let puzzle = Puzzle { opening, end: end.map(|end| square_of(&graph, end)), closed, seed, ..Puzzle::on(graph) };
        if !graph.is_searchable(20 + puzzle.opening.len()) {
            return Ok(());
        }
        let mut expected = BTreeSet::new();
        plain_search(&puzzle, &graph, &mut puzzle.opening.clone(), &mut expected);
        if puzzle.validate().is_err() {
            prop_assert!(expected.is_empty());
            return Ok(());
        }
        prop_assert_eq!(exists(&puzzle), !expected.is_empty());
        if let (Ok(Answer::Impossible(reason)), None) = (solve(&puzzle), graph.colouring()) {
            prop_assert!(!reason.contains("colour"), "{reason}");
        }
        if !puzzle.opening.is_empty() || !closed && end.is_none() {
            prop_assert!(by_search_alone(&puzzle).is_none_or(|is_found| is_found != expected.is_empty()));
            if puzzle.only_tour().is_none() && graph.has_holes() {
                prop_assert_eq!(Counting::new(&puzzle).refutes(1024, Deadline::of(&puzzle)), expected.is_empty());
            }
        }
        answers[usize::from(expected.is_empty())].update(|count| count + 1);
        let mut listed = all(&puzzle);
        listed.sort();
        prop_assert!(listed.iter().eq(&expected));
    });
    assert!(answers.iter().all(|count| count.get() > 300), "{answers:?}");
}

/// The boards are too large for a plain search, and large enough for restarts and probes.
#[test]
fn the_search_alone_agrees_with_the_counter() {
    let answers = [(); 2].map(|()| std::cell::Cell::new(0));
    proptest!(cases(300), |(rows in 3..=5u16, cols in 7..=12u16, holes: [u16; 2], ends: [u16; 2])| {
        let plain = Graph::plain(Size::new(rows, cols).unwrap());
        let holes = plain.size().names(&Vec::from_iter(BTreeSet::from(holes.map(|hole| square_of(&plain, hole)))));
        let graph = rules(&plain.size().to_string(), &holes, "knight", "all").graph;
        let start = square_of(&graph, ends[0]);
        let is_even = graph.square_count().is_multiple_of(2);
        let others = graph.squares().filter(|&end| end != start && (shade(end) != shade(start)) == is_even);
        let end = others.cycle().nth(ends[1].into());
        let census = crate::Census { start: Some(start), end, ..crate::Census::new(graph) };
        if let Some(is_found) = by_search_alone(&Puzzle { opening: vec![start], end, ..Puzzle::on(graph) }) {
            let count = crate::count(&census, crate::Controls::default().threads(1)).unwrap();
            prop_assert_eq!(is_found, !matches!(count, crate::Count::Counted { directed, .. } if directed == "0"));
            answers[usize::from(is_found)].update(|count| count + 1);
        }
    });
    assert!(answers.iter().all(|count| count.get() > 20), "{answers:?}");
}

/// A king among holes has no colours, and many narrow passes.
#[test]
fn a_king_among_holes_agrees_with_the_counter_with_or_without_the_quick_methods() {
    let answers = [(); 2].map(|()| std::cell::Cell::new(0));
    proptest!(cases(600), |(holes in prop::collection::btree_set(1..50u16, 8..20), closed: bool)| {
        let plain = Graph::plain(Size::new(5, 10).unwrap());
        let holes = Vec::from_iter(holes.into_iter().map(|hole| square_of(&plain, hole)));
        let graph = rules("5x10", &plain.size().names(&holes), "king", "all").graph;
        let start = graph.first_square();
        let puzzle = Puzzle { opening: vec![start], closed, ..Puzzle::on(graph) };
        let census = crate::Census { start: Some(start), closed, ..crate::Census::new(graph) };
        let count = crate::count(&census, crate::Controls::default().threads(1)).unwrap();
        let has_tour = !matches!(count, crate::Count::Counted { directed, .. } if directed == "0");
        prop_assert_eq!(exists(&puzzle), has_tour);
        prop_assert_eq!(by_search_alone(&puzzle).unwrap_or(false), has_tour);
        answers[usize::from(has_tour)].update(|count| count + 1);
    });
    assert!(answers.iter().all(|count| count.get() > 100), "{answers:?}");
}

/// `None` if it takes too many steps.
fn plain_longest(graph: &Graph, path: &mut Vec<Square>, steps_left: &mut u32) -> Option<usize> {
    *steps_left = steps_left.checked_sub(1)?;
    let next: Vec<Square> =
        path.last().map_or(graph.squares().collect(), |&last| graph.neighbours(last).collect());
    let mut most = path.len();
    for to in next {
        if !path.contains(&to) && most < graph.square_count() as usize {
            path.push(to);
            most = most.max(plain_longest(graph, path, steps_left)?);
            path.pop();
        }
    }
    Some(most)
}

#[test]
fn a_plain_search_agrees_on_the_longest_path_with_or_without_the_walk() {
    let short_of_a_tour = std::cell::Cell::new(0);
    proptest!(cases(3000), |(graph in graphs(8), moves in prop::collection::vec(any::<u16>(), 0..4), seed: u64)| {
        let puzzle = Puzzle { opening: opening_of(&graph, &moves), seed, ..Puzzle::on(graph) };
        let Some(expected) = plain_longest(&graph, &mut puzzle.opening.clone(), &mut 10_000) else { return Ok(()) };
        for may_walk in [true, false] {
            let longest = longest::find(&puzzle, Deadline::of(&puzzle), may_walk);
            prop_assert_eq!((longest.squares.len(), longest.at_most), (expected, expected));
        }
        short_of_a_tour.update(|count| count + u32::from((10..graph.square_count() as usize).contains(&expected)));
    });
    assert!(short_of_a_tour.get() > 60, "{short_of_a_tour:?}");
}

#[test]
fn the_longest_path_of_a_large_board_meets_its_colour_bound() {
    for (board, piece, start, length) in [
        ("301", "knight", "b1", 301 * 301 - 1),
        ("200", "camel", "all", 200 * 200 / 2),
        ("4x500", "knight", "b2", 4 * 500 - 1),
        ("101", "zebra", "a1", 101 * 101),
    ] {
        let longest = longest_path(&puzzle(board, "", piece, start, false)).unwrap();
        assert_eq!((longest.squares.len(), longest.at_most), (length, length), "{piece} on {board}");
    }
    assert!(longest_path(&puzzle("8", "", "knight", "a1", true)).is_err());
}
