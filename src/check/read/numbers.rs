//! Tables: runs of lines that each hold a few numbers, in columns or in sentences.

use std::ops::Range;

use super::text::{Text, words};

const MOST_COLUMNS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Number {
    Whole(u64),
    /// `1.234`: a thousand and more among whole numbers, and a decimal among decimals.
    Dotted(u64),
    /// A percentage or a decimal, which is never a length or a count.
    Fraction,
}

pub(super) struct Table<'a> {
    pub(super) line: usize,
    /// The last line of words before the table, if it is close.
    pub(super) heading: &'a str,
    pub(super) first_row: &'a str,
    rows: Vec<Vec<Number>>,
    /// A line whose numbers do not line up with the others', however they are read.
    pub(super) odd_line: Option<usize>,
}

impl Table<'_> {
    /// The columns, each `None` unless it is whole numbers throughout.
    pub(super) fn columns(&self) -> Vec<Option<Vec<u64>>> {
        let column =
            |index: usize| {
                let cells = || self.rows.iter().map(move |row| row[index]);
                let is_whole = cells().any(|cell| matches!(cell, Number::Whole(1..)))
                    || cells().all(|cell| matches!(cell, Number::Whole(_)));
                cells()
                    .map(|cell| {
                        if let Number::Whole(value) | Number::Dotted(value) = cell {
                            Some(value)
                        } else {
                            None
                        }
                    })
                    .collect::<Option<_>>()
                    .filter(|_| is_whole)
            };
        (0..self.rows.iter().map(Vec::len).min().unwrap_or(0)).map(column).collect()
    }
}

pub(super) fn tables<'a>(text: &Text<'a>) -> Vec<Table<'a>> {
    let mut tables = Vec::new();
    let (mut heading, mut run): (&str, Vec<(usize, &str)>) = ("", Vec::new());
    for (line, content) in text.lines().chain([(0, None)]) {
        if content.is_some_and(|content| !content.contains(char::is_alphanumeric)) {
            continue;
        }
        let pairs = content.map_or(Vec::new(), mapped_pairs);
        let is_row =
            |content: &&str| pairs.len() >= 3 || (2..=MOST_COLUMNS).contains(&numbers(content, false).len());
        let row = content.filter(is_row);
        if let Some(&(_, first)) =
            run.first().filter(|(_, first)| row.is_none_or(|row| leading_word(row) != leading_word(first)))
        {
            tables.push(table(heading, &run));
            // A lone line of words and numbers may be the next table's title.
            heading = if run.len() == 1 { first } else { "" };
            run.clear();
        }
        match row {
            Some(_) if pairs.len() >= 3 => run.extend(pairs.into_iter().map(|pair| (line, pair))),
            Some(row) => run.push((line, row)),
            None => heading = content.unwrap_or(""),
        }
        tables.pop_if(|table| table.rows.len() == 1 && table.heading.is_empty());
    }
    tables
}

/// What a line begins with, if that is a word: rows of one table begin alike.
fn leading_word(line: &str) -> &str {
    let first = words(line).next().map_or("", |(_, word)| word);
    first.split(|c: char| !c.is_alphabetic()).next().unwrap_or("")
}

/// The entries of `{8: 1, 9: 2}` or `8=1 9=2`, as text.
fn mapped_pairs(line: &str) -> Vec<&str> {
    if !line.contains([':', '=']) {
        return Vec::new();
    }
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

fn digit_runs(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].find(|c: char| c.is_ascii_digit())?;
        end = line[start..].find(|c: char| !c.is_ascii_digit()).map_or(line.len(), |length| start + length);
        Some(start..end)
    })
}

/// Reads the rows plainly if that lines them up, and otherwise with spaces as thousands separators.
fn table<'a>(heading: &'a str, run: &[(usize, &'a str)]) -> Table<'a> {
    let read = |spaced| run.iter().map(|(_, row)| numbers(row, spaced)).collect::<Vec<_>>();
    let odd_row = |rows: &[Vec<Number>]| {
        let whole = |row: &Vec<Number>| row.iter().take_while(|&&number| number != Number::Fraction).count();
        let is_odd = |row: &Vec<Number>| row.len() != rows[0].len() && whole(row) != whole(&rows[0]);
        rows.iter().position(is_odd)
    };
    let mut rows = read(false);
    let mut odd = odd_row(&rows);
    if odd.is_some() {
        let spaced = read(true);
        if odd_row(&spaced).is_none() {
            (rows, odd) = (spaced, None);
        }
    }
    Table { line: run[0].0, heading, first_row: run[0].1, rows, odd_line: odd.map(|index| run[index].0) }
}

/// The numbers of a line, or just over [`MOST_COLUMNS`] of them.
fn numbers(line: &str, spaced_thousands: bool) -> Vec<Number> {
    // In CSV, commas outside quotes part the fields. Elsewhere they are inside numbers.
    let unquoted = || line.split('"').step_by(2);
    let is_csv = unquoted().all(|part| !part.contains([';', '\t', '|', ':']))
        && (line.contains('"')
            || !line.trim().trim_end_matches([' ', '%', '#', '*']).contains(char::is_whitespace))
        && unquoted().any(|part| part.contains(','));
    let mut numbers = Vec::new();
    let mut runs = digit_runs(line).peekable();
    let (mut is_quoted, mut scanned) = (false, 0);
    while let Some(mut span) = runs.next().filter(|_| numbers.len() <= MOST_COLUMNS) {
        is_quoted ^= line[scanned..span.start].matches('"').count() % 2 == 1;
        let (mut groups, mut marks, mut are_thousands) =
            (1, String::new(), span.len() <= 3 && !line[span.clone()].starts_with('0'));
        while let Some(next) = runs.next_if(|next| match &line[span.end..next.start] {
            "." => true,
            "," => !is_csv || is_quoted,
            "'" | "’" | "_" | "\u{a0}" | "\u{202f}" | "\u{2009}" => next.len() == 3,
            " " => (spaced_thousands || is_quoted) && next.len() == 3 && are_thousands,
            gap => matches!(gap, "e" | "e-" | "e+" | "E" | "E-" | "E+"),
        }) {
            are_thousands &= next.len() == 3;
            marks += &line[span.end..next.start];
            (groups, span.end) = (groups + 1, next.end);
        }
        scanned = span.end;
        let text = &line[span.clone()];
        let value = |digits: &str| {
            digits
                .bytes()
                .filter(u8::is_ascii_digit)
                .fold(0u64, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
        };
        let is_mixed = marks.contains(['e', 'E']) || marks.contains('.') && marks.contains(',');
        numbers.push(match text.split_once('.') {
            _ if is_mixed
                || line[span.end..].trim_start().starts_with('%')
                || line[..span.start].ends_with(" .") =>
            {
                Number::Fraction
            }
            _ if groups == 1 => Number::Whole(value(text)),
            _ if are_thousands && marks == "." => Number::Dotted(value(text)),
            _ if are_thousands => Number::Whole(value(text)),
            Some((whole, zeros)) if value(zeros) == 0 && groups == 2 => Number::Whole(value(whole)),
            _ => Number::Fraction,
        });
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::Number::{Dotted, Fraction, Whole};
    use super::*;

    #[test]
    fn a_comma_parts_fields_in_csv_and_groups_digits_elsewhere() {
        for (line, expected) in [
            ("8,123", &[Whole(8), Whole(123)][..]),
            ("8,123,0.000123", &[Whole(8), Whole(123), Fraction]),
            ("8,\"1,234\",\"12,3 %\"", &[Whole(8), Whole(1234), Fraction]),
            ("8, 123", &[Whole(8), Whole(123)]),
            ("8:1,234,567", &[Whole(8), Whole(1_234_567)]),
            ("8;1.234;0,012", &[Whole(8), Dotted(1234), Fraction]),
            ("We saw 1'234 tours with 8 moves.", &[Whole(1234), Whole(8)]),
            ("8.0\t1.2e-05", &[Whole(8), Fraction]),
        ] {
            assert_eq!(numbers(line, false), expected, "{line}");
        }
    }
}
