//! A board drawn as text: its cells are found first, and then which of their marks are squares.

mod doubts;

use std::collections::BTreeSet;

use super::{Graph, Holes, Piece, Size, Square};
use crate::error::{Error, Result};
use crate::text::{excerpt, printable};

const SEPARATORS: [(char, &str); 4] = [(',', "commas"), (';', "semicolons"), ('\t', "tabs"), ('|', "bars")];
const MOST_MARKS_LISTED: usize = 10;
/// One more row or column than any board has is enough to refuse a drawing.
const MOST_READ: usize = Size::MAX_SIDE as usize + 1;
/// This leaves room for all the empty columns that a spreadsheet can save.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Debug, PartialEq, Eq)]
struct Drawing {
    size: Size,
    holes: Holes,
    /// What sets the cells apart, such as "commas", if anything does.
    separators: Option<&'static str>,
}

/// A line of the drawing, with its number in the file.
type DrawnLine<'a> = (usize, &'a str);

/// A line's cells, as far as its last mark. An empty cell is `None`.
struct CellRow {
    line: usize,
    cells: Vec<Option<char>>,
}

impl Graph {
    /// The board that `text` draws, and what sets its cells apart, such as "commas", if anything does.
    /// `squares` are the marks that are squares. Without them, a drawing that leaves a doubt is refused.
    ///
    /// ```
    /// use knight_batch::{Graph, Piece};
    ///
    /// let (ring, _) = Graph::from_drawing("xxx\nx.x\nxxx", None, Piece::KNIGHT)?;
    /// assert_eq!(ring.hole_names(), ["b2"]);
    /// # Ok::<(), knight_batch::Error>(())
    /// ```
    pub fn from_drawing(
        text: &str,
        squares: Option<&str>,
        piece: Piece,
    ) -> Result<(Self, Option<&'static str>)> {
        let Drawing { size, holes, separators } = Drawing::parse(text, squares)?;
        Ok((Self::new(size, piece, holes)?, separators))
    }
}

impl Drawing {
    fn parse(text: &str, squares: Option<&str>) -> Result<Self> {
        if let Some(marks) = squares
            && (marks.is_empty() || marks.contains(char::is_whitespace))
        {
            return Err(Error::invalid("--squares", marks, "one or more characters, and no blank"));
        }
        let separator = separator(text, squares)?;
        let lines = drawn_lines(text, separator.map(|(separator, _)| separator))?;
        let (rows, separators) = match separator {
            Some((separator, name)) => (separated_rows(&lines, separator)?, Some(name)),
            None => spaced_rows(&lines)?,
        };
        let squares = match squares {
            Some(marks) => {
                let marks: Vec<char> = marks.chars().collect();
                if separators.is_none() {
                    doubts::refuse_words(&rows)?;
                }
                doubts::refuse_labels(&rows, &marks)?;
                marks
            }
            None => evident_squares(&rows)?,
        };
        if matches!(separator, Some(('|', _))) {
            doubts::refuse_rulings(&rows)?;
        }
        let (size, holes) = board(&rows, &squares)?;
        Ok(Self { size, holes, separators })
    }
}

/// What parts the cells, with its name. A tab that ends a line parts nothing.
fn separator(text: &str, squares: Option<&str>) -> Result<Option<(char, &'static str)>> {
    let is_used = |separator: char| text.lines().any(|line| line.trim_end().contains(separator));
    let is_the_square = |separator: char| squares.is_some_and(|marks| marks.chars().eq([separator]));
    let found =
        SEPARATORS.into_iter().find(|&(separator, _)| is_used(separator) && !is_the_square(separator));
    match found.zip(squares) {
        Some(((separator, name), marks)) if marks.contains(separator) => {
            let accepted = format!("the marks alone, such as 12, since {name} part the drawing's cells");
            Err(Error::invalid("--squares", marks, accepted))
        }
        _ => Ok(found),
    }
}

/// The lines from the first with a mark to the last.
fn drawn_lines(text: &str, separator: Option<char>) -> Result<Vec<DrawnLine<'_>>> {
    // A spreadsheet saves an empty row as separators, perhaps with quotes between them.
    let is_filling =
        |c: char| c.is_whitespace() || separator.is_some_and(|separator| c == separator || c == '"');
    let has_mark = |line: &str| !line.chars().all(is_filling);
    let last =
        (1..).zip(text.lines()).filter(|(_, line)| has_mark(line)).last().map_or(0, |(number, _)| number);
    let lines = (1..=last).zip(text.lines().map(str::trim_end)).skip_while(|(_, line)| !has_mark(line));
    let lines: Vec<DrawnLine> = lines.take(MOST_READ).collect();
    if let Some((number, _)) = lines.iter().find(|(_, line)| line.len() > LONGEST_LINE) {
        return Err(Error::new(format!(
            "line {number} is beyond the limit: a line has up to {LONGEST_LINE} bytes"
        )));
    }
    if lines.len() > 1 && lines.iter().skip(1).step_by(2).all(|(_, line)| line.is_empty()) {
        return Err(Error::new(
            "every second line is blank, which may be spacing or holes; remove those lines, or draw their holes",
        ));
    }
    Ok(lines)
}

fn separated_rows(lines: &[DrawnLine], separator: char) -> Result<Vec<CellRow>> {
    let has_frame = lines.iter().all(|(_, line)| line.trim_start().starts_with('|'));
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).delimiter(separator as u8).trim(csv::Trim::All);
    // The reader would skip an empty line, which is a row of holes, so it gets one line at a time.
    let row = |&(number, line): &DrawnLine| {
        let record = format.from_reader(line.as_bytes()).into_records().flatten().next().unwrap_or_default();
        let cell = |cell: &str| match cell.parse() {
            Ok(mark) => Ok(mark),
            Err(_) if cell.is_empty() => Ok(' '),
            Err(_) => Err(Error::new(format!(
                "line {number} has the cell '{}', and a cell takes one character",
                excerpt(cell, 20)
            ))),
        };
        let marks = record.iter().skip(has_frame.into()).map(cell).collect::<Result<String>>()?;
        CellRow::new(number, marks.trim_end().chars())
    };
    lines.iter().map(row).collect()
}

/// Marks that all stand a multiple of some width apart have cells of that width.
fn spaced_rows(lines: &[DrawnLine]) -> Result<(Vec<CellRow>, Option<&'static str>)> {
    let columns = || {
        let characters = lines.iter().flat_map(|(_, line)| line.chars().enumerate());
        characters.filter(|(_, mark)| !mark.is_whitespace()).map(|(column, _)| column)
    };
    let first = columns().min().unwrap_or(0);
    let width = match columns().fold(0, |width, column| greatest_common_divisor(width, column - first)) {
        // There is only one column of marks.
        0 => first + 1,
        width => width,
    };
    let row =
        |&(number, line): &DrawnLine| CellRow::new(number, line.chars().skip(first % width).step_by(width));
    Ok((lines.iter().map(row).collect::<Result<_>>()?, (width > 1).then_some("spaces")))
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl CellRow {
    fn new(line: usize, marks: impl Iterator<Item = char>) -> Result<Self> {
        let cell = |mark: char| {
            let has_no_width =
                matches!(mark, '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
            if mark.is_control() || has_no_width {
                let mark = mark.escape_unicode();
                Err(Error::new(format!("line {line} has the character {mark}, which is not one column wide")))
            } else if mark == char::REPLACEMENT_CHARACTER {
                Err(Error::new(format!(
                    "line {line} has a character that is not UTF-8; save the file as UTF-8"
                )))
            } else {
                Ok((!mark.is_whitespace()).then_some(mark))
            }
        };
        Ok(Self { line, cells: marks.take(MOST_READ).map(cell).collect::<Result<_>>()? })
    }
}

/// The marks that are squares, if the drawing can be read only one way.
fn evident_squares(rows: &[CellRow]) -> Result<Vec<char>> {
    let marks: BTreeSet<char> = rows.iter().flat_map(|row| &row.cells).flatten().copied().collect();
    let has_x = marks.contains(&'x') || marks.contains(&'X');
    if has_x && marks.iter().all(|&mark| "xX.-_".contains(mark)) {
        return Ok(vec!['x', 'X']);
    }
    if marks.len() <= 1 {
        return Ok(marks.into_iter().collect());
    }
    let listed = || marks.iter().take(MOST_MARKS_LISTED).map(|mark| printable(&mark.to_string()));
    let as_typed = |mark: String| match mark.as_str() {
        "\"" | "\\" | "`" => format!("--squares '{mark}'"),
        _ if mark.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c)) => format!("--squares {mark}"),
        _ => format!("--squares \"{mark}\""),
    };
    Err(Error::new(format!(
        "it has the marks {}{}, and does not show which are squares; name them with {}",
        listed().map(|mark| format!("'{mark}'")).collect::<Vec<_>>().join(", "),
        if marks.len() > MOST_MARKS_LISTED { " and more" } else { "" },
        listed().map(as_typed).collect::<Vec<_>>().join(" or ")
    )))
}

fn board(rows: &[CellRow], squares: &[char]) -> Result<(Size, Holes)> {
    let is_square = |cell: &Option<char>| cell.is_some_and(|mark| squares.contains(&mark));
    if !rows.iter().flat_map(|row| &row.cells).any(is_square) {
        return Err(Error::new(match squares {
            [] => "it has no squares; draw each as an x".into(),
            _ => format!(
                "it has no squares, since no cell is one of '{}'",
                excerpt(&String::from_iter(squares), 20)
            ),
        }));
    }
    let too_large = |most: usize, what: &str| {
        let line = rows[rows.iter().position(|row| row.cells.len() > most).unwrap_or(most).min(most)].line;
        Error::new(format!(
            "line {line} is beyond the limit: {what} has up to {most} rows and {most} columns"
        ))
    };
    let cols = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let size =
        Size::new(rows.len() as u16, cols as u16).map_err(|_| too_large(Size::MAX_SIDE.into(), "a board"))?;
    let is_hole = |place: &Square| {
        !rows[usize::from(place.row)].cells.get(usize::from(place.col)).is_some_and(is_square)
    };
    if size.places().any(|place| is_hole(&place)) {
        Holes::check_room(size).map_err(|_| too_large(Holes::LONGEST_SIDE.into(), "a board with holes"))?;
    }
    Ok((size, Holes::new(size.places().filter(is_hole))?))
}

#[cfg(test)]
mod tests;
