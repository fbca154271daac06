//! Comparing an observed histogram with a simulated one, allowing for the error of both.

use crate::batch::Histogram;

/// Neighbouring lengths are pooled until the smaller sample expects this many tours in each bin.
const LEAST_EXPECTED: f64 = 10.0;

/// The chance of a two-sample chi-square this large, if both come from one distribution.
pub(super) fn chi_square_p(observed: &Histogram, simulated: &Histogram) -> f64 {
    let (n, m) = (observed.tours() as f64, simulated.tours() as f64);
    let least_total = LEAST_EXPECTED * (n + m) / n.min(m);
    let mut bins: Vec<(f64, f64)> = Vec::new();
    let mut open = (0.0, 0.0);
    for length in 0..=observed.longest().max(simulated.longest()) {
        open = (open.0 + observed.count(length) as f64, open.1 + simulated.count(length) as f64);
        if open.0 + open.1 >= least_total {
            bins.push(std::mem::take(&mut open));
        }
    }
    let [_, .., last] = &mut bins[..] else { return 1.0 };
    *last = (last.0 + open.0, last.1 + open.1);
    let statistic: f64 =
        bins.iter().map(|&(a, b)| (a * m - b * n) * (a * m - b * n) / (n * m * (a + b))).sum();
    chi_square_tail(statistic, bins.len() - 1)
}

/// The upper tail of the chi-square distribution, which is a finite sum of Poisson terms.
pub(super) fn chi_square_tail(statistic: f64, degrees: usize) -> f64 {
    let x = statistic / 2.0;
    if x <= 0.0 {
        return 1.0;
    }
    let (first_power, head) = if degrees % 2 == 1 { (0.5, libm::erfc(x.sqrt())) } else { (0.0, 0.0) };
    let term = |power: f64| libm::exp(power * libm::log(x) - x - libm::lgamma(power + 1.0));
    head + (0..degrees / 2).map(|index| term(first_power + index as f64)).sum::<f64>()
}

/// The log-likelihood of `observed` if it is `simulated` with `shift` added to every length.
pub(super) fn log_likelihood(observed: &Histogram, simulated: &Histogram, shift: i32) -> f64 {
    // Half a tour more at every length keeps one that the simulation missed merely very unlikely.
    let all = simulated.tours() as f64;
    let chance = |length: u32| {
        (length.checked_add_signed(-shift).map_or(0, |length| simulated.count(length)) as f64 + 0.5) / all
    };
    observed.rows().map(|(length, tours)| tours as f64 * libm::log(chance(length))).sum()
}

/// How far the sampling error of `simulated` alone can be expected to favour some rival.
pub(super) fn likelihood_allowance(observed: &Histogram, simulated: &Histogram) -> f64 {
    observed.tours() as f64 * simulated.rows().count() as f64 / simulated.tours() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tails_match_the_printed_tables() {
        for (statistic, degrees, tail) in
            [(3.841, 1, 0.05), (9.210, 2, 0.01), (20.515, 5, 0.001), (67.505, 50, 0.05), (77.929, 100, 0.95)]
        {
            assert!((chi_square_tail(statistic, degrees) / tail - 1.0).abs() < 1e-3, "{degrees} degrees");
        }
    }

    #[test]
    fn a_two_by_two_table_matches_hand_arithmetic() {
        // 100 * (30 * 30 - 20 * 20)^2 / 50^4 = 4, on one degree of freedom.
        let [a, b]: [Histogram; 2] = [[(1, 30), (2, 20)], [(1, 20), (2, 30)]].map(Histogram::from_iter);
        assert!((chi_square_p(&a, &b) - 0.0455).abs() < 1e-4);
    }
}
