//! `--each`: a batch's tours, written as they are walked.

use std::path::PathBuf;

use anyhow::Result;

use crate::batch::Results;
use crate::cli::args::{number_in, typed};
use crate::cli::files::outputs::{Output, Outputs};
use crate::kernel::Outcome;
use crate::report::TourRows;
use crate::walk::Settings;

/// A signal is looked for after about this many squares have been replayed.
const SQUARES_AT_A_TIME: u32 = 1 << 22;

#[derive(clap::Args)]
#[group(id = "tour-rows")]
pub struct Args {
    /// A CSV with a row for each tour, in order
    #[arg(long, value_name = "PATH", conflicts_with = "checkpoint")]
    pub each: Option<PathBuf>,
    /// With --each: only the tours of N squares or more
    #[arg(long, value_name = "N", requires = "each", allow_negative_numbers = true, value_parser = typed(number_in(0..=1_000_000u32)))]
    min_length: Option<u32>,
    /// With --each: a last column, with the tour's squares
    #[arg(long, requires = "each")]
    with_squares: bool,
}

pub struct Each<'a> {
    output: &'a mut Output,
    pub is_only_output: bool,
    rows: Box<TourRows>,
    rows_at_a_time: usize,
    pub min_length: u32,
}

impl<'a> Each<'a> {
    /// `None` unless rows are among the outputs.
    pub fn new(args: &Args, settings: &Settings, outputs: &'a mut Outputs<Results>) -> Option<Self> {
        let squares_a_row = if args.with_squares { settings.board.area() } else { 1 };
        Some(Self {
            is_only_output: outputs.len() == 1,
            output: outputs.live()?,
            rows: Box::new(TourRows::new(settings, args.with_squares)),
            rows_at_a_time: (SQUARES_AT_A_TIME / squares_a_row) as usize,
            min_length: args.min_length.unwrap_or(0),
        })
    }

    pub fn write_header(&mut self) -> Result<()> {
        self.output.append(|out| self.rows.write_header(out))?;
        Ok(())
    }

    /// Returns whether anyone is still reading.
    pub fn write(&mut self, outcomes: &[Outcome]) -> Result<bool> {
        for some in outcomes.chunks(self.rows_at_a_time) {
            if !self.output.append(|out| self.rows.write(some, out))? {
                return Ok(false);
            }
        }
        // With a --min-length there may be no row for hours, so look for the reader all the same.
        self.output.append(|_| Ok(()))
    }
}
