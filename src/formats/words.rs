//! Small tools for taking a line apart, which overlook case and odd kinds of blank.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

/// White space, and the invisible marks that editors and web pages leave behind.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\x1a' | '\u{200b}' | '\u{feff}')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What stands before `suffix`, which may be in either case.
pub fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let length = text.len().checked_sub(suffix.len())?;
    let (rest, end) = text.split_at_checked(length)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// What follows a keyword such as `#C` and the one blank after it.
pub fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    match after(text, keyword)? {
        "" => Some(""),
        rest => rest.strip_prefix(is_blank),
    }
}

/// A whole number. One that is too long comes back as a number beyond every limit.
pub fn whole_number(word: &str) -> Option<i128> {
    // Word processors and web pages turn a hyphen into a minus sign.
    let parsed = match word.strip_prefix('−') {
        Some(digits) => format!("-{digits}").parse::<i128>(),
        None => word.parse(),
    };
    match parsed {
        Ok(number) => Some(number),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Some(i128::MAX),
        Err(_) => None,
    }
}

/// Whether a line starts with `#`, but not with what a spreadsheet shows for a broken formula.
pub fn starts_with_comment_mark(text: &str) -> bool {
    const ERRORS: [&str; 7] = [
        "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    text.starts_with('#') && !ERRORS.iter().any(|error| text.starts_with(error))
}
