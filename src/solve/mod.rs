//! Finding a tour or the reason that there is none, and the `longest` path.
//!
//! A puzzle becomes a `network` whose cycles through every vertex are its tours. Short `proofs`
//! come first. Then the network gets a `cover` of disjoint cycles, and in an `inquiry` two methods take
//! turns: `join` merges those into one, which finds tours, while an `exhaustive` search can prove that there
//! is none. So can `counting`, on a graph without colours. Turns are measured in work and not time, so an answer never depends on speed.

mod counting;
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

use self::counting::Counting;
use self::exhaustive::{Listing, Progress};
use self::inquiry::Inquiry;
use self::network::Network;
use crate::chess::{Reason, Square};
use crate::error::{Error, Result};

/// The most squares that [`Puzzle::list_all`] takes.
const MOST_LISTED_SQUARES: u32 = 64;
/// About how many vertices a method looks at in one turn: a millisecond's worth.
const TURN: usize = 100_000;
/// About a millisecond's worth of a listing.
const LISTING_STEPS: usize = 1000;

/// Why no tour was found.
#[derive(PartialEq, Eq)]
enum Failure {
    Impossible(Reason),
    OutOfTime,
}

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
    Ok(match find_tour(puzzle, Deadline::of(puzzle)) {
        Ok(squares) => {
            puzzle.assert_solved_by(&squares);
            Answer::Found(squares)
        }
        Err(Failure::Impossible(reason)) => Answer::Impossible(reason.in_words(&puzzle.graph())),
        Err(Failure::OutOfTime) => Answer::Undecided,
    })
}

fn find_tour(puzzle: &Puzzle, deadline: Deadline) -> std::result::Result<Vec<Square>, Failure> {
    if let Some(reason) = proofs::by_theorem(puzzle) {
        return Err(Failure::Impossible(reason));
    }
    // A tour read backwards is a tour, and a closed one passes through any square.
    let from = |start| decide(&Puzzle { opening: vec![start], end: None, ..puzzle.clone() }, deadline);
    match (&puzzle.opening[..], puzzle.end) {
        ([], Some(end)) => Ok(from(end)?.into_iter().rev().collect()),
        ([], None) if puzzle.closed => from(puzzle.graph().first_square()),
        _ => decide(puzzle, deadline),
    }
}

fn decide(puzzle: &Puzzle, deadline: Deadline) -> std::result::Result<Vec<Square>, Failure> {
    if let Some(squares) = puzzle.only_tour() {
        let is_left_open =
            puzzle.closed && !puzzle.graph().are_neighbours(squares[0], squares[squares.len() - 1]);
        return if is_left_open { Err(Failure::Impossible(Reason::LeftOpen)) } else { Ok(squares) };
    }
    deadline.check()?;
    let (network, mut random) =
        (Network::new(puzzle).map_err(Failure::Impossible)?, Random::new(puzzle.seed));
    deadline.check()?;
    let mut counting = if network.has_colours() { Counting::NONE } else { Counting::new(puzzle) };
    let (mut inquiry, mut turns) = (Inquiry::of_tour(network, &mut random, deadline)?, 0);
    loop {
        match inquiry.take_turn(&mut random, deadline) {
            Progress::Found(path) => return Ok([puzzle.behind(), &path].concat()),
            Progress::Exhausted => return Err(Failure::Impossible(Reason::Searched)),
            Progress::Paused => deadline.check()?,
        }
        turns += 1;
        if counting.refutes(turns, deadline) {
            return Err(Failure::Impossible(Reason::Counted));
        }
    }
}

impl Puzzle {
    /// Gives `each` every tour of a board of up to 64 squares, and `None` now and then between them,
    /// until it breaks. The answer is that of [`solve`], or undecided if the time ran out during the list.
    pub fn list_all(&self, each: &mut dyn FnMut(Option<&[Square]>) -> ControlFlow<()>) -> Result<Answer> {
        self.validate()?;
        let (graph, deadline) = (self.graph(), Deadline::of(self));
        let squares = graph.square_count();
        if squares > MOST_LISTED_SQUARES {
            return Err(Error::new(format!(
                "--all takes up to {MOST_LISTED_SQUARES} squares, and {graph} has {squares}"
            )));
        }
        let answer = solve(self)?;
        let Answer::Found(found) = &answer else { return Ok(answer) };
        if self.only_tour().is_some() {
            _ = each(Some(found));
            return Ok(answer);
        }
        let mut parts = vec![self.clone()];
        if self.opening.is_empty() {
            parts = graph.squares().map(|start| Puzzle { opening: vec![start], ..self.clone() }).collect();
        }
        // A start with no tour is refuted far sooner than it is listed.
        let may_have_tours = |part: &&Puzzle| {
            part.validate().is_ok() && !matches!(find_tour(part, deadline), Err(Failure::Impossible(_)))
        };
        for part in parts.iter().filter(may_have_tours) {
            let Ok(network) = Network::new(part) else { continue };
            let mut listing = Listing::new(&network);
            loop {
                let tour = match listing.run(LISTING_STEPS) {
                    Progress::Found(links) => Some([part.behind(), &network.path(&links)].concat()),
                    Progress::Paused => None,
                    Progress::Exhausted => break,
                };
                tour.iter().for_each(|squares| part.assert_solved_by(squares));
                if each(tour.as_deref()).is_break() {
                    return Ok(answer);
                } else if deadline.has_passed() {
                    return Ok(Answer::Undecided);
                }
            }
        }
        Ok(answer)
    }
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

    fn check(self) -> std::result::Result<(), Failure> {
        if self.has_passed() { Err(Failure::OutOfTime) } else { Ok(()) }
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
