//! Generations rules: a cell that fails to survive takes some generations to die.
//!
//! Only state 1 is alive. A dying cell counts up through the other states, whatever is around it.

use super::Rule;
use super::family::{Family, GollyFault, KernelRecipe, Role, Shade, Surroundings};
use super::neighborhood::Neighborhood;
use super::notation::{self, Spelling, Written};
use super::truth_table::TruthTable;
use crate::geometry::Turn;

/// Claims births and survivals that are followed by a number of states above two.
pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let written = match notation::parse(text) {
        Ok(written) if written.states > 2 => written,
        _ => return Ok(None),
    };
    if written.table.has_b0() {
        return Err("a Generations rule cannot have B0".to_owned());
    }
    let notation = spell(&written.spelling, written.states, written.neighborhood);
    Ok(Some(Rule::new(Generations { notation, written })))
}

fn spell(spelling: &Spelling, states: u16, neighborhood: Neighborhood) -> String {
    match spelling {
        Spelling::Conditions { birth, survival } => {
            format!("{survival}/{birth}/{states}{}", neighborhood.suffix())
        }
        Spelling::Map(text) => text.clone(),
        Spelling::Wolfram(number) => format!("W{number}"),
    }
}

pub(super) fn state_name(state: u8) -> &'static str {
    match state {
        0 => "dead",
        1 => "alive",
        _ => "dying",
    }
}

pub(super) fn role(state: u8) -> Role {
    match state {
        0 => Role::Empty,
        1 => Role::Alive,
        _ => Role::Dying,
    }
}

pub(super) fn shade(state: u8, states: u16) -> Shade {
    if state == 1 {
        return Shade::Firing;
    }
    let steps_of_dying = (states - 3).max(1);
    Shade::Dying(f32::from(state - 2) / f32::from(steps_of_dying))
}

/// `lives` says whether the cell's neighbours give it birth, or let it survive.
pub(super) fn next_state(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        0 => 0,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

struct Generations {
    notation: String,
    written: Written,
}

impl Family for Generations {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        self.written.states
    }

    fn state_name(&self, state: u8) -> &str {
        state_name(state)
    }

    fn shade(&self, state: u8) -> Shade {
        shade(state, self.states())
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        let lives = self.written.table.lives(state == 1, around.alive);
        next_state(state, lives, self.states())
    }

    fn role(&self, state: u8) -> Role {
        role(state)
    }

    fn neighborhood(&self) -> Neighborhood {
        self.written.neighborhood
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        self.written.table.is_symmetric(turn)
    }

    fn kernel(&self) -> KernelRecipe {
        KernelRecipe::Generations {
            table: self.written.table,
            states: self.states(),
        }
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        let is_unknown = self.written.has_hexagonal_letters();
        is_unknown.then_some(GollyFault::LacksRule)
    }

    fn conditions(&self) -> Option<TruthTable> {
        self.written.conditions()
    }

    fn notation_with(&self, conditions: TruthTable) -> String {
        let spelling = Spelling::of_conditions(conditions, self.neighborhood());
        spell(&spelling, self.states(), self.neighborhood())
    }
}
