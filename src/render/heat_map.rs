//! A figure for each square, as a coloured board.

use std::io::{self, Write};

use super::numbers::{grouped, with_decimals};
use crate::chess::{Graph, Square};

/// With more files than this, a phone has no room for a figure in each square.
const LONGEST_LABELLED_SIDE: u16 = 12;

/// A square's figure, and the words shown on pointing at it.
pub(crate) type Heat = (Square, f64, String);

/// `cells` are in reading order. Writes nothing if there are none.
pub(crate) fn write(
    graph: &Graph,
    heading: &str,
    unit: &str,
    cells: &[Heat],
    out: &mut dyn Write,
) -> io::Result<()> {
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
        let files: String = (0..cols).map(|col| format!("<th>{}</th>", Square::file_name(col))).collect();
        writeln!(out, "<tr><th></th>{files}</tr>")?;
    }
    let [least, most] = [least, most].map(|figure| with_decimals(figure, 2, grouped));
    writeln!(out, "</table>\n<p class=\"legend note\">{least}{unit}<i></i>{most}{unit}</p>\n</section>")
}
