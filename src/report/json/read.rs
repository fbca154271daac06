//! Reading a document back, trusting nothing in it.

use std::ops::Range;

use serde::Deserialize;

use super::document::BestTour;
use super::settings::NEWEST_FORMAT;
use super::{Document, Role};
use crate::batch::{Batch, Plan, Results, Scope, StartTally, Tally, rank};
use crate::chess::Kind;
use crate::error::{Error, Result};
use crate::kernel::{Outcome, Replayer, unbounded};
use crate::text::excerpt;
use crate::walk::{AnySettings, Runnable, Settings, Start, UnboundedSettings};

fn require(holds: bool, otherwise: &str) -> Result<()> {
    holds.then_some(()).ok_or_else(|| Error::new(format!("it is damaged: {otherwise}")))
}

/// Wide enough that no file's counts can overflow it.
fn sum<Row>(rows: &[Row], value: impl Fn(&Row) -> u64) -> u128 {
    rows.iter().map(|row| u128::from(value(row))).sum()
}

impl Document {
    /// Reads the JSON, and checks only its shape.
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }

        let unreadable = |cause: &str| {
            Error::new(format!("it is damaged, or not knight-batch's JSON: {}", excerpt(cause, 250)))
        };
        if !json.trim_start().starts_with('{') {
            return Err(unreadable(if json.trim().is_empty() {
                "it is empty"
            } else {
                "it does not begin with '{'"
            }));
        }
        // The version comes first, because a newer format may have any shape.
        let version: Version = serde_json::from_str(json).map_err(|error| unreadable(&error.to_string()))?;
        Self::check_format(version.format)?;
        serde_json::from_str(json).map_err(|error| unreadable(&error.to_string()))
    }

    /// Fails unless this release reads the format with this number.
    pub fn check_format(format: u64) -> Result<()> {
        match format {
            1..=NEWEST_FORMAT => Ok(()),
            0 => require(false, "there is no format 0"),
            _ => Err(Error::new(format!(
                "it has format {format}, newer than the format {NEWEST_FORMAT} that this release reads; upgrade knight-batch"
            ))),
        }
    }

    /// The run that the document says it comes from, which must be on a finite board.
    pub fn batch(&self) -> Result<Batch> {
        self.batch_of()
    }

    /// Like [`Self::batch`], for any kind of settings.
    pub fn batch_of<S: Runnable>(&self) -> Result<Batch<S>> {
        Ok(self.without_tours()?.batch())
    }

    fn without_tours<S: Runnable>(&self) -> Result<Results<S>> {
        let plan = self.plan()?;
        let other_kind = || {
            Error::new(format!("it is for --board {}, which is not taken here", plan.settings.board_name()))
        };
        S::within(&plan.settings).map(|_| Results::new(plan)).ok_or_else(other_kind)
    }

    fn plan(&self) -> Result<Plan> {
        let plan = || {
            let scope = match &self.covers.shard {
                _ if self.role == Role::Replay => Scope::Replay(self.covers.first),
                Some(shard) => Scope::Shard(shard.parse()?),
                None => Scope::Whole,
            };
            Plan::new(self.settings.parse()?, scope)
        };
        plan().map_err(|error| Error::new(format!("its settings are damaged: {error}")))
    }

    /// The results, once they have passed every check short of running the tours again. They must be of a finite board.
    pub fn results(&self) -> Result<Results> {
        self.results_of()
    }

    /// Like [`Self::results`], for any kind of settings.
    pub fn results_of<S: Runnable>(&self) -> Result<Results<S>> {
        let mut results = self.without_tours()?;
        self.read_counts(&mut results)?;
        if let AnySettings::Finite(settings) = results.plan.settings {
            self.read_squares(&settings, &mut results.tally)?;
            self.read_starts(&settings, results.covered(), &mut results.tally)?;
        }
        self.read_best_tours(&mut results)?;
        require(self.checksum == self.checksum_of_values(), "its checksum does not match its values")?;

        let is_whole = results.is_finished() && self.role == Role::of_finished(results.plan.scope);
        require(
            is_whole || self.role == Role::Checkpoint,
            &format!("it is not a finished {}", self.role.name()),
        )?;
        match self.difference_from(&results) {
            Some(difference) => {
                Err(Error::new(format!("it is damaged: a value does not follow from the rest\n{difference}")))
            }
            None => Ok(results),
        }
    }

    fn read_counts(&self, results: &mut Results<impl Runnable>) -> Result<()> {
        let (planned, squares) = (results.plan.tours(), results.plan.settings.square_count());
        let longest = squares.unwrap_or(UnboundedSettings::LENGTH_LIMIT - 1);
        require(
            self.covers.first == planned.start && self.covers.tours <= planned.end - planned.start,
            "it covers tours outside its settings",
        )?;
        require(
            self.histogram.iter().all(|row| (1..=longest).contains(&row.length)),
            "a length does not fit the board",
        )?;
        require(
            sum(&self.histogram, |row| row.tours) == self.covers.tours.into(),
            "its histogram does not add up to the tours it covers",
        )?;

        let tally = &mut results.tally;
        tally.histogram = self.histogram.iter().map(|row| (row.length, row.tours)).collect();
        (tally.complete, tally.perfect) = (self.complete_tours, self.perfect_tours);
        require(
            tally.complete == squares.map_or(0, |squares| tally.histogram.count(squares))
                && tally.perfect <= tally.complete,
            "its counts of complete and perfect tours do not fit its histogram",
        )
    }

    fn read_squares(&self, settings: &Settings, tally: &mut Tally) -> Result<()> {
        let rows = self.squares.as_deref().unwrap_or_default();
        if !settings.by_square {
            return Ok(());
        }
        let (graph, tours) = (settings.graph(), self.covers.tours);
        let adds_up = rows.len() == graph.square_count() as usize
            && [sum(rows, |row| row.starts), sum(rows, |row| row.ends)] == [tours.into(); 2]
            && [sum(rows, |row| row.total_length), sum(rows, |row| row.visits)]
                == [tally.histogram.total_length(); 2]
            && sum(rows, |row| row.complete_tours) == self.complete_tours.into();
        require(adds_up, "its table of squares does not add up")?;
        for (square, row) in graph.squares().zip(rows) {
            let fits = (row.starts.max(row.ends).max(self.complete_tours)..=tours).contains(&row.visits)
                && (row.starts..=row.starts * rows.len() as u64).contains(&row.total_length)
                && row.complete_tours <= row.starts
                && (settings.start != Start::Square(square) || row.starts == tours);
            require(
                fits,
                &format!(
                    "its row for square {} does not fit the tours it covers",
                    settings.board.name(square)
                ),
            )?;
            let place = settings.board.index(square);
            tally.starts[place] = StartTally {
                tours: row.starts,
                total_length: row.total_length,
                complete: row.complete_tours,
            };
            (tally.ends[place], tally.visits[place]) = (row.ends, row.visits);
        }
        Ok(())
    }

    fn read_starts(&self, settings: &Settings, covered: Range<u64>, tally: &mut Tally) -> Result<()> {
        if settings.start != Start::All {
            return Ok(());
        }
        let graph = settings.graph();
        let adds_up = sum(&self.starts, |row| row.tours) == self.covers.tours.into()
            && sum(&self.starts, |row| row.total_length) == tally.histogram.total_length()
            && sum(&self.starts, |row| row.complete_tours) == self.complete_tours.into();
        require(adds_up, "its table of starts does not add up")?;
        let (board, squares): (_, Vec<_>) = (graph.size(), graph.squares().collect());
        let count = squares.len() as u64;
        for row in &self.starts {
            let turn = board.square(&row.start).ok().and_then(|square| squares.binary_search(&square).ok());
            let turn = turn.ok_or_else(|| {
                Error::new(format!("it is damaged: '{}' is not a square", excerpt(&row.start, 20)))
            })?;
            let square = squares[turn];
            let started_before = |tour: u64| (tour - 1 + count - 1 - turn as u64) / count;
            let tours = started_before(covered.end) - started_before(covered.start);
            let fits = row.tours == tours && row.complete_tours <= tours && row.total_length <= tours * count;
            require(
                fits,
                &format!("its row for start {} does not fit the tours it covers", board.name(square)),
            )?;
            tally.starts[board.index(square)] =
                StartTally { tours, total_length: row.total_length, complete: row.complete_tours };
        }
        Ok(())
    }

    fn read_best_tours(&self, results: &mut Results<impl Runnable>) -> Result<()> {
        const MISFIT: &str = "its best tours do not fit its counts";
        let (settings, covered, saved) = (results.plan.settings, results.covered(), &self.best_tours);
        let longest_first =
            results.tally.histogram.rows().rev().flat_map(|(length, tours)| (0..tours).map(move |_| length));
        let fit = longest_first.take(settings.top()).eq(saved.iter().map(|best| best.length))
            && saved.iter().all(|best| covered.contains(&best.number));
        require(fit, MISFIT)?;

        let numbers = saved.iter().map(|best| best.number);
        let best: Vec<Outcome> = match &settings {
            AnySettings::Finite(finite) => Replayer::new(finite.rules(), finite.seed)
                .tours(numbers)
                .map(|tour| Outcome::from(&tour))
                .collect(),
            AnySettings::Unbounded(plane) => {
                numbers.map(|number| unbounded::outcome(plane, number)).collect()
            }
        };
        for (replayed, BestTour { number, length, kind, .. }) in best.iter().zip(saved) {
            require(
                (replayed.length, replayed.kind().name()) == (*length, kind),
                &format!("tour {number} does not replay as a {} tour of length {length}", excerpt(kind, 20)),
            )?;
        }
        let perfect = best.iter().filter(|best| best.kind() == Kind::Perfect).count() as u64;
        require(
            perfect == self.perfect_tours.min(settings.top() as u64)
                && best.is_sorted_by(|a, b| rank(a) < rank(b)),
            MISFIT,
        )?;
        require(
            !results.met_goal() || results.tally.meeting_goal() == 1 && best[0].number + 1 == covered.end,
            "it runs on past the tour that met --until",
        )?;
        results.tally.best = best;
        Ok(())
    }
}
