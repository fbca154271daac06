//! What `estimate` found.

use std::io::{self, Write};

use knight_batch::render::significant;
use knight_batch::{CommandLine, Estimate, Estimates, render};
use serde::Serialize;

use crate::answers::{Answers, Subject, what_is_counted, write_figures};

pub fn write_text(estimates: &Estimates, out: &mut dyn Write) -> io::Result<()> {
    let (rules, seed, effort) = (estimates.of.rules(), estimates.of.seed(), estimates.of.effort());
    writeln!(out, "Estimated answers for the random strategy")?;
    let command = CommandLine::of_rules("knight-batch estimate", rules)
        .without("--strategy")
        .with("--seed", seed.to_string())
        .with("--effort", effort.to_string());
    writeln!(out, "Command: {command}\n")?;
    let spell = |figure: Option<Estimate>| match figure {
        None => "no sample found (there may be none, or more --effort may find one)".into(),
        Some(Estimate { value, std_error: 0.0, .. }) => {
            format!("{} (every repeat agreed)", significant(value, 6))
        }
        Some(Estimate { value, std_error, .. }) => {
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
    write_figures(values, None, out)?;
    writeln!(out, "\n{}", what_is_counted(rules.start))?;
    writeln!(out, "Each figure is the mean of {} independent repeats.", estimates.of.repeats())
}

pub fn write_json(estimates: &Estimates, out: &mut dyn Write) -> io::Result<()> {
    /// Both are null if no sample was found.
    #[derive(Serialize)]
    struct Value {
        value: Option<f64>,
        std_error: Option<f64>,
    }
    #[derive(Serialize)]
    struct Json {
        #[serde(flatten)]
        place: Subject,
        seed: String,
        effort: f64,
        #[serde(flatten)]
        answers: Answers<Value, Value>,
    }

    let (rules, seed, effort) = (estimates.of.rules(), estimates.of.seed(), estimates.of.effort());
    let value = |figure: Option<Estimate>| Value {
        value: figure.map(|found| found.value),
        std_error: figure.map(|found| found.std_error),
    };
    let answers = Answers {
        p_complete: value(estimates.p_complete),
        p_perfect: value(estimates.p_perfect),
        complete_tours: value(estimates.complete_tours),
        perfect_tours: value(estimates.perfect_tours),
    };
    render::write_json(&Json { place: Subject::new(rules), seed: seed.to_string(), effort, answers }, out)
}
