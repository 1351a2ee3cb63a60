//! A document's name, author and comments as lines of a file.
//!
//! Every line of them that is written stands behind a comment mark and holds no control code, so
//! none can be read back as cells, a rule or a position.

use super::lines::{after, is_blank};
use crate::board::Document;

pub const NAME_LABEL: &str = "Name:";
pub const AUTHOR_LABEL: &str = "Author:";

fn is_line_end(letter: char) -> bool {
    matches!(
        letter,
        '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

/// The text on one line, without the codes that would steer a terminal or reorder what it shows.
pub fn printable(text: &str) -> String {
    let steers = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let letters = text
        .chars()
        .map(|letter| if is_line_end(letter) { ' ' } else { letter });
    letters
        .filter(|&letter| letter == '\t' || !steers(letter))
        .collect()
}

/// As `#N`, `#O` and `#C` lines.
pub fn keyed(document: &Document) -> String {
    lines(document, ["#N ", "#O "], |_| "#C ".to_owned())
}

/// For formats with one kind of comment, `mark`, in which labels pick out the name and author.
pub fn labeled(document: &Document, mark: &str) -> String {
    // A blank keeps a comment from being taken for a label or a forum's closing tag.
    let needs_blank = |comment: &str| {
        [NAME_LABEL, AUTHOR_LABEL, "[/"]
            .iter()
            .any(|start| after(comment, start).is_some())
    };
    let [name, author] = [NAME_LABEL, AUTHOR_LABEL].map(|label| format!("{mark}{label} "));
    lines(document, [&name, &author], |comment| {
        format!("{mark}{}", if needs_blank(comment) { " " } else { "" })
    })
}

fn lines(document: &Document, marks: [&str; 2], comment_mark: impl Fn(&str) -> String) -> String {
    let line = |mark: &str, text: &str| {
        format!("{mark}{text}")
            .trim_end_matches(is_blank)
            .to_owned()
            + "\n"
    };
    let fields = marks.into_iter().zip([&document.name, &document.author]);
    let fields = fields.filter_map(|(mark, text)| Some(line(mark, &printable(text.as_ref()?))));
    let comments = document
        .comments
        .iter()
        .flat_map(|comment| comment.split("\r\n"));
    let comments = comments
        .flat_map(|comment| comment.split(is_line_end))
        .map(printable);
    fields
        .chain(comments.map(|comment| line(&comment_mark(&comment), &comment)))
        .collect()
}
