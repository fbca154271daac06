//! A CSV row for each tour. Nothing here may change: `docs/data.md` promises these bytes.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use crate::batch::Runner;
use crate::chess::Square;
use crate::kernel::{Outcome, Replayer};
use crate::walk::Settings;

/// Rows are gathered to about this many bytes, which spares millions of small writes a second.
const GATHERED: usize = 1 << 16;
/// One write replays about this many squares at most, so that its caller can soon give up.
const SQUARES_AT_A_TIME: u32 = 1 << 22;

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
    files: Vec<ShortText>,
    ranks: Vec<ShortText>,
    min_length: u32,
    /// If the rows have their squares.
    replayer: Option<Replayer>,
    rows_at_a_time: usize,
    waiting: std::vec::IntoIter<Outcome>,
}

impl TourRows {
    /// Rows for the tours of at least `min_length` squares, with a last column of their squares if asked.
    pub fn new(settings: &Settings, min_length: u32, with_squares: bool) -> Self {
        let squares_a_row = if with_squares { settings.board.area() } else { 1 };
        Self {
            files: (0..settings.board.cols()).map(|col| ShortText::new(&Square::file_name(col))).collect(),
            ranks: (1..=settings.board.rows()).rev().map(|rank| ShortText::new(&rank.to_string())).collect(),
            min_length,
            replayer: with_squares.then(|| Replayer::new(settings.rules(), settings.seed)),
            rows_at_a_time: (SQUARES_AT_A_TIME / squares_a_row) as usize,
            waiting: Vec::new().into_iter(),
        }
    }

    /// Writes the line of column names.
    pub fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "tour,start,end,length,kind{}", if self.replayer.is_some() { ",squares" } else { "" })
    }

    /// Takes a step of a `runner` with the same settings, as [`Runner::advance`] does, and keeps its rows.
    /// It does nothing while earlier rows are waiting.
    pub fn advance(&mut self, runner: &mut Runner, stop: &AtomicBool) {
        if !self.are_waiting() && !runner.is_done() {
            self.waiting = runner.advance_listing(stop, self.min_length).into_iter();
        }
    }

    /// Whether some rows have yet to be written.
    pub fn are_waiting(&self) -> bool {
        self.waiting.len() > 0
    }

    /// Writes as many of the waiting rows as take a moment.
    pub fn write_some(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (mut rows, mut digits) = (Vec::with_capacity(2 * GATHERED), itoa::Buffer::new());
        let push_square = |rows: &mut Vec<u8>, separator: u8, square: Square| {
            rows.push(separator);
            self.files[usize::from(square.col)].push_onto(rows);
            self.ranks[usize::from(square.row)].push_onto(rows);
        };
        for outcome in self.waiting.by_ref().take(self.rows_at_a_time) {
            rows.extend_from_slice(digits.format(outcome.number).as_bytes());
            push_square(&mut rows, b',', outcome.start);
            push_square(&mut rows, b',', outcome.end);
            rows.push(b',');
            rows.extend_from_slice(digits.format(outcome.length).as_bytes());
            rows.push(b',');
            rows.extend_from_slice(outcome.kind.name().as_bytes());
            if let Some(replayer) = &mut self.replayer {
                for (index, &square) in replayer.tour(outcome.number).squares().iter().enumerate() {
                    push_square(&mut rows, if index == 0 { b',' } else { b' ' }, square);
                }
            }
            rows.push(b'\n');
            if rows.len() >= GATHERED {
                out.write_all(&rows)?;
                rows.clear();
            }
        }
        out.write_all(&rows)
    }
}
