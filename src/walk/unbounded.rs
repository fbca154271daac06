//! The board without edges: its settings, and the reference walker that defines its tours.

use std::collections::HashSet;

use super::{Settings, Strategy, Stream};
use crate::chess::{Offset, Piece, Step};
use crate::error::{Error, Result};

/// The settings of a batch on the unbounded board. Tour `t` is that of any finite board whose edges it never nears.
///
/// ```
/// use knight_batch::{Batch, UnboundedSettings};
///
/// let mut settings = UnboundedSettings::new(1);
/// settings.piece = "wazir".parse()?;
/// let tour = settings.replay(1)?;
/// assert_eq!((tour.length(), tour.end().to_string()), (34, "6,-11".into()));
///
/// let results = Batch::new(settings).run()?;
/// assert!(results.mean_length().is_some_and(|mean| (mean - 71.76).abs() < 5.0));
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnboundedSettings {
    /// How many tours to run, from 1 to 10^15.
    pub tours: u64,
    /// Chooses the random stream.
    pub seed: u64,
    /// The piece that walks.
    pub piece: Piece,
    /// [`Strategy::Random`] or [`Strategy::Scan`]. The others may never be trapped.
    pub strategy: Strategy,
    /// How many best tours to keep, from 1 to 100.
    pub top: usize,
}

impl UnboundedSettings {
    /// A tour that reaches this many squares ends its run with an error. Every offset before that fits 32 bits.
    pub const LENGTH_LIMIT: u32 = 100_000_000;
    /// A run that meets this many different lengths ends with an error, so that its JSON can be read back.
    pub const DIFFERENT_LENGTHS_LIMIT: usize = 1_000_000;

    /// 1000 random knight's tours, keeping the best one.
    pub fn new(seed: u64) -> Self {
        Self { tours: 1000, seed, piece: Piece::KNIGHT, strategy: Strategy::Random, top: 1 }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        Settings::check_tour_number("--tours", self.tours)?;
        if self.strategy.uses_degrees() {
            let accepted = "random or scan with --board inf, where another rule may never be trapped";
            return Err(Error::invalid("--strategy", self.strategy, accepted));
        }
        if !(1..=Settings::MAX_TOP).contains(&self.top) {
            return Err(Error::invalid(
                "--top",
                self.top,
                format!("a whole number from 1 to {}", Settings::MAX_TOP),
            ));
        }
        self.strategy.validate(self.piece)
    }

    /// The piece's moves, in the order that the strategy counts them in.
    pub(crate) fn steps(&self) -> Vec<Step> {
        match self.piece.move_types() {
            Some(types) if self.strategy == Strategy::Scan => types.into(),
            _ => self.piece.steps().into(),
        }
    }

    pub(crate) fn too_long(&self, tour: u64) -> Error {
        Error::new(format!(
            "tour {tour} reaches 10^8 squares, which is the limit with --board inf. Leaving it out would bias the mean, \
             so the {} cannot be walked beyond it",
            self.piece.noun()
        ))
    }

    /// The squares of tour number `tour`, from its start, each found as it is asked for.
    pub(crate) fn reference_walk(&self, tour: u64) -> impl Iterator<Item = Offset> {
        let (steps, mut stream, mut visited) = (self.steps(), Stream::new(self.seed, tour), HashSet::new());
        std::iter::successors(Some(Offset::START), move |&here| {
            visited.insert(here);
            let around: Vec<Offset> = steps.iter().map(|&step| here.after(step)).collect();
            let legal: Vec<Offset> = around.iter().copied().filter(|to| !visited.contains(to)).collect();
            if legal.is_empty() {
                None
            } else if self.strategy == Strategy::Scan {
                around.into_iter().cycle().skip(stream.draw(8)).find(|to| legal.contains(to))
            } else {
                Some(legal[stream.draw(legal.len())])
            }
        })
    }
}
