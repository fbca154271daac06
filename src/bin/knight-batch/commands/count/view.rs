//! What `count` found.

use std::io::{self, Write};

use knight_batch::render::{Cell, Column, Table, write_json};
use knight_batch::{Census, CommandLine, Count, Kind, Square};
use serde_json::json;

pub struct CountReport {
    pub command: CommandLine,
    pub rows: Vec<CountRow>,
}

pub struct CountRow {
    pub census: Census,
    pub count: Count,
}

impl CountRow {
    fn kind(&self) -> Kind {
        if self.census.closed { Kind::Perfect } else { Kind::Complete }
    }

    fn name(&self, square: Option<Square>) -> String {
        square.map_or("all".into(), |square| self.census.graph.size().name(square))
    }

    /// The undirected count and the directed one.
    fn cells(&self) -> (Cell, Cell) {
        match self.count.clone() {
            Count::Counted { undirected, directed } => (Cell::Digits(undirected), Cell::Digits(directed)),
            _ => (Cell::Missing, Cell::Missing),
        }
    }
}

const COLUMNS: [Column<CountRow>; 6] = [
    Column { key: "board", heading: "Board", cell: |row| Cell::Text(row.census.graph.size().to_string()) },
    Column { key: "start", heading: "Start", cell: |row| Cell::Text(row.name(row.census.start)) },
    Column { key: "kind", heading: "Kind", cell: |row| Cell::Text(row.kind().name().into()) },
    Column { key: "undirected", heading: "Undirected", cell: |row| row.cells().0 },
    Column { key: "directed", heading: "Directed", cell: |row| row.cells().1 },
    Column { key: "end", heading: "End", cell: |row| Cell::Text(row.name(row.census.end)) },
];
const WITHOUT_END: &[Column<CountRow>] = COLUMNS.split_at(5).0;

impl CountReport {
    fn table(&self) -> Table<'_, CountRow> {
        let has_end = self.rows.iter().any(|row| row.census.end.is_some());
        Table { columns: if has_end { &COLUMNS } else { WITHOUT_END }, rows: &self.rows }
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Exact counts of tours\nCommand: {}\n", self.command)?;
        self.table().write_grouped_text("did not fit", out)?;
        let census = &self.rows[0].census;
        let meaning = if census.closed {
            "Undirected counts a tour and its reverse once, wherever they begin."
        } else if census.end.is_some() {
            "Both are the number of complete tours with that start and that end."
        } else if census.start.is_some() {
            "Both are the number of complete tours that begin on that square."
        } else {
            "Undirected counts a tour and its reverse once. Complete tours include those that could close."
        };
        writeln!(out, "\n{meaning}")
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.table().write_csv(out)
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_json(&json!({ "command": self.command.to_string(), "rows": self.table() }), out)
    }
}
