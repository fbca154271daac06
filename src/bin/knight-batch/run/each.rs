//! `--each`: a batch's tours, written as they are walked.

use std::path::PathBuf;

use anyhow::Result;
use knight_batch::{AnySettings, Results, Runner, TourRows, UnboundedSettings};

use crate::args::{number_in, typed};
use crate::console::signals;
use crate::files::outputs::{Output, Outputs};

#[derive(clap::Args)]
#[group(id = "tour-rows")]
pub struct Args {
    /// A CSV with a row for each tour, in order
    #[arg(long, value_name = "PATH", conflicts_with = "checkpoint")]
    pub each: Option<PathBuf>,
    /// With --each: only the tours of N squares or more
    #[arg(long, value_name = "N", requires = "each", allow_negative_numbers = true, value_parser = typed(number_in(0..=UnboundedSettings::LENGTH_LIMIT)))]
    min_length: Option<u32>,
    /// With --each: a last column, with the tour's squares
    #[arg(long, requires = "each")]
    with_squares: bool,
}

pub struct Each<'a> {
    output: &'a mut Output,
    pub is_only_output: bool,
    rows: Box<TourRows>,
}

impl<'a> Each<'a> {
    /// `None` unless rows are among the outputs.
    pub fn new(
        args: &Args,
        settings: &AnySettings,
        outputs: &'a mut Outputs<Results<AnySettings>>,
    ) -> Option<Self> {
        Some(Self {
            is_only_output: outputs.len() == 1,
            output: outputs.live()?,
            rows: Box::new(TourRows::new(settings, args.min_length.unwrap_or(0), args.with_squares)),
        })
    }

    pub fn write_header(&mut self) -> Result<()> {
        self.output.append(&mut |out| self.rows.write_header(out))?;
        Ok(())
    }

    /// Runs a wave, and writes the last one's rows meanwhile. Returns whether anyone is still reading.
    pub fn advance(&mut self, runner: &mut Runner<AnySettings>) -> Result<bool> {
        // With a --min-length there may be no row for hours, so even a wave with none looks for the reader.
        loop {
            let has_reader =
                self.output.append(&mut |out| self.rows.advance_and_write(runner, signals::stop(), out))?;
            let has_last_rows = runner.is_done() && self.rows.are_waiting();
            if !has_reader || !has_last_rows {
                return Ok(has_reader);
            }
        }
    }
}
