//! A line chart as SVG. It uses plain attributes and no style sheet, so that slides and editors show the file alike.

use std::io::{self, Write};

use super::pens::Pen;
use super::scale::Scale;
use super::{Column, Line, LineChart, Point};
use crate::render::markup::escaped;

const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 340.0;
/// The sides of the plot. The margins have room for the labels as large as a phone shows them.
const LEFT: f64 = 104.0;
const RIGHT: f64 = 776.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 274.0;
/// The outermost points are this far inside the plot.
const INSET: f64 = 12.0;
/// The heights of a file's heading, and of a row of its key.
const HEADING: f64 = 44.0;
const KEY_ROW: f64 = 24.0;

/// With more points than this to a line, their markers would hide it, so only some are shown.
const MOST_MARKERS: usize = 30;
const FEW_MARKERS: usize = 12;

fn x_of(across: f64) -> f64 {
    LEFT + INSET + across * (RIGHT - LEFT - 2.0 * INSET)
}

fn y_of(scale: &Scale, figure: f64) -> Option<f64> {
    scale.height(figure).map(|height| BOTTOM - height * (BOTTOM - TOP))
}

impl LineChart {
    /// Writes it as a file of its own, under a `heading` and over its key. The bytes may change between releases.
    pub fn write_svg(&self, heading: &str, out: &mut dyn Write) -> io::Result<()> {
        let longest_name = self.lines.iter().map(|line| line.name.len()).max().unwrap_or(0);
        let entry_width = 80.0 + 8.0 * longest_name as f64;
        let per_row = (((WIDTH - LEFT) / entry_width) as usize).max(1);
        let height = HEADING + HEIGHT + KEY_ROW * self.lines.len().div_ceil(per_row) as f64;
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#26221e">
<title>{heading}</title>
<rect width="{WIDTH}" height="{height}" fill="#fff"/>
<text x="{LEFT}" y="30" font-size="18" font-weight="bold">{heading}</text>
<g transform="translate(0 {HEADING})">"##,
            heading = escaped(heading)
        )?;
        self.write_plot(out)?;
        for (index, Line { name, .. }) in self.lines.iter().enumerate() {
            let (x, y) =
                (LEFT + entry_width * (index % per_row) as f64, HEIGHT + KEY_ROW * (index / per_row) as f64);
            writeln!(
                out,
                r#"<g transform="translate({x} {y})">{}<text x="62" y="11">{name}</text></g>"#,
                Pen(index).sample()
            )?;
        }
        writeln!(out, "</g>\n</svg>")
    }

    pub(in crate::render) fn write_on_page(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, r#"<p class="key note">"#)?;
        for (index, Line { name, .. }) in self.lines.iter().enumerate() {
            writeln!(
                out,
                r#"<span><svg width="56" height="12" aria-hidden="true">{}</svg>{name}</span>"#,
                Pen(index).sample()
            )?;
        }
        writeln!(out, "</p>")?;
        writeln!(
            out,
            r#"<svg class="lines" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}">"#,
            self.caption
        )?;
        self.write_plot(out)?;
        writeln!(out, "</svg>")
    }

    fn write_plot(&self, out: &mut dyn Write) -> io::Result<()> {
        let (scale, unit) = (Scale::of(self), if self.is_percent { "%" } else { "" });
        for (figure, label) in scale.ticks() {
            let y = y_of(&scale, figure).expect("a tick is on its scale");
            writeln!(out, r##"<path class="rule" stroke="#e2dacb" d="M{LEFT} {y:.1}H{RIGHT}"/>"##)?;
            writeln!(
                out,
                r#"<text class="y" x="{}" y="{y:.1}" dy="0.35em" text-anchor="end">{label}{unit}</text>"#,
                LEFT - 8.0
            )?;
        }
        let ticks: String =
            self.labels.iter().map(|&(across, _)| format!("M{:.1} {BOTTOM}v5", x_of(across))).collect();
        writeln!(out, r##"<path class="axis" stroke="#675f54" d="M{LEFT} {BOTTOM}H{RIGHT}{ticks}"/>"##)?;
        for (across, label) in &self.labels {
            writeln!(
                out,
                r#"<text class="x" x="{:.1}" y="{BOTTOM}" dy="1.4em" text-anchor="middle">{label}</text>"#,
                x_of(*across)
            )?;
        }
        writeln!(
            out,
            r#"<text class="caption" x="{}" y="{BOTTOM}" dy="2.9em" text-anchor="middle">{}</text>"#,
            x_of(0.5),
            self.caption
        )?;
        self.lines
            .iter()
            .enumerate()
            .try_for_each(|(index, line)| self.write_line(line, Pen(index), &scale, out))
    }

    fn write_line(&self, line: &Line, pen: Pen, scale: &Scale, out: &mut dyn Write) -> io::Result<()> {
        let mut points: Vec<(&Column, &Point)> = self.columns.iter().zip(&line.points).collect();
        points.sort_by(|(a, _), (b, _)| a.across.total_cmp(&b.across));
        let is_joined = |index: usize| {
            points
                .get(index)
                .is_some_and(|(column, point)| column.is_joined && y_of(scale, point.figure).is_some())
        };
        let every = if points.len() <= MOST_MARKERS { 1 } else { points.len() / FEW_MARKERS };

        let (mut stroke, mut marks) = (String::new(), String::new());
        for (index, (column, Point { figure, interval, words })) in points.iter().enumerate() {
            let (x, Some(y)) = (x_of(column.across), y_of(scale, *figure)) else { continue };
            let continues = index > 0 && is_joined(index - 1) && is_joined(index);
            stroke += &format!("{}{x:.1} {y:.1}", if continues { 'L' } else { 'M' });
            if let Some((low, high)) =
                interval.and_then(|(low, high)| y_of(scale, low).zip(y_of(scale, high)))
            {
                marks += &format!(
                    r#"<path class="interval" stroke-width="4" stroke-linecap="butt" opacity="0.35" d="M{x:.1} {low:.1}V{high:.1}"/>"#
                );
            }
            // Only its marker shows a point with a gap on each side. The others take turns with those of other lines.
            let is_alone = !continues && !is_joined(index + 1);
            let hidden = if is_alone || index % every == pen.0 % every { "" } else { r#" opacity="0""# };
            marks += &format!(
                "<path class=\"dot\"{hidden} d=\"{}\"><title>{}, {words}</title></path>\n",
                pen.marker(x, y),
                line.name
            );
        }
        writeln!(out, "{}{}\n{marks}</g>", pen.group(), pen.stroke(&stroke))
    }
}
