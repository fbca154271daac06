//! The ways in which a line may name squares.

use std::ops::Range;

use super::boards::CellCut;
use super::tokens::{Line, TokenKind};
use crate::check::route::{Notation, Point, cell};

/// A sentence about one move has a few numbers. A line with more is a row of something else.
const MOST_IN_A_SENTENCE: usize = 6;

pub(super) struct Mention {
    pub(super) point: Point,
    pub(super) tokens: Range<usize>,
}

pub(super) struct SquareSpelling {
    pub(super) notation: Notation,
    pub(super) mentions: fn(Line) -> Vec<Mention>,
}

/// From the plainest to the vaguest. Capitals are a spelling apart, so a title's `A2` is no move.
pub(super) const SPELLINGS: [SquareSpelling; 11] = [
    SquareSpelling {
        notation: Notation::Algebraic,
        mentions: |line| all(line, |line, at| algebraic(line, at, false)),
    },
    SquareSpelling {
        notation: Notation::Algebraic,
        mentions: |line| all(line, |line, at| algebraic(line, at, true)),
    },
    SquareSpelling { notation: Notation::Pairs, mentions: |line| all(line, pair) },
    SquareSpelling { notation: Notation::Columns, mentions: |line| all(line, labelled_pair) },
    SquareSpelling {
        notation: Notation::Columns,
        mentions: |line| columns(line, |count| count.checked_sub(2), 2),
    },
    SquareSpelling { notation: Notation::Columns, mentions: |line| columns(line, |_| Some(0), 2) },
    SquareSpelling { notation: Notation::Columns, mentions: |line| columns(line, |_| Some(1), 2) },
    SquareSpelling { notation: Notation::Cells, mentions: |line| cells(line, CellCut::NumbersAndMarks) },
    SquareSpelling { notation: Notation::Cells, mentions: |line| cells(line, CellCut::NumbersAndNames) },
    SquareSpelling { notation: Notation::Cells, mentions: |line| cells(line, CellCut::Numbers) },
    SquareSpelling {
        notation: Notation::Cells,
        mentions: |line| columns(line, |count| count.checked_sub(1), 1),
    },
];

/// `at` gives the square that begins at a token, and how many tokens it takes.
fn all(line: Line, at: impl Fn(Line, usize) -> Option<(Point, usize)>) -> Vec<Mention> {
    let (mut mentions, mut index) = (Vec::new(), 0);
    while index < line.tokens.len() {
        let found = at(line, index).map(|(point, length)| Mention { point, tokens: index..index + length });
        index = found.as_ref().map_or(index + 1, |mention| mention.tokens.end);
        mentions.extend(found);
    }
    mentions
}

fn number(line: Line, index: usize) -> Option<i32> {
    line.whole(index).map(cell::of_number)
}

fn is_word(line: Line, index: usize) -> bool {
    line.tokens.get(index).is_some_and(|token| token.kind == TokenKind::Word)
}

fn algebraic(line: Line, index: usize, in_capitals: bool) -> Option<(Point, usize)> {
    let square = line.square(index);
    if square.is_some() && line.text(index).contains(char::is_lowercase) == in_capitals {
        return None;
    }
    // The character before `a` or `A` is what a program prints for a square off the left edge.
    let off_the_edge = || {
        let rank = number(line, index).filter(|rank| (1..=9).contains(rank))?;
        let before = line.gap(index).strip_suffix(if in_capitals { '@' } else { '`' })?;
        let is_alone = (index == 0 || !before.is_empty()) && !is_word(line, index + 1);
        (is_alone && !line.gap(index + 1).contains('`')).then_some((rank, 0))
    };
    Some((square.or_else(off_the_edge)?, 1))
}

/// Two numbers that are closer to each other than to any others: `(2, 1)`, `2,1 -> 4,2`, `(2 . 1)`.
fn pair(line: Line, index: usize) -> Option<(Point, usize)> {
    let first = number(line, index)?;
    let has_dot = index + 1 < line.tokens.len() && line.text(index + 1) == ".";
    let last = index + 1 + usize::from(has_dot);
    let point = (first, number(line, last)?);
    let (before, between, after) = (line.gap(index), line.gap(last), line.gap(last + 1));
    let is_bracketed = before.trim_end().ends_with(['(', '[', '{', '<'])
        && after.trim_start().starts_with([')', ']', '}', '>'])
        && matches!(between.trim(), "" | "," | ";" | "][");
    let is_tight = matches!(between.trim(), "," | "-" | "/") && !has_dot;
    let is_chained = before == between && index > 0 && line.tokens[index - 1].is_number()
        || after == between && line.tokens.get(last + 1).is_some_and(|next| next.is_number());
    let is_map = before.contains(':') && after.contains(':') && line.whole(last + 1).is_some();
    (is_bracketed || is_tight && !is_chained && !is_map).then_some((point, last + 1 - index))
}

/// `Point[x=2,y=1]` and `r2c1`: two numbers after two labels, which are not those of the next two.
fn labelled_pair(line: Line, index: usize) -> Option<(Point, usize)> {
    let point = (number(line, index + 1)?, number(line, index + 3)?);
    let are_labels = !line.tokens[index].is_value() && !line.tokens[index + 2].is_value();
    let is_one_of_several = line.tokens.len() >= 2 * MOST_IN_A_SENTENCE || index + 4 == line.tokens.len();
    (are_labels && is_one_of_several && line.text(index) != line.text(index + 2)).then_some((point, 4))
}

/// One or two of a sentence's numbers. `first` is given how many it has, and picks the first.
fn columns(line: Line, first: fn(usize) -> Option<usize>, width: usize) -> Vec<Mention> {
    let numbers: Vec<usize> = line
        .all()
        .filter(|&index| line.tokens[index].kind == TokenKind::Whole)
        .take(MOST_IN_A_SENTENCE + 1)
        .collect();
    let mention = || {
        let taken = numbers.get(first(numbers.len())?..)?.get(..width)?;
        let second = taken.get(1).map_or(Some(0), |&index| number(line, index))?;
        Some(Mention { point: (number(line, taken[0])?, second), tokens: taken[0]..taken[width - 1] + 1 })
    };
    if numbers.len() <= MOST_IN_A_SENTENCE { Vec::from_iter(mention()) } else { Vec::new() }
}

fn cells(line: Line, cut: CellCut) -> Vec<Mention> {
    // Short words are cells only among numbers. Elsewhere they are prose.
    let is_prose = cut == CellCut::NumbersAndNames && line.count(TokenKind::Whole) <= MOST_IN_A_SENTENCE;
    let at = |line: Line, index| Some(((cut.cell(line, index)?, 0), 1));
    if is_prose { Vec::new() } else { all(line, at) }
}
