//! What a reader learns besides the cells, and how it all becomes a document.

use std::fmt;

use super::error::ReadError;
use super::limits::{Limit, Limits, MAX_COMMENT_BYTES};
use super::lines::Line;
use super::notes::{AUTHOR_LABEL, NAME_LABEL, printable};
use super::rule_files::{RuleSources, RuleText};
use super::words::{after, after_keyword, is_blank};
use super::{Loaded, RuleFile};
use crate::board::{Document, Pattern, parse_count};
use crate::comments::Comments;
use crate::geometry::{Point, Rect};
use crate::rule::{Grid, Rule};

/// The size that a text gives its pattern, dead margins included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: i128,
    pub height: i128,
}

#[derive(Default)]
pub struct Draft<'a> {
    pub limits: Limits,
    pub rules: RuleSources,
    /// The number of the pattern's first line.
    start: usize,
    /// Where the reader's origin lies, if the text says.
    pub position: Option<Point>,
    pub size: Option<Size>,
    generation: u128,
    /// The caller's rule, which wins over the text's.
    replacement: Option<&'a Rule>,
    /// The rule that the text names, or else the one that is assumed for it.
    own_rule: Option<Rule>,
    states_rule: bool,
    /// The name, author and comments.
    notes: Document,
    note_bytes: usize,
    warnings: Vec<String>,
    /// The warnings so far, without their line numbers.
    warned: Vec<&'static str>,
}

impl<'a> Draft<'a> {
    pub fn new(replacement: Option<&'a Rule>, rules: RuleSources, limits: Limits) -> Self {
        Self {
            limits,
            rules,
            replacement,
            ..Self::default()
        }
    }

    /// Takes the rule files of the text itself, which come before any others.
    pub fn carry(&mut self, rules: Vec<RuleText>) {
        self.rules.carried.splice(0..0, rules);
    }

    pub fn note_start(&mut self, line_number: usize) {
        self.start = line_number;
    }

    /// Sets the rule for a text that names none, in place of Life.
    pub fn assume_rule(&mut self, rule: Rule) {
        self.own_rule = Some(rule);
    }

    /// Whether the rule will be Life only for want of any other.
    pub fn lacks_rule(&self) -> bool {
        self.replacement.is_none() && self.own_rule.is_none()
    }

    /// The rule that the board will have, from what has been read so far.
    pub fn rule(&self) -> Rule {
        match self.replacement {
            Some(replacement) => replacement.clone(),
            None => self.own_rule.clone().unwrap_or_default(),
        }
    }

    /// The rule that the cells were written for, as far as that is known.
    pub fn written_rule(&self) -> Rule {
        self.own_rule.clone().unwrap_or_else(|| self.rule())
    }

    pub fn is_rule_replaced(&self) -> bool {
        self.replacement.is_some()
    }

    pub fn states_rule(&self) -> bool {
        self.states_rule
    }

    pub fn set_rule(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        if text.chars().all(is_blank) {
            if self.lacks_rule() {
                self.warn(line, "the rule is empty, so it is taken to be Life");
            }
            return Ok(());
        }
        self.states_rule = true;
        self.own_rule = match self.rules.find(text) {
            Ok(rule) => Some(rule),
            Err(_) if self.is_rule_replaced() => None,
            Err(error) => return Err(error.or_at(line.number)),
        };
        Ok(())
    }

    /// Puts the text's own rule on a grid that is stated apart from it.
    pub fn set_grid(&mut self, grid: Grid) {
        self.own_rule = Some(self.written_rule().with_grid(grid));
    }

    pub fn set_generation(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        self.generation = parse_count(text)
            .map_err(|error| line.error(format!("the generation is wrong: {error}")))?;
        Ok(())
    }

    pub fn add_comment(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        let text = self.admit_note(line, text)?;
        self.notes.comments.push(text);
        Ok(())
    }

    /// Takes a line that starts with `#`: a name after `#N`, an author after `#O`, or a comment.
    pub fn add_keyed_note(&mut self, line: &Line) -> Result<(), ReadError> {
        let text = line.text();
        let comment = ["#C", "#D", "#N", "#O", "#"]
            .into_iter()
            .find_map(|keyword| after_keyword(text, keyword));
        let note = Note {
            name: after_keyword(text, "#N"),
            author: after_keyword(text, "#O"),
            comment: comment.unwrap_or(&text[1..]),
        };
        self.add_note(line, note)
    }

    /// Takes a comment that a label may mark as the name or the author.
    pub fn add_labeled_note(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        let note = Note {
            name: after(text, NAME_LABEL),
            author: after(text, AUTHOR_LABEL),
            comment: text,
        };
        self.add_note(line, note)
    }

    /// A second name or author is kept as a comment.
    fn add_note(&mut self, line: &Line, note: Note) -> Result<(), ReadError> {
        let Some(value) = note.name.or(note.author) else {
            return self.add_comment(line, note.comment);
        };
        let value = printable(value);
        let value = value.trim_matches(is_blank);
        if value.is_empty() {
            return Ok(());
        }
        if note.name.is_some() && self.notes.name.is_none() {
            self.notes.name = Some(self.admit_note(line, value)?);
        } else if note.author.is_some() && self.notes.author.is_none() {
            self.notes.author = Some(self.admit_note(line, value)?);
        } else {
            self.add_comment(line, note.comment)?;
        }
        Ok(())
    }

    /// Counts a note against the limit, and returns it as it is kept.
    fn admit_note(&mut self, line: &Line, text: &str) -> Result<String, ReadError> {
        self.note_bytes += text.len() + "#C \n".len();
        if self.note_bytes > MAX_COMMENT_BYTES {
            return Err(line.error(Limit::Comments));
        }
        // Trimming comes last, since a control code may have hidden a blank.
        Ok(printable(text).trim_end_matches(is_blank).to_owned())
    }

    /// Gives each warning once, at the first line that earns it.
    pub fn warn(&mut self, line: &Line, warning: &'static str) {
        self.warn_at(line.number, warning);
    }

    pub fn warn_at(&mut self, line_number: usize, warning: &'static str) {
        if !self.warned.contains(&warning) {
            self.warned.push(warning);
            self.warn_of_whole(format!("line {line_number}: {warning}"));
        }
    }

    pub fn warn_of_whole(&mut self, warning: impl fmt::Display) {
        self.warnings.push(warning.to_string());
    }

    /// Judges a line that is not part of the format. Prose may follow a pattern, but if the line
    /// does not read as prose or `more_data` comes after it, the pattern is damaged.
    pub fn end_at(
        &mut self,
        line: &Line,
        more_data: bool,
        expected: &str,
    ) -> Result<(), ReadError> {
        if more_data || !is_prose(line.text()) {
            return Err(line.unexpected(expected));
        }
        self.warn(
            line,
            "the text from here on is not part of the pattern, and was left out",
        );
        Ok(())
    }

    /// For a text with no pattern: an empty board under its first rule file, if it has one.
    pub fn finish_as_rule(mut self) -> Option<Result<Loaded, ReadError>> {
        let carried = &self.rules.carried;
        let first = carried.iter().min_by_key(|text| !text.has_transitions)?;
        let name = first.name().to_owned();
        let rule = match self.rules.find_table(&name) {
            Ok(Some(rule)) if first.has_sections() => Ok(rule),
            Ok(_) => first.parse(),
            Err(error) => Err(error),
        };
        let is_used = |text: &&RuleText| text.is_called(&name) && text.has_only_looks();
        if carried.iter().filter(|text| !is_used(text)).count() > 1 {
            self.warn_of_whole(format!(
                "there are several rule files; only {name} was read"
            ));
        }
        self.rules.carried.clear();
        Some(rule.and_then(|rule| {
            self.own_rule = Some(rule.clone());
            self.states_rule = true;
            let has_pattern = false;
            Ok(Loaded {
                rule_file: Some(RuleFile { rule, has_pattern }),
                ..self.finish(&Pattern::default())?
            })
        }))
    }

    /// Keeps as comments the text's rule files that the pattern does not use. The one that it does
    /// use is returned if it stands above the pattern, as it does in a post that introduces it.
    fn sort_rule_files(&mut self) -> Result<Option<RuleFile>, ReadError> {
        let rule = self.written_rule().on_plane();
        let mut leading = None;
        let mut has_table = false;
        for text in std::mem::take(&mut self.rules.carried) {
            if !text.is_inline() || !text.has_sections() {
                continue;
            }
            let has_its_name = rule.rule_file().is_some() && text.is_called(rule.notation());
            // Of two tables with one name, the first was taken.
            let is_second = has_table && text.has_transitions;
            let is_same = rule.rule_file() == Some(text.text.trim_end());
            let is_used = is_same || (has_its_name && !is_second);
            has_table |= has_its_name && text.has_transitions;
            if !is_used {
                self.warn_at(
                    text.first_line,
                    "this rule table is not used by the pattern",
                );
                self.note_bytes += text.text.len();
                let lines = text.text.lines().filter(|line| !line.is_empty());
                self.notes.comments.extend(lines.map(str::to_owned));
            } else if text.first_line < self.start {
                leading = Some(RuleFile {
                    rule: rule.clone(),
                    has_pattern: true,
                });
            }
        }
        if self.note_bytes > MAX_COMMENT_BYTES {
            return Err(ReadError::new(Limit::Comments));
        }
        Ok(leading)
    }

    fn warn_of_other_table(&mut self) {
        let Some(own) = &self.own_rule else {
            return;
        };
        let warning = match self.replacement {
            Some(asked) if asked.is_other_table_named_as(own) => Some(format!(
                "the table {} that was asked for differs from the pattern's own, and replaces it",
                own.notation()
            )),
            Some(_) => None,
            None => self.rules.warning_of_other_table(own),
        };
        self.warnings.extend(warning);
    }

    pub fn finish(mut self, pattern: &Pattern) -> Result<Loaded, ReadError> {
        self.warn_of_other_table();
        if Comments::of_script(&self.notes.comments).is_some_and(|it| it.directions.adds_cells) {
            let warning = "its LifeViewer script adds cells with PASTE, which Petri does not, so it will not evolve as meant";
            self.warnings.push(warning.to_owned());
        }
        let rule_file = self.sort_rule_files()?;
        let rule = self.rule();
        let position = match self.position {
            Some(position) => position,
            None => self.default_position(pattern, rule.grid()),
        };
        let placed = pattern.translated(position);
        let fitted = Loaded::fitted(&placed, rule, self.generation).map_err(ReadError::new)?;
        Ok(Loaded {
            document: Document {
                board: fitted.document.board,
                ..self.notes
            },
            warnings: [self.warnings, fitted.warnings].concat(),
            states_rule: self.states_rule,
            origin: None,
            photo: None,
            rule_file,
        })
    }

    /// Where Golly puts a pattern that states no position, except that a replacement rule's grid
    /// always has it in the middle.
    fn default_position(&self, pattern: &Pattern, grid: Grid) -> Point {
        if !grid.is_bounded() {
            return Point::default();
        }
        let Some(bounds) = pattern.bounds() else {
            return Point::default();
        };
        if let Some(Size { width, height }) = self.size
            && width > 0
            && height > 0
        {
            let centered = Rect::centered(width, height);
            let holds_cells = centered.encloses(bounds.translated(centered.corner()));
            if grid.rect().encloses(centered) && (holds_cells || !self.is_rule_replaced()) {
                return centered.corner();
            }
        }
        if self.is_rule_replaced() {
            -bounds.center()
        } else {
            Rect::centered(grid.width().into(), grid.height().into()).corner()
        }
    }
}

/// The ways in which one comment line can be taken.
struct Note<'a> {
    name: Option<&'a str>,
    author: Option<&'a str>,
    comment: &'a str,
}

/// Whether at least half of a line is letters that draw no cell, or it opens a mail's signature.
fn is_prose(text: &str) -> bool {
    let is_prose_letter = |letter: &char| letter.is_alphabetic() && !"oOxX".contains(*letter);
    let letters = text.chars().filter(is_prose_letter).count();
    text == "--" || 2 * letters >= text.chars().count()
}

/// The cause of an error for a cell in a state that the rule lacks.
pub fn unknown_state(state: impl fmt::Display, rule: &Rule) -> String {
    let last = rule.states() - 1;
    format!("a cell has state {state}, but the states of {rule} end at {last}")
}
