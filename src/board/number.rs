//! Large counts as people type and read them.

use std::fmt;

use num_bigint::BigUint;

/// An exact number of cells. It can pass `u128`, since coordinates are wide.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Population(pub(super) BigUint);

impl Population {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    pub(crate) fn to_f64(&self) -> f64 {
        num_traits::ToPrimitive::to_f64(&self.0).unwrap_or(f64::MAX)
    }
}

impl fmt::Display for Population {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Writes an integer with a comma between thousands.
pub fn grouped(number: impl fmt::Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (at, digit) in digits.chars().enumerate() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// A number with its noun: "1 cell", "1,200 cells".
pub fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("expected a whole number such as 1000, 1,000, 1e6 or 2^30")]
    Malformed,
    #[error("the largest generation is 2^128 - 1")]
    TooLarge,
}

/// Reads a number of generations: `1000`, `1,000`, `1e6`, `2.5e3` or `2^30`.
pub fn parse_count(text: &str) -> Result<u128, CountError> {
    let power = |base: u128, exponent: u128| {
        u32::try_from(exponent)
            .ok()
            .and_then(|exponent| base.checked_pow(exponent))
            .ok_or(CountError::TooLarge)
    };
    if let Some((base, exponent)) = text.split_once('^') {
        return power(whole(base)?, whole(exponent)?);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return whole(text);
    };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = whole(exponent.trim_start_matches('+'))?.checked_sub(fraction.len() as u128);
    let scale = power(10, exponent.ok_or(CountError::Malformed)?)?;
    whole(&format!("{units}{fraction}"))?
        .checked_mul(scale)
        .ok_or(CountError::TooLarge)
}

/// Separators must mark thousands, so that a decimal comma is never misread.
fn whole(text: &str) -> Result<u128, CountError> {
    let groups: Vec<&str> = text.trim().split([',', '_', ' ']).collect();
    let is_digits =
        |group: &&str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    if !groups.iter().all(is_digits) || groups[1..].iter().any(|group| group.len() != 3) {
        return Err(CountError::Malformed);
    }
    groups.concat().parse().map_err(|_| CountError::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_every_spelling() {
        for (text, count) in [
            ("1000", 1000),
            ("1,000", 1000),
            ("1e6", 1_000_000),
            ("2.5e3", 2500),
            (" 2^100", 1 << 100),
        ] {
            assert_eq!(parse_count(text), Ok(count), "{text}");
        }
    }

    #[test]
    fn doubtful_counts_are_refused() {
        for text in ["", "-1", "1,5", "1.5", "1.25e1", "e3", "2^", "ten"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed), "{text}");
        }
        for text in ["2^128", "1e39", "4e38", "9^99999999999"] {
            assert_eq!(parse_count(text), Err(CountError::TooLarge), "{text}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [
                grouped(0),
                grouped(-123),
                grouped(-1234),
                grouped(1_000_000)
            ],
            ["0", "-123", "-1,234", "1,000,000"]
        );
        assert_eq!(
            [counted(1, "cell"), counted(1200, "cell")],
            ["1 cell", "1,200 cells"]
        );
    }
}
