//! [`Board`], the one value that files, engines, sessions and the painters exchange.
//!
//! A board is a [`Pattern`] with a rule and a generation, and a pattern is a few trees of [`Node`]s.

mod algebra;
mod bounds;
mod builder;
mod cells;
mod edit;
mod frame;
mod marks;
mod nearest;
mod node;
mod number;
mod operations;
mod pattern;
mod shift;
mod soup;
#[cfg(test)]
mod tests;
mod turning;

pub use builder::Block;
pub use cells::set_bits;
pub use frame::Frame;
pub use node::{EMPTY_ROWS, LEAF_LEVEL, LEAF_SIDE, Node, Rows};
pub use number::{Population, counted, grouped, parse_count};
pub use pattern::{MAX_PLANES, Pattern};
pub use soup::{
    MAX_SOUP_CELLS, MAX_SOUP_SIDE, NamedSoup, Soup, Symmetry, SymmetryGroup, UnknownSymmetry,
};

use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// Why a board cannot exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A cell lies further than 2^120 from the origin.
    #[error("a cell lies beyond the coordinate limit of ±2^120")]
    CoordinateLimit,
    /// Cells lie outside a bounded grid.
    #[error("{} would lie outside the grid of {rule}", counted(.cells, "cell"))]
    #[non_exhaustive]
    OutsideGrid {
        /// How many cells do not fit.
        cells: Population,
        /// The rule, with its grid.
        rule: String,
    },
    /// A cell has a state that the rule lacks.
    #[error("the pattern uses state {state}, which {rule} does not have")]
    #[non_exhaustive]
    UnknownState {
        /// The highest state in use.
        state: u8,
        /// The rule.
        rule: String,
    },
    /// A random soup was asked to be too large.
    #[error(
        "a soup may have at most {} cells, and {} on a side",
        grouped(MAX_SOUP_CELLS),
        grouped(MAX_SOUP_SIDE)
    )]
    SoupTooLarge,
    /// A random soup was asked to have a density or a symmetry that it cannot have.
    #[error("{0}")]
    UnsuitableSoup(&'static str),
    /// Boards of different rules or grids were to be combined.
    #[error("the boards have different rules, {first} and {second}")]
    #[non_exhaustive]
    DifferentRules {
        /// The rule of the board whose method was called, with its grid.
        first: String,
        /// That of the other board.
        second: String,
    },
    /// Too many cells were to be turned as hexagons or triangles.
    #[error(
        "at most {} hexagons or triangles can be turned at once",
        grouped(turning::MAX_CELLS)
    )]
    TooManyToTurn,
}

/// Cells, the rule and grid that they live under, and their generation.
///
/// A board is immutable and cheap to clone. The default is an empty plane under Conway's rule.
///
/// ```
/// use petri_life::{Board, Point, Rule};
///
/// let blinker = (0..3).map(|x| (Point::new(x, 0), 1));
/// let board = Board::from_cells(blinker, Rule::default())?;
/// assert_eq!(board.state(Point::new(1, 0)), 1);
/// assert_eq!(board.population().to_u128(), Some(3));
/// # Ok::<(), petri_life::BoardError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    pattern: Pattern,
    rule: Rule,
    generation: u128,
}

impl Board {
    /// A board at generation 0 with these cells, each given with its state.
    ///
    /// # Errors
    ///
    /// If a cell lies off the rule's grid or has a state that the rule lacks.
    pub fn from_cells(
        cells: impl IntoIterator<Item = (Point, u8)>,
        rule: Rule,
    ) -> Result<Self, BoardError> {
        let cells: Vec<(Point, u8)> = cells.into_iter().collect();
        let is_in_universe = |&(point, _): &(Point, u8)| Rect::UNIVERSE.contains(point);
        if !cells.iter().all(is_in_universe) {
            return Err(BoardError::CoordinateLimit);
        }
        Self::new(Pattern::from_cells(cells), rule, 0)
    }

    /// Checks that every cell is on the grid and in one of the rule's states.
    pub(crate) fn new(pattern: Pattern, rule: Rule, generation: u128) -> Result<Self, BoardError> {
        if !pattern.fits_in(Rect::UNIVERSE) {
            return Err(BoardError::CoordinateLimit);
        }
        if !pattern.fits_in(rule.grid().rect()) {
            let cells = Population(pattern.cleared(rule.grid().rect()).population());
            return Err(BoardError::OutsideGrid {
                cells,
                rule: rule.to_string(),
            });
        }
        // Counting the planes is quick, and mostly spares the search for the highest state.
        let may_have_unknown_state = 1 << pattern.planes().len() > rule.states();
        if may_have_unknown_state && u16::from(pattern.max_state()) >= rule.states() {
            return Err(BoardError::UnknownState {
                state: pattern.max_state(),
                rule: rule.to_string(),
            });
        }
        Ok(Self {
            pattern,
            rule,
            generation,
        })
    }

    /// The same rule and generation with other cells.
    pub(crate) fn with_pattern(&self, pattern: Pattern) -> Result<Self, BoardError> {
        Self::new(pattern, self.rule.clone(), self.generation)
    }

    /// The same cells and generation under another rule.
    ///
    /// The extra states of one family of rules mean nothing in another, so between families only
    /// the live cells carry over.
    ///
    /// ```
    /// use petri_life::Document;
    ///
    /// // A live cell, the trace of a dead one, and a marked live one.
    /// let (history, _) = Document::parse("x = 3, y = 1, rule = LifeHistory\nABC!")?;
    /// let life = history.board.with_rule("B3/S23".parse()?)?;
    /// assert_eq!(life.population().to_u128(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell would lie off the new grid, or has a state that the new rule lacks.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, BoardError> {
        let pattern = self.pattern.carried_over(&self.rule, &rule);
        Self::new(pattern, rule, self.generation)
    }

    /// The same board. If its rule tells even places from odd ones, its tree starts at an even one,
    /// so that an engine need not know where each square lies.
    pub(crate) fn aligned(&self) -> Self {
        let frame = self.pattern.frame();
        let offset = frame.corner - self.rule.lattice_origin();
        if self.rule.keeps_future(0, offset) {
            return self.clone();
        }
        let frame = Frame {
            corner: frame.corner - Point::new(offset.x & 1, offset.y & 1),
            level: frame.level + 1,
        };
        self.keeping(Pattern::from_planes(self.pattern.planes_in(frame), frame))
    }

    pub(crate) fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The number of this generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of cells whose state is not zero.
    pub fn population(&self) -> Population {
        Population(self.pattern.population())
    }

    /// The smallest rectangle around the cells whose state is not zero, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.pattern.bounds()
    }

    /// The state of one cell: 0 is dead and 1 alive. Some rules have more.
    pub fn state(&self, point: Point) -> u8 {
        self.pattern.state(point)
    }

    /// The cells whose state is not zero, each with its state.
    ///
    /// They are found as they are asked for, so the first few come at once even from a board of
    /// 10^15 cells.
    ///
    /// They come in blocks of 32×32, and row by row within a block. The blocks are in Z-order: the
    /// top-left quarter of the board, then the top-right, bottom-left and bottom-right, and likewise
    /// within each quarter. Where the borders fall depends on how the board was made, so two equal
    /// boards may differ in their order. Sort the cells if you need them in a fixed one.
    ///
    /// ```
    /// use petri_life::{Document, Point};
    ///
    /// let (document, _) = Document::parse("x = 3, y = 2, rule = LifeHistory\nA.B$.C!")?;
    /// let mut cells: Vec<(Point, u8)> = document.board.cells().collect();
    /// cells.sort_by_key(|(point, _)| (point.y, point.x));
    /// assert_eq!(
    ///     cells,
    ///     [(Point::new(0, 0), 1), (Point::new(2, 0), 2), (Point::new(1, 1), 3)]
    /// );
    /// # Ok::<(), petri_life::ReadError>(())
    /// ```
    pub fn cells(&self) -> impl Iterator<Item = (Point, u8)> {
        self.pattern.cells_by_block()
    }

    /// Whether both are clones of one value. Unlike `==`, this takes no time.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.pattern.is_same(&other.pattern)
            && self.generation == other.generation
            && self.rule == other.rule
    }
}

/// A board with what its file says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The cells, rule and generation.
    pub board: Board,
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Remarks, a line each.
    pub comments: Vec<String>,
}

impl From<Board> for Document {
    fn from(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}
