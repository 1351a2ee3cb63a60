//! Tiles at the edge of a bounded grid.
//!
//! Tiles hold nothing off the grid. Where a window sticks out, a list of runs made once from
//! [`Grid::resolve`] fills in the cells that those places stand for, whatever the surface.

use super::shape::{Cells, HALO, Stride, tile_key, tile_rect};
use crate::engine::kernel::{Kernel, WINDOW_SIDE, Window, Workspace};
use crate::geometry::{NEIGHBOR_OFFSETS, Point, Rect};
use crate::rule::{Grid, Surface};

pub struct Seam {
    /// The window's cells that are on the grid.
    on_grid: Window,
    /// Which of the eight adjacent tiles reach the grid.
    neighbors: [bool; 8],
    /// Whether cells beyond the edge stay dead, and do not stand for others.
    is_wall: bool,
    /// The tiles that this one sees across the edge. They are also the ones that see it.
    sources: Vec<Source>,
}

struct Source {
    key: Point,
    runs: Vec<Run>,
}

/// Adjacent bits of one row of a tile, and where they go in the window.
struct Run {
    from_row: u8,
    from_bit: u8,
    to_row: u8,
    to_bit: u8,
    length: u8,
}

impl Run {
    fn is_continued_by(&self, next: &Self) -> bool {
        self.from_row == next.from_row
            && self.to_row == next.to_row
            && self.from_bit + self.length == next.from_bit
            && self.to_bit + self.length == next.to_bit
    }
}

impl Seam {
    /// The seam of the tile with this window, if it has one. `depth` cells beyond the edge matter.
    pub fn new(grid: Grid, window: Rect, origin: Point, depth: u32) -> Option<Self> {
        let inside = window.intersection(grid.rect())?;
        if inside == window {
            return None;
        }
        let local = inside.translated(-window.corner());
        let columns = u64::MAX >> (WINDOW_SIDE as i128 - local.width) << local.x;
        let mut on_grid = Window::EMPTY;
        on_grid.rows[local.y as usize..local.bottom() as usize].fill(columns);

        let own_corner = window.grown(-(HALO as i128)).corner();
        let neighbors = NEIGHBOR_OFFSETS.map(|offset| {
            let tile = tile_rect(offset).translated(own_corner);
            tile.intersection(grid.rect()).is_some()
                || grid.contains(tile.corner())
                || grid.contains(tile.last())
        });
        let mut seam = Self {
            on_grid,
            neighbors,
            is_wall: grid.surface() == Surface::Plane,
            sources: Vec::new(),
        };
        if seam.is_wall {
            return Some(seam);
        }

        let near = inside.grown(depth.into()).intersection(window)?;
        let near = near.translated(-window.corner());
        for y in near.y..near.bottom() {
            for x in near.x..near.right() {
                let is_off_grid = on_grid.rows[y as usize] & (1 << x) == 0;
                if is_off_grid && let Some(cell) = grid.resolve(window.corner() + Point::new(x, y))
                {
                    seam.add(cell - origin, x as u8, y as u8);
                }
            }
        }
        Some(seam)
    }

    /// Records that `cell`, counted from the field's origin, shows at (`x`, `y`) in the window.
    fn add(&mut self, cell: Point, x: u8, y: u8) {
        let source = self.source_of(cell);
        let within_tile = cell - tile_rect(source.key).corner();
        let run = Run {
            from_row: within_tile.y as u8,
            from_bit: within_tile.x as u8 + HALO as u8,
            to_row: y,
            to_bit: x,
            length: 1,
        };
        match source.runs.last_mut() {
            Some(last) if last.is_continued_by(&run) => last.length += 1,
            _ => source.runs.push(run),
        }
    }

    fn source_of(&mut self, cell: Point) -> &mut Source {
        // Searching the few known tiles is cheaper than dividing 128-bit coordinates.
        let holds_cell = |source: &Source| tile_rect(source.key).contains(cell);
        match self.sources.iter().position(holds_cell) {
            Some(known) => &mut self.sources[known],
            None => self.sources.push_mut(Source {
                key: tile_key(cell),
                runs: Vec::new(),
            }),
        }
    }

    pub fn bytes(&self) -> usize {
        let runs: usize = self.sources.iter().map(|each| each.runs.capacity()).sum();
        size_of::<Self>() + runs * size_of::<Run>()
    }

    pub fn has_neighbor(&self, direction: usize) -> bool {
        self.neighbors[direction]
    }

    pub fn partners(&self) -> impl Iterator<Item = Point> {
        self.sources.iter().map(|source| source.key)
    }

    /// Completes a gathered window, advances it, and clears what lies off the grid.
    #[inline(always)]
    pub fn advance<'a>(
        &self,
        kernel: &Kernel,
        workspace: &mut Workspace,
        stride: Stride,
        tile: impl Fn(Point) -> &'a [Cells],
    ) {
        for source in &self.sources {
            for (window, cells) in workspace.planes.iter_mut().zip(tile(source.key)) {
                for run in &source.runs {
                    let row = cells.rows[usize::from(run.from_row)];
                    let bits = (row >> run.from_bit) & ((1 << run.length) - 1);
                    window.rows[usize::from(run.to_row)] |= bits << run.to_bit;
                }
            }
        }
        // What is born beyond a wall must be cleared after every generation.
        let rounds = if self.is_wall { stride.generations } else { 1 };
        let generations = if self.is_wall { 1 } else { stride.generations };
        for round in 0..rounds {
            kernel.advance(workspace, generations, stride.odd ^ (round % 2 == 1));
            for window in &mut workspace.planes {
                for y in 0..WINDOW_SIDE {
                    window.rows[y] &= self.on_grid.rows[y];
                }
            }
        }
    }
}
