//! Finding a small circuit of multiplexers for a 3×3 rule.
//!
//! The inputs are the nine cells and the four bits of their sum. The sum makes a rule that nearly
//! counts, as most do, a handful of gates.

use crate::rule::TruthTable;

/// Signals are numbered: the constants 0 and 1, the sum's bits, the nine cells, then the gates.
pub const ONE: usize = 1;
pub const FIRST_SUM: usize = 2;
pub const FIRST_CELL: usize = 6;
pub const FIRST_GATE: usize = 15;

/// The signal that selects, the one for 1, and the one for 0. The last two always differ.
pub type Gate = [usize; 3];

/// The gates of a circuit whose last gate is the rule.
pub fn synthesize(rule: TruthTable) -> Vec<Gate> {
    let sums = (0..4).map(|bit| TruthTable::from_fn(|index| index.count_ones() >> bit & 1 == 1));
    let cells = (0..9).map(|cell| TruthTable::from_fn(|index| index >> (8 - cell) & 1 == 1));
    let signals = [TruthTable::default(), !TruthTable::default()]
        .into_iter()
        .chain(sums)
        .chain(cells)
        .collect();
    let mut compiler = Compiler {
        rule,
        signals,
        gates: Vec::new(),
    };
    let output = compiler.signal_for(!TruthTable::default());
    if output < FIRST_GATE || output + 1 != compiler.signals.len() {
        compiler.add_gate([output, ONE, 0]);
    }
    compiler.gates
}

/// Grows a decision tree in which any earlier signal can stand for a branch that it agrees with.
struct Compiler {
    rule: TruthTable,
    /// Each signal's value in every neighbourhood.
    signals: Vec<TruthTable>,
    gates: Vec<Gate>,
}

impl Compiler {
    /// A signal that equals the rule in the neighbourhoods of `care`.
    fn signal_for(&mut self, care: TruthTable) -> usize {
        if let Some(signal) = self.existing(care) {
            return signal;
        }
        let cost = |signal: usize| {
            let sides = [care & self.signals[signal], care & !self.signals[signal]];
            if sides.contains(&care) {
                f64::INFINITY
            } else {
                sides.map(|side| self.difficulty(side)).iter().sum()
            }
        };
        let costs = (FIRST_SUM..self.signals.len()).map(|signal| (cost(signal), signal));
        // Some cell always divides `care`, since a single neighbourhood equals a constant.
        let select = costs
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(FIRST_CELL, |(_, signal)| signal);
        let one = self.signal_for(care & self.signals[select]);
        let zero = self.signal_for(care & !self.signals[select]);
        if one == zero {
            one
        } else {
            self.add_gate([select, one, zero])
        }
    }

    fn add_gate(&mut self, gate: Gate) -> usize {
        let [select, one, zero] = gate.map(|signal| self.signals[signal]);
        self.signals.push((select & one) | (!select & zero));
        self.gates.push(gate);
        self.signals.len() - 1
    }

    fn existing(&self, care: TruthTable) -> Option<usize> {
        self.signals
            .iter()
            .position(|&signal| (signal ^ self.rule) & care == TruthTable::default())
    }

    /// Guesses the gates needed, by the information left in the rule's outcomes.
    fn difficulty(&self, care: TruthTable) -> f64 {
        if self.existing(care).is_some() {
            return 0.0;
        }
        let (all, live) = (
            f64::from(care.count()),
            f64::from((care & self.rule).count()),
        );
        live * (all / live).ln() + (all - live) * (all / (all - live)).ln()
    }
}
