//! The text of one rule file, and where it was found.

use std::path::Path;

use crate::formats::decode;
use crate::formats::error::ReadError;
use crate::formats::limits::{Limit, Limits, MAX_RULE_FILE_BYTES};
use crate::formats::lines::Lines;
use crate::formats::notes::printable;
use crate::formats::words::{after_keyword, is_blank, words};
use crate::rule::Rule;

/// The sections that change no cell.
const LOOKS: [&str; 3] = ["@COLORS", "@NAMES", "@ICONS"];

/// It has not been parsed yet, so one that is never used costs little and causes no error.
pub struct RuleText {
    /// The file that holds it, unless that is the one being read.
    file: Option<String>,
    pub first_line: usize,
    pub text: String,
    /// Whether it has a table or a tree, and not only colours or icons.
    pub has_transitions: bool,
    has_looks: bool,
}

impl RuleText {
    pub fn starts_at(text: &str) -> bool {
        after_keyword(text, "@RULE").is_some()
    }

    pub fn new(first_line: usize) -> Self {
        Self {
            file: None,
            first_line,
            text: String::new(),
            has_transitions: false,
            has_looks: false,
        }
    }

    /// The whole of a `.rule` file, which errors call `name`.
    pub fn of_file(bytes: &[u8], name: &str) -> Result<Self, ReadError> {
        let mut rule = Self::read(bytes).map_err(|error| error.within(name))?;
        rule.file = Some(name.to_owned());
        Ok(rule)
    }

    fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let bytes = decode::unpacked(bytes, Limits::default().for_file(bytes.len()))?;
        let text = decode::decoded(&bytes).text;
        let mut lines = Lines::new(&text);
        let Some(first) = lines.find(|line| Self::starts_at(line.text())) else {
            return Err(ReadError::new("a rule file must start with “@RULE Name”"));
        };
        let mut rule = Self::new(first.number);
        rule.push(first.text())?;
        for line in lines {
            rule.push(line.whole())?;
        }
        Ok(rule)
    }

    pub fn push(&mut self, line: &str) -> Result<(), ReadError> {
        if self.text.len() + line.len() > MAX_RULE_FILE_BYTES {
            return Err(ReadError::at(self.first_line, Limit::RuleFile));
        }
        let line = printable(line);
        self.text += line.trim_end_matches(is_blank);
        self.text.push('\n');
        if let Some(heading) = heading_of(&line) {
            self.has_transitions |= matches!(&*heading, "@TABLE" | "@TREE");
            self.has_looks |= LOOKS.contains(&&*heading);
        }
        Ok(())
    }

    /// Without any, it may be prose that only starts like a rule file.
    pub fn has_sections(&self) -> bool {
        self.has_transitions || self.has_looks
    }

    /// Whether it only gives colours, names or icons to the table of its name.
    pub fn has_only_looks(&self) -> bool {
        self.has_looks && !self.has_transitions
    }

    /// The table, with this file's sections in place of its own of the same kinds.
    pub fn added_to(&self, table: &Rule) -> Result<Rule, ReadError> {
        let mut looks = sections(&self.text);
        looks.retain(|section| LOOKS.contains(&&*section.heading));
        let mut kept = sections(table.rule_file().unwrap_or_default());
        kept.retain(|own| !looks.iter().any(|new| new.heading == own.heading));
        let mut text = String::new();
        for section in kept.iter().chain(&looks) {
            text += &section.text;
        }
        Rule::from_rule_file(&text).map_err(ReadError::new)
    }

    pub fn name(&self) -> &str {
        let heading = self.text.lines().next().unwrap_or_default();
        words_before_comment(heading).nth(1).unwrap_or_default()
    }

    /// Whether it stands in the text that is being read.
    pub fn is_inline(&self) -> bool {
        self.file.is_none()
    }

    /// Whether its `@RULE` line or its file has this name.
    pub fn is_called(&self, name: &str) -> bool {
        let stem = self
            .file
            .as_ref()
            .and_then(|file| Path::new(file).file_stem());
        self.name().eq_ignore_ascii_case(name)
            || stem.is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    }

    pub fn parse(&self) -> Result<Rule, ReadError> {
        Rule::from_rule_file(self.text.trim_end()).map_err(|error| {
            let error = ReadError::at(self.first_line + error.line - 1, error.cause);
            match &self.file {
                Some(file) => error.within(file),
                None => error,
            }
        })
    }
}

struct Section {
    heading: String,
    /// With the line of the heading.
    text: String,
}

fn sections(text: &str) -> Vec<Section> {
    let mut sections = Vec::new();
    for line in text.lines() {
        if let Some(heading) = heading_of(line) {
            let text = String::new();
            sections.push(Section { heading, text });
        }
        if let Some(section) = sections.last_mut() {
            section.text += line;
            section.text.push('\n');
        }
    }
    sections
}

/// Such as `@COLORS`, in capitals, if the line opens a section.
fn heading_of(line: &str) -> Option<String> {
    let word = words_before_comment(line).next()?;
    word.starts_with('@').then(|| word.to_ascii_uppercase())
}

fn words_before_comment(line: &str) -> impl Iterator<Item = &str> {
    words(line.split('#').next().unwrap_or_default())
}
