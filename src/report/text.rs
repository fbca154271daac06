//! The text report. Nothing here may change: `docs/files.md` promises these bytes.

use std::io::{self, Write};

use super::by_square;
use super::json::format_of;
use super::summary::{SummaryLine, summary};
use crate::batch::{Results, Scope};
use crate::chess::Tour;
use crate::histogram::Histogram;
use crate::render::percent;
use crate::render::table::write_aligned;

const LONGEST_BAR: u64 = 40;
/// Bars shrink once a table has over 10,000 rows, which keeps the largest report within 64 MiB.
const MOST_BAR_CHARACTERS: u64 = 400_000;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write_lengths_and_tours(results, out)?;
    if matches!(results.plan.scope, Scope::Replay(_)) {
        return Ok(());
    }
    write_starts(results, out)?;
    by_square::write_grids(results, out)
}

/// All but the tables by square.
pub(super) fn write_lengths_and_tours(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (format, command) = (format_of(results.settings()), results.command());
    writeln!(out, "Knight's tour report\nFormat: {format}\nCommand: {command}")?;
    if matches!(results.plan.scope, Scope::Replay(_)) {
        return results.best_tours().try_for_each(|tour| write_tour(&tour, out));
    }
    writeln!(out)?;
    let lines = summary(results, |count| count.to_string());
    let width = lines.iter().map(|line| line.label.len() + 1).max().unwrap_or(0);
    for SummaryLine { label, value, remark } in lines {
        let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
        writeln!(out, "{:width$} {value}{remark}", format!("{label}:"))?;
    }
    results.best_tours().try_for_each(|tour| write_tour(&tour, out))?;
    write_histogram(&results.tally.histogram, out)
}

fn write_tour(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nTour Number: {}", tour.number())?;
    writeln!(out, "Number of Moves: {}{}", tour.length(), tour.kind().remark())?;
    writeln!(out, "=====================================")?;
    tour.path.write_text(out)
}

fn write_histogram(histogram: &Histogram, out: &mut dyn Write) -> io::Result<()> {
    let Some(commonest) = histogram.rows().map(|(_, tours)| tours).max() else { return Ok(()) };
    let all = histogram.tours();
    let longest_bar = LONGEST_BAR.min(MOST_BAR_CHARACTERS / histogram.rows().count() as u64);
    let rows = histogram.rows().map(|(length, tours)| {
        let bar = "#".repeat((tours * longest_bar).div_ceil(commonest) as usize);
        [length.to_string(), tours.to_string(), percent(tours, all), bar]
    });
    writeln!(out)?;
    write_aligned(&["Length", "Tours", "Percent", ""], rows, out)
}

fn write_starts(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    if results.by_start().next().is_none() {
        return Ok(());
    }
    let rows = results.by_start().map(|start| {
        [
            results.settings().board.name(start.square),
            start.tours.to_string(),
            format!("{:.6}", start.mean_length),
            start.complete_tours.to_string(),
        ]
    });
    writeln!(out)?;
    write_aligned(&["Start", "Tours", "Mean length", "Complete"], rows, out)
}
