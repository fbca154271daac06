//! Judges a file's histogram against the model that it should come from.

use knight_batch::render::{counted, grouped};
use knight_batch::{Error, Histogram, Piece, Rules, Size, Start, Strategy};

use super::blocks::{Edges, Lines, ReadHistogram};
use super::expected::Lengths;
use super::finding::Finding;
use super::fit::{Fit, Rival, Simulations};
use super::judgement::{JudgedHistogram, JudgedTour};
use super::source::Source;

/// Below this, the usual mistakes often go unnoticed.
const CONVINCING_TOURS: u64 = 1000;
/// Each way to read a histogram is another chance for a wrong one to fit, and takes time.
const MOST_READINGS: usize = 6;
/// The squares of 7x7. Some of any 200 knight's tours on 8x8 are longer.
const NEXT_SMALLER_AREA: u32 = 49;

pub(super) struct HistogramJudge<'a> {
    pub(super) source: &'a Source,
    pub(super) shown: Option<&'a JudgedTour>,
    pub(super) simulations: &'a mut Simulations,
}

impl HistogramJudge<'_> {
    /// Returns the histogram that the verdict rests on, unless that is in doubt, and the findings about the rest.
    pub(super) fn judge(&mut self) -> Result<(Option<JudgedHistogram>, Vec<Finding>), Error> {
        // A file may have several runs. The one that was asked for comes first, and then the tour's own.
        let mut readings: Vec<&ReadHistogram> = self.source.contents.histograms.iter().collect();
        if readings.iter().any(|counts| self.is_asked_for(counts)) {
            readings.retain(|counts| self.is_asked_for(counts));
        }
        readings
            .sort_by_key(|counts| !counts.adds_up || counts.is_log() || self.beyond_tour(counts) != Some(0));
        let Some(&likeliest) = readings.first() else { return Ok((None, Vec::new())) };
        let models = match self.models() {
            Ok(models) => models,
            Err(error) => return Ok((None, vec![Finding::Doubt(format!("{error}; give --board"))])),
        };
        let (counts, model) = self.first_that_fits(&readings, &models)?.unwrap_or((likeliest, models[0]));
        let fit = self.fit(counts, model)?;
        let (mut others, mut advice) = (self.other_histograms(counts, &models)?, None);
        let mut doubt = self.doubt(counts, &fit);
        if doubt.is_none() && matches!(fit, Fit::Differs { rules_out_moves: false, .. }) {
            match self.convention(counts, &models)? {
                Some((words, Lengths::Moves)) if self.source.expected.lengths.is_some() => {
                    advice = Some(words)
                }
                convention => doubt = convention.map(|(words, _)| words),
            }
        }
        if let Some(why) = doubt {
            others
                .insert(0, Finding::Doubt(format!("the histogram in {}: {why}", self.place(&counts.lines))));
            return Ok((None, others));
        }
        let mut judged = self.tell(counts, model, fit);
        judged.findings.extend(advice.map(|words| Finding::Note(format!("But {words}."))));
        Ok((Some(judged), others))
    }

    fn place(&self, lines: &Lines) -> String {
        self.source.contents.place(lines)
    }

    fn is_asked_for(&self, counts: &ReadHistogram) -> bool {
        self.source.expected.assignment.as_ref().is_none_or(|asked| asked.tours == counts.tours())
    }

    fn first_that_fits<'a>(
        &mut self,
        readings: &[&'a ReadHistogram],
        models: &[Rules],
    ) -> Result<Option<(&'a ReadHistogram, Rules)>, Error> {
        for &counts in readings.iter().take(MOST_READINGS) {
            for &model in models {
                if self.fit(counts, model)? == Fit::Fits {
                    return Ok(Some((counts, model)));
                }
            }
        }
        Ok(None)
    }

    /// Every other table must fit too. One that does not may be of another strategy or board, so it is a doubt.
    fn other_histograms(&mut self, main: &ReadHistogram, models: &[Rules]) -> Result<Vec<Finding>, Error> {
        let all = &self.source.contents.histograms;
        let (mut judged, mut findings) = (vec![&main.lines], Vec::new());
        for counts in all {
            let is_judged = |line: &usize| judged.iter().any(|lines| lines.contains(line));
            if is_judged(counts.lines.start()) && is_judged(counts.lines.end()) {
                continue;
            }
            let place = self.place(&counts.lines);
            let is_sound = |other: &&ReadHistogram| {
                other.lines == counts.lines && !matches!(other.edges, Edges::Broken(_))
            };
            let readings: Vec<&ReadHistogram> = all.iter().filter(is_sound).collect();
            if judged.len() > MOST_READINGS || self.first_that_fits(&readings, models)?.is_none() {
                findings.push(Finding::Doubt(format!(
                    "there is another table, in {place}, that was not found to fit"
                )));
                break;
            }
            findings.push(Finding::Note(format!("The histogram in {place} fits too.")));
            judged.push(&counts.lines);
        }
        Ok(findings)
    }

    /// By how much its longest length is longer than the tour that is shown, if that is legal.
    fn beyond_tour(&self, counts: &ReadHistogram) -> Option<i64> {
        let shown = self.shown.filter(|shown| shown.walk.is_legal())?;
        Some(i64::from(counts.longest()) - shown.walk.squares.len() as i64)
    }

    /// The tour, if it shows the board. An illegal tour on an oblong board may have lost a row.
    fn drawn(&self) -> Option<&JudgedTour> {
        self.shown.filter(|JudgedTour { graph, walk, .. }| {
            walk.is_legal() || graph.size().rows() == graph.size().cols()
        })
    }

    fn known_size(&self) -> Option<Size> {
        self.source.expected.size().or(self.drawn().map(|shown| shown.graph.size()))
    }

    /// What the histogram may be of, the likeliest first. Each part is from the options, else the
    /// program's own report, else the tour that is shown, else the defaults.
    fn models(&self) -> Result<Vec<Rules>, Error> {
        let Source { expected, rules: own, .. } = self.source;
        let strategy = expected.strategy.or(own.map(|own| own.strategy)).unwrap_or_default();
        let size = self.known_size().unwrap_or(Size::CHESSBOARD);
        let ties = expected.ties.or(own.map(|own| own.ties)).unwrap_or_default();
        let usual = Rules::new(expected.graph(size)).with_strategy(strategy).with_ties(ties);
        let shown = self
            .drawn()
            .and_then(|shown| shown.walk.squares.first().copied())
            .filter(|&square| usual.graph.contains(square));
        let starts = match (&expected.start, own, shown.map(Start::Square)) {
            (Some(start), ..) => vec![start.on(size)?],
            (_, Some(own), _) => vec![own.start],
            (.., Some(shown)) if self.shown.is_some_and(|shown| shown.starts_vary) => {
                vec![Start::Random, shown, usual.start]
            }
            // A tour from anywhere but the usual corner may be one of many with random starts.
            (.., Some(shown)) if shown != usual.start => vec![shown, Start::Random],
            _ => vec![usual.start],
        };
        let models = starts.into_iter().map(|start| usual.with_start(start));
        models.map(|model| model.validate().map(|()| model)).collect()
    }

    fn fit(&mut self, counts: &ReadHistogram, model: Rules) -> Result<Fit, Error> {
        let histogram: Histogram = counts.rows.iter().copied().collect();
        // A mistake is named only if the tour that is shown could come from the same program.
        let shown = self.shown;
        let agrees = |rival: &Rival| {
            shown.is_none_or(|JudgedTour { walk, .. }| {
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

    /// Why the table may have been misread, if that matters.
    fn doubt(&self, counts: &ReadHistogram, fit: &Fit) -> Option<String> {
        let differs = matches!(fit, Fit::Differs { .. });
        let lost_row = match counts.edges {
            Edges::Broken(line) => Some(line),
            Edges::Uncertain(line) if differs || !self.is_asked_for(counts) => Some(line),
            _ => None,
        };
        let too_long = counts.rows.iter().filter(|row| row.0 > Size::CHESSBOARD.area() + 1 && row.1 > 0);
        let suggests_another_board = too_long.count() > 1
            || self.source.expected.piece() == Piece::KNIGHT && counts.longest() <= NEXT_SMALLER_AREA;
        if let Some(line) = lost_row {
            Some(format!("line {line} may be one of its rows, but is not like them"))
        } else if *fit != Fit::Fits && !counts.adds_up {
            Some(format!(
                "it may be misread, as its total of {} is neither round nor stated",
                grouped(counts.tours())
            ))
        } else if differs && counts.is_log() && self.may_be_remarks(counts) {
            Some("its numbers do not fit, but they may be something other than lengths".into())
        } else if differs && self.known_size().is_none() && suggests_another_board {
            Some("its longest tours suggest another board than 8x8; give --board".into())
        } else {
            None
        }
    }

    /// A histogram that differs may fit if it has another start than was assumed, or counts moves. Returns
    /// the words that say so, and what its lengths then count.
    fn convention(
        &mut self,
        counts: &ReadHistogram,
        models: &[Rules],
    ) -> Result<Option<(String, Lengths)>, Error> {
        let Source { expected, rules: own, .. } = self.source;
        if own.is_some() {
            return Ok(None);
        }
        let (assumed, mut models) = (models[0], models.to_vec());
        if expected.start.is_none() {
            let unnumbered =
                self.drawn().map_or(Vec::new(), |tour| tour.walk.unnumbered_starts(&assumed.graph));
            let squares = [assumed.graph.first_square()].into_iter().chain(unnumbered).map(Start::Square);
            models.extend([Start::Random].into_iter().chain(squares).map(|start| assumed.with_start(start)));
        }
        let mut readings = vec![(Lengths::Squares, counts.clone())];
        if expected.lengths != Some(Lengths::Moves) {
            readings.push((Lengths::Moves, counts.of_moves()));
        }
        for (lengths, counts) in readings {
            for &model in &models {
                if !matches!(self.fit(&counts, model)?, Fit::Fits | Fit::TooFew) {
                    continue;
                }
                let from = model.start.in_words(model.graph.size());
                let words = match lengths {
                    Lengths::Squares => format!("it fits only tours from {from}; give --start"),
                    Lengths::Moves => format!(
                        "it fits tours from {from} if its lengths count moves, which is a convention or a bug. \
                         Give --lengths moves to accept it, or --lengths squares to fail it"
                    ),
                };
                return Ok(Some((words, lengths)));
            }
        }
        Ok(None)
    }

    /// A time, or a batch's best, may be logged just as a length is. Beside a tour, only a long log that
    /// reaches about that tour's length is certain. One with a line for each tour shown may count moves.
    fn may_be_remarks(&self, log: &ReadHistogram) -> bool {
        let tours_shown = self.source.contents.tours.len() as u64;
        self.beyond_tour(log).is_some_and(|beyond| {
            beyond.abs() > 1 || log.tours() < Fit::FEWEST_TOURS || log.tours() <= tours_shown
        })
    }

    fn tell(&self, counts: &ReadHistogram, model: Rules, fit: Fit) -> JudgedHistogram {
        let (graph, tours) = (model.graph, counts.tours());
        let histogram: Histogram = counts.rows.iter().copied().collect();
        let unit = if self.source.expected.lengths == Some(Lengths::Moves) {
            ", with 1 added to each length"
        } else {
            ""
        };
        let (place, layout) = (self.place(&counts.lines), counts.layout);
        let mut findings = vec![Finding::Note(format!(
            "From {place}: a histogram of {} ({layout}{unit}).",
            counted(tours, "tour")
        ))];
        let order = model.ties.remark();
        let described =
            format!("{} tours{order} from {} on {graph}", model.strategy, model.start.in_words(graph.size()));
        let (name, finding) = match fit {
            Fit::Fits if tours < CONVINCING_TOURS => (
                "fits",
                Finding::Right(format!(
                    "It fits {described}, but under {CONVINCING_TOURS} tours that is weak evidence."
                )),
            ),
            Fit::Fits => ("fits", Finding::Right(format!("It fits {described}."))),
            Fit::TooFew => (
                "too-few",
                Finding::Right(format!(
                    "Its lengths are possible, but it takes {} tours to judge more.",
                    Fit::FEWEST_TOURS
                )),
            ),
            Fit::NotJudged => (
                "not-judged",
                Finding::Doubt(format!(
                    "the histogram, as {graph} has more than {} squares",
                    Fit::MOST_SQUARES
                )),
            ),
            Fit::Differs { impossible, cause, expected_mean, expected_range: (low, high), .. } => {
                let (shortest, longest) =
                    (histogram.rows().next().map_or(0, |row| row.0), histogram.longest());
                let board =
                    if impossible > Some(graph.square_count() + 1) { " (is --board right?)" } else { "" };
                let impossible = impossible
                    .map(|length| format!("no such tour can have length {length}{board}, and "))
                    .unwrap_or_default();
                let sentences = format!(
                    "It differs from {described}: {impossible}its mean length is {:.2} and its range {shortest} to {longest}, where {expected_mean:.2} and about {low} to {high} are expected. {}",
                    histogram.mean(),
                    feedback(cause.as_deref(), &model)
                );
                // A table of another total may be of something else, and the assignment finds its own absent.
                (
                    "differs",
                    if self.is_asked_for(counts) {
                        Finding::Fault(sentences)
                    } else {
                        Finding::Note(sentences)
                    },
                )
            }
        };
        findings.push(finding);
        JudgedHistogram { model, rows: histogram.rows().collect(), fit: name, findings }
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
