//! The page of a batch or a replay.

use std::io::{self, Write};

use super::summary::{SummaryLine, summary};
use super::text::MOST_RANGES;
use crate::batch::{Results, Scope};
use crate::chess::Graph;
use crate::render::chart::Bins;
use crate::render::numbers::with_decimals;
use crate::render::page::write_table;
use crate::render::svg::Setting;
use crate::render::{Page, chart, counted, grouped, heat_map, percent};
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
            write_heat_maps(results, &settings.graph(), &mut page.sections)?;
        }
    }
    page.write(out)
}

fn introduction(settings: &AnySettings) -> String {
    let ties =
        if settings.ties().are_fixed() { format!(" with --ties {}", settings.ties()) } else { String::new() };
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
            page.add_path(&heading, &tour.path, &format!("Tour {number}"))
        }
        AnySettings::Unbounded(settings) => {
            let trail = results.best_unbounded_tours(settings).next().expect("there is a best tour").trail();
            let out = &mut page.sections;
            writeln!(out, "<section>\n<h2>{heading}</h2>")?;
            trail.write(Setting::Page, out)?;
            let key = "It runs from red, through green, to blue, where it is trapped on the black dot.";
            writeln!(out, "<p class=\"note\">{}. {key}</p>\n</section>", trail.title())
        }
    }
}

fn write_summary<S: Runnable>(results: &Results<S>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section>\n<h2>Summary</h2>\n<dl>")?;
    for SummaryLine { label, value, remark } in summary(results, grouped) {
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
    let row = |lengths: String, tours: u64| [lengths, grouped(tours), percent(tours, all)];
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

/// The maps that these results have the counts for.
fn write_heat_maps<S: Runnable>(results: &Results<S>, graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let all = results.tours();
    let means = results.by_start().map(|start| {
        let (mean, tours) = (with_decimals(start.mean_length, 2, grouped), counted(start.tours, "tour"));
        (
            start.square,
            start.mean_length,
            format!("mean {mean} over {tours}, {} complete", grouped(start.complete_tours)),
        )
    });
    heat_map::write(graph, "Mean length by start", "", &means.collect::<Vec<_>>(), out)?;

    let share = |square, tours: u64| {
        (
            square,
            100.0 * tours as f64 / all as f64,
            format!("{}, or {}", counted(tours, "tour"), percent(tours, all)),
        )
    };
    if all == 0 {
        return Ok(());
    }
    let ends: Vec<_> = results.by_square().map(|counts| share(counts.square, counts.ends)).collect();
    heat_map::write(graph, "The share of tours that end on each square", "%", &ends, out)?;
    let visits: Vec<_> = results.by_square().map(|counts| share(counts.square, counts.visits)).collect();
    heat_map::write(graph, "The share of tours that visit each square", "%", &visits, out)
}
