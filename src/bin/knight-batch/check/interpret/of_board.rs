//! The ways to take a grid of numbers for a tour.

use knight_batch::{Graph, Square};

use super::{Assumptions, Choice, Reading};
use crate::check::follow::follow_numbers;
use crate::check::route::{Grid, cell};

/// Sorted by number.
type Numbers = Vec<(i32, Square)>;

impl Assumptions<'_> {
    pub(in crate::check) fn read_board(&self, grid: &Grid) -> Option<Choice> {
        self.choose(self.of_board(grid))
    }

    pub(super) fn of_board(&self, grid: &Grid) -> Vec<Reading> {
        let Some(size) = grid.size() else { return Vec::new() };
        let graph = self.expected.graph(size);
        let cells = || grid.cells.iter().copied().zip(size.places());
        let mut numbers: Numbers = cells().filter(|&(cell, _)| cell < -1 && !cell::is_mark(cell)).collect();
        // The same negative number on several squares is a mark, as -1 always is.
        if numbers.len() > 1 && numbers.iter().all(|numbered| numbered.0 == numbers[0].0) {
            numbers.clear();
        }
        numbers.extend(grid.numbers().into_iter().map(|(number, index)| (number, size.nth(index))));
        numbers.sort_unstable();
        let zeros: Vec<Square> = cells().filter(|&(cell, _)| cell == 0).map(|(_, square)| square).collect();
        let stray_name = place_names(grid, &graph, &mut numbers, zeros.len());

        // A lone 0 is the start, or the one square that was missed. One of many is the start only with `--base 0`.
        let leads_to_one = |zero: &Square| {
            numbers.iter().any(|&(number, square)| number == 1 && graph.are_neighbours(*zero, square))
        };
        let wanted = self.expected.start_on(size).unwrap_or(graph.first_square());
        let start = zeros.iter().copied().filter(leads_to_one).min_by_key(|&zero| zero != wanted);
        let has_marks = numbers.len() + zeros.len() < grid.cells.len();
        let bases: &[i32] = match (self.expected.base, zeros.len(), start) {
            (Some(0), ..) => &[0],
            (Some(_), ..) => &[1],
            (None, 1, _) if has_marks => &[0],
            (None, 1, Some(_)) => &[0, 1],
            (None, 1, None) => &[1, 0],
            (None, ..) => &[1],
        };
        let frame = (grid.may_have_frame() && Some(size) != self.expected.size())
            .then_some("its blank sides may be a frame; if they are squares, give --board");
        let reading = |&base: &i32| {
            let mut numbers = numbers.clone();
            if base == 0 {
                numbers.extend(start.or(zeros.first().copied()).map(|zero| (0, zero)));
            }
            numbers.sort_unstable();
            let walks = vec![follow_numbers(&graph, &numbers, base)];
            let form = format!("board numbered from {base}");
            let stray_name = stray_name
                .map(|square| format!("the mark on {} is no move from either end", size.name(square)));
            Reading {
                doubt: frame.map(String::from).or(marked_ends(&graph, &numbers)).or(stray_name),
                ..Reading::new(graph, walks, grid.steps(graph.piece()), form, format!("--base {base}"))
            }
        };
        bases.iter().map(reading).collect()
    }
}

/// A name that stands once, such as S or WN, is the start or the piece if a move joins it to that
/// end. Returns the square of one that is neither, nor the only mark for an unvisited square.
fn place_names(grid: &Grid, graph: &Graph, numbers: &mut Numbers, zeros: usize) -> Option<Square> {
    let mut names: Vec<(i32, usize)> =
        grid.cells.iter().copied().zip(0..).filter(|&(cell, _)| cell::is_name(cell)).collect();
    names.sort_unstable();
    let mut stray = None;
    for lone in names.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1) {
        let square = graph.size().nth(lone[0].1);
        let joined = |end: Option<&(i32, Square)>| {
            end.filter(|end| graph.are_neighbours(end.1, square)).map(|end| end.0)
        };
        match (joined(numbers.first()), joined(numbers.last())) {
            (Some(2), _) => numbers.insert(0, (1, square)),
            (_, Some(last)) => numbers.push((last + 1, square)),
            (Some(1), _) if zeros != 1 => {
                numbers.iter_mut().for_each(|numbered| numbered.0 += 1);
                numbers.insert(0, (1, square));
            }
            _ => stray = Some(square),
        }
    }
    if numbers.len() + 2 < grid.cells.len() { stray } else { None }
}

/// Some programs mark the start or the end with a number that no move would have, such as 99 or -2, or
/// begin at 2 and leave the start blank. If the rest is a legal tour, that is no certain fault.
fn marked_ends(graph: &Graph, numbers: &Numbers) -> Option<String> {
    let is_plausible =
        |&(number, _): &(i32, Square)| number >= 0 && number < (graph.square_count() as i32).min(99);
    let first = numbers.iter().find(|numbered| is_plausible(numbered))?.0;
    // The moves run on for as long as the numbers do, even into those that could be marks.
    let skipped = numbers.iter().take_while(|numbered| numbered.0 < first).count();
    let count = (first..).zip(&numbers[skipped..]).take_while(|(next, numbered)| numbered.0 == *next).count();
    let (moves, marks) =
        (&numbers[skipped..skipped + count], [&numbers[..skipped], &numbers[skipped + count..]].concat());
    if marks.is_empty() && first < 2 || first > 2 || marks.len() > 2 || marks.iter().any(is_plausible) {
        return None;
    }
    let walk = follow_numbers(graph, moves, first);
    let is_by_an_end = |&(_, mark): &(i32, Square)| {
        [moves[0].1, moves[count - 1].1].iter().any(|&end| graph.are_neighbours(end, mark))
    };
    if !walk.is_legal() || !marks.iter().all(is_by_an_end) {
        return None;
    }
    match marks.first() {
        Some(&(number, square)) => Some(format!(
            "{number}, on {}, is either a wrong number or a mark for an end of the tour",
            graph.size().name(square)
        )),
        None if walk.unnumbered_starts(graph).is_empty() => None,
        None => Some("it begins at 2, so either its 1 is lost or its start is not numbered".into()),
    }
}
