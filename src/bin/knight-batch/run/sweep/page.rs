//! The page of a sweep, and its charts.

use std::collections::BTreeSet;
use std::io::{self, Write};

use knight_batch::Size;
use knight_batch::render::Cell::{self, Missing, Text};
use knight_batch::render::{LineChart, Measured, Page, Table, counted};

use super::table::{Sweep, SweepRow};

/// A figure, perhaps an interval around it, and the words that are shown on pointing at it.
type ChartPoint = (f64, Option<(f64, f64)>, String);

impl Sweep {
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(first) = self.rows.first() else { return Ok(()) };
        let title = if self.plan.has_several_pieces {
            "A sweep of several pieces’ tours".into()
        } else {
            format!("A sweep of {}’s tours", first.settings.piece().noun())
        };
        let introduction = format!(
            "Each row of the table is a batch, on {} in all. A tour is complete if it visits every square.",
            counted(self.boards().count() as u64, "board")
        );
        let mut page = Page::new(&title, &introduction, self.plan.command.clone());
        for (heading, chart) in self.charts() {
            page.add_chart(heading, &chart)?;
        }
        let mut columns = self.columns();
        for column in &mut columns {
            match column.key {
                "mean_length" => column.cell = |row| Text(row.summary.measured_mean().to_string()),
                "std_error" => column.cell = rounded_error,
                _ => {}
            }
        }
        page.add_table("The numbers", Table { columns: &columns, rows: &self.rows })?;
        page.write(out)
    }

    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let (heading, chart) = &self.charts()[0];
        chart.write_svg(heading, out)
    }

    /// The rows of each board.
    fn boards(&self) -> impl Iterator<Item = &[SweepRow]> + Clone {
        self.rows.chunks(self.plan.per_board)
    }

    /// Each with its heading.
    fn charts(&self) -> Vec<(&'static str, LineChart)> {
        let boards: Vec<_> = self.boards().collect();
        if let [rows] = boards[..] {
            let histograms: Vec<_> = rows.iter().map(|row| (self.line_name(row), &row.histogram)).collect();
            return vec![
                ("Tours by length", LineChart::of_lengths(&histograms, false)),
                // A guided strategy's one tall peak flattens the others on a linear scale.
                ("The same, on a logarithmic scale", LineChart::of_lengths(&histograms, true)),
            ];
        }
        // No share of the unbounded board is ever covered.
        let finite: Vec<_> = self.boards().filter(|rows| size_of(&rows[0]).is_some()).collect();
        let completion = if self.rows.iter().any(|row| row.summary.is_sample) {
            "The share of tours that are complete, with 95% intervals"
        } else {
            "The share of tours that are complete"
        };
        vec![
            (completion, self.by_board(&finite, completed)),
            ("The mean share of the board that a tour covers", self.by_board(&finite, covered)),
            ("The mean length of a tour, in squares", self.by_board(&boards, mean_length).of_plain_figures()),
        ]
    }

    fn line_name(&self, row: &SweepRow) -> String {
        let (piece, ties) = (row.settings.piece(), row.settings.ties());
        let parts = [
            self.plan.has_several_pieces.then(|| piece.noun()),
            Some(row.settings.strategy().to_string()),
            (self.plan.has_several_ties || ties.are_fixed()).then(|| format!("ties {ties}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn by_board(&self, boards: &[&[SweepRow]], point: fn(&SweepRow) -> ChartPoint) -> LineChart {
        let names: Vec<String> = boards.iter().map(|rows| rows[0].settings.board_name()).collect();
        let sizes: Vec<Option<Size>> = boards.iter().map(|rows| size_of(&rows[0])).collect();
        let (caption, measure) = axis_of(&sizes.iter().flatten().copied().collect::<Vec<_>>());
        let numbers: Vec<_> = sizes.iter().map(|size| size.map(measure)).collect();
        // Boards with one number, such as 3x8 and 4x6, could not be told apart on its axis.
        let are_distinct = BTreeSet::from_iter(&numbers).len() == numbers.len();
        let left_out =
            if boards.len() < self.boards().count() { " (inf is only on the chart of lengths)" } else { "" };
        let mut chart = if are_distinct {
            LineChart::new(&format!("{caption}{left_out}"), &names).by_number(&numbers)
        } else {
            LineChart::new(&format!("Board{left_out}"), &names)
        };
        for (line, row) in self.rows[..self.plan.per_board].iter().enumerate() {
            chart.add_line(self.line_name(row), boards.iter().map(|rows| point(&rows[line])));
        }
        chart
    }
}

fn rounded_error(row: &SweepRow) -> Cell {
    let mean = row.summary.measured_mean();
    row.summary.standard_error().map_or(Missing, |error| Text(mean.with_value(error).to_string()))
}

fn size_of(row: &SweepRow) -> Option<Size> {
    row.settings.finite().map(|settings| settings.board)
}

/// The caption of the axis that tells these boards apart, and a board's number on it.
fn axis_of(sizes: &[Size]) -> (String, fn(Size) -> u64) {
    if sizes.iter().all(|size| size.rows() == size.cols()) {
        ("Side of the board".into(), |size| size.rows().into())
    } else if sizes.iter().all(|size| size.rows() == sizes[0].rows()) {
        (format!("Columns, with {}", counted(sizes[0].rows().into(), "row")), |size| size.cols().into())
    } else if sizes.iter().all(|size| size.cols() == sizes[0].cols()) {
        (format!("Rows, with {}", counted(sizes[0].cols().into(), "column")), |size| size.rows().into())
    } else {
        ("Rows times columns".into(), |size| size.area().into())
    }
}

fn completed(row: &SweepRow) -> ChartPoint {
    let (SweepRow { summary, complete, .. }, (low, high)) = (row, row.interval);
    let percent = Measured::share(*complete, summary.tours, summary.is_sample).times(100.0);
    let words = format!("{}: {percent}% complete", row.settings.board_name());
    (percent.value, summary.is_sample.then_some((100.0 * low, 100.0 * high)), words)
}

fn covered(row: &SweepRow) -> ChartPoint {
    let squares = row.settings.finite().expect("only boards with edges are charted").graph().square_count();
    let percent = row.summary.measured_mean().times(100.0 / f64::from(squares));
    (percent.value, None, format!("{}: {percent}% covered", row.settings.board_name()))
}

fn mean_length(row: &SweepRow) -> ChartPoint {
    let mean = row.summary.measured_mean();
    (mean.value, None, format!("{}: {mean} squares", row.settings.board_name()))
}
