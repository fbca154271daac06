//! Numbers as the reports spell them.

use crate::batch::{Results, Summary, wilson_interval};

/// `digits` significant digits: in plain decimals near 1, and with an exponent far from it.
pub(crate) fn significant(figure: f64, digits: usize) -> String {
    let scientific = format!("{figure:.*e}", digits - 1);
    let exponent: i32 = scientific.rsplit('e').next().and_then(|exponent| exponent.parse().ok()).unwrap_or(0);
    match usize::try_from(digits as i32 - 1 - exponent) {
        _ if figure == 0.0 => "0".into(),
        Ok(decimals) if exponent >= -4 => format!("{figure:.decimals$}"),
        _ => scientific,
    }
}

/// With commas between the thousands.
pub(crate) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// The lines of the summary, as labels and values.
pub(super) fn summary_lines(results: &Results) -> Vec<(&'static str, String)> {
    let tours = results.tours();
    let mut lines = vec![("Tours", tours.to_string())];
    let Some(summary) = Summary::of(&results.tally.histogram) else { return lines };
    let end = |chance: f64| if chance == 1.0 { "1".into() } else { significant(chance, 6) };
    let with_interval = |hits| {
        let (low, high) = wilson_interval(hits, tours);
        format!("{hits} (95% interval for the chance: {} to {})", end(low), end(high))
    };
    let six_decimals = |figure: Option<f64>| figure.map_or("n/a".into(), |figure| format!("{figure:.6}"));
    lines.extend([
        (
            "Mean length",
            format!("{:.6} (standard error {})", summary.mean, six_decimals(summary.standard_error())),
        ),
        ("Standard deviation", six_decimals(summary.deviation)),
        ("Shortest", summary.shortest.to_string()),
        ("Median", summary.median.to_string()),
        ("Longest", summary.longest.to_string()),
        ("Complete tours", with_interval(results.complete_tours())),
        ("Perfect tours", with_interval(results.perfect_tours())),
    ]);
    if let Some(goal) = results.settings.until {
        let outcome = if results.met_goal() {
            format!("found at tour {tours}")
        } else {
            format!("not found by tour {tours}")
        };
        lines.push(("Until", format!("a {} tour was {outcome}", goal.name())));
    }
    lines
}

/// With at least three significant digits, because the rarest lengths are the interesting ones.
pub(super) fn percent(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole as f64;
    if percent >= 0.01 { format!("{percent:.4}%") } else { format!("{percent:.2e}%") }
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
    fn thousands_are_grouped() {
        assert_eq!([999, 1000, 1_002_030].map(grouped), ["999", "1,000", "1,002,030"]);
    }
}
