//! Telling several grids of cells, as a program prints its generations, from one with gaps.

use super::draft::Draft;

/// The runs of rows between empty lines.
#[derive(Default)]
pub struct Grids {
    all: Vec<Grid>,
    is_after_gap: bool,
}

struct Grid {
    last_line: usize,
    height: usize,
    /// `None` if its rows differ.
    width: Option<usize>,
}

impl Grids {
    pub fn add_row(&mut self, line: usize, width: usize) {
        match self.all.last_mut() {
            Some(grid) if !self.is_after_gap => {
                grid.last_line = line;
                grid.height += 1;
                grid.width = grid.width.filter(|&earlier| earlier == width);
            }
            _ => self.all.push(Grid {
                last_line: line,
                height: 1,
                width: Some(width),
            }),
        }
        self.is_after_gap = false;
    }

    pub fn add_empty_line(&mut self) {
        self.is_after_gap = true;
    }

    /// The line after the first run, if there is a second.
    pub fn first_gap(&self) -> Option<usize> {
        (self.all.len() > 1).then(|| self.all[0].last_line + 1)
    }

    /// If there are several grids of one size, warns and gives the last line of the first.
    pub fn keep_first(&self, draft: &mut Draft) -> Option<usize> {
        let gap = self.first_gap()?;
        let first = &self.all[0];
        // Rows of two are more likely coordinates, and single rows a text that is double-spaced.
        let is_grid = first.height > 1 && first.width.is_some_and(|width| width > 2);
        let is_alike = |grid: &Grid| grid.height == first.height && grid.width == first.width;
        if !is_grid || !self.all.iter().all(is_alike) {
            return None;
        }
        draft.warn_at(
            gap,
            "there are several grids of one size; only the first was read",
        );
        Some(first.last_line)
    }
}
