//! A file's lines, and what its prose says about the board.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::chess::Size;

/// Enough for any file's titles, and a bound on the work of trying each.
const MOST_STATED_SIZES: usize = 8;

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

    pub(super) fn is_claimed(&self, line: usize) -> bool {
        self.claimed[line]
    }

    pub(super) fn claim(&mut self, lines: RangeInclusive<usize>) {
        self.claimed[lines].fill(true);
    }
}

/// Drops the colour codes of output that was meant for a terminal.
pub(super) fn without_escapes(text: &str) -> Cow<'_, str> {
    let Some((plain, rest)) = text.split_once("\x1b[") else { return text.into() };
    let after_code =
        |piece| str::trim_start_matches(piece, |c| ('0'..='?').contains(&c)).get(1..).unwrap_or("");
    std::iter::once(plain).chain(rest.split("\x1b[").map(after_code)).collect::<String>().into()
}

/// Sizes written as `8x8`, `8 X 8`, `8 by 8`, `8-by-8`, or after the word "size" or "side".
pub(super) fn stated_sizes(text: &str) -> Vec<Size> {
    let mut sizes = Vec::new();
    for line in text.lines().filter(|line| line.contains(['x', 'X', '×', 'y', 'Y', 's', 'S'])) {
        let (mut previous, mut rest) = (None, line);
        while let Some(at) = rest.find(|c: char| c.is_ascii_digit()) {
            let (gap, digits) = rest.split_at(at);
            let (digits, after) =
                digits.split_at(digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len()));
            let gap = gap.trim_matches([' ', '-', ':', '=']).to_lowercase();
            let is_times = |gap: &str| ["x", "×", "by"].contains(&gap);
            let side = digits.parse::<u16>().ok();
            let is_first_of_two = after.trim_start_matches([' ', '-']).starts_with(['x', 'X', '×'])
                || after.starts_with(" by ");
            let rows = if is_times(&gap) {
                previous
            } else {
                side.filter(|_| {
                    (gap.ends_with("size") || gap.ends_with("side"))
                        && !is_first_of_two
                        && !gap.contains("sample")
                        && !gap.contains("batch")
                })
            };
            // Smaller "sizes" describe the knight's move. Among many numbers, x marks a square.
            let size = rows
                .zip(side)
                .filter(|&(rows, cols)| rows.min(cols) >= 3)
                .and_then(|(rows, cols)| Size::new(rows, cols).ok());
            if let Some(size) = size.filter(|size| {
                !sizes.contains(size) && sizes.len() < MOST_STATED_SIZES && !is_row_of_numbers(line)
            }) {
                sizes.push(size);
            }
            (previous, rest) = (side, after);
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
