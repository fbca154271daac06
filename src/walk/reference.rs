//! The reference walker: slow, plain, and the definition that every kernel is held to.

use super::{Rules, Start, Strategy, Stream};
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
        let square = choose_move(rules.strategy, board, &mut stream)?;
        board.play(square).expect("strategies choose among legal moves");
        Some(square)
    })
}

fn choose_move(strategy: Strategy, board: &Board, stream: &mut Stream) -> Option<Square> {
    let (graph, here, moves) = (board.graph(), *board.path().last()?, board.kept_moves(strategy));
    if moves.is_empty() {
        None
    } else if strategy == Strategy::Scan {
        let first = stream.draw(8);
        (first..first + 8)
            .filter_map(|move_type| graph.leap(here, graph.piece().move_types()[move_type % 8]))
            .find(|square| moves.contains(square))
    } else {
        Some(moves[stream.draw(moves.len())])
    }
}

impl Board {
    /// The legal moves that `strategy` might make, in reading order.
    pub fn kept_moves(&self, strategy: Strategy) -> Vec<Square> {
        let (legal, degree) = (self.legal_moves(), |square| self.degree(square));
        match strategy {
            Strategy::Random | Strategy::Scan => legal,
            Strategy::Warnsdorff => keep_least(legal, degree),
            Strategy::Pohl => keep_least(keep_least(legal, degree), |square| {
                self.unvisited_neighbours(square).map(degree).sum::<usize>()
            }),
            Strategy::Roth => {
                keep_least(keep_least(legal, degree), |square| -self.size().distance_from_centre(square))
            }
        }
    }
}

fn keep_least<Score: Ord>(mut squares: Vec<Square>, score: impl Fn(Square) -> Score) -> Vec<Square> {
    if squares.len() > 1 {
        let least = squares.iter().map(|&square| score(square)).min();
        squares.retain(|&square| Some(score(square)) == least);
    }
    squares
}
