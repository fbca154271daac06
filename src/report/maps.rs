//! The heat maps on a batch's page.

use std::io::{self, Write};

use crate::batch::{Results, StartCounts, Summary};
use crate::chess::{Graph, Square};
use crate::render::heat_map::{self, Heat, HeatMap};
use crate::render::{Measured, counted, grouped};
use crate::walk::Runnable;

/// A map of chances takes the first of these units in which its greatest is at least 1.
const UNITS: [(f64, &str); 6] = [
    (1e2, "%"),
    (1e3, " in a thousand"),
    (1e6, " in a million"),
    (1e9, " in a billion"),
    (1e12, " in a trillion"),
    (1e15, " in a quadrillion"),
];

/// Writes the maps that these results have the counts for.
pub(super) fn write<S: Runnable>(results: &Results<S>, graph: &Graph, out: &mut dyn Write) -> io::Result<()> {
    let Some(summary) = results.summary() else { return Ok(()) };
    let starts: Vec<StartCounts> = results.by_start().collect();
    let mut by_start = vec![mean_lengths(&starts, &summary)];
    by_start.extend((results.complete_tours() > 0).then(|| chances(&starts, summary.is_sample)));
    heat_map::write_side_by_side(graph, &by_start, out)?;

    let ends = results.by_square().map(|counts| (counts.square, counts.ends));
    let visits = results.by_square().map(|counts| (counts.square, counts.visits));
    let by_square = [
        shares("The share of tours that end on each square", ends, &summary),
        shares("The share of tours that visit each square", visits, &summary),
    ];
    heat_map::write_side_by_side(graph, &by_square, out)
}

fn mean_lengths(starts: &[StartCounts], summary: &Summary) -> HeatMap {
    // A start's own deviation is not kept, so that of all the tours stands for it.
    let deviation = summary.deviation.filter(|_| summary.is_sample).unwrap_or(0.0);
    let heat = |start: &StartCounts| {
        let figure = Measured { value: start.mean_length, error: deviation / (start.tours as f64).sqrt() };
        let words = format!(
            "mean {figure} over {}, {} complete",
            counted(start.tours, "tour"),
            grouped(start.complete_tours)
        );
        Heat { square: start.square, figure, words }
    };
    HeatMap { heading: "Mean length by start", unit: "", cells: starts.iter().map(heat).collect() }
}

fn chances(starts: &[StartCounts], is_sample: bool) -> HeatMap {
    let chance = |start: &StartCounts| Measured::share(start.complete_tours, start.tours, is_sample);
    let greatest = starts.iter().map(|start| chance(start).value).fold(0.0, f64::max);
    let (factor, unit) = UNITS.into_iter().find(|(factor, _)| factor * greatest >= 1.0).unwrap_or(UNITS[0]);
    let heat = |start: &StartCounts| {
        let figure = chance(start).times(factor);
        let words = format!(
            "{} of {}, or {figure}{unit}",
            grouped(start.complete_tours),
            counted(start.tours, "tour")
        );
        Heat { square: start.square, figure, words }
    };
    HeatMap { heading: "Chance of a complete tour by start", unit, cells: starts.iter().map(heat).collect() }
}

fn shares(heading: &'static str, counts: impl Iterator<Item = (Square, u64)>, summary: &Summary) -> HeatMap {
    let heat = |(square, tours)| {
        let figure = Measured::share(tours, summary.tours, summary.is_sample).times(100.0);
        Heat { square, figure, words: format!("{}, or {figure}%", counted(tours, "tour")) }
    };
    HeatMap { heading, unit: "%", cells: counts.map(heat).collect() }
}
