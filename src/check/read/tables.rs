//! Tables: numbers in columns, in sentences that repeat, in a printed map, or in rows across.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use super::MoveList;
use super::numbers::{Number, numbers};
use super::text::{Text, digit_runs, words};

const MOST_COLUMNS: usize = 8;
/// For a table that runs across the page: one for each length of the largest board that is judged.
const MOST_ACROSS: usize = 402;

pub(super) struct Table<'a> {
    pub(super) lines: RangeInclusive<usize>,
    /// The last line of words before the table.
    pub(super) heading: &'a str,
    pub(super) first_row: &'a str,
    /// Each `None` unless it is whole numbers throughout.
    pub(super) columns: Vec<Option<Vec<u64>>>,
    /// A line whose numbers do not line up with the others', however they are read.
    pub(super) odd_line: Option<usize>,
}

impl Table<'_> {
    fn of_two(lines: RangeInclusive<usize>, first: Vec<u64>, second: Vec<u64>) -> Self {
        Self { lines, heading: "", first_row: "", columns: vec![Some(first), Some(second)], odd_line: None }
    }

    /// Pairs that are no tour may be a histogram.
    pub(super) fn of_pairs(list: &MoveList) -> Self {
        let (first, second) =
            list.points.iter().map(|point| (point.0.unsigned_abs(), point.1.unsigned_abs())).unzip();
        Self::of_two(list.lines.clone(), first, second)
    }
}

/// The tables that run down the page.
pub(super) fn down<'a>(text: &Text<'a>) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    let (mut heading, mut run): (&str, Vec<(usize, &str)>) = ("", Vec::new());
    for (line, content) in text.filled_lines().chain([(0, None)]) {
        let pairs = content.map_or(Vec::new(), mapped_pairs);
        // R heads its columns "[,1] [,2]".
        let has_few_numbers = |content: &str| {
            (2..=MOST_COLUMNS).contains(&numbers(content, false, MOST_COLUMNS + 1).len())
                && !content.contains("[,")
        };
        let row = content.filter(|content| pairs.len() >= 3 || has_few_numbers(content));
        if let Some(&(_, first)) =
            run.first().filter(|(_, first)| row.is_none_or(|row| leading_word(row) != leading_word(first)))
        {
            if run.len() > 1 || !heading.is_empty() {
                tables.push(table(heading, &run));
            }
            // A lone line of words and numbers may be the next table's title.
            heading = if run.len() == 1 { first } else { "" };
            run.clear();
        }
        match row {
            Some(_) if pairs.len() >= 3 => run.extend(pairs.into_iter().map(|pair| (line, pair))),
            Some(row) => run.push((line, row)),
            None => heading = content.unwrap_or(""),
        }
    }
    tables
}

/// What a line begins with, if that is a word: rows of one table begin alike.
pub(super) fn leading_word(line: &str) -> &str {
    let first = words(line).next().map_or("", |(_, word)| word);
    first.split(|c: char| !c.is_alphabetic()).next().unwrap_or("")
}

/// The entries of `{8: 1, 9: 2}` or `8=1 9=2`, as text.
fn mapped_pairs(line: &str) -> Vec<&str> {
    let mut pairs = Vec::new();
    let mut runs = digit_runs(line).peekable();
    while let Some(key) = runs.next() {
        let is_value = |value: &Range<usize>| {
            matches!(line[key.end..value.start].trim_matches([' ', '"', '\'']), ":" | "=" | "=>")
        };
        pairs.extend(runs.next_if(is_value).map(|value| &line[key.start..value.end]));
    }
    pairs
}

/// Reads the rows plainly if that lines them up, and otherwise with spaces as thousands separators.
fn table<'a>(heading: &'a str, run: &[(usize, &'a str)]) -> Table<'a> {
    let read = |spaced| run.iter().map(|(_, row)| numbers(row, spaced, MOST_COLUMNS)).collect::<Vec<_>>();
    let odd_row = |rows: &[Vec<Number>]| {
        let whole = |row: &Vec<Number>| row.iter().take_while(|&&number| number != Number::Fraction).count();
        rows.iter().position(|row| row.len() != rows[0].len() && whole(row) != whole(&rows[0]))
    };
    let plain = read(false);
    let mut rows = unfolded(&plain).unwrap_or(plain);
    let mut odd = odd_row(&rows);
    if odd.is_some() {
        let spaced = read(true);
        if odd_row(&spaced).is_none() {
            (rows, odd) = (spaced, None);
        }
    }
    let width = rows.iter().map(Vec::len).min().unwrap_or(0);
    Table {
        lines: run[0].0..=run[run.len() - 1].0,
        heading,
        first_row: run[0].1,
        columns: (0..width).map(|index| whole_numbers(rows.iter().map(|row| row[index]))).collect(),
        odd_line: odd.map(|index| run[index].0),
    }
}

/// `1.234` counts as whole only beside numbers that plainly are.
fn whole_numbers(cells: impl Iterator<Item = Number> + Clone) -> Option<Vec<u64>> {
    let dots_are_thousands = cells.clone().any(|cell| matches!(cell, Number::Whole(1..)));
    let value = |cell| match cell {
        Number::Whole(value) => Some(value),
        Number::Dotted(value) => Some(value).filter(|_| dots_are_thousands),
        Number::Fraction => None,
    };
    cells.map(value).collect()
}

/// Two columns folded side by side to save paper, as one long pair of columns in order of length.
fn unfolded(rows: &[Vec<Number>]) -> Option<Vec<Vec<Number>>> {
    if rows.len() < 4 || rows[0].len() < 4 || rows.iter().any(|row| row.len() % 2 == 1) {
        return None;
    }
    let pairs = || rows.iter().flat_map(|row| row.chunks(2));
    (0..2).find_map(|side| {
        let lengths = whole_numbers(pairs().map(|pair| pair[side]))?;
        let distinct: BTreeSet<u64> = lengths.iter().copied().collect();
        if distinct.len() < lengths.len()
            || distinct.last()? - distinct.first()? > 3 * lengths.len() as u64 / 2
        {
            return None;
        }
        let mut sorted: Vec<_> = lengths.into_iter().zip(pairs()).collect();
        sorted.sort_by_key(|&(length, _)| length);
        Some(sorted.into_iter().map(|(_, pair)| pair.to_vec()).collect())
    })
}

/// The tables that run across: a line of lengths over a line of counts, which may wrap, and an
/// array with a count for each length from 0 to `squares`.
pub(super) fn across(text: &Text, squares: u32) -> Vec<Table<'static>> {
    let mut tables: Vec<Table> = Vec::new();
    let mut above: Option<(usize, Vec<u64>)> = None;
    for (line, content) in text.filled_lines() {
        let values = content
            .and_then(|content| whole_numbers(numbers(content, false, MOST_ACROSS).into_iter()))
            .unwrap_or_default();
        let last_length = tables.last().and_then(|table| table.columns[0].as_ref()?.last().copied());
        let are_lengths = |lengths: &[u64]| {
            let carries_on = last_length.zip(lengths.first()).is_some_and(|(last, &first)| last < first);
            (lengths.len() > MOST_COLUMNS || carries_on) && lengths.is_sorted_by(|a, b| a < b)
        };
        match above.take() {
            Some((first_line, lengths)) if lengths.len() == values.len() && are_lengths(&lengths) => {
                let continued = tables
                    .pop_if(|table| last_length < Some(lengths[0]) && first_line <= table.lines.end() + 2);
                let mut table = continued.unwrap_or(Table::of_two(first_line..=line, Vec::new(), Vec::new()));
                table.lines = *table.lines.start()..=line;
                table
                    .columns
                    .iter_mut()
                    .flatten()
                    .zip([lengths, values])
                    .for_each(|(column, more)| column.extend(more));
                tables.push(table);
            }
            _ if values.len() == squares as usize + 1 && values.starts_with(&[0, 0, 0]) => {
                tables.push(Table::of_two(line..=line, (0..=squares.into()).collect(), values));
            }
            _ => above = Some((line, values)),
        }
    }
    tables
}
