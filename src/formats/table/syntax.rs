//! Just enough of many programming languages to see their brackets, strings and comments.

use super::FIELD_BYTES;
use crate::formats::error::ReadError;
use crate::formats::limits::Limits;
use crate::formats::lines::Lines;
use crate::formats::words::is_blank;

/// Brackets within more than this many others are taken for plain characters.
const MAX_DEPTH: usize = 32;
/// A quote must be closed within this many bytes, so that unclosed ones are soon passed.
const MAX_STRING_BYTES: usize = 4096;

/// What stands between two brackets, or the whole text. Commas leave no trace.
#[derive(Default)]
pub struct Group {
    pub line: usize,
    /// The word that touches the opening bracket, such as `vec!` or `Point`.
    pub callee: String,
    pub items: Vec<Item>,
    pub is_closed: bool,
}

pub enum Item {
    Group(Group),
    Field(Field),
    /// `=` or `:`.
    Assignment,
    Semicolon,
    LineEnd,
}

pub struct Field {
    pub line: usize,
    pub text: String,
    pub is_quoted: bool,
}

pub fn parse(lines: Lines, limits: Limits) -> Result<Group, ReadError> {
    let mut parser = Parser::default();
    for line in lines {
        parser.line = line.number;
        let mut rest = line.text();
        while !rest.is_empty() {
            rest = parser.step(rest).trim_start_matches(is_blank);
            parser.field_count += 1;
            limits
                .check_memory(parser.field_count, FIELD_BYTES)
                .map_err(|limit| line.error(limit))?;
        }
        if !matches!(parser.current.items.last(), Some(Item::LineEnd)) {
            parser.push(Item::LineEnd);
        }
    }
    while !parser.outer.is_empty() {
        parser.end_group();
    }
    parser.current.is_closed = true;
    Ok(parser.current)
}

#[derive(Default)]
struct Parser {
    line: usize,
    current: Group,
    /// The groups around the current one, the whole text first.
    outer: Vec<Group>,
    is_in_comment: bool,
    /// The most fields that the text so far can become.
    field_count: u64,
}

impl Parser {
    /// Takes one token from the start of a line's `text`, and returns the rest.
    fn step<'a>(&mut self, text: &'a str) -> &'a str {
        if self.is_in_comment {
            let end = text.split_once("*/");
            self.is_in_comment = end.is_none();
            return end.map_or("", |(_, rest)| rest);
        }
        if let Some(rest) = text.strip_prefix("/*") {
            self.is_in_comment = true;
            return rest;
        }
        if self.starts_line_comment(text) {
            return "";
        }
        if let Some((string, rest)) = split_string(text) {
            // Each character of a string may be a cell.
            self.field_count += string.len() as u64;
            self.push_field(string.trim_end_matches("\\n"), true);
            return rest;
        }
        let (word, rest) = text.split_at(word_length(text));
        let mut letters = rest.chars();
        match letters.next() {
            Some('[' | '{' | '(') if self.outer.len() < MAX_DEPTH => self.open(word),
            _ if !word.is_empty() => {
                // Java's `new int[]{0, 1}` means no more than its last brackets.
                if word != "new" {
                    self.push_field(word, false);
                }
                return rest;
            }
            Some(']' | '}' | ')') => self.close(letters.as_str()),
            Some(';') => self.push(Item::Semicolon),
            Some('=' | ':') => self.push(Item::Assignment),
            _ => {}
        }
        letters.as_str()
    }

    fn starts_line_comment(&self, text: &str) -> bool {
        if let Some(rest) = text.strip_prefix('#') {
            // Programs print this mark for a live cell.
            return !rest.starts_with([',', ']']);
        }
        // MATLAB's mark for a line that goes on. NumPy's for rows that it left out has no semicolon.
        let continues = text == "..." && matches!(self.current.items.last(), Some(Item::Semicolon));
        continues || ["//", "%", "-- "].iter().any(|mark| text.starts_with(mark))
    }

    fn push(&mut self, item: Item) {
        self.current.items.push(item);
    }

    fn push_field(&mut self, text: &str, is_quoted: bool) {
        self.push(Item::Field(Field {
            line: self.line,
            text: text.to_owned(),
            is_quoted,
        }));
    }

    fn open(&mut self, callee: &str) {
        let inner = Group {
            line: self.line,
            callee: callee.to_owned(),
            ..Group::default()
        };
        let outer = std::mem::replace(&mut self.current, inner);
        self.outer.push(outer);
    }

    /// `rest` is what follows the bracket on its line.
    fn close(&mut self, rest: &str) {
        if self.outer.is_empty() {
            return;
        }
        self.current.is_closed = true;
        // Empty brackets that touch a word, as in `int[]` and `[]int`, are part of a type.
        let touches_word = !self.current.callee.is_empty()
            || rest.starts_with(|letter: char| letter.is_alphabetic() || "[{".contains(letter));
        let is_type = self.current.items.is_empty() && touches_word;
        self.end_group();
        if is_type {
            self.current.items.pop();
        }
    }

    fn end_group(&mut self) {
        if let Some(outer) = self.outer.pop() {
            let inner = std::mem::replace(&mut self.current, outer);
            self.push(Item::Group(inner));
        }
    }
}

/// Splits a text that starts with a string into what is between the quotes and what follows.
fn split_string(text: &str) -> Option<(&str, &str)> {
    // Rust and Python mark a string of bytes so.
    let mut letters = text.strip_prefix('b').unwrap_or(text).chars();
    let closing = match letters.next()? {
        quote @ ('"' | '\'') => quote,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let rest = letters.as_str();
    let length = rest[..rest.floor_char_boundary(MAX_STRING_BYTES)].find(closing)?;
    Some((&rest[..length], &rest[length + closing.len_utf8()..]))
}

fn word_length(text: &str) -> usize {
    for (index, letter) in text.char_indices() {
        let is_in_path = text[index..].starts_with("::") || text[..index].ends_with(':');
        let ends_word =
            is_blank(letter) || "[]{}(),;=".contains(letter) || (letter == ':' && !is_in_path);
        if ends_word {
            return index;
        }
    }
    text.len()
}
