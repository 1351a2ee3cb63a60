//! The header line of an RLE: `x = 3, y = 3, rule = B3/S23`, in any case and with any spacing.

use super::consists_of;
use crate::formats::canvas::MAX_DISTANCE;
use crate::formats::draft::Size;
use crate::formats::words::{after, is_blank, words};
use crate::rule::{is_long_range, names};

/// How far into a line a header is looked for, in `=` signs. The addresses in comments have many.
const MAX_EQUALS_SIGNS: usize = 64;
/// How far the end of a rule is looked for, past the part that is known to belong to it.
const MAX_SEARCH: usize = 1000;

pub struct Header<'a> {
    pub size: Size,
    pub rule: Option<&'a str>,
    /// Cells that stand on the same line.
    pub cells: &'a str,
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (width, rest) = split_number(after_key(text, "x")?)?;
        let (height, mut rest) = split_number(after_key(rest, "y")?)?;
        let mut rule = None;
        while let Some((key, value)) = split_key(rest) {
            let length;
            if key.eq_ignore_ascii_case("rule") {
                length = rule_length(value);
                rule = Some(value[..length].trim_end_matches(is_separator));
            } else {
                // Other programs add fields of their own, such as `h = 0`.
                let end = value.find(|letter| letter == ',' || is_blank(letter));
                length = end.unwrap_or(value.len());
            }
            rest = &value[length..];
        }
        let mut cells = rest.trim_start_matches(is_separator);
        if cells.starts_with(starts_remark) {
            cells = "";
        }
        if words(cells).next().is_some_and(|word| !is_cells(word)) {
            return None;
        }
        Some(Self {
            size: Size { width, height },
            rule,
            cells,
        })
    }
}

/// Where a header begins in a line.
pub fn find(text: &str) -> Option<usize> {
    if text.starts_with('!') {
        return None;
    }
    for equals in memchr::memchr_iter(b'=', text.as_bytes()).take(MAX_EQUALS_SIGNS) {
        let before_equals = text[..equals].trim_end_matches(is_blank);
        let Some(prose) = before_equals.strip_suffix(['x', 'X']) else {
            continue;
        };
        let Some(header) = Header::parse(&text[prose.len()..]) else {
            continue;
        };
        // A sentence may well end in "x = 3, y = 4".
        let is_one_row = header.cells.ends_with('!') && consists_of(header.cells, "bo!");
        let has_cells = header.cells.contains('$') || is_one_row;
        if prose.is_empty() || header.rule.is_some() || has_cells {
            return Some(prose.len());
        }
    }
    None
}

/// Whether a line starts as a header does, and not as a program's `x = [[0, 1], …`.
pub fn is_attempt(text: &str) -> bool {
    if after(text, "x").is_none() {
        return false;
    }
    match after_key(text, "x") {
        Some(value) => split_number(value).is_some() || !value.contains(['[', '{', '(']),
        None => false,
    }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || is_blank(letter)
}

fn starts_remark(letter: char) -> bool {
    matches!(letter, '#' | '(')
}

/// Splits `key = value and the rest` at its `=`.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    let key_length = text.find(|letter: char| !letter.is_ascii_alphabetic())?;
    if key_length == 0 {
        return None;
    }
    let (key, rest) = text.split_at(key_length);
    let value = rest.trim_start_matches(is_blank).strip_prefix('=')?;
    Some((key, value.trim_start_matches(is_blank)))
}

fn after_key<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    let (key, value) = split_key(text)?;
    key.eq_ignore_ascii_case(wanted).then_some(value)
}

/// Splits a width or a height from the text after it.
fn split_number(text: &str) -> Option<(i128, &str)> {
    let unsigned = text.trim_start_matches(['-', '+']);
    let rest = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.len() == unsigned.len() {
        return None;
    }
    match text[..text.len() - rest.len()].parse() {
        Ok(size @ 0..=MAX_DISTANCE) => Some((size, rest)),
        // The size never limits the cells, so one that is negative or absurd counts as unstated.
        _ => Some((0, rest)),
    }
}

/// A rule may hold blanks and commas, so it ends only at a remark, another field or the cells.
fn rule_length(text: &str) -> usize {
    // A long-range rule may be of any length, and its last field may look like cells.
    let first_word = words(text).next().unwrap_or_default();
    let is_long_range = is_long_range(first_word);
    let mut start = if is_long_range {
        first_word.trim_end_matches(is_separator).len()
    } else {
        0
    };
    // A name may end in brackets, as “Snowflakes (MCell)” does.
    let text = &text[..text.floor_char_boundary(start + MAX_SEARCH)];
    if let Some(close) = text.find(')')
        && names::is_listed(&text[..=close])
    {
        start = close + 1;
    }
    for (index, letter) in text.char_indices().skip_while(|&(index, _)| index < start) {
        let rest = &text[index + letter.len_utf8()..];
        let is_hash_shape = is_long_range && letter == '#' && text[..index].ends_with(['N', 'n']);
        if (starts_remark(letter) && !is_hash_shape)
            || (is_separator(letter) && (split_key(rest).is_some() || starts_with_cells(rest)))
        {
            return index;
        }
    }
    text.len()
}

fn starts_with_cells(text: &str) -> bool {
    !text.starts_with(is_blank) && words(text).next().is_some_and(is_cells)
}

/// Whether a word after a header is cells, and not prose or a piece of the rule.
fn is_cells(word: &str) -> bool {
    word.contains(['$', '!']) || (consists_of(word, "bo.A") && word.contains(['o', 'A']))
}
