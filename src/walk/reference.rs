//! The reference walker: slow, plain, and the definition that every kernel is held to.

use super::strategy::Criterion;
use super::{Rules, Start, Strategy, Stream, Ties};
use crate::chess::{Board, Square};

/// Starts tour number `tour` on `board`. Each of its moves is made there as it is asked for.
pub(crate) fn moves(rules: &Rules, seed: u64, tour: u64, board: &mut Board) -> impl Iterator<Item = Square> {
    let graph = &rules.graph;
    let mut stream = Stream::new(seed, tour);
    let start = match rules.start {
        Start::Square(square) => square,
        Start::Random => loop {
            let row = stream.draw(graph.size().rows().into());
            let col = stream.draw(graph.size().cols().into());
            let place = Square::new(row as u16, col as u16);
            if graph.contains(place) {
                break place;
            }
        },
        Start::All => {
            let turn = (tour - 1) % u64::from(graph.square_count());
            graph.squares().nth(turn as usize).expect("there are that many squares")
        }
    };
    board.rewind(0);
    board.visit(start);
    std::iter::from_fn(move || {
        let square = choose_move(rules, board, &mut stream)?;
        board.play(square).expect("strategies choose among legal moves");
        Some(square)
    })
}

fn choose_move(&Rules { strategy, ties, .. }: &Rules, board: &Board, stream: &mut Stream) -> Option<Square> {
    let moves = board.possible_moves(strategy, ties);
    if moves.is_empty() || ties.are_fixed() {
        moves.first().copied()
    } else if strategy == Strategy::Scan {
        let first = stream.draw(8);
        board.first_by_type(&moves, (first..first + 8).map(|move_type| move_type % 8))
    } else {
        Some(moves[stream.draw(moves.len())])
    }
}

impl Board {
    /// Those of [`Self::kept_moves`] that `ties` leave to be drawn from. A fixed order leaves only one.
    pub fn possible_moves(&self, strategy: Strategy, ties: Ties) -> Vec<Square> {
        let kept = self.kept_moves(strategy);
        match ties {
            Ties::Random => kept,
            Ties::Reading => Vec::from_iter(kept.first().copied()),
            Ties::Types(order) => {
                Vec::from_iter(self.first_by_type(&kept, order.into_iter().map(usize::from)))
            }
        }
    }

    /// The first of `moves` that one of these types of move lands on.
    fn first_by_type(&self, moves: &[Square], types: impl Iterator<Item = usize>) -> Option<Square> {
        let (graph, here) = (self.graph(), *self.path().last()?);
        let steps = graph.piece().move_types()?;
        types.filter_map(|move_type| graph.leap(here, *steps.get(move_type)?)).find(|to| moves.contains(to))
    }

    /// The legal moves that `strategy` might make, in reading order.
    pub fn kept_moves(&self, strategy: Strategy) -> Vec<Square> {
        self.rank_moves(strategy, |_, _| {})
    }

    /// Gives [`Self::kept_moves`], and tells `note` each number that a move is ranked by.
    pub(crate) fn rank_moves(&self, strategy: Strategy, mut note: impl FnMut(Square, u32)) -> Vec<Square> {
        let mut kept = self.legal_moves();
        for &criterion in strategy.criteria() {
            let scored: Vec<_> = kept.iter().map(|&square| (square, self.score(criterion, square))).collect();
            scored.iter().for_each(|&(square, score)| note(square, score));
            let scores = scored.iter().map(|&(_, score)| score);
            let best = if criterion == Criterion::DistanceFromCentre { scores.max() } else { scores.min() };
            kept = scored
                .into_iter()
                .filter(|&(_, score)| Some(score) == best)
                .map(|(square, _)| square)
                .collect();
            if kept.len() <= 1 {
                break;
            }
        }
        kept
    }

    fn score(&self, criterion: Criterion, square: Square) -> u32 {
        match criterion {
            Criterion::Degree => self.degree(square) as u32,
            Criterion::DegreesAround => {
                self.unvisited_neighbours(square).map(|next| self.degree(next) as u32).sum()
            }
            Criterion::DistanceFromCentre => self.size().distance_from_centre(square) as u32,
        }
    }
}
