//! The memory that holds the tiles' cells, taken from the budget as the tiles multiply.

use super::shape::Cells;
use crate::engine::EngineError;
use crate::engine::EngineKind;
use crate::engine::budget::{Claim, Supply};
use crate::engine::pages::{GROWTH_STEP, Pages, Refused};

/// What a tile costs beyond its cells: its bookkeeping, and for each plane its share of the boards
/// loaded and given back.
const BOOKKEEPING_BYTES: usize = 200;
const BOARD_BYTES_PER_PLANE: usize = 2400;

/// The buffers never have room for fewer tiles than this.
const FEWEST_TILES: usize = 32;

/// Memory is given back when this many times what is needed is held.
const MAX_EXCESS: usize = 4;

/// Each plane of each tile, twice. The two are equal in a sleeping band.
pub struct Storage {
    pub present: Pages<Cells>,
    /// The cells of the pass before, which the next pass overwrites.
    pub next: Pages<Cells>,
    planes: usize,
    /// What the tiles at a grid's edge take beyond the others.
    seam_bytes: usize,
    claim: Claim,
}

impl Storage {
    pub fn new(planes: usize, supply: &Supply) -> Result<Self, EngineError> {
        let claim = Claim::new(EngineKind::Tiles.label().name, supply);
        let buffer = || Pages::new(FEWEST_TILES * planes).map_err(|Refused| claim.refusal());
        Ok(Self {
            present: buffer()?,
            next: buffer()?,
            planes,
            seam_bytes: 0,
            claim,
        })
    }

    /// Empties the first `tiles`, which must be all that were used.
    pub fn clear(&mut self, tiles: usize) {
        self.present[..tiles * self.planes].fill(Cells::EMPTY);
        self.next[..tiles * self.planes].fill(Cells::EMPTY);
        self.seam_bytes = 0;
    }

    pub fn count_seam(&mut self, bytes: usize) {
        self.seam_bytes += bytes;
    }

    fn bytes_for(&self, tiles: usize) -> usize {
        let per_plane = 2 * size_of::<Cells>() + BOARD_BYTES_PER_PLANE;
        let per_tile = self.planes * per_plane + BOOKKEEPING_BYTES;
        tiles
            .saturating_mul(per_tile)
            .saturating_add(self.seam_bytes)
    }

    /// Whether the budget allows this many tiles in all.
    pub fn could_hold(&self, tiles: usize) -> bool {
        let needed = self.bytes_for(tiles);
        needed <= self.claim.bytes() || needed <= self.claim.available()
    }

    /// Makes room for this many tiles in all.
    pub fn reserve(&mut self, tiles: usize) -> Result<(), EngineError> {
        let needed = self.bytes_for(tiles);
        if needed > self.claim.bytes() {
            if needed > self.claim.limit() {
                return Err(self.claim.beyond_limit());
            }
            self.claim
                .check_system(tiles * BOOKKEEPING_BYTES + self.seam_bytes / 4)?;
            self.claim.resize(needed + needed / 4);
            if needed > self.claim.bytes() {
                return Err(self.claim.shortage());
            }
        }
        if tiles * self.planes > self.present.len().min(self.next.len()) {
            self.resize_buffers(tiles)
                .map_err(|Refused| self.refusal())?;
        }
        Ok(())
    }

    /// Checks that the system has the memory to make a board of this many tiles.
    pub fn check_board(&self, tiles: usize) -> Result<(), EngineError> {
        self.claim
            .check_system(tiles * self.planes * BOARD_BYTES_PER_PLANE)
    }

    /// Gives memory back if far more is held than this many tiles need.
    pub fn shrink_to(&mut self, tiles: usize) {
        let needed = self.bytes_for(tiles.max(FEWEST_TILES));
        if needed < self.claim.bytes() / MAX_EXCESS && self.resize_buffers(tiles).is_ok() {
            self.claim.resize(needed);
        }
    }

    fn resize_buffers(&mut self, tiles: usize) -> Result<(), Refused> {
        let most_spare = GROWTH_STEP / size_of::<Cells>() / self.planes;
        let room = tiles.next_power_of_two().min(tiles + most_spare);
        let len = room.max(FEWEST_TILES) * self.planes;
        self.present.resize(len)?;
        self.next.resize(len)
    }

    pub fn refusal(&self) -> EngineError {
        self.claim.refusal()
    }
}
