use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::{Answer, Puzzle, solve};
use crate::chess::{Graph, Size, Square};
use crate::testing::{cases, graphs, rules, square_of};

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
            let colours = graph.colour(start) + graph.colour(end);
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

#[test]
fn a_plain_search_agrees_on_any_small_puzzle() {
    let answers = [(); 2].map(|()| std::cell::Cell::new(0));
    proptest!(cases(4000), |(graph in graphs(6), moves in prop::collection::vec(any::<u16>(), 0..5), end in prop::option::weighted(0.3, any::<u16>()), closed in prop::bool::weighted(0.3), seed: u64)| {
        let mut opening: Vec<Square> = Vec::new();
        for choice in moves {
            let legal: Vec<_> = opening.last().map_or(graph.squares().collect(), |&last| graph.neighbours(last).filter(|to| !opening.contains(to)).collect());
            opening.extend(legal.get(usize::from(choice) % legal.len().max(1)));
        }
        let puzzle = Puzzle { opening, end: end.map(|end| square_of(&graph, end)), closed, seed, ..Puzzle::on(graph) };
        if graph.square_count() as usize > 20 + puzzle.opening.len() {
            return Ok(());
        }
        let mut expected = BTreeSet::new();
        plain_search(&puzzle, &graph, &mut puzzle.opening.clone(), &mut expected);
        if puzzle.validate().is_err() {
            prop_assert!(expected.is_empty());
            return Ok(());
        }
        prop_assert_eq!(exists(&puzzle), !expected.is_empty());
        answers[usize::from(expected.is_empty())].update(|count| count + 1);
        let mut listed = all(&puzzle);
        listed.sort();
        prop_assert!(listed.iter().eq(&expected));
    });
    assert!(answers.iter().all(|count| count.get() > 300), "{answers:?}");
}
