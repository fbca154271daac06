//! Results as text, CSV, HTML and SVG, each written onto an `impl Write`.

#[cfg(feature = "cli")]
#[path = "../bin/knight-batch/views/exact.rs"]
pub(crate) mod answers;
mod by_square;
#[path = "../render/chart.rs"]
mod chart;
#[path = "../render/columns.rs"]
mod columns;
#[cfg(feature = "cli")]
#[path = "../bin/knight-batch/views/counts.rs"]
pub(crate) mod counts;
mod each;
#[path = "../render/numbers.rs"]
mod figures;
#[path = "../render/heat_map.rs"]
mod heat_map;
mod html;
#[path = "../render/line_chart.rs"]
mod line_chart;
#[path = "../render/page.rs"]
mod page;
mod read_back;
#[path = "../bin/knight-batch/views/solution.rs"]
mod solution;
#[path = "../render/svg.rs"]
mod svg;
#[path = "../bin/knight-batch/views/sweep.rs"]
mod sweep;
#[path = "../bin/knight-batch/views/sweep_page.rs"]
mod sweep_page;
#[path = "../render/table.rs"]
mod table;
mod text;

use std::io::{self, Write};

pub(crate) use by_square::write_square_csv;
pub(crate) use each::TourRows;
pub(crate) use figures::{counted, grouped, significant};
pub(crate) use read_back::read_back;
pub(crate) use solution::Solution;
pub(crate) use sweep::Sweep;
pub(crate) use table::write_csv;

use crate::batch::Results;
use crate::chess::Tour;

impl Results {
    /// Writes the text report. Like the other writers it makes many small writes, so buffer a file.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        text::write(self, &mut out)
    }

    /// Writes the histogram as CSV, under the header `length,tours,fraction`.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let all = self.tours() as f64;
        let rows = self.histogram().map(|(length, tours)| {
            [length.to_string(), tours.to_string(), format!("{:.15}", tours as f64 / all)]
        });
        write_csv(["length", "tours", "fraction"], rows, out)
    }

    /// Writes one self-contained web page. Its bytes may change between releases.
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        html::write(self, &mut out)
    }
}

impl Tour {
    /// Draws the tour on its board. The bytes may change between releases.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        svg::write(&self.path, &format!("Tour {}", grouped(self.number)), &mut out)
    }
}
