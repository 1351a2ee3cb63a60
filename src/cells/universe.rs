//! What all cells share: the rule and the generation.

use bevy::prelude::*;

use crate::rule::Rule;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Universe>().register_type::<Universe>();
}

/// The rule that the cells follow, and how far they have come.
///
/// [`SetRule`](super::SetRule) changes the rule, and [`LoadBoard`](super::LoadBoard) both.
#[derive(Resource, Reflect, Debug, Default)]
#[reflect(Resource, Debug, Default)]
pub struct Universe {
    #[reflect(ignore)]
    pub(super) rule: Rule,
    pub(super) generation: u128,
    /// Counts the boards that did not follow from the one before. After each, ages are unknown.
    #[reflect(ignore)]
    pub(super) fresh_starts: u64,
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
}

pub(super) fn count_generation(mut universe: ResMut<Universe>) {
    universe.generation = universe.generation.saturating_add(1);
}
