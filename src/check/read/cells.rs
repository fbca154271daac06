//! Reads one line as a row of a board, if it can be one.

use super::Cell;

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
    let line = without_caption(line);
    // Between bars, tabs or commas, a square can be marked by nothing at all.
    let delimiter = BARS.into_iter().chain(['\t', ';', ',']).find(|&delimiter| line.contains(delimiter));
    let mut cells = Vec::new();
    let mut fields = line.split(|c| Some(c) == delimiter || BARS.contains(&c)).enumerate().peekable();
    while let Some((index, field)) = fields.next() {
        let before = cells.len();
        for token in field.split(is_separator).filter(|token| !token.is_empty()) {
            match cell(token) {
                // A letter at either end is the row's label.
                None | Some(Cell::Knight) if cells.is_empty() && is_letter(token) => {}
                None if is_letter(token)
                    && line.trim_end_matches(is_separator).ends_with(token)
                    && cells.len() > 2 => {}
                None => return Line::Other,
                Some(cell) => cells.push(cell),
            }
        }
        let is_outside_frame = delimiter.is_some_and(|bar| BARS.contains(&bar))
            && (index == 0 || fields.peek().is_none() || field.is_empty());
        if cells.len() == before
            && delimiter.is_some()
            && !is_outside_frame
            && !field.contains(char::is_alphabetic)
        {
            cells.push(Cell::Empty);
        }
    }
    if cells.len() >= 3 { Line::Row(cells) } else { Line::Other }
}

fn is_letter(token: &str) -> bool {
    token.len() == 1 && token.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// A line with no letter or digit may still be a row of unvisited squares.
fn is_rule(line: &str) -> bool {
    let is_ruled = line.contains(|c| is_frame(c) && !BARS.contains(&c))
        || line.contains("----")
        || line.contains("____")
        || line.contains("|---");
    is_ruled || line.trim_matches(|c: char| c.is_whitespace() || "[](){}".contains(c)).len() < 2
}

/// Drops the words of `Row 3: 1 2 3` or `board = [[1, 2, 3]`.
fn without_caption(line: &str) -> &str {
    let Some(end) = line.find([':', '=', '[', '(']) else { return line };
    let is_caption =
        line[..end].split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && cell(word).is_none());
    if is_caption { &line[end..] } else { line }
}

fn cell(token: &str) -> Option<Cell> {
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
