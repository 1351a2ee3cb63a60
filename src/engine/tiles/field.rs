//! The tiles themselves: where they are, who their neighbours are, and which are awake.

use foldhash::HashMap;

use super::band_set::{BandSet, TileBands};
use super::seam::Seam;
use super::shape::{ALL_BANDS, Cells, HALO, Stride, sort_by_column, tile_rect};
use super::storage::Storage;
use crate::board::{Board, BoardError};
use crate::engine::EngineError;
use crate::engine::budget::Supply;
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect, Turn};
use crate::rule::{Grid, Rule, Surface};

/// The tile that stands for every missing one. It is always empty and never wakes.
pub const NOWHERE: u32 = 0;

/// A field is loaded afresh when it has this many times the tiles it began with, and a few more.
const OVERGROWN_RATIO: usize = 3;
const OVERGROWN_EXTRA: usize = 1024;

pub struct Tile {
    /// Column and row, in tiles from the field's origin.
    pub key: Point,
    /// In the order of [`NEIGHBOR_OFFSETS`].
    pub neighbors: [u32; 8],
    /// Present if the tile's window crosses the edge of a bounded grid.
    pub seam: Option<Box<Seam>>,
}

/// Any tile with a live cell in its window exists, or is in `wanted`.
pub struct Field {
    pub origin: Point,
    pub planes: usize,
    pub tiles: Vec<Tile>,
    pub index: HashMap<Point, u32>,
    pub storage: Storage,
    /// The bands that the next pass must compute.
    pub awake: BandSet,
    /// The same as a list, once the pass is prepared.
    pub queue: Vec<TileBands>,
    /// How much of the queue a pass had computed when it was stopped.
    pub computed: usize,
    /// The bands that may have changed since the last snapshot.
    pub touched: BandSet,
    /// Tiles to create before the next pass.
    pub wanted: Vec<Point>,
    /// How many tiles there were just after loading.
    pub loaded: usize,
    grid: Grid,
    longest_stride: u32,
    last_stride: Option<Stride>,
}

impl Field {
    /// An empty field for `board`, in the memory of `old` if that suits.
    pub fn new(board: &Board, supply: &Supply, old: Option<Self>) -> Result<Self, EngineError> {
        let planes = board.rule().planes();
        let mut storage = match old.filter(|old| old.planes == planes) {
            Some(mut old) => {
                old.storage.clear(old.tiles.len());
                old.storage
            }
            None => Storage::new(planes, supply)?,
        };
        // A tile touches at most eight blocks. This refuses at once a pattern that could never fit.
        let fewest_tiles = board.pattern().block_count() / 8;
        storage.reserve(fewest_tiles.try_into().unwrap_or(usize::MAX))?;
        let mut field = Self {
            origin: board.pattern().frame().corner,
            planes,
            tiles: Vec::new(),
            index: HashMap::default(),
            storage,
            awake: BandSet::default(),
            queue: Vec::new(),
            computed: 0,
            touched: BandSet::default(),
            wanted: Vec::new(),
            loaded: 0,
            grid: board.rule().grid(),
            longest_stride: longest_stride(board.rule()),
            last_stride: None,
        };
        field.push(Tile {
            key: Point::default(),
            neighbors: [NOWHERE; 8],
            seam: None,
        });
        Ok(field)
    }

    pub fn longest_stride(&self) -> u32 {
        self.longest_stride
    }

    /// Whether so many tiles were added since loading that many may have emptied again.
    pub fn is_overgrown(&self) -> bool {
        let is_nearly_full = !self
            .storage
            .could_hold(self.tiles.len() + self.wanted.len());
        let most_tiles = if is_nearly_full {
            self.loaded + self.loaded / 8
        } else {
            OVERGROWN_RATIO * self.loaded + OVERGROWN_EXTRA
        };
        self.tiles.len() > most_tiles
    }

    /// The present planes of a tile.
    pub fn cells(&self, tile: u32) -> &[Cells] {
        &self.storage.present[tile as usize * self.planes..][..self.planes]
    }

    pub fn cells_mut(&mut self, tile: u32) -> &mut [Cells] {
        &mut self.storage.present[tile as usize * self.planes..][..self.planes]
    }

    /// Call after removing cells from a tile.
    pub fn note_edit(&mut self, tile: u32) {
        self.touched.insert(tile, ALL_BANDS);
        self.awake.insert(tile, ALL_BANDS);
        for neighbor in self.tiles[tile as usize].neighbors {
            self.awake.insert(neighbor, ALL_BANDS);
        }
        self.awake.remove(NOWHERE);
    }

    /// The tile at `key`, or [`NOWHERE`].
    pub fn find(&self, key: Point) -> u32 {
        self.index.get(&key).copied().unwrap_or(NOWHERE)
    }

    /// Readies a pass, and says how many bands it must compute.
    pub fn prepare(&mut self, stride: Stride) -> Result<usize, EngineError> {
        sort_by_column(&mut self.wanted);
        for at in 0..self.wanted.len() {
            self.find_or_create(self.wanted[at])?;
        }
        self.wanted.clear();
        // A band may sleep only if the last pass computed the same thing.
        if self.last_stride != Some(stride) {
            self.last_stride = Some(stride);
            self.computed = 0;
            for tile in 1..self.tiles.len() {
                self.awake.insert(tile as u32, ALL_BANDS);
            }
        }
        self.queue.clear();
        let mut bands = 0;
        for waking in self.awake.iter() {
            self.queue.push(waking);
            bands += waking.bands.count_ones() as usize;
        }
        Ok(bands)
    }

    /// The tile at `key`, awake if it is new; [`NOWHERE`] if it would lie off the grid.
    pub fn find_or_create(&mut self, key: Point) -> Result<u32, EngineError> {
        if let Some(&tile) = self.index.get(&key) {
            return Ok(tile);
        }
        let mut seam = None;
        if self.grid.is_bounded() {
            let rect = tile_rect(key).translated(self.origin);
            if !self.reaches_grid(rect)? {
                return Ok(NOWHERE);
            }
            seam = Seam::new(self.grid, rect, self.origin, self.longest_stride).map(Box::new);
        }
        self.reserve_tile()?;
        if let Some(seam) = &seam {
            self.storage.count_seam(seam.bytes());
        }

        let tile = self.tiles.len() as u32;
        let neighbors = NEIGHBOR_OFFSETS.map(|offset| self.find(key + offset));
        for (direction, &neighbor) in neighbors.iter().enumerate() {
            if neighbor != NOWHERE {
                let opposite = neighbors.len() - 1 - direction;
                self.tiles[neighbor as usize].neighbors[opposite] = tile;
            }
        }
        self.push(Tile {
            key,
            neighbors,
            seam,
        });
        self.index.insert(key, tile);
        self.awake.insert(tile, ALL_BANDS);
        Ok(tile)
    }

    fn reserve_tile(&mut self) -> Result<(), EngineError> {
        self.storage.reserve(self.tiles.len() + 1)?;
        if self.tiles.try_reserve(1).is_err() || self.index.try_reserve(1).is_err() {
            return Err(self.storage.refusal());
        }
        Ok(())
    }

    fn reaches_grid(&self, rect: Rect) -> Result<bool, BoardError> {
        if rect.intersection(self.grid.rect()).is_some() {
            return Ok(true);
        }
        // Along an infinite side, the only way off the grid is past the coordinate limit.
        if self.grid.contains(rect.corner()) || self.grid.contains(rect.last()) {
            return Err(BoardError::CoordinateLimit);
        }
        Ok(false)
    }

    fn push(&mut self, tile: Tile) {
        self.tiles.push(tile);
        self.awake.resize(self.tiles.len());
        self.touched.resize(self.tiles.len());
    }
}

/// A wide halo needs the cells beyond an edge to evolve as the cells they stand for do.
fn longest_stride(rule: &Rule) -> u32 {
    let is_flat = match rule.grid().surface() {
        Surface::Plane | Surface::Torus { .. } => true,
        Surface::Klein { .. } => rule.is_symmetric(Turn::FlipX) && rule.is_symmetric(Turn::FlipY),
        Surface::Cross | Surface::Sphere => false,
    };
    if is_flat { HALO as u32 } else { 1 }
}
