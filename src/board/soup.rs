//! Random soups.
//!
//! A seed gives the same soup on every platform and in every release: Xoshiro256++ draws one
//! number for each cell, in reading order, and the cell is alive if it falls below the density.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng as _};

use super::BoardError;
use super::node::{EMPTY_ROWS, LEAF_SIDE, Node};
use super::pattern::Pattern;
use crate::geometry::{Point, Rect, Turn};

pub const MAX_SOUP_CELLS: u64 = 1 << 30;
/// Keeps a long thin soup, whose blocks are mostly empty, within the memory of a square one.
pub const MAX_SOUP_SIDE: u32 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Symmetry {
    #[default]
    None,
    /// The right half mirrors the left.
    Mirror,
    /// A quarter turn for a square, and a half turn for any other rectangle.
    Rotation,
    Both,
}

/// The recipe for a random rectangle around the origin.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Soup {
    pub width: u32,
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    pub seed: u64,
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
    /// A seed that is short enough to read out.
    pub fn fresh_seed() -> u64 {
        rand::random_range(1..1_000_000)
    }

    pub fn rect(&self) -> Rect {
        Rect::centered(self.width.into(), self.height.into())
    }

    pub fn pattern(&self) -> Result<Pattern, BoardError> {
        let cells = u64::from(self.width) * u64::from(self.height);
        if cells > MAX_SOUP_CELLS || self.width.max(self.height) > MAX_SOUP_SIDE {
            return Err(BoardError::SoupTooLarge);
        }
        Ok(self.made_symmetric(self.noise()))
    }

    /// Random cells, with no symmetry. They are drawn a band of 32 rows at a time.
    fn noise(&self) -> Pattern {
        let mut source = RandomCells::new(self.seed, self.density);
        let width = self.width as usize;
        let height = self.height as usize;
        let mut blocks = Vec::new();
        for top in (0..height).step_by(LEAF_SIDE) {
            let mut band = vec![EMPTY_ROWS; width.div_ceil(LEAF_SIDE)];
            for y in 0..LEAF_SIDE.min(height - top) {
                for (column, rows) in band.iter_mut().enumerate() {
                    rows[y] = source.row(LEAF_SIDE.min(width - column * LEAF_SIDE));
                }
            }
            for (column, rows) in band.into_iter().enumerate() {
                let offset = Point::new((column * LEAF_SIDE) as i128, top as i128);
                blocks.push((self.rect().corner() + offset, Node::leaf(rows)));
            }
        }
        Pattern::default().with_blocks(vec![blocks])
    }

    /// Copies one part of the noise over the rest, so that the density stays what it was.
    fn made_symmetric(&self, noise: Pattern) -> Pattern {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.rect();
        let top_left = |width: i128, height: i128| noise.cropped(Rect::new(x, y, width, height));
        // These halves include the middle column or row, if there is one.
        let half_width = (width + 1) / 2;
        let half_height = (height + 1) / 2;
        match self.symmetry {
            Symmetry::None => noise,
            Symmetry::Mirror => self.with_copy(&top_left(half_width, height), Turn::FlipX),
            Symmetry::Rotation if width == height => {
                let half = self.with_copy(&top_left(half_width, height / 2), Turn::Clockwise);
                self.with_copy(&half, Turn::Half)
            }
            Symmetry::Rotation => {
                let half = top_left(width, height / 2).overlaid(&top_left(half_width, half_height));
                self.with_copy(&half, Turn::Half)
            }
            Symmetry::Both => {
                let half = self.with_copy(&top_left(half_width, half_height), Turn::FlipX);
                self.with_copy(&half, Turn::FlipY)
            }
        }
    }

    /// A part of the soup together with its copy, turned about the soup's middle.
    fn with_copy(&self, part: &Pattern, turn: Turn) -> Pattern {
        let back_in_place = self.rect().corner() - self.rect().turned(turn).corner();
        part.overlaid(&part.turned(turn).translated(back_in_place))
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
