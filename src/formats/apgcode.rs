//! Apgcodes, Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the `_` come strips five rows high. A base-32 digit is one column, with its lowest bit on
//! top; `w`, `x` and `y` skip columns, and `z` starts the next strip. Each further `_` starts
//! another bit plane.

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::ReadError;
use super::format::{Clue, Format, Passage, Start};
use super::limits::SAMPLE_BYTES;
use super::lines::{Line, Lines};
use super::words::{after, is_blank};
use crate::board::{MAX_PLANES, Pattern};
use crate::geometry::Point;

pub const FORMAT: Format = Format {
    name: "an apgcode",
    clues: &[Clue::LastResort(find)],
    read,
    writer: None,
};

const STRIP_HEIGHT: i128 = 5;
/// The digits are `0` to `9` and `a` to `z`.
const RADIX: u32 = 36;

/// A still life's, an oscillator's or a spaceship's code.
struct Code<'a> {
    whole: &'a str,
    /// Only a still life's code gives this.
    population: Option<u64>,
    /// What follows the first `_`.
    body: &'a str,
}

impl<'a> Code<'a> {
    fn parse(word: &'a str) -> Option<Self> {
        for kind in ["xs", "xp", "xq"] {
            if let Some((number, body)) = number_and_body(word, kind) {
                return Some(Self {
                    whole: word,
                    population: (kind == "xs").then_some(number),
                    body,
                });
            }
        }
        None
    }
}

/// Splits `xq4_153`, whose kind is `xq`, into 4 and `153`.
fn number_and_body<'a>(word: &'a str, kind: &str) -> Option<(u64, &'a str)> {
    let (number, body) = after(word, kind)?.split_once('_')?;
    if body.is_empty() {
        return None;
    }
    Some((number.parse().ok()?, body))
}

/// The codes in a line, even within a web address.
fn codes(text: &str) -> impl Iterator<Item = Code<'_>> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter_map(Code::parse)
}

/// Catagolue also names things that it cannot draw.
fn is_code_without_cells(text: &str) -> bool {
    let has_prefix =
        number_and_body(text, "yl").is_some() || text.starts_with("zz_") || text.starts_with("ov_");
    (has_prefix || text == "PATHOLOGICAL") && !text.contains(is_blank)
}

fn has_code(line: &Line) -> bool {
    codes(line.text()).next().is_some() || is_code_without_cells(line.text())
}

fn find(lines: &Lines) -> Option<Start> {
    let line = lines.truncated(SAMPLE_BYTES).find(has_code)?;
    Some(Start::of_line(line.number))
}

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let mut lines = passage.lines.starting_at(passage.start.line);
    let Some(line) = lines.next() else {
        return Err(ReadError::new("no pattern was found"));
    };
    let text = line.text();
    let Some(code) = codes(text).next() else {
        return Err(line.error("this kind of apgcode holds no cells; only xs, xp and xq codes do"));
    };
    if code.whole != text {
        draft.warn(&line, "only the first apgcode on this line was read");
    }
    if let Some(rule) = rule_in_address(text, &code) {
        draft.set_rule(&line, rule)?;
    }
    let mut canvas = Canvas::new(draft.limits);
    for (bit, plane) in code.body.split('_').enumerate() {
        if bit >= MAX_PLANES {
            return Err(line.error("the apgcode has more than 256 states"));
        }
        for_each_cell(&line, plane, |cell| {
            let painted = canvas.paint(cell, 1, 1 << bit);
            painted.map_err(|limit| line.error(limit))
        })?;
    }
    let pattern = canvas.into_pattern().map_err(ReadError::new)?;
    if code
        .population
        .is_some_and(|stated| stated != pattern.count())
    {
        draft.warn(
            &line,
            "the apgcode's prefix gives another population, so it may be cut short",
        );
    }
    Ok(pattern)
}

/// Catagolue's address for an object ends in its rule.
fn rule_in_address<'a>(text: &'a str, code: &Code) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("{}/", code.whole))?;
    rest.split([' ', '/', ')']).next()
}

/// Visits the cells whose bit is set in one plane.
fn for_each_cell(
    line: &Line,
    plane: &str,
    mut visit: impl FnMut(Point) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let value_of = |digit: char| i128::from(digit.to_digit(RADIX).unwrap_or(0));
    let mut top = Point::default();
    let mut digits = plane.chars();
    while let Some(digit) = digits.next() {
        match digit.to_ascii_lowercase() {
            'w' => top.x += 2,
            'x' => top.x += 3,
            'y' => match digits.next() {
                Some(extra) => top.x += 4 + value_of(extra),
                None => return Err(line.error("the apgcode ends in the middle of a gap")),
            },
            'z' => top = Point::new(0, top.y + STRIP_HEIGHT),
            column => {
                for y in 0..STRIP_HEIGHT {
                    if (value_of(column) >> y) & 1 == 1 {
                        visit(top + Point::new(0, y))?;
                    }
                }
                top.x += 1;
            }
        }
    }
    Ok(())
}
