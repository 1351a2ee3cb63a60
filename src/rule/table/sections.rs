//! The sections of a `.rule` file, and their lines without comments.

use std::fmt;
use std::ops::RangeInclusive;

/// Short enough for a file's name, with `.rule` after it.
const MAX_NAME_BYTES: usize = 240;
/// How many characters of a line an error quotes.
const QUOTED_LENGTH: usize = 40;

/// Why a `.rule` file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TableError {
    /// Counted from 1, which is the `@RULE` line.
    pub line: usize,
    pub cause: String,
}

impl TableError {
    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self {
            line,
            cause: cause.to_string(),
        }
    }

    pub(super) fn fills_the_plane(line: usize, state: u8) -> Self {
        let cause = format!(
            "an empty cell among empty cells would become state {state}, which would fill the plane"
        );
        Self::at(line, cause)
    }
}

/// Whether a rule table may have this name. It must stand as one word in a pattern's header, and
/// be no more than a file's name on any system.
pub fn is_table_name(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "-_+.&'^~@".contains(letter);
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && !name.starts_with('.')
        && name.chars().all(is_allowed)
}

/// A line that is more than a comment.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl fmt::Display) -> TableError {
        TableError::at(self.number, cause)
    }

    pub fn unexpected(self, expected: &str, found: &str) -> TableError {
        self.error(format!("expected {expected}, but found {}", quoted(found)))
    }

    /// The value of a line such as `n_states:4` or `num_states=4`, if it has this key.
    pub fn value_of(self, key: &str) -> Option<&'a str> {
        let (found, value) = self.text.split_once([':', '='])?;
        found.trim().eq_ignore_ascii_case(key).then(|| value.trim())
    }

    /// Reads a word of this line as a number. `what` says what it stands for.
    pub fn number(
        self,
        word: &str,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, TableError> {
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => {
                let expected = format!("{what} from {} to {}", range.start(), range.end());
                Err(self.unexpected(&expected, word))
            }
        }
    }
}

pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_LENGTH).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    format!("“{start}{ellipsis}”")
}

/// A line that starts with `@`, and those up to the next.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub heading: Line<'a>,
    /// The text from the line after the heading to the end of the file.
    rest: &'a str,
}

impl<'a> Section<'a> {
    pub fn is(self, keyword: &str) -> bool {
        let first_word = self.heading.text.split_whitespace().next();
        first_word.is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }

    /// With whatever follows a `#`.
    pub fn whole_lines(self) -> impl Iterator<Item = &'a str> {
        let lines = self.rest.lines().map(str::trim);
        lines.take_while(|line| !line.starts_with('@'))
    }

    pub fn lines(self) -> impl Iterator<Item = Line<'a>> {
        let numbered = (self.heading.number + 1..).zip(self.rest.lines());
        numbered
            .map(|(number, text)| without_comment(number, text))
            .take_while(|line| !line.text.starts_with('@'))
            .filter(|line| !line.text.is_empty())
    }
}

fn without_comment(number: usize, text: &str) -> Line<'_> {
    let (text, _comment) = text.split_once('#').unwrap_or((text, ""));
    let text = text.trim();
    Line { number, text }
}

pub struct Sections<'a> {
    text: &'a str,
}

impl<'a> Sections<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text }
    }

    /// The first section that has one of these headings.
    pub fn first_of(&self, keywords: &[&str]) -> Option<Section<'a>> {
        let mut rest = self.text;
        for (number, text) in (1..).zip(self.text.split_inclusive('\n')) {
            rest = &rest[text.len()..];
            let heading = without_comment(number, text);
            let section = Section { heading, rest };
            if keywords.iter().any(|keyword| section.is(keyword)) {
                return Some(section);
            }
        }
        None
    }

    pub fn rule_name(&self) -> Result<&'a str, TableError> {
        let Some(Section { heading, .. }) = self.first_of(&["@RULE"]) else {
            return Err(TableError::at(
                1,
                "a rule file must start with “@RULE Name”",
            ));
        };
        match heading.text.split_whitespace().nth(1) {
            Some(name) if is_table_name(name) => Ok(name),
            Some(name) => Err(heading.unexpected("a name of letters, digits, “-” and “_”", name)),
            None => Err(heading.error("the rule has no name after @RULE")),
        }
    }
}
