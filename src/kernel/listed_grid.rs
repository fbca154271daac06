//! The grid for any graph: a cell for each place, which names the list of its steps.
//!
//! Holes are only blocked cells, so a list depends on nothing but the nearby edges, and there are a few hundred at most.

use super::generator::draw_with;
use super::grid::{BLOCKED, Grid};
use crate::chess::{Graph, Holes, Piece, Size, Square};
use crate::walk::{Rules, Strategy};

/// A power of two above the most moves, so that a remainder can stand in for a range check.
const ROOM: usize = (Piece::MOST_MOVES + 1).next_power_of_two();

pub(super) struct ListedGrid {
    size: Size,
    strategy: Strategy,
    /// How many of the kept moves a draw may choose among.
    most_choices: usize,
    fresh: Vec<u8>,
    /// The lists, one after another. Each has the steps between cells in the order that the rules count moves in,
    /// with steps of 0, which lead to the piece's own blocked cell, for the moves that are missing.
    steps: Vec<i32>,
    list_length: usize,
    /// By cell: where its list begins.
    lists: Vec<u16>,
}

/// The cells to draw among.
#[derive(Default)]
pub(super) struct Destinations {
    cells: [u32; ROOM],
    count: usize,
}

impl Destinations {
    #[inline(always)]
    fn keep_least(&mut self, score: impl Fn(usize) -> i32) {
        if self.count <= 1 {
            return;
        }
        let (mut kept, mut least) = (0, i32::MAX);
        for index in 0..self.count {
            let cell = self.cells[index % ROOM];
            let score = score(cell as usize);
            kept = if score < least { 0 } else { kept };
            self.cells[kept % ROOM] = cell;
            kept += usize::from(score <= least);
            least = least.min(score);
        }
        self.count = kept;
    }
}

impl ListedGrid {
    pub(super) fn new(rules @ &Rules { ref graph, strategy, ties, .. }: &Rules) -> Self {
        let (size, piece) = (graph.size(), graph.piece());
        let whole = Graph::unchecked(size, piece, Holes::NONE).with_wrap(graph.wrap());
        // A line that is out of reach of both edges has the same steps as the first such line.
        let reach = piece.reach() as u16;
        let alike = |line: u16, side: u16| if line + reach < side { line.min(reach) } else { line };
        let (mut steps, mut lists) = (Vec::new(), Vec::with_capacity(size.area() as usize));
        for place in size.places() {
            let model = Square::new(alike(place.row, size.rows()), alike(place.col, size.cols()));
            if model == place {
                lists.push(steps.len() as u16);
                steps.extend(list_of(rules, &whole, place));
            } else {
                lists.push(lists[size.index(model)]);
            }
        }
        let fresh = size.places().map(|place| graph.contains(place).into()).collect();
        let most_choices = if ties.are_fixed() { 1 } else { ROOM };
        let mut grid =
            Self { size, strategy, most_choices, fresh, steps, list_length: piece.steps().len(), lists };
        if strategy.uses_degrees() {
            let degree =
                |cell: usize| grid.around(cell).filter(|&to| to != cell).map(|to| grid.fresh[to]).sum();
            let cells = grid.fresh.iter().enumerate();
            grid.fresh =
                cells.map(|(cell, &is_free)| if is_free == 1 { degree(cell) } else { BLOCKED }).collect();
        }
        grid
    }

    /// For each type that may be drawn, the first legal move from it onwards.
    fn scan(&self, cells: &[u8], cell: usize, kept: &mut Destinations) {
        let Some(mut next_legal) = self.around(cell).find(|&to| cells[to] == 1) else {
            kept.count = 0;
            return;
        };
        for (drawn, &step) in self.list(cell).iter().enumerate().rev() {
            let to = cell.wrapping_add_signed(step as isize);
            next_legal = if cells[to] == 1 { to } else { next_legal };
            kept.cells[drawn] = next_legal as u32;
        }
        kept.count = 8;
    }

    #[inline(always)]
    fn list(&self, cell: usize) -> &[i32] {
        &self.steps[self.lists[cell].into()..][..self.list_length]
    }
}

/// The steps from `from` on the `whole` board, which has no holes.
fn list_of(rules: &Rules, whole: &Graph, from: Square) -> Vec<i32> {
    let mut squares: Vec<Square> = match rules.steps_by_type() {
        Some(steps) => steps.map(|step| whole.leap(from, step).unwrap_or(from)).into(),
        None => whole.neighbours(from).collect(),
    };
    // A square must not count twice towards a degree. Only `scan` has a use for two types that land alike.
    for index in 0..squares.len() {
        if rules.strategy != Strategy::Scan && squares[..index].contains(&squares[index]) {
            squares[index] = from;
        }
    }
    squares.resize(whole.piece().steps().len(), from);
    squares.into_iter().map(|to| whole.size().index(to) as i32 - whole.size().index(from) as i32).collect()
}

impl Grid for ListedGrid {
    type Kept = Destinations;

    fn fresh(&self) -> &[u8] {
        &self.fresh
    }

    #[inline(always)]
    fn cell(&self, square: Square) -> usize {
        self.size.index(square)
    }

    #[inline(always)]
    fn square(&self, cell: u32) -> Square {
        self.size.nth(cell as usize)
    }

    #[inline(always)]
    fn around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.list(cell).iter().map(move |&step| cell.wrapping_add_signed(step as isize))
    }

    #[inline(always)]
    unsafe fn arrive<const DEGREES: bool>(&self, cells: &mut [u8], cell: usize, kept: &mut Destinations) {
        if DEGREES && cells[cell] == BLOCKED {
            // The piece has not moved, so the degrees are lowered already and the kept moves stand.
            return;
        }
        cells[cell] = if DEGREES { BLOCKED } else { 0 };
        if !DEGREES && self.strategy == Strategy::Scan {
            return self.scan(cells, cell, kept);
        }
        // Every move is written down, and only a legal one is counted, since a branch on that could not be predicted.
        let mut count = 0;
        // A piece's moves come in fours, which lets the compiler unroll this.
        for four in self.list(cell).as_chunks::<4>().0 {
            for &step in four {
                let to = cell.wrapping_add_signed(step as isize);
                debug_assert!(to < cells.len() && count < ROOM);
                // SAFETY: every step of a cell's list ends on a cell, and a list is shorter than the room for it.
                let (neighbour, next) =
                    unsafe { (cells.get_unchecked_mut(to), kept.cells.get_unchecked_mut(count)) };
                let is_free = if DEGREES { u8::from(*neighbour != BLOCKED) } else { *neighbour };
                if DEGREES {
                    *neighbour -= is_free;
                }
                *next = to as u32;
                count += usize::from(is_free);
            }
        }
        kept.count = count;
        if !DEGREES {
            return;
        }
        kept.keep_least(|to| cells[to].into());
        if self.strategy == Strategy::Pohl {
            // Steps of 0 must not add a square's own degree, since some lists have more of them than others.
            let beyond = |to| self.around(to).filter(move |&next| next != to);
            kept.keep_least(|to| beyond(to).map(|next| i32::from(cells[next] as i8).max(0)).sum());
        } else if self.strategy == Strategy::Roth {
            kept.keep_least(|to| -self.size.distance_from_centre(self.size.nth(to)));
        }
    }

    #[inline(always)]
    fn destination(&self, cell: usize, kept: &Destinations, word: u16) -> Option<usize> {
        let drawn = draw_with(word, kept.count.min(self.most_choices).max(1) as u32)?;
        Some(if kept.count == 0 { cell } else { kept.cells[drawn as usize % ROOM] as usize })
    }

    #[inline(always)]
    fn is_stuck(kept: &Destinations) -> bool {
        kept.count == 0
    }

    fn prepare_to_repeat(&self, _: &mut [u8], _: usize) {}
}
