//! Any 3×3 rule as a circuit of multiplexers, run across a whole window gate by gate.
//!
//! The inputs are the nine cells and the four bits of their sum. The sum makes counting rules a
//! handful of gates, and rules that nearly count only a few more.

use fearless_simd::prelude::*;

use super::lanes::{self, count, lanes, read, write};
use super::{WINDOW_SIDE, Window};
use crate::board::Table;

/// Signals are numbered: the constants 0 and 1, the sum's bits, the nine cells, then the gates.
const ONE: usize = 1;
const FIRST_SUM: usize = 2;
const FIRST_CELL: usize = 6;
const FIRST_GATE: usize = 15;

/// Each signal has a window of storage, but for the cells. Their three columns each have three
/// windows, of which the middle is the row itself; the rows above and below are the same words,
/// read one vector earlier or later.
#[inline(always)]
fn first_word<S: Simd>(signal: usize) -> usize {
    match signal.checked_sub(FIRST_CELL) {
        Some(cell @ 0..9) => (FIRST_CELL + cell % 3 * 3 + 1) * WINDOW_SIDE + cell / 3 * lanes::<S>() - lanes::<S>(),
        _ => signal * WINDOW_SIDE,
    }
}

#[derive(Clone)]
pub struct Circuit {
    /// Each gate's signals: the one that selects, the one for 1, and the one for 0.
    gates: Vec<[usize; 3]>,
    output: usize,
}

impl Circuit {
    pub fn compile(rule: Table) -> Self {
        let sums = (0..4).map(|bit| Table::from_fn(|index| index.count_ones() >> bit & 1 == 1));
        let cells = (0..9).map(|cell| Table::from_fn(|index| index >> (8 - cell) & 1 == 1));
        let signals = [Table::default(), !Table::default()].into_iter().chain(sums).chain(cells).collect();
        let mut compiler = Compiler { rule, signals, gates: Vec::new() };
        let mut output = compiler.signal_for(!Table::default());
        if (FIRST_CELL..FIRST_GATE).contains(&output) {
            output = compiler.add_gate([output, ONE, 0]);
        }
        Self { gates: compiler.gates, output }
    }

    pub fn gate_count(&self) -> usize {
        self.gates.len()
    }

    /// Storage for this circuit's signals, or a smaller one's.
    pub fn signals(&self) -> Vec<Window> {
        let mut signals = vec![Window::EMPTY; FIRST_GATE + self.gates.len()];
        signals[ONE] = Window([u64::MAX; _]);
        signals
    }

    /// The next generation of an interleaved window.
    #[inline(always)]
    pub fn run<'a, S: Simd>(&self, simd: S, cells: &Window, signals: &'a mut [Window]) -> &'a Window {
        write_inputs(simd, cells, bytemuck::cast_slice_mut(&mut signals[..FIRST_GATE]));
        for (gate, &[select, one, zero]) in self.gates.iter().enumerate() {
            let (known, rest) = signals.split_at_mut(FIRST_GATE + gate);
            let known: &[u64] = bytemuck::cast_slice(known);
            let select = &known[first_word::<S>(select)..][..WINDOW_SIDE];
            let one = &known[first_word::<S>(one)..][..WINDOW_SIDE];
            let zero = &known[first_word::<S>(zero)..][..WINDOW_SIDE];
            let output = &mut rest[0].0;
            for at in 0..count::<S>() {
                write::<S>(
                    lanes::select::<S>(read(simd, select, at), read(simd, one, at), read(simd, zero, at)),
                    output,
                    at,
                );
            }
        }
        &signals[self.output]
    }
}

#[inline(always)]
fn write_inputs<S: Simd>(simd: S, cells: &Window, words: &mut [u64]) {
    let words = &mut words[..FIRST_GATE * WINDOW_SIDE];
    let mut sums = [lanes::row_sum::<S>(read(simd, &cells.0, 0)); 3];
    for at in 0..count::<S>() + 2 {
        let row = match at {
            0 => lanes::before_first::<S>(read(simd, &cells.0, count::<S>() - 1)),
            _ if at > count::<S>() => lanes::after_last::<S>(read(simd, &cells.0, 0)),
            _ => read(simd, &cells.0, at - 1),
        };
        write::<S>(row << 1_u32, &mut words[first_word::<S>(FIRST_CELL)..], at);
        write::<S>(row, &mut words[first_word::<S>(FIRST_CELL + 1)..], at);
        write::<S>(row >> 1_u32, &mut words[first_word::<S>(FIRST_CELL + 2)..], at);
        sums = [sums[1], sums[2], lanes::row_sum::<S>(row)];
        if at >= 2 {
            for (bit, &value) in lanes::total::<S>(sums).iter().enumerate() {
                write::<S>(value, &mut words[first_word::<S>(FIRST_SUM + bit)..], at - 2);
            }
        }
    }
}

/// Grows a decision tree in which any earlier signal can stand for a branch that it agrees with.
struct Compiler {
    rule: Table,
    /// Each signal's value in every neighbourhood.
    signals: Vec<Table>,
    gates: Vec<[usize; 3]>,
}

impl Compiler {
    /// A signal that equals the rule in the neighbourhoods of `care`.
    fn signal_for(&mut self, care: Table) -> usize {
        if let Some(signal) = self.existing(care) {
            return signal;
        }
        let cost = |signal: usize| {
            let sides = [care & self.signals[signal], care & !self.signals[signal]];
            if sides.contains(&care) { f64::INFINITY } else { sides.map(|side| self.difficulty(side)).iter().sum() }
        };
        let costs = (FIRST_SUM..self.signals.len()).map(|signal| (cost(signal), signal));
        // Some cell always divides `care`, since a single neighbourhood equals a constant.
        let select = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(FIRST_CELL, |(_, signal)| signal);
        let one = self.signal_for(care & self.signals[select]);
        let zero = self.signal_for(care & !self.signals[select]);
        self.add_gate([select, one, zero])
    }

    fn add_gate(&mut self, gate: [usize; 3]) -> usize {
        let [select, one, zero] = gate.map(|signal| self.signals[signal]);
        self.signals.push((select & one) | (!select & zero));
        self.gates.push(gate);
        self.signals.len() - 1
    }

    fn existing(&self, care: Table) -> Option<usize> {
        self.signals.iter().position(|&signal| (signal ^ self.rule) & care == Table::default())
    }

    /// Guesses the gates needed, by the information left in the rule's outcomes.
    fn difficulty(&self, care: Table) -> f64 {
        if self.existing(care).is_some() {
            return 0.0;
        }
        let (all, live) = (f64::from(care.count()), f64::from((care & self.rule).count()));
        live * (all / live).ln() + (all - live) * (all / (all - live)).ln()
    }
}
