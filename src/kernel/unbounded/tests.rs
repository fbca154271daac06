//! Holds the kernels of the unbounded board to its reference, and that to a finite board's.

use super::*;
use crate::kernel::vector::tests::plain_back_ends;
use crate::kernel::{Kernel, Replayer};
use crate::testing::rules;
use crate::walk::Strategy;

impl Sink for Vec<Outcome> {
    fn notable_length(&self, _: u64) -> u32 {
        0
    }

    fn record(&mut self, outcome: Outcome) {
        self.push(outcome);
    }

    fn count(&mut self, _: Option<Square>, _: u32, _: u64) {
        panic!("every tour is notable");
    }

    fn by_square(&mut self) -> Option<BySquare<'_>> {
        None
    }
}

fn with_strategies(piece: &str) -> impl Iterator<Item = UnboundedSettings> {
    let settings = UnboundedSettings { piece: piece.parse().unwrap(), ..UnboundedSettings::new(5) };
    let strategies =
        [Strategy::Random, Strategy::Scan].into_iter().filter(move |strategy| strategy.suits(settings.piece));
    strategies.map(move |strategy| UnboundedSettings { strategy, ..settings })
}

/// In two parts, so that the walker's memory is used again.
fn outcomes(mut walker: UnboundedWalker, tours: u64) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    for part in [1..tours / 3 + 1, tours / 3 + 1..tours + 1] {
        Patience::endless(|patience| walker.run(part, &mut outcomes, patience));
    }
    outcomes.sort_by_key(|outcome| outcome.number);
    outcomes
}

#[test]
fn the_plane_and_the_routes_agree_with_the_reference() {
    for (piece, tours) in [
        ("wazir", 300),
        ("9,9", 300),
        ("king", 300),
        ("knight", 30),
        ("4,8", 30),
        ("gnu", 6),
        ("king+1,2", 6),
    ] {
        for settings in with_strategies(piece) {
            let expected = outcomes(UnboundedWalker::Reference(settings), tours);
            assert_eq!(outcomes(UnboundedWalker::Plane(Plane::new(&settings)), tours), expected, "{piece}");
            assert!((1..=tours).map(|number| outcome(&settings, number)).eq(expected), "{piece}");
        }
    }
    for settings in ["zebra", "8,9", "1,2+3,7+8,9", "0,9+2,5+1,1+3,3"].into_iter().flat_map(with_strategies) {
        assert!(route(&settings, 1).take(30_000).eq(settings.reference_walk(1).take(30_000)), "{settings:?}");
    }
}

/// On the smaller boards, a great many tours come near each edge.
#[test]
fn the_window_sets_aside_every_tour_that_an_edge_would_change() {
    let real = Kernel::ALL.iter().filter_map(|&kernel| BackEnd::of(kernel));
    for back_end in real.chain([plain_back_ends()[0].1]) {
        for (piece, sides) in
            [("wazir", [24, 40, 160]), ("knight", [40, 200, 1280]), ("camel", [56, 320, 1792])]
        {
            for settings in with_strategies(piece) {
                let expected = outcomes(UnboundedWalker::Plane(Plane::new(&settings)), 300);
                for side in sides {
                    let found = outcomes(UnboundedWalker::window_first(back_end, side, &settings), 300);
                    assert!(found == expected, "{settings:?} on a side of {side}");
                }
            }
        }
    }
}

#[test]
fn a_tour_is_that_of_a_finite_board_whose_edges_it_never_nears() {
    for settings in ["wazir", "king", "knight"].into_iter().flat_map(with_strategies) {
        let finite =
            rules("1000", "", &settings.piece.to_string(), "center").with_strategy(settings.strategy);
        for tour in Replayer::new(finite, settings.seed).tours(1..=5) {
            let from_middle = |square: &Square| Offset {
                down: i32::from(square.row) - 500,
                right: i32::from(square.col) - 500,
            };
            assert!(tour.squares().iter().map(from_middle).eq(settings.reference_walk(tour.number())));
        }
    }
}
