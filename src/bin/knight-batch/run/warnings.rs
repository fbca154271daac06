//! Settings that will run, but are unlikely to be what was meant.

use std::time::Duration;

use crate::cli::console::is_quiet;
use crate::solve::{Answer, Puzzle, solve};
use crate::walk::{Goal, Settings, Start};

/// There are none under `--quiet`, which spares the solver's time.
pub fn warnings(settings: &Settings) -> Vec<String> {
    if is_quiet() {
        return Vec::new();
    }
    let Settings { tours, start, until, .. } = *settings;
    let squares = u64::from(settings.graph().square_count());
    let uneven = (start == Start::All && until.is_none() && tours % squares != 0).then(|| {
        format!(
            "--tours {tours} is not a multiple of the {squares} squares, so the starts get uneven shares; use {} for even ones",
            tours.next_multiple_of(squares)
        )
    });
    let hopeless = why_hopeless(settings)
        .map(|reason| format!("this search cannot succeed, because there is no such tour: {reason}"));
    uneven.into_iter().chain(hopeless).collect()
}

/// What the solver can prove in a moment against `--until`, beyond the theorems that refuse it.
pub fn why_hopeless(settings: &Settings) -> Option<String> {
    let (graph, closed) = (settings.graph(), settings.until? == Goal::Perfect);
    let opening = settings.start.square().into_iter().collect();
    let puzzle =
        Puzzle { opening, closed, time_limit: Some(Duration::from_millis(200)), ..Puzzle::on(graph) };
    match (graph.square_count() <= 10_000).then(|| solve(&puzzle))? {
        Ok(Answer::Impossible(reason)) => Some(reason),
        _ => None,
    }
}
