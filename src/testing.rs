//! Seeded generators for the property tests of the library and of the program.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use knight_batch::{Graph, Holes, Piece, Rules, Settings, Size, Square, Start, Strategy as Rule, Ties, Wrap};

/// The same cases on every run.
pub(crate) fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

pub(crate) const CORNER: Start = Start::Square(Square::new(0, 0));

/// Rules as they would be typed, with spaces between the holes. A board may be followed by its wrap, as in `8 torus`.
pub(crate) fn rules(board: &str, holes: &str, piece: &str, start: &str) -> Rules {
    let (board, wrap) =
        board.split_once(' ').map_or((board, None), |(board, wrap)| (board, wrap.parse().ok()));
    let board = board.parse().unwrap();
    let graph =
        Graph::new(board, piece.parse().unwrap(), Holes::named(holes.split_whitespace(), board).unwrap())
            .unwrap();
    Rules::new(graph.with_wrap(wrap)).with_start(Start::parse(start, board).unwrap())
}

/// Half are [`flat_leapers`], and the rest have a compound piece, a wrapped board or both.
pub(crate) fn graphs(longest_side: u16) -> impl Strategy<Value = Graph> {
    let leaps = prop::collection::vec(prop_oneof![5 => (0..=3u8, 1..=3u8), 1 => (0..=9u8, 1..=9u8)], 2..=3);
    let compounds = leaps.prop_map(|leaps| {
        leaps.iter().map(|(a, b)| format!("{a},{b}")).collect::<Vec<_>>().join("+").parse::<Piece>().unwrap()
    });
    let compounds = prop_oneof![1 => Just(Piece::KING), 2 => compounds];
    let wraps = prop::sample::select(Wrap::ALL);
    (flat_leapers(longest_side), compounds, wraps, 0..10).prop_map(|(graph, compound, wrap, kind)| match kind
    {
        0..5 => graph,
        5..7 => graph.with_piece(compound),
        7..9 => graph.with_wrap(Some(wrap)),
        _ => graph.with_piece(compound).with_wrap(Some(wrap)),
    })
}

/// Flat boards with sides up to `longest_side`, and pieces of one leap. Half have holes, and half a knight.
fn flat_leapers(longest_side: u16) -> impl Strategy<Value = Graph> {
    let leaper = |longest| (0..=longest, 1..=longest).prop_map(|(a, b)| Piece::new(a, b).unwrap());
    let pieces = prop_oneof![6 => Just(Piece::KNIGHT), 2 => Just(Piece::new(0, 1).unwrap()), 3 => leaper(3u8), 1 => leaper(9)];
    let holes = prop_oneof![2 => Just(vec![]), 1 => prop::collection::vec(any::<u16>(), 1..4), 1 => prop::collection::vec(any::<u16>(), 1..30)];
    (1..=longest_side, 1..=longest_side, pieces, holes).prop_map(|(rows, cols, piece, holes)| {
        let board = Size::new(rows, cols).unwrap();
        let holes = holes
            .iter()
            .take(board.area() as usize / 2)
            .map(|&place| board.nth(usize::from(place) % board.area() as usize));
        Graph::new(board, piece, Holes::new(holes).unwrap()).unwrap()
    })
}

/// One of the squares, chosen by any number.
pub(crate) fn square_of(graph: &Graph, choice: u16) -> Square {
    graph.squares().nth(usize::from(choice) % graph.square_count() as usize).unwrap()
}

/// Most are random.
pub(crate) fn ties() -> impl Strategy<Value = Ties> {
    let orders = Just([0, 1, 2, 3, 4, 5, 6, 7]).prop_shuffle().prop_map(Ties::Types);
    prop_oneof![4 => Just(Ties::Random), 1 => Just(Ties::Reading), 1 => orders]
}

/// `rules` with these ties, unless they do not suit.
pub(crate) fn with_suitable(rules: Rules, ties: Ties) -> Rules {
    if rules.with_ties(ties).validate().is_ok() { rules.with_ties(ties) } else { rules }
}

/// Any start, strategy and ties, on any of [`graphs`].
pub(crate) fn settings(longest_side: u16, most_tours: u64) -> impl Strategy<Value = Settings> {
    let strategies = prop_oneof![Just(Rule::Random), prop::sample::select(Rule::ALL)];
    (any::<u64>(), graphs(longest_side), any::<u16>(), strategies, ties(), 1..=most_tours, 1..=5usize)
        .prop_map(|(seed, graph, place, strategy, ties, tours, top)| {
            let start = match place % 5 {
                0 => Start::Random,
                1 => Start::All,
                _ => Start::Square(square_of(&graph, place / 5)),
            };
            let strategy = if strategy.suits(graph.piece()) { strategy } else { Rule::Random };
            let rules = Rules::new(graph).with_start(start).with_strategy(strategy);
            let mut settings = Settings::with(with_suitable(rules, ties), seed);
            (settings.tours, settings.top, settings.by_square) = (tours, top, seed.is_multiple_of(3));
            settings
        })
}

/// Up to three random edits of `text`, using characters from `alphabet`.
pub(crate) fn mutations(text: String, alphabet: &'static str) -> impl Strategy<Value = String> {
    let inserted = prop::collection::vec(prop::sample::select(alphabet.chars().collect::<Vec<_>>()), 0..24);
    prop::collection::vec(
        (any::<prop::sample::Index>(), prop_oneof![0..2usize, 0..60usize], inserted, any::<bool>()),
        1..4,
    )
    .prop_map(move |edits| {
        let mut characters: Vec<char> = text.chars().collect();
        for (at, removed, mut inserted, is_small) in edits {
            let at = at.index(characters.len() + 1);
            inserted.truncate(if is_small { 1 } else { usize::MAX });
            characters.splice(at..characters.len().min(at + removed), inserted);
        }
        characters.into_iter().collect()
    })
}
