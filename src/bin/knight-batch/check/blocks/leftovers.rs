//! What no reader explained. Any table of numbers that is left is a doubt, whatever its values.

use super::boards::are_labels;
use super::counts::is_round;
use super::series::{self, THOUSANDS, is_ordered, median, numbers};
use super::tokens::{Line, TokenKind};
use super::{Excuse, ReadTour, Sheet, Suspect, UnreadBlock};
use crate::check::certificate::FEWEST_IN_A_BLOCK;
use crate::check::route::cell;

/// The rows of a table may have other lines between them, as when each row takes three.
const WIDEST_STRIDE: usize = 3;
/// Like lines with words are remarks up to this many numbers, which a table of the piece's moves has.
const MOST_IN_REMARKS: usize = 16;
/// Remarks hardly ever add up to a multiple of this.
const VERY_ROUND: i64 = 500;

pub(super) fn unread_blocks(sheet: &Sheet) -> Vec<UnreadBlock> {
    let has_result = sheet.tours.iter().any(ReadTour::is_a_result);
    let best = sheet.tours.iter().max_by_key(|tour| tour.length());
    // The squares that a tour missed, or a list under half its length, are no other tour.
    let most_aside = best.map_or(0, |best| {
        let missed = (best.choice.reading.graph.square_count() as usize).saturating_sub(best.length());
        missed.max(best.length() / 2)
    });
    let stands = |Suspect { open_lines, excuse, .. }: &&Suspect| {
        open_lines.iter().all(|&index| sheet.is_free[index])
            && match excuse {
                Excuse::None => true,
                Excuse::BesideResult => !has_result,
                Excuse::BesideLongerTour(squares) => *squares > most_aside,
            }
    };
    let mut blocks: Vec<_> =
        sheet.suspects.iter().filter(stands).map(|suspect| suspect.doubt.clone()).collect();
    for series in series::gather(sheet) {
        for lines in series.chunk_by(|above, below| below - above <= WIDEST_STRIDE) {
            let rows: Vec<Line> = lines.iter().map(|&index| sheet.page.line(index)).collect();
            if is_table(sheet, &rows) {
                let why = "its numbers could not be read as a tour or as a histogram".into();
                blocks.push(UnreadBlock { why, lines: sheet.span(lines) });
            }
        }
    }
    blocks.extend(short_histograms(sheet));
    blocks.sort_by_key(|block| *block.lines.start());
    blocks.dedup_by_key(|block| *block.lines.start());
    blocks
}

fn is_table(sheet: &Sheet, lines: &[Line]) -> bool {
    let mut rows: Vec<Vec<i64>> = lines.iter().map(|&line| numbers(line, 0, &[])).collect();
    let (side, area) = (i64::from(sheet.board().longer_side()), i64::from(sheet.board().area()));
    if lines.len() >= FEWEST_IN_A_BLOCK && is_a_counter(lines, &rows, side) {
        return false;
    }
    rows.dedup();
    let all = rows.concat();
    let is_labels = |row: &Vec<i64>| {
        row.len() as i64 <= side + 1
            && are_labels(&row.iter().copied().map(cell::of_number).collect::<Vec<_>>())
    };
    let is_empty_board = all.iter().all(|&value| value == all[0] && value <= 0);
    if is_empty_board || rows.len() <= 2 && rows.iter().all(is_labels) {
        return false;
    }
    let is_bare = lines.iter().all(|line| line.count(TokenKind::Word) == 0);
    lines.len() >= FEWEST_IN_A_BLOCK
        || all.len() > MOST_IN_REMARKS
        || is_bare && all.iter().filter(|&&value| value <= area).count() >= FEWEST_IN_A_BLOCK
        || matches!(lines, &[line] if is_only_row(sheet, line))
}

/// Whether each line has just one value, which shows progress, labels a board's row, or answers a prompt for a square.
fn is_a_counter(lines: &[Line], rows: &[Vec<i64>], side: i64) -> bool {
    let column: Vec<i64> = rows.iter().map(|row| row[0]).collect();
    if median(rows.iter().map(Vec::len).collect()) < 2 && column.iter().all(|&value| value <= side) {
        return column.len() <= MOST_IN_REMARKS || column.chunks(side as usize).all(is_ordered);
    }
    // The count may have its total beside it, as in `300 of 1000`. With a bar beside it, it is a length.
    let has_only_a_total =
        |row: &Vec<i64>| row[1..] == rows[0][1..] && row[1..].iter().all(|total| *total >= row[0]);
    let has_bar = |line: &Line| line.count(TokenKind::Mark) + line.count(TokenKind::Square) > 0;
    is_ordered(&column) && rows.iter().all(has_only_a_total) && !lines.iter().any(has_bar)
}

/// A program that seeds every tour alike prints one length, that of its best tour, with the whole total.
fn is_only_row(sheet: &Sheet, line: Line) -> bool {
    let [length, total] = line.wholes().collect::<Vec<_>>()[..] else { return false };
    let last = line.tokens.len() - 1;
    sheet.longest.is_some_and(|longest| longest.0 as i64 == length)
        && total > sheet.board().area().into()
        && is_round(total as u64)
        && line.gap(last).contains([':', '='])
}

/// A few lines in a row, in any words, whose lengths and counts add up as a histogram's do.
fn short_histograms(sheet: &Sheet) -> Vec<UnreadBlock> {
    let rows = sheet.free_lines().map(|(index, line)| (index, numbers(line, 0, THOUSANDS[0])));
    let rows: Vec<(usize, Vec<i64>)> = rows.filter(|(_, numbers)| numbers.len() >= 2).collect();
    let lengths = 0..=i64::from(sheet.board().area()) + 1;
    let adds_up = |rows: &[(usize, Vec<i64>)], [length, count]: [usize; 2]| {
        let total = rows.iter().fold(0, |total: i64, row| total.saturating_add(row.1[count]));
        let is_best = |row: &(usize, Vec<i64>)| {
            sheet.longest.is_some_and(|best| row.1[length].abs_diff(best.0 as i64) <= 1)
        };
        rows.iter().all(|row| {
            lengths.contains(&row.1[length]) && row.1[count] >= 0 && row.1.len() == rows[0].1.len()
        }) && !rows.iter().all(|row| is_round(row.1[count] as u64))
            && total > *lengths.end()
            && is_round(total as u64)
            && (total % VERY_ROUND == 0 || rows.iter().any(is_best))
    };
    let tables = rows
        .chunk_by(|above, below| below.0 == above.0 + 1)
        .flat_map(|run| (2..FEWEST_IN_A_BLOCK).flat_map(|size| run.windows(size)));
    let mut tables = tables.filter(|rows| adds_up(rows, [0, 1]) || adds_up(rows, [1, 0]));
    let why = "it may be a histogram, with too few rows to be read".into();
    Vec::from_iter(
        tables
            .next()
            .map(|rows| UnreadBlock { why, lines: sheet.span(&[rows[0].0, rows[rows.len() - 1].0]) }),
    )
}
