//! Finding a small circuit of multiplexers for a 3×3 rule.
//!
//! The inputs are the nine cells and the four bits of their sum. The sum makes a rule that nearly
//! counts, as most do, a handful of gates.

use crate::rule::TruthTable;

/// Signals are numbered: the constants 0 and 1, the sum's bits, the nine cells, then the gates.
pub const ZERO: usize = 0;
pub const ONE: usize = 1;
pub const FIRST_SUM: usize = 2;
pub const FIRST_CELL: usize = 6;
pub const FIRST_GATE: usize = 15;

/// A multiplexer: signal `one` where `select` is set, and `zero` elsewhere. The two always differ.
#[derive(Clone, Copy)]
pub struct Gate {
    pub select: usize,
    pub one: usize,
    pub zero: usize,
}

impl Gate {
    pub fn reads(self, signal: usize) -> bool {
        [self.select, self.one, self.zero].contains(&signal)
    }
}

/// The gates of a circuit whose last gate is the rule.
pub fn synthesize(rule: TruthTable) -> Vec<Gate> {
    let never = TruthTable::default();
    let mut signals = vec![never, !never];
    for bit in 0..FIRST_CELL - FIRST_SUM {
        signals.push(TruthTable::from_fn(|square| {
            (square.count_ones() >> bit) & 1 == 1
        }));
    }
    // The first cell is the top bit.
    for bit in (0..FIRST_GATE - FIRST_CELL).rev() {
        signals.push(TruthTable::from_fn(|square| (square >> bit) & 1 == 1));
    }
    let mut compiler = Compiler {
        rule,
        signals,
        gates: Vec::new(),
    };
    let output = compiler.signal_for(!never);
    let is_last_gate = output >= FIRST_GATE && output + 1 == compiler.signals.len();
    if !is_last_gate {
        compiler.add_gate(Gate {
            select: output,
            one: ONE,
            zero: ZERO,
        });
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
        let select = self.best_divider(care);
        let one = self.signal_for(care & self.signals[select]);
        let zero = self.signal_for(care & !self.signals[select]);
        if one == zero {
            one
        } else {
            self.add_gate(Gate { select, one, zero })
        }
    }

    /// The signal that divides `care` into the two easiest parts.
    ///
    /// Some cell always divides it, since a single neighbourhood equals a constant.
    fn best_divider(&self, care: TruthTable) -> usize {
        let mut best = FIRST_CELL;
        let mut lowest_cost = f64::INFINITY;
        for signal in FIRST_SUM..self.signals.len() {
            let set = care & self.signals[signal];
            let clear = care & !self.signals[signal];
            if set == care || clear == care {
                continue;
            }
            let cost = self.difficulty(set) + self.difficulty(clear);
            if cost < lowest_cost {
                lowest_cost = cost;
                best = signal;
            }
        }
        best
    }

    fn add_gate(&mut self, gate: Gate) -> usize {
        let select = self.signals[gate.select];
        let one = self.signals[gate.one];
        let zero = self.signals[gate.zero];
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
        let all = f64::from(care.count());
        let live = f64::from((care & self.rule).count());
        live * (all / live).ln() + (all - live) * (all / (all - live)).ln()
    }
}
