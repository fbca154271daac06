//! The page of a sweep.

use std::io::{self, Write};

use knight_batch::render::{LineChart, Page, counted, percent};

use super::table::{Sweep, SweepRow};

/// A percentage, perhaps an interval around it, and the words that are shown on pointing at it.
type ChartPoint = (f64, Option<(f64, f64)>, String);

impl Sweep {
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let boards = self.rows.len() / self.plan.per_board;
        let title = format!("A sweep of {}’s tours", first.settings.piece().noun());
        let introduction = format!(
            "A batch for each strategy on {}. A tour is complete if it visits every square.",
            counted(boards as u64, "board")
        );
        let mut page = Page::new(&title, &introduction, self.plan.command.clone());
        if boards == 1 {
            let histograms: Vec<_> =
                self.rows.iter().map(|row| (row.settings.strategy(), &row.histogram)).collect();
            page.add_chart("Tours by length", &LineChart::of_lengths(&histograms, false))?;
            // A guided strategy's one tall peak flattens the others on a linear scale.
            page.add_chart("The same, on a logarithmic scale", &LineChart::of_lengths(&histograms, true))?;
        } else {
            page.add_chart(
                "The share of tours that are complete, with 95% intervals",
                &self.by_board(completed),
            )?;
            page.add_chart("The mean share of the board that a tour covers", &self.by_board(covered))?;
        }
        page.add_table("The numbers", self.table())?;
        page.write(out)
    }

    fn by_board(&self, point: fn(&SweepRow) -> ChartPoint) -> LineChart {
        let rows_of = |first: usize| self.rows[first..].iter().step_by(self.plan.per_board);
        let names: Vec<String> = rows_of(0).map(|row| row.settings.board_name()).collect();
        let mut chart = LineChart::new("Board", &names);
        for first in 0..self.plan.per_board {
            chart.add_line(self.rows[first].settings.strategy(), rows_of(first).map(point));
        }
        chart
    }
}

fn completed(row: &SweepRow) -> ChartPoint {
    let (low, high) = row.interval;
    let words =
        format!("{}: {} complete", row.settings.board_name(), percent(row.complete, row.summary.tours));
    (
        100.0 * row.complete as f64 / row.summary.tours as f64,
        row.summary.is_sample.then_some((100.0 * low, 100.0 * high)),
        words,
    )
}

fn covered(row: &SweepRow) -> ChartPoint {
    let squares = row.settings.finite().map_or(f64::INFINITY, |finite| finite.graph().square_count().into());
    let percent = 100.0 * row.summary.mean / squares;
    (percent, None, format!("{}: {percent:.2}% covered", row.settings.board_name()))
}
