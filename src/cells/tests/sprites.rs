use bevy::prelude::*;

use super::{app_with, blinker, entity_at, step};
use crate::board::Board;
use crate::cells::*;
use crate::geometry::Point;
use crate::picture::{Rgb, Theme};
use crate::rule::Shade;
use crate::testing::{picture, rule};

/// The colour of a cell's sprite, unless it is hidden.
fn color_at(app: &App, x: i128, y: i128) -> Option<Rgb> {
    let cell = app.world().entity(entity_at(app, x, y));
    let color = cell
        .get::<Sprite>()
        .unwrap()
        .color
        .to_srgba()
        .to_u8_array_no_alpha();
    (cell.get::<Visibility>() != Some(&Visibility::Hidden)).then_some(color)
}

#[test]
fn sprites_are_coloured_by_life_age_and_death() {
    let mut app = app_with(&blinker());
    let palette = Theme::default().palette();
    step(&mut app, 1);
    assert_eq!(color_at(&app, 1, 1), Some(palette.newborn));
    assert_eq!(color_at(&app, 1, 0), Some(palette.mature));
    assert_eq!(color_at(&app, 0, 0), Some(palette.trail));
    assert_eq!(color_at(&app, 0, 1), None);
}

#[test]
fn under_a_rule_with_more_states_they_are_coloured_by_state() {
    let wall = Board::from_cells([(Point::new(0, 0), 6)], rule("LifeHistory")).unwrap();
    let mut app = app_with(&wall);
    step(&mut app, 1);
    assert_eq!(
        color_at(&app, 0, 0),
        Some(Theme::default().palette().shade(Shade::Wall))
    );
    assert_eq!(color_at(&app, 1, 0), None);
}

#[test]
fn the_colours_can_be_changed_at_any_time() {
    let mut app = app_with(&blinker());
    step(&mut app, 1);
    let mut colors = app.world_mut().resource_mut::<CellColors>();
    colors.newborn = Color::srgb_u8(255, 0, 0);
    colors.mature = Color::srgb_u8(0, 0, 255);
    colors.trail = None;
    step(&mut app, 0);
    assert_eq!(color_at(&app, 1, 1), Some([255, 0, 0]));
    assert_eq!(color_at(&app, 1, 0), Some([0, 0, 255]));
    assert_eq!(color_at(&app, 0, 0), None);
}

#[test]
fn a_sprite_whose_colour_stays_is_not_marked_as_changed() {
    let mut app = app_with(&picture("OO\nOO", "Life"));
    step(&mut app, 1);
    let corner = entity_at(&app, 0, 0);
    let last_changed = |app: &App| {
        let sprite = app.world().entity(corner).get_ref::<Sprite>();
        sprite.unwrap().last_changed()
    };
    let before = last_changed(&app);
    step(&mut app, 1);
    assert_eq!(last_changed(&app), before);
}
