//! The text report. `docs/files.md` promises these bytes.

use std::io::{self, Write};

use super::by_square;
use super::json::format_of;
use super::summary::{Medium, SummaryLine, summary};
use crate::batch::{Results, Scope, UnboundedTour};
use crate::chess::Tour;
use crate::histogram::Histogram;
use crate::render::chart::Bins;
use crate::render::percent;
use crate::render::table::write_aligned;
use crate::walk::{AnySettings, Runnable, Settings};

const LONGEST_BAR: u64 = 40;
/// Bars shrink once a table has over 10,000 rows, which keeps the largest report within 64 MiB.
const MOST_BAR_CHARACTERS: u64 = 400_000;
/// The lengths of the unbounded board are gathered into so many ranges at most.
pub(super) const MOST_RANGES: usize = 100;

pub(super) fn write<S: Runnable>(results: &Results<S>, out: &mut dyn Write) -> io::Result<()> {
    write_lengths_and_tours(results, out)?;
    match (&results.plan.settings, results.plan.scope) {
        (AnySettings::Unbounded(_), _) | (_, Scope::Replay(_)) => Ok(()),
        (AnySettings::Finite(settings), _) => {
            write_starts(results, settings, out)?;
            by_square::write_grids(results, settings, out)
        }
    }
}

/// All but the tables by square.
pub(super) fn write_lengths_and_tours<S: Runnable>(
    results: &Results<S>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (format, command) = (format_of(&results.plan.settings), results.command());
    writeln!(out, "Knight's tour report\nFormat: {format}\nCommand: {command}")?;
    // A replay has only its tour.
    let (is_batch, no_lengths) = (!matches!(results.plan.scope, Scope::Replay(_)), Histogram::default());
    let histogram = if is_batch { &results.tally.histogram } else { &no_lengths };
    if is_batch {
        write_summary(summary(results, Medium::Text), out)?;
    }
    match &results.plan.settings {
        AnySettings::Finite(settings) => {
            results.best_tours_on(settings).try_for_each(|tour| write_tour(&tour, out))?;
            write_lengths(histogram, out)
        }
        AnySettings::Unbounded(settings) => {
            results.best_unbounded_tours(settings).try_for_each(|tour| write_unbounded_tour(&tour, out))?;
            write_ranges(histogram, out)
        }
    }
}

fn write_summary(lines: Vec<SummaryLine>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    let width = lines.iter().map(|line| line.label.len() + 1).max().unwrap_or(0);
    for SummaryLine { label, value, remark } in lines {
        let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
        writeln!(out, "{:width$} {value}{remark}", format!("{label}:"))?;
    }
    Ok(())
}

fn write_tour(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nTour Number: {}", tour.number())?;
    writeln!(out, "Number of Moves: {}{}", tour.length(), tour.kind().remark())?;
    writeln!(out, "=====================================")?;
    tour.path.write_text(out)
}

fn write_unbounded_tour(tour: &UnboundedTour, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nTour Number: {}\nLength: {}\nEnd: {}", tour.number(), tour.length(), tour.end())
}

fn write_lengths(histogram: &Histogram, out: &mut dyn Write) -> io::Result<()> {
    write_bars(&["Length"], histogram.rows().map(|(length, tours)| ([length.into()], tours)), out)
}

fn write_ranges(histogram: &Histogram, out: &mut dyn Write) -> io::Result<()> {
    let Some((shortest, _)) = histogram.rows().next() else { return Ok(()) };
    let bins = Bins::at_most(MOST_RANGES, shortest, histogram.longest());
    let rows = bins.fill(histogram).into_iter().enumerate().map(|(index, tours)| (bins.range(index), tours));
    write_bars(&["From length", "To"], rows, out)
}

/// Each row has its lengths, which go under these `headings`, and its tours.
fn write_bars<const N: usize>(
    headings: &[&str; N],
    rows: impl Iterator<Item = ([u64; N], u64)> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let counts = rows.clone().map(|(_, tours)| tours);
    let Some(commonest) = counts.clone().max() else { return Ok(()) };
    let (all, longest_bar) =
        (counts.clone().sum(), LONGEST_BAR.min(MOST_BAR_CHARACTERS / counts.count() as u64));
    let rows = rows.map(|(lengths, tours)| {
        let bar = "#".repeat((tours * longest_bar).div_ceil(commonest) as usize);
        Vec::from_iter(lengths.iter().chain([&tours]).map(u64::to_string).chain([percent(tours, all), bar]))
    });
    writeln!(out)?;
    write_aligned(&[headings, &["Tours", "Percent", ""][..]].concat(), rows, out)
}

fn write_starts<S: Runnable>(
    results: &Results<S>,
    settings: &Settings,
    out: &mut dyn Write,
) -> io::Result<()> {
    if results.by_start().next().is_none() {
        return Ok(());
    }
    let rows = results.by_start().map(|start| {
        [
            settings.board.name(start.square),
            start.tours.to_string(),
            format!("{:.6}", start.mean_length),
            start.complete_tours.to_string(),
        ]
    });
    writeln!(out)?;
    write_aligned(&["Start", "Tours", "Mean length", "Complete"], rows, out)
}
