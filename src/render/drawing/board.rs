//! The board under a tour.

use std::io::{self, Write};

use super::crop::{Crop, Span};
use crate::chess::{Graph, Square};
use crate::render::svg::{self, Setting};

/// Begins the drawing, with the `crop` of the board in a frame.
pub(super) fn open(
    graph: &Graph,
    crop: Crop,
    title: &str,
    setting: Setting,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (rows, cols) = (crop.rows.count, crop.cols.count);
    let frame = match (crop.is_numbered(), crop.is_whole()) {
        (true, true) => 0.5,
        // The labels of a large board are longer.
        (true, false) => 0.75,
        (false, _) => f64::from(crop.longer_side().div_ceil(25)) / 2.0,
    };
    let (corner, width, height) =
        (-0.5 - frame, f64::from(cols) + 2.0 * frame, f64::from(rows) + 2.0 * frame);
    svg::open(title, [corner, corner, width, height], setting, out)?;
    // The dark frame would pass for the board's edge all round.
    let class = if crop.is_whole() { "frame" } else { "mat" };
    writeln!(
        out,
        r#"<rect class="{class}" x="{corner}" y="{corner}" width="{width}" height="{height}" rx="0.2"/>"#
    )?;
    writeln!(out, r#"<rect class="light" x="-0.5" y="-0.5" width="{cols}" height="{rows}"/>"#)?;
    if crop.is_chequered() {
        write_dark_squares(crop, out)?;
    }
    if graph.has_holes() {
        // A hair wider than a square, so that no seam of the board shows between two holes.
        let holes = graph.holes().iter().filter_map(|hole| crop.place(hole));
        let holes: String = holes.map(|[x, y]| format!("M{x} {y}h1.02v1.02h-1.02z")).collect();
        writeln!(out, r#"<path class="frame holes" transform="translate(-0.51 -0.51)" d="{holes}"/>"#)?;
    }
    if graph.wrap().is_some() {
        writeln!(
            out,
            r#"<clipPath id="board"><rect x="-0.5" y="-0.5" width="{cols}" height="{rows}"/></clipPath>"#
        )?;
    }
    write_edges(graph, crop, out)?;
    if crop.is_numbered() {
        write_labels(crop, frame, out)?;
    }
    Ok(())
}

/// Where a stripe of a row crosses one of a column, the even-odd rule leaves a light square.
fn write_dark_squares(Crop { rows, cols }: Crop, out: &mut dyn Write) -> io::Result<()> {
    let stripes = |span: Span| span.lines().filter(|(_, line)| line % 2 == 1).map(|(place, _)| place);
    let across = stripes(rows).map(|y| format!("M0 {y}h{}v1H0z", cols.count));
    let down = stripes(cols).map(|x| format!("M{x} 0v{}h1V0z", rows.count));
    let data: String = across.chain(down).collect();
    writeln!(out, r#"<path class="dark" transform="translate(-0.5 -0.5)" d="{data}"/>"#)
}

/// Those that are joined, and those of a cropped board, which the frame does not show.
fn write_edges(graph: &Graph, crop @ Crop { rows, cols }: Crop, out: &mut dyn Write) -> io::Result<()> {
    let across: String = rows.edges().map(|y| format!("M0 {y}H{}", cols.count)).collect();
    let down: String = cols.edges().map(|x| format!("M{x} 0V{}", rows.count)).collect();
    for (data, loops) in [across, down].into_iter().zip(graph.loops()) {
        if !data.is_empty() && (loops || !crop.is_whole()) {
            let class = if loops { "seam" } else { "edge" };
            writeln!(out, r#"<path class="{class}" transform="translate(-0.5 -0.5)" d="{data}"/>"#)?;
        }
    }
    Ok(())
}

/// They are scaled down from a size fifty times as large, because browsers will not shape very small fonts.
fn write_labels(crop @ Crop { rows, cols }: Crop, frame: f64, out: &mut dyn Write) -> io::Result<()> {
    let (class, outside) = (if crop.is_whole() { "labels" } else { "labels on-mat" }, 25.0 + 25.0 * frame);
    writeln!(out, r#"<g class="{class}" transform="scale(0.02)">"#)?;
    for (y, row) in rows.lines() {
        writeln!(out, r#"<text x="-{outside}" y="{}">{}</text>"#, 50 * y + 4, rows.side - row)?;
    }
    let below = f64::from(50 * (rows.count - 1) + 4) + outside;
    for (x, col) in cols.lines() {
        writeln!(out, r#"<text x="{}" y="{below}">{}</text>"#, 50 * x, Square::file_name(col))?;
    }
    writeln!(out, "</g>")
}
