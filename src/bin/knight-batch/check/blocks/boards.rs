//! Proposes boards: rows of equally many cells, without their labels and frames.

use knight_batch::Size;

use super::Sheet;
use super::tokens::{Line, TokenKind, Wording};
use crate::check::certificate;
use crate::check::route::{Grid, cell};

/// Anything narrower or lower is a table or a remark.
const LEAST_SIDE: usize = 3;
/// `None` and `null` are the longest words that stand for an unvisited square.
const LONGEST_MARK: usize = 4;

/// A way to cut a line into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellCut {
    /// Nothing between two delimiters is a cell too.
    Between(char),
    NumbersAndMarks,
    /// Short words are marks.
    NumbersAndNames,
    /// Marks are only ornament.
    Numbers,
}

const CUTS: [CellCut; 9] = [
    CellCut::Between('|'),
    CellCut::Between('│'),
    CellCut::Between(','),
    CellCut::Between(';'),
    CellCut::Between('\t'),
    CellCut::Between(']'),
    CellCut::NumbersAndMarks,
    CellCut::NumbersAndNames,
    CellCut::Numbers,
];

impl CellCut {
    pub(super) fn cell(self, line: Line, index: usize) -> Option<i32> {
        let is_mark = match line.tokens[index].kind {
            TokenKind::Mark => self != Self::Numbers,
            TokenKind::Word => self == Self::NumbersAndNames && line.text(index).len() <= LONGEST_MARK,
            _ => false,
        };
        line.whole(index).map(cell::of_number).or_else(|| is_mark.then(|| cell::of_mark(line.text(index))))
    }

    /// The line's last run of enough cells, and the words before it.
    fn cells(self, line: Line) -> Option<(Vec<i32>, Wording)> {
        if let Self::Between(delimiter) = self {
            return Some((self.between(line, delimiter).filter(|cells| cells.len() >= LEAST_SIDE)?, None));
        }
        let (mut cells, mut first) = (Vec::new(), 0);
        for index in line.all().rev() {
            // A caption may end in numbers of its own, as a prompt for the board's size does.
            let ends_caption = cells.len() >= LEAST_SIDE
                && line.gap(index + 1).contains(':')
                && line.words(0..index).next().is_some();
            match self.cell(line, index) {
                _ if ends_caption => {
                    first = index + 1;
                    break;
                }
                Some(cell) => cells.push(cell),
                None if line.tokens[index].kind == TokenKind::Mark => {}
                None if cells.len() < LEAST_SIDE => cells.clear(),
                None => {
                    first = index + 1;
                    break;
                }
            }
        }
        cells.reverse();
        (cells.len() >= LEAST_SIDE).then(|| (cells, line.wording(0..first)))
    }

    fn between(self, line: Line, delimiter: char) -> Option<Vec<i32>> {
        let mut cells = vec![cell::EMPTY];
        for index in 0..=line.tokens.len() {
            cells.extend(line.gap(index).matches(delimiter).map(|_| cell::EMPTY).take(Size::MAX_SIDE.into()));
            if index < line.tokens.len() {
                *cells.last_mut().filter(|last| **last == cell::EMPTY)? = self.cell(line, index)?;
            }
        }
        Some(cells)
    }
}

struct Row {
    /// On the page, and in the file.
    index: usize,
    number: usize,
    cells: Vec<i32>,
}

pub(super) fn find(sheet: &mut Sheet) -> Result<(), String> {
    // Only a piece that steps to the next square leaves numbers that count along a line.
    let has_labels = !sheet.assumptions.expected.piece().can_leap(0, 1);
    for cut in CUTS {
        let (mut block, mut last_caption) = (Vec::<Row>::new(), None);
        for index in 0..sheet.page.len() {
            let line = sheet.free_line(index);
            let row = line.and_then(|line| cut.cells(line));
            let is_ornament =
                |line: Line| cut == CellCut::Numbers && line.count(TokenKind::Mark) == line.tokens.len();
            if line.is_some_and(is_ornament)
                || has_labels && row.as_ref().is_some_and(|row| are_labels(&row.0))
            {
                continue;
            }
            // Rows may all have one caption, or only the first may have one.
            let goes_on = |(cells, caption): &(Vec<i32>, Wording)| {
                block.last().is_some_and(|last| last.cells.len() == cells.len())
                    && (caption.is_none() || *caption == last_caption)
            };
            if !row.as_ref().is_some_and(goes_on) {
                propose(sheet, cut, &std::mem::take(&mut block), has_labels)?;
            }
            if let Some((cells, caption)) = row {
                block.push(Row { index, number: sheet.page.line(index).number, cells });
                last_caption = caption;
            }
        }
        propose(sheet, cut, &block, has_labels)?;
    }
    Ok(())
}

fn propose(sheet: &mut Sheet, cut: CellCut, block: &[Row], has_labels: bool) -> Result<(), String> {
    if block.len() < LEAST_SIDE || matches!(cut, CellCut::Between(_)) && !has_empty_cells(block) {
        return Ok(());
    }
    let spacing = block.array_windows().map(|[a, b]| b.number - a.number).min().unwrap_or(1);
    let is_like_a_row = |index: usize, row: &Row| {
        sheet.free_line(index).is_some_and(|line| {
            let numbers: Vec<i32> = line.wholes().map(cell::of_number).collect();
            line.number.abs_diff(row.number) <= spacing
                && 2 * numbers.len() >= row.cells.len().max(2 * LEAST_SIDE)
                && (line.count(TokenKind::Word) <= 1 || numbers.len() >= row.cells.len())
                && !are_labels(&numbers)
        })
    };
    let (first, last) = (&block[0], &block[block.len() - 1]);
    let touches_a_row =
        is_like_a_row(first.index.wrapping_sub(1), first) || is_like_a_row(last.index + 1, last);

    // A row of empty cells looks like a ruled line, and is lost.
    let paragraphs: Vec<&[Row]> = block.chunk_by(|a, b| b.number - a.number == spacing).collect();
    let is_whole = !touches_a_row && paragraphs.iter().all(|rows| rows.len() >= LEAST_SIDE);
    // A board may have ruled lines inside it.
    let is_one = paragraphs.len() > 1 && grid_of(block, has_labels).is_square();
    let boards = if is_one { vec![block] } else { paragraphs };
    for rows in boards.into_iter().filter(|rows| rows.len() >= LEAST_SIDE) {
        let certificate = certificate::of_board(&grid_of(rows, has_labels), is_whole, &sheet.assumptions);
        sheet.accept(certificate, rows.iter().map(|row| row.index).collect(), true)?;
    }
    Ok(())
}

/// A side that is empty in every row may be only what lies outside a frame.
fn has_empty_cells(block: &[Row]) -> bool {
    let width = block[0].cells.len();
    (0..width).any(|col| {
        let empty = block.iter().filter(|row| row.cells[col] == cell::EMPTY).count();
        empty > 0 && (empty < block.len() || (1..width - 1).contains(&col))
    })
}

/// Whether these count up or down by one, which no line of a tour does. The corner may have a mark.
pub(super) fn are_labels(cells: &[i32]) -> bool {
    let counts = |cells: &[i32]| {
        cells.len() >= LEAST_SIDE
            && [1, -1].iter().any(|step| cells.array_windows().all(|[a, b]| b.wrapping_sub(*a) == *step))
    };
    let first = cells.iter().take_while(|&&cell| cell::is_mark(cell) && cell != cell::A).count();
    let last = cells.len() - cells[first..].iter().rev().take_while(|&&cell| cell == cell::EMPTY).count();
    counts(cells) || counts(&cells[first..last])
}

/// The rows' cells, without a column of labels or an empty one on either side.
fn grid_of(rows: &[Row], has_labels: bool) -> Grid {
    let mut rows: Vec<&[i32]> = rows.iter().map(|row| &row.cells[..]).collect();
    // A label may stand inside a frame or outside it, so each side is tried twice.
    for is_left in [false, true, false, true] {
        let width = rows[0].len();
        let (side, rest) = if is_left { (0, 1..width) } else { (width - 1, 0..width - 1) };
        let column: Vec<i32> = rows.iter().map(|row| row[side]).collect();
        let is_margin = width > rows.len() && column.iter().all(|&cell| cell == cell::EMPTY);
        if width > LEAST_SIDE && (is_margin || has_labels && are_labels(&column)) {
            rows.iter_mut().for_each(|row| *row = &row[rest.clone()]);
        }
    }
    Grid { cells: rows.concat(), width: rows[0].len() }
}
