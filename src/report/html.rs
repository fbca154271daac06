//! The page of a batch or a replay.

use std::io::{self, Write};

use super::summary::{SummaryLine, summary};
use crate::batch::{Results, Scope};
use crate::render::numbers::with_decimals;
use crate::render::page::write_table;
use crate::render::{Page, chart, counted, grouped, heat_map, percent};

/// Beyond this the table of lengths is left to the CSV.
const MOST_TABLE_ROWS: usize = 1000;

pub(super) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (settings, is_replay) = (results.settings(), matches!(results.plan.scope, Scope::Replay(_)));
    let piece = settings.piece.noun();
    let ties =
        if settings.ties.are_fixed() { format!(" with --ties {}", settings.ties) } else { String::new() };
    let introduction = format!(
        "Strategy {}{ties}, from {} on {}. The {piece} walks until every square in reach has been visited.",
        settings.strategy,
        settings.start.in_words(settings.board),
        settings.graph()
    );
    let mut page =
        Page::new(&counted(results.tours(), &format!("{piece}’s tour")), &introduction, results.command());
    if let Some(tour) = results.best_tours().next() {
        let (number, squares) = (grouped(tour.number()), counted(tour.length().into(), "square"));
        let lead = if is_replay { "Tour" } else { "The best: tour" };
        let heading = format!("{lead} {number}, with {squares}{}", tour.kind().remark());
        page.add_path(&heading, &tour.path, &format!("Tour {number}"))?;
    }
    if !is_replay {
        write_summary(results, &mut page.sections)?;
        page.add_wide("Tours by length", |out| write_lengths(results, out))?;
        write_heat_maps(results, &mut page.sections)?;
    }
    page.write(out)
}

fn write_summary(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section>\n<h2>Summary</h2>\n<dl>")?;
    for SummaryLine { label, value, remark } in summary(results, grouped) {
        let remark = remark.map(|remark| format!(r#"<dd class="note">{remark}</dd>"#)).unwrap_or_default();
        writeln!(out, "<div><dt>{label}</dt><dd>{value}</dd>{remark}</div>")?;
    }
    writeln!(
        out,
        "</dl>\n<p class=\"note\">A length counts the squares visited. A complete tour visits them all; a perfect one also ends one move from its start.</p>"
    )?;
    let best = &results.tally.best;
    if best.len() > 1 {
        let rows =
            best.iter().map(|best| [grouped(best.number), grouped(best.length), best.kind.name().into()]);
        write_folded_table(
            &format!("The {} best tours", best.len()),
            ["Tour", "Length", "Ending"],
            rows,
            out,
        )?;
    }
    writeln!(out, "</section>")
}

fn write_lengths(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    chart::write(&results.tally.histogram, results.settings().graph().square_count(), out)?;
    if results.histogram().count() <= MOST_TABLE_ROWS {
        let all = results.tours();
        let rows =
            results.histogram().map(|(length, tours)| [grouped(length), grouped(tours), percent(tours, all)]);
        write_folded_table("The numbers", ["Length", "Tours", "Percent"], rows, out)?;
    }
    Ok(())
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
fn write_heat_maps(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (graph, all) = (results.settings().graph(), results.tours());
    let means = results.by_start().map(|start| {
        let (mean, tours) = (with_decimals(start.mean_length, 2, grouped), counted(start.tours, "tour"));
        (
            start.square,
            start.mean_length,
            format!("mean {mean} over {tours}, {} complete", grouped(start.complete_tours)),
        )
    });
    heat_map::write(&graph, "Mean length by start", "", &means.collect::<Vec<_>>(), out)?;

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
    heat_map::write(&graph, "The share of tours that end on each square", "%", &ends, out)?;
    let visits: Vec<_> = results.by_square().map(|counts| share(counts.square, counts.visits)).collect();
    heat_map::write(&graph, "The share of tours that visit each square", "%", &visits, out)
}
