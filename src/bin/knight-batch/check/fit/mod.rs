//! Does a histogram come from a model? It is tried against a fresh batch of that model, and
//! against batches of the usual mistakes. `docs/checking.md` gives the rule and its error rates.

mod possible;
mod statistics;

use std::collections::HashMap;
use std::sync::Arc;

use knight_batch::{Batch, Error, Histogram, Rules, Settings, Start, Strategy, Ties};

use self::possible::ShortWalks;
use self::statistics::{chi_square_p, likelihood_allowance, log_likelihood, mean_p, tail_p, usual_range};

/// Fixed, so that a regrade gives the same answer.
const SEED: u64 = 0x6b6e_6967_6874;
/// Divided by the squares, this is the size of each batch: a million tours on a chessboard.
const SIMULATED_SQUARES: u64 = 64_000_000;
/// A rival's batch is this many times smaller. Its error can only make it a poorer explanation.
const RIVAL_THRIFT: u64 = 4;
/// A large histogram can show a small fault, if the batch that it is held to is this much larger.
const FINER: u64 = 8;
const FINER_FROM_TOURS: u64 = 20_000;
/// With the rivals, these fail an honest histogram less than 1 time in 1000. The limit for the tails
/// is the lowest, because many tails are tested.
const LEAST_CHI_SQUARE_P: f64 = 1e-4;
const LEAST_MEAN_P: f64 = 4e-4;
const LEAST_TAIL_P: f64 = 5e-5;
/// A rival this many times likelier than the model convicts.
const CONVICTING_ODDS: f64 = 1000.0;
/// Lengths that are too high from a random start look much like lengths in moves, unless they are this much likelier.
const ODDS_AGAINST_MOVES: f64 = 50.0;

/// What a faulty program might have run instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rival {
    pub model: Rules,
    /// Added to every length.
    pub shift: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    Fits,
    Differs {
        /// A length in the histogram that the model provably cannot give.
        impossible: Option<u32>,
        /// The likeliest mistake, if any of them explains the histogram.
        cause: Option<Box<Rival>>,
        /// Whether that mistake explains it so much better that its lengths cannot be taken for moves.
        rules_out_moves: bool,
        expected_mean: f64,
        expected_range: (u32, u32),
    },
    TooFew,
    NotJudged,
}

impl Fit {
    pub const FEWEST_TOURS: u64 = 200;
    pub const MOST_SQUARES: u32 = 400;
}

/// Each model is simulated once, however many histograms are judged by it.
pub struct Simulations {
    threads: Option<usize>,
    histograms: HashMap<(Rules, u64), Arc<Histogram>>,
    short_walks: HashMap<Rules, ShortWalks>,
}

impl Simulations {
    pub fn new(threads: Option<usize>) -> Self {
        Self { threads, histograms: HashMap::new(), short_walks: HashMap::new() }
    }

    /// A rival is named as the cause only if the rest of the evidence `agrees` with it.
    pub fn judge(
        &mut self,
        observed: &Histogram,
        model: Rules,
        agrees: impl Fn(&Rival) -> bool,
    ) -> Result<Fit, Error> {
        if model.graph.square_count() > Fit::MOST_SQUARES {
            return Ok(Fit::NotJudged);
        }
        let usual = SIMULATED_SQUARES / u64::from(model.graph.square_count().max(64));
        let expected =
            self.histogram(model, if observed.tours() < FINER_FROM_TOURS { usual } else { FINER * usual })?;
        let mut unseen =
            observed.rows().map(|(length, _)| length).filter(|&length| expected.count(length) == 0);
        let impossible = unseen.find(|&length| {
            self.short_walks.entry(model).or_insert_with(|| ShortWalks::search(&model)).rule_out(length)
        });
        let is_refuted = impossible.is_some() || !is_like(observed, &expected);
        if !is_refuted && observed.tours() < Fit::FEWEST_TOURS {
            return Ok(Fit::TooFew);
        }

        let to_beat = log_likelihood(observed, &expected, 0) + likelihood_allowance(observed, &expected);
        let mut likelier = Vec::new();
        for rival in rivals(model) {
            let simulated = self.histogram(rival.model, usual / RIVAL_THRIFT)?;
            let odds = log_likelihood(observed, &simulated, rival.shift) - to_beat;
            likelier.extend((odds > 0.0).then_some((odds, rival, simulated)));
        }
        likelier.sort_by(|a, b| b.0.total_cmp(&a.0));
        if !is_refuted && likelier.first().is_none_or(|likeliest| likeliest.0 < libm::log(CONVICTING_ODDS)) {
            return Ok(Fit::Fits);
        }

        let explains = |(_, rival, simulated): &(f64, Rival, Arc<Histogram>)| {
            let shifted =
                simulated.rows().map(|(length, tours)| (length.saturating_add_signed(rival.shift), tours));
            observed.tours() >= Fit::FEWEST_TOURS && agrees(rival) && is_like(observed, &shifted.collect())
        };
        let as_moves = likelier.iter().find(|(_, rival, _)| rival.shift < 0).map_or(0.0, |&(odds, ..)| odds);
        let cause = likelier.into_iter().next().filter(explains);
        let rules_out_moves = cause.as_ref().is_some_and(|(odds, rival, _)| {
            rival.shift > 0 && odds - as_moves > libm::log(ODDS_AGAINST_MOVES)
        });
        Ok(Fit::Differs {
            impossible,
            cause: cause.map(|(_, rival, _)| Box::new(rival)),
            rules_out_moves,
            expected_mean: expected.mean(),
            expected_range: usual_range(&expected, observed.tours()),
        })
    }

    fn histogram(&mut self, model: Rules, tours: u64) -> Result<Arc<Histogram>, Error> {
        let start =
            model.start.square().map_or(model.start, |square| Start::Square(model.representative(square)));
        let key = (model.with_start(start), tours);
        if !self.histograms.contains_key(&key) {
            let mut settings = Settings::with(key.0, SEED);
            settings.tours = tours;
            let batch = Batch::new(settings);
            let results = self.threads.map_or(batch, |threads| batch.threads(threads)).run()?;
            self.histograms.insert(key, Arc::new(results.histogram().collect()));
        }
        Ok(Arc::clone(&self.histograms[&key]))
    }
}

/// The tails are tested at any count, and the shape and the mean where there are enough tours.
fn is_like(observed: &Histogram, simulated: &Histogram) -> bool {
    let has_shape = || {
        chi_square_p(observed, simulated) >= LEAST_CHI_SQUARE_P && mean_p(observed, simulated) >= LEAST_MEAN_P
    };
    tail_p(observed, simulated) >= LEAST_TAIL_P && (observed.tours() < Fit::FEWEST_TOURS || has_shape())
}

/// The model's own strategy, `random` and `scan`, from its start and the other kind of start, with
/// lengths right or off by one. For the default model that makes eleven.
fn rivals(model: Rules) -> Vec<Rival> {
    let other_start =
        if model.start.square().is_some() { Start::Random } else { Rules::new(model.graph).start };
    let mut rivals = Vec::new();
    for strategy in [model.strategy, Strategy::Random, Strategy::Scan]
        .into_iter()
        .filter(|strategy| strategy.suits(model.graph.piece()))
    {
        for start in [model.start, other_start] {
            for shift in [0, -1, 1] {
                let ties = if strategy == model.strategy { model.ties } else { Ties::Random };
                let rival =
                    Rival { model: model.with_start(start).with_strategy(strategy).with_ties(ties), shift };
                if rival != (Rival { model, shift: 0 }) && !rivals.contains(&rival) {
                    rivals.push(rival);
                }
            }
        }
    }
    rivals
}

#[cfg(test)]
mod tests;
