//! Rows and columns, as aligned text or as CSV.

use std::io::{self, Write};

/// Right-aligns each column under its heading. A column with no heading is left as it is.
pub(super) fn write_aligned<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut widths = headings.map(str::len);
    for row in rows.clone() {
        for (width, cell) in widths.iter_mut().zip(&row).filter(|(width, _)| **width > 0) {
            *width = cell.len().max(*width);
        }
    }
    for row in std::iter::once(headings.map(String::from)).chain(rows) {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

/// Lines of `Label: value`, with the values in one column.
pub(super) fn write_labelled(lines: &[(&str, String)], out: &mut dyn Write) -> io::Result<()> {
    let width = lines.iter().map(|(label, _)| label.len() + 1).max().unwrap_or(0);
    lines.iter().try_for_each(|(label, value)| writeln!(out, "{:width$} {value}", format!("{label}:")))
}

pub(crate) fn write_csv<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    out: impl Write,
) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    for row in std::iter::once(headings.map(String::from)).chain(rows) {
        // The crate's own conversion would hide the kind, by which a closed pipe is recognised.
        csv.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    csv.flush()
}
