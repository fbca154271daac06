//! Following a tour move by move, to its end or its first fault.

use std::collections::HashMap;

use knight_batch::{Graph, Kind, Size, Square};

use super::route::Point;

/// How many absent numbers a message lists.
const MOST_ABSENT: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// What is wrong with the first bad move.
    Illegal(String),
    /// The moves still legal.
    Unfinished(Vec<Square>),
    Over(Kind),
}

impl Ending {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Illegal(_) => "illegal",
            Self::Unfinished(_) => "unfinished",
            Self::Over(kind) => kind.name(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowedTour {
    /// As far as the first bad move.
    pub squares: Vec<Square>,
    pub ending: Ending,
}

impl FollowedTour {
    pub fn is_legal(&self) -> bool {
        !matches!(self.ending, Ending::Illegal(_))
    }

    /// The squares that the tour could have begun on, if its program leaves the start without a number.
    pub fn unnumbered_starts(&self, graph: &Graph) -> Vec<Square> {
        let before = self.squares.first().into_iter().flat_map(|&first| graph.neighbours(first));
        before.filter(|square| !self.squares.contains(square)).collect()
    }

    /// This legal tour with one more square before it, and with one more after it, in every possible way.
    pub fn with_unnumbered_ends(&self, graph: &Graph) -> Vec<Self> {
        let lasts = if let Ending::Unfinished(moves) = &self.ending { &moves[..] } else { &[] };
        let before =
            self.unnumbered_starts(graph).into_iter().map(|start| [&[start], &self.squares[..]].concat());
        let after = lasts.iter().map(|&last| [&self.squares[..], &[last]].concat());
        before.chain(after).map(|squares| follow_squares(graph, &squares)).collect()
    }

    /// Longer first, and then perfect before complete, as in a batch.
    pub fn merit(&self) -> (usize, Option<Kind>) {
        (self.squares.len(), if let Ending::Over(kind) = self.ending { Some(kind) } else { None })
    }
}

/// Follows `points`, which are (row, column) from 0, and numbered from `base` in messages. With
/// `stops_when_stuck`, the points after the tour's end are left for another.
pub fn follow(
    graph: &Graph,
    points: &[Point],
    base: usize,
    stops_when_stuck: bool,
    name: impl Fn(Point) -> String,
) -> FollowedTour {
    let (mut squares, mut numbers) = (Vec::<Square>::new(), HashMap::with_capacity(points.len().min(64)));
    let legal = |last: Square, numbers: &HashMap<Square, usize>| {
        graph.neighbours(last).filter(|square| !numbers.contains_key(square)).collect::<Vec<_>>()
    };
    for (index, &point) in points.iter().enumerate() {
        let fault = match (graph.size().at(point.0.into(), point.1.into()), squares.last()) {
            (None, _) => format!("is off the {} board", graph.size()),
            (Some(square), _) if !graph.contains(square) => "is into a hole".into(),
            (Some(square), Some(&last)) if !graph.are_neighbours(square, last) => {
                format!("is not {}", graph.piece().a_move())
            }
            (Some(square), _) => match numbers.get(&square) {
                Some(earlier) => format!("revisits the square numbered {earlier}"),
                None => {
                    numbers.insert(square, base + index);
                    squares.push(square);
                    continue;
                }
            },
        };
        if stops_when_stuck && squares.last().is_some_and(|&last| legal(last, &numbers).is_empty()) {
            break;
        }
        let step = match index.checked_sub(1) {
            Some(from) => format!(
                "the move from {} to {} ({} to {})",
                base + from,
                base + index,
                name(points[from]),
                name(point)
            ),
            None => format!("the start ({})", name(point)),
        };
        return FollowedTour { squares, ending: Ending::Illegal(format!("{step} {fault}")) };
    }
    let ending =
        match squares.first().zip(squares.last()).map(|(&first, &last)| (first, last, legal(last, &numbers)))
        {
            None => Ending::Illegal("it has no first square".into()),
            Some((first, last, moves)) if moves.is_empty() => {
                Ending::Over(graph.kind(squares.len() as u32, first, last))
            }
            Some((.., moves)) => Ending::Unfinished(moves),
        };
    FollowedTour { squares, ending }
}

pub fn follow_squares(graph: &Graph, squares: &[Square]) -> FollowedTour {
    let points: Vec<Point> = squares.iter().map(|square| (square.row.into(), square.col.into())).collect();
    follow(graph, &points, 1, false, |point| name_on(graph.size(), point))
}

/// The name of a point that is on the board.
fn name_on(size: Size, (row, col): Point) -> String {
    size.name(Square::new(row as u16, col as u16))
}

/// Follows a board's `numbers`, which are sorted, from `base` up.
pub fn follow_numbers(graph: &Graph, numbers: &[(i32, Square)], base: i32) -> FollowedTour {
    let size = graph.size();
    let in_order = (base..)
        .zip(numbers.chunk_by(|a, b| a.0 == b.0))
        .take_while(|(expected, same)| matches!(same, [(number, _)] if number == expected));
    let points: Vec<Point> = in_order.map(|(_, same)| (same[0].1.row.into(), same[0].1.col.into())).collect();
    let walk = follow(graph, &points, base as usize, false, |point| name_on(size, point));
    if points.len() == numbers.len() || !walk.is_legal() && !points.is_empty() {
        return walk;
    }

    let (next, last) = (base + points.len() as i32, numbers[numbers.len() - 1].0);
    let is_absent = |number: &i32| numbers.binary_search_by_key(number, |numbered| numbered.0).is_err();
    let absent: Vec<String> = (base..=last.min(2 * numbers.len() as i32))
        .filter(is_absent)
        .take(MOST_ABSENT + 1)
        .map(|number| number.to_string())
        .collect();
    let twins: Vec<Square> =
        numbers.iter().filter(|numbered| numbered.0 == next).map(|numbered| numbered.1).collect();
    let mut faults = Vec::new();
    if numbers[0].0 < 0 {
        faults.push(format!("{} has {}, which is no move's number", size.name(numbers[0].1), numbers[0].0));
    } else if twins.len() > 1 {
        faults.push(format!(
            "{next} appears {} times ({})",
            twins.len(),
            size.names(&twins[..twins.len().min(MOST_ABSENT)])
        ));
    }
    faults.extend(match &absent[..] {
        [] => None,
        [only] => Some(format!("{only} is absent")),
        [most @ .., final_one] if most.len() < MOST_ABSENT => {
            Some(format!("{} and {final_one} are absent", most.join(", ")))
        }
        [most @ .., _] => Some(format!("{} and more are absent", most.join(", "))),
    });
    let after = walk
        .squares
        .last()
        .map_or(String::new(), |&square| format!("after {} ({}), ", next - 1, size.name(square)));
    let lost_line = match i32::from(size.cols()) - i32::from(size.rows()) {
        1 if absent.len() > 1 => "; a row seems to be missing",
        -1 if absent.len() > 1 => "; a column seems to be missing",
        _ => "",
    };
    FollowedTour { ending: Ending::Illegal(format!("{after}{}{lost_line}", faults.join(", and "))), ..walk }
}
