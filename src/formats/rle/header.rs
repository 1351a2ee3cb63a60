//! Recognising where RLE begins: its header line, or failing that its first cells.

use super::Start;
use crate::formats::canvas::MAX_DISTANCE;
use crate::formats::lines::{Line, after, is_blank, words};

/// How far into a line a header is looked for, in `=` signs.
const MAX_EQUALS_SIGNS: usize = 8;

/// `x = 3, y = 3, rule = B3/S23`, in any case and with any spacing.
pub struct Header<'a> {
    pub size: (i128, i128),
    pub rule: Option<&'a str>,
    /// Cells that stand on the same line.
    pub cells: &'a str,
}

impl<'a> Header<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (width, rest) = number(value_of(text, "x")?)?;
        let (height, mut rest) = number(value_of(rest, "y")?)?;
        let mut rule = None;
        // Other programs add fields of their own, such as `h = 0`.
        while let Some((key, value)) = field(rest) {
            let end = if key.eq_ignore_ascii_case("rule") {
                rule.insert(&value[..rule_length(value)]).len()
            } else {
                value
                    .find(|letter| letter == ',' || is_blank(letter))
                    .unwrap_or(value.len())
            };
            rest = &value[end..];
        }
        let cells = skip_separators(rest);
        let cells = if cells.starts_with(['#', '(']) {
            ""
        } else {
            cells
        };
        let rule = rule.map(|rule| rule.trim_end_matches(is_separator));
        words(cells).next().is_none_or(is_cells).then_some(Self {
            size: (width, height),
            rule,
            cells,
        })
    }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ',' | ';') || is_blank(letter)
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(is_separator)
}

/// Splits `key = value and the rest`.
fn field(text: &str) -> Option<(&str, &str)> {
    let text = skip_separators(text);
    let (key, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphabetic())?);
    let value = rest
        .trim_start_matches(is_blank)
        .strip_prefix('=')
        .filter(|_| !key.is_empty())?;
    Some((key, value.trim_start_matches(is_blank)))
}

fn value_of<'a>(text: &'a str, wanted: &str) -> Option<&'a str> {
    field(text)
        .filter(|(key, _)| key.eq_ignore_ascii_case(wanted))
        .map(|(_, value)| value)
}

/// The size never limits the cells, so one that is negative or absurd counts as unstated.
fn number(text: &str) -> Option<(i128, &str)> {
    let rest = text
        .trim_start_matches(['-', '+'])
        .strip_prefix(|letter: char| letter.is_ascii_digit())?;
    let rest = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let size = text[..text.len() - rest.len()]
        .parse()
        .ok()
        .filter(|size| (0..=MAX_DISTANCE).contains(size));
    Some((size.unwrap_or(0), rest))
}

/// A rule may hold blanks and commas, so it ends only at a remark, another field or the cells.
fn rule_length(text: &str) -> usize {
    const LONGER_THAN_ANY_RULE: usize = 1000;
    let text = &text[..text.floor_char_boundary(LONGER_THAN_ANY_RULE)];
    let ends_rule = |&(at, letter): &(usize, char)| {
        let rest = &text[at + letter.len_utf8()..];
        let starts_cells =
            || !rest.starts_with(is_blank) && words(rest).next().is_some_and(is_cells);
        matches!(letter, '#' | '(')
            || (is_separator(letter) && (field(rest).is_some() || starts_cells()))
    };
    text.char_indices()
        .find(ends_rule)
        .map_or(text.len(), |(at, _)| at)
}

fn consists_of(word: &str, letters: &str) -> bool {
    word.chars()
        .all(|letter| letter.is_ascii_digit() || letters.contains(letter))
}

/// Whether a word after a header is cells, and not prose or a piece of the rule.
fn is_cells(word: &str) -> bool {
    word.contains(['$', '!']) || (consists_of(word, "bo.A") && word.contains(['o', 'A']))
}

/// Where a header begins in a line that is not a comment.
pub fn find_header(text: &str) -> Option<usize> {
    if text.starts_with('!') {
        return None;
    }
    memchr::memchr_iter(b'=', text.as_bytes())
        .take(MAX_EQUALS_SIGNS)
        .find_map(|equals| {
            let prose = text[..equals]
                .trim_end_matches(is_blank)
                .strip_suffix(['x', 'X'])?;
            let header = Header::parse(&text[prose.len()..])?;
            // A sentence may well end in "x = 3, y = 4".
            (prose.is_empty() || header.rule.is_some() || header.cells.contains('$'))
                .then_some(prose.len())
        })
}

pub fn starts_like_header(text: &str) -> bool {
    after(text, "x").is_some() && value_of(text, "x").is_some()
}

/// Where cells begin in a text that has no header.
pub fn find_headerless<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<Start> {
    // The start of the lines so far that could be cells, though they do not prove it.
    let mut possible: Option<Start> = None;
    let (mut follows_prose, mut has_life, mut has_syntax) = (false, false, false);
    for line in lines.filter(|line| !line.text().starts_with('#')) {
        let text = line.text();
        for word in words(text).map(|word| word.trim_start_matches(['`', '"', '\'', '“', '('])) {
            let (cells, is_last) = word
                .split_once('!')
                .map_or((word, false), |(cells, _)| (cells, true));
            let here = Start {
                line: line.number,
                column: word.as_ptr().addr() - text.as_ptr().addr(),
            };
            if proves_rle(cells) {
                return possible.or(Some(here));
            }
            let is_plain = consists_of(cells, "bo$") || consists_of(cells, ".A$");
            if !is_plain {
                (possible, follows_prose) = (None, true);
            } else if here.column == 0 {
                possible.get_or_insert(here);
            }
            has_life |= cells.contains(['o', 'A']);
            has_syntax |=
                is_last || cells.contains(|letter: char| letter == '$' || letter.is_ascii_digit());
            if is_last && !follows_prose && has_life {
                return possible;
            }
        }
    }
    possible.filter(|_| !follows_prose && has_life && has_syntax)
}

/// Whether a word has rows of cells, as no word of prose or sum of money has. One good row is
/// enough, so that damage elsewhere in the word is reported and not passed over as prose.
fn proves_rle(word: &str) -> bool {
    let is_plain = |row: &str| {
        (row.contains('o') && consists_of(row, "bo"))
            || (row.contains('A') && consists_of(row, ".A"))
    };
    let is_multi_state = || {
        word.chars()
            .all(|letter| matches!(letter, '0'..='9' | '.' | '$' | 'A'..='X' | 'p'..='y'))
    };
    let rows_with_capitals = || {
        word.split('$')
            .filter(|row| row.contains(|letter| matches!(letter, 'A'..='X')))
            .count()
    };
    word.contains('$')
        && (word.split('$').any(is_plain) || (is_multi_state() && rows_with_capitals() >= 2))
}
