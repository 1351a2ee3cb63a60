//! The arithmetic of both fast engines: advancing a 64×64 window of cells with SIMD.
//!
//! The window knows nothing of what surrounds it, so each generation spoils one more ring of cells
//! at its rim. Tiles keep the middle 48×48 after 8 generations, and HashLife 32×32 after 16.

mod circuit;
mod counting;
pub mod lanes;
mod states;
mod synthesis;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::circuit::Circuit;
use self::counting::{Counts, Life};
use crate::board::{Family, Neighborhood, Rule, Table};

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
    method: Method,
}

enum Method {
    Life,
    /// The counts for birth and for survival, as bits.
    Counts([u16; 2]),
    General(General),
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
        let table = rule.stored_table(0);
        let counts = table
            .counts(Neighborhood::Moore.mask())
            .filter(|_| rule.states() == 2 && !rule.alternates());
        let method = match counts {
            _ if rule.is_life() => Method::Life,
            Some(counts) => Method::Counts(counts),
            None => {
                let even = Circuit::compile(*table);
                let odd = if rule.alternates() {
                    Circuit::compile(*rule.stored_table(1))
                } else {
                    even.clone()
                };
                let is_history = rule.family() == Family::History;
                let touches =
                    Table::from_fn(|index| is_history && index & rule.neighborhood().mask() != 0);
                Method::General(General {
                    family: rule.family(),
                    circuits: [even, odd],
                    touches: Circuit::compile(touches),
                })
            }
        };
        Self {
            level,
            planes: rule.planes(),
            method,
        }
    }

    pub fn workspace(&self) -> Workspace {
        let largest = match &self.method {
            Method::General(general) => general
                .circuits
                .iter()
                .chain([&general.touches])
                .max_by_key(|circuit| circuit.gate_count()),
            Method::Life | Method::Counts(_) => None,
        };
        Workspace {
            planes: vec![Window::EMPTY; self.planes],
            signals: largest.map_or_else(Vec::new, Circuit::signals),
        }
    }

    /// Advances the workspace's window. `odd` says whether it starts at an odd generation.
    pub fn advance(&self, workspace: &mut Workspace, generations: u32, odd: bool) {
        let window = &mut workspace.planes[0];
        match &self.method {
            Method::Life => {
                dispatch!(self.level, simd => lanes::advance(simd, &Life, window, generations))
            }
            Method::Counts(counts) => {
                dispatch!(self.level, simd => lanes::advance(simd, &Counts::new(simd, *counts), window, generations))
            }
            Method::General(general) => {
                dispatch!(self.level, simd => general.advance(simd, workspace, generations, odd))
            }
        }
    }
}

impl General {
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        Workspace { planes, signals }: &mut Workspace,
        generations: u32,
        odd: bool,
    ) {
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
                    let beside_wall = if any {
                        *self.touches.run(simd, &walls, signals)
                    } else {
                        Window::EMPTY
                    };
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
