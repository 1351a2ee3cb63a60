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
use super::lines::{Line, Lines, after_keyword, is_blank};
use crate::board::Pattern;
use crate::geometry::Point;
use crate::rule::{Grid, Surface};

pub fn read(lines: Lines, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let (mut board, mut game, mut wraps) = (None, None, false);
    let mut survey = lines.clone().block();
    while let Some(line) = survey.next() {
        let keyed = |keyword: &str| {
            after_keyword(line.text(), keyword).map(|text| text.trim_start_matches(is_blank))
        };
        if let Some(rule) = keyed("#RULE")
            .or(keyed("#GOLLY"))
            .filter(|_| !draft.states_rule())
        {
            draft.set_rule(&line, rule)?;
        } else if let Some(name) = keyed("#GAME") {
            game = Some((name.to_owned(), line.clone()));
        } else if let Some(size) = keyed("#BOARD") {
            let sides = size
                .split_once(['x', 'X'])
                .and_then(|(w, h)| w.trim().parse().ok().zip(h.trim().parse().ok()));
            board = Some((
                sides.ok_or_else(|| line.unexpected("a size such as “#BOARD 100x80”"))?,
                line.clone(),
            ));
        } else if let Some(wrap) = keyed("#WRAP") {
            wraps = wrap == "1";
        } else if let Some(comment) = after_keyword(line.text(), "#D") {
            draft.add_labeled_note(&line, comment)?;
        } else if !line.text().is_empty() && !line.text().starts_with('#') {
            draft.end_at(
                &line,
                survey.any(|line| cells_of(&line).is_some()),
                "a line that starts with “#”",
            )?;
            break;
        }
    }
    // A family of rules without its rule must not run as Life.
    if let Some((name, line)) = game.filter(|_| !draft.states_rule()) {
        draft.set_rule(&line, &name)?;
    }

    let pattern = read_cells(lines, draft)?;
    if let Some(((width, height), line)) = board.filter(|_| !draft.is_rule_replaced()) {
        let surface = if wraps {
            Surface::TORUS
        } else {
            Surface::Plane
        };
        draft.set_grid(Grid::new(surface, width, height).map_err(|cause| line.error(cause))?);
        let start =
            |side: u32, cells: i128| (i128::from(side) + 1 - cells) / 2 - i128::from(side / 2);
        draft.position = pattern
            .bounds()
            .map(|bounds| Point::new(start(width, bounds.width), start(height, bounds.height)));
    }
    Ok(pattern)
}

fn cells_of<'a>(line: &'a Line) -> Option<&'a str> {
    after_keyword(line.text(), "#L")
}

/// As in RLE, but the prefixes of high states are `a` to `j`, and there is no closing mark.
fn read_cells(lines: Lines, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let states = u32::from(draft.rule().states());
    let mut canvas = Canvas::default();
    let (mut at, mut count, mut prefix) = (Point::default(), None, 0);
    for line in lines.block() {
        let past = |limit| line.error(limit);
        for letter in cells_of(&line)
            .unwrap_or_default()
            .chars()
            .filter(|&letter| !is_blank(letter))
        {
            match letter {
                '0'..='9' => count = Some(with_digit(count, letter).map_err(past)?),
                'a'..='j' => prefix = 24 * (letter as u32 - 'a' as u32 + 1),
                '$' => at = Point::new(0, advanced(at.y, count.take().unwrap_or(1)).map_err(past)?),
                '.' => at.x = advanced(at.x, count.take().unwrap_or(1)).map_err(past)?,
                'A'..='X' => {
                    let mut state = std::mem::take(&mut prefix) + letter as u32 - 'A' as u32 + 1;
                    if state >= states {
                        draft.warn(&line, "states that the rule lacks were read as state 1");
                        state = 1;
                    }
                    let length = count.take().unwrap_or(1);
                    canvas.paint(at, length, state as u8).map_err(past)?;
                    at.x = advanced(at.x, length).map_err(past)?;
                }
                _ => return Err(line.error(format!("{letter:?} is not a cell, a count or “$”"))),
            }
        }
    }
    canvas.into_pattern().map_err(ReadError::new)
}
