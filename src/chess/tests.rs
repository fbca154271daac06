use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::testing::{cases, graphs, rules};

impl Graph {
    /// Whether a test can follow every walk. Compounds and wraps multiply the walks, so those must have few moves.
    pub(crate) fn is_searchable(&self, most_squares: usize) -> bool {
        let moves: usize = self.squares().map(|square| self.neighbours(square).count()).sum();
        self.square_count() as usize <= most_squares && (self.flat_leap().is_some() || moves <= 56)
    }
}

#[test]
fn a_leap_has_its_move_types_once_each_in_reading_order_and_always_changes_colour() {
    for piece in (0..=9).flat_map(|a| (1..=9).map(move |b| Piece::new(a, b).unwrap())) {
        let leap = piece.only_leap().unwrap();
        assert!(piece.steps().iter().eq(&BTreeSet::from(leap.move_types())), "{piece}");
        for (&(down, right), at) in piece.steps().iter().flat_map(|step| (9..30).map(move |at| (step, at))) {
            let to = Square::new((at + down) as u16, (2 * at + right) as u16);
            assert_ne!(leap.colour(Square::new(at as u16, 2 * at as u16)), leap.colour(to), "{piece}");
        }
        assert_eq!(piece.to_string().parse::<Piece>().unwrap(), piece);
    }
}

#[test]
fn a_compound_has_one_spelling() {
    for (typed, spelled, moves) in [
        ("1,1 + 1,0", "king", 8),
        ("3,1+KNIGHT+1,2", "gnu", 16),
        ("antelope+5,0", "fiveleaper", 12),
        ("2,2+3,0", "0,3+2,2", 8),
        ("king+gnu", "0,1+1,1+1,2+1,3", 24),
        ("2,1+knight", "knight", 8),
    ] {
        let piece: Piece = typed.parse().unwrap();
        assert_eq!((piece.to_string().as_str(), piece.steps().len()), (spelled, moves));
    }
    for bad in ["", "+", "king+", "0,0+1,2", "1,10", "-1,2", "queen", "king+gnu+0,2"] {
        assert!(bad.parse::<Piece>().is_err(), "{bad}");
    }
}

#[test]
fn leaps_that_land_alike_are_one_move_and_one_that_comes_home_is_none() {
    let from_a_corner = |board, piece| {
        let graph = rules(board, "", piece, "all").graph;
        graph.size().names(&graph.neighbours(Square::new(0, 0)).collect::<Vec<_>>())
    };
    assert_eq!(from_a_corner("8 torus", "knight"), "c7 g7 b6 h6 b2 h2 c1 g1");
    assert_eq!(from_a_corner("8 cylinder", "knight"), "c7 g7 b6 h6");
    assert_eq!(from_a_corner("4 torus", "knight"), "c3 b2 d2 c1");
    assert_eq!(from_a_corner("1x3 torus", "king"), "b1 c1");
    assert_eq!(from_a_corner("1 torus", "king"), "");
}

#[test]
fn the_graphs_with_two_colours_are_known() {
    for (board, piece, has_colours) in [
        ("8", "fiveleaper", true),
        ("6x8 torus", "knight", true),
        ("5x6 cylinder", "knight", true),
        ("1x9", "king", true),
        ("5x6 torus", "knight", false),
        ("6x5 cylinder", "knight", false),
        ("2", "king", false),
        ("8", "gnu", false),
    ] {
        assert_eq!(
            rules(board, "", piece, "all").graph.colouring().is_some(),
            has_colours,
            "{piece} on {board}"
        );
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn moves_go_both_ways_change_any_colours_and_are_kept_by_symmetries(graph in graphs(9)) {
        let colouring = graph.colouring();
        for from in graph.squares() {
            let joined = graph.squares().filter(|&to| graph.are_neighbours(to, from));
            prop_assert!(graph.neighbours(from).eq(joined));
            for to in graph.neighbours(from) {
                prop_assert!(colouring.as_ref().is_none_or(|colouring| colouring.of(from) != colouring.of(to)));
                prop_assert!(graph.symmetries().all(|turn| graph.are_neighbours(turn.image(from), turn.image(to))));
            }
        }
    }
}
