//! Which table is the histogram, and which of its columns are the lengths and the counts.

use std::collections::{BTreeMap, BTreeSet};

use super::is_ordered;
use super::moves::{MoveList, Notation};
use super::numbers::Table;

/// The longest tour on the largest board, and one more for a program that is off by one.
const LONGEST: u64 = 1_000_001;
const MOST_TOURS: u64 = 1_000_000_000_000_000_000;
const LENGTH_WORDS: [&str; 5] = ["length", "move", "square", "step", "visited"];
const COUNT_WORDS: [&str; 7] = ["tours", "count", "freq", "runs", "many", "times", "trials"];

#[derive(Debug)]
pub(in crate::check) struct Counts {
    /// Tours by length, zero rows included.
    pub(in crate::check) rows: BTreeMap<u32, u64>,
    pub(in crate::check) line: usize,
    /// How the numbers were taken.
    pub(in crate::check) layout: &'static str,
    /// Where other tables that could be histograms begin.
    pub(in crate::check) passed_over: Vec<usize>,
    is_headed: bool,
}

/// `lists` that are no tours may be histograms printed as pairs.
pub(super) fn read<'a>(
    tables: impl Iterator<Item = Table<'a>>,
    lists: &[MoveList],
) -> Result<Option<Counts>, String> {
    let mut found: Vec<Counts> = Vec::new();
    let mut complaint = None;
    for table in tables {
        match counts_of(&table.columns(), table.line, table.heading, table.first_row) {
            Ok(Some(_)) if table.odd_line.is_some() => {
                let line = table.odd_line.unwrap_or(table.line);
                return Err(format!(
                    "line {line} does not have as many numbers as the rest of its histogram; are thousands separated like the columns?"
                ));
            }
            Ok(Some(counts)) => match found.last_mut() {
                // A remark or a repeated heading does not end a histogram.
                Some(last)
                    if last.layout == counts.layout
                        && counts.rows.keys().next() > last.rows.keys().next_back() =>
                {
                    last.rows.extend(counts.rows)
                }
                _ => found.push(counts),
            },
            Ok(None) => {}
            Err(cause) => complaint = complaint.or(Some(cause)),
        }
    }
    for list in
        lists.iter().filter(|list| list.notation == Notation::Pairs && found.is_empty()).collect::<Vec<_>>()
    {
        let column = |part: fn(&(i64, i64)) -> i64| {
            list.points.iter().map(|point| part(point).try_into().ok()).collect()
        };
        found.extend(
            counts_of(&[column(|point| point.0), column(|point| point.1)], list.line, "", "").ok().flatten(),
        );
    }

    let lines: Vec<usize> = found.iter().map(|counts| counts.line).collect();
    let Some(mut counts) = found.into_iter().rev().max_by_key(|counts| (counts.is_headed, counts.rows.len()))
    else {
        return complaint.map_or(Ok(None), Err);
    };
    counts.passed_over = lines.into_iter().filter(|&line| line != counts.line).collect();
    match counts.rows.values().fold(0u64, |sum, &tours| sum.saturating_add(tours)) {
        0 => Err(format!("the histogram at line {} has no tours", counts.line)),
        1..=MOST_TOURS => Ok(Some(counts)),
        _ => Err(format!("the histogram at line {} has more than 10^18 tours", counts.line)),
    }
}

fn is_ascending(column: &[u64]) -> bool {
    column.is_sorted_by(|a, b| a < b)
}

fn counts_up(column: &[u64]) -> bool {
    column[0] <= 1 && column.array_windows().all(|[a, b]| a.checked_add(1) == Some(*b))
}

/// Where the first of `words` is in `text`.
fn mention(text: &str, words: &[&str]) -> Option<usize> {
    words.iter().filter_map(|word| text.find(word)).min()
}

/// An error is for a table that was surely meant as a histogram.
fn counts_of(
    columns: &[Option<Vec<u64>>],
    line: usize,
    heading: &str,
    first_row: &str,
) -> Result<Option<Counts>, String> {
    let (heading, first_row) = (heading.to_lowercase(), first_row.to_lowercase());
    let names_both = |text: &str| mention(text, &LENGTH_WORDS).zip(mention(text, &COUNT_WORDS));
    let is_plain = !first_row.contains(char::is_alphabetic);
    let named = names_both(&heading).filter(|_| is_plain);
    let is_headed = named.is_some() || names_both(&first_row).is_some();

    let mut whole: Vec<&[u64]> = columns.iter().flatten().map(Vec::as_slice).collect();
    let Some(rows) = whole.first().map(|column| column.len()) else { return Ok(None) };
    if rows
        < if named.is_some() {
            1
        } else if is_headed {
            2
        } else {
            3
        }
    {
        return Ok(None);
    }
    // A data frame's index comes before the lengths, and "out of 1000" is the same in every row.
    if whole.len() > 2 && rows > 1 && counts_up(whole[0]) && is_ordered(whole[1].iter()) {
        whole.remove(0);
    }
    if let Some(constant) = whole
        .iter()
        .position(|column| whole.len() > 2 && rows > 3 && column.iter().all(|&value| value == column[0]))
    {
        whole.remove(constant);
    }
    let [first, second, ..] = whole[..] else {
        let has_no_counts = named.is_some() && rows >= 3;
        return if has_no_counts {
            Err(format!("the histogram at line {line} has no column of whole counts"))
        } else {
            Ok(None)
        };
    };
    let counts = |rows, layout| Ok(Some(Counts { rows, line, layout, passed_over: Vec::new(), is_headed }));

    // "Tour 1: 34 moves" and so on. In a histogram, the first few lengths would have no tours.
    if rows >= 10
        && counts_up(first)
        && second.iter().all(|length| (1..=LONGEST).contains(length))
        && !is_ascending(second)
    {
        let mut tally = BTreeMap::new();
        second.iter().for_each(|&length| *tally.entry(length as u32).or_default() += 1);
        return counts(tally, "a line for each tour");
    }
    // A log of progress or of records has columns that only ever rise.
    if rows >= 4 && named.is_none() && first.is_sorted() && second.is_sorted() {
        return Ok(None);
    }

    // Lengths are all different, usually in order, and close together.
    let fitness = |column: &[u64]| {
        let distinct: BTreeSet<u64> = column.iter().copied().collect();
        let (least, most) = (*distinct.first()?, *distinct.last()?);
        (distinct.len() == rows && most <= LONGEST)
            .then_some((is_ordered(column.iter()) && rows > 3, std::cmp::Reverse(most - least)))
    };
    let length_is_first = match (fitness(first), fitness(second), named) {
        (None, None, _) => {
            let repeated = [first, second].into_iter().filter(|column| {
                rows >= 10 && 10 * column.array_windows().filter(|[a, b]| a < b).count() >= 8 * rows
            });
            return repeated.into_iter().next().map_or(Ok(None), |_| {
                Err(format!("the histogram at line {line} lists a length more than once"))
            });
        }
        (Some(_), Some(_), Some((length, count))) if rows <= 3 => length < count,
        (first, second, _) => first >= second,
    };
    let (lengths, tours, layout) = if length_is_first {
        (first, second, "lengths then counts")
    } else {
        (second, first, "counts then lengths")
    };
    counts(lengths.iter().map(|&length| length as u32).zip(tours.iter().copied()).collect(), layout)
}
