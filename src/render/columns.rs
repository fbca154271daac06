//! A table that is declared once, and written as text, CSV or JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::numbers::{grouped, with_decimals};
use super::rounded;
use super::table::{write_aligned, write_csv};

/// One column of a [`Table`].
pub struct Column<Row> {
    /// Its name in CSV and JSON.
    pub key: &'static str,
    /// Its name in text and on a page.
    pub heading: &'static str,
    /// Its value in a row.
    pub cell: fn(&Row) -> Cell,
}

/// A value in a [`Table`], which each format spells in its own way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// In a CSV, what a spreadsheet would take for a formula gets an apostrophe in front.
    Text(String),
    /// An array in JSON, and elsewhere a text with commas.
    List(Vec<String>),
    /// A whole number.
    Count(u64),
    /// The digits of a whole number of any size. It is a string in JSON.
    Digits(String),
    /// A figure that is not negative. It keeps 6 places in text and CSV, and up to 8 in JSON.
    Decimal(f64),
    /// A probability. It keeps 10 digits in text, 15 in CSV, and all in JSON.
    Chance(f64),
    /// No value, which is empty in CSV and null in JSON.
    Missing,
}

impl Cell {
    /// With whole numbers as `spell` writes them, and `missing` for no value.
    fn in_text(self, spell: fn(String) -> String, missing: &str) -> String {
        match self {
            Self::Text(text) => text,
            Self::List(items) => items.join(", "),
            Self::Count(count) => spell(count.to_string()),
            Self::Digits(digits) => spell(digits),
            Self::Decimal(figure) => with_decimals(figure, 6, |whole| spell(whole.to_string())),
            Self::Chance(chance) => format!("{chance:.9e}"),
            Self::Missing => missing.into(),
        }
    }

    fn in_csv(self) -> String {
        match self {
            Self::Chance(chance) => format!("{chance:.14e}"),
            _ => defused(&self.in_text(String::from, "")),
        }
    }
}

/// An apostrophe makes a spreadsheet show a would-be formula as text. Where semicolons part the
/// columns, each begins a cell. A lone `-` is no formula, and stands for standard input.
fn defused(cell: &str) -> String {
    let is_formula =
        |part: &str| cell != "-" && part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let parts = cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.into() });
    parts.collect::<Vec<_>>().join(";")
}

/// Rows under columns. It serialises as a list with an object for each row.
///
/// ```
/// use knight_batch::render::{Cell, Column, Table};
///
/// let columns = [Column::<u64> { key: "area", heading: "Area", cell: |side| Cell::Count(side * side) }];
/// let mut csv = Vec::new();
/// Table { columns: &columns, rows: &[5, 8] }.write_csv(&mut csv)?;
/// assert_eq!(csv, b"area\n25\n64\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Table<'a, Row> {
    /// From left to right.
    pub columns: &'a [Column<Row>],
    /// From top to bottom.
    pub rows: &'a [Row],
}

impl<Row> Table<'_, Row> {
    pub(super) fn headings(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.heading).collect()
    }

    fn cells(&self, row: &Row) -> impl Iterator<Item = Cell> {
        self.columns.iter().map(move |column| (column.cell)(row))
    }

    pub(super) fn spelled_rows(
        &self,
        spell: fn(String) -> String,
        missing: &str,
    ) -> impl Iterator<Item = Vec<String>> + Clone {
        self.rows.iter().map(move |row| self.cells(row).map(|cell| cell.in_text(spell, missing)).collect())
    }

    /// Writes aligned columns, with `missing` where there is no value.
    pub fn write_text(&self, missing: &str, out: &mut dyn Write) -> io::Result<()> {
        write_aligned(&self.headings(), self.spelled_rows(String::from, missing), out)
    }

    /// Like [`Self::write_text`], with commas between the thousands.
    pub fn write_grouped_text(&self, missing: &str, out: &mut dyn Write) -> io::Result<()> {
        write_aligned(&self.headings(), self.spelled_rows(grouped, missing), out)
    }

    /// Writes the keys, and then a line for each row.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let keys: Vec<&str> = self.columns.iter().map(|column| column.key).collect();
        write_csv(&keys, self.rows.iter().map(|row| self.cells(row).map(Cell::in_csv)), out)
    }
}

impl<Row> Serialize for Table<'_, Row> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows.iter().map(|row| Object { columns: self.columns, row }))
    }
}

struct Object<'a, Row> {
    columns: &'a [Column<Row>],
    row: &'a Row,
}

impl<Row> Serialize for Object<'_, Row> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.columns.iter().map(|column| (column.key, (column.cell)(self.row))))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) | Self::Digits(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Decimal(figure) => serializer.serialize_f64(rounded(*figure)),
            Self::Chance(chance) => serializer.serialize_f64(*chance),
            Self::Missing => serializer.serialize_none(),
        }
    }
}
