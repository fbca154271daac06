//! The files of a batch: its text, CSV, page, and rows for each tour and each square.

mod by_square;
mod each;
mod html;
mod json;
mod maps;
mod read_back;
mod speller;
mod summary;
mod text;

use std::io::{self, Write};

pub use each::TourRows;
pub use json::Document;

use crate::batch::{Results, UnboundedTour};
use crate::chess::Tour;
use crate::render::grouped;
use crate::render::svg::Setting;
use crate::render::table::write_csv;
use crate::render::trail::Trail;
use crate::walk::{AnySettings, Runnable};

impl<S: Runnable> Results<S> {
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
        write_csv(&["length", "tours", "fraction"], rows, out)
    }

    /// Writes one self-contained web page. Its bytes may change between releases.
    pub fn write_html(&self, mut out: impl Write) -> io::Result<()> {
        html::write(self, &mut out)
    }

    /// Draws the best tour, if there is one. The bytes may change between releases.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        match &self.plan.settings {
            AnySettings::Finite(settings) => {
                self.best_tours_on(settings).next().map_or(Ok(()), |tour| tour.write_svg(out))
            }
            AnySettings::Unbounded(settings) => {
                self.best_unbounded_tours(settings).next().map_or(Ok(()), |tour| tour.write_svg(out))
            }
        }
    }
}

impl UnboundedTour {
    /// Draws the tour, scaled to fit. The bytes may change between releases.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        self.trail().write(Setting::File, &mut out)
    }

    fn trail(&self) -> Trail {
        Trail::new(&format!("Tour {}", grouped(self.number())), self.length(), self.squares())
    }
}

impl Tour {
    /// Draws the tour on its board. The bytes may change between releases.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        self.path.write_svg(&format!("Tour {}", grouped(self.number)), &mut out)
    }
}
