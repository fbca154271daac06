//! Settings that will run, but are unlikely to be what was meant.

use std::time::Duration;

use knight_batch::{Answer, Goal, Puzzle, Settings, Start, solve};

use crate::console::is_quiet;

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
    let mut puzzle = Puzzle::on(settings.graph());
    puzzle.closed = settings.until? == Goal::Perfect;
    puzzle.opening.extend(settings.start.square());
    puzzle.time_limit = Some(Duration::from_millis(200));
    if settings.graph().square_count() > 10_000 {
        return None;
    }
    match solve(&puzzle) {
        Ok(Answer::Impossible(reason)) => Some(reason),
        _ => None,
    }
}
