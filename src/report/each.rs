//! A CSV row for each tour, spelled by the thread that walked it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::speller::Speller;
use crate::batch::{RowMaker, Rows, Runner};
use crate::kernel::Outcome;
use crate::walk::Runnable;

/// One write has about this many bytes, so that its caller can soon give up. It always has a whole row.
const BYTES_AT_A_TIME: usize = 1 << 22;
/// A text that is kept to be filled again keeps no more memory than this.
const MOST_SPARE_BYTES: usize = 1 << 20;

/// A CSV with a row for each tour of a batch, which is written while the batch runs.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use knight_batch::{Batch, Settings, TourRows};
///
/// let settings = Settings::new(42);
/// let (mut runner, mut rows) = (Batch::new(settings).start()?, TourRows::new(&settings, 56, false));
/// let mut csv = Vec::new();
/// rows.write_header(&mut csv)?;
/// while !runner.is_done() {
///     rows.advance(&mut runner, &AtomicBool::new(false));
///     while rows.are_waiting() {
///         rows.write_some(&mut csv)?;
///     }
/// }
/// assert!(csv.starts_with(b"tour,start,end,length,kind\n357,a8,a3,56,stuck\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TourRows {
    speller: Speller,
    min_length: u32,
    waiting: VecDeque<Rows>,
    /// Texts that have been written are filled again, because fresh memory costs nearly as much as the spelling.
    spare_texts: Mutex<Vec<Vec<u8>>>,
}

impl TourRows {
    /// Rows for the tours of at least `min_length` squares, with a last column of their squares if asked.
    pub fn new(settings: &impl Runnable, min_length: u32, with_squares: bool) -> Self {
        let speller = Speller::new((*settings).into(), with_squares);
        Self { speller, min_length, waiting: VecDeque::new(), spare_texts: Mutex::default() }
    }

    /// Writes the line of column names.
    pub fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        self.speller.write_header(out)
    }

    /// Takes a step of a `runner` with the same settings, as [`Runner::advance`] does, and keeps its rows.
    /// It does nothing while earlier rows are waiting.
    pub fn advance(&mut self, runner: &mut Runner<impl Runnable>, stop: &AtomicBool) {
        if !self.are_waiting() {
            self.advance_and_write(runner, stop, &mut io::sink()).expect("there is nothing to write");
        }
    }

    /// Like [`Self::advance`], but this thread writes the earlier rows meanwhile, until `stop` is raised.
    pub fn advance_and_write(
        &mut self,
        runner: &mut Runner<impl Runnable>,
        stop: &AtomicBool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (mut earlier, mut written) = (std::mem::take(&mut self.waiting), Ok(()));
        let mut write_earlier = || {
            while !earlier.is_empty() && written.is_ok() && !stop.load(Relaxed) {
                written = self.write_first(&mut earlier, out);
            }
        };
        let mut later = Vec::new();
        if runner.is_done() {
            write_earlier();
        } else {
            let make = &|outcomes: &[Outcome], room: usize| self.make_rows(outcomes, room);
            later = runner.advance_listing(
                stop,
                RowMaker { min_length: self.min_length, make },
                &mut write_earlier,
            );
        }
        self.waiting = earlier.into_iter().chain(later).collect();
        written
    }

    fn make_rows(&self, outcomes: &[Outcome], room: usize) -> Rows {
        let for_squares: usize = outcomes.iter().map(|outcome| self.speller.bytes_of_squares(outcome)).sum();
        if for_squares > room {
            return Rows::Unspelled(outcomes.into());
        }
        let mut text = self.spare_texts.lock().expect("no thread panics with it").pop().unwrap_or_default();
        self.speller.write_rows(outcomes, &mut text).expect("writing to memory cannot fail");
        Rows::Spelled(text)
    }

    /// Whether some rows have yet to be written.
    pub fn are_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Writes as many of the waiting rows as take a moment.
    pub fn write_some(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut waiting = std::mem::take(&mut self.waiting);
        let written = self.write_first(&mut waiting, out);
        self.waiting = waiting;
        written
    }

    fn write_first(&self, waiting: &mut VecDeque<Rows>, out: &mut dyn Write) -> io::Result<()> {
        match waiting.pop_front() {
            Some(Rows::Spelled(mut text)) => {
                out.write_all(&text)?;
                text.clear();
                text.shrink_to(MOST_SPARE_BYTES);
                self.spare_texts.lock().expect("no thread panics with it").push(text);
            }
            Some(Rows::Unspelled(mut outcomes)) => {
                let (mut count, mut bytes) = (0, 0);
                while bytes < BYTES_AT_A_TIME && count < outcomes.len() {
                    bytes += self.speller.bytes_of_squares(&outcomes[count]);
                    count += 1;
                }
                self.speller.write_rows(outcomes.drain(..count).as_slice(), out)?;
                if !outcomes.is_empty() {
                    waiting.push_front(Rows::Unspelled(outcomes));
                }
            }
            None => {}
        }
        Ok(())
    }
}
