//! Everything that decides a result.

use std::str::FromStr;

use super::{Strategy, parse_tours};
use crate::chess::{Kind, Size, Square, why_no_complete_tour, why_no_perfect_tour};
use crate::error::{Error, Result, choose};

/// Where each tour starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// Always on this square.
    Square(Square),
    /// On a square drawn afresh for each tour.
    Random,
    /// On every square in turn, in reading order.
    All,
}

impl Start {
    pub(crate) const CORNER: Self = Self::Square(Square::new(0, 0));

    pub(crate) fn parse(text: &str, board: Size) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "all" => Ok(Self::All),
            _ => board.square(text).map(Self::Square).map_err(|_| Self::invalid(text, board)),
        }
    }

    fn invalid(text: &str, board: Size) -> Error {
        Error::invalid("--start", text, format!("{}, random or all", board.accepted_squares()))
    }

    pub(crate) fn name(self, board: Size) -> String {
        match self {
            Self::Square(square) => board.name(square),
            Self::Random => "random".into(),
            Self::All => "all".into(),
        }
    }

    /// To follow "from" in a sentence.
    pub(crate) fn in_words(self, board: Size) -> String {
        match self {
            Self::Square(square) => board.name(square),
            Self::Random => "a random start".into(),
            Self::All => "every start".into(),
        }
    }

    pub(crate) fn square(self) -> Option<Square> {
        match self {
            Self::Square(square) => Some(square),
            Self::Random | Self::All => None,
        }
    }
}

/// The kind of tour that ends a batch early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A tour of every square.
    Complete,
    /// A complete tour that ends a knight's move from its start.
    Perfect,
}

impl Goal {
    pub(crate) const ALL: [Self; 2] = [Self::Complete, Self::Perfect];

    pub(crate) fn least_kind(self) -> Kind {
        match self {
            Self::Complete => Kind::Complete,
            Self::Perfect => Kind::Perfect,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.least_kind().name()
    }

    pub(crate) fn why_impossible(self, board: Size, start: Start) -> Option<String> {
        match self {
            Self::Complete => why_no_complete_tour(board, start.square()),
            Self::Perfect => why_no_perfect_tour(board),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("--until", text, &Self::ALL, Self::name)
    }
}

/// The part of the settings that decides each single tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) seed: u64,
    pub(crate) board: Size,
    pub(crate) start: Start,
    pub(crate) strategy: Strategy,
}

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
    /// Where tours start. [`Start::All`] takes boards of up to 10,000 squares.
    pub start: Start,
    /// How moves are chosen.
    pub strategy: Strategy,
    /// How many best tours to keep: 1 to 100, and at most 2,000,000 squares of board in all.
    pub top: usize,
    /// Stops the batch at the first tour of this kind.
    pub until: Option<Goal>,
}

impl Settings {
    pub(crate) const MAX_TOP: usize = 100;
    const MAX_SQUARES_SHOWN: usize = 2_000_000;
    const MAX_STARTS: u32 = 10_000;

    /// 1000 random tours from the top-left corner of a chessboard, keeping the best one.
    pub fn new(seed: u64) -> Self {
        Self {
            tours: 1000,
            seed,
            board: Size::CHESSBOARD,
            start: Start::CORNER,
            strategy: Strategy::Random,
            top: 1,
            until: None,
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { seed: self.seed, board: self.board, start: self.start, strategy: self.strategy }
    }

    /// Checks the limits. The fields are public, so every run begins here.
    pub(crate) fn validate(&self) -> Result<()> {
        let board = self.board;
        parse_tours("--tours", &self.tours.to_string())?;
        match self.start {
            Start::Square(square) if !board.contains(square) => {
                return Err(Start::invalid(&square.to_string(), board));
            }
            Start::All if board.area() > Self::MAX_STARTS => {
                let accepted = format!(
                    "a square or random, because all takes up to 10,000 squares and {board} has {}",
                    board.area()
                );
                return Err(Error::invalid("--start", "all", accepted));
            }
            _ => {}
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
            && let Some(reason) = goal.why_impossible(board, self.start)
        {
            return Err(Error::new(format!("--until {} is impossible: {reason}", goal.name())));
        }
        Ok(())
    }

    /// Every setting as an option and its value, in the order of the `Command:` line.
    pub(crate) fn options(&self) -> Vec<(&'static str, String)> {
        let mut options = vec![
            ("--tours", self.tours.to_string()),
            ("--seed", self.seed.to_string()),
            ("--board", self.board.to_string()),
            ("--start", self.start.name(self.board)),
            ("--strategy", self.strategy.to_string()),
            ("--top", self.top.to_string()),
        ];
        options.extend(self.until.map(|goal| ("--until", goal.name().into())));
        options
    }

    /// The first setting that differs, as ours and theirs: `--seed 1` and `--seed 2`.
    pub(crate) fn difference(&self, other: &Self) -> Option<(String, String)> {
        let spell = |settings: &Self| {
            let options = settings.options().into_iter().map(|(option, value)| format!("{option} {value}"));
            options.chain(["no --until".to_string()])
        };
        spell(self).zip(spell(other)).find(|(ours, theirs)| ours != theirs)
    }
}
