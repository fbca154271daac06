//! The first stage: text into tokens, once, each with its sign and its place.
//!
//! What lies between tokens is spacing and punctuation, which a reader can still look at.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use knight_batch::{Size, Square};

/// Tokens and lines together. That is room for 100,000 tours of 64 numbered pairs, and bounds the memory.
const MOST_TOKENS: usize = 30_000_000;
/// A word after a closed list of this many cells begins a line of its own.
const LONG_LIST: usize = 12;
/// A date and a time, which are no tokens. `9` is any digit.
const STAMPS: [&str; 2] = ["9999-99-99", "99:99:99"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Whole,
    /// A number with decimals or a percent sign.
    Fraction,
    /// An algebraic name.
    Square,
    Word,
    /// What a board might show on a square without a number: symbols, or one letter.
    Mark,
}

/// A token keeps only its place in the text, so that millions of them are small.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    start: u32,
    length: u16,
}

impl Token {
    pub(super) fn is_number(&self) -> bool {
        matches!(self.kind, TokenKind::Whole | TokenKind::Fraction)
    }

    pub(super) fn is_value(&self) -> bool {
        self.is_number() || self.kind == TokenKind::Square
    }

    fn end(&self) -> usize {
        self.start as usize + usize::from(self.length)
    }
}

/// Stands for some words, if there are any. Words mean nothing here, and are only compared.
pub(super) type Wording = Option<u64>;

/// The lines that have tokens, but for those that are only a ruled line.
pub(super) struct Printout<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// Each line's number, and its first token.
    lines: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) tokens: &'a [Token],
    page: &'a str,
}

impl<'a> Printout<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, String> {
        let mut page = Self { text, tokens: Vec::new(), lines: Vec::new() };
        let mut offset = 0;
        for (number, line) in (1..).zip(text.split('\n')) {
            let (mut first, mut at, mut cells) = (page.tokens.len(), 0, 0);
            while let Some(token) =
                next_token(line, &mut at, page.tokens[first..].last().map(|last| last.kind))
            {
                let before = line[..token.start as usize].trim_end_matches(|c| ", \"'".contains(c));
                if token.kind == TokenKind::Word
                    && (cells >= LONG_LIST && before.ends_with([']', '}', ')'])
                        || page.tokens.len() - first >= 2 * LONG_LIST
                            && (before.ends_with("}]") || before.ends_with(")]")))
                {
                    page.lines.push((number, std::mem::replace(&mut first, page.tokens.len()) as u32));
                }
                cells = if token.kind == TokenKind::Word { 0 } else { cells + 1 };
                page.tokens.push(Token { start: token.start + offset, ..token });
                if page.tokens.len() + page.lines.len() > MOST_TOKENS {
                    return Err(format!(
                        "it has over {MOST_TOKENS} numbers, words and lines, which is the limit"
                    ));
                }
            }
            let is_stroke = |token: &Token| {
                let mark = &text[token.start as usize..token.end()];
                token.kind == TokenKind::Mark
                    && (mark.len() > 2 || line.trim().len() == 1 || line.trim_start().starts_with('+'))
                    && !mark.starts_with(|c: char| c.is_alphabetic() || c == '[')
                    && mark != "..."
            };
            if page.tokens[first..].iter().all(is_stroke) {
                page.tokens.truncate(first);
            } else {
                page.lines.push((number, first as u32));
            }
            offset += line.len() as u32 + 1;
        }
        Ok(page)
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn line(&self, index: usize) -> Line<'_> {
        let (number, first) = self.lines[index];
        let end = self.lines.get(index + 1).map_or(self.tokens.len(), |next| next.1 as usize);
        Line { number: number as usize, tokens: &self.tokens[first as usize..end], page: self.text }
    }
}

impl<'a> Line<'a> {
    pub(super) fn text(&self, index: usize) -> &'a str {
        &self.page[self.tokens[index].start as usize..self.tokens[index].end()]
    }

    /// What stands before token `index`, or after the last token if that is their number.
    pub(super) fn gap(&self, index: usize) -> &'a str {
        if index > self.tokens.len() {
            return "";
        }
        let is_gap = |c: char| c != '\n' && !c.is_alphanumeric();
        let from = match index.checked_sub(1) {
            Some(before) => self.tokens[before].end(),
            None => self.page[..self.tokens[0].start as usize].trim_end_matches(is_gap).len(),
        };
        let to = self.tokens.get(index).map_or_else(
            || self.page.len() - self.page[from..].trim_start_matches(is_gap).len(),
            |token| token.start as usize,
        );
        &self.page[from..to]
    }

    /// The words among these tokens, without a plural's `s`. The `th` of `4th` is no word.
    pub(super) fn words(self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> + Clone {
        let is_suffix =
            move |index: usize| index > 0 && self.tokens[index - 1].is_number() && self.gap(index).is_empty();
        tokens
            .filter(move |&index| self.tokens[index].kind == TokenKind::Word && !is_suffix(index))
            .map(move |index| self.text(index).trim_end_matches('s'))
    }

    pub(super) fn wording(self, tokens: Range<usize>) -> Wording {
        let (mut hasher, mut words) = (DefaultHasher::new(), self.words(tokens).peekable());
        words.peek()?;
        words.for_each(|word| hasher.write(word.as_bytes()));
        Some(hasher.finish())
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub(super) fn whole(&self, index: usize) -> Option<i64> {
        whole(self.text_of(index, TokenKind::Whole)?)
    }

    pub(super) fn wholes(self) -> impl Iterator<Item = i64> {
        self.all().filter_map(move |index| self.whole(index))
    }

    /// Its rank and its file, from 1.
    pub(super) fn square(&self, index: usize) -> Option<(i32, i32)> {
        square(self.text_of(index, TokenKind::Square)?)
    }

    fn text_of(&self, index: usize, kind: TokenKind) -> Option<&'a str> {
        (self.tokens.get(index)?.kind == kind).then(|| self.text(index))
    }

    pub(super) fn count(&self, kind: TokenKind) -> usize {
        self.tokens.iter().filter(|token| token.kind == kind).count()
    }
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || ",;|:()[]{}<>=&\\/\"'`+%!→⇒‘’“”".contains(c)
        || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// The next token of `line` from `at`, which is moved past it.
fn next_token(line: &str, at: &mut usize, previous: Option<TokenKind>) -> Option<Token> {
    loop {
        let is_token =
            |&(next, c): &(usize, char)| !is_punctuation(c) || empty_cell(&line[*at + next..]).is_some();
        *at += line[*at..].char_indices().find(is_token)?.0;
        let (before, rest) = line.split_at(*at);
        if let Some(stamp) = STAMPS.iter().find(|stamp| begins_like(rest, stamp)) {
            *at += stamp.len();
            continue;
        }
        let is_attached = before.ends_with(char::is_alphanumeric);
        let may_have_sign = !is_attached && !before.ends_with([')', ']']);
        let unsigned = if may_have_sign { rest.strip_prefix(['-', '−']).unwrap_or(rest) } else { rest };
        let (kind, length) = if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            number(rest, rest.len() - unsigned.len(), before)
        } else if let Some(length) = empty_cell(rest) {
            (TokenKind::Mark, length)
        } else if rest.chars().next()?.is_alphabetic() {
            letters(rest, is_attached && previous != Some(TokenKind::Square))
        } else {
            let after = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && !is_punctuation(c));
            let length = (rest.len() - after.len()).max(rest.chars().next()?.len_utf8());
            // Symbols that touch a word or a number, or end in an arrowhead, only join or part them.
            if is_attached
                || before.ends_with([')', ']'])
                || after.starts_with(|c: char| c.is_alphanumeric() || c == '>')
            {
                let ends_in_sign = length > 1 && rest[..length].ends_with('-') && digits(after) > 0;
                *at += length - usize::from(ends_in_sign);
                continue;
            }
            (TokenKind::Mark, length)
        };
        let start = std::mem::replace(at, *at + length);
        return Some(Token {
            kind,
            start: start as u32,
            length: rest.floor_char_boundary(length.min(u16::MAX.into())) as u16,
        });
    }
}

/// The length of the `[  ]` that `text` begins with.
fn empty_cell(text: &str) -> Option<usize> {
    Some(text.len() - text.strip_prefix('[')?.trim_start_matches(' ').strip_prefix(']')?.len())
}

fn begins_like(text: &str, pattern: &str) -> bool {
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte });
    shape.take(pattern.len()).eq(pattern.bytes())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `sign` is how many bytes of `text` are a minus sign, and `before` is the line so far.
fn number(text: &str, sign: usize, before: &str) -> (TokenKind, usize) {
    let is_percent =
        |end: usize| text[end..].strip_prefix([' ', '\u{a0}']).unwrap_or(&text[end..]).starts_with('%');
    let after = |end: usize, marks: &[&str]| {
        let rest =
            marks.iter().find_map(|mark| text[end..].strip_prefix(mark).filter(|rest| digits(rest) > 0))?;
        Some(text.len() - rest.len() + digits(rest))
    };
    let whole_end = sign + digits(&text[sign..]);
    let mut end =
        std::iter::successors(Some(whole_end), |&end| after(end, &["."])).last().unwrap_or(whole_end);
    let exponents = ["e+", "e-", "E+", "E-", "e", "E"];
    end = after(end, &exponents[..if end > whole_end { 6 } else { 4 }]).unwrap_or(end);

    // A comma is a decimal one in a percentage, or in a late column of a table that other marks divide.
    let follows_two = |mark: char| {
        before.trim_start().split_terminator(mark).take_while(|cell| !cell.contains(',')).count() >= 2
    };
    let is_late_column =
        before.len() < 200 && [';', '\t'].into_iter().any(|mark| before.ends_with(mark) && follows_two(mark));
    let is_decimal = |&last: &usize| {
        is_percent(last) && before.ends_with([' ', '\t', ';', '('])
            || is_late_column && (last - end != 4 || text.starts_with('0'))
    };
    match after(end, &[","]).filter(is_decimal) {
        Some(last) => (TokenKind::Fraction, last),
        None if is_percent(end) || whole(&text[..end]).is_none() => (TokenKind::Fraction, end),
        None => (TokenKind::Whole, end),
    }
}

/// `3.0e+00` is whole too. One that is too large is as large as can be.
fn whole(number: &str) -> Option<i64> {
    let size = number.trim_start_matches(['-', '−']);
    let rounded = || size.parse::<f64>().ok().filter(|size| size.fract() == 0.0 || size.is_infinite());
    let value = size.parse().ok().or_else(|| Some(rounded()? as i64))?;
    Some(if size.len() < number.len() { -value } else { value })
}

fn square(name: &str) -> Option<(i32, i32)> {
    let (word, rank) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    // A capital before a file is the piece, as in Nc3.
    let file = word.strip_prefix(['N', 'K', 'S']).filter(|file| !file.is_empty()).unwrap_or(word);
    let file = Square::file_index(file).filter(|&file| file < Size::MAX_SIDE.into())?;
    Some((rank.parse::<u16>().ok()?.into(), file as i32 + 1))
}

/// `is_suffix` if they follow a number directly, as in `1st` and `8x8`.
fn letters(text: &str, is_suffix: bool) -> (TokenKind, usize) {
    let word = &text[..text.len() - text.trim_start_matches(char::is_alphabetic).len()];
    let name = &text[..word.len() + digits(&text[word.len()..])];
    if is_suffix {
        (TokenKind::Word, word.len())
    } else if word == "r" && begins_like(&text[name.len()..], "c9") {
        (TokenKind::Mark, 1)
    } else if square(name).is_some() && !ends_in_letters(&text[name.len()..]) {
        // Squares may be run together, as in `a1b3`, but `D2L` is no square.
        (TokenKind::Square, name.len())
    } else if word.bytes().all(|byte| byte == word.as_bytes()[0]) {
        // This is one letter, alone or repeated into a bar.
        (TokenKind::Mark, word.len())
    } else {
        (TokenKind::Word, word.len())
    }
}

/// Whether `text` begins with letters that no digit follows.
fn ends_in_letters(text: &str) -> bool {
    let rest = text.trim_start_matches(char::is_alphabetic);
    rest.len() < text.len() && digits(rest) == 0
}

#[cfg(test)]
mod tests;
