//! Investigator rules: a two-state rule among fixed cells that kill, give birth or count as alive.
//!
//! Only states 0 and 1 answer to their neighbours. The rest stay, or alternate in pairs.

use super::{StateSet, Suffix};
use crate::rule::family::{Base, KernelRecipe, Shade, Surroundings};

/// A live cell beside one of these dies.
pub const KILLERS: StateSet = StateSet::of(&[2, 3, 6, 7, 14, 16]);
/// A dead cell beside one of these is born.
pub const BREEDERS: StateSet = StateSet::of(&[8, 9, 12, 13, 14]);
/// A dead cell beside one of these is born only if a neighbour is in state 1.
pub const CATALYSTS: StateSet = StateSet::of(&[15, 16]);

const ALIVE_TO_ALL: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
/// The states that a dead cell counts as live neighbours.
pub const ALIVE_TO_DEAD: StateSet = ALIVE_TO_ALL.with(17).with(19);
/// The states that a live cell counts as live neighbours.
pub const ALIVE_TO_LIVING: StateSet = ALIVE_TO_ALL.with(18).with(20);

/// The states that change places in each generation.
pub const ALTERNATING: [(u8, u8); 4] = [(6, 7), (10, 11), (12, 13), (19, 20)];

pub struct Investigator;

impl Suffix for Investigator {
    const NAME: &'static str = "Investigator";
    const STATES: &'static [(&'static str, Shade)] = &[
        ("dead", Shade::Trace),
        ("alive", Shade::Live),
        ("killer, on", Shade::Hue(0)),
        ("killer, off", Shade::FaintHue(0)),
        ("always on", Shade::MarkedLive),
        ("always off", Shade::Wall),
        ("blinking killer, on", Shade::Hue(300)),
        ("blinking killer, off", Shade::FaintHue(300)),
        ("breeder, on", Shade::Hue(55)),
        ("breeder, off", Shade::FaintHue(55)),
        ("blinking, on", Shade::Hue(100)),
        ("blinking, off", Shade::FaintHue(100)),
        ("blinking breeder, on", Shade::Hue(28)),
        ("blinking breeder, off", Shade::FaintHue(28)),
        ("killer and breeder", Shade::Hue(230)),
        ("catalyst", Shade::Hue(200)),
        ("killing catalyst", Shade::FaintHue(200)),
        ("on for births", Shade::Hue(335)),
        ("on for survivals", Shade::FaintHue(335)),
        ("blinking, on for births", Shade::Hue(265)),
        ("blinking, on for survivals", Shade::FaintHue(265)),
    ];
    const LEAVES_TRACES: bool = false;

    fn next_state(base: &Base, state: u8, around: Surroundings) -> u8 {
        let neighbors = base.states_around(around);
        let lives = |counted: StateSet| {
            let alive = around.states.map(|state| counted.contains(state));
            base.table.lives(state == 1, Surroundings::bits(alive))
        };
        match state {
            0 if neighbors.meets(BREEDERS) => 1,
            0 if neighbors.meets(CATALYSTS) && !neighbors.contains(1) => 0,
            0 => lives(ALIVE_TO_DEAD).into(),
            1 if neighbors.meets(KILLERS) => 0,
            1 => lives(ALIVE_TO_LIVING).into(),
            _ => next_phase(state),
        }
    }

    fn kernel(base: Base) -> KernelRecipe {
        KernelRecipe::Investigator(base)
    }
}

fn next_phase(state: u8) -> u8 {
    for (first, second) in ALTERNATING {
        if state == first {
            return second;
        }
        if state == second {
            return first;
        }
    }
    state
}
