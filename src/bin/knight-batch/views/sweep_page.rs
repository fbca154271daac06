//! The page of a sweep.

use std::io::{self, Write};

use super::chart::Bins;
use super::figures::percent;
use super::line_chart::{LineChart, Point};
use super::page::{Page, write_table};
use super::sweep::{COLUMNS, Row, Sweep};
use super::{counted, grouped};

/// As many characters of labels as fit across a phone.
const LABEL_ROOM: usize = 30;

impl Sweep {
    pub(crate) fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let boards = self.rows.len() / self.strategies;
        let page = Page {
            title: format!("A sweep of {}’s tours", first.rules.graph.piece().noun()),
            introduction: format!(
                "A batch for each strategy on {}. A tour is complete if it visits every square.",
                counted(boards as u64, "board")
            ),
            command: self.command.clone(),
        };
        let charts = if boards == 1 {
            // A guided strategy's one tall peak flattens the others on a linear scale.
            vec![
                ("Tours by length", self.histograms(false)),
                ("The same, on a logarithmic scale", self.histograms(true)),
            ]
        } else {
            vec![
                ("The share of tours that are complete, with 95% intervals", self.by_board(completed)),
                ("The mean share of the board that a tour covers", self.by_board(covered)),
            ]
        };
        page.write(out, |out| {
            for (heading, chart) in charts {
                writeln!(out, "<section class=\"wide\">\n<h2>{heading}</h2>")?;
                chart.write(out)?;
                writeln!(out, "</section>")?;
            }
            writeln!(out, "<section class=\"wide\">\n<h2>The numbers</h2>")?;
            let cells = |row| COLUMNS.map(|column| (column.cell)(row).spelled(grouped, ""));
            write_table(COLUMNS.map(|column| column.heading), self.rows.iter().map(cells), out)?;
            writeln!(out, "</section>")
        })
    }

    fn by_board(&self, point: fn(&Row) -> Point) -> LineChart {
        let rows_of = |first: usize| self.rows[first..].iter().step_by(self.strategies);
        let names: Vec<String> = rows_of(0).map(|row| row.rules.graph.size().to_string()).collect();
        let fitting = LABEL_ROOM / names.iter().map(String::len).max().unwrap_or(1);
        let every = names.len().div_ceil(fitting);
        LineChart {
            caption: "Board".into(),
            is_logarithmic: false,
            lines: (0..self.strategies)
                .map(|first| (self.rows[first].rules.strategy, rows_of(first).map(point).collect()))
                .collect(),
            labels: names.into_iter().enumerate().step_by(every).collect(),
        }
    }

    fn histograms(&self, is_logarithmic: bool) -> LineChart {
        let shortest = self.rows.iter().map(|row| row.summary.shortest).min().unwrap_or(1);
        let bins = Bins::new(shortest, self.rows.iter().map(|row| row.summary.longest).max().unwrap_or(1));
        let line = |row: &Row| {
            let all = row.summary.tours;
            let point = |(index, tours): (usize, u64)| Point {
                percent: 100.0 * tours as f64 / all as f64,
                interval: None,
                words: format!("{}: {}", bins.name(index).to_lowercase(), counted(tours, "tour")),
            };
            (row.rules.strategy, bins.fill(&row.histogram).into_iter().enumerate().map(point).collect())
        };
        LineChart {
            caption: bins.caption("point"),
            is_logarithmic,
            lines: self.rows.iter().map(line).collect(),
            labels: bins.round_lengths().map(|length| (bins.index(length), grouped(length))).collect(),
        }
    }
}

fn completed(row: &Row) -> Point {
    let (low, high) = row.interval;
    Point {
        percent: 100.0 * row.complete as f64 / row.summary.tours as f64,
        interval: Some((100.0 * low, 100.0 * high)),
        words: format!("{}: {} complete", row.rules.graph.size(), percent(row.complete, row.summary.tours)),
    }
}

fn covered(row: &Row) -> Point {
    let percent = 100.0 * row.summary.mean / f64::from(row.rules.graph.square_count());
    Point { percent, interval: None, words: format!("{}: {percent:.2}% covered", row.rules.graph.size()) }
}
