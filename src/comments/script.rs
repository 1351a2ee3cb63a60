//! Finding LifeViewer scripts in text, and the words that they are made of.

use std::ops::Range;

const OPEN: &str = "[[";
const CLOSE: &str = "]]";
const MAX_TEXT_CHARS: usize = 500;

pub struct Script<'a> {
    /// In bytes, with the brackets and any `# remark` above or after them.
    pub place: Range<usize>,
    /// A string in quotes is one word, with its quotes.
    pub words: Vec<&'a str>,
}

/// The brackets must be words of their own, so a wiki's `[[link]]` is no script. Nor is one that is
/// never closed, which would hide all the prose after it.
pub fn scripts_in(text: &str) -> Vec<Script<'_>> {
    let mut scripts: Vec<Script<'_>> = Vec::new();
    let mut open: Option<Script<'_>> = None;
    let mut at = 0;
    while let Some(place) = next_word(text, at, open.is_some()) {
        at = place.end;
        let word = &text[place.clone()];
        if word == OPEN {
            let words = Vec::new();
            open = Some(Script { place, words });
        } else if word == CLOSE {
            if let Some(mut script) = open.take() {
                at += remark_after(&text[at..]);
                let free_from = scripts.last().map_or(0, |last| last.place.end);
                script.place.start -= remark_above(&text[free_from..script.place.start]);
                script.place.end = at;
                scripts.push(script);
            }
        } else if let Some(script) = &mut open {
            script.words.push(word);
        }
    }
    scripts
}

/// The bytes to the end of the line, if all that is left of it is a remark.
fn remark_after(text: &str) -> usize {
    if text.trim_start_matches([' ', '\t']).starts_with('#') {
        text.find('\n').unwrap_or(text.len())
    } else {
        0
    }
}

/// The bytes of the last line, if it is a remark and has just ended.
fn remark_above(text: &str) -> usize {
    match text
        .strip_suffix('\n')
        .and_then(|text| text.rsplit('\n').next())
    {
        Some(line) if line.starts_with("# ") => line.len() + 1,
        _ => 0,
    }
}

fn next_word(text: &str, from: usize, is_in_script: bool) -> Option<Range<usize>> {
    let start = from + text[from..].find(|letter: char| !letter.is_whitespace())?;
    let rest = &text[start..];
    let length = quoted_length(rest)
        .filter(|_| is_in_script)
        .or_else(|| rest.find(char::is_whitespace))
        .unwrap_or(rest.len());
    Some(start..start + length)
}

/// The bytes of the string that `text` starts with, if it starts with one that ends on its line.
fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (at, letter) in text.strip_prefix('"')?.char_indices() {
        match letter {
            '"' if !is_escaped => return Some(at + 2),
            '\n' => break,
            _ => is_escaped = letter == '\\' && !is_escaped,
        }
    }
    None
}

/// A decimal, or a fraction such as `-1/3`.
pub fn number(word: &str) -> Option<f64> {
    let (numerator, denominator) = word.split_once('/').unwrap_or((word, "1"));
    let number = numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?;
    number.is_finite().then_some(number)
}

/// A zoom is in pixels to a cell, or if it is negative in cells to a pixel.
pub fn scale_from_zoom(zoom: f64) -> Option<f64> {
    let scale = if zoom < 0.0 { -1.0 / zoom } else { zoom };
    scale.is_normal().then_some(scale)
}

pub fn unquoted(word: &str) -> Option<String> {
    let mut letters = word.strip_prefix('"')?.strip_suffix('"')?.chars();
    let next_letter = || match letters.next()? {
        '\\' => letters
            .next()
            .map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
        letter => Some(letter),
    };
    Some(
        std::iter::from_fn(next_letter)
            .take(MAX_TEXT_CHARS)
            .collect(),
    )
}
