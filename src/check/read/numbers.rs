//! The numbers of one line, with their thousands separators, decimals and percent signs.

use super::text::digit_runs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Number {
    Whole(u64),
    /// `1.234`: a thousand and more among whole numbers, and a decimal among decimals.
    Dotted(u64),
    /// A percentage or a decimal, which is never a length or a count.
    Fraction,
}

/// The first `most` numbers of a line.
pub(super) fn numbers(line: &str, spaced_thousands: bool, most: usize) -> Vec<Number> {
    // In CSV, commas outside quotes part the fields. Elsewhere they are inside numbers.
    let unquoted = || line.split('"').step_by(2);
    let is_csv = unquoted().all(|part| !part.contains([';', '\t', '|', ':']))
        && (line.contains('"')
            || !line.trim().trim_end_matches([' ', '%', '#', '*']).contains(char::is_whitespace))
        && unquoted().any(|part| part.contains(','));
    let mut numbers = Vec::new();
    let mut runs = digit_runs(line).peekable();
    let (mut is_quoted, mut scanned) = (false, 0);
    while let Some(mut span) = runs.next().filter(|_| numbers.len() < most) {
        is_quoted ^= line[scanned..span.start].matches('"').count() % 2 == 1;
        let (mut groups, mut marks, mut are_thousands) =
            (1, String::new(), span.len() <= 3 && !line[span.clone()].starts_with('0'));
        while let Some(next) = runs.next_if(|next| match &line[span.end..next.start] {
            "." => true,
            "," => !is_csv || is_quoted,
            "'" | "’" | "_" | "\u{a0}" | "\u{202f}" | "\u{2009}" => next.len() == 3,
            " " => (spaced_thousands || is_quoted) && next.len() == 3 && are_thousands,
            gap => matches!(gap, "e" | "e-" | "e+" | "E" | "E-" | "E+"),
        }) {
            are_thousands &= next.len() == 3;
            marks += &line[span.end..next.start];
            (groups, span.end) = (groups + 1, next.end);
        }
        scanned = span.end;
        let text = &line[span.clone()];
        let value = |digits: &str| {
            digits
                .bytes()
                .filter(u8::is_ascii_digit)
                .fold(0u64, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
        };
        let is_mixed = marks.contains(['e', 'E']) || marks.contains('.') && marks.contains(',');
        if let Some(whole) = exactly_whole(text) {
            numbers.push(Number::Whole(whole));
            continue;
        }
        numbers.push(match text.split_once('.') {
            _ if is_mixed
                || line[span.end..].trim_start().starts_with('%')
                || line[..span.start].ends_with(" .") =>
            {
                Number::Fraction
            }
            _ if groups == 1 => Number::Whole(value(text)),
            _ if are_thousands && marks == "." => Number::Dotted(value(text)),
            _ if are_thousands => Number::Whole(value(text)),
            Some((whole, zeros)) if value(zeros) == 0 && groups == 2 => Number::Whole(value(whole)),
            _ => Number::Fraction,
        });
    }
    numbers
}

/// A whole number written like `1.200e+01`, unless it has too few digits to be sure of: a
/// spreadsheet's `1.23E+09` has been rounded.
pub(super) fn exactly_whole(text: &str) -> Option<u64> {
    let (mantissa, power) = text.split_once(['e', 'E'])?;
    let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (digits, zeros) = decimals.split_at_checked(power.parse().ok()?)?;
    zeros.bytes().all(|digit| digit == b'0').then(|| format!("{units}{digits}").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::Number::{Dotted, Fraction, Whole};
    use super::*;

    #[test]
    fn a_comma_parts_fields_in_csv_and_groups_digits_elsewhere() {
        for (line, expected) in [
            ("8.000e+00 1.230e+02 1.23E+09", &[Whole(8), Whole(123), Fraction][..]),
            ("8,123", &[Whole(8), Whole(123)]),
            ("8,123,0.000123", &[Whole(8), Whole(123), Fraction]),
            ("8,\"1,234\",\"12,3 %\"", &[Whole(8), Whole(1234), Fraction]),
            ("8, 123", &[Whole(8), Whole(123)]),
            ("8:1,234,567", &[Whole(8), Whole(1_234_567)]),
            ("8;1.234;0,012", &[Whole(8), Dotted(1234), Fraction]),
            ("We saw 1'234 tours with 8 moves.", &[Whole(1234), Whole(8)]),
            ("8.0\t1.2e-05", &[Whole(8), Fraction]),
        ] {
            assert_eq!(numbers(line, false, 9), expected, "{line}");
        }
    }
}
