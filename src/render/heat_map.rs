//! A figure for each square, as a coloured board.

use std::io::{self, Write};

use super::figures::{percent, with_decimals};
use super::{counted, grouped};
use crate::batch::Results;
use crate::chess::{Graph, Square, file_name};

/// With more files than this, a phone has no room for a figure in each square.
const LONGEST_LABELLED_SIDE: u16 = 12;

/// A square's figure, and the words shown on pointing at it.
type Cell = (Square, f64, String);

/// The maps that these results have the counts for.
pub(super) fn write_all(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let (graph, all) = (results.settings().graph(), results.tours());
    let means = results.by_start().map(|(square, start)| {
        let (mean, tours) = (with_decimals(start.mean_length(), 2, grouped), counted(start.tours, "tour"));
        (
            square,
            start.mean_length(),
            format!("mean {mean} over {tours}, {} complete", grouped(start.complete)),
        )
    });
    write(&graph, "Mean length by start", "", &means.collect::<Vec<_>>(), out)?;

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
    write(&graph, "The share of tours that end on each square", "%", &ends, out)?;
    let visits: Vec<_> = results.by_square().map(|counts| share(counts.square, counts.visits)).collect();
    write(&graph, "The share of tours that visit each square", "%", &visits, out)
}

/// `cells` are in reading order. Writes nothing if there are none.
fn write(graph: &Graph, heading: &str, unit: &str, cells: &[Cell], out: &mut dyn Write) -> io::Result<()> {
    let figures = cells.iter().map(|&(_, figure, _)| figure);
    let Some((least, most)) = figures.clone().reduce(f64::min).zip(figures.reduce(f64::max)) else {
        return Ok(());
    };
    let board = graph.size();
    let (rows, cols) = (board.rows(), board.cols());
    let is_labelled = board.longer_side() <= LONGEST_LABELLED_SIDE;

    writeln!(out, "<section class=\"wide\">\n<h2>{heading}</h2>")?;
    let fine = if is_labelled { "" } else { " fine" };
    writeln!(out, r#"<table class="heat{fine}" style="--rows:{rows};--cols:{cols}">"#)?;
    let mut cells = cells.iter().peekable();
    for row in 0..rows {
        write!(out, "<tr>")?;
        if is_labelled {
            write!(out, "<th>{}</th>", rows - row)?;
        }
        for place in (0..cols).map(|col| Square::new(row, col)) {
            let name = board.name(place);
            let Some((_, figure, words)) = cells.next_if(|cell| cell.0 == place) else {
                write!(
                    out,
                    r#"<td title="{name}: {}"></td>"#,
                    if graph.contains(place) { "no tours" } else { "a hole" }
                )?;
                continue;
            };
            let heat = if most > least { 100.0 * (figure - least) / (most - least) } else { 50.0 };
            let label = if is_labelled {
                format!("{figure:.*}", usize::from(*figure < 99.95))
            } else {
                String::new()
            };
            write!(out, r#"<td style="--heat:{heat:.0}%" title="{name}: {words}">{label}</td>"#)?;
        }
        writeln!(out, "</tr>")?;
    }
    if is_labelled {
        let files: String = (0..cols).map(|col| format!("<th>{}</th>", file_name(col))).collect();
        writeln!(out, "<tr><th></th>{files}</tr>")?;
    }
    let [least, most] = [least, most].map(|figure| with_decimals(figure, 2, grouped));
    writeln!(out, "</table>\n<p class=\"legend note\">{least}{unit}<i></i>{most}{unit}</p>\n</section>")
}
