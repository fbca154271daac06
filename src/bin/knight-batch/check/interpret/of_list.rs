//! The ways to take a list of squares for tours.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use knight_batch::{Graph, Kind, Size, Square};

use super::{Assumptions, Choice, Reading};
use crate::check::follow::{Ending, FollowedTour, follow};
use crate::check::route::{Grid, List, Notation, Point, Steps, cell, is_move};

/// The widths that are tried for a list of numbers, besides those of the known boards. Each one is
/// another chance for a coincidence.
const WIDTHS: RangeInclusive<usize> = 3..=32;
/// From this many squares, one that lies outside a board is a wrong move, and no sign of a larger board.
const ENOUGH_TO_SHOW_A_BOARD: usize = 10;

/// How the numbers of a list are laid on a board.
#[derive(Clone, Copy)]
struct Frame {
    base: i32,
    is_transposed: bool,
    from_bottom: bool,
    from_right: bool,
}

impl Frame {
    const PLAIN: Self = Self { base: 0, is_transposed: false, from_bottom: false, from_right: false };

    fn turned(self, (first, second): Point) -> Point {
        if self.is_transposed { (second, first) } else { (first, second) }
    }

    fn counted_from_zero(self, (first, second): Point) -> Point {
        self.turned((first - self.base, second - self.base))
    }

    /// It undoes itself.
    fn mirrored(self, (row, col): Point, size: Size) -> Point {
        let (last_row, last_col) = (i32::from(size.rows()) - 1, i32::from(size.cols()) - 1);
        (
            if self.from_bottom { last_row - row } else { row },
            if self.from_right { last_col - col } else { col },
        )
    }

    fn describe(self, notation: Notation) -> String {
        let corner = match (self.from_bottom, self.from_right) {
            (false, false) => "",
            (true, false) => " at the bottom left",
            (false, true) => " at the top right",
            (true, true) => " at the bottom right",
        };
        match notation {
            Notation::Algebraic => "algebraic moves".into(),
            Notation::Cells => format!("squares numbered along the rows from {}{corner}", self.base),
            _ if self.is_transposed => format!("column,row pairs from {}{corner}", self.base),
            _ => format!("row,column pairs from {}{corner}", self.base),
        }
    }
}

impl Assumptions<'_> {
    pub(in crate::check) fn read_list(&self, list: &List) -> Option<Choice> {
        if list.notation == Notation::Cells {
            return self.choose(self.of_cells(list));
        }
        let piece = self.expected.piece();
        let highest = list
            .points
            .iter()
            .map(|point| point.0.max(point.1))
            .fold(Size::CHESSBOARD.rows().into(), i32::max);
        let joins = |next: &Point, end: Option<&Point>| {
            end.is_some_and(|&end| is_move(piece, *next, end))
                && !list.points.contains(next)
                && next.0.max(next.1) <= highest
        };
        let start = list.before.filter(|start| joins(start, list.points.first()));
        let end = list.after.filter(|end| joins(end, list.points.last()));
        let mut readings = Vec::new();
        for start in start.map(Some).into_iter().chain([None]) {
            for end in end.map(Some).into_iter().chain([None]) {
                let points = start.into_iter().chain(list.points.iter().copied()).chain(end).collect();
                let line_starts =
                    list.line_starts.iter().map(|at| at + usize::from(start.is_some())).collect();
                readings.extend(self.of_points(&List { points, line_starts, ..*list }));
            }
        }
        self.choose(readings)
    }

    fn of_points(&self, list: &List) -> Vec<Reading> {
        let frames = if list.notation == Notation::Algebraic {
            vec![Frame { base: 1, from_bottom: true, ..Frame::PLAIN }]
        } else {
            let bases = self.bases(list.points.iter().any(|point| point.0 == 0 || point.1 == 0));
            let turned =
                |is_transposed| bases.iter().map(move |&base| Frame { base, is_transposed, ..Frame::PLAIN });
            turned(false).chain(turned(true)).collect()
        };
        let mut readings = Vec::new();
        for frame in frames {
            let points: Vec<Point> =
                list.points.iter().map(|&point| frame.counted_from_zero(point)).collect();
            for (size, is_far_fetched) in self.boards_for(&points) {
                let on_board = self.on_board(list, &points, frame, size);
                readings.extend(on_board.map(|reading| Reading { is_far_fetched, ..reading }));
            }
        }
        readings
            .retain(|reading| !reading.is_far_fetched || matches!(reading.last().ending, Ending::Over(_)));
        readings
    }

    fn bases(&self, has_zero: bool) -> Vec<i32> {
        self.expected.base.map_or(if has_zero { vec![0] } else { vec![1, 0] }, |base| vec![base as i32])
    }

    /// As a board in reading order, and as the indices of squares, at each width that gives moves.
    fn of_cells(&self, list: &List) -> Vec<Reading> {
        let (piece, cells): (_, Vec<i32>) =
            (self.expected.piece(), list.points.iter().map(|point| point.0).collect());
        let known = self.sizes.iter().map(|size| size.cols().into());
        let mut widths: Vec<usize> = known.chain([cells.len().isqrt(), 8]).chain(WIDTHS).collect();
        let mut seen = HashSet::new();
        widths.retain(|width| width >= WIDTHS.start() && seen.insert(*width));

        let folds =
            widths.iter().filter(|&&width| cells.len().is_multiple_of(width) && cells.len() / width >= 3);
        let grids = folds.map(|&width| Grid { cells: cells.clone(), width });
        let mut readings: Vec<Reading> = grids
            .filter(|grid| grid.is_numbered() && grid.steps(piece).are_mostly_moves())
            .flat_map(|grid| self.of_board(&grid))
            .collect();
        if cells.iter().any(|&cell| cell::is_mark(cell)) {
            return readings;
        }
        for base in self.bases(cells.contains(&0)) {
            for &width in &widths {
                let place = |(index, _): Point| {
                    ((index - base).div_euclid(width as i32), (index - base).rem_euclid(width as i32))
                };
                let points: Vec<Point> = list.points.iter().copied().map(place).collect();
                if Steps::along(&points, piece).are_mostly_moves()
                    && let Some(size) = self.board_of_width(width, &points)
                {
                    readings.extend(self.on_board(list, &points, Frame { base, ..Frame::PLAIN }, size));
                }
            }
        }
        readings
    }

    /// A known board of that width, or one that the points fill, or else a square one.
    fn board_of_width(&self, width: usize, points: &[Point]) -> Option<Size> {
        let known = self.sizes.iter().copied().find(|size| usize::from(size.cols()) == width);
        let used = 1 + points.iter().map(|point| point.0).max()?.max(0) as usize;
        let rows = if points.len() >= used * width || used > width + 1 { used } else { width };
        known.or(Size::new(rows.try_into().ok()?, width.try_into().ok()?).ok())
    }

    /// The boards that points from 0 may be on, each with whether it is far-fetched.
    fn boards_for(&self, points: &[Point]) -> Vec<(Size, bool)> {
        let outside = |size: Size| {
            let is_outside = |point: &&Point| point.0 >= size.rows().into() || point.1 >= size.cols().into();
            points.iter().filter(is_outside).count()
        };
        let board = |rows: usize, cols: usize| {
            let side = |length: usize| length.clamp(1, Size::MAX_SIDE.into()) as u16;
            Size::new(side(rows), side(cols)).expect("the sides are in range")
        };
        let extent =
            |value: fn(&Point) -> i32| 1 + points.iter().map(value).max().unwrap_or(0).max(0) as usize;
        let (rows, cols) = (extent(|point| point.0), extent(|point| point.1));
        let (bounding, square) = (board(rows, cols), board(rows.max(cols), rows.max(cols)));
        let (distinct, side) = (points.iter().collect::<HashSet<_>>().len(), points.len().isqrt());
        let is_long = points.len() >= ENOUGH_TO_SHOW_A_BOARD;
        let usual = self.sizes.iter().copied().min_by_key(|&size| outside(size)).unwrap_or(Size::CHESSBOARD);

        // One wrong square leaves a board as good as filled.
        let fills = |size: Size| {
            is_long && points.len().min(distinct + 1) >= size.area() as usize && outside(size) <= 1
        };
        if let Some(filled) = [bounding, board(side, side)].into_iter().find(|&size| fills(size)) {
            let turned = board(filled.cols().into(), filled.rows().into());
            // The other way round, the same pairs fill the board that is known.
            return if filled != turned && usual == turned {
                vec![(usual, false)]
            } else {
                vec![(filled, false)]
            };
        }
        match outside(usual) {
            _ if self.expected.board.is_some() || usual == square => vec![(usual, false)],
            0 => vec![(usual, false), (square, false)],
            1 if is_long => vec![(usual, false), (square, true)],
            _ => vec![(square, false)],
        }
    }

    /// Numbers do not say which corner they count from, so each corner that could pass is tried.
    /// `points` are the list's, counted from 0.
    fn on_board(
        &self,
        list: &List,
        points: &[Point],
        frame: Frame,
        size: Size,
    ) -> impl Iterator<Item = Reading> {
        let (graph, notation) = (self.expected.graph(size), list.notation);
        let wanted = self.expected.start_on(size).map(|start| (start.row.into(), start.col.into()));
        let mirrors = [(true, false), (false, true), (true, true)].map(|(from_bottom, from_right)| Frame {
            from_bottom,
            from_right,
            ..frame
        });
        let may_pass = move |mirror: &Frame| {
            let first = mirror.mirrored(points[0], size);
            // The list may leave its start out.
            let is_near =
                wanted.is_some_and(|wanted| wanted == first || is_move(graph.piece(), wanted, first));
            notation != Notation::Algebraic && (is_near || graph.has_holes())
        };
        [frame].into_iter().chain(mirrors.into_iter().filter(may_pass)).map(move |frame| {
            let points: Vec<Point> = points.iter().map(|&point| frame.mirrored(point, size)).collect();
            let walks = split(&graph, &points, &list.line_starts, |point| name(notation, frame, size, point));
            let mut form = frame.describe(notation);
            let mut options =
                Vec::from_iter((notation != Notation::Algebraic).then(|| format!("--base {}", frame.base)));
            if !self.sizes.contains(&size) {
                form += ", size not stated (--board sets it)";
                options.push(format!("--board {size}"));
            }
            let steps = Steps::along(&points, graph.piece());
            Reading { points, ..Reading::new(graph, walks, steps, form, options.join(" ")) }
        })
    }
}

/// A point as the file wrote it.
fn name(notation: Notation, frame: Frame, size: Size, point: Point) -> String {
    let (first, second) = frame.turned(frame.mirrored(point, size));
    match notation {
        Notation::Algebraic if second < 0 => "the left of the a-file".into(),
        Notation::Algebraic => format!("{}{}", Square::file_name(second as u16), first + 1),
        Notation::Cells => (first * i32::from(size.cols()) + second + frame.base).to_string(),
        _ => format!("({},{})", first + frame.base, second + frame.base),
    }
}

/// The tours of a list. Another begins only where one has ended, and must show that it is another.
fn split(
    graph: &Graph,
    points: &[Point],
    line_starts: &[usize],
    name: impl Fn(Point) -> String,
) -> Vec<FollowedTour> {
    let (mut walks, mut first) = (Vec::new(), 0);
    loop {
        let walk = follow(graph, &points[first..], 1, true, &name);
        let (taken, mut rest) = points[first..].split_at(walk.squares.len());
        // A closed tour is often written with its start at both ends.
        if walk.ending == Ending::Over(Kind::Perfect)
            && rest.first() == taken.first()
            && rest.get(1).is_none_or(|&next| !is_move(graph.piece(), rest[0], next))
        {
            rest = &rest[1..];
        }
        if rest.is_empty() || !walk.is_legal() {
            walks.push(walk);
            return walks;
        }
        // One wrong square can account for one return, and no more.
        let visited: HashSet<&Point> = taken.iter().collect();
        let returns_twice = rest
            .iter()
            .take(graph.size().area() as usize)
            .filter(|point| visited.contains(point))
            .nth(1)
            .is_some();
        let next = points.len() - rest.len();
        let is_finished_line = || {
            line_starts.binary_search(&next).is_ok()
                && matches!(follow(graph, rest, 1, true, &name).ending, Ending::Over(_))
        };
        if !returns_twice && !is_finished_line() {
            walks.push(follow(graph, &points[first..], 1, false, &name));
            return walks;
        }
        walks.push(walk);
        first = next;
    }
}
