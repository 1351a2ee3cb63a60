//! What all the rows of a picture together show about how to read each one.

use crate::formats::lines::Line;
use crate::formats::marks::{is_alive, is_dead};
use crate::formats::words::{is_blank, words};

#[derive(Default)]
pub struct Style {
    pub has_comments: bool,
    /// The number of the last line that is a row, or 0 before the first.
    pub last_row: usize,
    /// The least indentation of any row.
    pub indent: usize,
    /// Whether the rows differ in their indentation.
    is_ragged: bool,
    has_dead_marks: bool,
    live_marks: Vec<char>,
    has_inner_blanks: bool,
    has_wide_gaps: bool,
    has_touching_marks: bool,
}

impl Style {
    pub fn observe(&mut self, row: &Line) {
        let indent = row.indented().chars().take_while(|&c| is_blank(c)).count();
        if self.last_row == 0 {
            self.indent = indent;
        }
        self.last_row = row.number;
        self.is_ragged |= indent != self.indent;
        self.indent = self.indent.min(indent);

        let text = row.text();
        self.has_dead_marks |= text.contains(is_dead);
        self.has_inner_blanks |= text.contains(is_blank);
        self.has_wide_gaps |= text.split(is_blank).any(str::is_empty);
        self.has_touching_marks |= words(text).any(|word| word.len() > 1);
        for mark in text.chars() {
            if is_alive(mark) && !self.live_marks.contains(&mark) {
                self.live_marks.push(mark);
            }
        }
    }

    /// Whether blanks only set cells apart. Otherwise each is a dead cell.
    pub fn skips_blanks(&self) -> bool {
        let is_spaced = self.has_inner_blanks && !self.has_touching_marks;
        if self.has_dead_marks {
            is_spaced || self.has_comments
        } else {
            is_spaced && !self.has_wide_gaps && !self.is_ragged
        }
    }

    /// A warning for each choice that the picture left open.
    pub fn doubts(&self) -> Vec<&'static str> {
        let mut doubts = Vec::new();
        let has_blanks = self.has_inner_blanks || self.is_ragged;
        if self.skips_blanks() && !self.has_dead_marks {
            doubts.push("the blanks were read as gaps between cells, not as dead cells");
        }
        if !self.skips_blanks() && self.has_dead_marks && has_blanks {
            doubts.push("the blanks were read as dead cells");
        }
        if self.live_marks.len() > 1 {
            doubts.push("several different marks were all read as live cells");
        }
        doubts
    }
}
