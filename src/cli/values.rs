//! The values of options, as people type them.

use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::board::parse_count;
use crate::engine::{ENGINE_LABELS, EngineKind, Resources};
use crate::geometry::{COORDINATE_LIMIT, Point, Rect};

/// Two such numbers still add up within 64 bits.
const MAX_SOUP_COUNT: u128 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// `512x256`, or `512` for a square.
pub fn size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(Size {
        width: side(width.trim())?,
        height: side(height.trim())?,
    })
}

/// `1,-2`, to the right and down.
pub fn offset(text: &str) -> Result<Point, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(x, y)| Some(Point::new(number(x)?, number(y)?)))
        .ok_or("expected two whole numbers, such as 1,-2")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim().parse().ok();
    number
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds, such as 60 or 0.5")
}

/// A side that is too long for any soup or picture is left for those to refuse.
fn side(digits: &str) -> Result<u32, &'static str> {
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_zero = digits.bytes().all(|byte| byte == b'0');
    if !is_number || is_zero {
        return Err("expected a width and height of at least 1, such as 512x256");
    }
    Ok(digits.parse().unwrap_or(u32::MAX))
}

/// `-20,-10,64,40`: left, top, width and height.
pub fn area(text: &str) -> Result<Rect, &'static str> {
    const EXPECTED: &str = "expected left, top, width and height, such as -20,-10,64,40";
    let mut numbers = Vec::new();
    for part in text.split(',') {
        match part.trim().parse() {
            Ok(number) if (-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(&number) => {
                numbers.push(number)
            }
            _ => return Err(EXPECTED),
        }
    }
    match numbers[..] {
        [x, y, width, height] if width > 0 && height > 0 => Ok(Rect::new(x, y, width, height)),
        _ => Err(EXPECTED),
    }
}

/// A soup's number, or a number of soups.
pub fn soup_count(text: &str) -> Result<u64, String> {
    match parse_count(text) {
        Ok(count) if count <= MAX_SOUP_COUNT => Ok(count as u64),
        Ok(_) => Err("the most is 1e18".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

impl ValueEnum for EngineKind {
    fn value_variants<'a>() -> &'a [Self] {
        static KINDS: LazyLock<Vec<EngineKind>> =
            LazyLock::new(|| ENGINE_LABELS.iter().map(|label| label.kind).collect());
        &KINDS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let label = self.label();
        Some(PossibleValue::new(label.name).help(label.purpose))
    }
}

/// What `--threads` asks for, or else one for each core.
pub fn threads(asked: Option<NonZero<u16>>) -> usize {
    match asked {
        Some(threads) => threads.get().into(),
        None => Resources::default().threads,
    }
}

/// `0.35` or `35%`.
pub fn density(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.trim().parse(),
    };
    match share {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err("expected a share from 0 to 1, such as 0.35 or 35%"),
    }
}

/// Bytes, from `4GiB`, `1.5G` or `500MB`. Only the units with an `i` are powers of 1,024.
pub fn memory(text: &str) -> Result<u64, &'static str> {
    match parse_size::parse_size(text) {
        Ok(bytes @ 1..) => Ok(bytes),
        _ => Err("expected an amount such as 512MiB or 4GiB"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_read_in_binary_and_decimal_units() {
        assert_eq!(memory("4GiB"), Ok(4 << 30));
        assert_eq!(memory("1.5g"), Ok(1_500_000_000));
        assert_eq!(memory("500 MB"), Ok(500_000_000));
        assert_eq!(memory("4096"), Ok(4096));
        for text in ["", "GiB", "-1G", "0", "4 gallons", "1,5G", "nan"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_has_two_sides_of_at_least_one() {
        for (text, width, height) in [("3x4", 3, 4), ("3 X 4", 3, 4), ("7", 7, 7)] {
            assert_eq!(size(text), Ok(Size { width, height }));
        }
        for text in ["", "0x4", "3x", "-3x4", "3x4x5", "1.5x2"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_density_is_a_share_or_a_percentage() {
        assert_eq!(density("0.25"), Ok(0.25));
        assert_eq!(density("25%"), Ok(0.25));
        assert_eq!(density("1"), Ok(1.0));
        for text in ["35", "-0.1", "NaN", "0,35"] {
            assert!(density(text).is_err(), "{text}");
        }
    }
}
