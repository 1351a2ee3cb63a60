//! Random soups.
//!
//! A seed gives the same soup on every platform and in every release: Xoshiro256++ draws one
//! number for each cell, in reading order, and the cell is alive if it falls below the density.

mod group;
mod named;
mod symmetry;
#[cfg(test)]
mod tests;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

pub use self::group::{SymmetryGroup, UnknownSymmetry};
pub use self::named::NamedSoup;
pub use self::symmetry::Symmetry;
use super::builder::Block;
use super::node::{EMPTY_ROWS, LEAF_SIDE, Node};
use super::pattern::Pattern;
use super::{Board, BoardError};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

pub const MAX_SOUP_CELLS: u64 = 1 << 30;
/// Keeps a long thin soup, whose blocks are mostly empty, within the memory of a square one.
pub const MAX_SOUP_SIDE: u32 = 1 << 20;

/// The recipe for a random rectangle around the origin.
///
/// The same recipe gives the same cells on every platform and in every release.
///
/// ```
/// use petri_life::{Rule, Soup};
///
/// let soup = Soup { width: 64, height: 48, seed: 7, ..Soup::default() };
/// assert_eq!(soup.board(Rule::default())?.population().to_u128(), Some(1122));
/// # Ok::<(), petri_life::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Soup {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// Chooses the cells.
    pub seed: u64,
    /// Which parts are copies of each other.
    pub symmetry: Symmetry,
}

impl Default for Soup {
    fn default() -> Self {
        Self {
            width: 128,
            height: 96,
            density: 0.35,
            seed: 0,
            symmetry: Symmetry::None,
        }
    }
}

impl Soup {
    /// The soup at generation 0 under this rule.
    ///
    /// # Errors
    ///
    /// If it is too large, or does not fit the rule's grid; if its density is not from 0 to 1; or
    /// if its symmetry is one of hexagons.
    pub fn board(&self, rule: Rule) -> Result<Board, BoardError> {
        if !(0.0..=1.0).contains(&self.density) {
            return Err(BoardError::UnsuitableSoup(
                "a soup's density must be from 0 to 1",
            ));
        }
        if matches!(self.symmetry, Symmetry::Group(group) if !group.suits_any_size()) {
            return Err(BoardError::UnsuitableSoup(
                "a random soup has only the symmetries of squares",
            ));
        }
        Board::new(self.pattern()?, rule, 0)
    }

    /// A seed that is short enough to read out.
    pub fn fresh_seed() -> u64 {
        rand::random_range(1..1_000_000)
    }

    pub(crate) fn rect(&self) -> Rect {
        Rect::centered(self.width.into(), self.height.into())
    }

    pub(crate) fn pattern(&self) -> Result<Pattern, BoardError> {
        Ok(self.joined(self.noise()?.flatten().collect()))
    }

    /// Random cells with no symmetry, which are drawn a band of 32 rows at a time.
    pub(crate) fn noise(&self) -> Result<impl Iterator<Item = Vec<Block>>, BoardError> {
        let cells = u64::from(self.width) * u64::from(self.height);
        if cells > MAX_SOUP_CELLS || self.width.max(self.height) > MAX_SOUP_SIDE {
            return Err(BoardError::SoupTooLarge);
        }
        let mut source = RandomCells::new(self.seed, self.density);
        let tops = (0..self.height as usize).step_by(LEAF_SIDE);
        Ok(tops.map(move |top| self.band(top, &mut source)))
    }

    /// The soup, from all the blocks of its [`Self::noise`].
    pub(crate) fn joined(&self, blocks: Vec<Block>) -> Pattern {
        let noise = Pattern::default().with_blocks(vec![blocks]);
        self.symmetry.imposed_on(&noise, self.rect())
    }

    fn band(&self, top: usize, source: &mut RandomCells) -> Vec<Block> {
        let width = self.width as usize;
        let mut band = vec![EMPTY_ROWS; width.div_ceil(LEAF_SIDE)];
        for y in 0..LEAF_SIDE.min(self.height as usize - top) {
            for (column, rows) in band.iter_mut().enumerate() {
                rows[y] = source.row(LEAF_SIDE.min(width - column * LEAF_SIDE));
            }
        }
        let mut blocks = Vec::new();
        for (column, rows) in band.into_iter().enumerate() {
            let offset = Point::new((column * LEAF_SIDE) as i128, top as i128);
            blocks.push((self.rect().corner() + offset, Node::leaf(rows)));
        }
        blocks
    }
}

/// An endless stream of cells, each alive with the same chance.
struct RandomCells {
    random: Xoshiro256PlusPlus,
    /// A cell is alive if its number is below this.
    threshold: u64,
}

impl RandomCells {
    /// A number has as many bits as a density does.
    const BITS: u32 = f64::MANTISSA_DIGITS;

    fn new(seed: u64, density: f64) -> Self {
        Self {
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            threshold: (density * (1_u64 << Self::BITS) as f64) as u64,
        }
    }

    /// The next `length` cells, the first in the lowest bit.
    fn row(&mut self, length: usize) -> u32 {
        let mut row = 0;
        for x in 0..length {
            let number = self.random.next_u64() >> (u64::BITS - Self::BITS);
            row |= u32::from(number < self.threshold) << x;
        }
        row
    }
}
