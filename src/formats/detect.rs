//! Finding the pattern in a text, and telling its format.
//!
//! A header or a signature is trusted wherever it stands. Failing that, each block of code and
//! then the whole text is judged by its characters, strictly enough that prose is never cells.

use super::error::ReadError;
use super::limits::{Limit, MAX_PREAMBLE_BYTES, SAMPLE_BYTES};
use super::lines::{Line, Lines, after, after_keyword};
use super::{apgcode, life, plaintext, rle};

/// A text with more blocks of code than this is not searched to its end.
const MAX_BLOCKS_OF_CODE: usize = 8;
const NO_PATTERN: &str = "no pattern was found: expected RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode";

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
    if let Some(found) = by_signature(&whole) {
        return Ok(found);
    }
    let sample = || whole.truncated(SAMPLE_BYTES);
    if let Some(line) = sample().find(|line| rle::starts_like_header(line.text())) {
        return Err(line.unexpected("a header such as “x = 3, y = 3, rule = B3/S23”"));
    }
    let openings = sample().filter(|line| line.opens).take(MAX_BLOCKS_OF_CODE);
    let blocks =
        openings.map(|line| whole.starting_at(line.number + usize::from(line.text().is_empty())));
    let apgcode = || {
        sample()
            .find(|line| apgcode::is_in(line.text()))
            .map(Found::Apgcode)
    };
    blocks
        .chain([whole.clone()])
        .find_map(by_characters)
        .or_else(apgcode)
        .ok_or_else(|| {
            if text.len() > MAX_PREAMBLE_BYTES {
                ReadError::new(Limit::Preamble)
            } else {
                ReadError::new(NO_PATTERN)
            }
        })
}

fn by_signature<'a>(whole: &Lines<'a>) -> Option<Found<'a>> {
    // RLE has comments that start as Life 1.05 does, so the first line after the comments decides.
    let (mut life, mut comments) = (None, None);
    for line in whole
        .truncated(MAX_PREAMBLE_BYTES)
        .filter(|line| !line.text().is_empty())
    {
        let text = line.text();
        if after(text, "[M2]").is_some() {
            return Some(Found::Macrocell(whole.starting_at(line.number)));
        } else if after_keyword(text, "#MCell").is_some() {
            return Some(Found::MCell(whole.starting_at(line.number)));
        } else if text.starts_with('#') {
            let first_comment = *comments.get_or_insert(line.number);
            life = life.or_else(|| life::is_signature(text).then_some(first_comment));
        } else if let Some(column) = rle::find_header(text) {
            return Some(Found::Rle {
                lines: whole.clone(),
                start: rle::Start {
                    line: line.number,
                    column,
                },
            });
        } else if life.is_some() && life::is_data(text) {
            break;
        } else {
            comments = None;
        }
    }
    life.map(|number| Found::Life(whole.starting_at(number)))
}

fn by_characters(lines: Lines<'_>) -> Option<Found<'_>> {
    let sample = || {
        lines
            .truncated(SAMPLE_BYTES)
            .block()
            .filter(|line| !line.text().is_empty())
    };
    if plaintext::is_picture(sample()) {
        Some(Found::Plaintext(lines))
    } else if life::is_coordinate_list(sample()) {
        Some(Found::Life(lines))
    } else if let Some(number) = plaintext::find_comments(sample()) {
        Some(Found::Plaintext(lines.starting_at(number)))
    } else {
        rle::find_headerless(sample()).map(|start| Found::Rle { lines, start })
    }
}
