//! The figures of a report. They use integers, `+ - * /` and `sqrt` only, which give the same
//! bits on every CPU.

use crate::histogram::Histogram;

/// The figures at the top of a report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many tours were run.
    pub tours: u64,
    /// The mean length.
    pub mean: f64,
    /// The standard deviation of the lengths. It divides by n - 1, so one tour has none.
    pub deviation: Option<f64>,
    /// The least length.
    pub shortest: u32,
    /// The lower median of the lengths.
    pub median: u32,
    /// The greatest length.
    pub longest: u32,
    /// Whether the tours are a random sample. Otherwise they are all that there is, and have no error.
    pub is_sample: bool,
}

impl Summary {
    /// `None` if there are no tours.
    pub(crate) fn of(histogram: &Histogram, is_sample: bool) -> Option<Self> {
        let (shortest, _) = histogram.rows().next()?;
        let tours = histogram.tours();
        let mut so_far = 0;
        let (median, _) = histogram.rows().find(|&(_, count)| {
            so_far += count;
            so_far >= tours.div_ceil(2)
        })?;

        // The textbook n * sum(x^2) would overflow at the limits. Squares about the whole part of
        // the mean stay below 10^31, and the correction is exact up to its last division.
        let (n, total) = (u128::from(tours), histogram.total_length());
        let (whole, excess) = (total / n, total % n);
        let about_whole: u128 = histogram
            .rows()
            .map(|(length, count)| u128::from(length).abs_diff(whole).pow(2) * u128::from(count))
            .sum();
        let about_mean = (about_whole - excess * excess / n) as f64 - (excess * excess % n) as f64 / n as f64;
        let deviation = (tours > 1).then(|| (about_mean / (tours - 1) as f64).sqrt());
        Some(Self {
            tours,
            mean: histogram.mean(),
            deviation,
            shortest,
            median,
            longest: histogram.longest(),
            is_sample,
        })
    }

    /// The standard error of the mean, if the tours are a sample of more than one.
    pub fn standard_error(&self) -> Option<f64> {
        self.is_sample.then_some(self.deviation? / (self.tours as f64).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(rows: &[(u32, u64)]) -> Summary {
        Summary::of(&rows.iter().copied().collect(), true).unwrap()
    }

    #[test]
    fn a_small_sample_matches_hand_arithmetic() {
        let summary = summary(&[(1, 1), (2, 1), (4, 1), (7, 1)]);
        assert_eq!((summary.mean, summary.median, summary.deviation), (3.5, 2, Some(7f64.sqrt())));
    }

    #[test]
    fn one_tour_has_no_deviation() {
        assert_eq!(summary(&[(29, 1)]).deviation, None);
    }

    #[test]
    fn sums_are_exact_at_the_limits() {
        let half = 500_000_000_000_000;
        assert!((summary(&[(1, half), (1_000_000, half)]).deviation.unwrap() - 499_999.5).abs() < 1e-6);
        let nearly_constant = summary(&[(999_999, 1), (1_000_000, 2 * half - 1)]).deviation.unwrap();
        assert!((nearly_constant / 1e-15f64.sqrt() - 1.0).abs() < 1e-9);
    }
}
