//! A CSV row for each tour. Nothing here may change: `docs/data.md` promises these bytes.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use crate::batch::Runner;
use crate::chess::{Offset, Square};
use crate::kernel::{Ends, Outcome, Replayer, unbounded};
use crate::walk::{AnySettings, Runnable};

/// Rows are gathered to about this many bytes, which spares millions of small writes a second.
const GATHERED: usize = 1 << 16;
/// One write has about this many bytes at most, so that its caller can soon give up.
const BYTES_AT_A_TIME: usize = 1 << 22;

/// A file's letters or a rank's digits. To copy a fixed number of bytes takes no call.
struct ShortText {
    bytes: [u8; 4],
    length: usize,
}

impl ShortText {
    fn new(text: &str) -> Self {
        let mut bytes = [0; 4];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: text.len() }
    }

    #[inline]
    fn push_onto(&self, rows: &mut Vec<u8>) {
        let end = rows.len() + self.length;
        rows.extend_from_slice(&self.bytes);
        rows.truncate(end);
    }
}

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
    settings: AnySettings,
    /// A finite board's names.
    files: Vec<ShortText>,
    ranks: Vec<ShortText>,
    min_length: u32,
    with_squares: bool,
    /// For a finite board's squares.
    replayer: Option<Replayer>,
    waiting: std::vec::IntoIter<Outcome>,
    /// The rest of a row of the unbounded board, which may be too long for one write.
    route: Option<Box<dyn Iterator<Item = Offset> + Send + Sync>>,
}

impl TourRows {
    /// Rows for the tours of at least `min_length` squares, with a last column of their squares if asked.
    pub fn new(settings: &impl Runnable, min_length: u32, with_squares: bool) -> Self {
        let settings: AnySettings = (*settings).into();
        let (rows, cols) =
            settings.finite().map_or((0, 0), |finite| (finite.board.rows(), finite.board.cols()));
        let replayed = if with_squares { settings.finite() } else { None };
        Self {
            settings,
            files: (0..cols).map(|col| ShortText::new(&Square::file_name(col))).collect(),
            ranks: (1..=rows).rev().map(|rank| ShortText::new(&rank.to_string())).collect(),
            min_length,
            with_squares,
            replayer: replayed.map(|finite| Replayer::new(finite.rules(), finite.seed)),
            waiting: Vec::new().into_iter(),
            route: None,
        }
    }

    /// Writes the line of column names.
    pub fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        let columns = match self.settings {
            AnySettings::Finite(_) => "tour,start,end,length,kind",
            AnySettings::Unbounded(_) => "tour,length,down,right",
        };
        writeln!(out, "{columns}{}", if self.with_squares { ",squares" } else { "" })
    }

    /// Takes a step of a `runner` with the same settings, as [`Runner::advance`] does, and keeps its rows.
    /// It does nothing while earlier rows are waiting.
    pub fn advance(&mut self, runner: &mut Runner<impl Runnable>, stop: &AtomicBool) {
        if !self.are_waiting() && !runner.is_done() {
            self.waiting = runner.advance_listing(stop, self.min_length).into_iter();
        }
    }

    /// Whether some rows have yet to be written.
    pub fn are_waiting(&self) -> bool {
        self.waiting.len() > 0 || self.route.is_some()
    }

    /// Writes as many of the waiting rows as take a moment.
    pub fn write_some(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (mut rows, mut written) = (Vec::with_capacity(2 * GATHERED), 0);
        while written < BYTES_AT_A_TIME && self.are_waiting() {
            while rows.len() < GATHERED && self.push_more(&mut rows) {}
            out.write_all(&rows)?;
            written += rows.len();
            rows.clear();
        }
        Ok(())
    }

    /// Adds a row, or the next square of one. Returns whether anything was waiting.
    fn push_more(&mut self, rows: &mut Vec<u8>) -> bool {
        if let Some(route) = &mut self.route {
            if let Some(square) = route.next() {
                push_offset(rows, b' ', square);
            } else {
                rows.extend_from_slice(b"\"\n");
                self.route = None;
            }
            return true;
        }
        let Some(outcome) = self.waiting.next() else { return false };
        self.push_outcome(rows, outcome);
        if let Some(replayer) = &mut self.replayer {
            let tour = replayer.tour(outcome.number);
            for (index, &square) in tour.squares().iter().enumerate() {
                self.push_square(rows, if index == 0 { b',' } else { b' ' }, square);
            }
        } else if let AnySettings::Unbounded(settings) = &self.settings
            && self.with_squares
        {
            // These squares have commas, so their column is quoted.
            rows.extend_from_slice(b",\"0,0");
            self.route = Some(Box::new(unbounded::route(settings, outcome.number).skip(1)));
            return true;
        }
        rows.push(b'\n');
        true
    }

    fn push_outcome(&self, rows: &mut Vec<u8>, Outcome { number, length, ends }: Outcome) {
        rows.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        match ends {
            Ends::OnBoard { start, end, kind } => {
                self.push_square(rows, b',', start);
                self.push_square(rows, b',', end);
                push_number(rows, b',', length);
                rows.push(b',');
                rows.extend_from_slice(kind.name().as_bytes());
            }
            Ends::Unbounded { end } => {
                push_number(rows, b',', length);
                push_offset(rows, b',', end);
            }
        }
    }

    fn push_square(&self, rows: &mut Vec<u8>, separator: u8, square: Square) {
        rows.push(separator);
        self.files[usize::from(square.col)].push_onto(rows);
        self.ranks[usize::from(square.row)].push_onto(rows);
    }
}

fn push_number(rows: &mut Vec<u8>, separator: u8, number: impl itoa::Integer) {
    rows.push(separator);
    rows.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn push_offset(rows: &mut Vec<u8>, separator: u8, Offset { down, right }: Offset) {
    push_number(rows, separator, down);
    push_number(rows, b',', right);
}
