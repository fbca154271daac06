//! What the answers of `exact` and `estimate` share.

use std::io::{self, Write};

use knight_batch::{Piece, Rules, Start, Wrap};
use serde::Serialize;

/// The labels of the four answers, in the order of [`Answers`].
const LABELS: [&str; 4] =
    ["Chance of a complete tour", "Chance of a perfect tour", "Complete tours", "Perfect tours"];

#[derive(Serialize)]
pub struct Answers<Chance, Count> {
    pub p_complete: Chance,
    pub p_perfect: Chance,
    pub complete_tours: Count,
    pub perfect_tours: Count,
}

/// The settings of an answer. A knight, a flat board and no holes go without saying.
#[derive(Serialize)]
pub struct Subject {
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    start: String,
}

impl Subject {
    pub fn new(Rules { graph, start, .. }: &Rules) -> Self {
        Self {
            board: graph.size().to_string(),
            wrap: graph.wrap().map(Wrap::name),
            holes: graph.hole_names(),
            piece: (graph.piece() != Piece::KNIGHT || graph.has_holes()).then(|| graph.piece().to_string()),
            start: start.name(graph.size()),
        }
    }
}

pub fn what_is_counted(start: Start) -> &'static str {
    match start.square() {
        Some(_) => "Tours are directed, and counted from this start.",
        None => "Tours are directed. Counts are summed over the starts, and chances averaged.",
    }
}

/// A line for each of the four answers, and then for any `others`, with the values in one column.
pub fn write_figures(
    answers: [String; 4],
    others: Option<(&str, String)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = LABELS.iter().map(|label| label.len() + 1).max().unwrap_or(0);
    let mut lines = LABELS.into_iter().zip(answers).chain(others);
    lines.try_for_each(|(label, value)| writeln!(out, "{:width$} {value}", format!("{label}:")))
}
