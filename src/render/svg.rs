//! What the drawings of walks share. They have one unit to a square.

use std::io::{self, Write};

use super::markup::escaped;

/// The longer side of a drawing on its own.
const PIXELS: f64 = 640.0;
/// A line that is coloured is drawn in so many parts.
const SHADES: usize = 48;

pub(super) const STYLE: &str = include_str!("assets/tour.css");
pub(crate) const SHADES_IN_WORDS: &str = "It runs from red, through green, to blue.";

/// Where a drawing goes.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    File,
    /// A page has [`STYLE`] already.
    Page,
}

/// The parts of a line through `points`, each with its colour. A part begins on the last point of the one before.
pub(super) fn shaded<Point>(points: &[Point]) -> impl Iterator<Item = (String, &[Point])> {
    let moves = points.len() - 1;
    let parts = SHADES.min(moves).max(1);
    (0..parts).map(move |part| {
        let (hue, lightness) = (10 + 230 * part / parts, 32 + 14 * (2 * part).abs_diff(parts) / parts);
        (format!("hsl({hue},70%,{lightness}%)"), &points[part * moves / parts..=(part + 1) * moves / parts])
    })
}

/// Begins the element. Its `view` is left, top, width and height.
pub(super) fn open(title: &str, view: [f64; 4], setting: Setting, out: &mut dyn Write) -> io::Result<()> {
    let [left, top, width, height] = view;
    let (size, style) = match setting {
        Setting::File => {
            let [width, height] = [width, height].map(|side| (side * PIXELS / width.max(height)).ceil());
            let size = format!(r#"xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#);
            (size, format!("<style>\n{STYLE}</style>\n"))
        }
        Setting::Page => (format!(r#"style="--shape:{:.4}""#, width / height), String::new()),
    };
    writeln!(out, r#"<svg class="tour" {size} viewBox="{left} {top} {width} {height}" role="img">"#)?;
    write!(out, "<title>{}</title>\n{style}", escaped(title))
}
