//! Finding a tour, or the reason that there is none.
//!
//! A puzzle becomes a `network` whose cycles through every vertex are its tours. Short `proofs`
//! come first. Then the network gets a `cover` of disjoint cycles, and three methods take turns:
//! `join` merges those into one, which finds tours, while `search` tries everything and `counter`
//! counts, which can prove that there is none. Turns are measured in work and not time, so an answer
//! never depends on speed.

mod counter;
mod cover;
mod join;
mod network;
mod proofs;
mod puzzle;
mod search;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Instant;

pub use puzzle::{Answer, Puzzle};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use self::counter::Counter;
use self::cover::Cover;
use self::network::Network;
use self::search::{Progress, Search};
use crate::chess::Square;
use crate::error::{Error, Result};

/// The most squares that [`list_all`] takes.
const MOST_LISTED_SQUARES: u32 = 64;
/// About how many vertices a method looks at in one turn: a millisecond's worth.
const TURN: usize = 100_000;
const TRIED_EVERYTHING: &str = "a search tried every possibility";

/// Finds a tour, proves that there is none, or runs out of time. Fails if the puzzle is not valid.
///
/// ```
/// use knight_batch::{Answer, Puzzle, solve};
///
/// let mut puzzle = Puzzle::new("20x20".parse()?);
/// puzzle.closed = true;
/// assert!(matches!(solve(&puzzle)?, Answer::Found(squares) if squares.len() == 400));
///
/// puzzle.board = "4x50".parse()?;
/// assert!(matches!(solve(&puzzle)?, Answer::Impossible(reason) if reason.contains("Schwenk")));
/// # Ok::<(), knight_batch::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Result<Answer> {
    puzzle.validate()?;
    let deadline = Deadline::of(puzzle);
    let answer = match proofs::by_theorem(puzzle) {
        Some(reason) => Answer::Impossible(reason),
        None if !puzzle.opening.is_empty() => decide(puzzle, deadline),
        // A tour read backwards is a tour, and a closed one passes through any square.
        None => match puzzle.end.or(puzzle.closed.then(|| puzzle.graph().first_square())) {
            Some(end) => {
                match decide(&Puzzle { opening: vec![end], end: None, ..puzzle.clone() }, deadline) {
                    Answer::Found(squares) if puzzle.end.is_some() => {
                        Answer::Found(squares.into_iter().rev().collect())
                    }
                    answer => answer,
                }
            }
            None => decide(puzzle, deadline),
        },
    };
    if let Answer::Found(squares) = &answer {
        puzzle.assert_solved_by(squares);
    }
    Ok(answer)
}

fn decide(puzzle: &Puzzle, deadline: Deadline) -> Answer {
    let mut random = Random(Xoshiro256PlusPlus::seed_from_u64(puzzle.seed));
    let (network, mut cover) = match prepare(puzzle, &mut random, deadline) {
        Ok(prepared) => prepared,
        Err(answer) => return answer,
    };
    let (mut search, mut counter, vertices) = (None, Counter::new(), network.len());
    // Joining nearly always succeeds at once, and then a large board is spared the search's memory.
    let mut rounds = 100;
    loop {
        for _ in 0..rounds {
            if join::round(&network, &mut cover, &mut random) {
                return Answer::Found(network.tour(&puzzle.opening, &cover.links));
            }
            if deadline.has_passed() {
                return Answer::Undecided;
            }
        }
        rounds = TURN.div_ceil(10 * vertices);
        match search.get_or_insert_with(|| Search::new(&network)).run(TURN) {
            Progress::Found(links) => return Answer::Found(network.tour(&puzzle.opening, &links)),
            Progress::Exhausted => return Answer::Impossible(TRIED_EVERYTHING.into()),
            Progress::Paused => {}
        }
        if counter.proves_impossible(puzzle, deadline) {
            return Answer::Impossible("a count of all such tours, made column by column, comes to 0".into());
        }
    }
}

/// The network and a cover of it, unless the answer is plain on the way.
fn prepare(
    puzzle: &Puzzle,
    random: &mut Random,
    deadline: Deadline,
) -> std::result::Result<(Network, Cover), Answer> {
    let graph = puzzle.graph();
    if graph.square_count() as usize <= puzzle.opening.len().max(1) {
        let squares =
            if puzzle.opening.is_empty() { vec![graph.first_square()] } else { puzzle.opening.clone() };
        return Err(if puzzle.closed && !graph.are_neighbours(squares[0], squares[squares.len() - 1]) {
            Answer::Impossible("no square is left, and the last is not a move from the first".into())
        } else {
            Answer::Found(squares)
        });
    }
    let network = Network::new(puzzle).map_err(Answer::Impossible)?;
    let mut cover = Cover::greedy(&network, random);
    for vertex in 0..network.len() as u32 {
        while cover.is_short(vertex) {
            if deadline.has_passed() {
                return Err(Answer::Undecided);
            }
            if let Err(starved) = cover.augment(&network, vertex) {
                return Err(Answer::Impossible(network.why_starved(&starved)));
            }
        }
    }
    Ok((network, cover))
}

impl Puzzle {
    /// Gives `each` every tour of a board of up to 64 squares, and `None` now and then between them,
    /// until it breaks. The answer is that of [`solve`], or undecided if the time ran out during the list.
    pub fn list_all(&self, each: &mut dyn FnMut(Option<&[Square]>) -> ControlFlow<()>) -> Result<Answer> {
        list_all(self, each)
    }
}

fn list_all(puzzle: &Puzzle, each: &mut dyn FnMut(Option<&[Square]>) -> ControlFlow<()>) -> Result<Answer> {
    puzzle.validate()?;
    let (graph, deadline) = (puzzle.graph(), Deadline::of(puzzle));
    if graph.square_count() > MOST_LISTED_SQUARES {
        let squares = graph.square_count();
        return Err(Error::new(format!(
            "--all takes up to {MOST_LISTED_SQUARES} squares, and {graph} has {squares}"
        )));
    }
    let answer = solve(puzzle)?;
    if !matches!(answer, Answer::Found(_)) {
        return Ok(answer);
    }
    let mut parts = vec![puzzle.clone()];
    if puzzle.opening.is_empty() {
        parts = graph.squares().map(|start| Puzzle { opening: vec![start], ..puzzle.clone() }).collect();
    }
    for part in parts.iter().filter(|part| part.validate().is_ok() && proofs::by_theorem(part).is_none()) {
        let mut offer = |squares: Option<Vec<Square>>| {
            if let Some(squares) = &squares {
                part.assert_solved_by(squares);
            }
            each(squares.as_deref()).is_continue()
        };
        let network = match prepare(part, &mut Random(Xoshiro256PlusPlus::seed_from_u64(0)), Deadline(None)) {
            Ok((network, _)) => network,
            Err(Answer::Found(squares)) => {
                offer(Some(squares));
                continue;
            }
            Err(_) => continue,
        };
        let mut search = Search::new(&network);
        loop {
            let is_wanted = match search.run(TURN) {
                Progress::Found(links) => offer(Some(network.tour(&part.opening, &links))),
                Progress::Paused => offer(None),
                Progress::Exhausted => break,
            };
            if !is_wanted || deadline.has_passed() {
                return Ok(if is_wanted { Answer::Undecided } else { answer });
            }
        }
    }
    Ok(answer)
}

#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn of(puzzle: &Puzzle) -> Self {
        Self(puzzle.time_limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.0.next_u32()) * n as u64) >> 32) as usize
    }
}
