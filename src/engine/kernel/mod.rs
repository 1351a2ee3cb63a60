//! The arithmetic of both fast engines: advancing a 64×64 window of cells with SIMD.
//!
//! The window knows nothing of what surrounds it, so each generation spoils one more ring of cells
//! at its rim. Tiles keep the middle 48×48 after 8 generations, and HashLife 32×32 after 16.

mod circuit;
mod lanes;
mod states;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::circuit::Circuit;
use crate::board::{Family, Rule, Table};

pub const WINDOW_SIDE: usize = 64;

/// One bit plane of a window: bit `x` of row `y`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Window(pub [u64; WINDOW_SIDE]);

impl Window {
    pub const EMPTY: Self = Self([0; WINDOW_SIDE]);
}

/// One thread's window, a plane for each bit of a state, and room for a circuit's signals.
pub struct Workspace {
    pub planes: Vec<Window>,
    signals: Vec<Window>,
}

/// A rule, compiled for the processor at hand.
pub struct Kernel {
    pub level: Level,
    planes: usize,
    /// `None` for Conway's rule, whose circuit is written out and stays in registers.
    general: Option<General>,
}

struct General {
    family: Family,
    /// For the steps from even and from odd generations.
    circuits: [Circuit; 2],
    /// Whether any neighbour is set, for the walls of History rules.
    touches: Circuit,
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let general = (!rule.is_life()).then(|| {
            let even = Circuit::compile(*rule.stored_table(0));
            let odd = if rule.alternates() { Circuit::compile(*rule.stored_table(1)) } else { even.clone() };
            let is_history = rule.family() == Family::History;
            let touches = Table::from_fn(|index| is_history && index & rule.neighborhood().mask() != 0);
            General { family: rule.family(), circuits: [even, odd], touches: Circuit::compile(touches) }
        });
        Self { level, planes: rule.planes(), general }
    }

    pub fn workspace(&self) -> Workspace {
        let circuits = self.general.iter().flat_map(|general| general.circuits.iter().chain([&general.touches]));
        Workspace {
            planes: vec![Window::EMPTY; self.planes],
            signals: circuits.max_by_key(|circuit| circuit.gate_count()).map_or_else(Vec::new, Circuit::signals),
        }
    }

    /// Advances the workspace's window. `odd` says whether it starts at an odd generation.
    pub fn advance(&self, workspace: &mut Workspace, generations: u32, odd: bool) {
        match &self.general {
            None => dispatch!(self.level, simd => life(simd, &mut workspace.planes[0], generations)),
            Some(general) => dispatch!(self.level, simd => general.advance(simd, workspace, generations, odd)),
        }
    }
}

#[inline(always)]
fn life<S: Simd>(simd: S, window: &mut Window, generations: u32) {
    let mut rows = lanes::interleaved(simd, window);
    for _ in 0..generations {
        lanes::life_generation::<S>(&mut rows);
    }
    lanes::store_in_order::<S>(rows, window);
}

impl General {
    #[inline(always)]
    fn advance<S: Simd>(&self, simd: S, Workspace { planes, signals }: &mut Workspace, generations: u32, odd: bool) {
        for plane in planes.iter_mut() {
            lanes::store::<S>(&lanes::interleaved(simd, plane), plane);
        }
        for generation in 0..generations as usize {
            let circuit = &self.circuits[(generation + usize::from(odd)) % 2];
            match self.family {
                Family::TwoState => planes[0] = *circuit.run(simd, &planes[0], signals),
                Family::Generations { states } => {
                    let alive = states::in_state(planes, 1);
                    states::generations(planes, &alive, circuit.run(simd, &alive, signals), states);
                }
                Family::History => {
                    let walls = states::in_state(planes, Family::WALL);
                    let any = walls.0.iter().any(|&row| row != 0);
                    let beside_wall = if any { *self.touches.run(simd, &walls, signals) } else { Window::EMPTY };
                    let lives = circuit.run(simd, &planes[0], signals);
                    states::history(planes, lives, &beside_wall);
                }
            }
        }
        for plane in planes.iter_mut() {
            lanes::store_in_order::<S>(lanes::load(simd, plane), plane);
        }
    }
}
