//! The Game of Life, in four systems: count, decide, commit, colour.
//!
//! Every cell must see its neighbours as they were before the generation began. So the rules write
//! to [`Pending`], and no cell changes until all have decided.
//!
//! What differs under any rule but Conway's is in `other_rules.rs`.

use bevy::prelude::*;

use super::cell::{Alive, Neighbors, Pending};
use super::frontier::FrontierSystems;
use super::index::Links;
use super::schedule::{Generation, LifeSystems};
use super::sprites::{CellAge, PrepareSprites, SpritePalette};
use super::universe::{count_generation, rule_has_two_states, rule_is_life};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Generation,
        (
            count_neighbors
                .in_set(LifeSystems::CountNeighbors)
                .after(FrontierSystems),
            apply_rules
                .in_set(LifeSystems::ApplyRules)
                .run_if(rule_is_life),
            (commit_cells.run_if(rule_is_life), count_generation)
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
            .after(PrepareSprites)
            .run_if(rule_has_two_states),
    );
}

/// 1. Each cell asks the eight around it whether they are alive.
pub fn count_neighbors(mut cells: Query<(&Links, &mut Neighbors)>, others: Query<&Alive>) {
    for (links, mut neighbors) in &mut cells {
        let mut found = Neighbors::default();
        for (direction, neighbor) in links.iter() {
            if let Ok(&Alive(is_alive)) = others.get(neighbor) {
                found.record(direction, is_alive);
            }
        }
        *neighbors = found;
    }
}

/// 2. Conway's four rules decide what each cell will become.
pub fn apply_rules(mut cells: Query<(&Alive, &Neighbors, &mut Pending)>) {
    for (alive, neighbors, mut pending) in &mut cells {
        *pending = match (alive, neighbors.count()) {
            // Underpopulation: a live cell with fewer than two live neighbours dies.
            (Alive(true), 0 | 1) => Pending::DEAD,
            // Survival: a live cell with two or three lives on.
            (Alive(true), 2 | 3) => Pending::ALIVE,
            // Overpopulation: a live cell with more than three dies.
            (Alive(true), 4..) => Pending::DEAD,
            // Birth: a dead cell with exactly three comes to life.
            (Alive(false), 3) => Pending::ALIVE,
            // Any other dead cell stays dead.
            (Alive(false), _) => Pending::DEAD,
        };
    }
}

/// 3. All cells change at once.
pub fn commit_cells(mut cells: Query<(&Pending, &mut Alive), With<Links>>) {
    for (&pending, mut alive) in &mut cells {
        // Writing only what differs makes `Changed<Alive>` mean a birth or a death.
        alive.set_if_neq(Alive(pending == Pending::ALIVE));
    }
}

/// 4. The sprites follow, once a frame however many generations have passed.
///
/// A cell is bright when newborn and calmer with age, and it leaves a short trail when it dies.
pub fn color_sprites(
    palette: Res<SpritePalette>,
    mut cells: Query<(&CellAge, &mut Sprite, &mut Visibility)>,
) {
    for (&age, sprite, visibility) in &mut cells {
        paint(sprite, visibility, palette.color_for_age(age));
    }
}

/// Shows a sprite in `color`, or hides it if there is none.
pub fn paint(mut sprite: Mut<Sprite>, mut visibility: Mut<Visibility>, color: Option<Color>) {
    let Some(color) = color else {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    visibility.set_if_neq(Visibility::Inherited);
    if sprite.color != color {
        sprite.color = color;
    }
}
