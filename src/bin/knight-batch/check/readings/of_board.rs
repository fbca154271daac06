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

        // A lone 0 is the start, or the one square that was missed. One of many may be the start.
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
            (None, 1, None) | (None, _, Some(_)) => &[1, 0],
            (None, _, None) => &[1],
        };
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
                is_far_fetched: base == 0 && zeros.len() > 1 && bases.len() > 1,
                doubt: odd_start(&graph, &numbers).or(stray_name),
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

/// Some programs mark the start with a number that no move can have, before the 1 or in its place.
fn odd_start(graph: &Graph, numbers: &Numbers) -> Option<String> {
    let (&(highest, square), rest) = numbers.split_last()?;
    let is_start_of_rest = |&(first, _): &(i32, Square)| {
        let marked = [&[(first - 1, square)], rest].concat();
        matches!(first, 1 | 2) && follow_numbers(graph, &marked, first - 1).is_legal()
    };
    let is_odd = highest > graph.size().area() as i32 && rest.first().is_some_and(is_start_of_rest);
    is_odd.then(|| {
        format!(
            "{highest}, on {}, is either a wrong number or a mark for the start",
            graph.size().name(square)
        )
    })
}
