//! Judges a file's histogram against the model that it should come from.

use knight_batch::render::{counted, grouped};
use knight_batch::{Error, Graph, Histogram, Rules, Size, Start, Strategy};

use super::Assignment;
use super::fit::{Fit, Rival, Simulations};
use super::follow::Walk;
use super::read::{ReadHistogram, UnreadBlock};
use super::source::Source;
use super::verdict::{Finding, HistogramVerdict};

/// Below this, the usual mistakes often go unnoticed.
const CONVINCING_TOURS: u64 = 1000;
/// Each way to read a histogram is another chance for a wrong one to fit, and takes time.
const MOST_READINGS: usize = 6;
/// A random tour seldom comes near filling a large board, so a few sides above the least are tried.
const SIDES_TRIED: u16 = 3;

/// The tour that the finding is about.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub(super) graph: Graph,
    pub(super) walk: &'a Walk,
    /// Whether the file has tours from other squares.
    pub(super) starts_vary: bool,
}

pub(super) struct Judge<'a> {
    pub(super) source: &'a Source,
    pub(super) shown: Option<Shown<'a>>,
    pub(super) simulations: &'a mut Simulations,
}

impl Judge<'_> {
    pub(super) fn judge(&mut self, finding: &mut Finding) -> Result<(), Error> {
        let contents = &self.source.contents;
        // A file may have several runs, and then the tour goes with the histogram of its own.
        let mut readings: Vec<&ReadHistogram> = contents.histograms.iter().collect();
        readings
            .sort_by_key(|counts| !counts.adds_up || counts.is_log() || self.beyond_tour(counts) != Some(0));
        let Some(&likeliest) = readings.first() else {
            contents
                .histogram_doubt
                .iter()
                .for_each(|doubt| finding.doubt(&contents.not_understood("histogram", doubt)));
            return Ok(());
        };
        let models = match self.models(likeliest) {
            Ok(models) => models,
            Err(error) => {
                finding.histogram = HistogramVerdict::NotJudged;
                finding.doubt(&format!("{error}; give --board"));
                return Ok(());
            }
        };
        let (mut counts, mut model, mut fit) = (likeliest, models[0], self.fit(likeliest, models[0])?);
        for &rival in readings.iter().take(MOST_READINGS) {
            for &other in &models {
                if fit != Fit::Fits && self.fit(rival, other)? == Fit::Fits {
                    (counts, model, fit) = (rival, other, Fit::Fits);
                }
            }
        }
        match self.doubt(counts, model, &fit)? {
            Some(why) => finding.doubt(
                &contents.not_understood("histogram", &UnreadBlock { why, lines: counts.lines.clone() }),
            ),
            None => self.tell(counts, model, fit, finding),
        }
        let is_apart = |other: &&ReadHistogram| {
            other.lines.end() < counts.lines.start() || other.lines.start() > counts.lines.end()
        };
        let another = contents.histograms.iter().find(is_apart);
        finding.detail.extend(
            another
                .map(|other| format!("Another table, in {}, was not judged.", contents.place(&other.lines))),
        );
        Ok(())
    }

    /// By how much its longest length is longer than the tour that is shown, if that is legal.
    fn beyond_tour(&self, counts: &ReadHistogram) -> Option<i64> {
        let shown = self.shown.filter(|shown| shown.walk.is_legal())?;
        Some(i64::from(counts.longest()) - shown.walk.squares.len() as i64)
    }

    /// A board that has lost a row is not the histogram's.
    fn drawn(&self) -> Option<Shown<'_>> {
        self.shown
            .filter(|Shown { graph, walk, .. }| walk.is_legal() || graph.size().rows() == graph.size().cols())
    }

    fn known_size(&self) -> Option<Size> {
        self.source.expected.size().or(self.drawn().map(|shown| shown.graph.size()))
    }

    /// What the histogram may be of, the likeliest first. Each part is from the options, else the
    /// program's own report, else the tour that is shown, else the defaults.
    fn models(&self, counts: &ReadHistogram) -> Result<Vec<Rules>, Error> {
        let Source { expected, rules: own, .. } = self.source;
        let strategy = expected.strategy.or(own.map(|own| own.strategy)).unwrap_or_default();
        let on_board = |size: Size| -> Result<Vec<Rules>, Error> {
            let usual = Rules::new(expected.graph(size)).with_strategy(strategy);
            let shown = self
                .drawn()
                .and_then(|shown| shown.walk.squares.first().copied())
                .filter(|&square| usual.graph.contains(square));
            let starts = match (&expected.start, own, shown.map(Start::Square)) {
                (Some(start), ..) => vec![start.on(size)?],
                (_, Some(own), _) => vec![own.start],
                (.., Some(shown)) if self.shown.is_some_and(|shown| shown.starts_vary) => {
                    vec![Start::Random, shown]
                }
                // A tour from anywhere but the usual corner may be one of many with random starts.
                (.., Some(shown)) if shown != usual.start => vec![shown, Start::Random],
                _ => vec![usual.start],
            };
            starts
                .into_iter()
                .map(|start| usual.with_start(start))
                .map(|model| model.validate().map(|()| model))
                .collect()
        };
        let mut models = on_board(self.known_size().unwrap_or(Size::CHESSBOARD))?;
        // With no board in sight, the longest tour suggests one. Only a fit is believed there.
        let least_side = counts.longest().saturating_sub(1).isqrt() as u16 + 1;
        if self.known_size().is_none() && least_side != Size::CHESSBOARD.rows() {
            let sizes = (least_side..least_side + SIDES_TRIED).filter_map(|side| Size::new(side, side).ok());
            models.extend(sizes.filter_map(|size| on_board(size).ok()).flatten());
        }
        Ok(models)
    }

    fn fit(&mut self, counts: &ReadHistogram, model: Rules) -> Result<Fit, Error> {
        let histogram: Histogram = counts.rows.iter().copied().collect();
        // A mistake is named only if the tour that is shown could come from the same program.
        let shown = self.shown;
        let agrees = |rival: &Rival| {
            shown.is_none_or(|Shown { walk, .. }| {
                let start =
                    Start::Square(walk.squares.first().copied().unwrap_or(model.graph.first_square()));
                let is_start_alike = [model.start, start].contains(&rival.model.start)
                    || rival.model.start == Start::Random && start != Rules::new(model.graph).start;
                let is_longest =
                    counts.longest().checked_add_signed(-rival.shift) == Some(walk.squares.len() as u32);
                walk.is_legal() && is_start_alike && (rival.shift == 0 || is_longest)
            })
        };
        self.simulations.judge(&histogram, model, agrees)
    }

    /// Why there is no certificate, if there is none.
    fn doubt(&mut self, counts: &ReadHistogram, model: Rules, fit: &Fit) -> Result<Option<String>, Error> {
        if let Some(line) = counts.stray_line {
            return Ok(Some(format!("line {line} is among its rows, but not like them")));
        }
        if *fit != Fit::Fits && !counts.adds_up {
            let tours = grouped(counts.tours());
            return Ok(Some(format!(
                "it does not fit, but it may be misread, as its total of {tours} is neither round nor stated"
            )));
        }
        if matches!(fit, Fit::Differs { .. }) && counts.is_log() && self.may_be_remarks(counts) {
            return Ok(Some("its numbers do not fit, but they may be something other than lengths".into()));
        }
        if !matches!(fit, Fit::Differs { .. }) || self.shown.is_some() || self.source.rules.is_some() {
            return Ok(None);
        }
        // With no tour to show the board and the start, they were only assumed.
        let too_long = counts.rows.iter().filter(|row| row.0 > model.graph.square_count() + 1 && row.1 > 0);
        if self.known_size().is_none() && too_long.count() > 1 {
            return Ok(Some("its tours are too long for 8x8; give --board".into()));
        }
        let has_random_starts = self.source.expected.start.is_none()
            && self.fit(counts, model.with_start(Start::Random))? == Fit::Fits;
        Ok(has_random_starts.then(|| "it fits only if each tour has a random start; give --start".into()))
    }

    /// A time, or a batch's best, may be logged just as a length is. Beside a tour, only a long log that
    /// reaches about that tour's length is certain. One with a line for each tour shown may count moves.
    fn may_be_remarks(&self, log: &ReadHistogram) -> bool {
        let tours_shown = self.source.contents.tours.len() as u64;
        self.beyond_tour(log).is_some_and(|beyond| {
            beyond.abs() > 1 || log.tours() < Fit::FEWEST_TOURS || log.tours() <= tours_shown
        })
    }

    fn tell(&self, counts: &ReadHistogram, model: Rules, fit: Fit, finding: &mut Finding) {
        let (graph, size, tours) = (model.graph, model.graph.size(), counts.tours());
        finding.board.get_or_insert(size.to_string());
        finding.start = finding.start.take().or(self.shown.is_none().then(|| model.start.name(size)));
        finding.counts = counts.rows.clone();
        let place = self.source.contents.place(&counts.lines);
        finding.detail.push(format!(
            "From {place}: a histogram of {} ({}).",
            counted(tours, "tour"),
            counts.layout
        ));
        let described = format!("{} tours from {} on {graph}", model.strategy, model.start.in_words(size));
        let sentence;
        (finding.histogram, sentence) = match fit {
            Fit::Fits if tours < CONVINCING_TOURS => (
                HistogramVerdict::Fits,
                format!("It fits {described}, but under {CONVINCING_TOURS} tours that is weak evidence."),
            ),
            Fit::Fits => (HistogramVerdict::Fits, format!("It fits {described}.")),
            Fit::TooFew => (
                HistogramVerdict::TooFew,
                format!("That is too few to judge: it takes {} tours.", Fit::FEWEST_TOURS),
            ),
            Fit::NotJudged => (
                HistogramVerdict::NotJudged,
                format!("It is not judged: {graph} has more than {} squares.", Fit::MOST_SQUARES),
            ),
            Fit::Differs { impossible, cause, expected_mean, expected_range: (low, high) } => {
                let histogram: Histogram = counts.rows.iter().copied().collect();
                let (shortest, longest) =
                    (histogram.rows().next().map_or(0, |row| row.0), histogram.longest());
                let board =
                    if impossible > Some(graph.square_count() + 1) { " (is --board right?)" } else { "" };
                let impossible = impossible
                    .map(|length| format!("no such tour can have length {length}{board}, and "))
                    .unwrap_or_default();
                finding.fail(format!(
                    "It differs from {described}: {impossible}its mean length is {:.2} and its range {shortest} to {longest}, where {expected_mean:.2} and about {low} to {high} are expected.",
                    histogram.mean()
                ));
                (HistogramVerdict::Differs, feedback(cause.as_deref(), &model))
            }
        };
        finding.detail.push(sentence);
        if !self.source.expected.assignment.as_ref().is_some_and(Assignment::needs_whole_tour) {
            finding.compare_with_longest();
        }
    }
}

fn feedback(cause: Option<&Rival>, expected: &Rules) -> String {
    let Some(Rival { model, shift }) = cause else {
        return "No usual mistake explains both it and the rest of the file: check how each move is chosen, and when a tour is taken to be over.".into();
    };
    let lengths = match shift {
        0 => None,
        1.. => Some(
            "the lengths are off by one, too high (a length is the squares visited, with the start counted once)",
        ),
        _ => Some(
            "the lengths are off by one, too low (a length is the squares visited, and the start counts)",
        ),
    };
    let moves = (model.strategy != expected.strategy).then_some(match model.strategy {
        Strategy::Scan => "the moves have scan bias (taking the first legal move after a random one favours those that follow illegal ones; draw among the legal moves only)",
        _ => "the moves are drawn evenly from all the legal ones, not by the strategy",
    });
    let start = (model.start != expected.start).then_some(match model.start {
        Start::Random => "each tour has a random start, not the same square",
        _ => "every tour starts in a corner",
    });
    format!(
        "The likeliest cause is that {}.",
        [lengths, moves, start].into_iter().flatten().collect::<Vec<_>>().join(", and that ")
    )
}
