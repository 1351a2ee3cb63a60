//! What a Bevy developer may do to the cells, and expect of the plugin.

use std::time::Duration;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use proptest::prelude::*;

use super::{app_with, blinker, entity_at, step};
use crate::board::Board;
use crate::cells::*;
use crate::geometry::Point;
use crate::testing::{naive_advance, picture, rule, seeded, soup};

fn live_cell(x: i128, y: i128) -> (GridPosition, Alive) {
    (GridPosition(Point::new(x, y)), Alive(true))
}

#[test]
fn spawned_cells_join_the_simulation_under_any_rule() {
    for text in ["Life", "LifeHistory", "345/2/4", "Life:T7,7"] {
        let mut app = app_with(&picture("", text));
        app.world_mut().spawn_batch((0..3).map(|x| live_cell(x, 0)));
        assert_eq!(
            step(&mut app, 3),
            naive_advance(&picture("OOO", text), 3),
            "{text}"
        );
    }
}

#[test]
fn a_second_cell_at_one_place_replaces_the_first() {
    let mut app = app_with(&blinker());
    step(&mut app, 2);
    let first = entity_at(&app, 1, 1);
    let second = app.world_mut().spawn(live_cell(1, 1)).id();
    assert_eq!(
        step(&mut app, 0).pattern(),
        picture("OOO\n.O.", "Life").pattern()
    );
    assert_eq!(entity_at(&app, 1, 1), second);
    assert!(app.world().get_entity(first).is_err());
}

#[test]
fn a_row_can_be_shifted_over_itself_and_a_clone_moved_away() {
    let mut app = app_with(&blinker());
    let row = [0, 1, 2].map(|x| entity_at(&app, x, 0));
    for (x, entity) in (1..).zip(row) {
        app.world_mut()
            .entity_mut(entity)
            .insert(GridPosition(Point::new(x, 0)));
    }
    let clone = app.world_mut().entity_mut(row[0]).clone_and_spawn();
    app.world_mut()
        .entity_mut(clone)
        .insert(GridPosition(Point::new(2, 1)));
    assert_eq!(step(&mut app, 0), picture(".OOO\n..O.", "Life"));
    assert_eq!(
        [entity_at(&app, 1, 0), entity_at(&app, 2, 1)],
        [row[0], clone]
    );
}

#[test]
fn a_cell_off_the_grid_is_despawned_and_a_position_alone_is_no_cell() {
    let board = picture("OOO", "Life:P9,9");
    let mut app = app_with(&board);
    let outside = app.world_mut().spawn(live_cell(50, 0)).id();
    let marker = app.world_mut().spawn(GridPosition(Point::new(1, 0))).id();
    assert_eq!(step(&mut app, 100), naive_advance(&board, 100));
    assert!(app.world().get_entity(outside).is_err());
    assert!(app.world().get_entity(marker).is_ok());
}

fn enable_all(world: &mut World) {
    let mut disabled = world.query_filtered::<Entity, With<Disabled>>();
    for entity in disabled.iter(world).collect::<Vec<Entity>>() {
        world.entity_mut(entity).remove::<Disabled>();
    }
}

#[test]
fn disabled_cells_are_out_of_the_game_until_they_are_enabled() {
    let mut app = app_with(&blinker());
    step(&mut app, 2);
    for x in 0..3 {
        let entity = entity_at(&app, x, 0);
        app.world_mut().entity_mut(entity).insert(Disabled);
    }
    assert_eq!(step(&mut app, 200).bounds(), None);
    enable_all(app.world_mut());
    assert_eq!(step(&mut app, 2).pattern(), blinker().pattern());
}

#[derive(Clone, Copy, Debug)]
enum Meddling {
    Spawn,
    Move,
    Clone,
    CloneAndMove,
    Despawn,
    RemovePosition,
    RemoveAlive,
    KeepOnlyOwnComponents,
    RemovePending,
    Disable,
    EnableAll,
    Toggle,
    Step,
}

impl Meddling {
    const ALL: [Self; 13] = [
        Self::Spawn,
        Self::Move,
        Self::Clone,
        Self::CloneAndMove,
        Self::Despawn,
        Self::RemovePosition,
        Self::RemoveAlive,
        Self::KeepOnlyOwnComponents,
        Self::RemovePending,
        Self::Disable,
        Self::EnableAll,
        Self::Toggle,
        Self::Step,
    ];

    fn apply(self, world: &mut World, which: usize, to: Point) {
        let mut cells = world.query_filtered::<Entity, (With<GridPosition>, With<Alive>)>();
        let cells: Vec<Entity> = cells.iter(world).collect();
        let Some(&entity) = cells.get(which % cells.len().max(1)) else {
            return;
        };
        let mut cell = world.entity_mut(entity);
        match self {
            Self::Spawn => {
                world.spawn(live_cell(to.x, to.y));
            }
            Self::Move => {
                cell.insert(GridPosition(to));
            }
            Self::Clone => {
                cell.clone_and_spawn();
            }
            Self::CloneAndMove => {
                let clone = cell.clone_and_spawn();
                world.entity_mut(clone).insert(GridPosition(to));
            }
            Self::Despawn => cell.despawn(),
            Self::RemovePosition => {
                cell.remove::<GridPosition>();
            }
            Self::RemoveAlive => {
                cell.remove::<Alive>();
            }
            Self::KeepOnlyOwnComponents => {
                cell.retain::<(GridPosition, Alive)>();
            }
            Self::RemovePending => {
                cell.remove::<Pending>();
            }
            Self::Disable => {
                cell.insert(Disabled);
            }
            Self::EnableAll => enable_all(world),
            Self::Toggle => world.get_mut::<Alive>(entity).unwrap().0 ^= true,
            Self::Step => world.run_schedule(Generation),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_meddling_corrupts_the_index(
        text in prop::sample::select(&["Life", "Life:T8,8", "Life:K8*,8", "Life:S8", "LifeHistory", "345/2/4:P8,8"][..]),
        meddlings in prop::collection::vec((prop::sample::select(&Meddling::ALL[..]), 0..500_usize, -4..4_i128, -4..4_i128), 1..60),
    ) {
        let mut app = app_with(&soup(8, 8, 1, text));
        for (meddling, which, x, y) in meddlings {
            meddling.apply(app.world_mut(), which, Point::new(x, y));
        }
        let board = step(&mut app, 0);

        let mut cells = app.world_mut().query_filtered::<(Entity, &GridPosition), With<Alive>>();
        let index = app.world().resource::<CellIndex>();
        prop_assert_eq!(cells.iter(app.world()).len(), index.len());
        for (entity, position) in cells.iter(app.world()) {
            prop_assert_eq!(index.get(position.0), Some(entity));
        }
        prop_assert_eq!(step(&mut app, 6), naive_advance(&board, 6));
    }
}

#[test]
fn other_readers_still_see_the_messages() {
    #[derive(Resource, Default)]
    struct Seen(usize);
    fn count<M: Message>(mut messages: MessageReader<M>, mut seen: ResMut<Seen>) {
        seen.0 += messages.read().count();
    }
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin))
        .init_resource::<Seen>();
    app.add_systems(
        PostUpdate,
        (count::<LoadBoard>, count::<SetRule>, count::<SetCell>),
    );
    app.world_mut()
        .write_message(SetCell::alive(Point::new(4, 0)));
    app.world_mut().write_message(SetRule(rule("HighLife")));
    app.world_mut().write_message(LoadBoard(blinker()));
    assert_eq!(step(&mut app, 0), picture("OOO.O", "HighLife"));
    assert_eq!(app.world().resource::<Seen>().0, 3);
}

#[test]
fn a_change_of_rule_keeps_the_cells_and_their_entities() {
    let block = picture("OO\nOO", "Life");
    let mut app = app_with(&block);
    let corner = entity_at(&app, 1, 0);
    let mut expected = block;
    for text in ["LifeHistory", "345/2/4", "HighLife"] {
        app.world_mut().write_message(SetRule(rule(text)));
        expected = naive_advance(&expected.with_rule(rule(text)).unwrap(), 1);
        assert_eq!(step(&mut app, 1), expected, "{text}");
        assert_eq!(entity_at(&app, 1, 0), corner);
    }
    app.world_mut().write_message(SetRule(rule("Life:T1,1")));
    assert_eq!(
        step(&mut app, 0),
        expected,
        "a grid that is too small is refused"
    );
}

/// The generation after two seconds.
fn generation_at(frames_a_second: u32, set_up: impl Fn(&mut Time<Virtual>)) -> u128 {
    let mut app = app_with(&blinker());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / frames_a_second,
    ));
    set_up(&mut app.world_mut().resource_mut::<Time<Virtual>>());
    let mut clock = app.world_mut().resource_mut::<LifeClock>();
    clock.running = true;
    clock.rate = 3.25;
    for _ in 0..=2 * frames_a_second {
        app.update();
    }
    app.world().resource::<Universe>().generation()
}

#[test]
fn the_clock_follows_virtual_time_whatever_the_frame_rate() {
    for frames_a_second in [4, 8, 125] {
        assert_eq!(generation_at(frames_a_second, |_| {}), 6);
    }
    assert_eq!(generation_at(8, |time| time.set_relative_speed(0.5)), 3);
    assert_eq!(generation_at(8, Time::<Virtual>::pause), 0);
}

/// An app that advances in `FixedUpdate`, eight times a second, and has had its first frame.
fn fixed_app(frames_a_second: u32) -> App {
    let frame = Duration::from_secs(1) / frames_a_second;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifeSpritesPlugin));
    app.add_plugins(LifePlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_hz(8.0));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app.update();
    app
}

#[test]
fn in_a_fixed_schedule_messages_and_steps_wait_for_the_next_tick() {
    let mut app = fixed_app(32);
    app.insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(blinker()));
    app.world_mut().resource_mut::<LifeClock>().step();
    for _ in 0..3 {
        assert_eq!(step(&mut app, 0), Board::default());
    }
    assert_eq!(step(&mut app, 0), naive_advance(&blinker(), 1));
    assert!(app.world().get::<Sprite>(entity_at(&app, 1, 1)).is_some());
}

#[test]
fn in_a_fixed_schedule_the_clock_keeps_its_rate_whatever_the_frame_rate() {
    for frames_a_second in [4, 8, 32] {
        let mut app = fixed_app(frames_a_second);
        app.world_mut().resource_mut::<LifeClock>().rate = 3.5;
        for _ in 0..2 * frames_a_second {
            app.update();
        }
        // The tick in which the clock starts earns nothing, which leaves 15 of 1/8 second each.
        let generation = app.world().resource::<Universe>().generation();
        assert_eq!(generation, 6, "{frames_a_second}");
    }
}

#[test]
fn commands_of_other_systems_in_the_generation_schedule_are_applied() {
    let spawn_spark = |mut commands: Commands| commands.spawn_batch([Name::new("spark")]);
    let mut app = app_with(&blinker());
    app.add_systems(Generation, spawn_spark.after(LifeSystems::Commit));
    step(&mut app, 3);
    let mut names = app.world_mut().query::<&Name>();
    assert_eq!(
        names
            .iter(app.world())
            .filter(|name| name.as_str() == "spark")
            .count(),
        3
    );
}

#[test]
fn an_inspector_can_read_and_write_a_cell_by_reflection() {
    let mut app = app_with(&blinker());
    let entity = entity_at(&app, 2, 0);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = |name| {
        registry
            .get_with_short_type_path(name)
            .unwrap()
            .data::<ReflectComponent>()
            .unwrap()
    };

    let position = component("GridPosition")
        .reflect(app.world().entity(entity))
        .unwrap();
    assert_eq!(position.path::<i128>(".0.x"), Ok(&2));
    component("Alive").apply(app.world_mut().entity_mut(entity), &Alive(false));
    drop(registry);
    let expected: Board = picture("OO", "Life");
    assert_eq!(step(&mut app, 0), expected);
}
