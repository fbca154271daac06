//! Numbers as people type them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use knight_batch::{Error, Settings};

/// A count of tours or a tour's number: `1000`, `1_000`, `1,000`, `1e3`, `2.5e6`, `10k` or `10M`.
pub fn count(text: &str) -> Result<u64, Error> {
    whole_number(text.trim()).filter(|tours| (1..=Settings::MAX_TOURS).contains(tours)).ok_or_else(|| {
        Error::invalid(
            "a count",
            text,
            "a whole number from 1 to 10^15, such as 1000, 1_000_000, 1,000,000, 2.5e6, 10k or 10M",
        )
    })
}

/// Bytes, from `500M`, `1.5G` or `16GiB`. As for Slurm, a G is 1024 M.
pub fn memory(text: &str) -> Result<u64, Error> {
    let upper = text.trim().to_uppercase();
    let short = upper.trim_end_matches('B').trim_end_matches('I');
    let bytes = [('M', 20), ('G', 30), ('T', 40)].into_iter().find_map(|(unit, bits)| {
        Some(short.strip_suffix(unit)?.trim().parse::<f64>().ok()? * (1u64 << bits) as f64)
    });
    let bytes = bytes.filter(|bytes| ((32u64 << 20) as f64..=(64u64 << 40) as f64).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or_else(|| {
        Error::invalid("a size", text, "a size from 32M to 64T, with its unit, such as 500M or 16G")
    })
}

pub fn seed(text: &str) -> Result<u64, Error> {
    let trimmed = text.trim();
    let seed = match trimmed.strip_prefix("0x").or(trimmed.strip_prefix("0X")) {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => trimmed.parse(),
    };
    seed.map_err(|_| {
        Error::invalid(
            "a seed",
            text,
            format!("a whole number from 0 to {}, in decimal or as 0x hex", u64::MAX),
        )
    })
}

pub fn number_in<Number>(range: RangeInclusive<Number>) -> impl Fn(&str) -> Result<Number, Error> + Clone
where
    Number: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        let kind = if "0.5".parse::<Number>().is_ok() { "number" } else { "whole number" };
        number.ok_or_else(|| {
            Error::invalid("a number", text, format!("a {kind} from {} to {}", range.start(), range.end()))
        })
    }
}

/// Works in integers throughout, so that `1.1e15` is exact and `1.5` is refused.
fn whole_number(text: &str) -> Option<u64> {
    let suffixes = [(['k', 'K'], 3), (['m', 'M'], 6), (['g', 'G'], 9), (['t', 'T'], 12)];
    let suffixed = suffixes.iter().find_map(|&(letters, power)| Some((text.strip_suffix(letters)?, power)));
    let (mantissa, power) = match (suffixed, text.split_once(['e', 'E'])) {
        (Some(scaled), _) => scaled,
        (None, Some((mantissa, power))) => (mantissa, power.parse::<u32>().ok()?),
        // "1.000" is one to some readers and a thousand to others.
        (None, None) if text.contains('.') => return None,
        (None, None) => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    // Commas only in threes: "2,5e6" means 2.5e6 in much of the world, never 25e6.
    if whole.is_empty()
        || whole.starts_with([',', '_'])
        || whole.split(',').skip(1).any(|group| group.len() != 3)
    {
        return None;
    }
    let digits = whole.replace([',', '_'], "") + fraction;
    let scale = 10u64.checked_pow(power.checked_sub(fraction.len().try_into().ok()?)?)?;
    digits.parse::<u64>().ok()?.checked_mul(scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in ["2500000", "2_500_000", "2,500,000", "2.5e6", "2.50E+6", "2500k", "2.5M", "0.0025G"] {
            assert_eq!(count(text).unwrap(), 2_500_000, "{text}");
        }
        assert_eq!(count("1e15").unwrap(), Settings::MAX_TOURS);
    }

    #[test]
    fn fractions_ambiguities_and_overflows_are_refused() {
        for text in [
            "",
            "0",
            "-1",
            "1.5",
            "1.000",
            "2,5e6",
            "1,00",
            "1.2345k",
            "1e16",
            "1e99",
            "1e-3",
            "k",
            "1000000000000001",
            "inf",
            "1e3k",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_seed_is_any_u64() {
        assert_eq!(seed("0x2A").unwrap(), 42);
        assert_eq!(seed("18446744073709551615").unwrap(), u64::MAX);
        assert!(seed("18446744073709551616").is_err());
    }
}
