//! Lines of numbers that belong together, and their columns.

use std::collections::HashMap;

use super::Sheet;
use super::tokens::{Line, Wording};

/// Stands for a number that is not whole.
const FRACTION: i64 = i64::MIN;
/// What may part the thousands of a number, in the order in which they are tried.
pub(super) const THOUSANDS: [&[&str]; 3] = [&[",", "\u{a0}", "\u{202f}", "\u{fffd}", "'", "_"], &[], &[" "]];
/// A total or a date may touch a table, above or below.
const MOST_STRAY_LINES: usize = 2;
/// Each pair of columns is tried as lengths and counts, so there must not be many.
const MOST_COLUMNS: usize = 16;

/// The free lines with numbers, gathered by their wording, as indices on the page.
pub(super) fn gather(sheet: &Sheet) -> Vec<Vec<usize>> {
    let (mut places, mut all) = (HashMap::<Wording, usize>::new(), Vec::<Vec<usize>>::new());
    for (index, line) in sheet.free_lines() {
        let Some(wording) = wording(line) else { continue };
        let place = *places.entry(wording).or_insert(all.len());
        all.resize_with(all.len().max(place + 1), Vec::new);
        all[place].push(index);
    }
    all
}

/// The words up to a line's second number, so that folds and closing remarks do not count.
fn wording(line: Line) -> Option<Wording> {
    let is_group = |index: usize| {
        index > 0
            && line.tokens[index - 1].is_number()
            && line.text(index).len() == 3
            && THOUSANDS[0].contains(&line.gap(index))
    };
    let mut numbers = line.all().filter(|&index| line.tokens[index].is_number() && !is_group(index));
    let first = numbers.next()?;
    Some(line.wording(0..numbers.next().unwrap_or(line.tokens.len().min(first + 2))))
}

/// The parts of a series between remarks or wider gaps.
pub(super) fn paragraphs<'a>(sheet: &Sheet, series: &'a [usize]) -> Vec<&'a [usize]> {
    let gap = |a: usize, b: usize| sheet.page.line(b).number - sheet.page.line(a).number;
    let usual = median(series.array_windows().map(|[a, b]| gap(*a, *b)).collect());
    series.chunk_by(|&a, &b| b == a + 1 && gap(a, b) <= usual).collect()
}

/// A line's numbers, from token `first` on.
pub(super) fn numbers(line: Line, first: usize, thousands: &[&str]) -> Vec<i64> {
    let tokens = || (first..line.tokens.len()).filter(|&index| line.tokens[index].is_number());
    let is_joined = |index: usize| {
        index > first && line.tokens[index - 1].is_number() && thousands.contains(&line.gap(index))
    };
    // A separator of thousands cannot be the only separator there is.
    let has_other_gap = tokens().skip(1).any(|index| !is_joined(index));
    let mut numbers: Vec<i64> = Vec::new();
    for index in tokens() {
        let (text, value) = (line.text(index), line.whole(index).unwrap_or(FRACTION));
        let is_group = has_other_gap
            && is_joined(index)
            && value >= 0
            && text.len() == 3
            && line.text(index - 1).len() <= 3;
        match numbers.last_mut() {
            Some(so_far @ 1..) if is_group => *so_far = so_far.saturating_mul(1000).saturating_add(value),
            _ => numbers.push(value),
        }
    }
    numbers
}

/// Records of equally many numbers, one or more to a line.
pub(super) struct Records {
    pub(super) columns: Vec<Vec<i64>>,
    pub(super) lines: Vec<usize>,
}

/// The ways to cut lines into records: one to a line, or folded side by side. Records begin where
/// lines do, since a count paired with the next row's length would hide an off-by-one.
pub(super) fn tables(sheet: &Sheet, lines: &[usize], thousands: &[&str]) -> Vec<Records> {
    let rows: Vec<Vec<i64>> =
        lines.iter().map(|&index| numbers(sheet.page.line(index), 0, thousands)).collect();
    let usual = median(rows.iter().map(Vec::len).collect());
    let widths = [2, 3, 4]
        .into_iter()
        .filter(|&width| width < usual)
        .chain([usual])
        .filter(|&width| width <= MOST_COLUMNS);
    let table = |width: usize| {
        let fits = |row: &Vec<i64>| {
            if width == usual { row.len() == width } else { row.len().is_multiple_of(width) }
        };
        let first = rows.iter().take(MOST_STRAY_LINES + 1).position(fits)?;
        let end = rows.len() - rows.iter().rev().take(MOST_STRAY_LINES + 1).position(fits)?;
        let records = || rows[first..end].iter().flat_map(|row| row.chunks(width));
        rows[first..end].iter().all(fits).then(|| Records {
            columns: (0..width).map(|column| records().map(|record| record[column]).collect()).collect(),
            lines: lines[first..end].to_vec(),
        })
    };
    widths.filter_map(table).collect()
}

/// Whether it only rises or only falls, with no value twice.
pub(super) fn is_ordered(values: &[i64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

pub(super) fn distinct(values: &[i64]) -> Vec<i64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}

/// Whether nine in ten of the values are such. A wrong program may have a few that are not.
pub(super) fn nearly_all(values: &[i64], are: impl Fn(&i64) -> bool) -> bool {
    10 * values.iter().filter(|value| are(value)).count() >= 9 * values.len()
}

pub(super) fn median(mut values: Vec<usize>) -> usize {
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
