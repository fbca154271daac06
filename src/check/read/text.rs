//! A file's lines, and what its prose says about the board.

use std::ops::{Range, RangeInclusive};

use crate::chess::Size;

/// Enough for any file's titles, and a bound on the work of trying each.
const MOST_STATED_SIZES: usize = 8;

const TIMES: [&str; 4] = ["x", "X", "×", "by"];
const MANY_NUMBERS: usize = 16;

pub(super) struct Text<'a> {
    text: &'a str,
    /// By line number.
    claimed: Vec<bool>,
}

impl<'a> Text<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, claimed: vec![false; text.lines().count() + 1] }
    }

    /// The lines, numbered from 1. One that a reader has claimed is `None`.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, Option<&'a str>)> {
        (1..)
            .zip(self.text.lines())
            .map(|(number, line)| (number, Some(line).filter(|_| !self.claimed[number])))
    }

    /// The same, less blank lines and rules, which do not interrupt a table.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = (usize, Option<&'a str>)> {
        self.lines()
            .filter(|(_, content)| content.is_none_or(|content| content.contains(char::is_alphanumeric)))
    }

    pub(super) fn is_claimed(&self, line: usize) -> bool {
        self.claimed[line]
    }

    /// The first stretch of unclaimed lines that is mostly numbers, and too many of them for prose.
    pub(super) fn unread_numbers(&self) -> Option<RangeInclusive<usize>> {
        let mut stretch: Option<(RangeInclusive<usize>, usize)> = None;
        for (line, content) in self.filled_lines().chain([(0, None)]) {
            let content = content.unwrap_or("");
            let numbers = digit_runs(content).count();
            // An empty board is nothing to miss.
            let nonzero =
                digit_runs(content).filter(|run| content[run.clone()].contains(|digit| digit != '0')).count();
            let is_numeric = numbers > 0
                && numbers + 1
                    >= words(content).filter(|(_, word)| word.starts_with(char::is_alphabetic)).count();
            stretch = match stretch {
                Some((lines, so_far)) if is_numeric => Some((*lines.start()..=line, so_far + nonzero)),
                Some((lines, MANY_NUMBERS..)) => return Some(lines),
                _ => is_numeric.then_some((line..=line, nonzero)),
            };
        }
        None
    }

    pub(super) fn claim(&mut self, lines: RangeInclusive<usize>) {
        self.claimed[lines].fill(true);
    }
}

/// Sizes written as `8x8`, `8 X 8`, `8 by 8`, `8-by-8`, or after the word "size" or "side".
pub(super) fn stated_sizes(text: &str) -> Vec<Size> {
    let mut sizes = Vec::new();
    // Among many numbers, an x marks a square.
    for line in text
        .lines()
        .filter(|line| line.contains(|c: char| c.is_alphabetic() || c == '×') && !is_row_of_numbers(line))
    {
        let (mut previous, mut previous_end) = (None, 0);
        for digits in digit_runs(line) {
            let before =
                line[previous_end..digits.start].trim_matches([' ', '-', ':', '=', '"']).to_lowercase();
            let after = line[digits.end..].trim_start_matches([' ', '-']);
            let side = line[digits.clone()].parse::<u16>().ok();
            let is_lone_side = ["size", "side"].iter().any(|word| before.ends_with(word))
                && !["sample", "batch"].iter().any(|word| before.contains(word))
                && !TIMES.iter().any(|times| after.starts_with(times));
            let rows =
                if TIMES.contains(&before.as_str()) { previous } else { side.filter(|_| is_lone_side) };
            // Smaller "sizes" describe the knight's move.
            let size = rows
                .zip(side)
                .filter(|&(rows, cols)| rows.min(cols) >= 3)
                .and_then(|(rows, cols)| Size::new(rows, cols).ok());
            sizes.extend(size.filter(|size| !sizes.contains(size) && sizes.len() < MOST_STATED_SIZES));
            (previous, previous_end) = (side, digits.end);
        }
    }
    sizes
}

fn is_row_of_numbers(line: &str) -> bool {
    let mut head = line.chars().take(200);
    line.split_whitespace().nth(3).is_some()
        && head.all(|c| !c.is_alphabetic() || c.eq_ignore_ascii_case(&'x'))
}

/// Splits a line into its runs of letters and digits, each with the text before it.
pub(super) fn words(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (before, word) = rest.split_at(rest.find(char::is_alphanumeric)?);
        let (word, after) = word.split_at(word.find(|c: char| !c.is_alphanumeric()).unwrap_or(word.len()));
        rest = after;
        Some((before, word))
    })
}

/// Where each run of digits is.
pub(super) fn digit_runs(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + line[end..].find(|c: char| c.is_ascii_digit())?;
        end = line[start..].find(|c: char| !c.is_ascii_digit()).map_or(line.len(), |length| start + length);
        Some(start..end)
    })
}
