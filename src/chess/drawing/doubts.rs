//! Tables that programs print, which would read as a drawing of some other board.

use super::CellRow;
use crate::error::{Error, Result};
use crate::text::printable;

/// Cells of several characters, such as `10` or `1.0`, would be read as a cell for each character.
pub(super) fn refuse_words(rows: &[CellRow]) -> Result<()> {
    let marks = || rows.iter().flat_map(|row| &row.cells).flatten();
    if marks().min() == marks().max() || !marks().any(|mark| mark.is_alphanumeric()) {
        return Ok(());
    }
    let words = |row: &CellRow| row.cells.split(Option::is_none).filter(|word| !word.is_empty()).count();
    let has_like_rows = rows.iter().all(|row| words(row) == words(&rows[0]));
    let is_blank = |col: usize| rows.iter().all(|row| row.cells.get(col).copied().flatten().is_none());
    let parts_its_words = |row: &&CellRow| {
        let mut columns = (0..row.cells.len()).skip_while(|&col| row.cells[col].is_none());
        words(row) > 1 && (has_like_rows || columns.any(is_blank))
    };
    match rows.iter().find(parts_its_words) {
        Some(CellRow { line, .. }) => Err(Error::new(format!(
            "line {line} seems to have cells of several characters, and a cell takes one; if its blanks are holes, draw them as dots"
        ))),
        None => Ok(()),
    }
}

/// Brackets, a title, and the labels of rows and columns would be read as holes.
pub(super) fn refuse_labels(rows: &[CellRow], squares: &[char]) -> Result<()> {
    let marks = rows.iter().flat_map(|row| row.cells.iter().flatten().map(|&mark| (row.line, mark)));
    let holes = marks.filter(|(_, mark)| !squares.contains(mark));
    let mut names = holes.clone().filter(|(_, mark)| mark.is_alphanumeric());
    let second_name = names.next().and_then(|(_, first)| names.find(|&(_, mark)| mark != first));
    if let Some((line, mark)) = second_name.or(holes.clone().find(|&(_, mark)| "[]{}()".contains(mark))) {
        return Err(Error::new(format!(
            "line {line} has the mark '{}', which may be a hole, a label or a bracket; remove all but the board, and draw its holes with one mark",
            printable(&mark.to_string())
        )));
    }
    let top = rows.iter().take(1).flat_map(|row| row.cells.iter().copied());
    let side = rows.iter().map(|row| row.cells.first().copied().flatten());
    if is_a_line_of_labels(top.collect()) && is_a_line_of_labels(side.collect()) {
        return Err(Error::new("its first row and column seem to be labels; remove them"));
    }
    Ok(())
}

/// Whether these are an empty corner, and then marks that count up.
fn is_a_line_of_labels(cells: Vec<Option<char>>) -> bool {
    let [None, labels @ ..] = &cells[..] else { return false };
    let follows =
        |[a, b]: &[Option<char>; 2]| a.zip(*b).is_some_and(|(a, b)| u32::from(a) + 1 == u32::from(b));
    labels.len() > 1 && labels.array_windows().all(follows)
}

/// Between bars, the line under a Markdown table's heading would be read as a row of holes.
pub(super) fn refuse_rulings(rows: &[CellRow]) -> Result<()> {
    let is_ruling = |row: &&CellRow| !row.cells.is_empty() && row.cells.iter().all(|&cell| cell == Some('-'));
    match rows.iter().find(is_ruling) {
        Some(CellRow { line, .. }) => Err(Error::new(format!(
            "line {line} may be a table's ruling or a row of holes; remove it, or draw its holes as dots"
        ))),
        None => Ok(()),
    }
}
