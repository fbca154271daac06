//! The 95% interval for the chance of a complete or a perfect tour. It uses `+ - * /` and `sqrt`
//! only, which give the same bits on every CPU.

use super::Results;
use crate::chess::Kind;
use crate::walk::Runnable;

/// The chance of missing on each side.
const TAIL: f64 = 0.025;
/// With up to this many hits, or misses, Wilson's end on that side is too near.
const RARE: u64 = 3;

impl<S: Runnable> Results<S> {
    /// The 95% interval for the chance that a tour is of this `kind`, or a better one. If nothing was random, both
    /// ends are the share of such tours.
    pub fn interval(&self, kind: Kind) -> (f64, f64) {
        let hits = match kind {
            Kind::Stuck => self.tours(),
            Kind::Complete => self.complete_tours(),
            Kind::Perfect => self.perfect_tours(),
        };
        if !self.plan.settings.are_random() {
            let share = hits as f64 / self.tours() as f64;
            (share, share)
        } else if self.met_goal() {
            stopped_interval(hits, self.tours())
        } else {
            planned_interval(hits, self.tours())
        }
    }
}

/// For a chance seen `hits` times in a number of `trials` that was set beforehand: Wilson's interval, but with
/// the exact end of Clopper and Pearson beside rare hits or rare misses.
fn planned_interval(hits: u64, trials: u64) -> (f64, f64) {
    let ((mut low, mut high), misses) = (wilson_interval(hits, trials), trials - hits);
    if (1..=RARE).contains(&hits) {
        low = chance_that_gives(hits, trials, TAIL);
    }
    if (1..=RARE).contains(&misses) {
        high = 1.0 - chance_that_gives(misses, trials, TAIL);
    }
    (low, high)
}

fn wilson_interval(hits: u64, trials: u64) -> (f64, f64) {
    const Z: f64 = 1.959_963_984_540_054;
    let (k, n) = (hits as f64, trials as f64);
    let centre = k + Z * Z / 2.0;
    let spread = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt();
    // Rounding must not move an end that is exactly 0 or 1.
    let low = if hits == 0 { 0.0 } else { (centre - spread) / (n + Z * Z) };
    let high = if hits == trials { 1.0 } else { (centre + spread) / (n + Z * Z) };
    (low, high)
}

/// The exact interval for a run that ended on the last of its `hits`, if it had any. It has the
/// chances under which waiting so many `trials` for those hits is neither too quick nor too slow.
fn stopped_interval(hits: u64, trials: u64) -> (f64, f64) {
    if hits == 0 {
        return (0.0, chance_that_gives(1, trials, 1.0 - TAIL));
    }
    let high = if hits == trials { 1.0 } else { chance_that_gives(hits, trials - 1, 1.0 - TAIL) };
    (chance_that_gives(hits, trials, TAIL), high)
}

/// The chance of a hit under which `trials` have at least `hits` with this `probability`.
fn chance_that_gives(hits: u64, trials: u64, probability: f64) -> f64 {
    // A chance that expects this many hits is surely too high.
    let (mut low, mut high) = (0.0, ((2 * hits + 10) as f64 / trials as f64).min(1.0));
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        if binomial_tail(hits, trials, middle) < probability {
            low = middle;
        } else {
            high = middle;
        }
    }
    (low + high) / 2.0
}

/// The probability of at least `hits` in `trials`. Each count of hits is weighed against the likeliest
/// one, outwards from it for as long as the weights matter.
fn binomial_tail(hits: u64, trials: u64, chance: f64) -> f64 {
    const NEGLIGIBLE: f64 = 1e-18;
    let likeliest = (chance * trials as f64) as u64;
    let to_next = |count: u64| (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
    let upwards = (likeliest..trials).scan(1.0, |weight, count| {
        *weight *= to_next(count);
        (*weight > NEGLIGIBLE).then_some((count + 1, *weight))
    });
    let downwards = (0..likeliest).rev().scan(1.0, |weight, count| {
        *weight /= to_next(count);
        (*weight > NEGLIGIBLE).then_some((count, *weight))
    });
    let (mut tail, mut all) = (0.0, 0.0);
    for (count, weight) in downwards.chain([(likeliest, 1.0)]).chain(upwards) {
        all += weight;
        if count >= hits {
            tail += weight;
        }
    }
    tail / all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Exact;
    use crate::testing::rules;
    use crate::{Batch, Goal, Settings};

    #[test]
    fn wilson_intervals_match_the_textbook_values() {
        for (hits, trials, expected) in [
            (81, 263, "0.2553 0.3662"),
            (0, 20, "0.0000 0.1611"),
            (1, 29, "0.0061 0.1718"),
            (20, 20, "0.8389 1.0000"),
        ] {
            let (low, high) = wilson_interval(hits, trials);
            assert_eq!(format!("{low:.4} {high:.4}"), expected);
        }
    }

    #[test]
    fn rare_hits_and_rare_misses_have_the_exact_ends() {
        // Clopper and Pearson's intervals for 1 of 29 and 17 of 20 are 0.0009 to 0.1776, and 0.6211 to 0.9679.
        assert_eq!(format!("{:.4?}", planned_interval(1, 29)), "(0.0009, 0.1718)");
        assert_eq!(format!("{:.4}", planned_interval(17, 20).1), "0.9679");
        assert_eq!(planned_interval(4, 8), wilson_interval(4, 8));
    }

    #[test]
    fn the_interval_covers_any_chance_about_92_times_in_100_or_more() {
        for trials in [20, 100, 1000] {
            let intervals: Vec<_> = (0..=trials).map(|hits| planned_interval(hits, trials)).collect();
            let coverage = |chance: f64| {
                let (mut log_ways, mut covered) = (0.0, 0.0);
                for (hits, &(low, high)) in (0..=trials).zip(&intervals) {
                    let (hits, misses) = (hits as f64, (trials - hits) as f64);
                    if (low..=high).contains(&chance) {
                        covered += (log_ways + hits * chance.ln() + misses * (1.0 - chance).ln()).exp();
                    }
                    log_ways += (misses / (hits + 1.0)).ln();
                }
                covered
            };
            // The coverage is least just outside the end of some interval.
            let chances = intervals.iter().flat_map(|&(low, high)| [low - 1e-12, high + 1e-12]);
            let worst =
                chances.filter(|chance| (0.0..1.0).contains(chance)).map(coverage).fold(1.0, f64::min);
            assert!((0.915..0.95).contains(&worst), "{trials} trials: {worst}");
        }
    }

    #[test]
    fn a_first_hit_has_the_geometric_interval() {
        for trials in [1, 2, 30, 594_295, 10u64.pow(15)] {
            let root = |miss: f64, trials: u64| -(miss.ln() / trials as f64).exp_m1();
            let (low, high) = stopped_interval(1, trials);
            assert!((low / root(0.975, trials) - 1.0).abs() < 1e-9, "{trials}");
            assert!((high / root(0.025, trials - 1) - 1.0).abs() < 1e-9, "{trials}");
        }
    }

    #[test]
    fn later_hits_have_the_ends_of_clopper_and_pearson() {
        // Their interval for 81 of 263 is 0.2527 to 0.3676. The last trial is a hit by the rule, so it
        // does not count towards the upper end.
        assert_eq!(format!("{:.4}", stopped_interval(81, 263).0), "0.2527");
        assert_eq!(format!("{:.4}", stopped_interval(82, 264).1), "0.3676");
    }

    #[test]
    fn a_stopped_run_covers_the_exact_chances() {
        const RUNS: u64 = 1000;
        let rules = rules("4x4", "", "wazir", "b3");
        let exact = Exact::compute(rules, |_| {}).unwrap();
        for &goal in Goal::ALL {
            let run = |seed| {
                let settings = Settings { tours: 1 << 30, until: Some(goal), ..Settings::with(rules, seed) };
                Batch::new(settings).threads(1).kernel(crate::Kernel::Reference).run().unwrap()
            };
            let runs: Vec<Results> = (0..RUNS).map(run).collect();
            for (kind, chance) in
                [(Kind::Complete, exact.complete.chance), (Kind::Perfect, exact.perfect.chance)]
            {
                let intervals = runs.iter().map(|results| results.interval(kind));
                let misses = intervals.filter(|&(low, high)| chance < low || high < chance).count();
                // 50 are allowed, and their standard deviation is 7.
                assert!(misses <= 70, "until {goal}, {kind}: {misses} misses");
                assert!(misses > 0 || kind != goal.least_kind(), "until {goal}, the interval is too wide");
            }
        }
    }
}
