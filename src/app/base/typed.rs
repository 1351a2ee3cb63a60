//! Generations and positions, as the user types them.

use anyhow::{Context as _, anyhow, bail, ensure};

use crate::board::{grouped, parse_count};
use crate::geometry::{Point, Rect};

/// A number such as `1000`, `1e12` or `2^40`.
pub fn typed_count(text: &str) -> anyhow::Result<u128> {
    Ok(parse_count(&without_superscripts(text))?)
}

/// A generation's number, or with a sign its distance from `now`.
pub fn typed_generation(text: &str, now: u128) -> anyhow::Result<u128> {
    let text = text.trim();
    if let Some(distance) = text.strip_prefix('+') {
        now.checked_add(typed_count(distance)?)
            .context("the largest generation is 2^128 - 1")
    } else if let Some(distance) = text.strip_prefix(['-', '−']) {
        now.checked_sub(typed_count(distance)?)
            .with_context(|| format!("the board is only at generation {}", grouped(now)))
    } else {
        typed_count(text)
    }
}

/// A cell, such as `120 -45`, `120,-45` or `(1,000, 2^40)`.
pub fn typed_position(text: &str) -> anyhow::Result<Point> {
    let text = text.trim().trim_start_matches('(').trim_end_matches(')');
    // With a blank between the two numbers, a comma within one marks its thousands.
    let mut numbers: Vec<&str> = text.split_whitespace().collect();
    if numbers.len() == 1 {
        numbers = text.split(',').collect();
    }
    numbers.retain(|&number| number != ",");
    let [x, y] = numbers[..] else {
        bail!("expected two numbers, x and y, such as 120, -45");
    };
    let point = Point::new(coordinate(x.trim_end_matches(','))?, coordinate(y)?);
    ensure!(
        Rect::UNIVERSE.contains(point),
        "that is beyond the coordinate limit of ±2^120"
    );
    Ok(point)
}

fn coordinate(text: &str) -> anyhow::Result<i128> {
    let (sign, digits) = match text.strip_prefix(['-', '−']) {
        Some(digits) => (-1, digits),
        None => (1, text.trim_start_matches('+')),
    };
    let size = typed_count(digits)
        .map_err(|_| anyhow!("expected whole numbers within ±2^120, such as -45, 1e6 or 2^30"))?;
    Ok(sign * i128::try_from(size).unwrap_or(i128::MAX))
}

/// Where `^` is a dead key, Linux turns it and the next digit into a superscript: `2⁴0` for `2^40`.
fn without_superscripts(text: &str) -> String {
    const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut plain = String::new();
    for letter in text.chars() {
        match SUPERSCRIPTS
            .iter()
            .position(|&superscript| superscript == letter)
        {
            Some(digit) if plain.contains('^') => plain += &digit.to_string(),
            Some(digit) => plain += &format!("^{digit}"),
            None => plain.push(letter),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_understood_however_the_keyboard_wrote_it() {
        for text in ["2^40", "2⁴0", "2⁴⁰"] {
            assert_eq!(typed_count(text).ok(), Some(1 << 40), "{text}");
        }
    }

    #[test]
    fn a_sign_counts_from_the_present_generation() {
        for (text, generation) in [
            ("1000", Some(1000)),
            ("+1000", Some(1060)),
            (" + 1e3", Some(1060)),
            ("-60", Some(0)),
            ("-61", None),
            ("+", None),
            ("+-1", None),
            (&format!("+{}", u128::MAX), None),
        ] {
            assert_eq!(typed_generation(text, 60).ok(), generation, "{text}");
        }
    }

    #[test]
    fn a_position_is_two_numbers_however_they_are_parted() {
        for (text, x, y) in [
            ("120 -45", 120, -45),
            ("120,-45", 120, -45),
            ("100,200", 100, 200),
            ("(−3 , +4)", -3, 4),
            ("1,000, -2,000", 1000, -2000),
            ("2^100 -1e3", 1 << 100, -1000),
        ] {
            assert_eq!(typed_position(text).ok(), Some(Point::new(x, y)), "{text}");
        }
        for text in [
            "",
            "7",
            "1,000,000",
            "1 2 3",
            "1.5 2",
            "2^120 0",
            "0 -2^127",
        ] {
            assert!(typed_position(text).is_err(), "{text}");
        }
    }
}
