use std::marker::PhantomData;
use std::ops::Range;

use super::{Batch, Plan, Scope, Summary, Tally};
use crate::chess::{Square, Tour};
use crate::error::{Error, Result};
use crate::kernel::Replayer;
use crate::walk::{CommandLine, Runnable, Settings, Start};

/// What a batch, or one shard of it, found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results<S = Settings> {
    /// Its settings are always an `S`.
    pub(crate) plan: Plan,
    /// Covers the tours of the plan from its first, without a gap.
    pub(crate) tally: Tally,
    kind: PhantomData<S>,
}

/// The tours that started on, ended on and visited one square.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquareCounts {
    /// The square.
    pub square: Square,
    /// How many tours started there.
    pub starts: u64,
    /// The mean length of those tours, if there were any.
    pub mean_length: Option<f64>,
    /// How many of those tours were complete.
    pub complete_tours: u64,
    /// How many tours ended there.
    pub ends: u64,
    /// How many tours visited it, those that started or ended there included.
    pub visits: u64,
}

/// The tours from one square.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StartCounts {
    /// The square.
    pub square: Square,
    /// How many tours started there.
    pub tours: u64,
    /// The sum of their lengths.
    pub total_length: u64,
    /// The mean of their lengths.
    pub mean_length: f64,
    /// How many of them were complete.
    pub complete_tours: u64,
}

/// Walks one tour of a batch, at once whatever its number (1 to 10^15).
pub fn replay(settings: &Settings, tour: u64) -> Result<Tour> {
    Plan::new(*settings, Scope::Replay(tour))?;
    Ok(Replayer::new(settings.rules(), settings.seed).tours([tour]).next().expect("one tour was asked for"))
}

impl Results {
    /// The best tours, best first: the longest, then perfect before complete, then the earliest.
    pub fn best_tours(&self) -> impl Iterator<Item = Tour> {
        self.best_tours_on(self.settings())
    }
}

impl<S: Runnable> Results<S> {
    /// No tours yet.
    pub(crate) fn new(plan: Plan) -> Self {
        Self { plan, tally: Tally::new(&plan.settings), kind: PhantomData }
    }

    /// The settings that were run.
    pub fn settings(&self) -> &S {
        S::within(&self.plan.settings).expect("results are made only from their own kind of settings")
    }

    /// How many tours were run: fewer than the settings say for a shard, or if `until` was met.
    pub fn tours(&self) -> u64 {
        self.tally.histogram.tours()
    }

    /// Each length that occurred, ascending, with its number of tours.
    pub fn histogram(&self) -> impl Iterator<Item = (u32, u64)> {
        self.tally.histogram.rows()
    }

    /// The mean length, if there are any tours.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings};
    ///
    /// assert_eq!(Batch::new(Settings::new(42)).run()?.mean_length(), Some(36.058));
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn mean_length(&self) -> Option<f64> {
        (self.tours() > 0).then(|| self.tally.histogram.mean())
    }

    /// The median, the deviation and the like, if there are any tours.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings};
    ///
    /// let summary = Batch::new(Settings::new(42)).run()?.summary().expect("there are tours");
    /// assert_eq!((summary.shortest, summary.longest), (8, 56));
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn summary(&self) -> Option<Summary> {
        Summary::of(&self.tally.histogram, self.plan.settings.are_random())
    }

    /// Each square's counts, in reading order, if [`Settings::by_square`] was set.
    ///
    /// ```
    /// use knight_batch::{Batch, Settings};
    ///
    /// let mut settings = Settings::new(42);
    /// settings.by_square = true;
    /// let results = Batch::new(settings).run()?;
    /// let corner = results.by_square().next().expect("the squares were counted");
    /// assert_eq!((corner.starts, corner.ends, corner.visits), (1000, 0, 1000));
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn by_square(&self) -> impl Iterator<Item = SquareCounts> {
        let Tally { starts, ends, visits, .. } = &self.tally;
        let places = self.places().zip(starts).zip(ends).zip(visits);
        let counts = places.map(|(((square, start), &ends), &visits)| SquareCounts {
            square,
            starts: start.tours,
            mean_length: (start.tours > 0).then(|| start.mean_length()),
            complete_tours: start.complete,
            ends,
            visits,
        });
        counts.filter(|counts| {
            self.plan.settings.finite().is_some_and(|settings| !settings.holes.contains(counts.square))
        })
    }

    /// In reading order. The unbounded board has none to tabulate.
    fn places(&self) -> impl Iterator<Item = Square> + Clone {
        self.plan.settings.finite().into_iter().flat_map(|settings| settings.board.places())
    }

    /// How many tours visited every square, the perfect ones included.
    pub fn complete_tours(&self) -> u64 {
        self.tally.complete
    }

    /// How many complete tours ended a move from their start.
    pub fn perfect_tours(&self) -> u64 {
        self.tally.perfect
    }

    /// `settings` are its own.
    pub(crate) fn best_tours_on(&self, settings: &Settings) -> impl Iterator<Item = Tour> + use<'_, S> {
        Replayer::new(settings.rules(), settings.seed)
            .tours(self.tally.best.iter().map(|outcome| outcome.number))
    }

    /// The squares that tours started on, in reading order, if the start was [`Start::All`].
    pub fn by_start(&self) -> impl Iterator<Item = StartCounts> + Clone {
        let is_all = self.plan.settings.finite().is_some_and(|settings| settings.start == Start::All);
        let starts = if is_all { &self.tally.starts[..] } else { &[] };
        let used = self.places().zip(starts).filter(|(_, start)| start.tours > 0);
        used.map(|(square, start)| StartCounts {
            square,
            tours: start.tours,
            total_length: start.total_length,
            mean_length: start.mean_length(),
            complete_tours: start.complete,
        })
    }

    pub(crate) fn covered(&self) -> Range<u64> {
        let first = self.plan.tours().start;
        first..first + self.tours()
    }

    /// Whether the tour of [`Settings::until`] was found.
    pub fn met_goal(&self) -> bool {
        self.tally.meeting_goal() > 0
    }

    /// False if there are tours still to run, as in a checkpoint or a run that was stopped.
    pub fn is_finished(&self) -> bool {
        self.met_goal() || self.covered().end >= self.plan.tours().end
    }

    /// The command that reproduces these results. The beginning of a batch is the whole of a
    /// shorter one.
    pub(crate) fn command(&self) -> CommandLine {
        let mut plan = self.plan;
        if plan.scope == Scope::Whole && !self.is_finished() {
            plan.settings = plan.settings.with_tours(self.tours());
        }
        plan.command()
    }

    /// These tours as the beginning of `batch`. It fails where [`Batch::resume`] would refuse them.
    pub fn continued_as(self, batch: Batch<S>) -> Result<Self> {
        let plan = batch.plan()?;
        plan.check_same_batch(&self.plan)?;
        if self.tours() > plan.settings.tours() {
            return Err(Error::new(format!(
                "it already covers {} tours, more than --tours {} asks for",
                self.tours(),
                plan.settings.tours()
            )));
        }
        Ok(Self { plan, ..self })
    }
}
