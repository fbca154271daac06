//! Finding a tour or the reason that there is none, and the `longest` path.
//!
//! A puzzle becomes a `network` whose cycles through every vertex are its tours. Short `proofs`
//! come first. Then the network gets a `cover` of disjoint cycles, and in an `inquiry` two methods take
//! turns: `join` merges those into one, which finds tours, while an `exhaustive` search can prove that there
//! is none. Turns are measured in work and not time, so an answer never depends on speed.

mod cover;
mod exhaustive;
mod inquiry;
mod join;
mod longest;
mod network;
mod proofs;
mod puzzle;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

pub use longest::{Longest, longest_path};
pub use puzzle::{Answer, Puzzle};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use self::exhaustive::{Listing, Progress};
use self::inquiry::Inquiry;
use self::network::Network;
use crate::chess::Square;
use crate::error::{Error, Result};

/// The most squares that [`list_all`] takes.
const MOST_LISTED_SQUARES: u32 = 64;
/// About how many vertices a method looks at in one turn: a millisecond's worth.
const TURN: usize = 100_000;
/// About a millisecond's worth of a listing.
const LISTING_STEPS: usize = 1000;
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
    let mut random = Random::new(puzzle.seed);
    let mut inquiry =
        match network_of(puzzle).and_then(|network| Inquiry::of_tour(network, &mut random, deadline)) {
            Ok(inquiry) => inquiry,
            Err(answer) => return answer,
        };
    loop {
        match inquiry.take_turn(&mut random, deadline) {
            Progress::Found(path) => return Answer::Found([puzzle.behind(), &path].concat()),
            Progress::Exhausted => return Answer::Impossible(TRIED_EVERYTHING.into()),
            Progress::Paused if deadline.has_passed() => return Answer::Undecided,
            Progress::Paused => {}
        }
    }
}

/// Fails with the answer, if that is plain on the way.
fn network_of(puzzle: &Puzzle) -> std::result::Result<Network, Answer> {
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
    Network::new(puzzle).map_err(Answer::Impossible)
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
        let network = match network_of(part) {
            Ok(network) => network,
            Err(Answer::Found(squares)) => {
                offer(Some(squares));
                continue;
            }
            Err(_) => continue,
        };
        // A start with no tour is refuted far sooner than it is listed.
        if matches!(decide(part, deadline), Answer::Impossible(_)) {
            continue;
        }
        let mut listing = Listing::new(&network);
        loop {
            let is_wanted = match listing.run(LISTING_STEPS) {
                Progress::Found(links) => offer(Some([part.behind(), &network.path(&links)].concat())),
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

/// When to give up: at a time, or once a flag is raised.
#[derive(Clone, Copy)]
struct Deadline<'a> {
    time: Option<Instant>,
    stop: Option<&'a AtomicBool>,
}

impl Deadline<'_> {
    fn of(puzzle: &Puzzle) -> Self {
        Self { time: puzzle.time_limit.and_then(|limit| Instant::now().checked_add(limit)), stop: None }
    }

    fn has_passed(self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
            || self.time.is_some_and(|time| Instant::now() >= time)
    }
}

struct Random(Xoshiro256PlusPlus);

impl Random {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// All the items, from a random one round to the one before it.
    fn rotated<'a>(&mut self, items: &'a [u32]) -> impl Iterator<Item = &'a u32> + use<'a> {
        let (early, late) = items.split_at(self.below(items.len()));
        late.iter().chain(early)
    }

    fn below(&mut self, n: usize) -> usize {
        ((u64::from(self.0.next_u32()) * n as u64) >> 32) as usize
    }
}
