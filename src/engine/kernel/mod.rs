//! The arithmetic of both fast engines: advancing a 64×64 window of cells with SIMD.
//!
//! The window knows nothing of what surrounds it, so each generation spoils one more ring of cells
//! at its rim. Tiles keep the middle 48×48 after 8 generations, and HashLife 32×32 after 16.

mod cell_by_cell;
mod circuit;
mod counting;
pub mod lanes;
mod states;
mod synthesis;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::circuit::Circuit;
use self::counting::{ByCounts, Life};
use crate::rule::{Counts, KernelRecipe, Neighborhood, Rule, TruthTable, WALL};

pub const WINDOW_SIDE: usize = 64;

/// One bit plane of a window: bit `x` of row `y`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Window {
    pub rows: [u64; WINDOW_SIDE],
}

impl Window {
    pub const EMPTY: Self = Self { rows: [0; _] };
    pub const FULL: Self = Self {
        rows: [u64::MAX; _],
    };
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
    Counts(Counts),
    Compiled(Compiled),
    CellByCell(Rule),
}

/// A rule whose births and survivals come from circuits.
enum Compiled {
    TwoState {
        even: Circuit,
        odd: Circuit,
    },
    Generations {
        lives: Circuit,
        states: u16,
    },
    /// `touches` tells whether any neighbour is set, which finds the cells beside walls.
    History {
        lives: Circuit,
        touches: Circuit,
    },
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let method = match rule.kernel() {
            KernelRecipe::CellByCell => Method::CellByCell(rule.clone()),
            KernelRecipe::TwoState { even, odd } => Method::two_state(even, odd),
            KernelRecipe::Generations { table, states } => {
                Method::Compiled(Compiled::Generations {
                    lives: Circuit::compile(table),
                    states,
                })
            }
            KernelRecipe::History {
                table,
                neighborhood,
            } => {
                let touches = TruthTable::from_fn(|square| {
                    TruthTable::live_neighbors(square, neighborhood) > 0
                });
                Method::Compiled(Compiled::History {
                    lives: Circuit::compile(table),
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
        let signals = match &self.method {
            Method::Compiled(compiled) => compiled.largest_circuit().signals(),
            Method::Life | Method::Counts(_) | Method::CellByCell(_) => Vec::new(),
        };
        Workspace {
            planes: vec![Window::EMPTY; self.planes],
            signals,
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
                dispatch!(self.level, simd => lanes::advance(simd, &ByCounts::new(simd, *counts), window, generations))
            }
            Method::Compiled(compiled) => {
                dispatch!(self.level, simd => compiled.advance(simd, workspace, generations, odd))
            }
            Method::CellByCell(rule) => {
                cell_by_cell::advance(rule, &mut workspace.planes, generations, odd)
            }
        }
    }
}

impl Method {
    fn two_state(even: TruthTable, odd: TruthTable) -> Self {
        if even != odd {
            return Self::Compiled(Compiled::TwoState {
                even: Circuit::compile(even),
                odd: Circuit::compile(odd),
            });
        }
        match even.counts(Neighborhood::Moore) {
            Some(Counts::LIFE) => Self::Life,
            Some(counts) => Self::Counts(counts),
            None => {
                let circuit = Circuit::compile(even);
                Self::Compiled(Compiled::TwoState {
                    even: circuit.clone(),
                    odd: circuit,
                })
            }
        }
    }
}

impl Compiled {
    fn largest_circuit(&self) -> &Circuit {
        let gates = |circuit: &&Circuit| circuit.gate_count();
        match self {
            Self::TwoState { even, odd } => std::cmp::max_by_key(even, odd, gates),
            Self::Generations { lives, .. } => lives,
            Self::History { lives, touches } => std::cmp::max_by_key(lives, touches, gates),
        }
    }

    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        workspace: &mut Workspace,
        generations: u32,
        starts_odd: bool,
    ) {
        let Workspace { planes, signals } = workspace;
        for plane in planes.iter_mut() {
            lanes::store::<S>(&lanes::interleaved(simd, plane), plane);
        }
        for step in 0..generations {
            match self {
                Self::TwoState { even, odd } => {
                    let is_odd = starts_odd != (step % 2 == 1);
                    let circuit = if is_odd { odd } else { even };
                    planes[0] = *circuit.run(simd, &planes[0], signals);
                }
                Self::Generations { lives, states } => {
                    let alive = states::in_state(planes, 1);
                    states::generations(planes, &alive, lives.run(simd, &alive, signals), *states);
                }
                Self::History { lives, touches } => {
                    let walls = states::in_state(planes, WALL);
                    let has_walls = walls.rows.iter().any(|&row| row != 0);
                    let beside_wall = if has_walls {
                        *touches.run(simd, &walls, signals)
                    } else {
                        Window::EMPTY
                    };
                    let lives = lives.run(simd, &planes[0], signals);
                    states::history(planes, lives, &beside_wall);
                }
            }
        }
        for plane in planes.iter_mut() {
            lanes::store_in_order::<S>(lanes::load(simd, plane), plane);
        }
    }
}
