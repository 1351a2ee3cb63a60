use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{app_with, blinker, entity_at, step};
use crate::cells::prelude::*;

fn transform_at(app: &App, x: i128, y: i128) -> Transform {
    *app.world().get(entity_at(app, x, y)).unwrap()
}

#[test]
fn a_sprite_moves_with_its_cell() {
    let mut app = app_with(&blinker());
    let entity = entity_at(&app, 0, 0);
    app.world_mut()
        .entity_mut(entity)
        .insert(GridPosition(Point::new(7, 3)));
    step(&mut app, 0);
    assert_eq!(
        transform_at(&app, 7, 3),
        Transform::from_xyz(7.5, -3.5, 0.0)
    );
}

#[test]
fn old_and_new_sprites_follow_the_board() {
    let scale = Vec3::splat(10.0);
    let mut app = app_with(&blinker());
    app.insert_resource(BoardTransform(
        Transform::from_xyz(100.0, 0.0, 3.0).with_scale(scale),
    ));
    step(&mut app, 1);
    let old = Transform::from_xyz(115.0, -5.0, 3.0).with_scale(scale);
    let new = Transform::from_xyz(115.0, -15.0, 3.0).with_scale(scale);
    assert_eq!(transform_at(&app, 1, 0), old);
    assert_eq!(transform_at(&app, 1, 1), new);
}

#[test]
fn every_corner_of_a_cell_leads_back_to_it_however_the_board_lies() {
    let moved = Transform::from_xyz(30.0, -7.0, 2.0);
    for transform in [
        Transform::IDENTITY,
        moved.with_scale(Vec3::new(8.0, -3.0, 0.0)),
        moved.with_rotation(Quat::from_rotation_z(1.0)),
        moved.with_rotation(Quat::from_rotation_x(-FRAC_PI_2)),
    ] {
        let board = BoardTransform(transform);
        for point in [Point::new(0, 0), Point::new(-1, -1), Point::new(40, -9)] {
            for (x, y) in [(-0.49, -0.49), (-0.49, 0.49), (0.49, -0.49), (0.49, 0.49)] {
                let corner = board.cell_transform(point) * Vec3::new(x, y, 5.0);
                assert_eq!(board.cell_at(corner), point, "{transform:?}");
            }
        }
    }
}

#[test]
fn a_position_converts_to_an_ivec2_only_if_it_fits() {
    let cell = IVec2::new(i32::MIN, 7);
    let position = GridPosition::from(cell);
    assert_eq!(position.0, Point::new(-(1 << 31), 7));
    assert_eq!(IVec2::try_from(position), Ok(cell));
    assert!(IVec2::try_from(Point::new(1 << 31, 0)).is_err());
    assert!(IVec2::try_from(Point::new(0, 1 << 31)).is_err());
}
