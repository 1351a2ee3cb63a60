//! What a reader learns besides the cells, and how it all becomes a document.

use std::fmt;

use super::Loaded;
use super::error::ReadError;
use super::limits::{Limit, MAX_COMMENT_BYTES};
use super::lines::{Line, after, after_keyword, is_blank};
use super::notes::{AUTHOR_LABEL, NAME_LABEL, printable};
use crate::board::{Document, Pattern, parse_count};
use crate::geometry::{Point, Rect};
use crate::rule::{Grid, Rule};

#[derive(Default)]
pub struct Draft<'a> {
    /// Where the reader's origin lies, if the text says.
    pub position: Option<Point>,
    /// The width and height that the text gives the pattern, dead margins included.
    pub size: Option<(i128, i128)>,
    generation: u128,
    replacement: Option<&'a Rule>,
    own_rule: Option<Rule>,
    states_rule: bool,
    notes: Document,
    note_bytes: usize,
    warnings: Vec<String>,
    warned: Vec<&'static str>,
}

impl<'a> Draft<'a> {
    pub fn new(replacement: Option<&'a Rule>) -> Self {
        Self {
            replacement,
            ..Self::default()
        }
    }

    /// The rule that the board will have, from what has been read so far.
    pub fn rule(&self) -> Rule {
        self.replacement
            .or(self.own_rule.as_ref())
            .cloned()
            .unwrap_or_default()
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
            if !self.is_rule_replaced() && !self.states_rule {
                self.warn(line, "the rule is empty, so it is taken to be Life");
            }
            return Ok(());
        }
        self.states_rule = true;
        self.own_rule = match text.parse() {
            Err(error) if !self.is_rule_replaced() => return Err(line.error(error)),
            parsed => parsed.ok(),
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
        let text = self.counted_note(line, text)?;
        self.notes.comments.push(text);
        Ok(())
    }

    /// Takes a line that starts with `#`: a name after `#N`, an author after `#O`, or a comment.
    pub fn add_keyed_note(&mut self, line: &Line) -> Result<(), ReadError> {
        let keyed = |keyword: &str| after_keyword(line.text(), keyword);
        let comment = ["#C", "#D", "#N", "#O", "#"]
            .into_iter()
            .find_map(keyed)
            .unwrap_or(&line.text()[1..]);
        self.add_note(line, [keyed("#N"), keyed("#O")], comment)
    }

    /// Takes a comment that a label may mark as the name or the author.
    pub fn add_labeled_note(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        self.add_note(
            line,
            [after(text, NAME_LABEL), after(text, AUTHOR_LABEL)],
            text,
        )
    }

    /// A second name or author is kept as a comment.
    fn add_note(
        &mut self,
        line: &Line,
        fields: [Option<&str>; 2],
        comment: &str,
    ) -> Result<(), ReadError> {
        let fields = fields.map(|field| field.map(printable));
        match fields
            .each_ref()
            .map(|field| field.as_deref().map(|text| text.trim_matches(is_blank)))
        {
            [Some(""), _] | [_, Some("")] => {}
            [Some(name), _] if self.notes.name.is_none() => {
                self.notes.name = Some(self.counted_note(line, name)?)
            }
            [_, Some(author)] if self.notes.author.is_none() => {
                self.notes.author = Some(self.counted_note(line, author)?);
            }
            _ => self.add_comment(line, comment)?,
        }
        Ok(())
    }

    fn counted_note(&mut self, line: &Line, text: &str) -> Result<String, ReadError> {
        self.note_bytes += text.len() + "#C \n".len();
        if self.note_bytes > MAX_COMMENT_BYTES {
            return Err(line.error(Limit::Comments));
        }
        // Trimming comes last, since a control code may have hidden a blank.
        Ok(printable(text).trim_end_matches(is_blank).to_owned())
    }

    /// Gives each warning once, at the first line that earns it.
    pub fn warn(&mut self, line: &Line, warning: &'static str) {
        if !self.warned.contains(&warning) {
            self.warned.push(warning);
            self.warnings
                .push(format!("line {}: {warning}", line.number));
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
        let letters = line
            .text()
            .chars()
            .filter(|&letter| letter.is_alphabetic() && !"oOxX".contains(letter));
        let is_prose = line.text() == "--" || 2 * letters.count() >= line.text().chars().count();
        if more_data || !is_prose {
            return Err(line.unexpected(expected));
        }
        self.warn(
            line,
            "the text from here on is not part of the pattern, and was left out",
        );
        Ok(())
    }

    pub fn finish(self, pattern: &Pattern) -> Result<Loaded, ReadError> {
        let rule = self.rule();
        let placed = pattern.translated(
            self.position
                .unwrap_or_else(|| self.default_position(pattern, rule.grid())),
        );
        let fitted = Loaded::fitted(&placed, rule, self.generation).map_err(ReadError::new)?;
        Ok(Loaded {
            document: Document {
                board: fitted.document.board,
                ..self.notes
            },
            warnings: [self.warnings, fitted.warnings].concat(),
            states_rule: self.states_rule,
        })
    }

    /// Where Golly puts a pattern that states no position, except that a replacement rule's grid
    /// always has it in the middle.
    fn default_position(&self, pattern: &Pattern, grid: Grid) -> Point {
        let Some(bounds) = grid.is_bounded().then(|| pattern.bounds()).flatten() else {
            return Point::default();
        };
        let declared = self.size.filter(|&(width, height)| width > 0 && height > 0);
        let centered = declared.map(|(width, height)| Rect::centered(width, height));
        match centered.filter(|&rect| grid.rect().encloses(rect)) {
            Some(rect)
                if !self.is_rule_replaced() || rect.encloses(bounds.translated(rect.corner())) =>
            {
                rect.corner()
            }
            _ if self.is_rule_replaced() => -bounds.center(),
            _ => Rect::centered(grid.width().into(), grid.height().into()).corner(),
        }
    }
}

pub fn unknown_state(line: &Line, state: u32, rule: &Rule) -> ReadError {
    line.error(format!(
        "a cell has state {state}, but the states of {rule} end at {}",
        rule.states() - 1
    ))
}
