//! The lines at the top of a report.

use crate::batch::{Results, Summary};
use crate::chess::Kind;
use crate::render::numbers::{significant, with_decimals};
use crate::render::{Measured, grouped};
use crate::walk::Runnable;

pub(super) const INTERVAL: &str = "95% interval for the chance";
/// A 95% interval is about this many standard errors wide.
const ERRORS_IN_INTERVAL: f64 = 4.0;

/// One line of the summary.
pub(super) struct SummaryLine {
    pub(super) label: &'static str,
    pub(super) value: String,
    /// How sure the value is.
    pub(super) remark: Option<String>,
}

/// Where a summary goes.
#[derive(Clone, Copy)]
pub(super) enum Medium {
    /// Its digits are promised.
    Text,
    /// It groups thousands, and has no more digits than an error supports.
    Page,
}

impl Medium {
    fn count(self, count: u64) -> String {
        match self {
            Self::Text => count.to_string(),
            Self::Page => grouped(count),
        }
    }

    fn decimal(self, figure: Measured) -> String {
        match self {
            Self::Text => with_decimals(figure.value, 6, |whole| whole.to_string()),
            Self::Page => figure.to_string(),
        }
    }

    fn chance(self, chance: Measured) -> String {
        match self {
            _ if chance.value == 1.0 => "1".into(),
            Self::Text => significant(chance.value, 6),
            Self::Page => chance.to_string(),
        }
    }
}

impl Summary {
    /// The mean with its standard error, as a page shows it.
    pub fn measured_mean(&self) -> Measured {
        Measured { value: self.mean, error: self.standard_error().unwrap_or(0.0) }
    }
}

pub(super) fn summary<S: Runnable>(results: &Results<S>, medium: Medium) -> Vec<SummaryLine> {
    let tours = medium.count(results.tours());
    let plain = |label, value| SummaryLine { label, value, remark: None };
    let mut figures = vec![plain("Tours", tours.clone())];
    let Some(summary) = results.summary() else { return figures };
    let with_interval = |label, kind, hits| {
        let (low, high) = results.interval(kind);
        let error = (high - low) / ERRORS_IN_INTERVAL;
        let [low, high] = [low, high].map(|value| medium.chance(Measured { value, error }));
        let remark = summary.is_sample.then(|| format!("{INTERVAL}: {low} to {high}"));
        SummaryLine { label, value: medium.count(hits), remark }
    };
    // The deviation is known about as well as the mean.
    let decimal = |figure: Option<f64>| {
        figure.map_or("n/a".into(), |figure| medium.decimal(summary.measured_mean().with_value(figure)))
    };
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
        plain("Shortest", medium.count(summary.shortest.into())),
        plain("Median", medium.count(summary.median.into())),
        plain("Longest", medium.count(summary.longest.into())),
    ]);
    let Some(settings) = results.plan.settings.finite() else { return figures };
    figures.push(with_interval("Complete tours", Kind::Complete, results.complete_tours()));
    figures.push(with_interval("Perfect tours", Kind::Perfect, results.perfect_tours()));
    if let Some(goal) = settings.until {
        let outcome = if results.met_goal() { "found at" } else { "not found by" };
        figures.push(plain("Until", format!("a {goal} tour was {outcome} tour {tours}")));
    }
    figures
}
