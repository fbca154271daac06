//! Proposes histograms: tables of lengths and counts, and logs with a length for each tour.
//!
//! A misreading does not fit the model by chance, but it always differs from it. So a histogram
//! can fail only if it also has a checksum: its counts add up to a total that someone meant.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use knight_batch::Size;

use super::series::{self, Records, THOUSANDS, distinct, nearly_all, numbers};
use super::tokens::{Line, TokenKind};
use super::{Lines, Sheet};
use crate::check::certificate::FEWEST_IN_A_BLOCK;
use crate::check::fit::Fit;

/// People ask for a multiple of this many tours. A misread total is one only once in so many times.
const ROUND: u64 = 50;
/// A column with fewer lengths may be a ranking, or some other measure.
const FEWEST_IN_A_LOG: usize = 50;
/// A shorter table is read only if it is bare numbers that add up.
const FEWEST_BARE_ROWS: usize = 3;
/// No knight is stuck on fewer squares.
const SHORTEST_TOUR: i64 = 4;
const LOG: &str = "a length for each tour";
const MOST_TOURS: i128 = 1_000_000_000_000_000_000;

pub(super) fn is_round(total: u64) -> bool {
    total > 0 && total.is_multiple_of(ROUND)
}

#[derive(Clone, Debug)]
pub(in crate::check) struct ReadHistogram {
    /// Ascending lengths with their tours, zero rows included.
    pub(in crate::check) rows: Vec<(u32, u64)>,
    /// How the numbers were taken.
    pub(in crate::check) layout: &'static str,
    pub(in crate::check) lines: Lines,
    /// Whether it has a checksum.
    pub(in crate::check) adds_up: bool,
    pub(in crate::check) edges: Edges,
}

/// Whether a line among or beside a histogram's rows may be a row that was lost. It has that line's number.
#[derive(Clone, Copy, Debug)]
pub(in crate::check) enum Edges {
    Certain,
    /// The line ends like a row. That matters only if the histogram is wrong without it.
    Uncertain(usize),
    /// The line begins like a row, or it has a number and the histogram has no checksum.
    Broken(usize),
}

impl ReadHistogram {
    /// The longest tour on the largest board, and one more for a program that is off by one.
    pub(in crate::check) const LONGEST: u32 = 1_000_001;

    pub(in crate::check) fn tours(&self) -> u64 {
        self.rows.iter().map(|row| row.1).sum()
    }

    /// The same histogram in squares, if its lengths count moves.
    pub(in crate::check) fn of_moves(&self) -> Self {
        Self { rows: self.rows.iter().map(|&(moves, tours)| (moves + 1, tours)).collect(), ..self.clone() }
    }

    pub(in crate::check) fn is_log(&self) -> bool {
        self.layout == LOG
    }

    pub(in crate::check) fn longest(&self) -> u32 {
        self.rows.iter().rfind(|row| row.1 > 0).map_or(0, |row| row.0)
    }
}

/// Counts, and their lines on the page.
type Proposal = (ReadHistogram, Vec<usize>);

/// The likeliest first: those with a checksum, and then those that explain the most lines.
pub(super) fn find(sheet: &mut Sheet) -> Vec<ReadHistogram> {
    let reader = HistogramReader { sheet, board: sheet.board(), totals: totals(sheet) };
    let mut proposals: Vec<Proposal> =
        series::gather(sheet).iter().flat_map(|series| reader.read_whole_and_parts(series)).collect();
    proposals.sort_by_key(|(counts, lines)| (!counts.adds_up, counts.is_log(), Reverse(lines.len())));
    // A part of the likeliest might fit though the whole does not, unless the part adds up.
    let likeliest = proposals.first().map(|(counts, _)| counts.lines.clone());
    proposals.retain(|(counts, _)| counts.adds_up || Some(&counts.lines) == likeliest.as_ref());
    proposals.iter().for_each(|(_, lines)| sheet.claim(lines));
    proposals.into_iter().map(|(counts, _)| counts).collect()
}

/// A small number is in any table by chance, so only one above every length counts as a total.
fn totals(sheet: &Sheet) -> HashMap<i64, [usize; 2]> {
    let (mut totals, longest) = (HashMap::new(), i64::from(sheet.board().area()) + 1);
    for (index, line) in sheet.free_lines() {
        for total in
            numbers(line, 0, THOUSANDS[0]).into_iter().chain(line.wholes()).filter(|&number| number > longest)
        {
            totals.entry(total).or_insert([index; 2])[1] = index;
        }
    }
    totals
}

struct HistogramReader<'a> {
    sheet: &'a Sheet<'a>,
    board: Size,
    /// The numbers in the file that could be a histogram's total, with their first and last lines.
    totals: HashMap<i64, [usize; 2]>,
}

impl HistogramReader<'_> {
    /// The paragraphs of a log that adds up are no histograms of their own. But several tables may
    /// have a round number of rows in all, and are no log for that.
    fn read_whole_and_parts(&self, series: &[usize]) -> Vec<Proposal> {
        let (whole, paragraphs) = (self.read(series), series::paragraphs(self.sheet, series));
        if paragraphs.len() == 1 {
            return whole;
        }
        let parts: Vec<Vec<Proposal>> = paragraphs.into_iter().map(|lines| self.read(lines)).collect();
        let lines_in_tables = parts
            .iter()
            .filter_map(|part| part.iter().find(|(counts, _)| counts.adds_up && !counts.is_log()))
            .map(|(_, lines)| lines.len());
        if !whole.iter().any(|(counts, _)| counts.adds_up && counts.is_log()) {
            whole.into_iter().chain(parts.into_iter().flatten()).collect()
        } else if 2 * lines_in_tables.sum::<usize>() > series.len() {
            parts.concat()
        } else {
            whole
        }
    }

    fn read(&self, lines: &[usize]) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        for thousands in THOUSANDS {
            for table in series::tables(self.sheet, lines, thousands) {
                let as_table = self.lengths_and_counts(&table);
                if as_table.is_empty() || table.columns[0].len() > self.board.area() as usize + 2 {
                    proposals.extend(self.log(&table));
                }
                proposals.extend(as_table);
                // Wider records would give only a part of the folds.
                if proposals.iter().any(|(counts, _)| counts.adds_up) {
                    return proposals;
                }
            }
        }
        proposals.extend(self.array(lines));
        proposals
    }

    fn propose(
        &self,
        rows: impl Iterator<Item = (i64, i64)>,
        layout: &'static str,
        lines: &[usize],
    ) -> Option<Proposal> {
        let mut tours = BTreeMap::<u32, i128>::new();
        for (length, count) in rows {
            if !(0..=ReadHistogram::LONGEST.into()).contains(&length) || count < 0 {
                return None;
            }
            *tours.entry(length as u32).or_default() += i128::from(count);
        }
        let total = Some(tours.values().sum()).filter(|total| (1..=MOST_TOURS).contains(total))? as u64;
        let is_elsewhere = |&[first, last]: &[usize; 2]| first < lines[0] || last > lines[lines.len() - 1];
        let mut counts = ReadHistogram {
            rows: tours.into_iter().map(|(length, tours)| (length, tours as u64)).collect(),
            layout,
            lines: self.sheet.span(lines),
            adds_up: is_round(total)
                || self.asked_tours() == Some(total)
                || self.totals.get(&(total as i64)).is_some_and(is_elsewhere),
            edges: Edges::Certain,
        };
        match self.neighbours(lines).next() {
            Some(line) if !counts.adds_up => counts.edges = Edges::Broken(line.number),
            // The first or last line of a log may have other words, and then only its total shows the loss.
            Some(line) if layout == LOG && self.asked_tours().is_some_and(|asked| total < asked) => {
                counts.edges = Edges::Uncertain(line.number);
            }
            _ => {}
        }
        Some((counts, lines.to_vec()))
    }

    /// The board is only a guess, so a long table may go beyond it.
    fn are_lengths(&self, values: &[i64]) -> bool {
        let (lengths, area) = (distinct(values), i64::from(self.board.area()));
        let longest = (area + 1).max(3 * lengths.len() as i64);
        nearly_all(values, |value| (0..=longest).contains(value))
            && lengths[0] <= area
            && lengths.last() > Some(&self.board.longer_side().into())
    }

    /// A row, or a part of a folded line, for each length.
    fn lengths_and_counts(&self, Records { columns, lines }: &Records) -> Vec<Proposal> {
        let rows = columns[0].len();
        let is_bare = self.sheet.page.line(lines[0]).count(TokenKind::Word) == 0 && lines.len() == rows;
        if rows < if is_bare { FEWEST_BARE_ROWS } else { FEWEST_IN_A_BLOCK } {
            return Vec::new();
        }
        let useful = || {
            (0..columns.len())
                .filter(|&column| !columns.iter().any(|counts| is_running_total(&columns[column], counts)))
        };
        let is_lengths =
            |&column: &usize| distinct(&columns[column]).len() == rows && self.are_lengths(&columns[column]);
        let mut lengths: Vec<usize> = useful().filter(is_lengths).collect();
        // Beside lengths and counts, a first column that counts from 0 or 1 only numbers the rows.
        if columns.len() > 2 && matches!(lengths[..], [0, _, ..]) && is_numbering(&columns[0]) {
            lengths.remove(0);
        }
        let pairs = lengths.into_iter().flat_map(|length| useful().map(move |count| (length, count)));
        let propose = |(length, count): (usize, usize)| {
            let layout = if length < count { "lengths then counts" } else { "counts then lengths" };
            let (mut counts, lines) = self.propose(
                columns[length].iter().copied().zip(columns[count].iter().copied()),
                layout,
                lines,
            )?;
            // Lengths that are evenly and widely spaced are the ends of ranges.
            let gaps = || counts.rows.array_windows().map(|[a, b]| b.0 - a.0);
            counts.adds_up &= gaps().min() <= Some(2) || gaps().min() != gaps().max();
            if counts.adds_up {
                counts.edges = self.edges(&counts, &lines, length, columns.len());
            }
            (self.has_the_shape(&counts) && (rows >= FEWEST_IN_A_BLOCK || counts.adds_up))
                .then_some((counts, lines))
        };
        pairs.filter(|(length, count)| length != count).filter_map(propose).collect()
    }

    /// A log of moves or tours has a value from its first row on, and records and running totals only rise.
    fn has_the_shape(&self, histogram @ ReadHistogram { rows, adds_up, .. }: &ReadHistogram) -> bool {
        let possible: u64 = rows.iter().filter(|row| row.0 <= self.board.area() + 1).map(|row| row.1).sum();
        // No tour is that short, but a wrong program may count one or two.
        let too_short = rows.iter().filter(|row| i64::from(row.0) < SHORTEST_TOUR && row.1 > 0).count();
        let lists_empty_rows = 4 * rows.iter().filter(|row| row.1 == 0).count() > rows.len();
        let counts = || rows.iter().map(|row| row.1);
        let is_steady = counts().is_sorted() || counts().rev().is_sorted();
        let ends_in_total =
            counts().filter(|&count| count > 0).count() > 1 && counts().max().is_some_and(is_round);
        // A program that gives up early has many, and then its best tour and a very round total vouch for the table.
        let is_vouched_for = histogram.tours().is_multiple_of(10 * ROUND)
            && self
                .sheet
                .longest
                .is_some_and(|(length, _)| (length as u32).abs_diff(histogram.longest()) <= 2);
        (too_short <= 1 || lists_empty_rows || is_vouched_for)
            && 2 * possible >= histogram.tours()
            && (!is_steady || *adds_up && !ends_in_total && counts().min() < counts().max())
    }

    fn asked_tours(&self) -> Option<u64> {
        Some(self.sheet.assumptions.expected.assignment.as_ref()?.tours)
    }

    /// The other lines with a whole number that stand among or beside these.
    fn neighbours(&self, lines: &[usize]) -> impl Iterator<Item = Line<'_>> {
        let around = lines[0].saturating_sub(1)..=lines[lines.len() - 1] + 1;
        let others = around.filter(|index| lines.binary_search(index).is_err());
        others.filter_map(|index| self.sheet.free_line(index)).filter(|line| line.count(TokenKind::Whole) > 0)
    }

    /// A row has `width` numbers, and its length is the one at `place`.
    fn edges(&self, counts: &ReadHistogram, lines: &[usize], place: usize, width: usize) -> Edges {
        let row = self.sheet.page.line(lines[lines.len() / 2]);
        let is_lacking = |length: &i64| {
            (0..=i64::from(self.board.area()) + 1).contains(length)
                && counts.rows.iter().all(|row| i64::from(row.0) != *length)
        };
        let Some(at) = row.all().filter(|&index| row.tokens[index].is_number()).nth(place) else {
            return Edges::Certain;
        };
        let begins_like_a_row = |line: &Line| {
            let (mut words, shared) = (line.words(line.all()), (at + 2).min(row.tokens.len()));
            row.words(row.all()).all(|word| words.any(|other| other == word))
                && outline(*line).take(shared).eq(outline(row).take(shared))
                && line.whole(at).as_ref().is_some_and(is_lacking)
                && line.count(TokenKind::Whole) > 1
        };
        let ends_like_a_row = |line: &Line| {
            let last_row = numbers(*line, 0, THOUSANDS[0]);
            last_row.len() >= width && is_lacking(&last_row[last_row.len() - width + place])
        };
        if let Some(line) = self.neighbours(lines).find(begins_like_a_row) {
            return Edges::Broken(line.number);
        }
        self.neighbours(lines)
            .find(ends_like_a_row)
            .map_or(Edges::Certain, |line| Edges::Uncertain(line.number))
    }

    /// A row for each tour. Only the tours' numbers can show that a line is folded into several.
    fn log(&self, Records { columns, lines }: &Records) -> Vec<Proposal> {
        let is_numbered = columns.iter().any(|column| is_numbering(column));
        if !is_numbered && columns[0].len() > lines.len() {
            return Vec::new();
        }
        let is_only_column = is_numbered && columns.len() == 2;
        let is_constant = |column: &[i64]| column.iter().all(|&value| value == column[0]);
        let is_lengths = |column: &&Vec<i64>| {
            self.are_single_lengths(column)
                || is_only_column
                    && is_constant(column)
                    && column.len() as u64 >= Fit::FEWEST_TOURS
                    && self.are_lengths(column)
        };
        let propose = |column: &Vec<i64>| {
            let (mut counts, lines) = self.propose(column.iter().map(|&length| (length, 1)), LOG, lines)?;
            // Its rows' numbers show that none is lost between its ends. A short log may still be of something else.
            if !counts.adds_up && is_numbered && counts.tours() >= Fit::FEWEST_TOURS {
                counts.adds_up = true;
                if let Edges::Broken(line) = counts.edges {
                    counts.edges = Edges::Uncertain(line);
                }
            }
            Some((counts, lines))
        };
        // Of a tour's moves and its squares, the squares are its length.
        let mut proposals: Vec<Proposal> = columns.iter().filter(is_lengths).filter_map(propose).collect();
        proposals.sort_by_key(|(counts, _)| Reverse(counts.longest()));
        proposals
    }

    /// Tours are independent. The depth of a search moves by one, and the best so far seldom moves.
    fn are_single_lengths(&self, values: &[i64]) -> bool {
        let kinds = distinct(values).len();
        let changes_by_one = values.array_windows().filter(|[a, b]| a.abs_diff(*b) == 1).count();
        let is_best_so_far = values.is_sorted() && 3 * kinds < self.board.area() as usize;
        let has_repeats = 5 * kinds <= 4 * values.len();
        values.len() >= FEWEST_IN_A_LOG
            && self.are_lengths(values)
            && nearly_all(values, |&value| value > 0)
            && has_repeats
            && !is_best_so_far
            && 2 * changes_by_one < values.len()
    }

    /// A count for every length from 0 or 1, on fewer lines than a board has.
    fn array(&self, lines: &[usize]) -> Option<Proposal> {
        let lines = Some(lines).filter(|lines| lines.len() < self.board.rows().into())?;
        let all: Vec<i64> =
            lines.iter().flat_map(|&index| numbers(self.sheet.page.line(index), 0, &[])).collect();
        let first = (self.board.area() as usize + 1).checked_sub(all.len()).filter(|&first| first <= 1)?;
        let proposal = self.propose((first as i64..).zip(all), "an array of counts by length", lines)?;
        self.has_the_shape(&proposal.0).then_some(proposal)
    }
}

/// Whether these are 0, 1, 2... or 1, 2, 3..., in any order.
fn is_numbering(values: &[i64]) -> bool {
    let sorted = distinct(values);
    matches!(sorted[0], 0 | 1)
        && sorted.len() == values.len()
        && sorted[sorted.len() - 1] - sorted[0] < values.len() as i64
}

fn is_running_total(totals: &[i64], counts: &[i64]) -> bool {
    totals != counts
        && totals.array_windows().zip(&counts[1..]).all(|([a, b], count)| b.checked_sub(*a) == Some(*count))
}

/// A line's punctuation and words, without its values.
fn outline(line: Line<'_>) -> impl Iterator<Item = (&str, Option<&str>)> {
    line.all().map(move |index| (line.gap(index).trim(), line.words(index..index + 1).next()))
}
