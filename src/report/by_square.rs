//! Where tours start, end and visit, as text and CSV. `docs/data.md` promises these bytes.

use std::io::{self, Write};

use crate::batch::{Results, SquareCounts};
use crate::chess::Square;
use crate::render::table::write_csv;
use crate::walk::{Runnable, Settings};

/// Two boards of percentages, if the squares were counted.
pub(super) fn write_grids<S: Runnable>(
    results: &Results<S>,
    settings: &Settings,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (tally, all) = (&results.tally, results.tours() as f64);
    if !settings.by_square || results.tours() == 0 {
        return Ok(());
    }
    write_grid(settings, "Ends: the percentage of tours that end on each square", &tally.ends, all, out)?;
    write_grid(settings, "Visits: the percentage of tours that visit each square", &tally.visits, all, out)
}

fn write_grid(
    settings: &Settings,
    title: &str,
    counts: &[u64],
    all: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (board, width) = (settings.board, settings.board.rows().to_string().len());
    writeln!(out, "\n{title}")?;
    for row in 0..board.rows() {
        write!(out, "{:>width$}", board.rows() - row)?;
        for place in (0..board.cols()).map(|col| Square::new(row, col)) {
            if settings.holes.contains(place) {
                write!(out, " {:>7}", ".")?;
            } else {
                write!(out, " {:7.3}", 100.0 * counts[board.index(place)] as f64 / all)?;
            }
        }
        writeln!(out)?;
    }
    let files: String = (0..board.cols()).map(|col| format!(" {:>7}", Square::file_name(col))).collect();
    writeln!(out, "{:width$}{files}", "")
}

impl<S: Runnable> Results<S> {
    /// Writes a CSV with a row for each of [`Self::by_square`].
    pub fn write_square_csv(&self, out: impl Write) -> io::Result<()> {
        let board = self.plan.settings.finite().map(|settings| settings.board);
        let row = |counts: SquareCounts| {
            [
                board.expect("only a finite board has counts by square").name(counts.square),
                counts.square.row.to_string(),
                counts.square.col.to_string(),
                counts.starts.to_string(),
                counts.mean_length.map(|mean| format!("{mean:.6}")).unwrap_or_default(),
                counts.complete_tours.to_string(),
                counts.ends.to_string(),
                counts.visits.to_string(),
            ]
        };
        let headings = ["square", "row", "col", "starts", "mean_length", "complete_tours", "ends", "visits"];
        write_csv(&headings, self.by_square().map(row), out)
    }
}
