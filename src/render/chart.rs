//! The histogram as a bar chart, on a linear and on a logarithmic scale. The bars stretch with
//! the page, while the labels are ordinary text and stay legible on a phone.

use std::io::{self, Write};

use super::grouped;
use crate::histogram::Histogram;

const MOST_BARS: u64 = 160;
/// The room below a count of 1 on the logarithmic scale, in powers of ten, so that it shows.
const FOOT: f64 = 0.4;

/// Lengths, pooled so that a chart has room for them.
pub(crate) struct Bins {
    first_length: u64,
    width: u64,
    count: usize,
}

impl Bins {
    pub(crate) fn new(shortest: u32, longest: u32) -> Self {
        // A few empty lengths keep a lone bar from filling the chart.
        let (shortest, longest) =
            (u64::from(shortest.min(longest.saturating_sub(9).max(1))), u64::from(longest));
        Self::of_width(shortest, longest, round_step(longest - shortest + 1, MOST_BARS))
    }

    /// The narrowest that are so few.
    pub(crate) fn at_most(count: usize, shortest: u32, longest: u32) -> Self {
        let mut choices = round_numbers().map(|width| Self::of_width(shortest.into(), longest.into(), width));
        choices.find(|bins| bins.count <= count).expect("the widest holds every length")
    }

    fn of_width(shortest: u64, longest: u64, width: u64) -> Self {
        let first_length = shortest - shortest % width;
        Self { first_length, width, count: ((longest - first_length) / width + 1) as usize }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn index(&self, length: u64) -> usize {
        ((length - self.first_length) / self.width) as usize
    }

    pub(crate) fn fill(&self, histogram: &Histogram) -> Vec<u64> {
        let mut tours = vec![0; self.count];
        histogram.rows().for_each(|(length, count)| tours[self.index(length.into())] += count);
        tours
    }

    /// The least and the greatest length of a bin.
    pub(crate) fn range(&self, index: usize) -> [u64; 2] {
        let from = self.first_length + index as u64 * self.width;
        [from, from + self.width - 1]
    }

    pub(crate) fn name(&self, index: usize) -> String {
        let [from, to] = self.range(index).map(grouped);
        match self.width {
            1 => format!("Length {from}"),
            _ => format!("Lengths {from} to {to}"),
        }
    }

    /// `mark` is what stands for a bin.
    pub(crate) fn caption(&self, mark: &str) -> String {
        match self.width {
            1 => "Length in squares".into(),
            width => format!("Length in squares, {} to a {mark}", grouped(width)),
        }
    }

    fn span(&self) -> u64 {
        self.count as u64 * self.width
    }

    /// As many as can be labelled on a phone.
    pub(crate) fn round_lengths(&self) -> impl Iterator<Item = u64> {
        let end = self.first_length + self.span();
        let step = round_step(self.span(), (24 / grouped(end).len() as u64).min(8));
        (self.first_length.next_multiple_of(step)..end).step_by(step as usize)
    }
}

struct Bars {
    bins: Bins,
    tours: Vec<u64>,
    /// Whether the last bar is the complete tours and no others.
    ends_complete: bool,
}

/// 1, 2, 5, 10, 20 and so on.
fn round_numbers() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
}

/// The least round number that cuts `span` into at most `parts`.
pub(crate) fn round_step(span: u64, parts: u64) -> u64 {
    round_numbers().find(|&step| span.div_ceil(step) <= parts).unwrap_or(span)
}

/// `20000` as 20k.
fn abbreviated(count: u64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "G"), (1_000_000, "M"), (1000, "k")];
    units
        .iter()
        .find(|(unit, _)| count >= *unit)
        .map_or(count.to_string(), |(unit, letter)| format!("{}{letter}", count as f64 / *unit as f64))
}

/// A tour of all the `squares`, if there can be one, is complete.
pub(crate) fn write(histogram: &Histogram, squares: Option<u32>, out: &mut dyn Write) -> io::Result<()> {
    let Some((shortest, _)) = histogram.rows().next() else { return Ok(()) };
    let bins = Bins::new(shortest, histogram.longest());
    let tours = bins.fill(histogram);
    let most = tours.iter().copied().max().unwrap_or(1);
    let ends_complete = squares.is_some_and(|squares| tours.last() == Some(&histogram.count(squares)));
    let bars = Bars { bins, ends_complete, tours };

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
            let bottom = 100.0 * height(tours);
            writeln!(out, r#"<div class="y" style="bottom:{bottom:.2}%"><span>{label}</span></div>"#)?;
        }
        let count = self.tours.len();
        writeln!(
            out,
            r#"<svg viewBox="0 0 {count} 100" preserveAspectRatio="none" role="img" aria-label="Tours by length, on a {scale} scale">"#
        )?;
        for (index, &tours) in self.tours.iter().enumerate().filter(|&(_, &tours)| tours > 0) {
            let lengths = self.bins.name(index);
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

        for length in self.bins.round_lengths() {
            let share = ((length - self.bins.first_length) as f64 + 0.5) / self.bins.span() as f64;
            writeln!(
                out,
                r#"<span class="x" style="left:{:.2}%">{}</span>"#,
                100.0 * share,
                grouped(length)
            )?;
        }
        writeln!(out, "<figcaption>{} ({scale} scale)</figcaption>\n</figure>", self.bins.caption("bar"))
    }
}
