//! Any 3×3 rule, as a program for a machine whose one register is a block of eight vectors.
//!
//! Running each gate across a whole block spreads the cost of interpreting it. The last gate's
//! value stays in the processor's registers, since the next usually wants it, so most gates take one
//! instruction and one read for each vector. Eight vectors leave room in sixteen registers.

use fearless_simd::prelude::*;

use super::blocks::{self, BLOCK};
use super::lanes::{self, RowSums, Vector, lanes, read, select, unrolled, write};
use super::synthesis::{FIRST_CELL, FIRST_GATE, FIRST_SUM, Gate, ONE, ZERO, synthesize};
use super::{WINDOW_SIDE, Window};
use crate::rule::TruthTable;

/// Where a signal's block is stored, in vectors from the start of the signals.
///
/// The nine cells share three columns. Each has a block and a vector more at either end, since the
/// rows above and below are one vector earlier and later.
type Place = usize;

const COLUMN: usize = BLOCK + 2;
const CELLS_PLACE: Place = FIRST_CELL * BLOCK;
const GATES_PLACE: Place = CELLS_PLACE + 3 * COLUMN;

/// A window holds at least this many of any vector.
const VECTORS_PER_WINDOW: usize = 8;

#[inline(always)]
fn place_of(signal: usize) -> Place {
    match signal.checked_sub(FIRST_CELL) {
        None => signal * BLOCK,
        Some(cell @ 0..9) => CELLS_PLACE + cell % 3 * COLUMN + cell / 3,
        Some(_) => GATES_PLACE + (signal - FIRST_GATE) * BLOCK,
    }
}

/// What a gate does to the value in the register. `operand` is the signal that it selects by.
#[derive(Clone, Copy)]
enum Operation {
    /// `value & operand`
    And,
    /// `value | operand`
    Or,
    /// `value & !operand`
    AndNot,
    /// `value | !operand`
    OrNot,
    /// The value where the operand is set, and this other signal elsewhere.
    Keep(Place),
    /// This other signal where the operand is set, and the value elsewhere.
    Replace(Place),
}

#[derive(Clone, Copy)]
struct Instruction {
    /// Replaces the value first, where the gate does not use the last one's.
    load: Option<Place>,
    operation: Operation,
    operand: Place,
    store: Option<Place>,
}

impl Instruction {
    /// The instruction for the gate that makes `signal`, and comes before the `later` ones.
    fn new(gate: Gate, signal: usize, later: &[Gate]) -> Self {
        let is_held = |input: usize| input >= FIRST_GATE && input + 1 == signal;
        let (value, operation) = match (gate.one, gate.zero) {
            (one, ZERO) => (one, Operation::And),
            (one, ONE) => (one, Operation::OrNot),
            (ZERO, zero) => (zero, Operation::AndNot),
            (ONE, zero) => (zero, Operation::Or),
            (one, zero) if is_held(one) => (one, Operation::Keep(place_of(zero))),
            (one, zero) => (zero, Operation::Replace(place_of(one))),
        };
        let must_store = match later {
            [] => false,
            [next, rest @ ..] => {
                next.select == signal || rest.iter().any(|gate| gate.reads(signal))
            }
        };
        Self {
            load: (!is_held(value)).then(|| place_of(value)),
            operation,
            operand: place_of(gate.select),
            store: must_store.then(|| place_of(signal)),
        }
    }
}

#[derive(Clone)]
pub struct Circuit {
    instructions: Vec<Instruction>,
    /// Whether any gate reads a cell to the left or the right, which must then be stored.
    reads_sides: bool,
}

impl Circuit {
    pub fn compile(rule: TruthTable) -> Self {
        let gates = synthesize(rule);
        let mut instructions = Vec::new();
        for (at, &gate) in gates.iter().enumerate() {
            instructions.push(Instruction::new(gate, FIRST_GATE + at, &gates[at + 1..]));
        }
        let mut sides = (0..9).filter(|cell| cell % 3 != 1);
        Self {
            instructions,
            reads_sides: sides.any(|cell| gates.iter().any(|gate| gate.reads(FIRST_CELL + cell))),
        }
    }

    pub fn gate_count(&self) -> usize {
        self.instructions.len()
    }

    /// Storage for this circuit's signals, or a smaller one's.
    pub fn signals(&self) -> Vec<Window> {
        let vectors = place_of(FIRST_GATE + self.gate_count());
        vec![Window::EMPTY; vectors.div_ceil(VECTORS_PER_WINDOW)]
    }

    /// The next generation of an interleaved window.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, cells: &Window, signals: &mut [Window]) -> Window {
        let mut next = *cells;
        self.step(simd, &mut next.rows, signals);
        next
    }

    /// Advances whole blocks of interleaved rows by one generation.
    ///
    /// It is not inlined, so that each instruction set has one copy.
    #[inline(never)]
    pub fn step<S: Simd>(&self, simd: S, rows: &mut [u64], signals: &mut [Window]) {
        const { assert!(VECTORS_PER_WINDOW * lanes::<S>() <= WINDOW_SIDE) };
        simd.vectorize(
            #[inline(always)]
            || self.step_inlined(simd, rows, bytemuck::cast_slice_mut(signals)),
        );
    }

    #[inline(always)]
    fn step_inlined<S: Simd>(&self, simd: S, mut rows: &mut [u64], signals: &mut [u64]) {
        block_mut::<S>(signals, place_of(ONE)).fill(u64::MAX);
        let ends = blocks::ends(simd, rows);
        let mut above = ends.before_first;
        while let Some((block, rest)) = rows.split_at_mut_checked(BLOCK * lanes::<S>()) {
            let below = blocks::first_or(simd, rest, ends.after_last);
            if self.reads_sides {
                write_inputs::<S, true>(above, block, below, signals);
            } else {
                write_inputs::<S, false>(above, block, below, signals);
            }
            above = read(simd, block, BLOCK - 1);
            let next = self.interpret(simd, signals);
            write_block::<S>(next, block);
            rows = rest;
        }
    }

    #[inline(always)]
    fn interpret<S: Simd>(&self, simd: S, signals: &mut [u64]) -> [Vector<S>; BLOCK] {
        let mut register = [Vector::<S>::splat(simd, 0); BLOCK];
        // Sets each vector of the register from its old value and the signals at some places.
        macro_rules! update {
            (|$value:pat_param $(, $input:ident = $place:ident)*| $result:expr) => {{
                $(let $input = block::<S>(signals, $place);)*
                for (at, vector) in register.iter_mut().enumerate() {
                    let $value = *vector;
                    $(let $input = read(simd, $input, at);)*
                    *vector = $result;
                }
            }};
        }
        for instruction in &self.instructions {
            if let Some(place) = instruction.load {
                update!(|_, loaded = place| loaded);
            }
            let place = instruction.operand;
            match instruction.operation {
                Operation::And => update!(|value, operand = place| value & operand),
                Operation::Or => update!(|value, operand = place| value | operand),
                Operation::AndNot => update!(|value, operand = place| value & !operand),
                Operation::OrNot => update!(|value, operand = place| value | !operand),
                Operation::Keep(other) => {
                    update!(|value, operand = place, other = other| select::<S>(operand, value, other));
                }
                Operation::Replace(other) => {
                    update!(|value, operand = place, other = other| select::<S>(operand, other, value));
                }
            }
            if let Some(place) = instruction.store {
                write_block::<S>(register, block_mut::<S>(signals, place));
            }
        }
        register
    }
}

#[inline(always)]
fn block<S: Simd>(signals: &[u64], place: Place) -> &[u64] {
    &signals[place * lanes::<S>()..][..BLOCK * lanes::<S>()]
}

#[inline(always)]
fn block_mut<S: Simd>(signals: &mut [u64], place: Place) -> &mut [u64] {
    &mut signals[place * lanes::<S>()..][..BLOCK * lanes::<S>()]
}

#[inline(always)]
fn write_block<S: Simd>(vectors: [Vector<S>; BLOCK], block: &mut [u64]) {
    for (at, vector) in vectors.into_iter().enumerate() {
        write::<S>(vector, block, at);
    }
}

/// Writes the cells around each of a block's, and the bits of their sum.
#[inline(always)]
fn write_inputs<S: Simd, const SIDES: bool>(
    above: Vector<S>,
    block: &[u64],
    below: Vector<S>,
    signals: &mut [u64],
) {
    let simd = above.token();
    let signals = &mut signals[..GATES_PLACE * lanes::<S>()];
    // Any value will do, as the first three rows replace it.
    let first = lanes::row_sum::<S>(above);
    let mut sums = RowSums {
        above: first,
        here: first,
        below: first,
    };
    unrolled!(at in COLUMN => {
        let row = match at {
            0 => above,
            1..=BLOCK => read(simd, block, at.wrapping_sub(1)),
            _ => below,
        };
        write::<S>(row, signals, place_of(FIRST_CELL + 1) + at);
        if SIDES {
            write::<S>(row << 1_u32, signals, place_of(FIRST_CELL) + at);
            write::<S>(row >> 1_u32, signals, place_of(FIRST_CELL + 2) + at);
        }
        sums.move_down(lanes::row_sum::<S>(row));
        if let Some(middle) = at.checked_sub(2) {
            for (bit, &value) in sums.total().iter().enumerate() {
                write::<S>(value, signals, place_of(FIRST_SUM + bit) + middle);
            }
        }
    });
}
