//! Partitioned rules, or PCA: a cell holds up to four particles, one at each side.
//!
//! A particle leaves by the opposite side. The four that arrive in a cell are then replaced as a whole.

use super::Rule;
use super::family::{Family, GollyFault, Role, Shade, Surroundings};
use super::grid::Grid;
use super::icons::Icon;
use super::neighborhood::Neighborhood;
use super::permutation::{self, Replacements};

const PREFIX: &str = "2PCA4,";

// The bits of a state.
const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

const NAMES: [&str; 16] = [
    "empty", "N", "E", "N E", "S", "N S", "E S", "N E S", "W", "N W", "E W", "N E W", "S W",
    "N S W", "E S W", "N E S W",
];

pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let upper = text.to_ascii_uppercase();
    let Some(list) = upper.strip_prefix(PREFIX) else {
        return Ok(None);
    };
    let replacements = permutation::parse(list)?;
    if replacements[0] != 0 {
        return Err("its first number must be 0, or empty space would come alive".to_owned());
    }
    Ok(Some(Rule::new(Partitioned {
        notation: format!("{PREFIX}{}", permutation::spelled(replacements)),
        replacements,
        is_reversed: false,
    })))
}

struct Partitioned {
    notation: String,
    replacements: Replacements,
    /// Whether the particles are first replaced, and then go back where they came from.
    is_reversed: bool,
}

/// Each particle at the opposite side.
fn opposite(particles: u8) -> u8 {
    (particles << 2 | particles >> 2) & 15
}

impl Family for Partitioned {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        16
    }

    fn state_name(&self, state: u8) -> &str {
        NAMES[usize::from(state % 16)]
    }

    fn shade(&self, state: u8) -> Shade {
        match state.count_ones() {
            1 => Shade::Live,
            2 => Shade::Hue(45),
            3 => Shade::Hue(330),
            _ => Shade::MarkedLive,
        }
    }

    /// A quarter of the cell for each particle.
    fn icon(&self, state: u8) -> Option<Icon<'_>> {
        let covers = |state: u8, x: f32, y: f32| {
            let side = match (x.abs() > y.abs(), x > 0.0, y > 0.0) {
                (true, true, _) => EAST,
                (true, false, _) => WEST,
                (false, _, true) => SOUTH,
                (false, _, false) => NORTH,
            };
            state & side != 0
        };
        Some(Icon::Shape { covers, state })
    }

    fn next_state(&self, _state: u8, around: Surroundings, _generation: u128) -> u8 {
        let [_, n, _, w, e, _, s, _] = around.states;
        let replaced = |particles: u8| self.replacements[usize::from(particles % 16)];
        if self.is_reversed {
            opposite(
                replaced(n) & NORTH | replaced(e) & EAST | replaced(s) & SOUTH | replaced(w) & WEST,
            )
        } else {
            replaced(opposite(n & NORTH | e & EAST | s & SOUTH | w & WEST))
        }
    }

    fn role(&self, state: u8) -> Role {
        if state == 0 { Role::Empty } else { Role::Alive }
    }

    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::VonNeumann
    }

    fn nearest_grid(&self, grid: Grid) -> Grid {
        grid.untwisted(grid.width(), grid.height())
    }

    fn reversed(&self) -> Option<Rule> {
        Some(Rule::new(Self {
            notation: format!("{} reversed", self.notation),
            replacements: permutation::inverse(self.replacements)?,
            is_reversed: !self.is_reversed,
        }))
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        Some(GollyFault::LacksRule)
    }
}
