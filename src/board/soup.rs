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

    fn noise(&self) -> Pattern {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let threshold = (self.density * (1_u64 << 53) as f64) as u64;
        let (width, height) = (self.width as usize, self.height as usize);
        let mut blocks = Vec::new();
        for top in (0..height).step_by(LEAF_SIDE) {
            let mut band = vec![EMPTY_ROWS; width.div_ceil(LEAF_SIDE)];
            for y in 0..LEAF_SIDE.min(height - top) {
                for (column, rows) in band.iter_mut().enumerate() {
                    let bits = 0..LEAF_SIDE.min(width - column * LEAF_SIDE);
                    rows[y] = bits.fold(0, |row, x| {
                        row | u32::from(random.next_u64() >> 11 < threshold) << x
                    });
                }
            }
            let corner = |column: usize| {
                self.rect().corner() + Point::new((column * LEAF_SIDE) as i128, top as i128)
            };
            blocks.extend(
                band.into_iter()
                    .enumerate()
                    .map(|(column, rows)| (corner(column), Node::leaf(rows))),
            );
        }
        Pattern::default().with_blocks(vec![blocks])
    }

    /// Copies one part of the noise over the rest, so that the density stays what it was.
    fn made_symmetric(&self, noise: Pattern) -> Pattern {
        let rect = self.rect();
        let with_copy = |part: Pattern, turn: Turn| {
            part.overlaid(
                &part
                    .turned(turn)
                    .translated(rect.corner() - rect.turned(turn).corner()),
            )
        };
        let part = |width: i128, height: i128| {
            noise.cropped(Rect {
                width,
                height,
                ..rect
            })
        };
        let (half_width, half_height) = ((rect.width + 1) / 2, (rect.height + 1) / 2);
        match self.symmetry {
            Symmetry::None => noise,
            Symmetry::Mirror => with_copy(part(half_width, rect.height), Turn::FlipX),
            Symmetry::Rotation if rect.width == rect.height => with_copy(
                with_copy(part(half_width, rect.height / 2), Turn::Clockwise),
                Turn::Half,
            ),
            Symmetry::Rotation => {
                let top =
                    part(rect.width, rect.height / 2).overlaid(&part(half_width, half_height));
                with_copy(top, Turn::Half)
            }
            Symmetry::Both => with_copy(
                with_copy(part(half_width, half_height), Turn::FlipX),
                Turn::FlipY,
            ),
        }
    }
}
