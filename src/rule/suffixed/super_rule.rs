//! Super rules: History's seven states, and nineteen more for colours and labels.
//!
//! The odd states are alive. A newborn cell takes the colour of its parents where they agree.

use super::history::{EMPTY, History, LIVE, MARKED_DEAD, MARKED_LIVE, ORIGINAL, WALL};
use super::{StateSet, Suffix};
use crate::rule::family::{Base, KernelRecipe, Shade, Surroundings};

/// A cell of a border, which strips the life that crosses it of its trail.
pub const BORDER_LIVE: u8 = 7;
pub const BORDER_DEAD: u8 = 8;
/// The first colour without a trail, and that of a cell whose parents are of several such.
pub const NO_TRAIL: u8 = 13;
/// A label that vanishes in the next generation.
pub const FADING: u8 = 14;

pub const UNCOLORED: StateSet = StateSet::of(&[LIVE, ORIGINAL]);
/// The colours whose cells die to the next state.
pub const WITH_TRAIL: StateSet = StateSet::of(&[9, 11]);
/// The colours whose cells die to nothing.
pub const WITHOUT_TRAIL: StateSet = StateSet::of(&[13, 15, 17, 19, 21, 23, 25]);

/// A dead cell in the state `from` goes to the state `to` when a neighbour is in one of `beside`.
pub struct LabelChange {
    pub from: u8,
    pub beside: StateSet,
    pub to: u8,
}

const ALIVE_OR_FADING: StateSet =
    StateSet::of(&[1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, FADING]);

pub const LABEL_CHANGES: [LabelChange; 5] = [
    // Life sets this label fading, and the fading spreads through it.
    change(16, ALIVE_OR_FADING, FADING),
    // These three chase each other round.
    change(18, StateSet::of(&[22]), 22),
    change(22, StateSet::of(&[20]), 20),
    change(20, StateSet::of(&[18]), 18),
    // Life reveals this label, and the revealing spreads through it.
    change(24, ALIVE_OR_FADING.with(18), 18),
];

const fn change(from: u8, beside: StateSet, to: u8) -> LabelChange {
    LabelChange { from, beside, to }
}

pub struct Super;

impl Suffix for Super {
    const NAME: &'static str = "Super";
    const STATES: &'static [(&'static str, Shade)] = &[
        History::STATES[0],
        History::STATES[1],
        History::STATES[2],
        History::STATES[3],
        History::STATES[4],
        History::STATES[5],
        History::STATES[6],
        ("border, alive", Shade::Hue(320)),
        ("border, dead", Shade::FaintHue(300)),
        ("blue, alive", Shade::Hue(205)),
        ("blue trail", Shade::FaintHue(205)),
        ("green, alive", Shade::Hue(130)),
        ("green trail", Shade::FaintHue(130)),
        ("alive, no trail", Shade::Hue(60)),
        ("label, fading", Shade::FaintHue(10)),
        ("red, no trail", Shade::Hue(5)),
        ("label that life erases", Shade::FaintHue(340)),
        ("orange, no trail", Shade::Hue(30)),
        ("cycling label 1", Shade::FaintHue(45)),
        ("cyan, no trail", Shade::Hue(185)),
        ("cycling label 2", Shade::FaintHue(80)),
        ("lime, no trail", Shade::Hue(80)),
        ("cycling label 3", Shade::FaintHue(170)),
        ("violet, no trail", Shade::Hue(265)),
        ("label that life reveals", Shade::FaintHue(250)),
        ("rose, no trail", Shade::Hue(340)),
    ];
    const LEAVES_TRACES: bool = true;

    fn next_state(base: &Base, state: u8, around: Surroundings) -> u8 {
        let is_alive = state % 2 == 1;
        let lives = base.table.lives(is_alive, around.alive);
        let neighbors = base.states_around(around);
        if neighbors.contains(WALL) {
            if matches!(state, BORDER_LIVE | BORDER_DEAD | NO_TRAIL..) {
                return EMPTY;
            }
            if is_alive {
                return after_death(state);
            }
        }
        match (is_alive, lives) {
            (true, true) => state,
            (true, false) => after_death(state),
            (false, true) => after_birth(state, neighbors),
            (false, false) => still_dead(state, neighbors),
        }
    }

    fn kernel(base: Base) -> KernelRecipe {
        KernelRecipe::Super(base)
    }
}

fn after_death(state: u8) -> u8 {
    match state {
        ORIGINAL => MARKED_DEAD,
        NO_TRAIL.. => EMPTY,
        _ => state + 1,
    }
}

fn after_birth(state: u8, neighbors: StateSet) -> u8 {
    match state {
        MARKED_DEAD => MARKED_LIVE,
        WALL => WALL,
        BORDER_DEAD => BORDER_LIVE,
        _ => inherited_color(neighbors),
    }
}

/// A marked parent does not disturb a colour without a trail, nor a border cell one with a trail.
fn inherited_color(parents: StateSet) -> u8 {
    if parents.meets(UNCOLORED) {
        return LIVE;
    }
    let has_marked = parents.contains(MARKED_LIVE);
    let has_border = parents.contains(BORDER_LIVE);
    let shared = parents.only_one_of(WITHOUT_TRAIL);
    match (parents.meets(WITH_TRAIL), parents.meets(WITHOUT_TRAIL)) {
        (true, false) if !has_marked => parents.only_one_of(WITH_TRAIL).unwrap_or(LIVE),
        (false, true) if has_marked && !has_border => shared.unwrap_or(LIVE),
        (false, _) if has_border && !has_marked => NO_TRAIL,
        (false, true) if !has_marked => shared.unwrap_or(NO_TRAIL),
        _ => LIVE,
    }
}

fn still_dead(state: u8, neighbors: StateSet) -> u8 {
    if state == FADING {
        return EMPTY;
    }
    let applies = |change: &&LabelChange| change.from == state && neighbors.meets(change.beside);
    let change = LABEL_CHANGES.iter().find(applies);
    change.map_or(state, |change| change.to)
}
