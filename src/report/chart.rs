//! The histogram as a bar chart, on a linear and on a logarithmic scale. The bars stretch with
//! the page, while the labels are ordinary text and stay legible on a phone.

use std::io::{self, Write};

use super::grouped;
use crate::batch::Histogram;

const MOST_BARS: u64 = 160;
/// The room below a count of 1 on the logarithmic scale, in powers of ten, so that it shows.
const FOOT: f64 = 0.4;

struct Bars {
    first_length: u64,
    lengths_per_bar: u64,
    tours: Vec<u64>,
    /// Whether the last bar is the complete tours and no others.
    ends_complete: bool,
}

/// The least of 1, 2, 5, 10, 20 and so on that cuts `span` into at most `parts`.
fn round_step(span: u64, parts: u64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.into_iter().find(|&step| span.div_ceil(step) <= parts).unwrap_or(span)
}

/// `20000` as 20k.
fn abbreviated(count: u64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "G"), (1_000_000, "M"), (1000, "k")];
    units
        .iter()
        .find(|(unit, _)| count >= *unit)
        .map_or(count.to_string(), |(unit, letter)| format!("{}{letter}", count as f64 / *unit as f64))
}

pub(super) fn write(histogram: &Histogram, squares: u32, out: &mut dyn Write) -> io::Result<()> {
    let Some((shortest, _)) = histogram.rows().next() else { return Ok(()) };
    let longest = u64::from(histogram.longest());
    // A few empty lengths keep a lone bar from filling the chart.
    let shortest = u64::from(shortest).min(longest.saturating_sub(9).max(1));
    let lengths_per_bar = round_step(longest - shortest + 1, MOST_BARS);
    let first_length = shortest - shortest % lengths_per_bar;
    let mut tours = vec![0; ((longest - first_length) / lengths_per_bar + 1) as usize];
    histogram.rows().for_each(|(length, count)| {
        tours[((u64::from(length) - first_length) / lengths_per_bar) as usize] += count
    });
    let most = tours.iter().copied().max().unwrap_or(1);
    let bars = Bars {
        first_length,
        lengths_per_bar,
        ends_complete: tours.last() == Some(&histogram.count(squares)),
        tours,
    };

    writeln!(
        out,
        r#"<input type="radio" name="scale" id="linear" checked><label for="linear">Linear</label>"#
    )?;
    writeln!(
        out,
        r#"<input type="radio" name="scale" id="logarithmic"><label for="logarithmic">Logarithmic</label>"#
    )?;
    let step = round_step(most, 5);
    let top = most.next_multiple_of(step);
    let ticks = (0..=top).step_by(step as usize).map(|tick| (tick, abbreviated(tick)));
    bars.write("linear", ticks, |tours| tours as f64 / top as f64, out)?;

    let powers = (most - 1).checked_ilog10().map_or(1, |power| power + 1);
    let ticks = (0..=powers)
        .step_by(powers.div_ceil(8) as usize)
        .map(|power| 10u64.pow(power))
        .map(|tick| (tick, abbreviated(tick)));
    bars.write(
        "logarithmic",
        ticks,
        |tours| (libm::log10(tours as f64) + FOOT) / (f64::from(powers) + FOOT),
        out,
    )
}

impl Bars {
    /// `height` gives a count's share of the chart's height.
    fn write(
        &self,
        scale: &str,
        ticks: impl Iterator<Item = (u64, String)>,
        height: impl Fn(u64) -> f64,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, r#"<figure class="chart {scale}">"#)?;
        for (tours, label) in ticks {
            writeln!(
                out,
                r#"<div class="y" style="bottom:{:.2}%"><span>{label}</span></div>"#,
                100.0 * height(tours)
            )?;
        }
        let count = self.tours.len();
        writeln!(
            out,
            r#"<svg viewBox="0 0 {count} 100" preserveAspectRatio="none" role="img" aria-label="Tours by length, on a {scale} scale">"#
        )?;
        for (index, &tours) in self.tours.iter().enumerate().filter(|&(_, &tours)| tours > 0) {
            let from = self.first_length + index as u64 * self.lengths_per_bar;
            let lengths = if self.lengths_per_bar == 1 {
                format!("Length {from}")
            } else {
                format!("Lengths {from} to {}", from + self.lengths_per_bar - 1)
            };
            let class = if self.ends_complete && index + 1 == count { r#" class="complete""# } else { "" };
            let bar = 100.0 * height(tours);
            writeln!(
                out,
                r#"<rect{class} x="{index}.08" width="0.84" y="{:.2}" height="{bar:.2}"><title>{lengths}: {}</title></rect>"#,
                100.0 - bar,
                grouped(tours)
            )?;
        }
        writeln!(out, "</svg>")?;

        let span = count as u64 * self.lengths_per_bar;
        let step = round_step(span, (24 / (self.first_length + span).to_string().len() as u64).min(8));
        for length in
            (self.first_length.next_multiple_of(step)..self.first_length + span).step_by(step as usize)
        {
            writeln!(
                out,
                r#"<span class="x" style="left:{:.2}%">{length}</span>"#,
                100.0 * ((length - self.first_length) as f64 + 0.5) / span as f64
            )?;
        }
        let pooled = if self.lengths_per_bar == 1 {
            String::new()
        } else {
            format!(", {} to a bar", self.lengths_per_bar)
        };
        writeln!(out, "<figcaption>Length in squares{pooled} ({scale} scale)</figcaption>\n</figure>")
    }
}
