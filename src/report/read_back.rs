//! A text report read back into results, without running its batch again.

use std::ops::RangeInclusive;

use super::summary::INTERVAL;
use super::text::write_lengths_and_tours;
use crate::batch::{Batch, Results, Scope, rank};
use crate::error::{Error, Result};
use crate::kernel::{Outcome, Replayer};
use crate::render::{excerpt, in_memory};
use crate::walk::{Settings, Start};

impl Results {
    /// The histogram and the best tours of the report in `text`, whose `Command:` line gave `batch`, and the
    /// numbers of the report's lines. Fails unless they make that very report, spacing and intervals apart, as
    /// far as the end of its histogram. The counts by start and by square are not read.
    pub fn from_report(batch: Batch, text: &str) -> Result<(Self, RangeInclusive<usize>)> {
        let plan = batch.plan()?;
        let damaged = |cause: &str| Error::new(format!("it is knight-batch's report, but damaged: {cause}"));
        let lines =
            || (1..).zip(text.lines().map(str::trim)).skip_while(|(_, line)| !line.starts_with("Format:"));
        let numbers_after = |label: &'static str| {
            lines().filter_map(move |(_, line)| {
                line.strip_prefix(label)?.split_whitespace().next()?.parse::<u64>().ok()
            })
        };
        let row = |(_, line): (usize, &str)| {
            let mut cells = line.split_whitespace();
            cells.next()?.parse::<u32>().ok().zip(cells.next()?.parse::<u64>().ok())
        };

        let (mut results, tours) = (Results::new(plan), plan.tours());
        let settings: Settings = *results.settings();
        let best = numbers_after("Tour Number:").filter(|number| tours.contains(number)).take(settings.top);
        let tally = &mut results.tally;
        tally.best = Replayer::new(settings.rules(), settings.seed)
            .tours(best)
            .map(|tour| Outcome::from(&tour))
            .collect();
        tally.best.sort_by_key(rank);
        let rows: Vec<(u32, u64)> = match plan.scope {
            Scope::Replay(_) => tally.best.iter().map(|best| (best.length, 1)).collect(),
            _ => lines()
                .skip_while(|(_, line)| !line.starts_with("Length"))
                .skip(1)
                .filter(|(_, line)| !line.is_empty())
                .map_while(row)
                .collect(),
        };
        let squares = settings.graph().square_count();
        let total: u128 = rows.iter().map(|&(_, tours)| u128::from(tours)).sum();
        if !(1..=(tours.end - tours.start).into()).contains(&total)
            || rows.iter().any(|&(length, _)| length > squares)
            || tally.best.is_empty()
        {
            return Err(damaged("its histogram or its best tour is missing, or does not fit its command"));
        }
        tally.histogram = rows.into_iter().collect();
        tally.complete = tally.histogram.count(squares);
        tally.perfect = numbers_after("Perfect tours:").next().unwrap_or(0).min(tally.complete);

        let expected = in_memory(|out| write_lengths_and_tours(&results, out));
        let mut found = lines().filter(|(_, line)| !line.is_empty());
        let mut last = 0;
        for expected in expected.lines().skip(1).filter(|line| !line.is_empty()) {
            let (number, line) = found.next().ok_or_else(|| damaged("its end is missing"))?;
            last = number;
            if !counted_words(line).eq(counted_words(expected)) {
                return Err(damaged(&format!(
                    "line {number} does not follow from the rest, which gives '{}'",
                    excerpt(expected.trim(), 80)
                )));
            }
        }
        let is_batch = !matches!(plan.scope, Scope::Replay(_));
        let starts = if settings.start == Start::All && is_batch {
            1 + results.tours().min(squares.into()) as usize
        } else {
            0
        };
        let grids = if settings.by_square { 2 * (usize::from(settings.board.rows()) + 2) } else { 0 };
        let last = found.take(starts + grids).last().map_or(last, |(number, _)| number);
        Ok((results, lines().next().map_or(1, |(number, _)| number)..=last))
    }
}

/// A line's words as far as its interval, which is `verify`'s to judge: it says nothing about the tours.
fn counted_words(line: &str) -> impl Iterator<Item = &str> {
    line.split_once(INTERVAL).map_or(line, |(counts, _)| counts).split_whitespace()
}
