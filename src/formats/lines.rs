//! The lines of a text, without what mail, forums and Markdown put around them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::decode;
use super::error::ReadError;

const OPENING_TAGS: [&str; 4] = ["[code]", "<pre>", "<code>", "`"];
const CLOSING_TAGS: [&str; 5] = ["[/code]", "</pre>", "</code>", "`", "[/quote]"];

/// White space, and the invisible marks that editors and web pages leave behind.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\x1a' | '\u{200b}' | '\u{feff}')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// What follows `prefix`, which may be in either case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// What follows a keyword such as `#C` and the one blank after it.
pub fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    after(text, keyword).and_then(|rest| {
        if rest.is_empty() {
            Some(rest)
        } else {
            rest.strip_prefix(is_blank)
        }
    })
}

fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

#[derive(Clone)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    raw: Cow<'a, str>,
    /// The part of `raw` within any quoting and tags, with its indentation.
    content: Range<usize>,
    /// Whether a block of code starts here. A Markdown fence both opens and closes.
    pub opens: bool,
    /// Whether a block of code ends with this line.
    pub closes: bool,
}

impl<'a> Line<'a> {
    fn new(number: usize, raw: Cow<'a, str>) -> Self {
        let mut text = raw.trim_start_matches('\u{feff}');
        while let Some(quoted) = text.trim_start_matches(is_blank).strip_prefix('>') {
            text = quoted;
        }
        let unindented = text.trim_start_matches(is_blank);
        let is_fence = (unindented.starts_with("```") || unindented.starts_with("~~~"))
            && !text.contains(['=', '$']);
        let (mut opens, mut closes) = (is_fence, is_fence);
        if is_fence {
            text = &text[text.len()..];
        }
        while let Some(inside) = after_opening_tag(text) {
            (text, opens) = (inside, true);
        }
        let start = raw.len() - text.len();
        text = text.trim_end_matches(is_blank);
        while text.ends_with([']', '>', '`'])
            && !is_comment(text)
            && let Some(inside) = CLOSING_TAGS.iter().find_map(|tag| before(text, tag))
        {
            (text, closes) = (inside.trim_end_matches(is_blank), true);
        }
        Self {
            number,
            content: start..start + text.len(),
            raw,
            opens,
            closes,
        }
    }

    pub fn indented(&self) -> &str {
        &self.raw[self.content.clone()]
    }

    pub fn text(&self) -> &str {
        self.indented().trim_start_matches(is_blank)
    }

    pub fn error(&self, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    /// An error that quotes the start of the line.
    pub fn unexpected(&self, expected: &str) -> ReadError {
        const QUOTED: usize = 40;
        let mut letters = self.text().chars();
        let start: String = letters.by_ref().take(QUOTED).collect();
        self.error(format!(
            "expected {expected}, but found “{start}{}”",
            letters.next().map_or("", |_| "…")
        ))
    }
}

/// A comment's words are left alone, even if they look like tags.
fn is_comment(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    // MCell's cells and a lone end of RLE only start as comments do.
    text.starts_with(['#', '!']) && !text.starts_with("#L ") && !text.starts_with("![/")
}

fn after_opening_tag(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_blank);
    if !text.starts_with(['[', '<', '`']) {
        // A forum's tag may follow the prose that introduces it.
        let (prose, _) = text.split_at(memchr::memchr(b'[', text.as_bytes())?);
        return after(&text[prose.len()..], "[code]")
            .filter(|_| !is_comment(text) && !prose.contains('$'));
    }
    let with_language = || Some(after(text, "[code=")?.split_once(']')?.1);
    OPENING_TAGS
        .iter()
        .find_map(|tag| after(text, tag))
        .or_else(with_language)
}

/// A place in the text, which is cheap to clone and come back to.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a [u8],
    next_number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self {
            rest: text
                .strip_prefix("\u{feff}".as_bytes())
                .unwrap_or(text)
                .trim_ascii_end(),
            next_number: 1,
        }
    }

    /// The bytes that have not been read yet.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The lines up to the end of the block of code that they begin in.
    pub fn block(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.scan(false, |closed, line| {
            (!std::mem::replace(closed, line.closes)).then_some(line)
        })
    }

    /// The lines within the next `bytes`. One that straddles the end is left out, unless it is most of them.
    pub fn truncated(&self, bytes: usize) -> Self {
        let Some((head, _)) = self.rest.split_at_checked(bytes) else {
            return self.clone();
        };
        let line_end = memchr::memrchr2(b'\n', b'\r', head).filter(|&end| end > bytes / 2);
        let end = line_end
            .or_else(|| head.iter().rposition(u8::is_ascii))
            .unwrap_or(0);
        Self {
            rest: &head[..end],
            ..*self
        }
    }

    /// The place just before the line with this number.
    pub fn starting_at(&self, number: usize) -> Self {
        let mut lines = self.clone();
        while lines.next_number < number && lines.next_bytes().is_some() {}
        lines
    }

    fn next_bytes(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self
            .rest
            .split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
        self.rest = match rest {
            // The first is CRLF that was converted twice.
            [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => rest,
        };
        self.next_number += 1;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let number = self.next_number;
        self.next_bytes()
            .map(|bytes| Line::new(number, decode::line(bytes)))
    }
}
