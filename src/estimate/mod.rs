//! The chance and the number of complete and perfect tours, from independent populations.

mod population;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use self::population::{LONGEST_SIDE, Population, Quantity};
use crate::chess::Graph;
use crate::controls::{Controls, thread_pool};
use crate::error::{Error, Result};
use crate::walk::{Rules, Strategy, tour_keys};

/// At effort 1. Less effort shrinks the populations, and more adds repeats, so that a standard
/// error never rests on fewer repeats than these.
const REPEATS: f64 = 128.0;

/// Each with its population at effort 1. Most of the work goes to complete tours.
const QUANTITIES: [(Quantity, f64); 4] = [
    (Quantity { chance: true, closed: false }, 12_000.0),
    (Quantity { chance: true, closed: true }, 4_000.0),
    (Quantity { chance: false, closed: false }, 10_000.0),
    (Quantity { chance: false, closed: true }, 3_000.0),
];

/// Estimates the chance and the number of complete and perfect tours. Over several starts, counts add and
/// chances average.
///
/// ```
/// use knight_batch::{Controls, Estimator, Graph, Rules, estimate};
///
/// let from_a_corner = Rules::new(Graph::plain("5x5".parse()?));
/// let found = estimate(&Estimator::new(from_a_corner, 42, 0.01)?, Controls::default())?;
/// let tours = found.complete_tours.expect("some were sampled");
/// assert!((tours.value - 304.0).abs() < 4.0 * tours.std_error);
/// # Ok::<(), knight_batch::Error>(())
/// ```
pub fn estimate(estimator: &Estimator, controls: Controls) -> Result<Estimates> {
    let done = AtomicU64::new(0);
    let on_population =
        || controls.tell_progress((done.fetch_add(1, Relaxed) + 1) as f64 / estimator.populations() as f64);
    Ok(thread_pool(controls.threads, estimator.repeats())?.install(|| estimator.run(on_population)))
}

/// An unbiased figure.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the repeats.
    pub value: f64,
    /// Its standard error, which is 0 if the board is so small that nothing was left to chance.
    pub std_error: f64,
}

/// What [`estimate`] found. A figure is `None` if no such tour was sampled, which does not show that there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimates {
    /// What was asked.
    pub of: Estimator,
    /// The chance that a random tour is complete.
    pub p_complete: Option<Estimate>,
    /// The chance that it is perfect.
    pub p_perfect: Option<Estimate>,
    /// The number of directed complete tours.
    pub complete_tours: Option<Estimate>,
    /// The number of directed perfect tours.
    pub perfect_tours: Option<Estimate>,
    /// How many threads did the work, which changes no figure.
    pub threads: usize,
}

/// All that decides an [`estimate`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimator {
    rules: Rules,
    seed: u64,
    effort: f64,
}

impl Estimator {
    /// The efforts that are accepted.
    pub const EFFORTS: std::ops::RangeInclusive<f64> = 0.01..=10_000.0;

    /// Fails unless the board has sides up to 10.
    pub fn check_reach(graph: &Graph) -> Result<()> {
        if graph.size().longer_side() > LONGEST_SIDE {
            let accepted = format!("sides up to {LONGEST_SIDE} for estimate");
            return Err(Error::invalid("--board", graph.size(), accepted));
        }
        Ok(())
    }

    /// For rules with the random strategy. `effort` multiplies the work, and 1 takes some seconds on 8x8.
    pub fn new(rules: Rules, seed: u64, effort: f64) -> Result<Self> {
        rules.validate()?;
        Self::check_reach(&rules.graph)?;
        if rules.strategy != Strategy::Random {
            return Err(Error::invalid("--strategy", rules.strategy, "random for estimate"));
        }
        if rules.ties.are_fixed() {
            return Err(Error::invalid("--ties", rules.ties, "random for estimate"));
        }
        if !Self::EFFORTS.contains(&effort) {
            let (least, most) = Self::EFFORTS.into_inner();
            return Err(Error::invalid("--effort", effort, format!("a number from {least} to {most}")));
        }
        Ok(Self { rules, seed, effort })
    }

    /// The board, the piece and the start.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The effort.
    pub fn effort(&self) -> f64 {
        self.effort
    }

    /// How many independent populations each figure is the mean of.
    pub fn repeats(&self) -> u64 {
        (REPEATS * self.effort.max(1.0)) as u64
    }

    /// How many populations the four figures have in all.
    pub fn populations(&self) -> u64 {
        self.repeats() * QUANTITIES.len() as u64
    }

    /// Runs on the current rayon pool, and calls `on_population` as each one finishes.
    fn run(self, on_population: impl Fn() + Sync) -> Estimates {
        let [key, _] = tour_keys(self.seed);
        let [p_complete, p_perfect, complete_tours, perfect_tours] = std::array::from_fn(|index| {
            let (quantity, particles) = QUANTITIES[index];
            let (population, particles) =
                (self.population(quantity), (particles * self.effort.min(1.0)) as usize);
            let repeat = |repeat: u64| {
                let estimate = population
                    .run(particles, key.wrapping_add(repeat * QUANTITIES.len() as u64 + index as u64));
                on_population();
                estimate
            };
            mean_of(&(0..self.repeats()).into_par_iter().map(repeat).collect::<Vec<_>>())
        });
        Estimates {
            of: self,
            p_complete,
            p_perfect,
            complete_tours,
            perfect_tours,
            threads: rayon::current_num_threads(),
        }
    }

    /// Over several starts, counts add and chances average.
    fn population(&self, quantity: Quantity) -> Population {
        let starts = self.rules.distinct_starts();
        let all = if quantity.chance { starts.iter().map(|&(_, class)| class).sum() } else { 1 };
        let weighted: Vec<_> =
            starts.into_iter().map(|(square, class)| (square, f64::from(class) / f64::from(all))).collect();
        Population::new(self.rules.graph, &weighted, quantity)
    }
}

fn mean_of(repeats: &[f64]) -> Option<Estimate> {
    // Measured from the first, equal repeats give that very value and an error of exactly 0.
    let n = repeats.len() as f64;
    let value = repeats[0] + repeats.iter().map(|repeat| repeat - repeats[0]).sum::<f64>() / n;
    let variance = repeats.iter().map(|repeat| (repeat - value) * (repeat - value)).sum::<f64>() / (n - 1.0);
    (value > 0.0).then(|| Estimate { value, std_error: (variance / n).sqrt() })
}

#[cfg(test)]
mod tests;
