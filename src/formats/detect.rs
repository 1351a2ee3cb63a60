//! Finding the pattern in a text, and telling its format.
//!
//! A header or a signature is trusted wherever it stands. Failing that, each block of code and
//! then the whole text is judged by its characters, strictly enough that prose is never cells.

use super::error::ReadError;
use super::limits::MAX_PREAMBLE_BYTES;
use super::lines::{Line, Lines, after, after_keyword};
use super::{apgcode, life, plaintext, rle};

/// A text with more blocks of code than this is not searched to its end.
const MAX_BLOCKS_OF_CODE: usize = 16;

pub enum Found<'a> {
    /// Comments may lie anywhere in `lines` before `start`.
    Rle {
        lines: Lines<'a>,
        start: rle::Start,
    },
    Macrocell(Lines<'a>),
    MCell(Lines<'a>),
    Life(Lines<'a>),
    Plaintext(Lines<'a>),
    Apgcode(Line<'a>),
}

pub fn find(text: &[u8]) -> Result<Found<'_>, ReadError> {
    let whole = Lines::new(text);
    if whole.rest().is_empty() {
        return Err(ReadError::new("no pattern was found: the text is empty"));
    }
    let places = || whole.clone().places(MAX_PREAMBLE_BYTES);
    if let Some(found) = by_signature(&whole) {
        return Ok(found);
    }
    if let Some((_, line)) = places().find(|(_, line)| rle::starts_like_header(line.text())) {
        return Err(line.unexpected("a header such as “x = 3, y = 3, rule = B3/S23”"));
    }
    let blocks = places().filter(|(_, line)| line.opens).take(MAX_BLOCKS_OF_CODE).map(|(mut place, line)| {
        if line.text().is_empty() {
            place.next();
        }
        place
    });
    let found = blocks
        .chain([whole.clone()])
        .find_map(by_characters)
        .or_else(|| places().map(|(_, line)| line).find(|line| apgcode::is_in(line.text())).map(Found::Apgcode));
    found.ok_or_else(|| {
        ReadError::new(
            "no pattern was found: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode",
        )
    })
}

fn by_signature<'a>(whole: &Lines<'a>) -> Option<Found<'a>> {
    // RLE has comments that start as Life 1.05 does, so the first line after the comments decides.
    let mut life = None;
    let mut comments = None;
    for (place, line) in whole.clone().places(MAX_PREAMBLE_BYTES) {
        let text = line.text();
        if after(text, "[M2]").is_some() {
            return Some(Found::Macrocell(place));
        } else if after_keyword(text, "#MCell").is_some() {
            return Some(Found::MCell(place));
        } else if text.starts_with('#') {
            let first_comment = comments.get_or_insert(place);
            if life.is_none() && life::is_signature(text) {
                life = Some(first_comment.clone());
            }
        } else if let Some(column) = rle::find_header(text) {
            return Some(Found::Rle { lines: whole.clone(), start: rle::Start { line: line.number, column } });
        } else if life.is_some() && life::is_data(text) {
            break;
        } else if !text.is_empty() {
            comments = None;
        }
    }
    life.map(Found::Life)
}

fn by_characters(lines: Lines<'_>) -> Option<Found<'_>> {
    let sample = || {
        let count = lines.clone().places(MAX_PREAMBLE_BYTES).count();
        lines.clone().block().take(count).filter(|line| !line.text().is_empty())
    };
    if plaintext::is_picture(sample()) {
        return Some(Found::Plaintext(lines));
    }
    if life::is_coordinate_list(sample()) {
        return Some(Found::Life(lines));
    }
    if let Some(number) = plaintext::find_comments(sample()) {
        let place = lines.places(usize::MAX).find(|(_, line)| line.number == number);
        return place.map(|(place, _)| Found::Plaintext(place));
    }
    let start = rle::find_headerless(sample())?;
    Some(Found::Rle { lines, start })
}
