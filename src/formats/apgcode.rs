//! Apgcodes, Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the `_` come strips five rows high. A base-32 digit is one column, with its lowest bit on
//! top; `w`, `x` and `y` skip columns, and `z` starts the next strip. Each further `_` starts
//! another bit plane.

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::ReadError;
use super::lines::{Line, after, is_blank};
use crate::board::{MAX_PLANES, Pattern};
use crate::geometry::Point;

const STRIP_HEIGHT: i128 = 5;

/// The words of a line, where a web address counts as several.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The number in a code's prefix, and what follows its `_`.
fn parts<'a>(word: &'a str, kinds: &[&str]) -> Option<(u64, &'a str)> {
    let (number, body) = kinds
        .iter()
        .find_map(|kind| after(word, kind))?
        .split_once('_')?;
    Some((number.parse().ok()?, body)).filter(|_| !body.is_empty())
}

fn body(word: &str) -> Option<&str> {
    parts(word, &["xs", "xp", "xq"]).map(|(_, body)| body)
}

/// Catagolue also names things that it cannot draw.
fn is_without_cells(text: &str) -> bool {
    let has_prefix =
        parts(text, &["yl"]).is_some() || text.starts_with("zz_") || text.starts_with("ov_");
    (has_prefix || text == "PATHOLOGICAL") && !text.contains(is_blank)
}

pub fn is_in(text: &str) -> bool {
    words(text).any(|word| body(word).is_some()) || is_without_cells(text)
}

pub fn read(line: &Line, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let text = line.text();
    let Some((code, body)) = words(text).find_map(|word| Some((word, body(word)?))) else {
        return Err(line.error("this kind of apgcode holds no cells; only xs, xp and xq codes do"));
    };
    if code != text {
        draft.warn(line, "only the first apgcode on this line was read");
    }
    // Catagolue's address for an object ends in its rule.
    if let Some(rule) = text
        .split_once(&format!("{code}/"))
        .and_then(|(_, rest)| rest.split([' ', '/', ')']).next())
    {
        draft.set_rule(line, rule)?;
    }
    let mut canvas = Canvas::default();
    for (bit, plane) in body.split('_').enumerate() {
        if bit >= MAX_PLANES {
            return Err(line.error("the apgcode has more than 256 states"));
        }
        paint_plane(line, plane, 1 << bit, &mut canvas)?;
    }
    let pattern = canvas.into_pattern().map_err(ReadError::new)?;
    if parts(code, &["xs"]).is_some_and(|(population, _)| population != pattern.count()) {
        draft.warn(
            line,
            "the apgcode's prefix gives another population, so it may be cut short",
        );
    }
    Ok(pattern)
}

fn paint_plane(line: &Line, plane: &str, state: u8, canvas: &mut Canvas) -> Result<(), ReadError> {
    let mut at = Point::default();
    let mut digits = plane
        .chars()
        .filter_map(|letter| letter.to_digit(36))
        .map(i128::from);
    while let Some(digit) = digits.next() {
        match digit {
            32 => at.x += 2,
            33 => at.x += 3,
            34 => {
                at.x += 4 + digits
                    .next()
                    .ok_or_else(|| line.error("the apgcode ends in the middle of a gap"))?
            }
            35 => at = Point::new(0, at.y + STRIP_HEIGHT),
            column => {
                for y in (0..STRIP_HEIGHT).filter(|y| column >> y & 1 == 1) {
                    canvas
                        .paint(at + Point::new(0, y), 1, state)
                        .map_err(|limit| line.error(limit))?;
                }
                at.x += 1;
            }
        }
    }
    Ok(())
}
