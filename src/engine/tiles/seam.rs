//! Tiles at the edge of a bounded grid.
//!
//! Tiles hold nothing off the grid. Where a window sticks out, a list of runs made once from
//! [`Grid::resolve`] fills in the cells that those places stand for, whatever the surface.

use super::field::{Cells, HALO, SIDE};
use super::pass::Stride;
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
    sources: Vec<(Point, Vec<Run>)>,
}

/// Adjacent bits of one row of a tile, and where they go in the window.
struct Run {
    from_row: u8,
    from_bit: u8,
    to_row: u8,
    to_bit: u8,
    length: u8,
}

impl Seam {
    /// The seam of the tile with this window, if it has one. `depth` cells beyond the edge matter.
    pub fn new(grid: Grid, window: Rect, origin: Point, depth: u32) -> Option<Self> {
        let inside = window
            .intersection(grid.rect())
            .filter(|&inside| inside != window)?;
        let local = inside.translated(-window.corner());
        let mut on_grid = Window::EMPTY;
        on_grid.0[local.y as usize..local.bottom() as usize]
            .fill(u64::MAX >> (64 - local.width) << local.x);
        let neighbors = NEIGHBOR_OFFSETS.map(|Point { x, y }| {
            let tile = window
                .grown(-(HALO as i128))
                .translated(Point::new(x * SIDE as i128, y * SIDE as i128));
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
        let near = inside
            .grown(depth.into())
            .intersection(window)?
            .translated(-window.corner());
        for y in (near.y..near.bottom()).filter(|_| grid.surface() != Surface::Plane) {
            for x in (near.x..near.right()).filter(|x| on_grid.0[y as usize] >> x & 1 == 0) {
                if let Some(source) = grid.resolve(window.corner() + Point::new(x, y)) {
                    seam.add(source - origin, x as u8, y as u8);
                }
            }
        }
        Some(seam)
    }

    /// Records that the cell at `source`, from the field's origin, shows at (`x`, `y`).
    fn add(&mut self, source: Point, x: u8, y: u8) {
        let side = SIDE as i128;
        let within = |key: Point| source - Point::new(key.x * side, key.y * side);
        let known = self
            .sources
            .iter()
            .position(|&(key, _)| Rect::new(0, 0, side, side).contains(within(key)));
        let at = known.unwrap_or_else(|| {
            self.sources.push((
                Point::new(source.x.div_euclid(side), source.y.div_euclid(side)),
                Vec::new(),
            ));
            self.sources.len() - 1
        });
        let (key, runs) = &mut self.sources[at];
        let (from_row, from_bit) = (within(*key).y as u8, within(*key).x as u8 + HALO as u8);
        match runs.last_mut() {
            Some(run)
                if (run.from_row, run.from_bit + run.length) == (from_row, from_bit)
                    && (run.to_row, run.to_bit + run.length) == (y, x) =>
            {
                run.length += 1;
            }
            _ => runs.push(Run {
                from_row,
                from_bit,
                to_row: y,
                to_bit: x,
                length: 1,
            }),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self
                .sources
                .iter()
                .map(|(_, runs)| runs.capacity() * size_of::<Run>())
                .sum::<usize>()
    }

    pub fn has_neighbor(&self, direction: usize) -> bool {
        self.neighbors[direction]
    }

    pub fn partners(&self) -> impl Iterator<Item = Point> {
        self.sources.iter().map(|&(key, _)| key)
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
        for (key, runs) in &self.sources {
            for (window, cells) in workspace.planes.iter_mut().zip(tile(*key)) {
                for run in runs {
                    let bits = cells.0[usize::from(run.from_row)] >> run.from_bit
                        & ((1 << run.length) - 1);
                    window.0[usize::from(run.to_row)] |= bits << run.to_bit;
                }
            }
        }
        let (rounds, generations) = if self.is_wall {
            (stride.generations, 1)
        } else {
            (1, stride.generations)
        };
        for round in 0..rounds {
            kernel.advance(workspace, generations, stride.odd ^ (round % 2 == 1));
            for window in &mut workspace.planes {
                for y in 0..WINDOW_SIDE {
                    window.0[y] &= self.on_grid.0[y];
                }
            }
        }
    }
}
