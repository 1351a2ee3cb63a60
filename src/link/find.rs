//! Finding a link among the words, brackets and punctuation that it is pasted with.

use super::MAX_LENGTH;
use crate::formats;

/// A fragment is taken for a link of Petri's if it starts with one of these.
const FIRST_FIELDS: [&str; 6] = ["v=", "pattern=", "board=", "view=", "run&", "embed&"];
/// A text with more links is not searched to its end.
const MAX_LINKS: usize = 8;

/// Whether the text is meant as a link, be it sound or not. It may be the fragment alone.
///
/// A pattern or a rule file that only mentions a link is not one.
pub fn is_link(text: &str) -> bool {
    let text = text.trim();
    let Some(&first) = starts(text).first() else {
        return false;
    };
    // The last line of a bare fragment that was broken into lines may look like RLE.
    let is_bare_fragment = first == "#".len();
    is_bare_fragment || !formats::holds_pattern_or_rule(text)
}

/// The places just after the `#` of each link.
pub(super) fn starts(text: &str) -> Vec<usize> {
    let has_several_lines = text.trim().contains(['\n', '\r']);
    let marks = text.match_indices('#').map(|(at, _)| at);
    let opens_fragment = |&at: &usize| has_first_field(&text[at + 1..]);
    let mut starts = Vec::new();
    for at in marks.filter(opens_fragment).take(MAX_LINKS) {
        let line_before = text[..at].rsplit(['\n', '\r']).next().unwrap_or_default();
        let address = line_before
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default();
        let is_file_name = address.ends_with(char::is_alphanumeric) && !address.contains('/');
        // The comments of a damaged pattern must not open in its place.
        let is_in_comment = has_several_lines && is_comment(line_before);
        if !is_file_name && !is_in_comment {
            starts.push(at + 1);
        }
    }
    starts
}

fn has_first_field(fragment: &str) -> bool {
    FIRST_FIELDS.iter().any(|field| fragment.starts_with(field))
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

/// What the fragment at the start of `text` may be, the likelier first.
///
/// Mail programs break long lines, so the words after a blank may or may not belong to it.
pub(super) fn readings(text: &str) -> [String; 2] {
    let first_word = text.split(char::is_whitespace).next().unwrap_or_default();
    let alone = fragment_from(first_word.chars(), MAX_LENGTH + 1);
    // A quoted mail has a `>` on each line.
    let words = text
        .split_whitespace()
        .map(|word| word.trim_start_matches('>'));
    let joined = fragment_from(words.flat_map(str::chars), MAX_LENGTH);
    // The first word of a name may be another pattern's name.
    let last_field = alone.rsplit('&').next().unwrap_or_default();
    if last_field.contains("pattern=") && first_word == alone {
        [joined, alone]
    } else {
        [alone, joined]
    }
}

/// The letters up to one that no fragment has, without any punctuation at their end.
fn fragment_from(letters: impl Iterator<Item = char>, most: usize) -> String {
    let is_in_fragment = |letter: &char| letter.is_alphanumeric() || "-_=&;%,.+'".contains(*letter);
    // Markdown puts a backslash before some characters.
    let letters = letters.filter(|&letter| letter != '\\');
    let fragment: String = letters.take_while(is_in_fragment).take(most).collect();
    fragment.trim_end_matches(['.', ',', ';', '\'']).to_owned()
}
