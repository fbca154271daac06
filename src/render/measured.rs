//! A figure on a page, which has no more digits than its error supports.

use std::fmt;

use super::numbers::{grouped, significant, with_decimals};

/// A figure with no error is shown to this many places, less any zeros at its end.
const EXACT_DECIMALS: usize = 2;
/// A share stands beside its counts, where 30% for 1 of 4 would look wrong. With this error it keeps whole percents.
const MOST_ERROR_OF_SHARE: f64 = 0.05;

/// A figure that is not negative. It is displayed down to the first digit of its error, or to the second if the
/// first is 1.
///
/// ```
/// use knight_batch::render::Measured;
///
/// let mean = Measured { value: 36.058, error: 0.305513 };
/// assert_eq!(format!("{mean} ± {}", mean.with_value(mean.error)), "36.1 ± 0.3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    /// The figure itself.
    pub value: f64,
    /// Its standard error, which is 0 if it has none.
    pub error: f64,
}

/// The power of ten of a positive figure's first digit.
fn first_place(figure: f64) -> i32 {
    libm::log10(figure).floor() as i32
}

impl Measured {
    /// The share of all the `tours` that some `part` of them is. It has an error only if they are a sample, and
    /// never so large a one that whole percents would be rounded away.
    pub fn share(part: u64, tours: u64, is_sample: bool) -> Self {
        let value = part as f64 / tours as f64;
        let error = if is_sample { (value * (1.0 - value) / tours as f64).sqrt() } else { 0.0 };
        Self { value, error: error.min(MOST_ERROR_OF_SHARE) }
    }

    /// The same in another unit, such as a hundred times as large for a percentage.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self { value: factor * self.value, error: factor * self.error }
    }

    /// Another `value` to the same place, such as the error itself.
    #[must_use]
    pub fn with_value(self, value: f64) -> Self {
        Self { value, ..self }
    }
}

impl fmt::Display for Measured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, error } = *self;
        if error == 0.0 || value == 0.0 {
            let places = with_decimals(value, EXACT_DECIMALS, grouped);
            return f.write_str(places.trim_end_matches('0').trim_end_matches('.'));
        }
        // Half of the error begins one place further down just when the error begins with 1.
        let last_place = first_place(error / 2.0);
        let unit = libm::exp10(last_place.into());
        f.write_str(&if value < unit.clamp(1e-4, 1.0) {
            // What is small but not 0 keeps a digit.
            significant(value, (first_place(value) - last_place + 1).max(1) as usize)
        } else if last_place < 0 {
            with_decimals(value, last_place.unsigned_abs() as usize, grouped)
        } else {
            grouped(((value / unit).round() * unit).round() as u64)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_ends_where_its_error_begins() {
        for (value, error, expected) in [
            (36.278_91, 0.000_31, "36.2789 0.0003"),
            (36.058, 0.123, "36.06 0.12"),
            (3212.4, 2.34, "3,212 2"),
            (25_361.7, 61.0, "25,360 60"),
            (44_343.0, 112.0, "44,340 110"),
            (99.96, 0.5, "100.0 0.5"),
            (5.062e-7, 2.25e-8, "5.1e-7 2e-8"),
            (2.53e-5, 0.001_4, "3e-5 0.0014"),
            (0.0, 0.001, "0 0.0010"),
        ] {
            let figure = Measured { value, error };
            assert_eq!(format!("{figure} {}", figure.with_value(error)), expected);
        }
    }

    #[test]
    fn a_share_of_few_tours_keeps_whole_percents() {
        let percents = [(1, 4), (1, 3), (49, 1000)]
            .map(|(part, all)| Measured::share(part, all, true).times(100.0).to_string());
        assert_eq!(percents, ["25", "33", "4.9"]);
    }

    #[test]
    fn a_figure_without_an_error_has_no_idle_zeros() {
        let spelled = [0.0, 60.0, 2500.0, 63.937_5].map(|value| Measured { value, error: 0.0 }.to_string());
        assert_eq!(spelled, ["0", "60", "2,500", "63.94"]);
    }
}
