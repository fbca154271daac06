//! Proposes boards: rows of equally many cells, without their labels and frames.

use std::ops::Range;

use knight_batch::{Piece, Size};

use super::Sheet;
use super::tokens::{Line, TokenKind, Wording};
use crate::check::certificate;
use crate::check::route::{Grid, cell};

/// Anything narrower or lower is a table or a remark.
const LEAST_SIDE: usize = 3;
/// `None` and `null` are the longest words that stand for an unvisited square.
const LONGEST_MARK: usize = 4;
/// How many rows of ornament may touch a board, above and below together.
const MOST_STRAY_ROWS: usize = 4;
/// Programs pad a board two deep at most, since no knight's move goes further.
const DEEPEST_BORDER: usize = 2;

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

/// A grid, and which of a block's rows it was made of.
struct Tile {
    grid: Grid,
    rows: Range<usize>,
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
    let tiler = Tiler { block, has_labels, piece: sheet.assumptions.expected.piece() };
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

    let tiles = tiler.tiles(spacing);
    let is_all_used = tiles.iter().map(|tile| tile.rows.len()).sum::<usize>() == block.len();
    for Tile { grid, rows } in tiles {
        let rows = &block[rows];
        // A row of empty cells looks like a ruled line, and is lost.
        let is_even = rows.array_windows().all(|[a, b]| b.number - a.number == spacing);
        let certificate =
            certificate::of_board(&grid, is_even && is_all_used && !touches_a_row, &sheet.assumptions);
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
fn are_labels(cells: &[i32]) -> bool {
    let counts = |cells: &[i32]| {
        cells.len() >= LEAST_SIDE
            && [1, -1].iter().any(|step| cells.array_windows().all(|[a, b]| b.wrapping_sub(*a) == *step))
    };
    let first = cells.iter().take_while(|&&cell| cell::is_mark(cell) && cell != cell::A).count();
    let last = cells.len() - cells[first..].iter().rev().take_while(|&&cell| cell == cell::EMPTY).count();
    counts(cells) || counts(&cells[first..last])
}

/// Cuts a block of rows into boards, in the way that explains the most moves.
struct Tiler<'a> {
    block: &'a [Row],
    has_labels: bool,
    piece: Piece,
}

impl Tiler<'_> {
    /// Rows further apart than `spacing` are in different paragraphs.
    fn tiles(&self, spacing: usize) -> Vec<Tile> {
        let (mut by_paragraph, mut first) = (Vec::new(), 0);
        for paragraph in self.block.chunk_by(|a, b| b.number - a.number == spacing) {
            by_paragraph.extend(self.tiles_of_paragraph(first..first + paragraph.len()));
            first += paragraph.len();
        }
        let may_be_one = self.block.len() <= self.block[0].cells.len() + MOST_STRAY_ROWS;
        let as_one = may_be_one.then(|| self.tiles_of_paragraph(0..self.block.len()));
        self.best([by_paragraph].into_iter().chain(as_one))
    }

    fn tiles_of_paragraph(&self, rows: Range<usize>) -> Vec<Tile> {
        let whole = Vec::from_iter(self.tile(rows.clone()));
        if whole.iter().all(|tile| tile.grid.is_square()) {
            return whole;
        }
        // A square board is as high as its rows are long, less their labels. Every board has one 2.
        let width = self.block[0].cells.len();
        let twos =
            self.block[rows.clone()].iter().flat_map(|row| &row.cells).filter(|&&cell| cell == 2).count();
        let heights = [width, width - 1, width - 2, rows.len() / twos.max(1)];
        let heights = heights.into_iter().filter(|height| (LEAST_SIDE..rows.len()).contains(height));
        let tilings = heights.flat_map(|height| {
            let slack = rows.len() - height;
            let offsets = if slack <= MOST_STRAY_ROWS { 0..=slack } else { 0..=0 };
            let rows = rows.clone();
            offsets.map(move |offset| {
                let firsts = (rows.start + offset..rows.end).step_by(height);
                firsts.filter_map(|first| self.tile(first..rows.end.min(first + height))).collect()
            })
        });
        self.best([whole].into_iter().chain(tilings))
    }

    /// The first with the most moves. Square boards break a tie, and then boards with few kinds of mark.
    fn best(&self, tilings: impl Iterator<Item = Vec<Tile>>) -> Vec<Tile> {
        let faults = |tiles: &Vec<Tile>| {
            let moves: usize = tiles.iter().map(|tile| tile.grid.steps(self.piece).moves).sum();
            let first = tiles.first().map(|tile| &tile.grid);
            let mut marks: Vec<i32> =
                first.iter().flat_map(|grid| &grid.cells).copied().filter(|&cell| cell <= 0).collect();
            marks.sort_unstable();
            marks.dedup();
            (std::cmp::Reverse(moves), !first.is_some_and(Grid::is_square), marks.len())
        };
        tilings.min_by_key(faults).unwrap_or_default()
    }

    fn tile(&self, range: Range<usize>) -> Option<Tile> {
        let mut rows: Vec<&[i32]> = self.block[range.clone()].iter().map(|row| &row.cells[..]).collect();
        if rows.len() < LEAST_SIDE {
            return None;
        }
        // A label may stand inside a frame or outside it.
        for _ in 0..2 {
            drop_sides(&mut rows, |column, _| self.has_labels && are_labels(column));
            drop_sides(&mut rows, is_margin);
        }
        let rows = without_border(&rows).unwrap_or(rows);
        Some(Tile { grid: Grid { cells: rows.concat(), width: rows[0].len() }, rows: range })
    }
}

/// Drops the last column and the first, if they are `unwanted` beside the rows.
fn drop_sides(rows: &mut [&[i32]], unwanted: impl Fn(&[i32], &[&[i32]]) -> bool) {
    for is_left in [false, true] {
        let width = rows[0].len();
        let (side, rest) = if is_left { (0, 1..width) } else { (width - 1, 0..width - 1) };
        let column: Vec<i32> = rows.iter().map(|row| row[side]).collect();
        if width > LEAST_SIDE && unwanted(&column, rows) {
            rows.iter_mut().for_each(|row| *row = &row[rest.clone()]);
        }
    }
}

/// Whether a column of one mark makes a board too wide, or has a mark that the board does not use.
fn is_margin(column: &[i32], rows: &[&[i32]]) -> bool {
    let (mark, width) = (column[0], rows[0].len());
    let is_used_inside = mark != cell::EMPTY && rows.iter().any(|row| row[1..width - 1].contains(&mark));
    cell::is_mark(mark)
        && column.iter().all(|&cell| cell == mark)
        && (width == rows.len() + 1 || width > rows.len() && !is_used_inside)
}

/// Without a border of a mark that the board itself does not use.
fn without_border<'a>(rows: &[&'a [i32]]) -> Option<Vec<&'a [i32]>> {
    let (mark, width) = (rows[0][0], rows[0].len());
    let depth = rows.iter().take_while(|row| row.iter().all(|&cell| cell == mark)).count();
    if !(1..=DEEPEST_BORDER).contains(&depth) || rows.len().min(width) < 2 * depth + LEAST_SIDE {
        return None;
    }
    let core: Vec<&[i32]> =
        rows[depth..rows.len() - depth].iter().map(|row| &row[depth..width - depth]).collect();
    let others = |rows: &[&[i32]]| rows.concat().into_iter().filter(|&cell| cell != mark).count();
    let area = core.len() * core[0].len();
    (others(&core) == area && others(rows) == area).then_some(core)
}
