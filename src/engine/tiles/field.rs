//! The tiles themselves: where they are, who their neighbours are, and which are awake.

use foldhash::HashMap;
use memmap2::MmapMut;

use super::pass::Stride;
use super::seam::Seam;
use crate::board::Board;
use crate::engine::{EngineError, pages};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect, Turn};
use crate::rule::{Grid, Surface};

pub const SIDE: usize = 48;
pub const HALO: usize = 8;

/// The bits of a row that hold the tile's own cells. They already sit where the window wants them.
pub const OWN_BITS: u64 = ((1 << SIDE) - 1) << HALO;

/// One bit plane of a tile.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Cells(pub [u64; SIDE]);

/// The tile that stands for every missing one. It is always empty and never wakes.
pub const NOWHERE: u32 = 0;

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
    /// The present cells, and those of the pass before. They are equal for a sleeping tile.
    pub buffers: [MmapMut; 2],
    /// A bit for each tile that the next pass must compute.
    pub awake: Vec<u64>,
    /// A bit for each tile that may have changed since the last snapshot.
    pub touched: Vec<u64>,
    /// Tiles to create before the next pass.
    pub wanted: Vec<Point>,
    /// How many tiles there were just after loading.
    pub loaded: usize,
    pub capacity: usize,
    grid: Grid,
    longest_stride: u32,
    last_stride: Option<Stride>,
    budget: u64,
}

impl Field {
    /// An empty field for `board`, in the memory of `old` if that suits.
    pub fn new(board: &Board, budget: u64, old: Option<Self>) -> Result<Self, EngineError> {
        let (rule, grid) = (board.rule(), board.rule().grid());
        // Two buffers, the bookkeeping, and the tile's share of the boards loaded and given back.
        let bytes_per_tile = rule.planes() * (2 * size_of::<Cells>() + 900) + 200;
        let capacity =
            (budget.min(pages::MAX_BUDGET) as usize / bytes_per_tile).clamp(1, u32::MAX as usize);
        let buffers = match old.filter(|old| old.planes == rule.planes()) {
            Some(Self {
                mut buffers,
                tiles,
                planes,
                ..
            }) => {
                buffers
                    .iter_mut()
                    .for_each(|buffer| buffer[..tiles.len() * planes * size_of::<Cells>()].fill(0));
                buffers
            }
            None => {
                let reserve = || pages::reserve(capacity * rule.planes() * size_of::<Cells>());
                [
                    reserve().ok_or(out_of_memory(budget))?,
                    reserve().ok_or(out_of_memory(budget))?,
                ]
            }
        };
        // A wide halo needs the cells beyond an edge to evolve as the cells they stand for do.
        let is_flat = match grid.surface() {
            Surface::Plane | Surface::Torus { .. } => true,
            Surface::Klein { .. } => {
                rule.is_symmetric(Turn::FlipX) && rule.is_symmetric(Turn::FlipY)
            }
            Surface::Cross | Surface::Sphere => false,
        };
        Ok(Self {
            origin: board.pattern().frame().corner,
            planes: rule.planes(),
            tiles: vec![Tile {
                key: Point::default(),
                neighbors: [NOWHERE; 8],
                seam: None,
            }],
            index: HashMap::default(),
            buffers,
            awake: vec![0],
            touched: vec![0],
            wanted: Vec::new(),
            loaded: 0,
            capacity,
            grid,
            longest_stride: if is_flat { HALO as u32 } else { 1 },
            last_stride: None,
            budget,
        })
    }

    pub fn out_of_memory(&self) -> EngineError {
        out_of_memory(self.budget)
    }

    pub fn longest_stride(&self) -> u32 {
        self.longest_stride
    }

    /// Whether so many tiles were added since loading that many may have emptied again.
    pub fn is_overgrown(&self) -> bool {
        let nearly_full = self.tiles.len() + self.wanted.len() > self.capacity;
        self.tiles.len()
            > if nearly_full {
                self.loaded + self.loaded / 8
            } else {
                3 * self.loaded + 2048
            }
    }

    /// The present planes of a tile.
    pub fn cells(&self, tile: u32) -> &[Cells] {
        &as_cells(&self.buffers[0])[tile as usize * self.planes..][..self.planes]
    }

    /// Readies a pass, and says how many tiles it must compute.
    pub fn prepare(&mut self, stride: Stride) -> Result<usize, EngineError> {
        while let Some(&key) = self.wanted.last() {
            self.find_or_create(key)?;
            self.wanted.pop();
        }
        // Sleep rests on the last pass having done the same sum.
        if self.last_stride.replace(stride) != Some(stride) {
            (1..self.tiles.len()).for_each(|tile| self.awake[tile / 64] |= 1 << (tile % 64));
        }
        Ok(self
            .awake
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum())
    }

    /// The tile at `key`, awake if it is new; [`NOWHERE`] if it would lie off the grid.
    pub fn find_or_create(&mut self, key: Point) -> Result<u32, EngineError> {
        if let Some(&tile) = self.index.get(&key) {
            return Ok(tile);
        }
        let mut seam = None;
        if self.grid.is_bounded() {
            let rect = Rect::new(
                key.x * SIDE as i128,
                key.y * SIDE as i128,
                SIDE as i128,
                SIDE as i128,
            );
            let rect = rect.translated(self.origin);
            if rect.intersection(self.grid.rect()).is_none() {
                // Along an infinite side, the only way off the grid is past the coordinate limit.
                let beyond_limit =
                    self.grid.contains(rect.corner()) || self.grid.contains(rect.last());
                return if beyond_limit {
                    Err(crate::board::BoardError::CoordinateLimit.into())
                } else {
                    Ok(NOWHERE)
                };
            }
            seam = Seam::new(
                self.grid,
                rect.grown(HALO as i128),
                self.origin,
                self.longest_stride,
            )
            .map(Box::new);
        }
        if self.tiles.len() >= self.capacity {
            return Err(self.out_of_memory());
        }
        self.capacity -= seam
            .as_ref()
            .map_or(0, |seam| seam.bytes() / 1024)
            .min(self.capacity - self.tiles.len() - 1);
        let tile = self.tiles.len() as u32;
        let neighbors = NEIGHBOR_OFFSETS
            .map(|offset| self.index.get(&(key + offset)).copied().unwrap_or(NOWHERE));
        for (direction, &neighbor) in neighbors
            .iter()
            .enumerate()
            .filter(|&(_, &neighbor)| neighbor != NOWHERE)
        {
            self.tiles[neighbor as usize].neighbors[7 - direction] = tile;
        }
        self.tiles.push(Tile {
            key,
            neighbors,
            seam,
        });
        self.index.insert(key, tile);
        self.awake.resize(self.tiles.len().div_ceil(64), 0);
        self.touched.resize(self.awake.len(), 0);
        self.awake[tile as usize / 64] |= 1 << (tile % 64);
        Ok(tile)
    }
}

fn out_of_memory(budget: u64) -> EngineError {
    EngineError::OutOfMemory {
        engine: "tiles",
        budget,
    }
}

pub fn as_cells(buffer: &[u8]) -> &[Cells] {
    bytemuck::cast_slice(&buffer[..buffer.len() - buffer.len() % size_of::<Cells>()])
}

pub fn as_cells_mut(buffer: &mut [u8]) -> &mut [Cells] {
    let whole = buffer.len() - buffer.len() % size_of::<Cells>();
    bytemuck::cast_slice_mut(&mut buffer[..whole])
}

/// The places of the set bits of a word, lowest first.
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
