//! The JSON, field by field. The bytes of each released format are promised, so a new key needs a new format.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::settings::{SavedSettings, format_of};
use super::squares::Squares;
use crate::batch::{Results, Scope};
use crate::kernel::Ends;
use crate::render::{first_difference, in_memory, rounded, write_json};
use crate::walk::{Runnable, Settings};

/// What a file was written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Report,
    Shard,
    Checkpoint,
    Replay,
}

impl Role {
    pub(crate) fn of_finished(scope: Scope) -> Self {
        match scope {
            Scope::Whole => Self::Report,
            Scope::Shard(_) => Self::Shard,
            Scope::Replay(_) => Self::Replay,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Report => "report",
            Self::Shard => "shard",
            Self::Checkpoint => "checkpoint",
            Self::Replay => "replay",
        }
    }
}

/// A saved report, shard, checkpoint or replay, as its JSON has it. Unlike [`Results`], it may be wrong,
/// so it can be compared with what a fresh run gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub(super) format: u64,
    #[serde(rename = "type")]
    pub(super) role: Role,
    pub(super) settings: SavedSettings,
    pub(super) covers: Covers,
    pub(super) summary: Option<SavedSummary>,
    pub(super) complete_tours: u64,
    pub(super) perfect_tours: u64,
    pub(super) histogram: Vec<LengthRow>,
    pub(super) starts: Vec<StartRow>,
    /// Not in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) squares: Option<Vec<SquareRow>>,
    pub(super) best_tours: Vec<BestTour>,
    pub(super) checksum: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Covers {
    pub(super) shard: Option<String>,
    pub(super) first: u64,
    pub(super) tours: u64,
}

/// For the reader's convenience. It follows from the histogram, and is only ever compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSummary {
    mean_length: f64,
    std_error: Option<f64>,
    std_deviation: Option<f64>,
    shortest: u32,
    median: u32,
    longest: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LengthRow {
    pub(super) length: u32,
    pub(super) tours: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StartRow {
    pub(super) start: String,
    pub(super) tours: u64,
    pub(super) total_length: u64,
    mean_length: f64,
    pub(super) complete_tours: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SquareRow {
    square: String,
    pub(super) starts: u64,
    pub(super) total_length: u64,
    mean_length: Option<f64>,
    pub(super) complete_tours: u64,
    pub(super) ends: u64,
    pub(super) visits: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BestTour {
    pub(super) number: u64,
    pub(super) length: u32,
    pub(super) kind: String,
    /// Only on the unbounded board, which has no `squares`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    end: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    squares: Option<Squares>,
}

impl Document {
    pub(crate) fn new<S: Runnable>(results: &Results<S>, role: Role) -> Self {
        let (settings, tally) = (&results.plan.settings, &results.tally);
        let best_tours = tally.best.iter().map(|best| BestTour {
            number: best.number,
            length: best.length,
            kind: best.kind().name().into(),
            end: if let Ends::Unbounded { end } = best.ends { Some(end.to_string()) } else { None },
            squares: None,
        });
        let mut document = Self {
            format: format_of(settings),
            role,
            settings: SavedSettings::new(settings),
            covers: Covers {
                shard: results.plan.shard().map(|shard| shard.to_string()),
                first: results.covered().start,
                tours: results.tours(),
            },
            summary: results.summary().map(|summary| SavedSummary {
                mean_length: rounded(summary.mean),
                std_error: summary.standard_error().map(rounded),
                std_deviation: summary.deviation.map(rounded),
                shortest: summary.shortest,
                median: summary.median,
                longest: summary.longest,
            }),
            complete_tours: tally.complete,
            perfect_tours: tally.perfect,
            histogram: results.histogram().map(|(length, tours)| LengthRow { length, tours }).collect(),
            starts: Vec::new(),
            squares: (format_of(settings) >= 2).then(Vec::new),
            best_tours: best_tours.collect(),
            checksum: String::new(),
        };
        if let Some(settings) = settings.finite() {
            document.add_squares(results, settings);
        }
        document.checksum = document.checksum_of_values();
        document
    }

    /// Fills in all that names a square of a finite board.
    fn add_squares<S: Runnable>(&mut self, results: &Results<S>, settings: &Settings) {
        let board = settings.board;
        self.starts.extend(results.by_start().map(|start| StartRow {
            start: board.name(start.square),
            tours: start.tours,
            total_length: start.total_length,
            mean_length: rounded(start.mean_length),
            complete_tours: start.complete_tours,
        }));
        if let Some(rows) = &mut self.squares {
            rows.extend(results.by_square().map(|counts| SquareRow {
                square: board.name(counts.square),
                starts: counts.starts,
                total_length: results.tally.starts[board.index(counts.square)].total_length,
                mean_length: counts.mean_length.map(rounded),
                complete_tours: counts.complete_tours,
                ends: counts.ends,
                visits: counts.visits,
            }));
        }
        if matches!(self.role, Role::Report | Role::Replay) {
            for (best, tour) in self.best_tours.iter_mut().zip(results.best_tours_on(settings)) {
                best.squares = Some(Squares(board.names(tour.squares())));
            }
        }
    }

    /// These results as a checkpoint, even if they are finished.
    pub fn checkpoint(results: &Results<impl Runnable>) -> Self {
        Self::new(results, Role::Checkpoint)
    }

    /// What it was written as: `report`, `shard`, `checkpoint` or `replay`.
    pub fn role(&self) -> &'static str {
        self.role.name()
    }

    /// If it is a checkpoint, how many tours it says that it has.
    pub fn tours_of_checkpoint(&self) -> Option<u64> {
        (self.role == Role::Checkpoint).then_some(self.covers.tours)
    }

    /// Writes it as JSON.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        write_json(self, out)
    }

    /// SHA-256 of the values that are read back, in the file's order, each followed by a newline.
    pub(super) fn checksum_of_values(&self) -> String {
        let mut hash = Sha256::new();
        let mut add =
            |values: &[&dyn ToString]| values.iter().for_each(|value| hash.update(value.to_string() + "\n"));
        add(&[&self.format, &self.role.name()]);
        self.settings.values().iter().for_each(|value| add(&[value]));
        add(&[
            &self.covers.shard.as_deref().unwrap_or("null"),
            &self.covers.first,
            &self.covers.tours,
            &self.complete_tours,
            &self.perfect_tours,
        ]);
        self.histogram.iter().for_each(|row| add(&[&row.length, &row.tours]));
        self.starts
            .iter()
            .for_each(|row| add(&[&row.start, &row.tours, &row.total_length, &row.complete_tours]));
        for row in self.squares.iter().flatten() {
            add(&[&row.square, &row.starts, &row.total_length, &row.complete_tours, &row.ends, &row.visits]);
        }
        for best in &self.best_tours {
            add(&[&best.number, &best.length, &best.kind]);
            best.end.iter().for_each(|end| add(&[end]));
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The first value that is not what `results` give, however the file was spaced or ordered, as a
    /// line for what was expected and one for what was found.
    pub fn difference_from(&self, results: &Results<impl Runnable>) -> Option<String> {
        // Any file but a checkpoint claims the whole of its scope.
        let role =
            if self.role == Role::Checkpoint { self.role } else { Role::of_finished(results.plan.scope) };
        let expected = &Self::new(results, role);
        let laid_out = |document| in_memory(|out| write_json(document, out));
        if self == expected {
            return None;
        }
        first_difference(&laid_out(expected), &laid_out(self)).map(|(_, difference)| difference)
    }
}
