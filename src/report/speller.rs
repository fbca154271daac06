//! A tour's row of `--each`, at tens of millions a second. `docs/data.md` promises these bytes.

use std::io::{self, Write};

use crate::chess::{Kind, Offset, Square};
use crate::kernel::{Ends, Outcome, Replayer, unbounded};
use crate::walk::AnySettings;

/// Rows are gathered to about this many bytes, which stay in the nearest cache.
const GATHERED: usize = 1 << 14;
/// This is more than a row without its squares takes, with the spare bytes of its last copy.
const ROOM: usize = 128;
const THOUSAND: u64 = 1000;

/// Part of a row. To copy a fixed number of bytes takes no call.
#[derive(Clone, Copy)]
struct Part<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

impl<const N: usize> Part<N> {
    fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: text.len() as u8 }
    }
}

/// Text on its way to be written.
struct Buffer<'a> {
    bytes: &'a mut [u8; GATHERED + ROOM],
    end: usize,
}

impl Buffer<'_> {
    #[inline(always)]
    fn put<const N: usize>(&mut self, part: &Part<N>) {
        self.bytes[self.end..][..N].copy_from_slice(&part.bytes);
        self.end += usize::from(part.length);
    }

    #[inline(always)]
    fn put_text(&mut self, text: &str) {
        self.bytes[self.end..][..text.len()].copy_from_slice(text.as_bytes());
        self.end += text.len();
    }

    #[inline(always)]
    fn put_number(&mut self, before: &str, number: impl itoa::Integer) {
        self.put_text(before);
        self.put_text(itoa::Buffer::new().format(number));
    }

    #[inline(always)]
    fn put_offset(&mut self, before: &str, Offset { down, right }: Offset) {
        self.put_number(before, down);
        self.put_number(",", right);
    }

    /// Leaves at least [`ROOM`] bytes free.
    #[inline(always)]
    fn make_room(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.end < GATHERED { Ok(()) } else { out.write_all(&self.bytes[..std::mem::take(&mut self.end)]) }
    }
}

pub(super) struct Speller {
    settings: AnySettings,
    with_squares: bool,
    /// A finite board's names, by column and by row. A file begins with a comma.
    files: Vec<Part<4>>,
    ranks: Vec<Part<4>>,
    /// The numbers under a thousand: with three digits, and as a length after its comma.
    last_digits: Vec<Part<4>>,
    lengths: Vec<Part<4>>,
    /// Each after its comma.
    kinds: [Part<16>; 3],
}

impl Speller {
    pub(super) fn new(settings: AnySettings, with_squares: bool) -> Self {
        let (rows, cols) =
            settings.finite().map_or((0, 0), |finite| (finite.board.rows(), finite.board.cols()));
        Self {
            settings,
            with_squares,
            files: (0..cols).map(|col| Part::new(&format!(",{}", Square::file_name(col)))).collect(),
            ranks: (1..=rows).rev().map(|rank| Part::new(&rank.to_string())).collect(),
            last_digits: (0..THOUSAND).map(|last| Part::new(&format!("{last:03}"))).collect(),
            lengths: (0..THOUSAND).map(|length| Part::new(&format!(",{length}"))).collect(),
            kinds: [Kind::Stuck, Kind::Complete, Kind::Perfect].map(|kind| Part::new(&format!(",{kind}"))),
        }
    }

    pub(super) fn write_header(&self, out: &mut dyn Write) -> io::Result<()> {
        let columns = match self.settings {
            AnySettings::Finite(_) => "tour,start,end,length,kind",
            AnySettings::Unbounded(_) => "tour,length,down,right",
        };
        writeln!(out, "{columns}{}", if self.with_squares { ",squares" } else { "" })
    }

    /// About how many bytes the last column of this tour's row takes.
    pub(super) fn bytes_of_squares(&self, outcome: &Outcome) -> usize {
        let longest_name =
            self.files.last().zip(self.ranks.first()).map_or(12, |(file, rank)| file.length + rank.length);
        if self.with_squares { outcome.length as usize * usize::from(longest_name) } else { 0 }
    }

    /// The `outcomes` are in order.
    pub(super) fn write_rows(&self, outcomes: &[Outcome], out: &mut dyn Write) -> io::Result<()> {
        let mut buffer = Buffer { bytes: &mut [0; _], end: 0 };
        let mut replayer = None;
        // Most numbers differ from the one before only in their last three digits.
        let (mut round_number, mut thousands) = (0, Part::<16>::new(""));
        for outcome @ &Outcome { number, length, ends } in outcomes {
            if number - round_number >= THOUSAND {
                round_number = number - number % THOUSAND;
                thousands = Part::new(itoa::Buffer::new().format(number / THOUSAND));
            }
            if round_number == 0 {
                buffer.put_number("", number);
            } else {
                buffer.put(&thousands);
                buffer.put(&self.last_digits[(number - round_number) as usize]);
            }
            match ends {
                Ends::OnBoard { start, end, kind } => {
                    self.put_square(&mut buffer, start);
                    self.put_square(&mut buffer, end);
                    self.put_length(&mut buffer, length);
                    buffer.put(&self.kinds[kind as usize]);
                }
                Ends::Unbounded { end } => {
                    self.put_length(&mut buffer, length);
                    buffer.put_offset(",", end);
                }
            }
            if self.with_squares {
                self.write_squares(outcome, &mut replayer, &mut buffer, out)?;
            }
            buffer.put_text("\n");
            buffer.make_room(out)?;
        }
        out.write_all(&buffer.bytes[..buffer.end])
    }

    #[inline(always)]
    fn write_squares(
        &self,
        outcome: &Outcome,
        replayer: &mut Option<Replayer>,
        buffer: &mut Buffer,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match &self.settings {
            AnySettings::Finite(finite) => {
                let tour = replayer
                    .get_or_insert_with(|| Replayer::new(finite.rules(), finite.seed))
                    .tour(outcome.number);
                self.put_square(buffer, tour.path.start());
                for &square in &tour.squares()[1..] {
                    buffer.make_room(out)?;
                    let comma = buffer.end;
                    self.put_square(buffer, square);
                    buffer.bytes[comma] = b' ';
                }
            }
            AnySettings::Unbounded(settings) => {
                // These squares have commas, so their column is quoted.
                buffer.put_offset(",\"", Offset::START);
                for square in unbounded::route(settings, outcome.number).skip(1) {
                    buffer.make_room(out)?;
                    buffer.put_offset(" ", square);
                }
                buffer.put_text("\"");
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn put_square(&self, buffer: &mut Buffer, square: Square) {
        buffer.put(&self.files[usize::from(square.col)]);
        buffer.put(&self.ranks[usize::from(square.row)]);
    }

    #[inline(always)]
    fn put_length(&self, buffer: &mut Buffer, length: u32) {
        match self.lengths.get(length as usize) {
            Some(part) => buffer.put(part),
            None => buffer.put_number(",", length),
        }
    }
}
