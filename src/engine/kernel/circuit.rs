//! Any 3×3 rule, run across a whole window one gate at a time, which spreads the cost of
//! interpreting it. The last gate's value stays in registers, since the next usually wants it.

use fearless_simd::prelude::*;

use super::lanes::{self, Vector, count, lanes, read, select, unrolled, write};
use super::synthesis::{FIRST_CELL, FIRST_GATE, FIRST_SUM, ONE, synthesize};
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

#[derive(Clone)]
pub struct Circuit(Vec<Instruction>);

impl Circuit {
    pub fn compile(rule: TruthTable) -> Self {
        let gates = synthesize(rule);
        let instructions = gates
            .iter()
            .zip(FIRST_GATE..)
            .map(|(&[select, one, zero], signal)| {
                let is_held = |input: usize| input >= FIRST_GATE && input + 1 == signal;
                // With neither input held, one is loaded: not a constant, which costs nothing as the other.
                let holds_one = is_held(one) || (!is_held(zero) && zero <= ONE);
                let (held, other) = if holds_one { (one, zero) } else { (zero, one) };
                let later = &gates[signal + 1 - FIRST_GATE..];
                let is_read_again = later.first().is_none_or(|next| next[0] == signal)
                    || later[1..].as_flattened().contains(&signal);
                Instruction {
                    load: (!is_held(held)).then(|| Place::of(held)),
                    select: Place::of(select),
                    other: Place::of(other),
                    other_is_one: !holds_one,
                    store: is_read_again.then(|| Place::of(signal)),
                }
            });
        Self(instructions.collect())
    }

    pub fn gate_count(&self) -> usize {
        self.0.len()
    }

    /// Storage for this circuit's signals, or a smaller one's.
    pub fn signals(&self) -> Vec<Window> {
        let mut signals = vec![Window::EMPTY; FIRST_GATE + self.gate_count()];
        signals[ONE] = Window([u64::MAX; _]);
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
        for instruction in &self.0 {
            if let Some(place) = instruction.load {
                let loaded = place.words::<S>(words);
                unrolled!(at in count::<S>() => { value[at] = read(simd, loaded, at); });
            }
            let selects = instruction.select.words::<S>(words);
            // Reading memory is the cost of a gate, and half of them have a constant input.
            let constant = Vector::<S>::splat(
                simd,
                if instruction.other.window == ONE {
                    u64::MAX
                } else {
                    0
                },
            );
            let other = instruction.other.words::<S>(words);
            match (instruction.other.window <= ONE, instruction.other_is_one) {
                (true, true) => {
                    unrolled!(at in count::<S>() => { value[at] = select::<S>(read(simd, selects, at), constant, value[at]); });
                }
                (true, false) => {
                    unrolled!(at in count::<S>() => { value[at] = select::<S>(read(simd, selects, at), value[at], constant); });
                }
                (false, true) => {
                    unrolled!(at in count::<S>() => { value[at] = select::<S>(read(simd, selects, at), read(simd, other, at), value[at]); });
                }
                (false, false) => {
                    unrolled!(at in count::<S>() => { value[at] = select::<S>(read(simd, selects, at), value[at], read(simd, other, at)); });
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
        write::<S>(
            row << 1_u32,
            &mut words[Place::of(FIRST_CELL).word::<S>()..],
            at,
        );
        write::<S>(row, &mut words[Place::of(FIRST_CELL + 1).word::<S>()..], at);
        write::<S>(
            row >> 1_u32,
            &mut words[Place::of(FIRST_CELL + 2).word::<S>()..],
            at,
        );
        sums = [sums[1], sums[2], lanes::row_sum::<S>(row)];
        if at >= 2 {
            for (bit, &value) in lanes::total::<S>(sums).iter().enumerate() {
                write::<S>(
                    value,
                    &mut words[Place::of(FIRST_SUM + bit).word::<S>()..],
                    at - 2,
                );
            }
        }
    }
}
