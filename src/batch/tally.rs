//! What is kept of many tours.

use std::cmp::Reverse;
use std::ops::Range;

use super::Collector;
use crate::chess::{Kind, Size, Square};
use crate::histogram::Histogram;
use crate::kernel::{BySquare, Outcome, Sink};
use crate::walk::{AnySettings, Goal, Start, UnboundedSettings};

/// The tours from one start square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct StartTally {
    pub(crate) tours: u64,
    /// It cannot overflow, because 10^15 tours of at most 10,000 squares fit.
    pub(crate) total_length: u64,
    pub(crate) complete: u64,
}

impl StartTally {
    pub(crate) fn mean_length(&self) -> f64 {
        self.total_length as f64 / self.tours as f64
    }

    fn merge(&mut self, other: &Self) {
        self.tours += other.tours;
        self.total_length += other.total_length;
        self.complete += other.complete;
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) histogram: Histogram,
    /// Perfect tours included.
    pub(crate) complete: u64,
    pub(crate) perfect: u64,
    /// Best first.
    pub(crate) best: Vec<Outcome>,
    /// By place in reading order for `--start all` or `--by-square`, and otherwise empty.
    pub(crate) starts: Vec<StartTally>,
    /// By place too, but only for `--by-square`.
    pub(crate) ends: Vec<u64>,
    pub(crate) visits: Vec<u64>,
    /// The board, if `starts` are counted.
    board: Option<Size>,
    top: usize,
    until: Option<Goal>,
}

/// Sorts better tours first: longer, then perfect before complete, then earlier.
pub(crate) fn rank(outcome: &Outcome) -> impl Ord + use<> {
    (Reverse(outcome.length), Reverse(outcome.kind()), outcome.number)
}

impl Tally {
    pub(crate) fn new(settings: &AnySettings) -> Self {
        let by_square =
            settings.finite().filter(|settings| settings.by_square).map(|settings| settings.board);
        let by_start =
            settings.finite().filter(|settings| settings.start == Start::All).map(|settings| settings.board);
        let places = |board: Option<Size>| board.map_or(0, Size::area) as usize;
        Self {
            histogram: Histogram::default(),
            complete: 0,
            perfect: 0,
            best: Vec::new(),
            starts: vec![StartTally::default(); places(by_start.or(by_square))],
            ends: vec![0; places(by_square)],
            visits: vec![0; places(by_square)],
            board: by_start.or(by_square),
            top: settings.top(),
            until: settings.finite().and_then(|settings| settings.until),
        }
    }

    /// The first tour that reached the limit of the unbounded board. Those after it may be missing.
    pub(crate) fn too_long(&self) -> Option<u64> {
        let best = self.best.first()?;
        (best.length >= UnboundedSettings::LENGTH_LIMIT).then_some(best.number)
    }

    #[inline(always)]
    fn add_to_start(&mut self, start: Option<Square>, tours: StartTally) {
        if let Some((board, start)) = self.board.zip(start) {
            self.starts[board.index(start)].merge(&tours);
        }
    }

    /// How many tours are of the kind that ends the batch.
    pub(crate) fn meeting_goal(&self) -> u64 {
        match self.until {
            None => 0,
            Some(Goal::Complete) => self.complete,
            Some(Goal::Perfect) => self.perfect,
        }
    }

    #[inline]
    fn consider(&mut self, outcome: Outcome) {
        if self
            .best
            .get(self.top - 1)
            .is_none_or(|worst| outcome.length >= worst.length && rank(&outcome) < rank(worst))
        {
            self.promote(outcome);
        }
    }

    #[cold]
    fn promote(&mut self, outcome: Outcome) {
        let place = self.best.partition_point(|kept| rank(kept) < rank(&outcome));
        self.best.insert(place, outcome);
        self.best.truncate(self.top);
    }
}

impl Collector for Tally {
    fn merge(&mut self, other: Self) {
        self.histogram.merge(&other.histogram);
        self.complete += other.complete;
        self.perfect += other.perfect;
        other.best.iter().for_each(|&outcome| self.consider(outcome));
        self.starts.iter_mut().zip(&other.starts).for_each(|(ours, theirs)| ours.merge(theirs));
        for (ours, theirs) in [(&mut self.ends, other.ends), (&mut self.visits, other.visits)] {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
        }
    }

    fn end_chunk(&mut self, _: Range<u64>) -> bool {
        self.meeting_goal() == 0 && self.too_long().is_none()
    }
}

impl Sink for Tally {
    fn notable_length(&self, first: u64) -> u32 {
        let worst = self.best.get(self.top - 1);
        // A tie goes to the earlier tour.
        worst.map_or(0, |worst| worst.length + u32::from(worst.number < first))
    }

    #[inline(always)]
    fn record(&mut self, outcome: Outcome) {
        let complete = u64::from(outcome.kind() >= Kind::Complete);
        self.histogram.add(outcome.length, 1);
        self.complete += complete;
        self.perfect += u64::from(outcome.kind() == Kind::Perfect);
        self.consider(outcome);
        self.add_to_start(
            outcome.start(),
            StartTally { tours: 1, total_length: outcome.length.into(), complete },
        );
    }

    #[inline]
    fn count(&mut self, start: Option<Square>, length: u32, tours: u64) {
        self.add_to_start(start, StartTally { tours, total_length: tours * u64::from(length), complete: 0 });
        self.histogram.add(length, tours);
    }

    fn by_square(&mut self) -> Option<BySquare<'_>> {
        (!self.ends.is_empty()).then_some(BySquare { ends: &mut self.ends, visits: &mut self.visits })
    }
}
