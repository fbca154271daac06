//! A table that is declared once, and written as text, CSV or JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::figures::with_decimals;
use super::table::{write_aligned, write_csv};
use crate::saved::rounded;

pub(crate) struct Column<Row> {
    /// Its name in CSV and JSON.
    pub(crate) key: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) cell: fn(&Row) -> Cell,
}

pub(crate) enum Cell {
    Text(String),
    Count(u64),
    /// It keeps 6 places in text and CSV, and up to 8 in JSON.
    Decimal(f64),
    Missing,
}

impl Cell {
    /// With whole numbers as `spell` writes them, and `missing` for no value.
    pub(super) fn spelled(self, spell: fn(u64) -> String, missing: &str) -> String {
        match self {
            Self::Text(text) => text,
            Self::Count(count) => spell(count),
            Self::Decimal(figure) => with_decimals(figure, 6, spell),
            Self::Missing => missing.into(),
        }
    }
}

/// It serialises as a list with an object for each row.
pub(crate) struct Table<'a, Row, const N: usize> {
    pub(crate) columns: &'a [Column<Row>; N],
    pub(crate) rows: &'a [Row],
}

impl<Row, const N: usize> Table<'_, Row, N> {
    fn plain_rows(&self, missing: &str) -> impl Iterator<Item = [String; N]> + Clone {
        let plain = move |cell: Cell| cell.spelled(|count| count.to_string(), missing);
        self.rows.iter().map(move |row| self.columns.each_ref().map(|column| plain((column.cell)(row))))
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_aligned(self.columns.each_ref().map(|column| column.heading), self.plain_rows("n/a"), out)
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_csv(self.columns.each_ref().map(|column| column.key), self.plain_rows(""), out)
    }
}

impl<Row, const N: usize> Serialize for Table<'_, Row, N> {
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
            Self::Text(text) => serializer.serialize_str(text),
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::Decimal(figure) => serializer.serialize_f64(rounded(*figure)),
            Self::Missing => serializer.serialize_none(),
        }
    }
}
