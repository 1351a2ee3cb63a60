//! The steps of `life.rs`, for any other rule whose neighbourhood fits in 3×3.
//!
//! Such a rule may have fewer neighbours, care where they are, or have more than two states. So these
//! systems ask the [`Rule`](crate::Rule), where Life's have the answer written out.

use bevy::prelude::*;

use super::cell::{Alive, Cell, CellState, GridPosition, Neighbors, Pending};
use super::index::Links;
use super::life;
use super::schedule::{Generation, LifeSystems};
use super::sprites::{CellAge, SpritePalette};
use super::universe::{Universe, count_generation, rule_has_two_states, rule_is_life};
use crate::rule::Surroundings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Generation,
        (
            keep_true_neighbors
                .in_set(LifeSystems::CountNeighbors)
                .after(life::count_neighbors),
            apply_any_rule
                .in_set(LifeSystems::ApplyRules)
                .after(life::apply_rules),
            commit_states
                .in_set(LifeSystems::Commit)
                .after(life::commit_cells)
                .before(count_generation),
        )
            .run_if(not(rule_is_life)),
    );
}

pub(super) fn sprites_plugin(app: &mut App) {
    app.add_systems(
        Update,
        color_sprites_by_state
            .in_set(LifeSystems::ColorSprites)
            .after(life::color_sprites)
            .run_if(not(rule_has_two_states)),
    );
}

/// The count took in all eight cells around. A hexagonal rule has only six of them as neighbours, and
/// a von Neumann rule four.
fn keep_true_neighbors(universe: Res<Universe>, mut cells: Query<&mut Neighbors>) {
    let neighbor_bits = universe.rule().neighbor_bits();
    for mut neighbors in &mut cells {
        neighbors.0 &= neighbor_bits;
    }
}

fn apply_any_rule(
    universe: Res<Universe>,
    mut cells: Query<(Cell, &GridPosition, &Links, &Neighbors, &mut Pending)>,
    others: Query<Cell>,
) {
    let rule = universe.rule();
    let has_more_states = rule.states() > 2;
    let origin = rule.lattice_origin();
    for (cell, position, links, neighbors, mut pending) in &mut cells {
        let mut around = Surroundings::from_bits(neighbors.0).at(position.0 - origin);
        if has_more_states {
            for (direction, neighbor) in links.iter() {
                if let Ok(neighbor) = others.get(neighbor) {
                    around.states[direction] = neighbor.state(rule);
                }
            }
        }
        pending.0 = rule.next_state(cell.state(rule), around, universe.generation());
    }
}

fn commit_states(
    universe: Res<Universe>,
    mut cells: Query<(&Pending, &mut Alive, Option<&mut CellState>), With<Links>>,
) {
    for (pending, mut alive, state) in &mut cells {
        alive.set_if_neq(Alive(universe.rule().is_alive(pending.0)));
        if let Some(mut state) = state {
            state.set_if_neq(CellState(pending.0));
        }
    }
}

fn color_sprites_by_state(
    universe: Res<Universe>,
    palette: Res<SpritePalette>,
    mut cells: Query<(Cell, &mut Sprite, &mut Visibility), With<CellAge>>,
) {
    for (cell, sprite, visibility) in &mut cells {
        let state = cell.state(universe.rule());
        life::paint(sprite, visibility, palette.color_for_state(state));
    }
}
