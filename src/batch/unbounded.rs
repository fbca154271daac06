//! The tours of the unbounded board, and the limit on how many lengths they may have.

use super::{Plan, Results, Scope};
use crate::chess::Offset;
use crate::error::{Error, Result};
use crate::kernel::{Ends, Outcome, unbounded};
use crate::walk::{Runnable, UnboundedSettings};

/// One walk on the unbounded board. It may have millions of squares, so it holds only its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnboundedTour {
    settings: UnboundedSettings,
    number: u64,
    length: u32,
    end: Offset,
}

impl UnboundedTour {
    fn new(settings: &UnboundedSettings, Outcome { number, length, ends }: Outcome) -> Self {
        let Ends::Unbounded { end } = ends else { unreachable!("these settings walk no finite board") };
        Self { settings: UnboundedSettings { tours: 1, top: 1, ..*settings }, number, length, end }
    }

    /// The tour's place in its batch, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of squares visited, the start included.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Where the piece was trapped.
    pub fn end(&self) -> Offset {
        self.end
    }

    /// The squares in the order visited, the start included. The tour is walked again as they are asked for.
    pub fn squares(&self) -> impl Iterator<Item = Offset> + use<> {
        unbounded::route(&self.settings, self.number)
    }
}

impl UnboundedSettings {
    /// Walks one tour of the batch, whatever its number. Fails if it reaches [`Self::LENGTH_LIMIT`].
    pub fn replay(&self, tour: u64) -> Result<UnboundedTour> {
        Plan::new(*self, Scope::Replay(tour))?;
        let walked = UnboundedTour::new(self, unbounded::outcome(self, tour));
        if walked.length < Self::LENGTH_LIMIT { Ok(walked) } else { Err(self.too_long(tour)) }
    }
}

impl Results<UnboundedSettings> {
    /// The best tours, best first: the longest, and then the earliest.
    pub fn best_tours(&self) -> impl Iterator<Item = UnboundedTour> {
        self.best_unbounded_tours(self.settings())
    }
}

impl<S: Runnable> Results<S> {
    /// `settings` are its own.
    pub(crate) fn best_unbounded_tours(
        &self,
        settings: &UnboundedSettings,
    ) -> impl Iterator<Item = UnboundedTour> {
        self.tally.best.iter().map(|&outcome| UnboundedTour::new(settings, outcome))
    }

    /// A finite board cannot have more different lengths than the limit, so only the unbounded one is held to it.
    pub(super) fn check_different_lengths(&self) -> Result<()> {
        if self.plan.settings.finite().is_some()
            || self.tally.histogram.row_count() < UnboundedSettings::DIFFERENT_LENGTHS_LIMIT
        {
            return Ok(());
        }
        Err(Error::new(format!(
            "the first {} tours have a million different lengths, which is the limit with --board inf, so that a saved \
             file stays under 64 MiB; ask for fewer --tours",
            self.tours()
        )))
    }
}
