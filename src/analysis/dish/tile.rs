//! The places of a dish's tiles, and sets of them.

use crate::board::set_bits;
use crate::geometry::{Point, Rect};

/// The side of a tile, in cells.
pub const TILE_SIDE: usize = 24;
/// A dish is this many tiles across and down, so that a column of them is the bits of a word.
pub const TILES_ACROSS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub struct Tile {
    pub x: usize,
    pub y: usize,
}

impl Tile {
    /// The tile that holds a cell of the dish.
    pub fn of(cell: Point) -> Self {
        Self {
            x: cell.x as usize / TILE_SIDE,
            y: cell.y as usize / TILE_SIDE,
        }
    }

    pub const fn rect(self) -> Rect {
        let side = TILE_SIDE as i128;
        Rect::new(self.x as i128 * side, self.y as i128 * side, side, side)
    }
}

pub struct TileSet {
    /// Bit `x` says whether column `x` has any.
    xs: u64,
    /// Bit `y` says whether row `y` has any.
    ys: u64,
    /// Bit `y` of word `x`.
    columns: [u64; TILES_ACROSS],
}

impl TileSet {
    pub const EMPTY: Self = Self {
        xs: 0,
        ys: 0,
        columns: [0; _],
    };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.xs == 0
    }

    /// Adds the tiles of column `x` whose bits are set in `ys`, which may be none.
    #[inline(always)]
    pub fn add_in_column(&mut self, x: usize, ys: u64) {
        self.columns[x % TILES_ACROSS] |= ys;
        self.xs |= u64::from(ys != 0) << x;
        self.ys |= ys;
    }

    /// Adds the tiles under a rectangle of the dish.
    pub fn add_under(&mut self, rect: Rect) {
        let first = Tile::of(rect.corner());
        let last = Tile::of(rect.last());
        let ys = (u64::MAX << first.y) & (u64::MAX >> (TILES_ACROSS - 1 - last.y));
        for x in first.x..=last.x {
            self.add_in_column(x, ys);
        }
    }

    /// Makes `list` its tiles, and leaves it empty. They are also added to `record`.
    #[inline(always)]
    pub fn drain_into(&mut self, list: &mut Vec<Tile>, record: &mut Self) {
        list.clear();
        for x in set_bits(self.xs) {
            let x = x as usize % TILES_ACROSS;
            let ys = std::mem::take(&mut self.columns[x]);
            record.columns[x] |= ys;
            for y in set_bits(ys) {
                list.push(Tile { x, y: y as usize });
            }
        }
        record.xs |= std::mem::take(&mut self.xs);
        record.ys |= std::mem::take(&mut self.ys);
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        set_bits(self.xs).flat_map(|x| {
            let x = x as usize;
            set_bits(self.columns[x]).map(move |y| Tile { x, y: y as usize })
        })
    }

    /// Whether it has one of the tiles round the edge of the dish.
    #[inline(always)]
    pub fn touches_edge(&self) -> bool {
        const ENDS: u64 = 1 | 1 << (TILES_ACROSS - 1);
        (self.xs | self.ys) & ENDS != 0
    }

    /// The rectangle of cells round the tiles of some sets, if they have any.
    pub fn bounds_of(sets: [&Self; 3]) -> Option<Rect> {
        let xs = sets.iter().fold(0, |all, set| all | set.xs);
        let ys = sets.iter().fold(0, |all, set| all | set.ys);
        let last = Tile {
            x: xs.checked_ilog2()? as usize,
            y: ys.checked_ilog2()? as usize,
        };
        let first = Tile {
            x: xs.trailing_zeros() as usize,
            y: ys.trailing_zeros() as usize,
        };
        Some(Rect::spanning(first.rect().corner(), last.rect().last()))
    }
}
