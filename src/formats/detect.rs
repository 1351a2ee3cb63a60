//! Finding the pattern in a text, and telling its format from the formats' [`Clue`]s.
//!
//! A header or a signature is trusted wherever it stands. Failing that, each block of code and
//! then the whole text is judged by its characters, strictly enough that prose is never cells.

use super::error::ReadError;
use super::format::{Clue, Evidence, Format, Passage, Start};
use super::limits::{Limit, MAX_PREAMBLE_BYTES, SAMPLE_BYTES};
use super::lines::Lines;
use super::words::words;
use super::{FORMATS, apgcode};

/// A text with more blocks of code than this is not searched to its end.
const MAX_BLOCKS_OF_CODE: usize = 8;

pub struct Found<'a> {
    pub format: Format,
    pub passage: Passage<'a>,
}

impl<'a> Found<'a> {
    fn new(format: Format, lines: &Lines<'a>, start: Start) -> Self {
        let lines = lines.clone();
        Self {
            format,
            passage: Passage { lines, start },
        }
    }

    /// Whether the format is one that is tried only where the text has no other.
    pub fn is_last_resort(&self) -> bool {
        matches!(self.format.clues, [Clue::Search(Evidence::LastResort, _)])
    }
}

/// It is an error if the text has the start of a pattern, but a broken one.
pub fn search(text: &str) -> Result<Option<Found<'_>>, ReadError> {
    let whole = Lines::new(text);
    if whole.rest().is_empty() {
        return Ok(None);
    }
    if let Some(found) = by_signature(&whole) {
        refuse_single_line(&found)?;
        return Ok(Some(found));
    }
    refuse_broken_header(&whole)?;
    for block in blocks_of_code(&whole) {
        if let Some(found) = by_characters(&block) {
            return Ok(Some(found));
        }
    }
    Ok(by_characters(&whole).or_else(|| by_search(&whole, Evidence::LastResort)))
}

/// Whether a text has a pattern. An apgcode does not count, as prose uses those as names.
pub fn spells_out_cells(text: &str) -> bool {
    matches!(search(text), Ok(Some(found)) if found.format.name != apgcode::FORMAT.name)
}

/// The error for a text in which [`search`] found nothing.
pub fn nothing_found(text: &str) -> ReadError {
    if Lines::new(text).rest().is_empty() {
        return ReadError::new("no pattern was found: the text is empty");
    }
    if text.len() > MAX_PREAMBLE_BYTES {
        return ReadError::new(Limit::Preamble);
    }
    ReadError::new(format!(
        "no pattern was found: expected {}",
        names_of_formats()
    ))
}

/// Whether a line starts with some format's signature or header.
pub fn opens_pattern(text: &str) -> bool {
    clues().any(|(_, clue)| match clue {
        Clue::Signature(is_signature) => is_signature(text),
        Clue::Header { find, .. } => find(text) == Some(0),
        Clue::Comment { .. } | Clue::Search(..) => false,
    })
}

fn names_of_formats() -> String {
    let mut names: Vec<&str> = FORMATS.iter().map(|format| format.name).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// Every clue with its format, in the order of the list.
fn clues() -> impl Iterator<Item = (Format, Clue)> {
    FORMATS
        .iter()
        .flat_map(|&format| format.clues.iter().map(move |&clue| (format, clue)))
}

/// A format whose [`Clue::Comment`] has been seen, but none of its data.
struct Candidate<'a> {
    found: Found<'a>,
    is_data: fn(&str) -> bool,
}

fn by_signature<'a>(whole: &Lines<'a>) -> Option<Found<'a>> {
    let clues: Vec<(Format, Clue)> = clues().collect();
    let mut candidate: Option<Candidate> = None;
    // The first of the unbroken run of comments that the line is in.
    let mut first_comment = None;
    for line in whole.truncated(MAX_PREAMBLE_BYTES) {
        let text = line.text();
        if text.is_empty() {
            continue;
        }
        let is_comment = text.starts_with('#');
        if !is_comment {
            first_comment = None;
        } else if first_comment.is_none() {
            first_comment = Some(Start::of_line(line.number));
        }
        for &(format, clue) in &clues {
            match clue {
                Clue::Signature(is_signature) if is_signature(text) => {
                    return Some(Found::new(format, whole, Start::of_line(line.number)));
                }
                Clue::Header { find, .. } if !is_comment => {
                    if let Some(column) = find(text) {
                        let line = line.number;
                        return Some(Found::new(format, whole, Start { line, column }));
                    }
                }
                Clue::Comment {
                    is_signature,
                    is_data,
                } if candidate.is_none() => {
                    if let Some(start) = first_comment
                        && is_signature(text)
                    {
                        let found = Found::new(format, whole, start);
                        candidate = Some(Candidate { found, is_data });
                    }
                }
                _ => {}
            }
        }
        if let Some(Candidate { is_data, .. }) = &candidate
            && is_data(text)
        {
            break;
        }
    }
    Some(candidate?.found)
}

/// Only RLE can do without line breaks. Any other format would seem to have no cells.
fn refuse_single_line(found: &Found) -> Result<(), ReadError> {
    /// As in `[M2] (golly 3.3)`.
    const MAX_SIGNATURE_WORDS: usize = 3;
    let is_header = |clue: &Clue| matches!(clue, Clue::Header { .. });
    if found.format.clues.iter().any(is_header) {
        return Ok(());
    }
    let mut lines = found.passage.block().filter(|line| !line.text().is_empty());
    match (lines.next(), lines.next()) {
        (Some(only), None) if words(only.text()).count() > MAX_SIGNATURE_WORDS => {
            let format = found.format.name;
            Err(only.error(format!("this {format} text has lost its line breaks")))
        }
        _ => Ok(()),
    }
}

/// The cells below a broken header must not be read without the rule that it may name.
fn refuse_broken_header(whole: &Lines) -> Result<(), ReadError> {
    for (_, clue) in clues() {
        let Clue::Header {
            is_attempt,
            example,
            ..
        } = clue
        else {
            continue;
        };
        for line in whole.truncated(SAMPLE_BYTES) {
            if is_attempt(line.text()) {
                return Err(line.unexpected(&format!("a header such as “{example}”")));
            }
        }
    }
    Ok(())
}

/// The text from the first line within each block of code.
fn blocks_of_code<'a>(whole: &Lines<'a>) -> Vec<Lines<'a>> {
    let openings = whole.truncated(SAMPLE_BYTES).filter(|line| line.opens);
    let mut blocks = Vec::new();
    for opening in openings.take(MAX_BLOCKS_OF_CODE) {
        let first_line = if opening.text().is_empty() {
            opening.number + 1
        } else {
            opening.number
        };
        blocks.push(whole.starting_at(first_line));
    }
    blocks
}

fn by_characters<'a>(lines: &Lines<'a>) -> Option<Found<'a>> {
    by_search(lines, Evidence::Shape).or_else(|| by_search(lines, Evidence::Fragment))
}

fn by_search<'a>(lines: &Lines<'a>, wanted: Evidence) -> Option<Found<'a>> {
    for (format, clue) in clues() {
        if let Clue::Search(evidence, search) = clue
            && evidence == wanted
            && let Some(start) = search(lines)
        {
            return Some(Found::new(format, lines, start));
        }
    }
    None
}
