//! History rules: a two-state rule whose cells remember their past. The odd states are alive.

use super::Suffix;
use crate::rule::family::{Base, KernelRecipe, Shade, Surroundings};

pub const EMPTY: u8 = 0;
pub const LIVE: u8 = 1;
pub const TRACE: u8 = 2;
pub const MARKED_LIVE: u8 = 3;
pub const MARKED_DEAD: u8 = 4;
pub const ORIGINAL: u8 = 5;
/// The state that kills the live cells beside it.
pub const WALL: u8 = 6;

pub struct History;

impl Suffix for History {
    const NAME: &'static str = "History";
    const STATES: &'static [(&'static str, Shade)] = &[
        ("dead", Shade::Trace),
        ("alive", Shade::Live),
        ("once alive", Shade::Trace),
        ("marked and alive", Shade::MarkedLive),
        ("marked and dead", Shade::MarkedDead),
        ("alive from the start", Shade::Original),
        ("wall", Shade::Wall),
    ];
    const LEAVES_TRACES: bool = true;

    fn next_state(base: &Base, state: u8, around: Surroundings) -> u8 {
        let lives = base.table.lives(state % 2 == 1, around.alive);
        let dies = !lives || base.states_around(around).contains(WALL);
        match state {
            EMPTY | TRACE if lives => LIVE,
            MARKED_DEAD if lives => MARKED_LIVE,
            LIVE if dies => TRACE,
            MARKED_LIVE | ORIGINAL if dies => MARKED_DEAD,
            _ => state,
        }
    }

    fn kernel(base: Base) -> KernelRecipe {
        KernelRecipe::History(base)
    }
}
