//! Reads one line as a row of a board, if it can be one.

use super::Cell;
use super::numbers::exactly_whole;

const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', '┆'];

pub(super) enum Line {
    /// Empty, or part of a frame.
    Gap,
    /// Prose, or the files' letters.
    Other,
    Row(Vec<Cell>),
}

fn is_frame(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257f}' | '+' | '=')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_frame(c) || BARS.contains(&c) || ",;:[](){}<>\"'/&\\".contains(c)
}

pub(super) fn read(line: &str) -> Line {
    if !line.contains(char::is_alphanumeric) && is_rule(line) {
        return Line::Gap;
    }
    // Between bars, tabs or commas, a square can be marked by nothing at all.
    let delimiter = BARS.into_iter().chain(['\t', ';', ',']).find(|&delimiter| line.contains(delimiter));
    let is_framed = delimiter.is_some_and(|bar| BARS.contains(&bar));
    // The row is the longest run of cells. Words around it are labels, captions or code.
    let (mut longest, mut run) = (Vec::new(), Vec::new());
    let mut fields = line.split(|c| Some(c) == delimiter || BARS.contains(&c)).enumerate().peekable();
    while let Some((index, field)) = fields.next() {
        let mut tokens = field.split(is_separator).filter(|token| !token.is_empty()).peekable();
        let is_outside_frame = is_framed && (index == 0 || fields.peek().is_none() || field.is_empty());
        if tokens.peek().is_none() && delimiter.is_some() && !is_outside_frame {
            run.push(Cell::Empty);
        }
        for token in tokens {
            match cell(token) {
                Some(cell) => run.push(cell),
                None if run.len() > longest.len() => longest = std::mem::take(&mut run),
                None => run.clear(),
            }
        }
    }
    let cells = if run.len() > longest.len() { run } else { longest };
    if cells.len() >= 3 { Line::Row(cells) } else { Line::Other }
}

/// A line with no letter or digit may still be a row of unvisited squares.
fn is_rule(line: &str) -> bool {
    let is_ruled = line.contains(|c| is_frame(c) && !BARS.contains(&c))
        || line.contains("----")
        || line.contains("____")
        || line.contains("|---");
    is_ruled || line.trim_matches(|c: char| c.is_whitespace() || "[](){}".contains(c)).len() < 2
}

fn cell(token: &str) -> Option<Cell> {
    match exactly_whole(token.trim_start_matches('-')) {
        Some(number) if !token.starts_with('-') => {
            return Some(Cell::Number(number.try_into().unwrap_or(u32::MAX)));
        }
        Some(_) => return Some(Cell::Mark(b'-')),
        None => {}
    }
    // Floating-point matrices print 12 as "12." or "12.0".
    let whole = token
        .split_once('.')
        .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
        .map_or(token, |(whole, _)| whole);
    // Boards pad with dots, and mark the knight's square with a star.
    let digits = whole.trim_matches(['*', '_']).trim_start_matches('.');
    if !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Some(Cell::Number(digits.parse().unwrap_or(u32::MAX)));
    }
    let first = token.chars().next()?;
    let is_symbols = token.chars().nth(7).is_none()
        && token.chars().all(|c| c == first)
        && (!first.is_alphanumeric() || matches!(first, 'x' | 'X'));
    let is_word_for_nothing = ["-1", "-01", "o", "na", "nan", "nil", "none", "null"]
        .iter()
        .any(|word| whole.eq_ignore_ascii_case(word));
    match token {
        "K" | "N" | "♘" | "♞" => Some(Cell::Knight),
        _ if is_symbols || is_word_for_nothing => Some(Cell::Mark(first as u8)),
        _ => None,
    }
}
