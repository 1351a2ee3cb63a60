//! Finding LifeViewer scripts in text, and the words that they are made of.

use std::ops::Range;

const OPEN: &str = "[[";
const CLOSE: &str = "]]";

pub struct Script<'a> {
    /// In bytes, with the brackets.
    pub place: Range<usize>,
    /// A string in quotes is one word, with its quotes.
    pub words: Vec<&'a str>,
}

/// The brackets must be words of their own, so a wiki's `[[link]]` is no script. Nor is one that is
/// never closed, which would hide all the prose after it.
pub fn scripts_in(text: &str) -> Vec<Script<'_>> {
    let mut scripts = Vec::new();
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
                script.place.end = place.end;
                scripts.push(script);
            }
        } else if let Some(script) = &mut open {
            script.words.push(word);
        }
    }
    scripts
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
