//! The arithmetic of tiles and HashLife: advancing a 64×64 window of cells with SIMD.
//!
//! The window knows nothing of what surrounds it, so each generation spoils one more ring of cells
//! at its rim. Tiles keep the middle 48×48 after 8 generations, and HashLife 32×32 after 16.

mod cell_by_cell;
mod circuit;
mod counting;
pub mod lanes;
mod states;
mod suffixed;
mod synthesis;

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::circuit::Circuit;
use self::counting::{ByCounts, Life};
use self::suffixed::CompiledBase;
use crate::rule::{Base, Counts, KernelRecipe, Lookup, Neighborhood, Rule, TruthTable};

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
    Table(Arc<Lookup>),
    CellByCell(Rule),
}

/// A rule whose births and survivals come from circuits.
enum Compiled {
    TwoState { even: Circuit, odd: Circuit },
    Generations { lives: Circuit, states: u16 },
    History(CompiledBase),
    Super(CompiledBase),
    Investigator(CompiledBase),
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let method = match rule.kernel() {
            KernelRecipe::CellByCell => Method::CellByCell(rule.clone()),
            KernelRecipe::Table(table) => Method::Table(table),
            KernelRecipe::TwoState { even, odd } => Method::two_state(even, odd),
            KernelRecipe::Generations { table, states } => {
                Method::Compiled(Compiled::Generations {
                    lives: Circuit::compile(table),
                    states,
                })
            }
            KernelRecipe::History(base) => Method::suffixed(Compiled::History, base),
            KernelRecipe::Super(base) => Method::suffixed(Compiled::Super, base),
            KernelRecipe::Investigator(base) => Method::suffixed(Compiled::Investigator, base),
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
            Method::Life | Method::Counts(_) | Method::Table(_) | Method::CellByCell(_) => {
                Vec::new()
            }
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
            Method::Table(table) => {
                cell_by_cell::advance_table(table, &mut workspace.planes, generations)
            }
            Method::CellByCell(rule) => {
                cell_by_cell::advance(rule, &mut workspace.planes, generations, odd)
            }
        }
    }
}

impl Method {
    fn suffixed(suffix: fn(CompiledBase) -> Compiled, base: Base) -> Self {
        Self::Compiled(suffix(CompiledBase::new(base)))
    }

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
            Self::History(base) | Self::Super(base) | Self::Investigator(base) => &base.lives,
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
        // Most windows of a Super pattern have only History's states, which take less work.
        let is_history = matches!(self, Self::Super(_)) && suffixed::is_history(planes);
        let planes = if is_history {
            &mut planes[..3]
        } else {
            &mut planes[..]
        };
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
                Self::Super(base) if !is_history => base.step_super(simd, planes, signals),
                Self::History(base) | Self::Super(base) => base.step_history(simd, planes, signals),
                Self::Investigator(base) => base.step_investigator(simd, planes, signals),
            }
        }
        for plane in planes.iter_mut() {
            lanes::store_in_order::<S>(lanes::load(simd, plane), plane);
        }
    }
}
