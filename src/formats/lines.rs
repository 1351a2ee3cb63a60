//! The lines of a text, without what mail, forums and Markdown put around them.

use std::fmt;
use std::ops::Range;

use super::error::ReadError;
use super::limits::SAMPLE_BYTES;
use super::words::{after, before, is_blank};

const BYTE_ORDER_MARK: &str = "\u{feff}";
const OPENING_TAGS: [&str; 4] = ["[code]", "<pre>", "<code>", "`"];
const CLOSING_TAGS: [&str; 4] = ["[/code]", "</pre>", "</code>", "[/quote]"];
/// What opens and closes a string of several lines in Python, Java or JavaScript.
const LONG_QUOTES: [&str; 3] = ["\"\"\"", "'''", "`"];

#[derive(Clone)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    raw: &'a str,
    /// The part of `raw` within any quoting and tags, with its indentation.
    content: Range<usize>,
    /// Whether a block of code starts here. A Markdown fence both opens and closes.
    pub opens: bool,
    /// Whether a block of code ends with this line.
    pub closes: bool,
}

impl<'a> Line<'a> {
    fn new(number: usize, raw: &'a str) -> Self {
        let mut text = raw.trim_start_matches(BYTE_ORDER_MARK);
        while let Some(quoted) = text.trim_start_matches(is_blank).strip_prefix('>') {
            text = quoted;
        }
        let mut opens = false;
        let mut closes = false;
        if is_fence(text) {
            text = "";
            opens = true;
            closes = true;
        }
        while let Some(inside) = after_opening_tag(text) {
            text = inside;
            opens = true;
        }
        let start = raw.len() - text.len();
        text = text.trim_end_matches(is_blank);
        while let Some(inside) = before_closing_tag(text) {
            text = inside.trim_end_matches(is_blank);
            closes = true;
        }
        Self {
            number,
            content: start..start + text.len(),
            raw,
            opens,
            closes,
        }
    }

    /// With any quoting and tags.
    pub fn whole(&self) -> &'a str {
        self.raw
    }

    /// Whether the next line is in a block of code, given whether the one before this was.
    pub fn is_in_block(&self, was_in_block: bool) -> bool {
        match (self.opens, self.closes) {
            (true, true) if self.text().is_empty() => !was_in_block,
            (_, true) => false,
            (true, false) => true,
            (false, false) => was_in_block,
        }
    }

    pub fn indented(&self) -> &'a str {
        &self.raw[self.content.clone()]
    }

    pub fn text(&self) -> &'a str {
        self.indented().trim_start_matches(is_blank)
    }

    /// Whether there is nothing on the line, not even the tabs of a spreadsheet's empty row.
    pub fn is_bare(&self) -> bool {
        self.text().is_empty() && !self.raw.contains('\t')
    }

    /// A part of this line, as a line of its own with the same number. Only the first opens a block.
    pub fn part(&self, text: &'a str) -> Self {
        Self {
            opens: self.opens && text.as_ptr() == self.text().as_ptr(),
            ..Self::new(self.number, text)
        }
    }

    pub fn error(&self, cause: impl fmt::Display) -> ReadError {
        ReadError::at(self.number, cause)
    }

    /// An error that quotes the start of the line.
    pub fn unexpected(&self, expected: &str) -> ReadError {
        ReadError::unexpected(self.number, expected, self.text())
    }
}

fn is_fence(text: &str) -> bool {
    let text = text.trim_start_matches(is_blank);
    if text.starts_with("```") || text.starts_with("~~~") {
        // With a header or cells behind it, the mark is no more than an opening tag.
        return !text.contains(['=', '$']);
    }
    bounds_long_string(text)
}

/// Whether a line of a program, such as `board = """`, only opens or closes a string of several lines.
fn bounds_long_string(text: &str) -> bool {
    let text = text
        .trim_end_matches(is_blank)
        .trim_end_matches(['\\', ';', ')']);
    let Some(code) = LONG_QUOTES
        .iter()
        .find_map(|quote| text.strip_suffix(quote))
    else {
        return false;
    };
    code.is_empty() || (code.trim_end().ends_with(['=', '(']) && !is_comment(text))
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
        let (prose, rest) = text.split_at(memchr::memchr(b'[', text.as_bytes())?);
        let inside = after(rest, "[code]")?;
        return (!is_comment(text) && !prose.contains('$')).then_some(inside);
    }
    if let Some(rest) = after(text, "[code=") {
        let (_language, inside) = rest.split_once(']')?;
        return Some(inside);
    }
    OPENING_TAGS.iter().find_map(|tag| after(text, tag))
}

fn before_closing_tag(text: &str) -> Option<&str> {
    if !text.ends_with([']', '>', '`', '"', '\'', ';', ')']) || is_comment(text) {
        return None;
    }
    let without_code = text.trim_end_matches([';', ')']);
    if let Some(inside) = LONG_QUOTES
        .iter()
        .find_map(|quote| without_code.strip_suffix(quote))
    {
        return Some(inside);
    }
    CLOSING_TAGS.iter().find_map(|tag| before(text, tag))
}

/// A place in the text, which is cheap to clone and come back to.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    next_number: usize,
    ends_with_block: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text.trim_ascii_end(),
            next_number: 1,
            ends_with_block: false,
        }
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn next_number(&self) -> usize {
        self.next_number
    }

    /// The lines up to the end of the block of code that they begin in.
    pub fn block(self) -> Self {
        Self {
            ends_with_block: true,
            ..self
        }
    }

    /// Enough of this block to judge it by, without its empty lines.
    pub fn sample(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let lines = self.truncated(SAMPLE_BYTES).block();
        lines.filter(|line| !line.text().is_empty())
    }

    /// The lines within the next `bytes`. One that straddles the end is left out, unless it is
    /// most of them.
    pub fn truncated(&self, bytes: usize) -> Self {
        if self.rest.len() <= bytes {
            return self.clone();
        }
        let head = &self.rest[..self.rest.floor_char_boundary(bytes)];
        let end = match memchr::memrchr2(b'\n', b'\r', head.as_bytes()) {
            Some(line_end) if line_end > bytes / 2 => line_end,
            _ => head.len(),
        };
        Self {
            rest: &head[..end],
            ..*self
        }
    }

    /// The place just before the line with this number.
    pub fn starting_at(&self, number: usize) -> Self {
        let mut lines = self.clone();
        while lines.next_number < number && !lines.rest.is_empty() {
            lines.take_line();
        }
        lines
    }

    fn take_line(&mut self) -> &'a str {
        let length = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes());
        let (line, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let line_end_bytes = match rest.as_bytes() {
            // CRLF that was converted twice.
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [_, ..] => 1,
            [] => 0,
        };
        self.rest = &rest[line_end_bytes..];
        self.next_number += 1;
        line
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let number = self.next_number;
        let line = Line::new(number, self.take_line());
        if self.ends_with_block && line.closes {
            self.rest = "";
        }
        Some(line)
    }
}
