//! What a file holds. This program's own files are read by their settings, and all others by their layout.

use knight_batch::{Batch, Graph, Results, Rules};

use super::blocks::{Contents, Edges, Lines, OWN_LINES, ReadHistogram, ReadTour, read};
use super::expected::{Expected, Lengths, require_judged};
use super::follow::follow_squares;
use super::interpret::{Choice, Reading};

/// What the top of a file says that it is.
#[derive(Clone, Debug)]
pub enum Origin {
    Report(Batch),
    Json(Box<Results>),
    /// A batch's CSV, which does not have its settings.
    Csv,
    Game(Graph),
    Solution(Graph),
    /// This program wrote it, but it has nothing to judge, for this reason.
    Refused(String),
    Other,
}

impl Origin {
    fn graph(&self) -> Option<Graph> {
        match self {
            Self::Report(batch) => Some(batch.settings().graph()),
            Self::Json(results) => Some(results.settings().graph()),
            Self::Game(graph) | Self::Solution(graph) => Some(*graph),
            Self::Csv | Self::Refused(_) | Self::Other => None,
        }
    }
}

pub(super) struct Source {
    pub(super) contents: Contents,
    /// The user's options, with any gaps filled from the file's own settings.
    pub(super) expected: Expected,
    /// The rules of the batch, if the file is this program's report.
    pub(super) rules: Option<Rules>,
}

impl Source {
    /// An error says why the file cannot be read.
    pub(super) fn read(text: &str, origin: Origin, expected: &Expected) -> Result<Self, String> {
        let by_layout =
            |text: &str, expected: Expected| Ok::<_, String>(Self::new(read(text, &expected)?, expected));
        if origin.graph().is_some_and(|graph| require_judged(&graph).is_err()) {
            return Err(
                "it is knight-batch's own, for a compound piece or a wrapped board, which are not judged"
                    .into(),
            );
        }
        match origin {
            Origin::Refused(cause) => Err(cause),
            Origin::Other => by_layout(text, expected.clone()),
            Origin::Csv => match counts_of_csv(text) {
                Some(counts) => {
                    let contents = Contents { histograms: vec![counts], ..Contents::default() };
                    Ok(Self::new(contents, expected.clone()))
                }
                None => by_layout(text, expected.clone()),
            },
            // Only the last line of a game lists the moves that stood. Earlier lines may have the player's mistakes.
            Origin::Game(graph) => by_layout(&last_line(text), expected.or_own(graph)),
            // One or two squares among other text would be taken for a remark, so only their own line is read.
            Origin::Solution(graph) if graph.square_count() <= 2 && !text.starts_with('{') => {
                by_layout(&last_line(text), expected.or_own(graph))
            }
            Origin::Solution(graph) => by_layout(
                &only_lines(text, |_, line| !line.contains("knight-batch solve")),
                expected.or_own(graph),
            ),
            Origin::Json(results) => {
                Ok(by_layout("", expected.or_own(results.settings().graph()))?.with(&results))
            }
            Origin::Report(batch) => {
                let (results, lines) =
                    Results::from_report(batch, text).map_err(|error| error.to_string())?;
                let around = only_lines(text, |number, _| !lines.contains(&number));
                Ok(by_layout(&around, expected.or_own(batch.settings().graph()))?.with(&results))
            }
        }
    }

    /// From here on, every length of a histogram counts squares.
    fn new(mut contents: Contents, expected: Expected) -> Self {
        if expected.lengths == Some(Lengths::Moves) {
            contents.histograms = contents.histograms.iter().map(ReadHistogram::of_moves).collect();
        }
        Self { contents, expected, rules: None }
    }

    /// Adds the best tours and the histogram of this program's own results.
    fn with(mut self, results: &Results) -> Self {
        let rules = results.settings().rules();
        let graph = self.expected.graph(rules.graph.size());
        let tours = results.best_tours().map(|tour| {
            let reading = Reading::plain(graph, follow_squares(&graph, tour.squares()));
            ReadTour {
                choice: Choice { reading: Box::new(reading), other: None },
                lines: OWN_LINES,
                is_board: true,
            }
        });
        self.contents.tours.splice(..0, tours);
        if !results.batch().is_replay() && results.tours() > 0 {
            self.contents.histograms = vec![own_counts(results.histogram().collect(), OWN_LINES)];
        }
        Self { rules: Some(rules), ..self }
    }
}

/// The other lines are left blank, so that these keep their numbers.
fn only_lines(text: &str, keeps: impl Fn(usize, &str) -> bool) -> String {
    (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| [if keeps(number, line) { line } else { "" }, "\n"])
        .collect()
}

fn last_line(text: &str) -> String {
    let last = text.trim_end().lines().count();
    only_lines(text, |number, _| number == last)
}

/// `None` unless every line under the heading is a row, with its lengths in order.
fn counts_of_csv(text: &str) -> Option<ReadHistogram> {
    let row = |line: &str| {
        let mut cells = line.split(',');
        Some((cells.next()?.parse().ok()?, cells.next()?.parse().ok()?))
    };
    let rows: Vec<(u32, u64)> = text.trim_end().lines().skip(1).map(row).collect::<Option<_>>()?;
    let total = rows.iter().try_fold(0, |total: u64, row| total.checked_add(row.1))?;
    let is_sound =
        total > 0 && rows.is_sorted_by(|a, b| a.0 < b.0) && rows[rows.len() - 1].0 <= ReadHistogram::LONGEST;
    is_sound.then(|| own_counts(rows.clone(), 2..=rows.len() + 1))
}

fn own_counts(rows: Vec<(u32, u64)>, lines: Lines) -> ReadHistogram {
    ReadHistogram { rows, layout: "lengths then counts", lines, adds_up: true, edges: Edges::Certain }
}
