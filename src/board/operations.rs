//! Setting cells, and moving, turning, cropping and combining boards.
//!
//! Each method checks what it is given, leaves the work to [`Pattern`], and gives a new board with
//! the same rule and generation.

use super::{Board, BoardError, Pattern};
use crate::geometry::{Point, Rect, Turn};
use crate::rule::Rule;

impl Board {
    /// The same board with one cell in `state`. For many cells, [`Self::with_cells`] is faster.
    ///
    /// ```
    /// # use petri_life::{Board, Point};
    /// let board = Board::default().with_cell(Point::new(4, -2), 1)?;
    /// assert_eq!(board.state(Point::new(4, -2)), 1);
    /// # Ok::<(), petri_life::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell lies off the grid, or the rule lacks the state.
    pub fn with_cell(&self, point: Point, state: u8) -> Result<Self, BoardError> {
        self.with_cells([(point, state)])
    }

    /// The same board with each of these cells in its state. Of two for one place, the later wins.
    ///
    /// ```
    /// # use petri_life::{Board, Point};
    /// let row = Board::default().with_cells((0..5).map(|x| (Point::new(x, 0), 1)))?;
    /// let blinker = row.with_cells([(Point::new(0, 0), 0), (Point::new(4, 0), 0)])?;
    /// assert_eq!(blinker.population().to_u128(), Some(3));
    /// # Ok::<(), petri_life::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell lies off the grid, or has a state that the rule lacks.
    pub fn with_cells(
        &self,
        cells: impl IntoIterator<Item = (Point, u8)>,
    ) -> Result<Self, BoardError> {
        let cells: Vec<(Point, u8)> = cells.into_iter().collect();
        if cells.is_empty() {
            return Ok(self.clone());
        }
        let new = Self::from_cells(cells.iter().copied(), self.rule.clone())?;
        let places = Pattern::from_points(cells.iter().map(|&(point, _)| point));
        self.with_pattern(self.pattern.without(&places).overlaid(&new.pattern))
    }

    /// The same cells, numbered as another generation.
    ///
    /// `==` compares generations too, so this is also how to compare only cells and rules.
    ///
    /// ```
    /// let blinker = petri_life::Document::built_in("blinker")?.board;
    /// assert_eq!(blinker.advanced(2)?.with_generation(0), blinker);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_generation(&self, generation: u128) -> Self {
        Self {
            generation,
            ..self.clone()
        }
    }

    /// Moved by `offset`. It takes no time, however large the board.
    ///
    /// ```
    /// # use petri_life::{Document, Point};
    /// let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// let moved = glider.translated(Point::new(1, 1))?;
    /// assert_eq!(moved.with_generation(4), glider.advanced(4)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell would leave the grid or pass the coordinate limit. Nothing wraps round a torus.
    pub fn translated(&self, offset: Point) -> Result<Self, BoardError> {
        if self.pattern.is_empty() {
            return Ok(self.clone());
        }
        // No cell can move further than this, and a longer offset could overflow.
        let possible = -Rect::UNIVERSE.width..Rect::UNIVERSE.width;
        if !possible.contains(&offset.x) || !possible.contains(&offset.y) {
            return Err(BoardError::CoordinateLimit);
        }
        self.with_pattern(self.pattern.translated(offset))
    }

    /// Rotated or flipped about the cell at the origin, as it looks on squares.
    ///
    /// ```
    /// # use petri_life::{Board, Point, Turn};
    /// let right = Board::default().with_cell(Point::new(5, 0), 1)?;
    /// let below = right.turned(Turn::Clockwise)?;
    /// assert_eq!(below.state(Point::new(0, 5)), 1);
    /// # Ok::<(), petri_life::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell would leave the grid or pass the coordinate limit.
    pub fn turned(&self, turn: Turn) -> Result<Self, BoardError> {
        self.with_pattern(self.pattern.turned(turn))
    }

    /// Like [`Self::turned`], as it looks on the rule's own lattice. Hexagons and triangles rotate by
    /// a sixth of a circle, and triangles turn about a corner of the cell at the origin.
    ///
    /// ```
    /// # use petri_life::{Board, Point, Turn};
    /// let right = Board::from_cells([(Point::new(5, 0), 1)], "B2/S34H".parse()?)?;
    /// let turned = right.turned_on_lattice(Turn::Clockwise)?;
    /// assert_eq!(turned.state(Point::new(5, 5)), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::turned`], or if there are more than a million hexagons or triangles.
    pub fn turned_on_lattice(&self, turn: Turn) -> Result<Self, BoardError> {
        let lattice = self.rule.drawn_lattice(false);
        self.with_pattern(self.pattern.turned_on(lattice, turn, Point::default())?)
    }

    /// Only the cells inside `rect`.
    ///
    /// ```
    /// # use petri_life::{Document, Rect};
    /// let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// let bottom_row = glider.cropped(Rect::new(0, 2, 3, 1));
    /// assert_eq!(bottom_row.population().to_u128(), Some(3));
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    #[must_use]
    pub fn cropped(&self, rect: Rect) -> Self {
        match rect.part_in_universe() {
            Some(rect) => self.keeping(self.pattern.cropped(rect)),
            None => self.keeping(Pattern::default()),
        }
    }

    /// Only the cells outside `rect`.
    ///
    /// ```
    /// # use petri_life::{Document, Rect};
    /// let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// let top_rows = glider.cleared(Rect::new(0, 2, 3, 1));
    /// assert_eq!(top_rows.population().to_u128(), Some(2));
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    #[must_use]
    pub fn cleared(&self, rect: Rect) -> Self {
        match rect.part_in_universe() {
            Some(rect) => self.keeping(self.pattern.cleared(rect)),
            None => self.clone(),
        }
    }

    /// The cells of both boards. Where both have one, it takes the state of `other`'s.
    ///
    /// In this and the other three combinations, the result has this board's generation. A mark,
    /// such as a trail of LifeHistory, counts as empty where the other board has a live cell.
    ///
    /// ```
    /// # use petri_life::Document;
    /// let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// let block = Document::parse("2o$2o!")?.0.board;
    /// assert_eq!(glider.union(&block)?.population().to_u128(), Some(8));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the boards differ in their rule or grid. [`Self::with_rule`] changes those.
    pub fn union(&self, other: &Self) -> Result<Self, BoardError> {
        self.combined(other, |ours, theirs| ours.overlaid(theirs))
    }

    /// This board's cells, where `other` has a cell too.
    ///
    /// ```
    /// # use petri_life::Document;
    /// # let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// # let block = Document::parse("2o$2o!")?.0.board;
    /// assert_eq!(glider.intersection(&block)?.population().to_u128(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::union`].
    pub fn intersection(&self, other: &Self) -> Result<Self, BoardError> {
        self.combined(other, |ours, theirs| ours.without(&ours.without(theirs)))
    }

    /// This board's cells, where `other` has none.
    ///
    /// ```
    /// # use petri_life::Document;
    /// # let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// # let block = Document::parse("2o$2o!")?.0.board;
    /// assert_eq!(glider.difference(&block)?.population().to_u128(), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::union`].
    pub fn difference(&self, other: &Self) -> Result<Self, BoardError> {
        self.combined(other, |ours, theirs| ours.without(theirs))
    }

    /// The cells that only one of the boards has.
    ///
    /// ```
    /// # use petri_life::Document;
    /// # let glider = Document::parse("bo$2bo$3o!")?.0.board;
    /// assert_eq!(glider.symmetric_difference(&glider)?.bounds(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::union`].
    pub fn symmetric_difference(&self, other: &Self) -> Result<Self, BoardError> {
        self.combined(other, |ours, theirs| {
            ours.without(theirs).overlaid(&theirs.without(ours))
        })
    }

    fn combined(
        &self,
        other: &Self,
        combine: impl FnOnce(&Pattern, &Pattern) -> Pattern,
    ) -> Result<Self, BoardError> {
        if self.rule != other.rule {
            return Err(BoardError::DifferentRules {
                first: self.rule.to_string(),
                second: other.rule.to_string(),
            });
        }
        let ours = self.without_marks_under(other);
        let theirs = other.without_marks_under(self);
        Ok(self.keeping(combine(&ours, &theirs)))
    }

    /// A trail only marks where life has been, so it gives way wherever `other` has a live cell.
    fn without_marks_under(&self, other: &Self) -> Pattern {
        if !self.rule.leaves_traces() {
            return self.pattern.clone();
        }
        let live = |board: &Self| board.pattern.carried_over(&self.rule, &Rule::default());
        let marks = self.pattern.without(&live(self));
        let covered = marks.without(&marks.without(&live(other)));
        self.pattern.without(&covered)
    }

    /// [`Self::with_pattern`], for cells that come from boards of this rule and so need no check.
    pub(super) fn keeping(&self, pattern: Pattern) -> Self {
        Self {
            pattern,
            ..self.clone()
        }
    }
}
