//! What all cells share: the rule and the generation.

use bevy::prelude::*;

use crate::rule::Rule;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Universe>().register_type::<Universe>();
}

/// The rule that the cells follow, and how far they have come.
///
/// [`SetRule`](super::SetRule) changes the rule, and [`LoadBoard`](super::LoadBoard) both.
#[derive(Resource, Reflect, Debug)]
#[reflect(Resource, Debug, Default)]
pub struct Universe {
    #[reflect(ignore)]
    rule: Rule,
    /// Whether the rule is Conway's. It is asked in every generation, and slow to work out.
    #[reflect(ignore)]
    is_life: bool,
    pub(super) generation: u128,
    /// Counts the boards that did not follow from the one before. After each, ages are unknown.
    #[reflect(ignore)]
    pub(super) fresh_starts: u64,
}

impl Default for Universe {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            is_life: true,
            generation: 0,
            fresh_starts: 0,
        }
    }
}

impl Universe {
    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The number of the present generation.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        self.is_life = rule.is_life();
        self.rule = rule;
    }
}

/// A run condition: whether the rule is Conway's, on whatever grid.
pub fn rule_is_life(universe: Res<Universe>) -> bool {
    universe.is_life
}

/// A run condition: whether a cell can only be dead or alive.
pub fn rule_has_two_states(universe: Res<Universe>) -> bool {
    universe.rule.states() == 2
}

pub fn count_generation(mut universe: ResMut<Universe>) {
    universe.generation = universe.generation.saturating_add(1);
}
