//! History rules: a two-state rule whose cells remember their past. The odd states are alive.

use super::counts::Counts;
use super::family::{Family, GollyFault, KernelRecipe, Shade, Surroundings};
use super::neighborhood::Neighborhood;
use super::notation::Spelling;
use super::truth_table::TruthTable;
use super::two_state::TwoState;
use super::{Rule, parse_without_grid};
use crate::geometry::Turn;

const SUFFIX: &str = "History";
/// How a MAP rule ends that gives its number of states. Its canonical data never ends so.
const TWO_STATES: &str = "/2";

const EMPTY: u8 = 0;
const LIVE: u8 = 1;
const TRACE: u8 = 2;
const MARKED_LIVE: u8 = 3;
const MARKED_DEAD: u8 = 4;
const ORIGINAL: u8 = 5;
/// The state that kills the live cells beside it.
pub const WALL: u8 = 6;

/// Claims a rule that is followed by `History`.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let lower = text.to_ascii_lowercase();
    let base = match lower.strip_suffix(&SUFFIX.to_ascii_lowercase()) {
        None | Some("") => return Ok(None),
        Some(base) => parse_base(&text[..base.len()])?,
    };
    match base.as_two_state() {
        Some(base) if !base.table().has_b0() => Ok(Some(Rule::new(History::new(base)))),
        _ => Err("History needs a two-state rule without B0".to_owned()),
    }
}

/// Golly orders the bits of a hexagonal MAP rule under History as it does under Generations, and
/// not as it does for the same text alone. A number of states asks for that order.
fn parse_base(text: &str) -> Result<Rule, String> {
    let base = parse_without_grid(text)?;
    let notation = base.notation();
    if base.states() == 2 && notation.starts_with("MAP") && !notation.ends_with(TWO_STATES) {
        return parse_without_grid(&format!("{notation}{TWO_STATES}"));
    }
    Ok(base)
}

struct History {
    notation: String,
    base: TwoState,
}

impl History {
    fn new(base: &TwoState) -> Self {
        if base.is_life() {
            Self {
                notation: format!("Life{SUFFIX}"),
                base: TwoState::life(),
            }
        } else {
            let notation = base.notation();
            let notation = notation.strip_suffix(TWO_STATES).unwrap_or(notation);
            Self {
                notation: format!("{notation}{SUFFIX}"),
                base: base.clone(),
            }
        }
    }
}

impl Family for History {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        7
    }

    fn state_name(&self, state: u8) -> &str {
        match state {
            EMPTY => "dead",
            LIVE => "alive",
            TRACE => "once alive",
            MARKED_LIVE => "marked and alive",
            MARKED_DEAD => "marked and dead",
            ORIGINAL => "alive from the start",
            _ => "wall",
        }
    }

    fn shade(&self, state: u8) -> Shade {
        match state {
            LIVE => Shade::Live,
            TRACE => Shade::Trace,
            MARKED_LIVE => Shade::MarkedLive,
            MARKED_DEAD => Shade::MarkedDead,
            ORIGINAL => Shade::Original,
            _ => Shade::Wall,
        }
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        let lives = self.base.table().lives(self.is_alive(state), around.alive);
        let walls = Surroundings::bits(around.states.map(|state| state == WALL));
        let dies = !lives || self.neighborhood().count(walls) > 0;
        match state {
            EMPTY | TRACE if lives => LIVE,
            MARKED_DEAD if lives => MARKED_LIVE,
            LIVE if dies => TRACE,
            MARKED_LIVE | ORIGINAL if dies => MARKED_DEAD,
            _ => state,
        }
    }

    fn is_alive(&self, state: u8) -> bool {
        state % 2 == 1
    }

    fn leaves_traces(&self) -> bool {
        true
    }

    fn neighborhood(&self) -> Neighborhood {
        self.base.neighborhood()
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        // The walls' reach must be symmetric too, even where the births and survivals are.
        let neighbors = TruthTable::square(false, self.neighborhood().bits());
        self.base.is_symmetric(turn) && TruthTable::turned(neighbors, turn) == neighbors
    }

    fn kernel(&self) -> KernelRecipe {
        KernelRecipe::History {
            table: self.base.table(),
            neighborhood: self.neighborhood(),
        }
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        matches!(self.base.spelling(), Spelling::Wolfram(_)).then_some(GollyFault::LacksRule)
    }

    fn counts(&self) -> Option<Counts> {
        self.base.counts()
    }

    fn notation_with(&self, counts: Counts) -> String {
        format!("{}{SUFFIX}", self.base.notation_with(counts))
    }
}
