//! A document's name, author and comments as lines of a file.
//!
//! Every line of them that is written stands behind a comment mark and holds no control code, so
//! none can be read back as cells, a rule or a position.

use super::words::{after, is_blank};
use crate::board::Document;

pub const NAME_LABEL: &str = "Name:";
pub const AUTHOR_LABEL: &str = "Author:";

fn is_line_end(letter: char) -> bool {
    matches!(
        letter,
        '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

fn changes_direction(letter: char) -> bool {
    matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, without the codes that would steer a terminal or reorder what it shows.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_line_end(letter) {
            line.push(' ');
        } else if letter == '\t' || !(letter.is_control() || changes_direction(letter)) {
            line.push(letter);
        }
    }
    line
}

/// As `#N`, `#O` and `#C` lines.
pub fn keyed(document: &Document) -> String {
    let mut text = String::new();
    if let Some(name) = &document.name {
        text += &line("#N ", name);
    }
    if let Some(author) = &document.author {
        text += &line("#O ", author);
    }
    for comment in comment_lines(document) {
        text += &line("#C ", &comment);
    }
    text
}

/// For formats with one kind of comment, `mark`, in which labels pick out the name and author.
pub fn labeled(document: &Document, mark: &str) -> String {
    let mut text = String::new();
    if let Some(name) = &document.name {
        text += &line(&format!("{mark}{NAME_LABEL} "), name);
    }
    if let Some(author) = &document.author {
        text += &line(&format!("{mark}{AUTHOR_LABEL} "), author);
    }
    for comment in comment_lines(document) {
        // A blank keeps a comment from being taken for a label or a forum's closing tag.
        let needs_blank = [NAME_LABEL, AUTHOR_LABEL, "[/"]
            .iter()
            .any(|start| after(&comment, start).is_some());
        let blank = if needs_blank { " " } else { "" };
        text += &line(&format!("{mark}{blank}"), &comment);
    }
    text
}

fn comment_lines(document: &Document) -> Vec<String> {
    let mut lines = Vec::new();
    for comment in &document.comments {
        let comment = comment.replace("\r\n", "\n");
        lines.extend(comment.split(is_line_end).map(printable));
    }
    lines
}

fn line(mark: &str, note: &str) -> String {
    let line = format!("{mark}{}", printable(note));
    format!("{}\n", line.trim_end_matches(is_blank))
}
