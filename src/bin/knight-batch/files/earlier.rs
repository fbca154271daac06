//! A file that the program names for itself is replaced only if an earlier run wrote it.

use std::path::Path;

use knight_batch::render::Column;

use super::input::read_text;
use super::paths::{Target, target};

/// Whether a file's text is an output of one kind.
pub type Recognise = fn(&str) -> bool;

/// Whether writing to `path` would destroy anything but an earlier output.
pub fn holds_other_data(path: &Path, is_earlier_output: Recognise) -> bool {
    let Target::File(file) = target(path) else { return false };
    let is_dispensable = |text: String| text.is_empty() || is_earlier_output(&text);
    file.exists() && !read_text(&file).is_ok_and(is_dispensable)
}

/// Whether `text` is a CSV with exactly these columns, and no row of another width.
pub fn is_table<Row>(text: &str, columns: &[Column<Row>]) -> bool {
    has_columns(text, &columns.iter().map(|column| column.key).collect::<Vec<_>>())
}

fn has_columns(text: &str, columns: &[&str]) -> bool {
    let mut table = csv::Reader::from_reader(text.as_bytes());
    table.headers().is_ok_and(|headers| headers == columns) && table.records().all(|row| row.is_ok())
}

/// A student's program may write the same columns, but hardly with the same 15 decimals.
pub fn is_histogram(text: &str) -> bool {
    let has_fraction = |row: &str| row.rsplit_once('.').is_some_and(|(_, decimals)| decimals.len() == 15);
    has_columns(text, &["length", "tours", "fraction"]) && text.lines().skip(1).all(has_fraction)
}
