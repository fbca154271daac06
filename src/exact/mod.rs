//! Exact answers: every length on a small board, and the complete and perfect tours on a larger one.

mod walks;

pub use self::walks::ExactRow;
use self::walks::{Walks, Wanted};
use crate::chess::{Graph, Square};
use crate::controls::{Controls, thread_pool};
use crate::error::{Error, Result};
use crate::kernel::MoveTable;
use crate::walk::{Rules, Start};

const MOST_SQUARES_WITH_LENGTHS: u32 = 30;
const MOST_SQUARES: u32 = 42;
/// Warnsdorff's family and fixed ties leave so few moves that they reach further.
const LONGEST_GUIDED_SIDE: u16 = 8;
/// What one move may take. Walks that would need more are followed in parts.
const MOST_BYTES: usize = 1900 << 20;

/// Works out the chance and the number of complete and perfect tours. Over several starts, counts add and
/// chances average. Fails if the board is beyond [`Exact::check_reach`], or proves to have too many different walks,
/// as it may for a compound piece or a wrapped board.
///
/// ```
/// use knight_batch::{Controls, Graph, Rules, exact};
///
/// let from_a_corner = Rules::new(Graph::plain("5x5".parse()?));
/// assert_eq!(exact(&from_a_corner, Controls::default())?.complete.tours, 304);
/// # Ok::<(), knight_batch::Error>(())
/// ```
pub fn exact(rules: &Rules, controls: Controls) -> Result<Exact> {
    rules.validate()?;
    let pool = thread_pool(controls.threads, rules.graph.square_count().into())?;
    pool.install(|| Exact::compute(*rules, |share| controls.tell_progress(share)))
}

/// What [`exact`] found. Tours are directed, and only those that the strategy can make are counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exact {
    /// The rules that were asked about.
    pub rules: Rules,
    /// By length, from 0 to the number of squares, if the board is small enough.
    lengths: Option<Vec<ExactRow>>,
    /// The complete tours, the perfect ones included.
    pub complete: ExactRow,
    /// The perfect tours.
    pub perfect: ExactRow,
    /// For [`Start::All`], the complete tours from each square.
    pub by_start: Vec<(Square, u64)>,
}

/// A start's bit in the table, and the walks that it stands for: one for each start like it.
type WeightedStart = (usize, ExactRow);

fn is_guided(rules: &Rules) -> bool {
    rules.strategy.uses_degrees() || rules.ties.are_fixed()
}

fn too_large(graph: &Graph, why: &str) -> Error {
    Error::new(format!("the {} on {graph} is too much for exact: {why}", graph.piece().noun()))
}

fn too_many_walks(graph: &Graph) -> Error {
    too_large(graph, "its walks would take more than 2 GiB")
}

impl Exact {
    /// Fails unless the board has up to 42 squares, or sides up to 8 for Warnsdorff's family or fixed ties.
    pub fn check_reach(rules @ &Rules { graph, strategy, .. }: &Rules) -> Result<()> {
        if graph.square_count() <= MOST_SQUARES
            || is_guided(rules) && graph.size().longer_side() <= LONGEST_GUIDED_SIDE
        {
            return Ok(());
        }
        Err(Error::new(format!(
            "--board {} is too large for exact with --strategy {strategy}: it takes up to {MOST_SQUARES} squares, or sides up to \
             {LONGEST_GUIDED_SIDE} for warnsdorff, pohl and roth, or with fixed --ties",
            graph.size()
        )))
    }

    /// Why the lengths are not worked out, if they are not.
    pub fn why_no_lengths(rules: &Rules) -> Option<String> {
        (rules.graph.square_count() > MOST_SQUARES_WITH_LENGTHS && !is_guided(rules)).then(|| {
            format!("beyond {MOST_SQUARES_WITH_LENGTHS} squares, exact follows only the walks that may be complete, so it has no table of lengths")
        })
    }

    /// Runs on the current rayon pool. `on_move` gets the share of the work that is done.
    pub(crate) fn compute(rules: Rules, mut on_move: impl FnMut(f64)) -> Result<Self> {
        Self::check_reach(&rules)?;
        let (table, classes) = (MoveTable::new(&rules.graph), rules.distinct_starts());
        let all: u32 = classes.iter().map(|&(_, class)| class).sum();
        let weighted = |&(square, class): &(Square, u32)| {
            (table.index(square), ExactRow { tours: class.into(), chance: f64::from(class) / f64::from(all) })
        };
        let starts: Vec<WeightedStart> = classes.iter().map(weighted).collect();

        let mut exact = Self {
            rules,
            lengths: None,
            complete: ExactRow::default(),
            perfect: ExactRow::default(),
            by_start: Vec::new(),
        };
        let complete_by_square = if Self::why_no_lengths(&rules).is_some() {
            exact.count_tours(&table, &starts, MOST_BYTES, &mut on_move)?
        } else {
            exact.follow_every_walk(&table, &starts, table.squares.len(), &mut on_move)?
        };
        if exact
            .lengths
            .iter()
            .flatten()
            .chain([&exact.complete, &exact.perfect])
            .any(|row| row.tours == u64::MAX)
        {
            return Err(too_large(&rules.graph, "it has more than 2^64 tours"));
        }
        let listed_starts = if rules.start == Start::All { &table.squares[..] } else { &[] };
        for &square in listed_starts {
            let is_alike = |other: &&Square| rules.representative(**other) == rules.representative(square);
            let class =
                table.squares.iter().filter(is_alike).map(|&other| complete_by_square[table.index(other)]);
            exact.by_start.push((square, class.clone().sum::<u64>() / class.count() as u64));
        }
        Ok(exact)
    }

    /// The lengths that can occur, ascending, if they were worked out.
    pub fn rows(&self) -> Option<impl Iterator<Item = (usize, ExactRow)> + Clone> {
        Some(self.lengths.as_ref()?.iter().copied().enumerate().filter(|(_, row)| row.tours > 0))
    }

    /// The mean length, if the lengths were worked out.
    pub fn mean_length(&self) -> Option<f64> {
        Some(self.rows()?.map(|(length, row)| length as f64 * row.chance).sum())
    }

    /// Goes as far as `longest` squares. Returns the complete tours by their start.
    fn follow_every_walk(
        &mut self,
        table: &MoveTable,
        starts: &[WeightedStart],
        longest: usize,
        on_move: &mut impl FnMut(f64),
    ) -> Result<Vec<u64>> {
        let squares = table.squares.len();
        let (mut lengths, mut by_start) = (vec![ExactRow::default(); squares + 1], vec![0u64; squares]);
        for (index, &(start, weight)) in starts.iter().enumerate() {
            let mut walks = Walks::new(table, &self.rules, Wanted::Every, &[(start, weight)]);
            for (length, row) in lengths.iter_mut().enumerate().take(longest + 1).skip(1) {
                for (end, ended) in walks.ended() {
                    row.add(ended);
                    if length == squares {
                        by_start[start] = by_start[start].saturating_add(ended.tours);
                        if table.reach[start] >> end & 1 == 1 {
                            self.perfect.add(ended);
                        }
                    }
                }
                if walks.are_too_many() {
                    return Err(too_many_walks(&self.rules.graph));
                }
                walks.advance();
                on_move((index * squares + length) as f64 / (starts.len() * squares) as f64);
            }
        }
        (self.complete, self.lengths) = (lengths[squares], Some(lengths));
        Ok(by_start)
    }

    /// Returns the complete tours by their end. Each is some tour read backwards, so as many start there.
    fn count_tours(
        &mut self,
        table: &MoveTable,
        starts: &[WeightedStart],
        most_bytes: usize,
        on_move: &mut impl FnMut(f64),
    ) -> Result<Vec<u64>> {
        let (rules, mut by_end) = (self.rules, vec![0u64; table.squares.len()]);
        let (mut dark, mut light, mut may_close) = (Vec::new(), starts.to_vec(), true);
        if let Some(colouring) = rules.graph.colouring() {
            let balance = colouring.balance(rules.graph.squares());
            let colour = |&(start, _): &WeightedStart| colouring.of(table.squares[start]);
            // Walks from the two colours never meet in one state, so they gain nothing from one pass.
            let possible = starts.iter().filter(|start| balance.last_colour(colour(start)).is_some());
            (dark, light) = possible.partition(|start| colour(start) == 1);
            may_close = balance.is_even();
        }
        let closing_starts = if may_close { starts } else { &[] };
        let closed = closing_starts.iter().map(|&start| (Wanted::Perfect(table.reach[start.0]), vec![start]));
        // Other graphs have so many more walks that their parts would take days.
        let most_bytes = rules.graph.flat_leap().map(|_| most_bytes);
        let mut passes: Vec<_> =
            [dark, light].map(|group| (Wanted::Complete, group)).into_iter().chain(closed).collect();
        passes.retain(|(_, group)| !group.is_empty());
        // The passes for perfect tours, one for each start, are about a tenth of the work together.
        let effort = |(wanted, group): &(Wanted, Vec<WeightedStart>)| if *wanted == Wanted::Complete { 10 * group.len() } else { 1 } as f64;
        let (all, mut done) = (passes.iter().map(effort).sum::<f64>(), 0.0);
        for pass @ (wanted, group) in &passes {
            let begin = || Walks::new(table, &rules, *wanted, group);
            let on_share = |share| on_move((done + share * effort(pass)) / all);
            let ended = follow_in_parts(begin, table.squares.len() - 1, most_bytes, on_share);
            for (end, walks) in ended.ok_or_else(|| too_many_walks(&rules.graph))? {
                if *wanted == Wanted::Complete {
                    self.complete.add(walks);
                    by_end[end] = by_end[end].saturating_add(walks.tours);
                } else {
                    self.perfect.add(walks);
                }
            }
            done += effort(pass);
        }
        Ok(by_end)
    }
}

/// The walks that end after `moves`, each with its square. Where they would outgrow `most_bytes`,
/// those that have visited some square go on, and the rest are followed afresh afterwards. Without `most_bytes` there is
/// only one part, and `None` if that has too many walks.
fn follow_in_parts<'a>(
    begin: impl Fn() -> Walks<'a>,
    moves: usize,
    most_bytes: Option<usize>,
    mut on_move: impl FnMut(f64),
) -> Option<Vec<(usize, ExactRow)>> {
    let mut parts = vec![WalkSubset::default()];
    let (mut ended, mut done) = (Vec::new(), 0.0);
    while let Some(WalkSubset { mut choices, work: mut ahead }) = parts.pop() {
        let (mut walks, done_before) = (begin(), done);
        for made in 0..moves {
            for &(_, square, is_free) in choices.iter().filter(|&&(after, ..)| after == made) {
                walks.keep(square, is_free);
            }
            if most_bytes.is_none() && walks.are_too_many() {
                return None;
            }
            while most_bytes.is_some_and(|most| walks.bytes_to_advance() > most) {
                let square = walks.most_even_square();
                walks.keep(square, false);
                let work = done - done_before + walks.bytes_to_advance() as f64 * work_from(made, moves);
                parts.push(WalkSubset { choices: [&choices[..], &[(made, square, true)]].concat(), work });
                choices.push((made, square, false));
            }
            let work = walks.bytes_to_advance() as f64;
            // Until a part has made its last choice, it has walks that are not its own.
            if choices.last().is_none_or(|&(after, ..)| after <= made) {
                ahead = work * work_from(made, moves);
            }
            walks.advance();
            (done, ahead) = (done + work, (ahead - work).max(0.0));
            let waiting: f64 = parts.iter().map(|part| part.work).sum();
            on_move(done / (done + ahead + waiting).max(1.0));
        }
        ended.extend(walks.ended());
    }
    Some(ended)
}

/// The walks that, after each of some moves, had some square free or not.
#[derive(Default)]
struct WalkSubset {
    choices: Vec<(usize, usize, bool)>,
    /// What it is expected to take, in bytes moved.
    work: f64,
}

/// The work of a move and all later ones, as a multiple of its own. On every board that was measured,
/// the work follows a bell curve about the middle move, with a variance of about a third of the moves.
fn work_from(made: usize, moves: usize) -> f64 {
    let height = |made: usize| -1.5 * (made as f64 - moves as f64 / 2.0).powi(2) / moves as f64;
    (made..moves).map(|later| (height(later) - height(made)).exp()).sum()
}

#[cfg(test)]
mod tests;
