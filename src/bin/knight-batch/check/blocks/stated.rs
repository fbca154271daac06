//! The only words that have a meaning: a few fixed phrases that state a tour's length.

use super::Sheet;
use super::tokens::{Line, TokenKind};

/// `N` is the length. Letter case and punctuation do not matter.
const PHRASES: [&str; 4] = ["number of moves N", "tour length N", "longest tour N", "all N squares visited"];

#[derive(Debug)]
pub(in crate::check) struct Stated {
    pub(in crate::check) length: i64,
    /// "Longest tour: 12 (56 moves)" names the tour first, so any number on the line may be the one.
    pub(in crate::check) on_its_line: Vec<i64>,
    pub(in crate::check) is_of_longest: bool,
    pub(in crate::check) line: usize,
}

pub(super) fn lengths(sheet: &Sheet) -> Vec<Stated> {
    let of_phrase = |phrase: &str| {
        let stated = |(_, line): (usize, Line)| {
            let length = line.all().find_map(|first| length_at(line, first, phrase))?;
            Some(Stated {
                length,
                on_its_line: line.wholes().collect(),
                is_of_longest: phrase.starts_with("longest"),
                line: line.number,
            })
        };
        let all: Vec<Stated> = sheet.free_lines().filter_map(stated).take(sheet.tour_count + 1).collect();
        // A phrase that comes more often than the tours do is about tours that are not shown.
        if all.len() > sheet.tour_count { Vec::new() } else { all }
    };
    PHRASES.into_iter().flat_map(of_phrase).collect()
}

/// A word just before it makes another phrase, such as "Average tour length". So does anything after
/// its last word, as in "All 64 squares visited: no".
fn length_at(line: Line, first: usize, phrase: &str) -> Option<i64> {
    let mut length = None;
    for (index, word) in (first..).zip(phrase.split(' ')) {
        match word {
            "N" => length = Some(line.whole(index)?),
            _ if index < line.tokens.len() && line.text(index).eq_ignore_ascii_case(word) => {}
            _ => return None,
        }
    }
    let follows_a_word = first > 0
        && line.tokens[first - 1].kind == TokenKind::Word
        && !line.gap(first).contains(['.', '!', ',', ';', '|']);
    let end = first + phrase.split(' ').count();
    let goes_on =
        line.gap(end).contains('?') || end < line.tokens.len() && !line.gap(end).contains(['.', '!']);
    if follows_a_word || goes_on && !phrase.ends_with('N') { None } else { length }
}
