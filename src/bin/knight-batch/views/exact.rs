//! What `exact` and `estimate` found, as text, CSV and JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::table::{write_aligned, write_csv, write_labelled};
use super::{grouped, significant};
use crate::analysis::{Estimate, Estimates, Estimator, Exact, ExactRow, Figure};
use crate::saved::write_json;
use crate::walk::{CommandLine, Rules, Start};

/// The labels of the four answers, in the order of [`Answers`].
const LABELS: [&str; 4] =
    ["Chance of a complete tour", "Chance of a perfect tour", "Complete tours", "Perfect tours"];

#[derive(Serialize)]
struct Answers<Chance, Count> {
    p_complete: Chance,
    p_perfect: Chance,
    complete_tours: Count,
    perfect_tours: Count,
}

/// The settings of an answer. A knight and no holes go without saying.
#[derive(Serialize)]
struct Place {
    board: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    start: String,
}

impl Place {
    fn new(Rules { graph, start, .. }: &Rules) -> Self {
        Self {
            board: graph.size().to_string(),
            holes: graph.hole_names(),
            piece: (!graph.is_plain()).then(|| graph.piece().to_string()),
            start: start.name(graph.size()),
        }
    }
}

fn what_is_counted(start: Start) -> &'static str {
    match start.square() {
        Some(_) => "Tours are directed, and counted from this start.",
        None => "Tours are directed. Counts are summed over the starts, and chances averaged.",
    }
}

pub(crate) fn exact_text(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    let Exact { rules, complete, perfect, .. } = *exact;
    writeln!(out, "Exact answers\nCommand: {}\n", CommandLine::new("knight-batch exact", rules.spelled()))?;
    let values = [
        significant(complete.chance, 10),
        significant(perfect.chance, 10),
        grouped(complete.tours),
        grouped(perfect.tours),
    ];
    let mut lines: Vec<_> = LABELS.into_iter().zip(values).collect();
    lines.extend(exact.mean_length().map(|mean| ("Mean length", format!("{mean:.10}"))));
    write_labelled(&lines, out)?;
    writeln!(out, "\n{}\nOnly tours that the strategy can make are counted.", what_is_counted(rules.start))?;
    if let Some(rows) = exact.rows() {
        let rows =
            rows.map(|(length, row)| [length.to_string(), grouped(row.tours), format!("{:.9e}", row.chance)]);
        writeln!(out)?;
        write_aligned(["Length", "Tours", "Probability"], rows, out)?;
    }
    if exact.by_start.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_aligned(
        ["Start", "Complete tours"],
        exact.by_start.iter().map(|&(start, tours)| [rules.graph.size().name(start), grouped(tours)]),
        out,
    )
}

pub(crate) const EXACT_COLUMNS: [&str; 2] = ["length", "probability"];

pub(crate) fn exact_csv(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    write_csv(
        EXACT_COLUMNS,
        exact
            .rows()
            .into_iter()
            .flatten()
            .map(|(length, row)| [length.to_string(), format!("{:.14e}", row.chance)]),
        out,
    )
}

pub(crate) fn exact_json(exact: &Exact, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Value<Number> {
        value: Number,
    }
    #[derive(Serialize)]
    struct Length {
        length: usize,
        tours: u64,
        probability: f64,
    }
    #[derive(Serialize)]
    struct StartRow {
        start: String,
        complete_tours: u64,
    }
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        place: Place,
        strategy: &'static str,
        #[serde(flatten)]
        answers: Answers<Value<f64>, Value<u64>>,
        /// Both are null where only the complete tours are followed.
        mean_length: Option<f64>,
        lengths: Option<Vec<Length>>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        starts: Vec<StartRow>,
    }

    let (complete, perfect) = (exact.complete, exact.perfect);
    let json = Json {
        place: Place::new(&exact.rules),
        strategy: exact.rules.strategy.name(),
        answers: Answers {
            p_complete: Value { value: complete.chance },
            p_perfect: Value { value: perfect.chance },
            complete_tours: Value { value: complete.tours },
            perfect_tours: Value { value: perfect.tours },
        },
        mean_length: exact.mean_length(),
        lengths: exact.rows().map(|rows| {
            rows.map(|(length, ExactRow { tours, chance })| Length { length, tours, probability: chance })
                .collect()
        }),
        starts: exact
            .by_start
            .iter()
            .map(|&(start, complete_tours)| StartRow {
                start: exact.rules.graph.size().name(start),
                complete_tours,
            })
            .collect(),
    };
    write_json(&json, out)
}

pub(crate) fn estimate_text(estimates: &Estimates, out: &mut dyn Write) -> io::Result<()> {
    let Estimator { rules, seed, effort } = estimates.of;
    writeln!(out, "Estimated answers for the random strategy")?;
    let command = CommandLine::new("knight-batch estimate", rules.spelled())
        .without("--strategy")
        .with("--seed", seed.to_string())
        .with("--effort", effort.to_string());
    writeln!(out, "Command: {command}\n")?;
    let spell = |figure: Figure| match figure {
        None => "no sample found (there may be none, or more --effort may find one)".into(),
        Some(Estimate { value, std_error: 0.0 }) => {
            format!("{} (every repeat agreed)", significant(value, 6))
        }
        Some(Estimate { value, std_error }) => {
            format!(
                "{} (standard error {}, or {:.2}%)",
                significant(value, 5),
                significant(std_error, 2),
                100.0 * std_error / value
            )
        }
    };
    let values =
        [estimates.p_complete, estimates.p_perfect, estimates.complete_tours, estimates.perfect_tours]
            .map(spell);
    write_labelled(&LABELS.into_iter().zip(values).collect::<Vec<_>>(), out)?;
    writeln!(out, "\n{}", what_is_counted(rules.start))?;
    writeln!(out, "Each figure is the mean of {} independent repeats.", estimates.of.repeats())
}

pub(crate) fn estimate_json(estimates: &Estimates, out: &mut dyn Write) -> io::Result<()> {
    /// Both are null if no sample was found.
    #[derive(Serialize)]
    struct Value {
        value: Option<f64>,
        std_error: Option<f64>,
    }
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        place: Place,
        seed: String,
        effort: f64,
        #[serde(flatten)]
        answers: Answers<Value, Value>,
    }

    let Estimator { rules, seed, effort } = estimates.of;
    let value = |figure: Figure| Value {
        value: figure.map(|found| found.value),
        std_error: figure.map(|found| found.std_error),
    };
    let answers = Answers {
        p_complete: value(estimates.p_complete),
        p_perfect: value(estimates.p_perfect),
        complete_tours: value(estimates.complete_tours),
        perfect_tours: value(estimates.perfect_tours),
    };
    write_json(&Json { place: Place::new(&rules), seed: seed.to_string(), effort, answers }, out)
}
