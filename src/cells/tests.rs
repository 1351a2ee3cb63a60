use std::time::Duration;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::board::Board;
use crate::engine::{Engine, Stop};
use crate::picture::Theme;
use crate::testing::{GRIDS, RULES, naive_advance, picture, rule, soup};

fn app_with(board: &Board) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LifePlugin, LifeSpritesPlugin))
        .insert_resource(LifeClock::paused());
    app.world_mut().write_message(LoadBoard(board.clone()));
    app.update();
    app
}

fn step(app: &mut App, generations: u32) -> Board {
    (0..generations).for_each(|_| app.world_mut().resource_mut::<LifeClock>().step());
    app.update();
    snapshot(app.world_mut()).unwrap()
}

fn entity_at(app: &App, x: i128, y: i128) -> Entity {
    app.world()
        .resource::<index::CellIndex>()
        .entity_at(Point::new(x, y))
        .unwrap()
}

fn blinker() -> Board {
    picture("OOO", "Life")
}

#[test]
fn the_reference_boards_evolve_through_the_real_schedule() {
    for (before, after) in [
        ("OO\nOO", "OO\nOO"),
        ("OO.\nO.O\n.O.", "OO.\nO.O\n.O."),
        (".O.\n.O.\n.O.", "...\nOOO\n..."),
        (".OOO\nOOO.\n....", "O..O\nO..O\n.O.."),
        (".OOO\nOOO.\n..O.", "O..O\nO...\n..O."),
        ("OO", ".."),
    ] {
        let rule = rule(&format!(
            "Life:P{},{}",
            before.lines().next().unwrap().len(),
            before.lines().count()
        ));
        let on_grid = |rows| {
            picture(rows, "Life")
                .pattern()
                .translated(rule.grid().rect().corner())
        };
        let mut app = app_with(&Board::new(on_grid(before), rule.clone(), 0).unwrap());
        assert_eq!(*step(&mut app, 1).pattern(), on_grid(after), "{before}");
    }
}

#[test]
fn the_entities_match_the_naive_stepper_for_every_rule_and_grid() {
    let mut engine = CellsEngine::default();
    let on_grids = GRIDS
        .iter()
        .zip(RULES.iter().cycle())
        .flat_map(|(grid, text)| [format!("{text}:{grid}"), format!("Life:{grid}")]);
    for (seed, text) in (0..).zip(RULES.map(String::from).into_iter().chain(on_grids)) {
        let board = soup(if text.contains(':') { 70 } else { 12 }, 12, seed, &text);
        engine.load(&board).unwrap();
        engine
            .advance(
                if text.starts_with("Life") { 100 } else { 20 },
                &Stop::default(),
            )
            .unwrap();
        assert_eq!(
            engine.board().unwrap(),
            naive_advance(&board, engine.generation()),
            "{text}"
        );
    }
}

#[test]
fn despawning_and_respawning_cells_changes_nothing_on_any_grid() {
    for (seed, grid) in (0..).zip(GRIDS) {
        let board = soup(70, 12, seed, &format!("Life:{grid}"));
        let mut app = app_with(&board);
        app.insert_resource(index::SweepInterval(1));
        assert_eq!(step(&mut app, 100), naive_advance(&board, 100), "{grid}");
    }
}

#[test]
fn each_set_sees_the_work_of_the_one_before_and_not_of_the_one_after() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(u32, u8, bool)>);
    let observe = |mut seen: ResMut<Seen>,
                   cells: Query<(&GridPosition, &Neighbors, &Pending, &Alive)>| {
        let (_, neighbors, pending, alive) = cells
            .iter()
            .find(|cell| **cell.0 == Point::new(1, 1))
            .unwrap();
        seen.0.push((neighbors.count(), pending.0, alive.0));
    };
    let mut app = app_with(&blinker());
    app.init_resource::<Seen>().add_systems(
        Generation,
        (
            observe
                .after(LifeSystems::CountNeighbors)
                .before(LifeSystems::ApplyRules),
            observe
                .after(LifeSystems::ApplyRules)
                .before(LifeSystems::Commit),
            observe.after(LifeSystems::Commit),
        ),
    );
    step(&mut app, 1);
    assert_eq!(
        app.world().resource::<Seen>().0,
        [(3, 0, false), (3, 1, false), (3, 1, true)]
    );
}

#[test]
fn no_two_systems_have_an_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins((LifePlugin, LifeSpritesPlugin));
    app.configure_schedules(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    let world = app.world_mut();
    assert!(world.schedule_scope(Generation, |world, schedule| {
        schedule.initialize(world).is_ok()
    }));
    assert!(world.schedule_scope(Update, |world, schedule| schedule.initialize(world).is_ok()));
}

#[test]
fn the_speed_does_not_depend_on_the_frame_rate() {
    for frames_a_second in [2, 8, 125] {
        let mut app = app_with(&blinker());
        app.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / frames_a_second,
        ));
        app.insert_resource(LifeClock::default())
            .world_mut()
            .resource_mut::<LifeClock>()
            .rate = 3.25;
        (0..=2 * frames_a_second).for_each(|_| app.update());
        assert_eq!(
            app.world().resource::<Universe>().generation(),
            6,
            "at {frames_a_second} frames a second"
        );
    }
}

#[test]
fn a_preview_fills_the_pending_buffer_and_changes_no_cell() {
    let mut app = app_with(&blinker());
    preview(app.world_mut());
    assert_eq!(
        app.world().get::<Pending>(entity_at(&app, 1, -1)),
        Some(&Pending(1))
    );
    assert_eq!(step(&mut app, 0), blinker());
}

#[test]
fn only_births_and_deaths_change_alive() {
    #[derive(Resource, Default)]
    struct Changes(usize);
    let mut app = app_with(&picture("OOO....OO\n.......OO", "Life"));
    let count = |mut changes: ResMut<Changes>, cells: Query<(), Changed<Alive>>| {
        changes.0 = cells.iter().count()
    };
    app.init_resource::<Changes>()
        .add_systems(Generation, count.after(LifeSystems::Commit));
    step(&mut app, 5);
    assert_eq!(app.world().resource::<Changes>().0, 4);
}

#[test]
fn entities_follow_a_glider_and_leave_nothing_behind() {
    let mut app = app_with(&picture(".O.\n..O\nOOO", "Life"));
    assert_eq!(step(&mut app, 2000).bounds().unwrap().x, 500);
    assert!(
        app.world_mut()
            .query::<&GridPosition>()
            .iter(app.world())
            .all(|position| position.x > 470)
    );
}

#[test]
fn other_systems_may_write_alive_set_cells_and_despawn() {
    let mut app = app_with(&picture("OO\nOO", "Life"));
    step(&mut app, 1);
    let (beside, corner, below) = (
        entity_at(&app, 2, 0),
        entity_at(&app, 0, 0),
        entity_at(&app, 1, 2),
    );
    app.world_mut().get_mut::<Alive>(beside).unwrap().0 = true;
    app.world_mut().despawn(corner);
    app.world_mut().despawn(below);
    app.world_mut()
        .write_message_batch((100..103).map(|x| SetCell::alive(Point::new(x, 100))));
    let edited = step(&mut app, 0);
    assert_eq!(edited.pattern().count(), 7);
    assert_eq!(step(&mut app, 30), naive_advance(&edited, 30));
}

#[test]
fn sprites_are_coloured_by_life_age_and_death() {
    let mut app = app_with(&blinker());
    let palette = Theme::default().palette();
    let look = |app: &App, x, y| {
        let cell = app.world().entity(entity_at(app, x, y));
        let color = cell
            .get::<Sprite>()
            .unwrap()
            .color
            .to_srgba()
            .to_u8_array_no_alpha();
        (cell.get::<Visibility>() != Some(&Visibility::Hidden)).then_some(color)
    };
    step(&mut app, 1);
    assert_eq!(
        [look(&app, 1, 1), look(&app, 1, 0)],
        [Some(palette.newborn), Some(palette.mature)]
    );
    assert_eq!(
        [look(&app, 0, 0), look(&app, 0, 1)],
        [Some(palette.trail), None]
    );
}

#[test]
fn commands_of_other_systems_in_the_generation_schedule_are_applied() {
    let mut app = app_with(&blinker());
    app.add_systems(
        Generation,
        (|mut commands: Commands| commands.spawn_batch([Name::new("spark")]))
            .after(LifeSystems::Commit),
    );
    step(&mut app, 3);
    assert_eq!(
        app.world_mut().query::<&Name>().iter(app.world()).count(),
        3
    );
}
