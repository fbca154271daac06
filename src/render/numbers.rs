//! Numbers as the reports spell them.

/// `digits` significant digits: in plain decimals near 1, and with an exponent far from it.
pub fn significant(figure: f64, digits: usize) -> String {
    let scientific = format!("{figure:.*e}", digits.saturating_sub(1));
    let exponent: i32 = scientific.rsplit('e').next().and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
    if figure == 0.0 {
        return "0".into();
    }
    match usize::try_from(digits as i32 - 1 - exponent) {
        Ok(decimals) if exponent >= -4 => format!("{figure:.decimals$}"),
        _ => scientific,
    }
}

/// A whole number, with commas between the thousands.
pub fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// A count and its noun: "1 tour", "1,000 tours".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A figure that is not negative, with its whole part as `spell` writes it.
pub(crate) fn with_decimals(figure: f64, decimals: usize, spell: impl Fn(u64) -> String) -> String {
    let fraction = format!("{:.decimals$}", figure.fract());
    // The fraction may round up to 1.
    spell(figure as u64 + u64::from(fraction.starts_with('1'))) + &fraction[1..]
}

/// `part` of `whole`, with at least three significant digits, because the rarest lengths are the interesting ones.
pub fn percent(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole as f64;
    if percent >= 0.01 || part == 0 { format!("{percent:.4}%") } else { format!("{percent:.2e}%") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn significant_digits_survive_every_magnitude() {
        for (figure, expected) in [
            (0.0, "0"),
            (1.0, "1.000"),
            (0.99996, "1.000"),
            (0.003_826_9, "0.003827"),
            (5.21e-7, "5.210e-7"),
            (1728.0, "1728"),
            (1.224e15, "1.224e15"),
        ] {
            assert_eq!(significant(figure, 4), expected);
        }
    }

    #[test]
    fn a_rare_share_is_never_shown_as_zero() {
        assert_eq!([percent(1, 1000), percent(54, 100_000_000)], ["0.1000%", "5.40e-5%"]);
    }

    #[test]
    fn decimals_are_the_standard_librarys() {
        for figure in [0.0, 0.000_000_5, 36.058, 0.999_999_7, 999.999_999_9, 123_456.789_012_5] {
            assert_eq!(with_decimals(figure, 6, |whole| whole.to_string()), format!("{figure:.6}"));
        }
        assert_eq!(with_decimals(999.96, 1, grouped), "1,000.0");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([999, 1000, 1_002_030].map(grouped), ["999", "1,000", "1,002,030"]);
    }
}
