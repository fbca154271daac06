//! A walk with no board under it, scaled to fit and coloured from its first move to its last.

use std::io::{self, Write};

use super::svg::{self, shaded};
use super::{counted, grouped};
use crate::chess::Offset;

/// A longer walk is drawn through only some of its squares, which at that scale looks the same.
const MOST_POINTS: usize = 20_000;
/// Beyond this side, the lines between the squares would be too close to see.
const LONGEST_RULED_SIDE: i32 = 80;

pub(crate) struct Trail {
    title: String,
    /// Every square, or evenly spaced ones and the last.
    points: Vec<Offset>,
    top_left: Offset,
    bottom_right: Offset,
}

impl Trail {
    /// Of a walk that is called `name`, and has so many `squares`.
    pub(crate) fn new(name: &str, length: u32, squares: impl Iterator<Item = Offset>) -> Self {
        let (every, last) = ((length as usize).div_ceil(MOST_POINTS), length as usize - 1);
        let (mut points, mut least, mut most) = (Vec::new(), Offset::START, Offset::START);
        for (index, square) in squares.enumerate() {
            least = Offset { down: least.down.min(square.down), right: least.right.min(square.right) };
            most = Offset { down: most.down.max(square.down), right: most.right.max(square.right) };
            if index % every == 0 || index == last {
                points.push(square);
            }
        }
        let title = format!(
            "{name} on the unbounded board: {} within {} rows and {} columns, ending at {}",
            counted(length.into(), "square"),
            grouped(most.down - least.down + 1),
            grouped(most.right - least.right + 1),
            points[points.len() - 1]
        );
        Self { title, points, top_left: least, bottom_right: most }
    }

    /// What it shows, as a sentence without its full stop.
    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// As a file of its own, or else as an element of a page.
    pub(crate) fn write(&self, setting: svg::Setting, out: &mut dyn Write) -> io::Result<()> {
        let Self { points, top_left, bottom_right, .. } = self;
        let (rows, cols) = (bottom_right.down - top_left.down + 1, bottom_right.right - top_left.right + 1);
        let side = f64::from(rows.max(cols));
        let margin = 0.5 + (side / 25.0).ceil();
        let [left, top] = [top_left.right, top_left.down].map(|least| f64::from(least) - margin);
        let [width, height] = [cols, rows].map(|squares| f64::from(squares - 1) + 2.0 * margin);
        svg::open(&self.title, [left, top, width, height], setting, out)?;
        writeln!(out, r#"<rect class="light" x="{left}" y="{top}" width="{width}" height="{height}"/>"#)?;
        if rows.max(cols) <= LONGEST_RULED_SIDE {
            let across = (1..height as i32).map(|row| format!("M{left} {}h{width}", top + f64::from(row)));
            let down = (1..width as i32).map(|col| format!("M{} {top}v{height}", left + f64::from(col)));
            writeln!(out, r#"<path class="ruling" d="{}"/>"#, across.chain(down).collect::<String>())?;
        }

        let stroke = (side / 700.0).max(0.16);
        for (colour, points) in shaded(points) {
            let first = points[0];
            write!(
                out,
                r#"<path class="route" style="stroke:{colour}" stroke-width="{stroke:.2}" d="M{} {}"#,
                first.right, first.down
            )?;
            for [from, to] in points.array_windows() {
                write!(out, "l{:+}{:+}", to.right - from.right, to.down - from.down)?;
            }
            writeln!(out, r#""/>"#)?;
        }
        let radius = (side / 70.0).max(0.33);
        for (class, Offset { down, right }) in [("start", points[0]), ("end", points[points.len() - 1])] {
            writeln!(out, r#"<circle class="{class} marker" cx="{right}" cy="{down}" r="{radius:.2}"/>"#)?;
        }
        writeln!(out, "</svg>")
    }
}
