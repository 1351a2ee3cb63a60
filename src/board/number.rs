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
    let sign = &text[..text.len() - digits.len()];
    let mut result = sign.to_owned();
    for (index, digit) in digits.chars().enumerate() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// A number with its noun: "1 cell", "1,200 cells".
pub fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = grouped(number);
    let plural = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{plural}")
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
    if let Some((base, exponent)) = text.split_once('^') {
        power(parse_whole(base)?, parse_whole(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        parse_scientific(mantissa, exponent)
    } else {
        parse_whole(text)
    }
}

/// Reads `2.5e3` as 25 × 10², so that no digit is lost to floating point.
fn parse_scientific(mantissa: &str, exponent: &str) -> Result<u128, CountError> {
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let units = if units.trim().is_empty() && !fraction.is_empty() {
        0
    } else {
        parse_whole(units)?
    };
    let fraction = fraction.replace(['_', ' '], "");
    if !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(CountError::Malformed);
    }
    let fraction = fraction.trim_end_matches('0');
    let exponent = parse_whole(exponent.trim_start_matches('+'))?;
    let Some(zeros) = exponent.checked_sub(fraction.len() as u128) else {
        return Err(CountError::Malformed);
    };
    let scale = power(10, zeros)?;
    let digits = parse_whole(&format!("{units}{fraction}"))?;
    digits.checked_mul(scale).ok_or(CountError::TooLarge)
}

/// Separators must mark thousands, so that a decimal comma is never misread.
fn parse_whole(text: &str) -> Result<u128, CountError> {
    let mut digits = String::new();
    for group in text.trim().split([',', '_', ' ']) {
        let is_number = !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
        let is_first = digits.is_empty();
        if !is_number || (!is_first && group.len() != 3) {
            return Err(CountError::Malformed);
        }
        digits += group;
    }
    digits.parse().map_err(|_| CountError::TooLarge)
}

fn power(base: u128, exponent: u128) -> Result<u128, CountError> {
    let exponent = u32::try_from(exponent).map_err(|_| CountError::TooLarge)?;
    base.checked_pow(exponent).ok_or(CountError::TooLarge)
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
            (".5e3", 500),
            ("2.5 e3", 2500),
            ("1.000_001e9", 1_000_001_000),
            ("1.000 001e9", 1_000_001_000),
            ("1,000.5e3", 1_000_500),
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
        for text in ["1.000,500e9", "1,00.5e1", ".e3"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed), "{text}");
        }
        for text in ["2^128", "1e39", "4e38", "9^99999999999"] {
            assert_eq!(parse_count(text), Err(CountError::TooLarge), "{text}");
        }
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(grouped(0), "0");
        assert_eq!(grouped(-123), "-123");
        assert_eq!(grouped(-1234), "-1,234");
        assert_eq!(grouped(1_000_000), "1,000,000");
        assert_eq!(counted(1, "cell"), "1 cell");
        assert_eq!(counted(1200, "cell"), "1,200 cells");
    }
}
