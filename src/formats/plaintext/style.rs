//! What all the rows of a picture together show about how to read each one.

use crate::formats::lines::Line;
use crate::formats::marks::{Legend, is_dead, is_shaded_block, marks};
use crate::formats::words::{is_blank, words};

#[derive(Default)]
pub struct Style {
    pub has_comments: bool,
    /// The number of the last line that is a row, or 0 before the first.
    pub last_row: usize,
    /// The least indentation of any row, in characters and in tabs.
    pub indent: usize,
    pub indent_tabs: usize,
    pub legend: Legend,
    /// Whether the rows differ in their indentation.
    is_ragged: bool,
    has_dead_marks: bool,
    has_inner_blanks: bool,
    has_wide_gaps: bool,
    has_touching_marks: bool,
    has_inner_tabs: bool,
    /// Whether more than one mark stands anywhere between two tabs.
    has_crowded_fields: bool,
    /// Whether there is anything but shaded blocks and blanks, in pairs.
    has_single_marks: bool,
    has_several_pairs: bool,
}

fn has_several_marks(text: &str) -> bool {
    marks(text.trim_matches(is_blank)).nth(1).is_some()
}

fn consists_of_pairs(text: &str) -> bool {
    let mut letters = text.chars();
    while let Some(first) = letters.next() {
        if letters.next() != Some(first) || !(is_shaded_block(first) || is_blank(first)) {
            return false;
        }
    }
    true
}

impl Style {
    pub fn observe(&mut self, row: &Line) {
        let text = row.text();
        self.observe_indentation(row);
        self.last_row = row.number;
        self.has_dead_marks |= text.contains(is_dead);
        if text.contains(is_blank) {
            self.has_inner_blanks = true;
            self.has_wide_gaps |= text.split(is_blank).any(str::is_empty);
            self.has_touching_marks |= words(text).any(has_several_marks);
            self.has_inner_tabs |= text.contains('\t');
            self.has_crowded_fields |= text.split('\t').any(has_several_marks);
        } else if has_several_marks(text) {
            self.has_touching_marks = true;
            self.has_crowded_fields = true;
        }
        self.has_single_marks |= !consists_of_pairs(text);
        self.has_several_pairs |= text.chars().nth(2).is_some();
        for mark in text.chars() {
            self.legend.observe(mark);
        }
    }

    fn observe_indentation(&mut self, row: &Line) {
        let blanks = &row.indented()[..row.indented().len() - row.text().len()];
        let indent = blanks.chars().count();
        let tabs = blanks.matches('\t').count();
        if self.last_row == 0 {
            self.indent = indent;
            self.indent_tabs = tabs;
        }
        self.is_ragged |= indent != self.indent;
        self.has_single_marks |= indent % 2 != self.indent % 2;
        self.indent = self.indent.min(indent);
        self.indent_tabs = self.indent_tabs.min(tabs);
    }

    /// Whether the rows come from a spreadsheet: tabs part the cells, and an empty one is dead.
    pub fn is_tabbed(&self) -> bool {
        self.has_inner_tabs && !self.has_crowded_fields
    }

    /// How many characters draw one cell. Programs print two, to make cells square.
    pub fn cell_width(&self) -> usize {
        if self.has_several_pairs && !self.has_single_marks {
            2
        } else {
            1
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
        let mut doubts = Vec::from_iter(self.doubt_about_blanks());
        if self.cell_width() == 2 {
            doubts.push("each pair of characters was read as one cell");
        }
        doubts.extend(self.legend.doubt());
        doubts
    }

    fn doubt_about_blanks(&self) -> Option<&'static str> {
        let has_blanks = self.has_inner_blanks || self.is_ragged;
        if self.is_tabbed() {
            None
        } else if self.skips_blanks() && !self.has_dead_marks {
            Some("the blanks were read as gaps between cells, not as dead cells")
        } else if !self.skips_blanks() && self.has_dead_marks && has_blanks {
            Some("the blanks were read as dead cells")
        } else if !self.skips_blanks() && self.has_inner_tabs {
            Some("each tab was read as one dead cell")
        } else {
            None
        }
    }
}
