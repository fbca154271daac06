//! Holds every kernel to the reference, tour by tour.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use proptest::prelude::*;

use super::generator::{Keys, Starter};
use super::vector::tests::plain_back_ends;
use super::vector::window::LayoutKind;
use super::vector::{BackEnd, chessboard};
use super::{Abandoned, BySquare, Engine, Kernel, Outcome, Patience, Replayer, Sink, Walker};
use crate::chess::{Board, Size, Square};
use crate::testing::{cases, rules, settings};
use crate::walk::{self, Rules, Settings, Start, Strategy as Rule, Ties};

/// Keeps all that any sink can ask for: the notable tours one by one, and counts of the rest.
#[derive(Clone, PartialEq)]
struct Witness {
    notable_length: u32,
    is_start_drawn: bool,
    outcomes: BTreeMap<u64, Outcome>,
    counts: BTreeMap<(Option<Square>, u32), u64>,
    ends_and_visits: Option<[Vec<u64>; 2]>,
}

impl Sink for Witness {
    fn notable_length(&self, _: u64) -> u32 {
        self.notable_length
    }

    fn record(&mut self, outcome: Outcome) {
        if outcome.length < self.notable_length {
            self.count(outcome.start(), outcome.length, 1);
        } else {
            assert!(self.outcomes.insert(outcome.number, outcome).is_none(), "a tour came back twice");
        }
    }

    fn count(&mut self, start: Option<Square>, length: u32, tours: u64) {
        if tours > 0 {
            *self.counts.entry((start.filter(|_| !self.is_start_drawn), length)).or_default() += tours;
        }
    }

    fn by_square(&mut self) -> Option<BySquare<'_>> {
        self.ends_and_visits.as_mut().map(|[ends, visits]| BySquare { ends, visits })
    }
}

fn run(walker: &mut Walker, tours: Range<u64>, witness: &mut Witness) {
    Patience::endless(|patience| walker.run(tours, witness, patience));
}

/// Each engine that can walk these rules, with its name.
fn engines(rules: &Rules) -> Vec<(&'static str, Engine)> {
    let real = Kernel::fast_ones(rules)
        .into_iter()
        .map(|kernel| (kernel.name(), Engine::of(kernel, rules).unwrap()));
    let plain = plain_back_ends().map(|(name, back_end)| (name, Engine::Chessboard(back_end)));
    real.chain(plain.into_iter().filter(|_| chessboard::suits(rules))).collect()
}

fn assert_kernels_agree(settings: Settings, tours: Range<u64>) {
    let (rules, seed) = (settings.rules(), settings.seed);
    let mut every_tour = witness(&settings, 0, true);
    run(&mut Walker::new(Engine::Reference, &rules, seed), tours.clone(), &mut every_tour);
    let mut long_tours = witness(&settings, (rules.graph.square_count() * 3 / 4).max(2), false);
    every_tour.outcomes.values().for_each(|&outcome| long_tours.record(outcome));
    let by_square = Witness { ends_and_visits: every_tour.ends_and_visits.take(), ..long_tours.clone() };

    for expected in [every_tour, long_tours, by_square] {
        for (name, engine) in engines(&rules) {
            let mut found = witness(&settings, expected.notable_length, expected.ends_and_visits.is_some());
            run(&mut Walker::new(engine, &rules, seed), tours.clone(), &mut found);
            assert!(found == expected, "{name} differs on {rules:?}, tours {tours:?}");
        }
    }
}

/// Every layout that suits the rules, on every back end. One window walks the tours in two parts, so that its
/// boards are used again.
fn assert_layouts_agree(settings: &Settings, tours: Range<u64>) {
    let (rules, seed) = (settings.rules(), settings.seed);
    let mut expected = witness(settings, 0, true);
    run(&mut Walker::new(Engine::Reference, &rules, seed), tours.clone(), &mut expected);
    let middle = tours.start + (tours.end - tours.start) / 4;
    let real = Kernel::ALL.iter().filter_map(|&kernel| Some((kernel.name(), BackEnd::of(kernel)?)));
    for (name, back_end) in real.chain([plain_back_ends()[0]]) {
        for layout in LayoutKind::ALL.into_iter().filter(|layout| layout.suits(&rules)) {
            let mut walker = Walker::new(Engine::Window(back_end, layout), &rules, seed);
            let mut found = witness(settings, 0, true);
            run(&mut walker, tours.start..middle, &mut found);
            run(&mut walker, middle..tours.end, &mut found);
            assert!(found == expected, "{layout:?} on {name} differs on {rules:?}, tours {tours:?}");
        }
    }
}

fn witness(settings: &Settings, notable_length: u32, by_square: bool) -> Witness {
    Witness {
        notable_length,
        is_start_drawn: settings.start == Start::Random,
        outcomes: BTreeMap::new(),
        counts: BTreeMap::new(),
        ends_and_visits: by_square.then(|| [0; 2].map(|none| vec![none; settings.board.area() as usize])),
    }
}

#[test]
fn every_start_of_every_board_within_8x8_agrees() {
    for board in (1..=8).flat_map(|rows| (1..=8).map(move |cols| Size::new(rows, cols).unwrap())) {
        for (start, strategy) in board.places().flat_map(|start| [(start, Rule::Random), (start, Rule::Scan)])
        {
            assert_kernels_agree(
                Settings { board, start: Start::Square(start), strategy, ..Settings::new(7) },
                1..40,
            );
        }
    }
}

#[test]
fn every_kind_of_start_agrees_at_the_edges_of_lanes_and_pools() {
    // With ten squares, 320 or 640 tours fill a block from each start, and 5120 or 10,240 a pool.
    for (board, holes, edges) in
        [("8", "d4 e5", &[8, 32, 64, 256, 512, 1024, 2048][..]), ("3x4", "a1 c2", &[320, 640, 5120, 10_240])]
    {
        for (start, strategy) in
            ["b1", "random", "all"].into_iter().flat_map(|start| [(start, Rule::Random), (start, Rule::Scan)])
        {
            for tours in edges.iter().flat_map(|edge| [edge - 1, *edge, edge + 1]) {
                assert_kernels_agree(
                    Settings { strategy, ..Settings::with(rules(board, holes, "knight", start), 9) },
                    7..7 + tours,
                );
            }
        }
    }
}

#[test]
fn starts_that_discard_a_word_agree() {
    for (board, tours) in [("7x6", 60_000), ("3x993", 1500)] {
        let settings = Settings::with(rules(board, "", "knight", "random"), 1);
        let starter = Starter::new(&settings.rules(), 1);
        assert!((1..tours).any(|tour| starter.launch(tour).spare_word.is_some()));
        assert_kernels_agree(settings, 1..tours);
        assert_layouts_agree(&settings, 1..tours);
    }
}

#[test]
fn short_tours_of_a_large_board_are_undone_square_by_square() {
    for (piece, strategy) in
        [("wazir", Rule::Random), ("knight", Rule::Scan), ("9,9", Rule::Warnsdorff), ("0,9", Rule::Pohl)]
    {
        assert_kernels_agree(
            Settings { strategy, ..Settings::with(rules("20x300", "", piece, "random"), 5) },
            1..200,
        );
    }
}

#[test]
fn large_wrapped_boards_and_long_compounds_agree() {
    for (board, piece) in
        [("45x300 torus", "9,9"), ("300x21 cylinder", "wazir"), ("23x27 torus", "1,2+4,9+0,7")]
    {
        for settings in with_strategies(board, "", piece, "random") {
            assert_kernels_agree(settings, 1..20);
        }
    }
}

#[test]
fn a_run_long_enough_to_discard_many_words_agrees() {
    assert_kernels_agree(Settings::new(42), 1..50_000);
    for settings in with_strategies("7x6 torus", "", "king+gnu", "random").take(2) {
        assert_kernels_agree(settings, 1..3000);
    }
}

fn with_strategies(
    board: &str,
    holes: &str,
    piece: &str,
    start: &str,
) -> impl Iterator<Item = Settings> + use<> {
    let settings = Settings::with(rules(board, holes, piece, start), 3);
    let strategies = Rule::ALL.iter().filter(move |strategy| strategy.suits(settings.piece));
    strategies.map(move |&strategy| Settings { strategy, ..settings })
}

#[test]
fn boards_agree_on_both_sides_of_each_handover() {
    let rolled = ["8x9", "9x9", "16x16", "8x64", "64x8", "16x32", "32x16", "1x64", "3x20"];
    let in_memory = ["17x17", "8x65", "65x8", "16x33", "33x16", "1x65", "200x3"];
    for board in rolled.into_iter().chain(in_memory) {
        for settings in with_strategies(board, "", "knight", "random") {
            let is_rolled = LayoutKind::best_for(&settings.rules()) == Ok(LayoutKind::Rolled);
            assert_eq!(is_rolled, rolled.contains(&board), "{board}");
            assert_layouts_agree(&settings, 1..100);
        }
    }
}

#[test]
fn every_leap_agrees_in_every_layout_that_takes_it() {
    for piece in (1..=9).flat_map(|long| (0..=long).map(move |short| format!("{short},{long}"))) {
        for (board, holes) in [("13x15", "c3 d3 k9"), ("23x10", "b2 j20")] {
            for settings in with_strategies(board, holes, &piece, "all") {
                assert_layouts_agree(&settings, 1..40);
            }
        }
    }
}

/// Each with every kind of ties that suits it.
fn with_ties(settings: impl Iterator<Item = Settings>) -> impl Iterator<Item = Settings> {
    let orders = [Ties::Random, Ties::Reading, Ties::Types([5, 2, 7, 0, 3, 6, 1, 4])];
    let all = settings.flat_map(move |settings| orders.map(|ties| Settings { ties, ..settings }));
    all.filter(|settings| settings.rules().validate().is_ok())
}

#[test]
fn kings_and_fixed_ties_agree_in_every_layout_and_in_small_batches() {
    for (board, holes, piece) in [
        ("8", "", "king"),
        ("3x4", "", "king"),
        ("40x7", "c3 d3", "king"),
        ("5x60", "b2", "king"),
        ("1x12", "", "king"),
        ("9x10", "e5", "king"),
        ("3x140", "", "king"),
        ("6", "", "knight"),
        ("12x9", "d4", "wazir"),
        ("18x19", "c3", "zebra"),
    ] {
        for settings in with_ties(with_strategies(board, holes, piece, "random")) {
            assert!(LayoutKind::best_for(&settings.rules()).is_ok());
            assert_layouts_agree(&settings, 1..41);
        }
    }
    assert_layouts_agree(&Settings::with(rules("8", "", "king", "a8"), 3), 1..6000);
}

#[test]
fn every_wrapped_board_that_the_ring_holds_agrees() {
    let mut held = Vec::new();
    for (size, wrap) in ["3x4", "5", "6", "7x8", "8", "9x7", "10", "12x10", "11x12", "16", "30x6", "20x14"]
        .into_iter()
        .flat_map(|size| [(size, "cylinder"), (size, "torus")])
    {
        for (piece, holes) in [
            ("knight", ""),
            ("knight", "a1 c2"),
            ("king", "b2"),
            ("camel", "a2"),
            ("zebra", "b1"),
            ("2,4", "c3"),
        ] {
            let all = with_ties(with_strategies(&format!("{size} {wrap}"), holes, piece, "random"));
            for settings in all.filter(|settings| LayoutKind::best_for(&settings.rules()).is_ok()) {
                assert_layouts_agree(&settings, 1..12);
                held.push(format!("{piece} {size} {wrap}"));
            }
        }
    }
    for wanted in
        ["knight 8 torus", "knight 16 torus", "knight 5 torus", "king 8 torus", "zebra 20x14 cylinder"]
    {
        assert!(held.iter().any(|name| name == wanted), "{wanted}");
    }
    assert_layouts_agree(&Settings::with(rules("6 torus", "", "knight", "all"), 3), 1..6000);
}

#[test]
fn roth_agrees_at_the_far_ends_of_the_longest_board() {
    for (board, piece) in [("1000x15", "6,7"), ("15x1000", "knight"), ("1000x9", "king")] {
        let settings = Settings::with(rules(board, "", piece, "random"), 3);
        assert_layouts_agree(&Settings { strategy: Rule::Roth, ..settings }, 1..8);
    }
}

#[test]
fn a_large_board_agrees_whether_its_tours_are_long_or_short() {
    for piece in ["knight", "2,2"] {
        let settings =
            Settings { strategy: Rule::Roth, ..Settings::with(rules("257", "", piece, "random"), 3) };
        let walked = |kernel| {
            let (rules, mut found) = (settings.rules(), witness(&settings, 0, true));
            run(
                &mut Walker::new(Engine::of(kernel, &rules).unwrap(), &rules, settings.seed),
                1..21,
                &mut found,
            );
            found
        };
        let expected = walked(Kernel::Reference);
        assert!(Kernel::fast_ones(&settings.rules()).into_iter().all(|kernel| walked(kernel) == expected));
    }
}

#[test]
fn auto_leaves_few_tours_and_short_ones_to_the_scalar_kernel_but_a_named_kernel_walks_them() {
    let chosen = |kernel, rules: &Rules, tours| {
        let batch = crate::Batch::new(Settings { tours, ..Settings::with(*rules, 0) });
        batch.kernel(kernel).threads(2).start().unwrap().kernel()
    };
    let [long, short] =
        ["knight", "2,2"].map(|piece| rules("257", "", piece, "a1").with_strategy(Rule::Roth));
    assert_eq!(chosen(Kernel::Auto, &long, 1000), Engine::of(Kernel::Auto, &long).unwrap().kernel());
    for (rules, tours) in [(long, 20), (short, 1000)] {
        assert_eq!(chosen(Kernel::Auto, &rules, tours), Kernel::Scalar);
        assert!(Kernel::fast_ones(&rules).into_iter().all(|kernel| chosen(kernel, &rules, tours) == kernel));
    }
}

#[test]
fn long_tours_are_abandoned_only_when_they_are_both_stopped_and_overdue() {
    let settings = Settings { strategy: Rule::Pohl, ..Settings::with(rules("40", "", "knight", "a1"), 3) };
    let (rules, later) = (settings.rules(), Instant::now() + Duration::from_secs(3600));
    for (name, engine) in engines(&rules).into_iter().chain([("reference", Engine::Reference)]) {
        let walked = |is_stopped: bool, overdue| {
            let patience = Patience { stop: &is_stopped.into(), overdue };
            Walker::new(engine, &rules, 3).run(1..3, &mut witness(&settings, 0, false), patience)
        };
        let outcomes = [walked(true, Instant::now()), walked(true, later), walked(false, Instant::now())];
        assert_eq!(outcomes, [Err(Abandoned), Ok(()), Ok(())], "{name}");
    }
}

/// Whether some move of this tour discards a word, by the reference walker's path and the stream.
fn discards_a_word(settings: &Settings, number: u64) -> bool {
    let (rules, mut board) = (settings.rules(), Board::new(settings.graph()));
    walk::moves(&rules, settings.seed, number, &mut board).for_each(drop);
    let path = board.path().to_vec();
    let mut generator = Keys::new(settings.seed).advance(number).generator();
    let words = std::iter::repeat_with(|| generator.next_words()).flatten();
    board.rewind(0);
    path.into_iter().zip(words).any(|(square, word)| {
        board.play(square).unwrap();
        let choices = board.kept_moves(rules.strategy).len() as u32;
        choices > 0 && u32::from(word) * choices % 65536 < 65536 % choices
    })
}

#[test]
fn a_tour_that_discards_a_word_agrees_in_every_layout() {
    for strategy in [Rule::Random, Rule::Warnsdorff] {
        let settings = Settings { strategy, ..Settings::with(rules("12", "", "knight", "f6"), 3) };
        for number in (20..).filter(|&number| discards_a_word(&settings, number)).take(2) {
            assert_layouts_agree(&settings, number - 19..number + 20);
        }
    }
}

proptest! {
    #![proptest_config(cases(800))]

    #[test]
    fn any_rules_and_any_tour_numbers_agree(settings in settings(19, 60), first in 1..10u64.pow(15)) {
        assert_kernels_agree(settings, first..first + settings.tours);
        assert_layouts_agree(&settings, first..first + settings.tours);
    }

    #[test]
    fn a_replay_is_the_reference_tour_and_is_legal_and_ends_stuck(settings in settings(14, 10u64.pow(15))) {
        let tour = Replayer::new(settings.rules(), settings.seed).tours([settings.tours]).next().unwrap();
        let mut board = Board::new(settings.graph());
        walk::moves(&settings.rules(), settings.seed, settings.tours, &mut board).for_each(drop);
        prop_assert_eq!(tour.squares(), board.path());

        let squares = tour.squares();
        let (rows, cols) = (i64::from(settings.board.rows()), i64::from(settings.board.cols()));
        let [row_laps, col_laps] = settings.graph().loops().map(|loops| if loops { -9..=9 } else { 0..=0 });
        let is_step = |a: Square, b: Square| {
            let gap = |a: u16, b: u16, further: i64| (i64::from(a) - i64::from(b) + further).unsigned_abs();
            row_laps.clone().any(|down| col_laps.clone().any(|right| settings.piece.can_leap(gap(a.row, b.row, down * rows), gap(a.col, b.col, right * cols))))
        };
        prop_assert!(squares.windows(2).all(|pair| is_step(pair[0], pair[1])));
        prop_assert!((0..squares.len()).all(|index| !squares[..index].contains(&squares[index])));
        prop_assert!(settings.graph().squares().all(|square| squares.contains(&square) || !is_step(square, squares[squares.len() - 1])));
    }
}
