//! The lines at the top of a report.

use crate::batch::Results;
use crate::chess::Kind;
use crate::render::numbers::{significant, with_decimals};
use crate::walk::Runnable;

pub(super) const INTERVAL: &str = "95% interval for the chance";

/// One line of the summary.
pub(super) struct SummaryLine {
    pub(super) label: &'static str,
    pub(super) value: String,
    /// How sure the value is.
    pub(super) remark: Option<String>,
}

/// The summary, with whole numbers as `spell` writes them.
pub(super) fn summary<S: Runnable>(results: &Results<S>, spell: fn(u64) -> String) -> Vec<SummaryLine> {
    let tours = results.tours();
    let plain = |label, value| SummaryLine { label, value, remark: None };
    let mut figures = vec![plain("Tours", spell(tours))];
    let Some(summary) = results.summary() else { return figures };
    let end = |chance: f64| if chance == 1.0 { "1".into() } else { significant(chance, 6) };
    let with_interval = |label, kind, hits| {
        let (low, high) = results.interval(kind);
        SummaryLine {
            label,
            value: spell(hits),
            remark: summary.is_sample.then(|| format!("{INTERVAL}: {} to {}", end(low), end(high))),
        }
    };
    let decimal = |figure: Option<f64>| figure.map_or("n/a".into(), |figure| with_decimals(figure, 6, spell));
    let error = summary.is_sample.then(|| format!("standard error {}", decimal(summary.standard_error())));
    figures.push(SummaryLine {
        label: "Mean length",
        value: decimal(Some(summary.mean)),
        remark: error.clone(),
    });
    if results.plan.settings.finite().is_none() {
        // The literature on the unbounded board counts moves.
        figures.push(SummaryLine {
            label: "Mean moves",
            value: decimal(Some(summary.mean - 1.0)),
            remark: error,
        });
    }
    figures.extend([
        plain("Standard deviation", decimal(summary.deviation)),
        plain("Shortest", spell(summary.shortest.into())),
        plain("Median", spell(summary.median.into())),
        plain("Longest", spell(summary.longest.into())),
    ]);
    let Some(settings) = results.plan.settings.finite() else { return figures };
    figures.push(with_interval("Complete tours", Kind::Complete, results.complete_tours()));
    figures.push(with_interval("Perfect tours", Kind::Perfect, results.perfect_tours()));
    if let Some(goal) = settings.until {
        let outcome = if results.met_goal() { "found at" } else { "not found by" };
        figures.push(plain("Until", format!("a {goal} tour was {outcome} tour {}", spell(tours))));
    }
    figures
}
