//! MCell, the format of Mirek's Cellebration, in which many Generations patterns come.
//!
//! ```text
//! #MCell 4.20
//! #RULE 345/2/4
//! #BOARD 100x100
//! #WRAP 1
//! #L .A$2.B$3C
//! ```

use super::canvas::{Canvas, advanced, with_digit};
use super::draft::Draft;
use super::error::ReadError;
use super::format::{Clue, Format, Passage};
use super::leftovers::ANOTHER_FOLLOWS;
use super::lines::Line;
use super::words::{after_keyword, is_blank};
use crate::board::Pattern;
use crate::geometry::Point;
use crate::rule::{Grid, Surface};

pub const FORMAT: Format = Format {
    name: "MCell",
    extensions: &["mcl"],
    clues: &[Clue::Signature(is_signature)],
    read,
    writer: None,
};

/// The capitals `A` to `X` are states 1 to 24, and each prefix from `a` adds 24 more.
const STATE_LETTERS: u32 = 24;

/// The bounded grid that `#BOARD` asks for.
struct BoardSize<'a> {
    line: Line<'a>,
    width: u32,
    height: u32,
}

#[derive(Default)]
struct Settings<'a> {
    size: Option<BoardSize<'a>>,
    wraps: bool,
}

fn is_signature(text: &str) -> bool {
    after_keyword(text, "#MCell").is_some()
}

fn value_of<'a>(line: &'a Line, keyword: &str) -> Option<&'a str> {
    Some(after_keyword(line.text(), keyword)?.trim_start_matches(is_blank))
}

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let second = passage
        .block()
        .skip(1)
        .find(|line| is_signature(line.text()));
    if let Some(second) = &second {
        draft.warn(second, ANOTHER_FOLLOWS);
    }
    let end = second.map_or(usize::MAX, |line| line.number);
    let lines = passage.block().take_while(|line| line.number < end);
    let settings = read_settings(lines.clone(), draft)?;
    let pattern = read_cells(lines, draft)?;
    if let Some(size) = settings.size
        && !draft.is_rule_replaced()
    {
        let surface = if settings.wraps {
            Surface::TORUS
        } else {
            Surface::Plane
        };
        let grid = Grid::new(surface, size.width, size.height);
        draft.set_grid(grid.map_err(|cause| size.line.error(cause))?);
        if let Some(bounds) = pattern.bounds() {
            let x = centered_start(size.width, bounds.width);
            let y = centered_start(size.height, bounds.height);
            draft.position = Some(Point::new(x, y));
        }
    }
    Ok(pattern)
}

/// Where Golly starts a span of `cells` along one side of the grid.
fn centered_start(side: u32, cells: i128) -> i128 {
    let side = i128::from(side);
    let margin = (side + 1 - cells) / 2;
    margin - side / 2
}

/// Reads every line but the cells, which need the rule.
fn read_settings<'a>(
    mut lines: impl Iterator<Item = Line<'a>>,
    draft: &mut Draft,
) -> Result<Settings<'a>, ReadError> {
    let mut settings = Settings::default();
    let mut game_line = None;
    while let Some(line) = lines.next() {
        let text = line.text();
        if let Some(rule) = value_of(&line, "#RULE").or(value_of(&line, "#GOLLY")) {
            if !draft.states_rule() {
                draft.set_rule(&line, rule)?;
            }
        } else if value_of(&line, "#GAME").is_some() {
            game_line = Some(line);
        } else if let Some(size) = value_of(&line, "#BOARD") {
            let Some(size) = parse_size(&line, size) else {
                return Err(line.unexpected("a size such as “#BOARD 100x80”"));
            };
            settings.size = Some(size);
        } else if let Some(wrap) = value_of(&line, "#WRAP") {
            settings.wraps = wrap == "1";
        } else if let Some(comment) = after_keyword(text, "#D") {
            draft.add_labeled_note(&line, comment)?;
        } else if text.starts_with("#L") && text.contains('$') && value_of(&line, "#L").is_none() {
            return Err(line.unexpected("a blank after “#L”"));
        } else if !text.is_empty() && !text.starts_with('#') {
            let more_data = lines.any(|line| value_of(&line, "#L").is_some());
            draft.end_at(&line, more_data, "a line that starts with “#”")?;
            break;
        }
    }
    // A family of rules without its rule must not run as Life.
    if let Some(line) = game_line
        && let Some(family) = value_of(&line, "#GAME")
        && !draft.states_rule()
    {
        draft.set_rule(&line, family)?;
    }
    Ok(settings)
}

fn parse_size<'a>(line: &Line<'a>, size: &str) -> Option<BoardSize<'a>> {
    let (width, height) = size.split_once(['x', 'X'])?;
    Some(BoardSize {
        line: line.clone(),
        width: width.trim().parse().ok()?,
        height: height.trim().parse().ok()?,
    })
}

/// As in RLE, but the prefixes of high states are `a` to `j`, and there is no closing mark.
fn read_cells<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    draft: &mut Draft,
) -> Result<Pattern, ReadError> {
    let states = u32::from(draft.rule().states());
    let mut canvas = Canvas::new(draft.limits);
    let mut cursor = Point::default();
    let mut count = None;
    let mut states_of_prefix = 0;
    for line in lines {
        let Some(cells) = value_of(&line, "#L") else {
            continue;
        };
        let at_line = |limit| line.error(limit);
        for letter in cells.chars() {
            match letter {
                '0'..='9' => count = Some(with_digit(count, letter).map_err(at_line)?),
                'a'..='j' => states_of_prefix = STATE_LETTERS * (letter as u32 - 'a' as u32 + 1),
                '$' => {
                    let rows = count.take().unwrap_or(1);
                    cursor = Point::new(0, advanced(cursor.y, rows).map_err(at_line)?);
                }
                '.' => {
                    let length = count.take().unwrap_or(1);
                    cursor.x = advanced(cursor.x, length).map_err(at_line)?;
                }
                'A'..='X' => {
                    let mut state = states_of_prefix + (letter as u32 - 'A' as u32 + 1);
                    states_of_prefix = 0;
                    if state >= states {
                        draft.warn(&line, "states that the rule lacks were read as state 1");
                        state = 1;
                    }
                    let length = count.take().unwrap_or(1);
                    canvas.paint(cursor, length, state as u8).map_err(at_line)?;
                    cursor.x = advanced(cursor.x, length).map_err(at_line)?;
                }
                _ if is_blank(letter) => {}
                _ => return Err(line.error(format!("{letter:?} is not a cell, a count or “$”"))),
            }
        }
    }
    canvas.into_pattern().map_err(ReadError::new)
}
