//! Rows and columns, as aligned text or as CSV.

use std::fmt::Display;
use std::io::{self, Write};

/// Right-aligns each column under its heading. A column with no heading is left as it is.
pub(crate) fn write_aligned(
    headings: &[&str],
    rows: impl Iterator<Item = impl AsRef<[String]>> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut widths: Vec<usize> = headings.iter().map(|heading| heading.len()).collect();
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(row.as_ref()).filter(|(width, _)| **width > 0) {
            *width = cell.len().max(*width);
        }
    }
    write_aligned_line(headings, &widths, out)?;
    rows.into_iter().try_for_each(|row| write_aligned_line(row.as_ref(), &widths, out))
}

fn write_aligned_line(cells: &[impl Display], widths: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let cells: Vec<_> = cells.iter().zip(widths).map(|(cell, &width)| format!("{cell:>width$}")).collect();
    writeln!(out, "{}", cells.join("  ").trim_end())
}

pub(crate) fn write_csv(
    headings: &[&str],
    mut rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
    out: impl Write,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let written = csv.write_record(headings).and_then(|()| rows.try_for_each(|row| csv.write_record(row)));
    // The crate's own conversion would hide the kind, by which a closed pipe is recognised.
    written.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    csv.flush()
}
