//! Figures as lines, for a page or as a file of their own.

mod draw;
mod pens;
mod scale;

use std::fmt::Display;

use super::chart::{Bins, round_step};
use super::markup::escaped;
use super::{counted, grouped};
use crate::histogram::Histogram;

/// As many characters of labels as fit across a phone.
const LABEL_ROOM: usize = 30;
/// The share of the width that numbers get, if some columns stand apart from them.
const NUMBERED_SHARE: f64 = 0.85;

struct Point {
    figure: f64,
    interval: Option<(f64, f64)>,
    words: String,
}

struct Line {
    name: String,
    /// One for each column.
    points: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Column {
    /// Its share of the way across.
    across: f64,
    /// Whether lines join it to its neighbours.
    is_joined: bool,
}

/// Percentages or other figures as lines, for a [`Page`](super::Page) or an SVG file. Lines differ in their dashes and
/// markers as well as their colours.
pub struct LineChart {
    caption: String,
    names: Vec<String>,
    is_logarithmic: bool,
    is_percent: bool,
    columns: Vec<Column>,
    /// Each with its share of the way across.
    labels: Vec<(f64, String)>,
    lines: Vec<Line>,
}

impl LineChart {
    /// A chart of percentages with an equal column for each of these `names`, and no lines yet.
    pub fn new(caption: &str, names: &[String]) -> Self {
        let column =
            |index: usize| Column { across: (index as f64 + 0.5) / names.len() as f64, is_joined: true };
        let columns: Vec<Column> = (0..names.len()).map(column).collect();
        let fitting = LABEL_ROOM / names.iter().map(String::len).max().unwrap_or(1).clamp(1, LABEL_ROOM);
        let names: Vec<String> = names.iter().map(|name| escaped(name)).collect();
        let labels = columns.iter().map(|column| column.across).zip(names.clone());
        Self {
            caption: escaped(caption),
            labels: labels.step_by(names.len().div_ceil(fitting).max(1)).collect(),
            names,
            is_logarithmic: false,
            is_percent: true,
            columns,
            lines: Vec::new(),
        }
    }

    /// Moves each column to its number on a numeric axis. One without a number stands apart at the end, under its name.
    #[must_use]
    pub fn by_number(mut self, numbers: &[Option<u64>]) -> Self {
        let known = numbers.iter().flatten().copied();
        let Some((least, most)) = known.clone().min().zip(known.max()) else { return self };
        let step = round_step(most - least, (24 / grouped(most).len() as u64).clamp(1, 8));
        let (first, last) = (least - least % step, most.div_ceil(step).saturating_mul(step));
        let width = if numbers.contains(&None) { NUMBERED_SHARE } else { 1.0 };
        let across = |number: u64| {
            width * if first == last { 0.5 } else { (number - first) as f64 / (last - first) as f64 }
        };
        self.labels =
            (first..=last).step_by(step as usize).map(|tick| (across(tick), grouped(tick))).collect();
        for ((column, name), number) in self.columns.iter_mut().zip(&self.names).zip(numbers) {
            *column = Column { across: number.map_or(1.0, across), is_joined: number.is_some() };
            if number.is_none() {
                self.labels.push((column.across, name.clone()));
            }
        }
        self
    }

    /// Makes its figures plain numbers instead of percentages.
    #[must_use]
    pub fn of_plain_figures(self) -> Self {
        Self { is_percent: false, ..self }
    }

    /// The share of the tours that have each length, with a named line for each histogram. On a logarithmic scale,
    /// a line has a gap where there are no tours.
    pub fn of_lengths(histograms: &[(impl Display, &Histogram)], is_logarithmic: bool) -> Self {
        let lengths =
            || histograms.iter().flat_map(|(_, histogram)| histogram.rows()).map(|(length, _)| length);
        let bins = Bins::new(lengths().min().unwrap_or(1), lengths().max().unwrap_or(1));
        let names: Vec<String> = (0..bins.count()).map(|index| bins.name(index).to_lowercase()).collect();
        let mut chart = Self { is_logarithmic, ..Self::new(&bins.caption("point"), &names) };
        let label = |length| (chart.columns[bins.index(length)].across, grouped(length));
        chart.labels = bins.round_lengths().map(label).collect();
        for (name, histogram) in histograms {
            let all = histogram.tours() as f64;
            let point = |(tours, lengths)| {
                (100.0 * tours as f64 / all, None, format!("{lengths}: {}", counted(tours, "tour")))
            };
            chart.add_line(name, bins.fill(histogram).into_iter().zip(&names).map(point));
        }
        chart
    }

    /// Adds a line that is called `name`. It has a point for each column: a figure, perhaps an interval around that,
    /// and the words that are shown on pointing at it.
    pub fn add_line(
        &mut self,
        name: impl Display,
        points: impl Iterator<Item = (f64, Option<(f64, f64)>, String)>,
    ) {
        let points =
            points.map(|(figure, interval, words)| Point { figure, interval, words: escaped(&words) });
        self.lines.push(Line { name: escaped(&name.to_string()), points: points.collect() });
    }
}
