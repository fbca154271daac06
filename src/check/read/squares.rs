//! Finds the squares that one line names, in either notation.

use std::ops::Range;

use super::Point;
use super::text::{digit_runs, words};
use crate::chess::split_algebraic;

/// Something found along a line.
pub(super) enum Token<'a> {
    Square(Point),
    /// Words tell the steps of one list from the end of it.
    Word(&'a str),
}

/// Squares such as `c3`, `Nc3`, `C 3` and `a1b3c5`, as (rank, file) from 1.
pub(super) fn algebraic<'a>(line: &'a str, found: &mut dyn FnMut(Token<'a>)) {
    let mut words = words(line).peekable();
    while let Some((_, word)) = words.next() {
        let is_rank = |&(gap, next): &(&str, &str)| {
            matches!(gap.trim_start_matches(['\'', '"']), " " | "," | ", ")
                && next.len() <= 2
                && next.bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_file = word.len() == 1 && word != "x" && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        if let Some((_, rank)) = words.next_if(|next| is_file && is_rank(next)) {
            square(&format!("{word}{rank}")).into_iter().for_each(|point| found(Token::Square(point)));
        } else if names(word).all(|name| square(name).is_some()) {
            names(word).filter_map(square).for_each(|point| found(Token::Square(point)));
        } else if word.contains(char::is_alphabetic) {
            found(Token::Word(word));
        }
    }
}

/// Cuts a word after each run of digits.
fn names(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let digits = word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len());
        let end =
            word[digits..].find(|c: char| !c.is_ascii_digit()).map_or(word.len(), |letters| digits + letters);
        let name;
        (name, word) = word.split_at(end);
        Some(name).filter(|name| !name.is_empty())
    })
}

fn square(name: &str) -> Option<Point> {
    // A capital N before a file is the knight. So is K, to those who have not played chess.
    let is_piece = matches!(name.as_bytes(), [b'N' | b'K', b'a'..=b'z' | b'A'..=b'Z', ..]);
    let (col, rank) = split_algebraic(&name[usize::from(is_piece)..])?;
    (col < 1000 && rank <= 1000).then_some((rank.into(), i64::from(col) + 1))
}

/// Pairs such as `(2,1)`, `[2, 1]` and `(6 . 4)`; or, several to a line, `2,1`, `2-1` and `2/1`.
pub(super) fn pairs<'a>(line: &'a str, found: &mut dyn FnMut(Token<'a>)) {
    let mut emit = |point: Option<Point>, rest: &'a str| {
        point.into_iter().for_each(|point| found(Token::Square(point)));
        words(rest)
            .filter(|(_, word)| word.contains(char::is_alphabetic))
            .for_each(|(_, word)| found(Token::Word(word)));
    };
    if line.split(OPENING).skip(1).any(|piece| bracketed_pair(piece).is_some()) {
        let mut pieces = line.split(OPENING);
        emit(None, pieces.next().unwrap_or(""));
        return pieces.for_each(|piece| emit(bracketed_pair(piece), piece));
    }
    let bare = bare_pairs(line);
    let mut scanned = 0;
    for (span, point) in bare.iter().filter(|_| bare.len() > 1 || line.contains(['>', '→'])) {
        emit(None, &line[scanned..span.start]);
        emit(Some(*point), "");
        scanned = span.end;
    }
    emit(None, &line[scanned..]);
}

/// Numbers joined in twos, and no more, by whichever separator the line uses first.
fn bare_pairs(line: &str) -> Vec<(Range<usize>, Point)> {
    let gaps = || digit_runs(line).zip(digit_runs(line).skip(1)).map(|(a, b)| &line[a.end..b.start]);
    // In "8: 1, 9: 2" the comma is between the pairs, and they are a histogram's.
    let is_map = |joint: &&str| *joint == ", " && gaps().step_by(2).take(2).all(|gap| gap.ends_with(": "));
    let Some(joint) =
        gaps().find(|gap| [",", ", ", ":", "-", "/"].contains(gap)).filter(|joint| !is_map(joint))
    else {
        return Vec::new();
    };
    let mut runs = digit_runs(line).peekable();
    let mut pairs = Vec::new();
    while let Some(mut span) = runs.next() {
        while let Some(next) = runs.next_if(|next| &line[span.end..next.start] == joint) {
            span.end = next.end;
        }
        pairs.extend(pair(line[span.clone()].split(joint)).map(|point| (span, point)));
    }
    pairs
}

const OPENING: [char; 4] = ['(', '[', '{', '<'];

/// `piece` is what follows an opening bracket.
fn bracketed_pair(piece: &str) -> Option<Point> {
    let (inside, _) = piece.split_once([')', ']', '}', '>'])?;
    let inside = inside.replace(" . ", " ");
    let is_label = |part: &&str| {
        ["", "x", "y", "r", "c", "row", "col", "column"].iter().any(|label| part.eq_ignore_ascii_case(label))
    };
    pair(inside.split([',', ';', ' ', '=', ':', '|', '"', '\'']).filter(|part| !is_label(part)))
}

fn pair<'a>(mut parts: impl Iterator<Item = &'a str>) -> Option<Point> {
    let mut next = || parts.next().map(str::parse::<i32>);
    match (next()?, next()?, next()) {
        (Ok(first), Ok(second), None) => Some((first.into(), second.into())),
        _ => None,
    }
}
