//! The chance and the number of complete and perfect tours, from independent populations.

use rayon::prelude::*;

use super::population::{LONGEST_SIDE, Population, Quantity};
use super::symmetry::distinct_starts;
use crate::chess::Graph;
use crate::error::{Error, Result};
use crate::walk::{Rules, tour_keys};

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    /// 0 if the board is so small that nothing was left to chance.
    pub(crate) std_error: f64,
}

/// `None` if no such tour was sampled, which does not show that there is none.
pub(crate) type Figure = Option<Estimate>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Estimates {
    pub(crate) of: Estimator,
    pub(crate) p_complete: Figure,
    pub(crate) p_perfect: Figure,
    pub(crate) complete_tours: Figure,
    pub(crate) perfect_tours: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimator {
    /// The strategy is `random`.
    pub(crate) rules: Rules,
    pub(crate) seed: u64,
    pub(crate) effort: f64,
}

impl Estimator {
    pub(crate) const EFFORTS: std::ops::RangeInclusive<f64> = 0.01..=10_000.0;

    pub(crate) fn check_reach(graph: &Graph) -> Result<()> {
        if graph.size().longer_side() > LONGEST_SIDE {
            let accepted = format!("sides up to {LONGEST_SIDE} for estimate");
            return Err(Error::invalid("--board", graph.size(), accepted));
        }
        Ok(())
    }

    pub(crate) fn new(rules: Rules, seed: u64, effort: f64) -> Result<Self> {
        Self::check_reach(&rules.graph)?;
        Ok(Self { rules, seed, effort })
    }

    /// For each of the four figures.
    pub(crate) fn repeats(&self) -> u64 {
        (REPEATS * self.effort.max(1.0)) as u64
    }

    pub(crate) fn populations(&self) -> u64 {
        self.repeats() * QUANTITIES.len() as u64
    }

    /// Runs on the current rayon pool, and calls `on_population` as each one finishes.
    pub(crate) fn run(self, on_population: impl Fn() + Sync) -> Estimates {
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
        Estimates { of: self, p_complete, p_perfect, complete_tours, perfect_tours }
    }

    /// Over several starts, counts add and chances average.
    fn population(&self, quantity: Quantity) -> Population {
        let starts = distinct_starts(&self.rules);
        let all = if quantity.chance { starts.iter().map(|&(_, class)| class).sum() } else { 1 };
        let weighted: Vec<_> =
            starts.into_iter().map(|(square, class)| (square, f64::from(class) / f64::from(all))).collect();
        Population::new(self.rules.graph, &weighted, quantity)
    }
}

fn mean_of(repeats: &[f64]) -> Figure {
    // Measured from the first, equal repeats give that very value and an error of exactly 0.
    let n = repeats.len() as f64;
    let value = repeats[0] + repeats.iter().map(|repeat| repeat - repeats[0]).sum::<f64>() / n;
    let variance = repeats.iter().map(|repeat| (repeat - value) * (repeat - value)).sum::<f64>() / (n - 1.0);
    (value > 0.0).then(|| Estimate { value, std_error: (variance / n).sqrt() })
}

#[cfg(test)]
mod tests;
