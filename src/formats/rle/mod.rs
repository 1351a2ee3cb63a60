//! Run-length encoding, the format that most patterns come in.
//!
//! ```text
//! #CXRLE Pos=-5,7 Gen=100
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

mod body;
mod dense;
mod header;
mod write;

pub use header::{find_header, find_headerless, starts_like_header};
pub use write::write;

use super::canvas::MAX_DISTANCE;
use super::draft::Draft;
use super::error::ReadError;
use super::limits::Limit;
use super::lines::{Line, Lines, after, after_keyword, is_blank};
use crate::board::Pattern;
use crate::geometry::Point;
use body::Body;
use header::Header;

/// Where the header begins or, without one, the cells.
#[derive(Clone, Copy)]
pub struct Start {
    pub line: usize,
    /// In bytes, within [`Line::text`].
    pub column: usize,
}

pub fn read(mut lines: Lines, start: Start, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let first = read_preamble(&mut lines, start.line, draft)?;
    let mut cells = first
        .text()
        .get(start.column..)
        .ok_or_else(|| first.unexpected("a header or cells"))?;
    if let Some(header) = Header::parse(cells) {
        draft.size = Some(header.size);
        if let Some(rule) = header.rule {
            draft.set_rule(&first, rule)?;
        }
        cells = header.cells;
    } else if !draft.states_rule() && !draft.is_rule_replaced() {
        draft.warn(
            &first,
            "the RLE has no header, so its rule is taken to be Life",
        );
    }
    if cells.is_empty()
        && let Some((pattern, tail)) = dense::read(lines.rest()).map_err(ReadError::new)?
    {
        read_tail(&first, "", Lines::new(tail), draft)?;
        return Ok(pattern);
    }

    let mut body = Body::new(draft);
    let mut line = first.clone();
    let mut end = body.read(&line, cells, draft)?.map(str::to_owned);
    while end.is_none()
        && !line.closes
        && let Some(next) = lines.next()
    {
        line = next;
        if line.text().starts_with('#') {
            read_comment(&line, draft)?;
        } else {
            end = body.read(&line, line.text(), draft)?.map(str::to_owned);
        }
    }
    match end {
        Some(remark) => read_tail(&line, &remark, lines, draft)?,
        None if body.is_untouched() => return Err(first.error("no pattern follows the header")),
        None => draft.warn(
            &line,
            "there is no closing “!”, so the pattern may be cut short",
        ),
    }
    body.finish(&line)
}

/// Takes the comments above line `first`, passes over any prose, and returns that line.
fn read_preamble<'a>(
    lines: &mut Lines<'a>,
    first: usize,
    draft: &mut Draft,
) -> Result<Line<'a>, ReadError> {
    let mut is_opening = true;
    for line in lines {
        if line.number == first {
            return Ok(line);
        }
        is_opening |= line.opens;
        match after_keyword(line.text(), "#CXRLE") {
            Some(fields) if is_opening => read_extension(&line, fields, draft)?,
            _ if line.text().starts_with('#') => {
                is_opening = false;
                read_comment(&line, draft)?;
            }
            _ => is_opening |= !line.text().is_empty(),
        }
    }
    Err(ReadError::new("no pattern was found"))
}

/// Reads `Pos=X,Y Gen=G`.
fn read_extension(line: &Line, fields: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let fields = fields.replace(is_blank, "").to_ascii_lowercase();
    let value = |key: &str, other: &str| {
        Some(
            fields
                .split_once(key)?
                .1
                .split(other)
                .next()?
                .trim_end_matches(','),
        )
    };
    if let Some(position) = value("pos=", "gen=") {
        let parsed = position
            .split_once(',')
            .and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
        let position =
            parsed.ok_or_else(|| line.unexpected("a position such as Pos=-5,7, within ±2^120"))?;
        if position.x.unsigned_abs().max(position.y.unsigned_abs()) > MAX_DISTANCE.unsigned_abs() {
            return Err(line.error(Limit::Coordinate));
        }
        draft.position = Some(position);
    }
    value("gen=", "pos=").map_or(Ok(()), |generation| draft.set_generation(line, generation))
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    let has = |keyword: &str| after_keyword(text, keyword).is_some();
    if has("#r") && text.starts_with("#r") {
        return draft.set_rule(line, &text[2..]);
    } else if has("#CXRLE") {
        draft.warn(line, "#CXRLE counts only above all other comments, so its position and generation are ignored");
    } else if has("#P") || has("#R") {
        draft.warn(
            line,
            "#P and #R lines are ignored in RLE, as they are by Golly",
        );
    }
    draft.add_keyed_note(line)
}

/// Keeps what follows the `!` as comments: `remark` on the line `last`, and then `lines`.
fn read_tail(last: &Line, remark: &str, lines: Lines, draft: &mut Draft) -> Result<(), ReadError> {
    let mut keep = |text: &str| {
        if find_header(text).is_some() {
            draft.warn(
                last,
                "another pattern follows this one; only the first was read",
            );
        } else if after(text, "@RULE").is_some() {
            draft.warn(last, "the rule table that follows the pattern is not used");
        }
        let text = after_keyword(text, "#C").unwrap_or(text);
        if text.is_empty() {
            Ok(())
        } else {
            draft.add_comment(last, text)
        }
    };
    keep(remark.trim_start_matches(is_blank))?;
    lines.into_iter().try_for_each(|line| keep(line.text()))
}
