//! A sweep's batches, as a table. `docs/data.md` promises the text and the CSV.

use std::io::{self, Write};

use knight_batch::render::Cell::{Count, Decimal, Missing, Text};
use knight_batch::render::{Column, Table, write_json};
use knight_batch::{AnySettings, Histogram, Kind, Results, Summary};
use serde_json::json;

use crate::args::SweepPlan;

pub struct Sweep {
    pub plan: SweepPlan,
    pub rows: Vec<SweepRow>,
}

pub struct SweepRow {
    pub(super) settings: AnySettings,
    pub(super) summary: Summary,
    pub(super) complete: u64,
    /// For the chance of a complete tour.
    pub(super) interval: (f64, f64),
    perfect: u64,
    /// Kept for the first board only, because a thousand large ones would fill the memory.
    pub(super) histogram: Histogram,
}

/// `files::own` knows an earlier CSV by these keys, and by those of the two optional columns.
const COLUMNS: [Column<SweepRow>; 11] = [
    Column { key: "board", heading: "Board", cell: |row| Text(row.settings.board_name()) },
    Column { key: "start", heading: "Start", cell: |row| Text(row.settings.start_name()) },
    Column { key: "strategy", heading: "Strategy", cell: |row| Text(row.settings.strategy().to_string()) },
    Column { key: "tours", heading: "Tours", cell: |row| Count(row.summary.tours) },
    Column { key: "mean_length", heading: "Mean length", cell: |row| Decimal(row.summary.mean) },
    Column {
        key: "std_error",
        heading: "Std error",
        cell: |row| row.summary.standard_error().map_or(Missing, Decimal),
    },
    Column { key: "shortest", heading: "Shortest", cell: |row| Count(row.summary.shortest.into()) },
    Column { key: "median", heading: "Median", cell: |row| Count(row.summary.median.into()) },
    Column { key: "longest", heading: "Longest", cell: |row| Count(row.summary.longest.into()) },
    Column { key: "complete_tours", heading: "Complete", cell: |row| Count(row.complete) },
    Column { key: "perfect_tours", heading: "Perfect", cell: |row| Count(row.perfect) },
];

const PIECE: Column<SweepRow> =
    Column { key: "piece", heading: "Piece", cell: |row| Text(row.settings.piece().to_string()) };
const TIES: Column<SweepRow> =
    Column { key: "ties", heading: "Ties", cell: |row| Text(row.settings.ties().to_string()) };

impl Sweep {
    pub fn new(plan: SweepPlan) -> Self {
        Self { plan, rows: Vec::new() }
    }

    pub(super) fn add(&mut self, results: &Results<AnySettings>) {
        let Some(summary) = results.summary() else { return };
        let (settings, complete, perfect) =
            (*results.settings(), results.complete_tours(), results.perfect_tours());
        let interval = results.interval(Kind::Complete);
        let histogram = if self.rows.len() < self.plan.per_board {
            results.histogram().collect()
        } else {
            Histogram::default()
        };
        self.rows.push(SweepRow { settings, summary, complete, interval, perfect, histogram });
    }

    pub(super) fn columns(&self) -> Vec<Column<SweepRow>> {
        let (piece, ties) =
            (self.plan.has_several_pieces.then_some(PIECE), self.plan.has_several_ties.then_some(TIES));
        COLUMNS.into_iter().chain(piece).chain(ties).collect()
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Knight's tour sweep\nCommand: {}\n", self.plan.command)?;
        Table { columns: &self.columns(), rows: &self.rows }.write_text("n/a", out)
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        Table { columns: &self.columns(), rows: &self.rows }.write_csv(out)
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (command, seed) = (self.plan.command.to_string(), self.plan.seed.to_string());
        let rows = Table { columns: &self.columns(), rows: &self.rows };
        write_json(&json!({ "command": command, "seed": seed, "rows": rows }), out)
    }
}
