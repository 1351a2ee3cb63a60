//! The arithmetic of tiles and HashLife: advancing a 64×64 window of cells with SIMD.
//!
//! The window knows nothing of what surrounds it, so each generation spoils one more ring of cells
//! at its rim. HashLife keeps the middle 32×32 after 16 generations, and where it can it skips the
//! spoilt rows by [`folded`] windows. Tiles use a [`Strip`], which is a much taller window, and keep
//! the middle 48 columns after 8.

mod blocks;
mod cell_by_cell;
mod circuit;
mod counting;
mod flat_table;
mod folded;
pub mod lanes;
mod states;
mod strip;
mod suffixed;
mod synthesis;
mod window_stepper;

pub use self::window_stepper::WindowStepper;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use self::circuit::Circuit;
use self::counting::{ByCounts, Life, Values};
use self::flat_table::FlatTable;
use self::states::Generations;
pub use self::strip::{STRIP_ROWS, Strip};
use self::suffixed::{Suffix, Suffixed};
use crate::board::LEAF_SIDE;
use crate::rule::{Counts, KernelRecipe, Lookup, Neighborhood, Rule, TruthTable};

pub const WINDOW_SIDE: usize = 64;

/// The cells between a window's edge and the leaf at its centre.
pub const LEAF_MARGIN: usize = (WINDOW_SIDE - LEAF_SIDE) / 2;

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
    Counts(ByCounts),
    TwoState(Circuits),
    Generations(Generations),
    Suffixed(Suffixed),
    FlatTable(FlatTable),
    Table(Arc<Lookup>),
    CellByCell(Rule),
}

/// A two-state rule's circuits, for the steps from even and from odd generations.
struct Circuits {
    even: Circuit,
    odd: Circuit,
}

impl Circuits {
    /// The circuit for the generation that is `step` after the start.
    #[inline(always)]
    fn at(&self, starts_odd: bool, step: u32) -> &Circuit {
        let is_odd = starts_odd != (step % 2 == 1);
        if is_odd { &self.odd } else { &self.even }
    }
}

impl Kernel {
    pub fn new(rule: &Rule, level: Level) -> Self {
        let suffixed = |suffix, base| Method::Suffixed(Suffixed::new(suffix, base));
        let method = match rule.kernel() {
            KernelRecipe::CellByCell => Method::CellByCell(rule.clone()),
            KernelRecipe::Table(table) => match FlatTable::new(&table) {
                Some(flat) => Method::FlatTable(flat),
                None => Method::Table(table),
            },
            KernelRecipe::TwoState { even, odd } => Method::two_state(even, odd),
            KernelRecipe::Generations { table, states } => Method::Generations(Generations {
                lives: Circuit::compile(table),
                states,
            }),
            KernelRecipe::History(base) => suffixed(Suffix::History, base),
            KernelRecipe::Super(base) => suffixed(Suffix::Super, base),
            KernelRecipe::Investigator(base) => suffixed(Suffix::Investigator, base),
        };
        Self {
            level,
            planes: rule.planes(),
            method,
        }
    }

    pub fn workspace(&self) -> Workspace {
        let signals = match self.method.largest_circuit() {
            Some(circuit) => circuit.signals(),
            None => Vec::new(),
        };
        Workspace {
            planes: vec![Window::EMPTY; self.planes],
            signals,
        }
    }

    /// Roughly the time that a row takes, as a multiple of its time under Life.
    pub fn cost(&self) -> usize {
        match &self.method {
            Method::Life => 1,
            Method::Counts(_) => 2,
            Method::TwoState(Circuits { even: lives, .. })
            | Method::Generations(Generations { lives, .. })
            | Method::Suffixed(Suffixed { lives, .. }) => 1 + self.planes + lives.gate_count() / 8,
            Method::FlatTable(_) | Method::Table(_) | Method::CellByCell(_) => 64,
        }
    }

    /// Advances the workspace's window. `odd` says whether it starts at an odd generation.
    pub fn advance(&self, workspace: &mut Workspace, generations: u32, odd: bool) {
        let Workspace { planes, signals } = workspace;
        match &self.method {
            Method::Life => {
                dispatch!(self.level, simd => lanes::advance(simd, &Life, &mut planes[0], generations))
            }
            Method::Counts(rule) => {
                dispatch!(self.level, simd => lanes::advance(simd, &rule.with(&Values::new(simd)), &mut planes[0], generations))
            }
            Method::TwoState(circuits) => dispatch!(self.level, simd => {
                lanes::interleave_windows(simd, planes);
                for step in 0..generations {
                    circuits.at(odd, step).step(simd, &mut planes[0].rows, signals);
                }
                lanes::put_windows_in_order(simd, planes);
            }),
            Method::Generations(rule) => dispatch!(self.level, simd => {
                let mut lives = Window::EMPTY;
                lanes::interleave_windows(simd, planes);
                for _ in 0..generations {
                    rule.step(simd, bytemuck::cast_slice_mut(planes), &mut lives.rows, signals);
                }
                lanes::put_windows_in_order(simd, planes);
            }),
            Method::Suffixed(rule) => {
                dispatch!(self.level, simd => rule.advance(simd, planes, signals, generations))
            }
            Method::FlatTable(table) => {
                cell_by_cell::advance_flat_table(table, planes, generations)
            }
            Method::Table(table) => cell_by_cell::advance_table(table, planes, generations),
            Method::CellByCell(rule) => cell_by_cell::advance(rule, planes, generations, odd),
        }
    }
}

impl Method {
    fn two_state(even: TruthTable, odd: TruthTable) -> Self {
        if even != odd {
            return Self::TwoState(Circuits {
                even: Circuit::compile(even),
                odd: Circuit::compile(odd),
            });
        }
        match even.counts(Neighborhood::Moore) {
            Some(Counts::LIFE) => Self::Life,
            Some(counts) => Self::Counts(ByCounts::new(counts)),
            None => {
                let circuit = Circuit::compile(even);
                Self::TwoState(Circuits {
                    even: circuit.clone(),
                    odd: circuit,
                })
            }
        }
    }

    fn largest_circuit(&self) -> Option<&Circuit> {
        let gates = |circuit: &&Circuit| circuit.gate_count();
        match self {
            Self::TwoState(Circuits { even, odd }) => Some(std::cmp::max_by_key(even, odd, gates)),
            Self::Generations(Generations { lives, .. })
            | Self::Suffixed(Suffixed { lives, .. }) => Some(lives),
            Self::Life
            | Self::Counts(_)
            | Self::FlatTable(_)
            | Self::Table(_)
            | Self::CellByCell(_) => None,
        }
    }
}
