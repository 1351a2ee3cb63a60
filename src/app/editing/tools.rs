//! What the pointer does on the board.

use bevy::prelude::*;

use crate::rule::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Line,
    Erase,
    Select,
    Pan,
}

impl Tool {
    pub fn draws(self) -> bool {
        matches!(self, Self::Draw | Self::Line)
    }
}

#[derive(Resource, Default)]
pub struct Tools {
    pub tool: Tool,
    pub chosen_state: u8,
}

impl Tools {
    /// The state that a stroke draws, within what the rule has.
    pub fn drawing_state(&self, rule: &Rule) -> u8 {
        if (1..rule.states()).contains(&self.chosen_state.into()) {
            self.chosen_state
        } else {
            1
        }
    }
}
