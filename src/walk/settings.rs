//! Everything that decides a result.

use super::{Rules, Start, Strategy, Ties};
use crate::chess::{Graph, Holes, Kind, Piece, Size, Wrap, why_no_perfect_tour};
use crate::error::{Error, Result, spelled_by_name};

/// The kind of tour that ends a batch early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A tour of every square.
    Complete,
    /// A complete tour that ends a move from its start.
    Perfect,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Complete, Self::Perfect];

    pub(crate) fn least_kind(self) -> Kind {
        match self {
            Self::Complete => Kind::Complete,
            Self::Perfect => Kind::Perfect,
        }
    }

    /// `complete` or `perfect`.
    pub fn name(self) -> &'static str {
        self.least_kind().name()
    }

    fn why_impossible(self, rules: &Rules) -> Option<String> {
        match self {
            Self::Complete => rules.why_no_complete_tour(),
            Self::Perfect => why_no_perfect_tour(&rules.graph).map(|reason| reason.in_words(&rules.graph)),
        }
    }
}

spelled_by_name!(Goal, "--until");

/// The settings of a batch. Equal settings give equal bytes, on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many tours to run, from 1 to 10^15. With `until`, the most to run.
    pub tours: u64,
    /// Chooses the random stream.
    pub seed: u64,
    /// The board.
    pub board: Size,
    /// Its edges that are joined, if any are.
    pub wrap: Option<Wrap>,
    /// The places of the board that are not squares. A tour cannot start on one.
    pub holes: Holes,
    /// The piece that walks.
    pub piece: Piece,
    /// Where tours start. [`Start::All`] takes boards of up to 10,000 squares.
    pub start: Start,
    /// How moves are chosen.
    pub strategy: Strategy,
    /// Which of the moves that the strategy keeps is made.
    pub ties: Ties,
    /// How many best tours to keep: 1 to 100, and at most 2,000,000 squares of board in all.
    pub top: usize,
    /// Stops the batch at the first tour of this kind.
    pub until: Option<Goal>,
    /// Counts the tours that start on, end on and visit each square, of up to 10,000.
    pub by_square: bool,
}

impl Settings {
    /// The most tours of a batch.
    pub const MAX_TOURS: u64 = 10u64.pow(15);
    /// The most best tours that are kept.
    pub const MAX_TOP: usize = 100;
    const MAX_SQUARES_SHOWN: usize = 2_000_000;
    const MAX_SQUARES_TABULATED: u32 = 10_000;

    /// 1000 random knight's tours from the top-left corner of a chessboard, keeping the best one.
    pub fn new(seed: u64) -> Self {
        Self::with(Rules::new(Graph::plain(Size::CHESSBOARD)), seed)
    }

    /// 1000 tours by these rules, keeping the best one.
    pub fn with(Rules { graph, start, strategy, ties }: Rules, seed: u64) -> Self {
        Self {
            tours: 1000,
            seed,
            board: graph.size(),
            wrap: graph.wrap(),
            holes: *graph.holes(),
            piece: graph.piece(),
            start,
            strategy,
            ties,
            top: 1,
            until: None,
            by_square: false,
        }
    }

    /// The board, its holes and the piece.
    pub fn graph(&self) -> Graph {
        Graph::unchecked(self.board, self.piece, self.holes).with_wrap(self.wrap)
    }

    /// The settings that decide each tour, besides the seed.
    pub fn rules(&self) -> Rules {
        Rules { graph: self.graph(), start: self.start, strategy: self.strategy, ties: self.ties }
    }

    /// Checks the limits. The fields are public, so every run begins here.
    pub(crate) fn validate(&self) -> Result<()> {
        let (board, rules) = (self.board, self.rules());
        Self::check_tour_number("--tours", self.tours)?;
        rules.validate()?;
        let squares = rules.graph.square_count();
        if self.start == Start::All && squares > Self::MAX_SQUARES_TABULATED {
            let accepted = format!(
                "a square or random, because all takes up to 10,000 squares and {board} has {squares}"
            );
            return Err(Error::invalid("--start", "all", accepted));
        }
        if self.by_square && squares > Self::MAX_SQUARES_TABULATED {
            return Err(Error::new(format!(
                "--by-square takes up to 10,000 squares, and {board} has {squares}"
            )));
        }
        let most = Self::MAX_TOP.min(Self::MAX_SQUARES_SHOWN / board.area() as usize);
        if !(1..=most).contains(&self.top) {
            return Err(Error::invalid(
                "--top",
                self.top,
                format!("a whole number from 1 to {most} on a {board} board"),
            ));
        }
        if let Some(goal) = self.until
            && let Some(reason) = goal.why_impossible(&rules)
        {
            return Err(Error::new(format!("--until {goal} is impossible: {reason}")));
        }
        Ok(())
    }

    pub(crate) fn check_tour_number(option: &str, number: u64) -> Result<()> {
        let fits = (1..=Self::MAX_TOURS).contains(&number);
        fits.then_some(()).ok_or_else(|| Error::invalid(option, number, "a whole number from 1 to 10^15"))
    }
}
