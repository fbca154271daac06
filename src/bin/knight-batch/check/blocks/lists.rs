//! Proposes move lists: squares along lines, or a sentence for each move.
//!
//! A list runs on while its layout stays the same, or its step number rises by one. Across any
//! other seam, only a legal move carries it on.

use std::collections::{HashMap, HashSet};

use knight_batch::{Piece, Size};

use super::spellings::{Mention, SPELLINGS, SquareSpelling};
use super::tokens::{Line, TokenKind, Wording};
use super::{Excuse, Sheet};
use crate::check::certificate::{self, Certificate, FEWEST_IN_A_BLOCK};
use crate::check::follow::Ending;
use crate::check::interpret::{Choice, Reading};
use crate::check::route::{List, Notation, Numbering, Point, Steps, cell, is_move};

/// A sentence names one square, or two for a move from one to the other. More make a row.
const FEWEST_IN_A_ROW: usize = 3;

/// Squares that stand together on one line.
struct SquareRun {
    /// On the page, and in the file.
    index: usize,
    number: usize,
    points: Vec<Point>,
    /// The words before it, or else those of its sentence.
    caption: Wording,
    /// The punctuation after its first two squares, if it is a row.
    joints: String,
    /// The number just before it.
    step: Option<i64>,
}

impl SquareRun {
    fn is_row(&self) -> bool {
        self.points.len() >= FEWEST_IN_A_ROW
    }
}

/// The runs of a line. They are cut where words or a colon come between squares, unless that is
/// how the line joins its squares.
fn runs(index: usize, line: Line, mentions: &[Mention]) -> Vec<SquareRun> {
    let glue = |next: usize| {
        let between = mentions[next - 1].tokens.end..mentions[next].tokens.start;
        let has_stop = (between.start..=between.end).any(|token| line.gap(token).contains([':', '=']))
            || between.clone().any(|token| matches!(line.text(token), "..." | "…"));
        (line.wording(between), has_stop)
    };
    let run = |first: usize, end: usize| {
        let before =
            if first == 0 { 0 } else { mentions[first - 1].tokens.end }..mentions[first].tokens.start;
        // A word that stands before every square, as in `pos(1, 2)`, is no caption.
        let words = line.wording(before.clone());
        let caption = match words {
            Some(_) if end - first > 1 && words == glue(first + 1).0 => None,
            None if mentions.len() < FEWEST_IN_A_ROW => line.wording(line.all()),
            _ => words,
        };
        SquareRun {
            index,
            number: line.number,
            points: mentions[first..end].iter().map(|mention| mention.point).collect(),
            caption,
            joints: mentions[first..end]
                .get(1..FEWEST_IN_A_ROW)
                .unwrap_or_default()
                .iter()
                .map(|next| line.gap(next.tokens.start).trim())
                .collect(),
            step: before.rev().find_map(|token| line.whole(token)),
        }
    };
    if mentions.len() < FEWEST_IN_A_ROW {
        return Vec::from_iter((!mentions.is_empty()).then(|| run(0, mentions.len())));
    }
    // Moves written from one square to another have two kinds of glue in turn.
    let is_usual = |next: usize| {
        let near = next.saturating_sub(2).max(1)..mentions.len().min(next + 3);
        near.filter(|&other| other != next).any(|other| glue(other) == glue(next))
    };
    let cuts = (1..mentions.len()).filter(|&next| glue(next) != (None, false) && !is_usual(next));
    let ends: Vec<usize> = [0].into_iter().chain(cuts).chain([mentions.len()]).collect();
    let all: Vec<SquareRun> = ends.array_windows().map(|[first, end]| run(*first, *end)).collect();
    if all.iter().any(SquareRun::is_row) { all } else { all.into_iter().take(1).collect() }
}

/// A list as it is gathered.
struct OpenList {
    list: List,
    lines: Vec<usize>,
    visited: HashSet<Point>,
    last: SquareRun,
    /// How far the last run is from the one before, and whether they are equally long.
    spacing: Option<usize>,
    is_wrapped_evenly: bool,
    numbering: Numbering,
    /// Whether more of the same follows, so that only a dead end shows that it ends here.
    is_cut: bool,
    /// The last line of the squares with the same words that it was cut from.
    cut_from: Option<usize>,
}

enum Seam {
    Same,
    /// The layout says that another list begins.
    Another,
    Unsure,
}

impl OpenList {
    fn new(notation: Notation, run: SquareRun, before: Option<Point>) -> Self {
        let line_starts = if run.is_row() { vec![0] } else { Vec::new() };
        Self {
            list: List { notation, points: run.points.clone(), line_starts, before, after: None },
            lines: vec![run.index],
            visited: run.points.iter().copied().collect(),
            spacing: None,
            is_wrapped_evenly: false,
            numbering: if run.step.is_some() { Numbering::ByOne } else { Numbering::Otherwise },
            is_cut: false,
            cut_from: None,
            last: run,
        }
    }

    fn push(&mut self, run: SquareRun) {
        self.list.line_starts.extend(run.is_row().then_some(self.list.points.len()));
        self.list.points.extend(&run.points);
        self.visited.extend(&run.points);
        self.lines.push(run.index);
        if self.numbering != Numbering::Otherwise && !self.counts_on(&run) {
            let is_repeated = run.step == self.last.step && self.lines.len() > 2 && !run.is_row();
            self.numbering = if is_repeated { Numbering::Repeated } else { Numbering::Otherwise };
        }
        self.spacing = Some(run.number - self.last.number);
        self.is_wrapped_evenly = run.points.len() == self.last.points.len();
        self.last = run;
    }

    fn is_counted(&self) -> bool {
        self.numbering == Numbering::ByOne
    }

    fn counts_on(&self, run: &SquareRun) -> bool {
        self.last.step.zip(run.step).is_some_and(|(last, next)| next.checked_sub(last) == Some(1))
    }

    fn end(&self) -> Point {
        self.list.points[self.list.points.len() - 1]
    }

    fn seam(&self, run: &SquareRun, piece: Piece) -> Seam {
        let notation = self.list.notation;
        let is_legal = notation != Notation::Cells
            && (run.points[0] == self.end() && run.points.len() > 1
                || is_move(piece, self.end(), run.points[0]) && !self.visited.contains(&run.points[0]));
        let is_next_line = run.index == self.last.index + 1;
        let is_spaced_alike = self.spacing == Some(run.number - self.last.number);

        // A number far above all the indices is a total or a time.
        let is_far_above = |&(number, _): &Point| self.visited.iter().all(|seen| number > 2 * seen.0);
        if notation == Notation::Cells
            && !run.is_row()
            && self.visited.len() >= FEWEST_IN_A_BLOCK
            && run.points.iter().any(is_far_above)
        {
            return Seam::Another;
        }
        if !self.last.is_row() && !run.is_row() {
            let is_renumbered = self.last.step.is_some() && run.step.is_some() && self.last.step != run.step;
            // A table's first row may look like a move by chance, but it does not count on.
            let has_lost_count = notation == Notation::Columns && self.is_counted() && self.lines.len() > 2;
            // Bare numbers could run on into a table, so a wider gap parts them.
            let is_close = is_next_line
                && (self.spacing.is_none()
                    || matches!(notation, Notation::Algebraic | Notation::Cells)
                    || !self.list.line_starts.is_empty());
            return if self.counts_on(run)
                || is_legal && !has_lost_count
                || !is_renumbered && (is_close || is_spaced_alike)
            {
                Seam::Same
            } else if self.is_counted() && run.step <= Some(1) {
                Seam::Another
            } else {
                Seam::Unsure
            };
        }
        let is_old =
            |point: &&Point| self.visited.contains(point) && (notation != Notation::Cells || point.0 > 0);
        let starts_again = run.points.len() > 1
            && run.points[0] == self.list.points[0]
            && (notation != Notation::Cells || run.points[0].0 > 0);
        let goes_over_old_ground = run.points.iter().filter(is_old).count() >= FEWEST_IN_A_ROW;
        let are_moves = |points: &[Point]| Steps::along(points, piece).are_mostly_moves();
        let moves_on = is_legal && are_moves(&self.last.points) && are_moves(&run.points);
        if run.points.starts_with(&self.list.points) {
            Seam::Another
        } else if moves_on
            || is_next_line && self.wraps_into(run, piece) && !starts_again && !goes_over_old_ground
        {
            Seam::Same
        } else if run.caption.is_some() {
            Seam::Another
        } else {
            Seam::Unsure
        }
    }

    /// Whether the next line can be the rest of this one. A remark with a few squares does not run on.
    fn wraps_into(&self, run: &SquareRun, piece: Piece) -> bool {
        let (above, below) = (&self.last.points, &run.points);
        let is_its_start = if self.list.notation == Notation::Cells {
            let is_ornament = |cells: &[Point]| cells.iter().all(|point| cell::is_mark(point.0));
            let is_remark = self.last.caption.is_some()
                && (above.len() < FEWEST_IN_A_BLOCK || run.is_row() && run.joints != self.last.joints);
            above.len() == below.len() || !is_remark && !is_ornament(above) && !is_ornament(below)
        } else {
            // A line with hardly a move is something else, unless it is short and bare.
            let has_moves = |points: &[Point]| Steps::along(points, piece).are_more_than_chance();
            let is_alike = match (has_moves(above), has_moves(below)) {
                (true, false) => below.len() < FEWEST_IN_A_BLOCK,
                (false, true) => above.len() < FEWEST_IN_A_BLOCK && self.last.caption.is_none(),
                _ => true,
            };
            is_alike && (run.is_row() || self.is_wrapped_evenly)
        };
        let is_near = run.number <= self.last.number + 2;
        run.caption.is_none()
            && is_near
            && self.last.is_row()
            && 2 * above.len() >= below.len()
            && is_its_start
    }

    /// Only a dead end certifies a list's end. `is_sequel` if the squares before it stopped short, or were no tour.
    fn is_only_a_part(&self, reading: &Reading, is_sequel: bool) -> bool {
        let List { points, after, .. } = &self.list;
        let has_grown = reading.steps.all >= points.len();
        let first_step = self.last.step.map(|step| step.saturating_sub(self.lines.len() as i64 - 1));
        let lacks_start =
            self.is_counted() && self.lines.len() == points.len() && first_step > Some(1) && !has_grown;
        let has_stray_end =
            after.is_some_and(|after| after != points[0] && after != self.end()) && !has_grown;
        match reading.last().ending {
            Ending::Over(knight_batch::Kind::Complete | knight_batch::Kind::Perfect) => false,
            Ending::Unfinished(_) if self.is_cut || has_stray_end => true,
            _ => is_sequel || lacks_start,
        }
    }

    /// Without the unused end of a fixed array, and the repeats of `a1-b3, b3-c5`.
    fn tidy(&mut self, piece: Piece) {
        let points = &mut self.list.points;
        if let [.., third, other, filler @ ((-1, -1) | (0, 0))] = points[..]
            && other == filler
            && (third == filler || !is_move(piece, third, filler))
        {
            points.truncate(points.iter().rposition(|&point| point != filler).map_or(1, |last| last + 1));
        }
        let count = points.len();
        let repeats = |parity: usize| {
            points[parity..].chunks(2).filter(|pair| matches!(pair, [a, b] if a == b)).count()
        };
        if let Some(parity) = [1, 0].into_iter().find(|&parity| count > 3 && 4 * repeats(parity) >= count) {
            let is_new =
                |&index: &usize| index == 0 || index % 2 == parity || points[index] != points[index - 1];
            *points = (0..count).filter(is_new).map(|index| points[index]).collect();
            self.list.line_starts.truncate(1);
        }
    }
}

/// Gathers the runs that have one caption. Rows without one go on from the last row.
fn drafts(sheet: &Sheet, spelling: &SquareSpelling) -> Vec<OpenList> {
    let piece = sheet.assumptions.expected.piece();
    let (mut open, mut done) = (HashMap::<Wording, OpenList>::new(), Vec::new());
    // The last run's caption, line and lone square, and the caption of the last row.
    let (mut previous, mut last_row) = (None::<(Wording, usize, Option<Point>)>, None);
    let is_long_enough = |draft: &OpenList| draft.list.points.len() >= FEWEST_IN_A_ROW;
    for (index, line) in sheet.free_lines() {
        let mentions = (spelling.mentions)(line);
        let runs = runs(index, line, &mentions);
        // Any remark has a number, so a lone one is not taken for a square.
        let may_be_an_end = spelling.notation != Notation::Cells && (runs.len() > 1 || mentions.len() == 1);
        for run in runs {
            let neighbour = previous.filter(|&(_, above, _)| index <= above + 1);
            let follows_row = neighbour.is_some_and(|(caption, ..)| caption == last_row);
            let caption = if run.is_row() || follows_row { run.caption.or(last_row) } else { run.caption };
            let lone = (may_be_an_end && run.points.len() == 1).then_some(run.points[0]);
            previous = Some((caption, index, lone));
            if run.is_row() {
                last_row = caption;
            }
            if let Some(above) = neighbour.and_then(|(caption, ..)| open.get_mut(&caption)) {
                above.list.after = lone;
            }
            let mut cut_from = None;
            if let Some(draft) = open.get_mut(&caption) {
                match draft.seam(&run, piece) {
                    Seam::Same => {
                        draft.list.after = None;
                        draft.push(run);
                        continue;
                    }
                    Seam::Another => {}
                    Seam::Unsure => {
                        (draft.is_cut, cut_from) = (true, run.caption.and(Some(draft.last.index)))
                    }
                }
            }
            let before = neighbour.and_then(|(.., lone)| lone);
            let draft = OpenList { cut_from, ..OpenList::new(spelling.notation, run, before) };
            done.extend(open.insert(caption, draft).filter(is_long_enough));
        }
    }
    done.extend(open.into_values().filter(is_long_enough));
    done.sort_by_key(|draft| (draft.lines[0], draft.list.points[0]));
    done
}

pub(super) fn find(sheet: &mut Sheet) -> Result<(), String> {
    let (piece, only_squares) = (sheet.assumptions.expected.piece(), only_squares(sheet));
    let has_only_squares = only_squares.is_some();
    // A file of nothing but squares is a list, however short and however few its moves.
    let is_sound = |steps: Steps| steps.moves >= FEWEST_IN_A_ROW && 2 * steps.moves >= steps.all;
    if let Some(points) = only_squares.filter(|points| !is_sound(Steps::along(points, piece))) {
        let list = List {
            notation: Notation::Algebraic,
            points,
            line_starts: Vec::new(),
            before: None,
            after: None,
        };
        let certificate = sheet.assumptions.read_list(&list).map_or(Certificate::None, Certificate::Tour);
        return sheet.accept(certificate, (0..sheet.page.len()).collect(), false);
    }
    for spelling in &SPELLINGS {
        // The start of the last list, if that stopped short.
        let mut unfinished = None;
        for mut draft in drafts(sheet, spelling) {
            if spelling.notation != Notation::Cells {
                draft.tidy(piece);
            }
            let mut certificate = certificate::of_list(&draft.list, draft.numbering, &sheet.assumptions);
            match &certificate {
                Certificate::Tour(Choice { reading, .. }) => {
                    let (start, is_long) =
                        (draft.list.points[0], draft.list.points.len() >= FEWEST_IN_A_BLOCK);
                    let is_sequel =
                        is_long && !draft.is_counted() && unfinished.is_some_and(|last| last != start)
                            || draft.cut_from.is_some_and(|index| sheet.is_free[index]);
                    if is_long || draft.is_cut {
                        unfinished = matches!(reading.last().ending, Ending::Unfinished(_)).then_some(start);
                    }
                    if draft.is_only_a_part(reading, is_sequel) {
                        certificate = Certificate::Fragment(
                            "it breaks off, and the squares beside it may be more of it",
                        );
                    }
                }
                Certificate::None if is_tour_like(&draft, sheet.board()) => {
                    let excuse = Excuse::BesideLongerTour(draft.list.points.len());
                    sheet.suspect(
                        "it lists squares like a tour, but few of its steps are moves",
                        draft.lines.clone(),
                        excuse,
                    );
                }
                _ => {}
            }
            sheet.accept(certificate, draft.lines, false)?;
        }
    }
    // A file of nothing but squares has no remarks.
    let with_squares = sheet.free_lines().filter(|(_, line)| line.count(TokenKind::Square) > 0);
    let left: Vec<usize> = with_squares.map(|(index, _)| index).collect();
    if has_only_squares && !left.is_empty() {
        sheet.suspect("its squares are no tour, and no part of another list", left, Excuse::None);
    }
    Ok(())
}

/// The squares of a file that has nothing else, if they are all spelled alike.
fn only_squares(sheet: &Sheet) -> Option<Vec<Point>> {
    let of_line = |spelling: &SquareSpelling, line: Line| {
        let points: Vec<Point> = (spelling.mentions)(line).iter().map(|mention| mention.point).collect();
        (points.len() + line.count(TokenKind::Mark) == line.tokens.len()).then_some(points)
    };
    let mut algebraic = SPELLINGS.iter().filter(|spelling| spelling.notation == Notation::Algebraic);
    let lines: Vec<Vec<Point>> = algebraic
        .find_map(|spelling| sheet.free_lines().map(|(_, line)| of_line(spelling, line)).collect())?;
    Some(lines.concat()).filter(|points| !points.is_empty() && sheet.tours.is_empty())
}

/// A list with hardly a move may still be meant as a tour, if it names many squares once each.
fn is_tour_like(OpenList { list, visited, .. }: &OpenList, board: Size) -> bool {
    let count = list.points.len();
    let largest =
        if list.notation == Notation::Cells { board.area() as i32 } else { board.longer_side().into() };
    let fitting = visited
        .iter()
        .filter(|point| [point.0, point.1].iter().all(|value| (0..=largest).contains(value)))
        .count();
    // Squares in reading order are a listing, from whichever corner.
    let is_in_order = |order: fn(&Point) -> Point| {
        list.points.iter().map(order).is_sorted() || list.points.iter().rev().map(order).is_sorted()
    };
    let is_listing = [|&(a, b): &Point| (a, b), |&(a, b): &Point| (-a, b), |&(a, b): &Point| (b, a)]
        .into_iter()
        .any(is_in_order);
    count > FEWEST_IN_A_BLOCK && 10 * fitting >= 9 * count && !is_listing
}
