//! What `exact` found.

use std::io::{self, Write};

use knight_batch::render::{Cell, Column, Table, grouped, significant};
use knight_batch::{CommandLine, Exact, ExactRow, render};
use serde::Serialize;

use crate::answers::{Answers, Subject, what_is_counted, write_figures};

/// A length, and the tours that have it.
type ToursOfLength = (usize, ExactRow);
/// A start, and the complete tours from it.
type ToursFromStart = (String, u64);

const LENGTH: Column<ToursOfLength> =
    Column { key: "length", heading: "Length", cell: |row| Cell::Count(row.0 as u64) };
const TOURS: Column<ToursOfLength> =
    Column { key: "tours", heading: "Tours", cell: |row| Cell::Count(row.1.tours) };
const PROBABILITY: Column<ToursOfLength> =
    Column { key: "probability", heading: "Probability", cell: |row| Cell::Chance(row.1.chance) };
const LENGTH_COLUMNS: [Column<ToursOfLength>; 3] = [LENGTH, TOURS, PROBABILITY];
const CSV_COLUMNS: [Column<ToursOfLength>; 2] = [LENGTH, PROBABILITY];
const START_COLUMNS: [Column<ToursFromStart>; 2] = [
    Column { key: "start", heading: "Start", cell: |row| Cell::Text(row.0.clone()) },
    Column { key: "complete_tours", heading: "Complete tours", cell: |row| Cell::Count(row.1) },
];

fn lengths(exact: &Exact) -> Option<Vec<ToursOfLength>> {
    exact.rows().map(Iterator::collect)
}

fn starts(exact: &Exact) -> Vec<ToursFromStart> {
    exact.by_start.iter().map(|&(start, tours)| (exact.rules.graph.size().name(start), tours)).collect()
}

pub fn write_text(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    let Exact { rules, complete, perfect, .. } = *exact;
    writeln!(out, "Exact answers\nCommand: {}\n", CommandLine::of_rules("knight-batch exact", &rules))?;
    let values = [
        significant(complete.chance, 10),
        significant(perfect.chance, 10),
        grouped(complete.tours),
        grouped(perfect.tours),
    ];
    write_figures(values, exact.mean_length().map(|mean| ("Mean length", format!("{mean:.10}"))), out)?;
    writeln!(out, "\n{}\nOnly tours that the strategy can make are counted.", what_is_counted(rules.start))?;
    if let Some(lengths) = lengths(exact) {
        writeln!(out)?;
        Table { columns: &LENGTH_COLUMNS, rows: &lengths }.write_grouped_text("", out)?;
    }
    if !exact.by_start.is_empty() {
        writeln!(out)?;
        Table { columns: &START_COLUMNS, rows: &starts(exact) }.write_grouped_text("", out)?;
    }
    Ok(())
}

pub fn write_csv(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    Table { columns: &CSV_COLUMNS, rows: &lengths(exact).unwrap_or_default() }.write_csv(out)
}

pub fn write_json(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Value<Number> {
        value: Number,
    }
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        place: Subject,
        strategy: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        ties: Option<String>,
        #[serde(flatten)]
        answers: Answers<Value<f64>, Value<u64>>,
        /// Both are null where only the complete tours are followed.
        mean_length: Option<f64>,
        lengths: Option<Table<'a, ToursOfLength>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        starts: Option<Table<'a, ToursFromStart>>,
    }

    let (complete, perfect, lengths, starts) = (exact.complete, exact.perfect, lengths(exact), starts(exact));
    let json = Json {
        place: Subject::new(&exact.rules),
        strategy: exact.rules.strategy.name(),
        ties: exact.rules.ties.are_fixed().then(|| exact.rules.ties.to_string()),
        answers: Answers {
            p_complete: Value { value: complete.chance },
            p_perfect: Value { value: perfect.chance },
            complete_tours: Value { value: complete.tours },
            perfect_tours: Value { value: perfect.tours },
        },
        mean_length: exact.mean_length(),
        lengths: lengths.as_deref().map(|rows| Table { columns: &LENGTH_COLUMNS, rows }),
        starts: (!starts.is_empty()).then_some(Table { columns: &START_COLUMNS, rows: &starts }),
    };
    render::write_json(&json, out)
}
