//! A tour drawn on its board, one unit to a square.

use std::io::{self, Write};

use super::counted;
use super::markup::escaped;
use crate::chess::{Graph, Kind, Path, Size, Square};

/// Beyond these sides, numbers and labels would be too small to read, and then the squares too.
const LONGEST_NUMBERED_SIDE: u16 = 20;
const LONGEST_CHEQUERED_SIDE: u16 = 100;
/// The longer side of a drawing on its own.
const PIXELS: f64 = 640.0;

/// A long line is drawn in so many parts, each with its [`shade`].
pub(super) const SHADES: usize = 48;

pub(crate) const STYLE: &str = include_str!("assets/tour.css");

/// Where a drawing goes.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    File,
    /// A page has [`STYLE`] already.
    Page,
}

impl Path {
    /// Draws it on its board, as SVG with a title that begins with `name`. The bytes may change between releases.
    pub fn write_svg(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        write(self, name, Setting::File, out)
    }
}

impl Graph {
    /// Draws the board with no tour on it, as SVG. The bytes may change between releases.
    pub fn write_svg(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        open(title, view(self.size()), Setting::File, "", out)?;
        write_board(self, out)?;
        writeln!(out, "</svg>")
    }
}

pub(super) fn write(tour: &Path, name: &str, setting: Setting, out: &mut dyn Write) -> io::Result<()> {
    let size = tour.graph().size();
    open(&title(tour, name), view(size), setting, &format!(r#" data-rows="{}""#, size.rows()), out)?;
    write_board(tour.graph(), out)?;
    write_tour(tour, out)
}

/// The colour of one of so many `parts` of a line: from the red of the start, through green, to blue.
pub(super) fn shade(part: usize, parts: usize) -> String {
    format!("hsl({},70%,{}%)", 10 + 230 * part / parts, 32 + 14 * (2 * part).abs_diff(parts) / parts)
}

fn is_numbered(size: Size) -> bool {
    size.longer_side() <= LONGEST_NUMBERED_SIDE
}

/// Left, top, width and height. The centre of the square in row r and column c is at (c, r).
fn view(size: Size) -> [f64; 4] {
    let frame = if is_numbered(size) { 0.5 } else { f64::from(size.longer_side().div_ceil(25)) / 2.0 };
    [-0.5 - frame, -0.5 - frame, f64::from(size.cols()) + 2.0 * frame, f64::from(size.rows()) + 2.0 * frame]
}

fn title(tour: &Path, name: &str) -> String {
    let (graph, squares) = (tour.graph(), counted(tour.length().into(), "square"));
    let [first, last] = [tour.start(), tour.end()].map(|square| graph.size().name(square));
    format!("{name} on {graph}: {squares} from {first} to {last}{}", tour.kind().remark())
}

/// Begins the element, and fills its `view` with the frame's colour. Only a page gets the `attributes`, each after a space.
pub(super) fn open(
    title: &str,
    view: [f64; 4],
    setting: Setting,
    attributes: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [left, top, width, height] = view;
    let (size, style) = match setting {
        Setting::File => {
            let [width, height] = [width, height].map(|side| (side * PIXELS / width.max(height)).ceil());
            let size = format!(r#"xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#);
            (size, format!("<style>\n{STYLE}</style>\n"))
        }
        Setting::Page => (format!(r#"style="--shape:{:.4}"{attributes}"#, width / height), String::new()),
    };
    writeln!(out, r#"<svg class="tour" {size} viewBox="{left} {top} {width} {height}" role="img">"#)?;
    writeln!(out, "<title>{}</title>", escaped(title))?;
    writeln!(
        out,
        r#"{style}<rect class="frame" x="{left}" y="{top}" width="{width}" height="{height}" rx="0.2"/>"#
    )
}

/// Draws the tour, and ends the element.
fn write_tour(tour: &Path, out: &mut dyn Write) -> io::Result<()> {
    let (graph, squares, first, last) = (tour.graph(), tour.squares(), tour.start(), tour.end());
    let size = graph.size();
    // On a large board the line keeps a visible width, and the markers a visible size.
    let zoom = (f64::from(size.longer_side()) / 30.0).max(1.0);
    let stroke = if is_numbered(size) { 0.06 } else { (0.1 * zoom).min(0.5) };
    // A line that crosses a joined edge is cut off there.
    let clip = if graph.wrap().is_some() { r#" clip-path="url(#board)""# } else { "" };
    let mut write_line = |class: &str, squares: &[Square]| {
        write!(out, r#"<path class="{class}" stroke-width="{stroke:.2}"{clip} d=""#)?;
        write_moves(graph, squares, out)?;
        writeln!(out, r#""/>"#)
    };
    if tour.kind() == Kind::Perfect {
        write_line("closing", &[last, first])?;
    }
    write_line("route", squares)?;

    writeln!(out, r#"<circle class="start" cx="{}" cy="{}" r="{:.2}"/>"#, first.col, first.row, 0.33 * zoom)?;
    let numbered = if is_numbered(size) { squares } else { &[] };
    for (number, square) in (1..).zip(numbered) {
        writeln!(
            out,
            r#"<g class="stop" transform="translate({} {})"><circle r="0.25"/><text transform="scale(0.02)" y="4.4">{number}</text></g>"#,
            square.col, square.row
        )?;
    }
    writeln!(
        out,
        r#"<g class="knight" transform="translate({} {})"><g transform="scale({zoom:.2})"><circle r="0.43"/>"#,
        last.col, last.row
    )?;
    writeln!(out, r#"<path transform="scale(0.0125)" d="{KNIGHT}"/></g></g></svg>"#)
}

/// The data of a path, which the page's script reads back. A move across a joined edge is drawn twice: leaving
/// one side, and entering the other.
fn write_moves(graph: &Graph, squares: &[Square], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "M{} {}", squares[0].col, squares[0].row)?;
    for &[from, to] in squares.array_windows() {
        let (down, right) =
            (i32::from(to.row) - i32::from(from.row), i32::from(to.col) - i32::from(from.col));
        if graph.piece().can_leap(down.unsigned_abs().into(), right.unsigned_abs().into()) {
            write!(out, "l{right:+}{down:+}")?;
            continue;
        }
        let steps = graph.steps_between(from, to).map(|(down, right)| (i32::from(down), i32::from(right)));
        let (down, right) =
            steps.min_by_key(|(down, right)| down * down + right * right).expect("it is a move");
        let (row, col) = (i32::from(to.row) - down, i32::from(to.col) - right);
        write!(out, "l{right:+}{down:+}M{col} {row}l{right:+}{down:+}")?;
    }
    Ok(())
}

/// A horse's head, about 50 units high.
const KNIGHT: &str = "M-15 23v-5h3q0-9 11-18q-5 2-9 1l-5 5q-5 0-7-5l11-16l1-9l6 5l3-6l3 7q16 5 14 36h2v5z";

fn write_board(graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let size = graph.size();
    let (rows, cols) = (size.rows(), size.cols());
    writeln!(out, r#"<rect class="light" x="-0.5" y="-0.5" width="{cols}" height="{rows}"/>"#)?;
    if size.longer_side() <= LONGEST_CHEQUERED_SIDE {
        // Where a stripe of a row crosses one of a column, the even-odd rule leaves a light square.
        let across = (1..rows).step_by(2).map(|row| format!("M0 {row}h{cols}v1H0z"));
        let down = (1..cols).step_by(2).map(|col| format!("M{col} 0v{rows}h1V0z"));
        writeln!(
            out,
            r#"<path class="dark" transform="translate(-0.5 -0.5)" d="{}"/>"#,
            across.chain(down).collect::<String>()
        )?;
    }
    if graph.has_holes() {
        // A hair wider than a square, so that no seam of the board shows between two holes.
        let holes = graph.holes().iter().map(|hole| format!("M{} {}h1.02v1.02h-1.02z", hole.col, hole.row));
        writeln!(
            out,
            r#"<path class="frame holes" transform="translate(-0.51 -0.51)" d="{}"/>"#,
            holes.collect::<String>()
        )?;
    }
    if graph.wrap().is_some() {
        writeln!(
            out,
            r#"<clipPath id="board"><rect x="-0.5" y="-0.5" width="{cols}" height="{rows}"/></clipPath>"#
        )?;
        let [rows_loop, _] = graph.loops();
        let top_and_bottom = if rows_loop { format!("M0 0H{cols}M0 {rows}H{cols}") } else { String::new() };
        writeln!(
            out,
            r#"<path class="seam" transform="translate(-0.5 -0.5)" d="M0 0V{rows}M{cols} 0V{rows}{top_and_bottom}"/>"#
        )?;
    }
    if is_numbered(size) {
        // Scaled down from a larger size, because browsers will not shape very small fonts.
        writeln!(out, r#"<g class="labels" transform="scale(0.02)">"#)?;
        (0..rows).try_for_each(|row| {
            writeln!(out, r#"<text x="-37" y="{}">{}</text>"#, 50 * row + 4, rows - row)
        })?;
        (0..cols).try_for_each(|col| {
            writeln!(out, r#"<text x="{}" y="{}">{}</text>"#, 50 * col, 50 * rows - 9, Square::file_name(col))
        })?;
        writeln!(out, "</g>")?;
    }
    Ok(())
}
