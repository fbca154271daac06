//! Percentages as lines, one for each strategy.

use std::io::{self, Write};

use super::chart::{Bins, round_step, write_x_label, write_y_label};
use super::markup::escaped;
use super::{counted, grouped};
use crate::histogram::Histogram;
use crate::walk::Strategy;

/// With more points than this to a line, their dots would hide it.
const MOST_DOTS: usize = 40;
/// As many characters of labels as fit across a phone.
const LABEL_ROOM: usize = 30;

struct Point {
    percent: f64,
    interval: Option<(f64, f64)>,
    words: String,
}

/// Percentages as lines, one for each strategy, for a [`Page`](super::Page).
pub struct LineChart {
    caption: String,
    is_logarithmic: bool,
    /// Every line has a point in each of the equal columns of the chart.
    lines: Vec<(Strategy, Vec<Point>)>,
    /// Labels, each with its column.
    labels: Vec<(usize, String)>,
}

impl LineChart {
    /// A chart with a column for each of these `names`, and no lines yet.
    pub fn new(caption: &str, names: &[String]) -> Self {
        let fitting = LABEL_ROOM / names.iter().map(String::len).max().unwrap_or(1).clamp(1, LABEL_ROOM);
        let every = names.len().div_ceil(fitting).max(1);
        let labels = names.iter().map(|name| escaped(name)).enumerate().step_by(every).collect();
        Self { caption: escaped(caption), is_logarithmic: false, lines: Vec::new(), labels }
    }

    /// The share of the tours that have each length, with a line for each histogram.
    pub fn of_lengths(histograms: &[(Strategy, &Histogram)], is_logarithmic: bool) -> Self {
        let lengths =
            || histograms.iter().flat_map(|(_, histogram)| histogram.rows()).map(|(length, _)| length);
        let bins = Bins::new(lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
        let line = |&(strategy, histogram): &(Strategy, &Histogram)| {
            let all = histogram.tours() as f64;
            let point = |(index, tours): (usize, u64)| Point {
                percent: 100.0 * tours as f64 / all,
                interval: None,
                words: format!("{}: {}", bins.name(index).to_lowercase(), counted(tours, "tour")),
            };
            (strategy, bins.fill(histogram).into_iter().enumerate().map(point).collect())
        };
        Self {
            caption: bins.caption("point"),
            is_logarithmic,
            lines: histograms.iter().map(line).collect(),
            labels: bins.round_lengths().map(|length| (bins.index(length), grouped(length))).collect(),
        }
    }

    /// Adds a line. It has a point for each column: a percentage, perhaps an interval around that, and
    /// the words that are shown on pointing at it.
    pub fn add_line(
        &mut self,
        strategy: Strategy,
        points: impl Iterator<Item = (f64, Option<(f64, f64)>, String)>,
    ) {
        let points =
            points.map(|(percent, interval, words)| Point { percent, interval, words: escaped(&words) });
        self.lines.push((strategy, points.collect()));
    }

    /// The percentages to label, and a percentage's share of the chart's height.
    fn scale(&self) -> (Vec<f64>, Box<dyn Fn(f64) -> f64>) {
        let points = self.lines.iter().flat_map(|(_, points)| points);
        if self.is_logarithmic {
            let least =
                points.map(|point| point.percent).filter(|&percent| percent > 0.0).fold(10.0, f64::min);
            let foot = libm::log10(least).floor().max(-4.0);
            let ticks =
                (foot as i32..=2).map(|power| libm::exp10(f64::from(power + 4)).round() / 1e4).collect();
            return (ticks, Box::new(move |percent| (libm::log10(percent) - foot).max(0.0) / (2.0 - foot)));
        }
        let highest =
            points.map(|point| point.interval.map_or(point.percent, |(_, high)| high)).fold(0.0, f64::max);
        // In thousandths of a percent, which are whole.
        let most = ((1000.0 * highest).ceil() as u64).clamp(1, 100_000);
        let step = round_step(most, 5);
        let top = most.next_multiple_of(step);
        let ticks = (0..=top).step_by(step as usize).map(|tick| tick as f64 / 1000.0).collect();
        (ticks, Box::new(move |percent| 1000.0 * percent / top as f64))
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (ticks, height) = self.scale();
        let y = |percent: f64| 100.0 - 100.0 * height(percent);
        let columns = self.lines.first().map_or(1, |(_, points)| points.len());

        write!(out, r#"<p class="key note">"#)?;
        self.lines
            .iter()
            .try_for_each(|(strategy, _)| write!(out, r#"<span class="{strategy}">{strategy}</span> "#))?;
        writeln!(out, "</p>\n<figure class=\"chart lines\">")?;
        for tick in ticks {
            write_y_label(height(tick), &format!("{tick}%"), out)?;
        }
        writeln!(
            out,
            r#"<svg viewBox="-0.5 0 {columns} 100" preserveAspectRatio="none" role="img" aria-label="{}">"#,
            self.caption
        )?;
        for (strategy, points) in &self.lines {
            let at = |(x, point): (usize, &Point)| format!("{x},{:.2} ", y(point.percent));
            writeln!(
                out,
                r#"<g class="{strategy}"><polyline points="{}"/>"#,
                points.iter().enumerate().map(at).collect::<String>()
            )?;
            for (x, Point { percent, interval, words }) in points.iter().enumerate() {
                if let Some((low, high)) = *interval {
                    write!(out, r#"<path class="interval" d="M{x} {:.2}V{:.2}"/>"#, y(low), y(high))?;
                }
                let class = if columns <= MOST_DOTS { "dot" } else { "dot unseen" };
                writeln!(
                    out,
                    r#"<path class="{class}" d="M{x} {:.2}h0"><title>{strategy}, {words}</title></path>"#,
                    y(*percent)
                )?;
            }
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")?;
        for (column, label) in &self.labels {
            write_x_label((*column as f64 + 0.5) / columns as f64, label, out)?;
        }
        writeln!(out, "<figcaption>{}</figcaption>\n</figure>", self.caption)
    }
}
