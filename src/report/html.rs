//! The page of a batch or a replay.

use std::io::{self, Write};

use super::maps;
use super::summary::{Medium, SummaryLine, summary};
use super::text::MOST_RANGES;
use crate::batch::{Results, Scope};
use crate::render::chart::Bins;
use crate::render::page::write_table;
use crate::render::svg::{SHADES_IN_WORDS, Setting};
use crate::render::{Measured, Page, chart, counted, grouped};
use crate::walk::{AnySettings, Runnable};

/// With more different lengths than this, their table gathers them into ranges.
const MOST_TABLE_ROWS: usize = 1000;

pub(super) fn write<S: Runnable>(results: &Results<S>, out: &mut dyn Write) -> io::Result<()> {
    let settings = &results.plan.settings;
    let title = counted(results.tours(), &format!("{}’s tour", settings.piece().noun()));
    let mut page = Page::new(&title, &introduction(settings), results.command());
    add_best_tour(results, &mut page)?;
    if !matches!(results.plan.scope, Scope::Replay(_)) {
        write_summary(results, &mut page.sections)?;
        page.add_wide("Tours by length", |out| write_lengths(results, out))?;
        if let Some(settings) = settings.finite() {
            maps::write(results, &settings.graph(), &mut page.sections)?;
        }
    }
    page.write(out)
}

fn introduction(settings: &AnySettings) -> String {
    let ties = settings.ties().remark();
    let place = match settings {
        AnySettings::Finite(finite) => {
            format!("from {} on {}", finite.start.in_words(finite.board), finite.graph())
        }
        AnySettings::Unbounded(_) => "on the unbounded board".into(),
    };
    let (strategy, piece) = (settings.strategy(), settings.piece().noun());
    format!(
        "Strategy {strategy}{ties}, {place}. The {piece} walks until every square in reach has been visited."
    )
}

fn add_best_tour<S: Runnable>(results: &Results<S>, page: &mut Page) -> io::Result<()> {
    let Some(best) = results.tally.best.first() else { return Ok(()) };
    let (number, squares) = (grouped(best.number), counted(best.length.into(), "square"));
    let lead = if matches!(results.plan.scope, Scope::Replay(_)) { "Tour" } else { "The best: tour" };
    let heading = format!("{lead} {number}, with {squares}{}", best.kind().remark());
    match &results.plan.settings {
        AnySettings::Finite(settings) => {
            let tour = results.best_tours_on(settings).next().expect("there is a best tour");
            page.add_walk(&heading, &tour.path, &settings.rules(), &format!("Tour {number}"))
        }
        AnySettings::Unbounded(settings) => {
            let trail = results.best_unbounded_tours(settings).next().expect("there is a best tour").trail();
            let out = &mut page.sections;
            writeln!(out, "<section class=\"picture\">\n<h2>{heading}</h2>")?;
            trail.write(Setting::Page, out)?;
            writeln!(out, "<p class=\"note about\">{}. {SHADES_IN_WORDS}</p>\n</section>", trail.title())
        }
    }
}

fn write_summary<S: Runnable>(results: &Results<S>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section>\n<h2>Summary</h2>\n<dl>")?;
    for SummaryLine { label, value, remark } in summary(results, Medium::Page) {
        let remark = remark.map(|remark| format!(r#"<dd class="note">{remark}</dd>"#)).unwrap_or_default();
        writeln!(out, "<div><dt>{label}</dt><dd>{value}</dd>{remark}</div>")?;
    }
    let kinds = match results.plan.settings {
        AnySettings::Finite(_) => {
            "A complete tour visits them all; a perfect one also ends one move from its start."
        }
        AnySettings::Unbounded(_) => "The moves are one fewer.",
    };
    writeln!(out, "</dl>\n<p class=\"note\">A length counts the squares visited. {kinds}</p>")?;
    let best = &results.tally.best;
    if best.len() > 1 {
        let rows =
            best.iter().map(|best| [grouped(best.number), grouped(best.length), best.kind().name().into()]);
        write_folded_table(
            &format!("The {} best tours", best.len()),
            ["Tour", "Length", "Ending"],
            rows,
            out,
        )?;
    }
    writeln!(out, "</section>")
}

fn write_lengths<S: Runnable>(results: &Results<S>, out: &mut dyn Write) -> io::Result<()> {
    let (histogram, all) = (&results.tally.histogram, results.tours());
    chart::write(histogram, results.plan.settings.square_count(), out)?;
    let percent = |tours| Measured::share(tours, all, results.plan.settings.are_random()).times(100.0);
    let row = |lengths: String, tours: u64| [lengths, grouped(tours), format!("{}%", percent(tours))];
    let rows: Vec<_> = match histogram.rows().next() {
        Some((shortest, _)) if histogram.row_count() > MOST_TABLE_ROWS => {
            let bins = Bins::at_most(MOST_RANGES, shortest, histogram.longest());
            let ranges = bins.fill(histogram).into_iter().enumerate();
            ranges.map(|(index, tours)| row(bins.range(index).map(grouped).join(" to "), tours)).collect()
        }
        _ => histogram.rows().map(|(length, tours)| row(grouped(length), tours)).collect(),
    };
    write_folded_table("The numbers", ["Length", "Tours", "Percent"], rows.into_iter(), out)
}

fn write_folded_table(
    summary: &str,
    headings: [&str; 3],
    rows: impl Iterator<Item = [String; 3]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "<details><summary>{summary}</summary>")?;
    write_table(&headings, rows, out)?;
    writeln!(out, "</details>")
}
