//! What no reader explained, but could be the tour or the histogram in question.

use super::counts::is_round;
use super::series::{self, distinct, nearly_all, numbers, sum};
use super::tokens::{Line, TokenKind};
use super::{Excuse, ReadTour, Sheet, Suspect, UnreadBlock};
use crate::check::certificate::FEWEST_IN_A_BLOCK;
use crate::check::follow::Ending;
use crate::check::route::{Grid, cell};

/// A board printed without spaces has at least this many lines of nothing but digits and marks.
const FEWEST_RUN_TOGETHER: usize = 5;
/// Fewer rows may follow on from each other by chance.
const FEWEST_RANGES: usize = 3;
/// The share of 1 to n that n numbers must have, to be taken for a second tour beside a first.
const LEAST_NUMBERING: f64 = 0.9;

pub(super) fn tour_doubts(sheet: &Sheet) -> Vec<UnreadBlock> {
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
    let mut doubts: Vec<UnreadBlock> =
        sheet.suspects.iter().filter(stands).map(|suspect| suspect.doubt.clone()).collect();
    let has_own_end =
        sheet.tours.iter().any(|tour| tour.is_board || !matches!(tour.ending(), Ending::Unfinished(_)));
    if doubts.is_empty() {
        doubts.extend(
            blocks(sheet)
                .into_iter()
                .find_map(|lines| unread_tour(sheet, &lines, has_own_end.then_some(most_aside))),
        );
    }
    doubts.sort_by_key(|doubt| *doubt.lines.start());
    doubts.dedup_by_key(|doubt| *doubt.lines.start());
    doubts
}

/// Each series of free lines, and each of its paragraphs.
fn blocks(sheet: &Sheet) -> Vec<Vec<usize>> {
    let with_paragraphs = |series: Vec<usize>| {
        let mut blocks: Vec<Vec<usize>> =
            series::paragraphs(sheet, &series).into_iter().map(<[_]>::to_vec).collect();
        blocks.extend((blocks.len() > 1).then_some(series));
        blocks
    };
    series::gather(sheet).into_iter().flat_map(with_paragraphs).collect()
}

/// Beside a tour, only a numbering of more than `most_aside` squares counts. Alone, any small numbers do.
fn unread_tour(sheet: &Sheet, lines: &[usize], most_aside: Option<usize>) -> Option<UnreadBlock> {
    let rows = || lines.iter().map(|&index| sheet.page.line(index));
    let values: Vec<i64> = rows().flat_map(Line::wholes).collect();
    let is_mixed = !values.is_sorted() && !values.iter().rev().is_sorted();
    let is_suspect = if let Some(most_aside) = most_aside {
        let grid = Grid {
            cells: values.iter().copied().map(cell::of_number).collect(),
            width: values.len() / lines.len(),
        };
        let is_long = grid.numbers().len() > most_aside.max(FEWEST_IN_A_BLOCK);
        is_long && grid.width > 2 && is_mixed && grid.numbering() >= LEAST_NUMBERING && !grid.is_key()
    } else {
        let area = i64::from(sheet.board().area());
        let is_bare = rows().all(|line| line.count(TokenKind::Word) == 0);
        let is_run_together = is_bare
            && lines.len() >= FEWEST_RUN_TOGETHER
            && values.len() <= 2 * lines.len()
            && nearly_all(&values, |&value| value > area * area);
        // A few sentences do not add up to a block, though each has some numbers.
        let count = if is_bare { values.len() } else { lines.len().max(values.len() / lines.len()) };
        let are_small = count >= FEWEST_IN_A_BLOCK && nearly_all(&values, |value| (0..=area).contains(value));
        is_mixed && (are_small || is_run_together)
    };
    is_suspect.then(|| UnreadBlock {
        why: "its numbers could be a tour's, but no way of reading them gives one".into(),
        lines: sheet.span(lines),
    })
}

pub(super) fn histogram_doubt(sheet: &Sheet) -> Option<UnreadBlock> {
    blocks(sheet).into_iter().find_map(|lines| {
        let rows: Vec<Line> = lines.iter().map(|&index| sheet.page.line(index)).collect();
        let why = unread_table(sheet, &rows).or_else(|| unread_part(sheet, &rows))?;
        Some(UnreadBlock { why: why.into(), lines: sheet.span(&lines) })
    })
}

/// Lines that go through lengths, with something beside each.
fn unread_table(sheet: &Sheet, lines: &[Line]) -> Option<&'static str> {
    let rows: Vec<Vec<i64>> = lines.iter().map(|&line| numbers(line, 0, &[])).collect();
    if are_ranges(sheet, &rows) {
        return Some("it has ranges of lengths, and no count for each length");
    }
    let column = |column: usize| rows.iter().filter_map(|row| row.get(column).copied()).collect::<Vec<_>>();
    let (place, lengths) = [0, 1]
        .map(|place| (place, column(place)))
        .into_iter()
        .find(|(_, values)| could_be_lengths(sheet, values))?;
    // A count such as `x41` looks like a square.
    let has_bar =
        |line: &Line| line.count(TokenKind::Mark) > 0 || lengths[0] > 1 && line.count(TokenKind::Square) == 1;
    let (others, has_bars) = (column(1 - place), lines.iter().any(has_bar));
    // A log counts its moves or tours from the first, and each has a value. A histogram has none so short.
    let is_log = lengths[0] <= 1 && others.iter().take(3).filter(|&&value| value > 0).count() > 1;
    let usual = series::median(rows.iter().map(Vec::len).collect());
    match () {
        _ if is_log || usual < 2 && !has_bars => None,
        _ if rows.iter().any(|row| row.len() != usual) => {
            Some("its rows have different numbers of values (are thousands separated like the columns?)")
        }
        _ if distinct(&lengths).len() < lengths.len() => Some("it lists a length more than once"),
        // The records of a search rise too, but they do not end in a round total.
        _ if others.is_sorted() && others.first().is_some_and(|&first| first >= 0) => {
            is_round(others[others.len() - 1] as u64)
                .then_some("its counts only rise, so they seem to be running totals")
        }
        _ => Some("it has no column of whole counts for single lengths"),
    }
}

/// Whether each row begins where the last one ended, all within the board, and has a count.
fn are_ranges(sheet: &Sheet, rows: &[Vec<i64>]) -> bool {
    let area = i64::from(sheet.board().area());
    let is_range =
        |row: &Vec<i64>| matches!(row[..], [from, to, _, ..] if (0..=area).contains(&from) && from < to);
    rows.len() >= FEWEST_RANGES
        && rows.iter().all(is_range)
        && rows.array_windows().all(|[above, below]| matches!(below[0] - above[1], 0 | 1))
}

/// Whether they go mostly up or mostly down by small steps, through lengths that the board allows.
fn could_be_lengths(sheet: &Sheet, values: &[i64]) -> bool {
    let (side, area) = (i64::from(sheet.board().longer_side()), i64::from(sheet.board().area()));
    let steps: Vec<i64> = values.array_windows().map(|[a, b]| b.saturating_sub(*a)).collect();
    let is_steady =
        [1..=side, -side..=-1].iter().any(|range| nearly_all(&steps, |step| range.contains(step)));
    let beyond_the_side =
        distinct(values).into_iter().filter(|length| (side + 1..=area + 1).contains(length)).count();
    is_steady && beyond_the_side >= FEWEST_IN_A_BLOCK && nearly_all(values, |&value| value <= area + 1)
}

/// A histogram that has lost its lengths or its counts, or has only one row.
fn unread_part(sheet: &Sheet, lines: &[Line]) -> Option<&'static str> {
    let values: Vec<i64> = lines.iter().copied().flat_map(Line::wholes).collect();
    let is_total = |total: u64| total > sheet.board().area().into() && is_round(total);
    let is_one_column = lines.len() == 1 || lines.len() == values.len();
    match (lines, &values[..]) {
        // A program that seeds every tour alike has one length, a thousand times.
        ([line], &[length, _])
            if is_total(sum(&values[1..]))
                && sheet.longest.is_some_and(|longest| longest.0 as i64 == length) =>
        {
            let last = line.tokens.len() - 1;
            (line.whole(last).is_some() && line.gap(last).contains([':', '=']))
                .then_some("it has only one row")
        }
        _ if values.len() < FEWEST_IN_A_BLOCK || !is_one_column => None,
        ([_], _) if values[0] > 1 && could_be_lengths(sheet, &values) => {
            Some("it has lengths, but no counts")
        }
        _ => (!values.is_sorted() && is_total(sum(&values))).then_some("it has counts, but no lengths"),
    }
}
