//! A figure for each square, as a coloured board.

use std::io::{self, Write};

use super::Measured;
use crate::chess::{Graph, Square};

/// With more files than this, a phone has no room for a figure in each square.
const LONGEST_LABELLED_SIDE: u16 = 12;

pub(crate) struct Heat {
    pub(crate) square: Square,
    pub(crate) figure: Measured,
    /// They are shown on pointing at it.
    pub(crate) words: String,
}

pub(crate) struct HeatMap {
    pub(crate) heading: &'static str,
    pub(crate) unit: &'static str,
    /// In reading order.
    pub(crate) cells: Vec<Heat>,
}

/// Writes a section with the maps, unless they have no cells.
pub(crate) fn write_side_by_side(graph: &Graph, maps: &[HeatMap], out: &mut dyn Write) -> io::Result<()> {
    if maps.iter().all(|map| map.cells.is_empty()) {
        return Ok(());
    }
    writeln!(out, "<section class=\"wide maps\">")?;
    maps.iter().try_for_each(|map| map.write(graph, out))?;
    writeln!(out, "</section>")
}

/// A square has room for one decimal, and for none from 100 on.
fn label(figure: Measured) -> String {
    let least_error = if figure.value < 99.95 { 0.5 } else { 5.0 };
    let is_exact_and_whole = figure.error == 0.0 && figure.value.fract() == 0.0;
    let error = if is_exact_and_whole { 0.0 } else { figure.error.max(least_error) };
    Measured { error, ..figure }.to_string()
}

impl HeatMap {
    fn write(&self, graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
        let figures = self.cells.iter().map(|cell| cell.figure);
        let by_value = |a: &Measured, b: &Measured| a.value.total_cmp(&b.value);
        let Some((least, most)) = figures.clone().min_by(by_value).zip(figures.max_by(by_value)) else {
            return Ok(());
        };
        let (board, span) = (graph.size(), most.value - least.value);
        let (rows, cols) = (board.rows(), board.cols());
        let is_labelled = board.longer_side() <= LONGEST_LABELLED_SIDE;

        writeln!(out, "<div>\n<h2>{}</h2>", self.heading)?;
        let fine = if is_labelled { "" } else { " fine" };
        writeln!(out, r#"<table class="heat{fine}" style="--rows:{rows};--cols:{cols}">"#)?;
        let mut cells = self.cells.iter().peekable();
        for row in 0..rows {
            write!(out, "<tr>")?;
            if is_labelled {
                write!(out, "<th>{}</th>", rows - row)?;
            }
            for place in (0..cols).map(|col| Square::new(row, col)) {
                let name = board.name(place);
                let Some(Heat { figure, words, .. }) = cells.next_if(|cell| cell.square == place) else {
                    let why = if graph.contains(place) { "no tours" } else { "a hole" };
                    write!(out, r#"<td title="{name}: {why}"></td>"#)?;
                    continue;
                };
                let heat = if span > 0.0 { 100.0 * (figure.value - least.value) / span } else { 50.0 };
                let label = if is_labelled { label(*figure) } else { String::new() };
                write!(out, r#"<td style="--heat:{heat:.0}%" title="{name}: {words}">{label}</td>"#)?;
            }
            writeln!(out, "</tr>")?;
        }
        if is_labelled {
            let files: String = (0..cols).map(|col| format!("<th>{}</th>", Square::file_name(col))).collect();
            writeln!(out, "<tr><th></th>{files}</tr>")?;
        }
        let unit = self.unit;
        writeln!(out, "</table>\n<p class=\"legend note\">{least}{unit}<i></i>{most}{unit}</p>\n</div>")
    }
}
