//! Marking cells, and clearing trails, under a rule such as LifeHistory. Under any other rule these
//! change nothing.

use super::{Board, Pattern, Population};
use crate::geometry::Rect;
use crate::rule::Rule;

impl Board {
    /// The number of cells without trails, marks and walls.
    ///
    /// ```
    /// let board = petri_life::Document::parse("x = 3, y = 1, rule = LifeHistory\nABC!")?.0.board;
    /// assert_eq!(board.live_population().to_u128(), Some(2));
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    pub fn live_population(&self) -> Population {
        Population(self.live_cells().population())
    }

    /// Without trails, marks and walls, and with every cell of such a rule in state 1.
    pub(crate) fn live_cells(&self) -> Pattern {
        self.pattern.without_marks(&self.rule)
    }

    /// The board with the live cells in `rect` marked, so that their places stay in sight.
    ///
    /// ```
    /// # use petri_life::{Document, Point, Rect};
    /// let board = Document::parse("x = 3, y = 1, rule = LifeHistory\n3A!")?.0.board;
    /// let marked = board.marked(Rect::new(0, 0, 1, 1));
    /// assert_eq!(marked.state(Point::new(0, 0)), 3);
    /// assert_eq!(marked.unmarked(Rect::new(0, 0, 1, 1)), board);
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    #[must_use]
    pub fn marked(&self, rect: Rect) -> Self {
        let Some(marked) = self.rule.marked_states().first().copied() else {
            return self.clone();
        };
        let plain = self.cropped(rect).pattern.in_state(1);
        self.keeping(self.pattern.overlaid(&plain.painted(marked.live)))
    }

    /// The board with no marks in `rect`. Its live cells stay alive.
    #[must_use]
    pub fn unmarked(&self, rect: Rect) -> Self {
        let inside = self.cropped(rect).pattern;
        let mut pattern = self.pattern.clone();
        for marked in self.rule.marked_states() {
            pattern = pattern.without(&inside.in_state(marked.dead));
            pattern = pattern.overlaid(&inside.in_state(marked.live));
        }
        self.keeping(pattern)
    }

    /// The board without the trail that life has left. Marks stay.
    ///
    /// ```
    /// let board = petri_life::Document::parse("x = 3, y = 1, rule = LifeHistory\nABD!")?.0.board;
    /// assert_eq!(board.without_trail().population().to_u128(), Some(2));
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    #[must_use]
    pub fn without_trail(&self) -> Self {
        match self.rule.trail_state() {
            Some(trail) => self.keeping(self.pattern.without(&self.pattern.in_state(trail))),
            None => self.clone(),
        }
    }
}

impl Pattern {
    pub fn without_marks(&self, rule: &Rule) -> Self {
        if !rule.leaves_traces() {
            return self.clone();
        }
        // The live states are the odd ones.
        Self::from_planes(vec![self.plane(0).clone()], self.frame())
    }
}
