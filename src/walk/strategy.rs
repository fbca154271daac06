use crate::chess::Piece;
use crate::error::{Error, Result, spelled_by_name};

/// How the piece chooses among its legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Any legal move, each equally likely.
    #[default]
    Random,
    /// A random move type, or the next legal one after it. Biased, but common in textbooks.
    Scan,
    /// A move to a square with the fewest unvisited neighbours.
    Warnsdorff,
    /// Of Warnsdorff's moves, one whose unvisited neighbours have the least sum of degrees.
    Pohl,
    /// Of Warnsdorff's moves, one farthest from the centre.
    Roth,
}

/// A number that a strategy ranks moves by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Criterion {
    Degree,
    DegreesAround,
    DistanceFromCentre,
}

impl Criterion {
    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Degree => "moves onward, and the fewest wins",
            Self::DegreesAround => "the sum of those one move further on, and the least wins",
            Self::DistanceFromCentre => {
                "the square of twice the distance from the centre, and the greatest wins"
            }
        }
    }
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Self] = &[Self::Random, Self::Scan, Self::Warnsdorff, Self::Pohl, Self::Roth];

    /// As a `Command:` line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Scan => "scan",
            Self::Warnsdorff => "warnsdorff",
            Self::Pohl => "pohl",
            Self::Roth => "roth",
        }
    }

    /// Which move it makes, in a line for a user.
    pub fn description(self) -> &'static str {
        match self {
            Self::Random => "any legal move, each as likely as the others",
            Self::Scan => {
                "a random direction, or the next legal one after it; biased, but common in textbooks"
            }
            Self::Warnsdorff => "to the square with the fewest moves onward; --ties breaks a tie",
            Self::Pohl => "as warnsdorff, but a tie is broken by looking one move further",
            Self::Roth => "as warnsdorff, but a tie goes to the square farthest from the centre",
        }
    }

    /// Whether this piece can move by it.
    pub fn suits(self, piece: Piece) -> bool {
        self != Self::Scan || piece.move_types().is_some()
    }

    pub(super) fn validate(self, piece: Piece) -> Result<()> {
        if self.suits(piece) {
            return Ok(());
        }
        let accepted = format!(
            "another strategy, because scan needs one leap with eight different moves and the {} has {}",
            piece.noun(),
            if piece.is_compound() { "more than one leap" } else { "four" }
        );
        Err(Error::invalid("--strategy", self, accepted))
    }

    /// Each breaks the ties of the one before.
    pub(crate) fn criteria(self) -> &'static [Criterion] {
        match self {
            Self::Random | Self::Scan => &[],
            Self::Warnsdorff => &[Criterion::Degree],
            Self::Pohl => &[Criterion::Degree, Criterion::DegreesAround],
            Self::Roth => &[Criterion::Degree, Criterion::DistanceFromCentre],
        }
    }

    /// Whether this is Warnsdorff's rule or one of its refinements.
    pub fn uses_degrees(self) -> bool {
        !matches!(self, Self::Random | Self::Scan)
    }
}

spelled_by_name!(Strategy, "--strategy");
