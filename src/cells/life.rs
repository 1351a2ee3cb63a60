//! The Game of Life, in four systems.
//!
//! Every cell must see its neighbours as they were before the generation began. So the rules write
//! to [`Pending`], and no cell changes until all have decided.

use bevy::prelude::*;

use super::by_entity::ByEntity;
use super::cell::{Alive, Cell, CellState, Neighbors, Pending};
use super::frontier::FrontierSystems;
use super::index::Links;
use super::schedule::{Generation, LifeSystems};
use super::sprites::{Look, Painter, PrepareSprites};
use super::universe::{Universe, count_generation};
use crate::rule::Surroundings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Generation,
        (
            count_neighbors
                .in_set(LifeSystems::CountNeighbors)
                .after(FrontierSystems),
            apply_rules.in_set(LifeSystems::ApplyRules),
            (commit_cells, count_generation)
                .chain()
                .in_set(LifeSystems::Commit),
        ),
    );
}

pub(super) fn sprites_plugin(app: &mut App) {
    app.add_systems(
        Update,
        color_sprites
            .in_set(LifeSystems::ColorSprites)
            .after(PrepareSprites),
    );
}

/// 1. Each cell looks at its neighbours, which in Life are the eight around it.
fn count_neighbors(
    universe: Res<Universe>,
    all: Query<(Entity, &Alive)>,
    mut cells: Query<(&Links, &mut Neighbors)>,
    mut alive: Local<ByEntity<bool>>,
) {
    alive.fill(all.iter().map(|(entity, alive)| (entity, alive.0)));
    let neighbor_bits = universe.rule().neighbor_bits();
    for (links, mut neighbors) in &mut cells {
        neighbors.0 = Surroundings::bits(alive.get(links)) & neighbor_bits;
    }
}

/// 2. The rule decides what each cell will become.
fn apply_rules(
    universe: Res<Universe>,
    all: Query<(Entity, Cell), With<CellState>>,
    mut cells: Query<(Cell, &Links, &Neighbors, &mut Pending)>,
    mut states: Local<ByEntity<u8>>,
) {
    let rule = universe.rule();
    // A rule with more than two states may ask for its neighbours' own.
    states.fill(all.iter().map(|(entity, cell)| (entity, cell.state(rule))));
    for (cell, links, neighbors, mut pending) in &mut cells {
        let mut around = Surroundings::from_bits(neighbors.0);
        if cell.has_full_state() {
            around.states = states.get(links);
        }
        pending.0 = rule.next_state(cell.state(rule), around, universe.generation());
    }
}

/// 3. All cells change at once.
fn commit_cells(
    universe: Res<Universe>,
    mut cells: Query<(&Pending, &mut Alive, Option<&mut CellState>), With<Links>>,
) {
    for (pending, mut alive, state) in &mut cells {
        // Writing only what differs makes `Changed<Alive>` mean a birth or a death.
        alive.set_if_neq(Alive(universe.rule().is_alive(pending.0)));
        if let Some(mut state) = state {
            state.set_if_neq(CellState(pending.0));
        }
    }
}

/// 4. The sprites follow, once a frame however many generations have passed.
fn color_sprites(
    painter: Res<Painter>,
    mut cells: Query<(Cell, &mut Look, &mut Sprite, &mut Visibility)>,
) {
    for (cell, mut look, mut sprite, mut visibility) in &mut cells {
        if !look.update(&cell, &painter) {
            continue;
        }
        if let Some(color) = look.color() {
            // Bevy would measure a changed sprite anew, and a colour does not alter its size.
            sprite.bypass_change_detection().color = color;
            visibility.set_if_neq(Visibility::Inherited);
        } else {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}
