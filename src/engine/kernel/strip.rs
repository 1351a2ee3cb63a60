//! A strip: a window that is 64 cells wide and up to 1024 tall.
//!
//! Only its first and last rows spoil, so it wastes less than a square window does. Pieces from
//! different places can also be stacked in it, as long as each brings its own rim.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::blocks::{self, BLOCK};
use super::counting::{Life, Values};
use super::lanes::lanes;
use super::{Kernel, Method, WINDOW_SIDE, Window, Workspace};

/// With its interleaved copy, one plane takes half of a first-level cache.
pub const STRIP_ROWS: usize = 1024;

const WINDOWS_PER_PLANE: usize = STRIP_ROWS / WINDOW_SIDE;

/// One thread's strip.
pub struct Strip {
    /// The planes, one after another. They are kept as windows for the alignment.
    planes: Vec<Window>,
    /// The rows in use of each plane, interleaved.
    interleaved: Vec<Window>,
    /// Room for the work of a Generations rule.
    lives: Vec<Window>,
    workspace: Workspace,
}

impl Strip {
    /// The rows of one plane.
    #[inline(always)]
    pub fn plane(&mut self, bit: usize) -> &mut [u64] {
        &mut words(&mut self.planes)[bit * STRIP_ROWS..][..STRIP_ROWS]
    }
}

#[inline(always)]
fn words(windows: &mut [Window]) -> &mut [u64] {
    bytemuck::cast_slice_mut(windows)
}

impl Kernel {
    pub fn strip(&self) -> Strip {
        Strip {
            planes: vec![Window::EMPTY; self.planes * WINDOWS_PER_PLANE],
            interleaved: vec![Window::EMPTY; self.planes * WINDOWS_PER_PLANE],
            lives: vec![Window::EMPTY; WINDOWS_PER_PLANE],
            workspace: self.workspace(),
        }
    }

    /// Advances the first `rows` of a strip by up to 16 generations, and may spoil the later ones.
    /// `odd` says whether it starts at an odd generation.
    ///
    /// The fast methods call `prefetch` with the number of each step as they start it. What it
    /// fetches then arrives while they compute.
    pub fn advance_strip(
        &self,
        strip: &mut Strip,
        rows: usize,
        generations: u32,
        odd: bool,
        prefetch: &dyn Fn(usize),
    ) {
        match self.method {
            Method::Life | Method::Counts(_) | Method::TwoState(_) | Method::Generations(_) => {
                dispatch!(self.level, simd => self.advance_interleaved(simd, strip, rows, generations, odd, prefetch));
            }
            Method::Suffixed(_)
            | Method::FlatTable(_)
            | Method::Table(_)
            | Method::CellByCell(_) => {
                self.advance_by_windows(strip, rows, generations, odd);
            }
        }
    }

    #[inline(always)]
    fn advance_interleaved<S: Simd>(
        &self,
        simd: S,
        strip: &mut Strip,
        rows: usize,
        generations: u32,
        starts_odd: bool,
        prefetch: &dyn Fn(usize),
    ) {
        let rows = rows.next_multiple_of(BLOCK * lanes::<S>());
        let in_order = words(&mut strip.planes);
        let planes = &mut words(&mut strip.interleaved)[..self.planes * rows];
        let signals = &mut strip.workspace.signals;
        for bit in 0..self.planes {
            let from = &in_order[bit * STRIP_ROWS..][..rows];
            blocks::interleave::<S>(from, &mut planes[bit * rows..][..rows]);
        }
        for step in 0..generations {
            prefetch(step as usize);
            match &self.method {
                Method::Life => blocks::step(simd, &Life, planes),
                Method::Counts(rule) => blocks::step(simd, &rule.with(&Values::new(simd)), planes),
                Method::TwoState(circuits) => {
                    circuits.at(starts_odd, step).step(simd, planes, signals);
                }
                Method::Generations(rule) => {
                    rule.step(simd, planes, &mut words(&mut strip.lives)[..rows], signals);
                }
                Method::Suffixed(_)
                | Method::FlatTable(_)
                | Method::Table(_)
                | Method::CellByCell(_) => {
                    unreachable!("these advance by windows")
                }
            }
        }
        for bit in 0..self.planes {
            let to = &mut in_order[bit * STRIP_ROWS..][..rows];
            blocks::put_in_order::<S>(&planes[bit * rows..][..rows], to);
        }
    }

    /// Slides a window down the strip. Each starts where the last one's rows are still sound.
    fn advance_by_windows(&self, strip: &mut Strip, rows: usize, generations: u32, odd: bool) {
        let rim = generations as usize;
        let old = words(&mut strip.interleaved);
        let new = words(&mut strip.planes);
        for bit in 0..self.planes {
            let plane = bit * STRIP_ROWS..bit * STRIP_ROWS + rows;
            old[plane.clone()].copy_from_slice(&new[plane]);
        }
        for top in (0..rows.saturating_sub(2 * rim)).step_by(WINDOW_SIDE - 2 * rim) {
            let height = WINDOW_SIDE.min(rows - top);
            for (bit, window) in strip.workspace.planes.iter_mut().enumerate() {
                let (used, rest) = window.rows.split_at_mut(height);
                used.copy_from_slice(&old[bit * STRIP_ROWS + top..][..height]);
                rest.fill(0);
            }
            self.advance(&mut strip.workspace, generations, odd);
            for (bit, window) in strip.workspace.planes.iter().enumerate() {
                let sound = &window.rows[rim..height - rim];
                new[bit * STRIP_ROWS + top + rim..][..sound.len()].copy_from_slice(sound);
            }
        }
    }
}
