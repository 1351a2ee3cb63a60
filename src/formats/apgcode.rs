//! Apgcodes, Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the `_` come strips five rows high. A base-32 digit is one column, with its lowest bit on
//! top; `w`, `x` and `y` skip columns, and `z` starts the next strip. Each further `_` starts
//! another bit plane. A cell's bits make a number, which is its state only under a rule table.

use foldhash::HashMap;

use super::canvas::Canvas;
use super::draft::Draft;
use super::error::ReadError;
use super::format::{Clue, Evidence, Format, Passage, Start};
use super::limits::{Limit, SAMPLE_BYTES};
use super::lines::{Line, Lines};
use super::words::{after, is_blank, words};
use crate::board::Pattern;
use crate::geometry::Point;
use crate::rule::Rule;

pub const FORMAT: Format = Format {
    name: "an apgcode",
    extensions: &[],
    clues: &[Clue::Search(Evidence::LastResort, find)],
    read,
    writer: None,
};

const STRIP_HEIGHT: i128 = 5;
/// The digits are `0` to `9` and `a` to `z`.
const RADIX: u32 = 36;
/// Enough for the numbers of 256 states.
const MAX_PLANES: usize = 10;
/// The memory for a cell whose number is being gathered.
const CELL_BYTES: u64 = 128;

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

/// The first code in a text, such as a web address.
pub fn apgcode_in(text: &str) -> Option<&str> {
    Some(codes(text).next()?.whole)
}

/// Whether the whole text is a code, perhaps followed by its rule, or a web address with one.
/// The name of a file such as `xq4_153.rle` is not.
pub fn is_apgcode(text: &str) -> bool {
    let Some(code) = apgcode_in(text) else {
        return is_code_without_cells(text) && !text.contains(['.', '/']);
    };
    let is_address = ["https://", "http://", "catagolue."]
        .iter()
        .any(|start| text.starts_with(start) && text.contains('/'));
    let (first, rule) = text.split_once('/').unwrap_or((text, ""));
    is_address || (first == code && !rule.contains(['.', '/']))
}

/// A code in a comment only names the pattern that the comment is about.
fn has_code(line: &Line) -> bool {
    let text = line.text();
    !text.starts_with('#') && (codes(text).next().is_some() || is_code_without_cells(text))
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
    let is_other_text = |other: Line| other.number != line.number && !other.text().is_empty();
    if codes(text).count() > 1 || lines.truncated(SAMPLE_BYTES).any(|line| has_code(&line)) {
        draft.warn(&line, "there are several apgcodes; only the first was read");
    } else if words(text).count() > 1 || passage.lines.clone().any(is_other_text) {
        draft.warn(&line, "the words around the apgcode were left out");
    }
    if let Some(rule) = rule_in_address(text, &code) {
        draft.set_rule(&line, rule)?;
    }

    let mut canvas = Canvas::new(draft.limits);
    let is_two_state = !code.body.contains('_');
    if is_two_state {
        for_each_cell(&line, code.body, |cell| canvas.paint(cell, 1, 1))?;
    } else {
        paint_states(&line, code.body, draft, &mut canvas)?;
    }
    let pattern = canvas.into_pattern().map_err(ReadError::new)?;
    if is_two_state
        && code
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

/// Catagolue's address for an object ends in its rule: `…/xq4_153/b3s23` or `…&rule=b3s23`.
fn rule_in_address<'a>(text: &'a str, code: &Code) -> Option<&'a str> {
    let (_, rest) = text.split_once(code.whole)?;
    let rest = rest.strip_prefix('/').or(rest.strip_prefix("&rule="))?;
    let is_in_rule = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let length = rest
        .find(|letter| !is_in_rule(letter))
        .unwrap_or(rest.len());
    Some(&rest[..length])
}

/// Paints a code with several planes.
fn paint_states(
    line: &Line,
    body: &str,
    draft: &Draft,
    canvas: &mut Canvas,
) -> Result<(), ReadError> {
    let mut numbers: HashMap<Point, u16> = HashMap::default();
    for (bit, plane) in body.split('_').enumerate() {
        if bit >= MAX_PLANES {
            return Err(line.error("the apgcode has more than 256 states"));
        }
        for_each_cell(line, plane, |cell| {
            *numbers.entry(cell).or_default() |= 1 << bit;
            draft.limits.check_memory(numbers.len() as u64, CELL_BYTES)
        })?;
    }
    let rule = draft.written_rule();
    for (cell, number) in numbers {
        let Some(state) = state_of_number(number, &rule) else {
            return Err(line.error(format!(
                "the apgcode has states that {rule} lacks; name its rule, as in xq1_3_03/g3b2s"
            )));
        };
        canvas
            .paint(cell, 1, state)
            .map_err(|limit| line.error(limit))?;
    }
    Ok(())
}

fn state_of_number(number: u16, rule: &Rule) -> Option<u8> {
    if number == 1 {
        Some(1)
    } else if rule.rule_file().is_some() {
        (number < rule.states()).then_some(number as u8)
    } else if rule.leaves_traces() {
        Some(history_state(number))
    } else {
        dying_state(number, rule.states())
    }
}

/// The lowest bit says that a cell is alive. A number above 3 says that it is marked.
fn history_state(number: u16) -> u8 {
    const FROM_THE_START: u16 = 0b100;
    match number {
        3 => 1,
        2 => 2,
        _ if number.is_multiple_of(2) => 4,
        _ if number & FROM_THE_START != 0 => 5,
        _ => 3,
    }
}

/// The last state of a dying cell has the number 2, the one before it 6, then 10, and so on.
fn dying_state(number: u16, states: u16) -> Option<u8> {
    if number % 4 != 2 {
        return None;
    }
    let state = (states - 1).checked_sub(number / 4)?;
    (state >= 2).then_some(state as u8)
}

/// Visits the cells whose bit is set in one plane.
fn for_each_cell(
    line: &Line,
    plane: &str,
    mut visit: impl FnMut(Point) -> Result<(), Limit>,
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
                        visit(top + Point::new(0, y)).map_err(|limit| line.error(limit))?;
                    }
                }
                top.x += 1;
            }
        }
    }
    Ok(())
}
