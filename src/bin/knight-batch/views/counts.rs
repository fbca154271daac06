//! What `count` found.

use std::io::{self, Write};

use serde::Serialize;

use super::columns::{Cell, Column, Table};
use super::grouped;
use super::table::write_aligned;
use crate::chess::{Graph, Kind};
use crate::count::{BigUint, Tours};
use crate::saved::write_json;
use crate::walk::CommandLine;

pub(crate) struct Counts {
    pub(crate) command: CommandLine,
    pub(crate) rows: Vec<CountRow>,
}

pub(crate) struct CountRow {
    pub(crate) graph: Graph,
    pub(crate) tours: Tours,
    /// `None` if the board did not fit.
    pub(crate) undirected: Option<BigUint>,
}

impl CountRow {
    fn kind(&self) -> Kind {
        if self.tours == Tours::Perfect { Kind::Perfect } else { Kind::Complete }
    }

    fn start(&self) -> String {
        if let Tours::CompleteFrom(start) = self.tours { self.graph.size().name(start) } else { "all".into() }
    }

    /// A tour from one square has its direction already, and a tour of one square has none.
    fn directed(&self) -> Option<BigUint> {
        let has_reverse = !matches!(self.tours, Tours::CompleteFrom(_)) && self.graph.square_count() > 1;
        self.undirected.as_ref().map(|count| count << u8::from(has_reverse))
    }
}

fn digits(count: Option<&BigUint>) -> Cell {
    count.map_or(Cell::Missing, |count| Cell::Text(count.to_string()))
}

const COLUMNS: [Column<CountRow>; 5] = [
    Column { key: "board", heading: "Board", cell: |row| Cell::Text(row.graph.size().to_string()) },
    Column { key: "start", heading: "Start", cell: |row| Cell::Text(row.start()) },
    Column { key: "kind", heading: "Kind", cell: |row| Cell::Text(row.kind().name().into()) },
    Column { key: "undirected", heading: "Undirected", cell: |row| digits(row.undirected.as_ref()) },
    Column { key: "directed", heading: "Directed", cell: |row| digits(row.directed().as_ref()) },
];

impl Counts {
    pub(crate) fn keys() -> [&'static str; 5] {
        COLUMNS.map(|column| column.key)
    }

    fn table(&self) -> Table<'_, CountRow, 5> {
        Table { columns: &COLUMNS, rows: &self.rows }
    }

    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Exact counts of tours\nCommand: {}\n", self.command)?;
        let with_commas = |count: Option<BigUint>| count.map_or("did not fit".into(), grouped);
        let cells = |row: &CountRow| {
            [
                row.graph.size().to_string(),
                row.start(),
                row.kind().name().into(),
                with_commas(row.undirected.clone()),
                with_commas(row.directed()),
            ]
        };
        write_aligned(COLUMNS.each_ref().map(|column| column.heading), self.rows.iter().map(cells), out)?;
        let meaning = match self.rows[0].tours {
            Tours::Perfect => "Undirected counts a tour and its reverse once, wherever they begin.",
            Tours::Complete => {
                "Undirected counts a tour and its reverse once. Complete tours include those that could close."
            }
            Tours::CompleteFrom(_) => "Both are the number of complete tours that begin on that square.",
        };
        writeln!(out, "\n{meaning}")
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.table().write_csv(out)
    }

    pub(crate) fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            command: String,
            rows: Table<'a, CountRow, 5>,
        }
        write_json(&Json { command: self.command.to_string(), rows: self.table() }, out)
    }
}
