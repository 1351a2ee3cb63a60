//! Any 3×3 rule, run across a whole window one gate at a time, which spreads the cost of
//! interpreting it. The last gate's value stays in registers, since the next usually wants it.

use fearless_simd::prelude::*;

use super::lanes::{self, RowSums, Vector, count, lanes, read, select, unrolled, write};
use super::synthesis::{FIRST_CELL, FIRST_GATE, FIRST_SUM, Gate, ONE, synthesize};
use super::{WINDOW_SIDE, Window};
use crate::rule::TruthTable;

/// Where a signal is stored: so many vectors after the start of a window.
///
/// Each has a window of its own, but for the cells. Their three columns each have three windows, of
/// which the middle is the row itself; the rows above and below are one vector earlier and later.
#[derive(Clone, Copy)]
struct Place {
    window: usize,
    vectors: isize,
}

impl Place {
    #[inline(always)]
    fn of(signal: usize) -> Self {
        match signal.checked_sub(FIRST_CELL) {
            Some(cell @ 0..9) => Self {
                window: FIRST_CELL + cell % 3 * 3 + 1,
                vectors: cell as isize / 3 - 1,
            },
            _ => Self {
                window: signal,
                vectors: 0,
            },
        }
    }

    #[inline(always)]
    fn word<S: Simd>(self) -> usize {
        (self.window * WINDOW_SIDE).wrapping_add_signed(self.vectors * lanes::<S>() as isize)
    }

    #[inline(always)]
    fn words<S: Simd>(self, words: &[u64]) -> &[u64] {
        &words[self.word::<S>()..][..WINDOW_SIDE]
    }
}

/// One gate, as an operation on the value in registers.
#[derive(Clone, Copy)]
struct Instruction {
    /// Replaces the value first, where the gate does not use the last one's.
    load: Option<Place>,
    select: Place,
    /// The input that is not the value in registers, and whether it is the one for 1.
    other: Place,
    other_is_one: bool,
    store: Option<Place>,
}

impl Instruction {
    /// The instruction for the gate that makes `signal`, and comes before the `later` ones.
    fn new(gate: Gate, signal: usize, later: &[Gate]) -> Self {
        let is_held = |input: usize| input >= FIRST_GATE && input + 1 == signal;
        // With neither input held, one is loaded: not a constant, which costs nothing as the other.
        let holds_one = is_held(gate.one) || (!is_held(gate.zero) && gate.zero <= ONE);
        let held = if holds_one { gate.one } else { gate.zero };
        let other = if holds_one { gate.zero } else { gate.one };
        let must_store = match later {
            [] => true,
            [next, rest @ ..] => {
                next.select == signal || rest.iter().any(|gate| gate.reads(signal))
            }
        };
        Self {
            load: (!is_held(held)).then(|| Place::of(held)),
            select: Place::of(gate.select),
            other: Place::of(other),
            other_is_one: !holds_one,
            store: must_store.then(|| Place::of(signal)),
        }
    }
}

#[derive(Clone)]
pub struct Circuit {
    instructions: Vec<Instruction>,
}

impl Circuit {
    pub fn compile(rule: TruthTable) -> Self {
        let gates = synthesize(rule);
        let mut instructions = Vec::new();
        for (at, &gate) in gates.iter().enumerate() {
            instructions.push(Instruction::new(gate, FIRST_GATE + at, &gates[at + 1..]));
        }
        Self { instructions }
    }

    pub fn gate_count(&self) -> usize {
        self.instructions.len()
    }

    /// Storage for this circuit's signals, or a smaller one's.
    pub fn signals(&self) -> Vec<Window> {
        let mut signals = vec![Window::EMPTY; FIRST_GATE + self.gate_count()];
        signals[ONE] = Window::FULL;
        signals
    }

    /// The next generation of an interleaved window.
    #[inline(always)]
    pub fn run<'a, S: Simd>(
        &self,
        simd: S,
        cells: &Window,
        signals: &'a mut [Window],
    ) -> &'a Window {
        let words: &mut [u64] = bytemuck::cast_slice_mut(signals);
        write_inputs(simd, cells, words);
        let mut value = lanes::load(simd, &Window::EMPTY);
        for instruction in &self.instructions {
            if let Some(place) = instruction.load {
                let loaded = place.words::<S>(words);
                unrolled!(at in count::<S>() => { value[at] = read(simd, loaded, at); });
            }
            let selects = instruction.select.words::<S>(words);
            // Reading memory is the cost of a gate, and half of them have a constant input.
            let is_constant = instruction.other.window <= ONE;
            let bits = if instruction.other.window == ONE {
                u64::MAX
            } else {
                0
            };
            let constant = Vector::<S>::splat(simd, bits);
            let other = instruction.other.words::<S>(words);
            match (is_constant, instruction.other_is_one) {
                (true, true) => {
                    unrolled!(at in count::<S>() => {
                        let selector = read(simd, selects, at);
                        value[at] = select::<S>(selector, constant, value[at]);
                    });
                }
                (true, false) => {
                    unrolled!(at in count::<S>() => {
                        let selector = read(simd, selects, at);
                        value[at] = select::<S>(selector, value[at], constant);
                    });
                }
                (false, true) => {
                    unrolled!(at in count::<S>() => {
                        let selector = read(simd, selects, at);
                        value[at] = select::<S>(selector, read(simd, other, at), value[at]);
                    });
                }
                (false, false) => {
                    unrolled!(at in count::<S>() => {
                        let selector = read(simd, selects, at);
                        value[at] = select::<S>(selector, value[at], read(simd, other, at));
                    });
                }
            }
            if let Some(place) = instruction.store {
                let stored = &mut words[place.word::<S>()..][..WINDOW_SIDE];
                unrolled!(at in count::<S>() => { write::<S>(value[at], stored, at); });
            }
        }
        &signals[FIRST_GATE + self.gate_count() - 1]
    }
}

/// Writes the nine cells around each, and the bits of their sum.
#[inline(always)]
fn write_inputs<S: Simd>(simd: S, cells: &Window, words: &mut [u64]) {
    let words = &mut words[..FIRST_GATE * WINDOW_SIDE];
    // Any value will do, as the first three rows replace it.
    let first = lanes::row_sum::<S>(read(simd, &cells.rows, 0));
    let mut sums = RowSums {
        above: first,
        here: first,
        below: first,
    };
    for at in 0..count::<S>() + 2 {
        let row = match at {
            0 => lanes::before_first::<S>(read(simd, &cells.rows, count::<S>() - 1)),
            _ if at > count::<S>() => lanes::after_last::<S>(read(simd, &cells.rows, 0)),
            _ => read(simd, &cells.rows, at - 1),
        };
        write_signal::<S>(row << 1_u32, words, FIRST_CELL, at);
        write_signal::<S>(row, words, FIRST_CELL + 1, at);
        write_signal::<S>(row >> 1_u32, words, FIRST_CELL + 2, at);
        sums.move_down(lanes::row_sum::<S>(row));
        if at >= 2 {
            for (bit, &value) in sums.total().iter().enumerate() {
                write_signal::<S>(value, words, FIRST_SUM + bit, at - 2);
            }
        }
    }
}

#[inline(always)]
fn write_signal<S: Simd>(value: Vector<S>, words: &mut [u64], signal: usize, at: usize) {
    write::<S>(value, &mut words[Place::of(signal).word::<S>()..], at);
}
