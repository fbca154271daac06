//! Comparing an observed histogram with a simulated one, allowing for the error of both.

use knight_batch::Histogram;

/// Neighbouring lengths are pooled until the smaller sample expects this many tours in each bin.
const LEAST_EXPECTED: f64 = 10.0;
/// The share of tours at either end that is a tail.
const TAIL: f64 = 0.1;
/// Of the mean of a sample.
const MOST_SKEW: f64 = 0.03;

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

/// The least bound on the chance that any one tail of the lengths has so many of `observed`.
///
/// Of all the tours in a tail, each is observed rather than simulated with a known chance, so
/// Chernoff's bound on the binomial holds at any count, however rare the tail.
pub(super) fn tail_p(observed: &Histogram, simulated: &Histogram) -> f64 {
    let (n, m) = (observed.tours() as f64, simulated.tours() as f64);
    let least_over = |lengths: &mut dyn Iterator<Item = u32>| {
        let (mut a, mut b, mut least) = (0.0, 0.0, 1f64);
        for length in lengths {
            (a, b) = (a + observed.count(length) as f64, b + simulated.count(length) as f64);
            if b > TAIL * m {
                break;
            }
            let surprise = |count: f64, total: f64| {
                if count == 0.0 { 0.0 } else { count * libm::log(count / (a + b) * (n + m) / total) }
            };
            least = least.min(if a * m > b * n { libm::exp(-surprise(a, n) - surprise(b, m)) } else { 1.0 });
        }
        least
    };
    let lengths = 0..=observed.longest().max(simulated.longest());
    least_over(&mut lengths.clone()).min(least_over(&mut lengths.rev()))
}

/// The chance of means this far apart, or 1 if the lengths are too skewed for the normal curve.
pub(super) fn mean_p(observed: &Histogram, simulated: &Histogram) -> f64 {
    let (n, m, mean) = (observed.tours() as f64, simulated.tours() as f64, simulated.mean());
    let moment = |power: f64| {
        simulated
            .rows()
            .map(|(length, tours)| libm::pow(f64::from(length) - mean, power) * tours as f64)
            .sum::<f64>()
            / m
    };
    let variance = moment(2.0);
    if variance == 0.0 || moment(3.0).abs() > MOST_SKEW * variance * (variance * n.min(m)).sqrt() {
        return 1.0;
    }
    libm::erfc((observed.mean() - mean).abs() / (2.0 * variance * (1.0 / n + 1.0 / m)).sqrt())
}

/// The shortest and the longest lengths that so many `tours` are likely to have among them.
pub(super) fn usual_range(simulated: &Histogram, tours: u64) -> (u32, u32) {
    let reach = |mut rows: &mut dyn Iterator<Item = (u32, u64)>| {
        let mut so_far = 0;
        (&mut rows).find(|&(_, count)| {
            so_far += count;
            so_far >= simulated.tours() / (tours + 1)
        })
    };
    let [low, high] = [reach(&mut simulated.rows()), reach(&mut simulated.rows().rev())]
        .map(|row| row.map_or(0, |row| row.0));
    (low, high)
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

/// How far the sampling error of `simulated` alone could favour some rival. That error is a multiple
/// of a chi-square, which exceeds this bound of Laurent and Massart's with a chance under e^-10.
pub(super) fn likelihood_allowance(observed: &Histogram, simulated: &Histogram) -> f64 {
    let lengths = simulated.rows().count() as f64;
    let chi_square = lengths + 2.0 * (10.0 * lengths).sqrt() + 20.0;
    chi_square * observed.tours() as f64 / (2.0 * simulated.tours() as f64)
}
