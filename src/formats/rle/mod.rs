//! Run-length encoding, the format that most patterns come in.
//!
//! ```text
//! #CXRLE Pos=-5,7 Gen=100
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

mod body;
mod collapsed;
mod dense;
mod header;
mod headerless;
mod short_runs;
mod write;

use super::canvas::MAX_DISTANCE;
use super::draft::Draft;
use super::error::ReadError;
use super::format::{Clue, Evidence, Format, Passage, RulePlace, Start, Writer};
use super::leftovers::{self, ANOTHER_FOLLOWS};
use super::limits::Limit;
use super::lines::{Line, Lines};
use super::runs;
use super::words::{after, after_keyword, is_blank};
use crate::board::Pattern;
use crate::geometry::Point;
use body::Body;
use header::Header;

pub const FORMAT: Format = Format {
    name: "RLE",
    extensions: &["rle"],
    clues: &[
        Clue::Header {
            find: header::find,
            is_attempt: header::is_attempt,
            example: "x = 3, y = 3, rule = B3/S23",
        },
        Clue::Search(Evidence::Fragment, collapsed::find),
    ],
    read,
    writer: Some(Writer {
        check: runs::check_expandable,
        write: write::write,
        rule_place: Some(RulePlace::AfterTheEnd),
    }),
};

/// The capitals `A` to `X` are states 1 to 24, and each prefix from `p` adds 24 more.
const STATE_LETTERS: u32 = 24;

fn read(passage: Passage, draft: &mut Draft) -> Result<Pattern, ReadError> {
    let Passage { mut lines, start } = passage;
    let first = read_preamble(&mut lines, start, draft)?;
    let Some(mut cells) = first.text().get(start.column..) else {
        return Err(first.unexpected("a header or cells"));
    };
    if let Some(header) = Header::parse(cells) {
        apply_header(&first, &header, draft)?;
        cells = header.cells;
    } else if draft.lacks_rule() {
        draft.warn(
            &first,
            "the RLE has no header, so its rule is taken to be Life",
        );
    }
    if cells.is_empty()
        && let Some(dense) = dense::read(lines.rest(), draft.limits).map_err(ReadError::new)?
    {
        read_tail(&first, "", Lines::new(dense.tail), draft)?;
        return Ok(dense.pattern);
    }
    read_body(&first, cells, lines, draft)
}

fn apply_header(line: &Line, header: &Header, draft: &mut Draft) -> Result<(), ReadError> {
    draft.size = Some(header.size);
    match header.rule {
        Some(rule) => draft.set_rule(line, rule),
        None => Ok(()),
    }
}

/// Reads the `cells` that stand on the `first` line, and then those on `lines`.
fn read_body<'a>(
    first: &Line<'a>,
    cells: &str,
    mut lines: Lines<'a>,
    draft: &mut Draft,
) -> Result<Pattern, ReadError> {
    let mut body = Body::new(draft);
    let mut line = first.clone();
    // What follows the closing mark on its line, once that is found.
    let mut remark = body.read(&line, cells, draft)?;
    while remark.is_none()
        && !line.closes
        && let Some(next) = lines.next()
    {
        line = next;
        if line.text().starts_with('#') {
            read_comment(&line, draft)?;
        } else if body.is_untouched()
            && let Some(header) = Header::parse(line.text())
        {
            let earlier_rule = draft.states_rule().then(|| draft.written_rule());
            apply_header(&line, &header, draft)?;
            if earlier_rule.is_some_and(|rule| rule != draft.written_rule()) {
                draft.warn(&line, "a second header names another rule, which was taken");
            }
            body = Body::new(draft);
            remark = body.read(&line, header.cells, draft)?;
        } else {
            remark = body.read(&line, line.text(), draft)?;
        }
    }
    match remark {
        Some(remark) => read_tail(&line, &remark, lines, draft)?,
        None if body.is_untouched() => return Err(first.error("no pattern follows the header")),
        None => draft.warn(
            &line,
            "there is no closing “!”, so the pattern may be cut short",
        ),
    }
    body.finish(&line)
}

/// Takes the comments before the `start`, passes over any prose, and returns the line of the start.
fn read_preamble<'a>(
    lines: &mut Lines<'a>,
    start: Start,
    draft: &mut Draft,
) -> Result<Line<'a>, ReadError> {
    // `#CXRLE` counts only above all other comments. After prose, the pattern starts afresh.
    let mut is_at_top = true;
    let mut read_line = |line: &Line| {
        is_at_top |= line.opens;
        let text = line.text();
        if is_at_top && let Some(fields) = after_keyword(text, "#CXRLE") {
            read_extension(line, fields, draft)?;
        } else if text.starts_with('#') {
            is_at_top = false;
            read_comment(line, draft)?;
        } else if !text.is_empty() {
            is_at_top = true;
        }
        Ok(())
    };
    for line in lines {
        let text = line.text();
        let is_start = line.number == start.line;
        if is_start || after_keyword(text, "#CXRLE").is_some() {
            let end = if is_start { start.column } else { text.len() };
            for comment in collapsed::comments(text.get(..end).unwrap_or_default()) {
                read_line(&line.part(comment))?;
            }
        } else {
            read_line(&line)?;
        }
        if is_start {
            return Ok(line);
        }
    }
    Err(ReadError::new("no pattern was found"))
}

/// Reads `Pos=X,Y Gen=G`.
fn read_extension(line: &Line, fields: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let fields = fields.replace(is_blank, "").to_ascii_lowercase();
    if let Some(position) = value_between(&fields, "pos=", "gen=") {
        let Some(position) = parse_position(position) else {
            return Err(line.unexpected("a position such as Pos=-5,7, within ±2^120"));
        };
        let reach = -MAX_DISTANCE..=MAX_DISTANCE;
        if !reach.contains(&position.x) || !reach.contains(&position.y) {
            return Err(line.error(Limit::Coordinate));
        }
        draft.position = Some(position);
    }
    if let Some(generation) = value_between(&fields, "gen=", "pos=") {
        draft.set_generation(line, generation)?;
    }
    Ok(())
}

/// What follows `key`, up to `other_key` if that comes later.
fn value_between<'a>(fields: &'a str, key: &str, other_key: &str) -> Option<&'a str> {
    let (_, rest) = fields.split_once(key)?;
    let end = rest.find(other_key).unwrap_or(rest.len());
    Some(rest[..end].trim_end_matches(','))
}

fn parse_position(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<(), ReadError> {
    let text = line.text();
    let has = |keyword: &str| after_keyword(text, keyword).is_some();
    // Only here does case matter: `#r` gives a rule, and `#R` a position.
    if has("#r")
        && let Some(rule) = text.strip_prefix("#r")
    {
        return draft.set_rule(line, rule);
    }
    if has("#CXRLE") {
        draft.warn(
            line,
            "#CXRLE counts only above all other comments, so its position and generation are ignored",
        );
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
    keep_remark(last, remark.trim_start_matches(is_blank), draft)?;
    for line in lines.clone() {
        keep_remark(last, line.text(), draft)?;
    }
    let tail = [remark].into_iter().chain(lines.map(|line| line.whole()));
    if leftovers::hold_pattern(tail) {
        draft.warn(last, ANOTHER_FOLLOWS);
    }
    Ok(())
}

fn keep_remark(last: &Line, text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    if header::find(text).is_some() {
        draft.warn(last, ANOTHER_FOLLOWS);
    } else if after(text, "@RULE").is_some() {
        draft.warn(
            last,
            "the rule file that follows has no table, and is not used",
        );
    }
    match after_keyword(text, "#C").unwrap_or(text) {
        "" => Ok(()),
        comment => draft.add_comment(last, comment),
    }
}

/// Whether a word has nothing but counts and these `tags`.
fn consists_of(word: &str, tags: &str) -> bool {
    word.chars()
        .all(|letter| letter.is_ascii_digit() || tags.contains(letter))
}
