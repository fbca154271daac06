//! Takes both sides up to the cut, and splits them by their degrees on it, one vertex at a time. A
//! vertex with d edges on the left needs 2 - d on the right, so each split leaves three separate parts.

use num_bigint::BigUint;

use super::Unfit;
use super::budget::{Budget, Stop};
use super::cut::weight;
use super::join::join;
use super::key::Slot;
use super::parallel;
use super::schedule::Schedule;
use super::states::States;

/// About this much of a part's work is its own steps, and the rest is in the parts that it splits into.
const OWN_SHARE: f64 = 0.02;
/// A smaller part is not worth handing to another thread.
const LEAST_TASK_BYTES: usize = 16 << 10;

struct Part<'a, const N: usize> {
    /// The states of the left side, and of the right.
    sides: [States<'a, N>; 2],
    /// The left side's degrees at the first few vertices of the cut.
    degrees: Vec<u8>,
    /// This part's share of all the work, as far as can be told.
    share: f64,
    is_task: bool,
}

/// With counts of `N` limbs.
pub(super) fn count<const N: usize>(schedule: &Schedule, budget: &Budget) -> Result<BigUint, Stop> {
    // The frontier fills up for about two cuts' worth of squares on each side. Every step after those
    // costs about the same, and all the parts cost about as much as two cuts' worth again.
    let (steps, cut) = (schedule.stages[0][0].len() + schedule.stages[0][1].len(), schedule.stages.len());
    let share = (1.0 - 6.0 * cut as f64 / (steps + 2 * cut) as f64).max(0.0);
    let sides = [States::<N>::first(budget)?, States::first(budget)?];
    let mut part = Part { sides, degrees: Vec::new(), share: 1.0, is_task: false };
    part = part.after_stage(0, share, schedule, budget)?;
    part.count(schedule, budget)
}

impl<'a, const N: usize> Part<'a, N> {
    fn bytes(&self) -> usize {
        self.sides.iter().map(States::bytes).sum()
    }

    fn is_empty(&self) -> bool {
        self.sides.iter().any(|states| states.len() == 0)
    }

    /// The sides take turns, so that one with no state left ends the work on both.
    fn after_stage(
        mut self,
        stage: usize,
        own_share: f64,
        schedule: &Schedule,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let [left, right] = &schedule.stages[stage];
        let share = self.share * own_share / (left.len() + right.len()).max(1) as f64;
        for (time, side) in (0..left.len().max(right.len())).flat_map(|time| [(time, 0), (time, 1)]) {
            if let Some(step) = schedule.stages[stage][side].get(time)
                && !self.is_empty()
            {
                let before = std::mem::take(&mut self.sides[side]);
                budget.note(share);
                self.sides[side] = before.after(step, budget)?;
                self.share -= share;
            }
        }
        Ok(self)
    }

    fn count(self, schedule: &Schedule, budget: &'a Budget) -> Result<BigUint, Stop> {
        let stage = self.degrees.len() + 1;
        if self.is_empty() || stage == schedule.stages.len() {
            budget.note(self.share);
            return self.join(schedule);
        }
        let (bytes, is_task) = (self.bytes(), self.is_task);
        let parts = self.after_stage(stage, OWN_SHARE, schedule, budget)?.split(schedule, budget)?;
        let bytes = bytes.max(parts.iter().map(Self::bytes).sum());
        if bytes < LEAST_TASK_BYTES || !is_task && !budget.has_room_for_tasks(bytes) {
            return parts.into_iter().map(|part| part.count(schedule, budget)).sum();
        }
        // In turn, a part's later siblings wait in memory. They are charged as if they did here too,
        // so that what fits on several threads fits on one.
        let side_by_side = || {
            let _waiting = budget.charge(parts.iter().skip(1).map(Self::bytes).sum())?;
            let counts = parallel::map(parts, |part| Self { is_task: true, ..part }.count(schedule, budget))?;
            Ok(counts.into_iter().sum())
        };
        side_by_side()
            .map_err(|stop| if matches!(stop, Stop::Unfit(Unfit::Memory)) { Stop::Crowded } else { stop })
    }

    /// The largest comes first, so that a board that cannot fit shows it early.
    fn split(self, schedule: &Schedule, budget: &'a Budget) -> Result<Vec<Self>, Stop> {
        let Self { sides: [left, right], degrees, share, is_task } = self;
        let slot = degrees.len() as Slot + 1;
        let pairs = left.split(slot, budget)?.into_iter().zip(right.split(slot, budget)?.into_iter().rev());
        let part = |(degree, (left, right))| Self {
            sides: [left, right],
            degrees: [&degrees[..], &[degree]].concat(),
            share,
            is_task,
        };
        let mut parts: Vec<Self> = (0..)
            .zip(pairs)
            .map(part)
            .filter(|part| !part.is_empty() && weight(&schedule.mirrors, &part.degrees) > 0)
            .collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.bytes()));

        let bytes: usize = parts.iter().map(Self::bytes).sum();
        parts.iter_mut().for_each(|part| part.share *= part.bytes() as f64 / bytes as f64);
        if parts.is_empty() {
            budget.note(share);
        }
        Ok(parts)
    }

    fn join(self, schedule: &Schedule) -> Result<BigUint, Stop> {
        if self.is_empty() {
            return Ok(BigUint::ZERO);
        }
        let ends: Vec<Slot> =
            (1..).zip(&self.degrees).filter(|&(_, &degree)| degree == 1).map(|(slot, _)| slot).collect();
        let [mut left, mut right] = self.sides.each_ref().map(States::to_vec);
        Ok(join(&mut left, &mut right, &ends)? * weight(&schedule.mirrors, &self.degrees))
    }
}
