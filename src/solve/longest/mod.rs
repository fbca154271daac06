//! The longest path: walks raise the best length, and searches lower the bound, until the two meet.
//!
//! A path without its last square is a path. So if none has exactly so many squares, none has more.

mod patchwork;
mod question;
mod region;
mod rotations;

use std::cmp::Reverse;
use std::sync::atomic::AtomicBool;

use self::region::Region;
use super::{Deadline, Puzzle, Random};
use crate::chess::{Board, Colouring, Square};
use crate::error::{Error, Result};

/// What [`longest_path`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The best path, with its opening. Each move has been checked.
    pub squares: Vec<Square>,
    /// It is proved that no path has more squares than this.
    pub at_most: usize,
}

impl Longest {
    /// Whether no path is longer. If that is not known, the time ran out.
    pub fn is_proved(&self) -> bool {
        self.squares.len() == self.at_most
    }
}

/// Finds a path of as many squares as possible, which is a complete tour where there is one. Fails if the puzzle is
/// not valid, is closed, or has an end.
///
/// ```
/// use knight_batch::{Puzzle, longest_path};
///
/// let mut puzzle = Puzzle::new("8x8".parse()?);
/// puzzle.piece = "zebra".parse()?;
/// let longest = longest_path(&puzzle)?;
/// assert!(longest.is_proved() && longest.squares.len() == 55);
/// # Ok::<(), knight_batch::Error>(())
/// ```
pub fn longest_path(puzzle: &Puzzle) -> Result<Longest> {
    puzzle.longest_path_until(&AtomicBool::new(false))
}

impl Puzzle {
    /// Like [`longest_path`], but the time also runs out when `stop` is raised.
    pub fn longest_path_until(&self, stop: &AtomicBool) -> Result<Longest> {
        self.validate()?;
        if self.closed || self.end.is_some() {
            return Err(Error::new("--longest takes neither --closed nor --end"));
        }
        Ok(find(self, Deadline { stop: Some(stop), ..Deadline::of(self) }, true))
    }
}

/// What the regions share.
struct Quest<'a> {
    puzzle: &'a Puzzle,
    colouring: Option<Colouring>,
    /// The best path so far, from the last square of the opening.
    best: Vec<Square>,
    random: Random,
    deadline: Deadline<'a>,
    /// The walk is so good that it would hide the searches' faults from the tests.
    may_walk: bool,
}

pub(super) fn find(puzzle: &Puzzle, deadline: Deadline, may_walk: bool) -> Longest {
    let first = puzzle.tip().unwrap_or(puzzle.graph().first_square());
    let random = Random::new(puzzle.seed);
    let mut quest = Quest {
        puzzle,
        colouring: puzzle.graph().colouring(),
        best: vec![first],
        random,
        deadline,
        may_walk,
    };
    let mut regions = Region::all(&quest);
    // Only the region with the highest bound can lower the bound of all. It gets a turn even with no time left.
    let mut is_first_turn = true;
    let bound = loop {
        let region =
            regions.iter_mut().min_by_key(|region| Reverse(region.bound)).expect("there is a square");
        if region.bound <= quest.best.len() || deadline.has_passed() && !is_first_turn {
            break region.bound;
        }
        region.take_turn(&mut quest);
        is_first_turn = false;
    };
    let squares = [puzzle.behind(), &quest.best].concat();
    let longest = Longest { at_most: puzzle.behind().len() + bound, squares };
    let is_sound = Board::after(puzzle.graph(), &longest.squares).is_ok()
        && longest.squares.starts_with(&puzzle.opening)
        && longest.squares.len() <= longest.at_most;
    assert!(is_sound, "the solver made a wrong path or a wrong bound");
    longest
}
