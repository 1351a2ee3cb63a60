use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;

use super::{app_with, blinker, entity_at, step};
use crate::board::Board;
use crate::cells::frontier::SweepInterval;
use crate::cells::*;
use crate::engine::{Engine, Stop};
use crate::geometry::Point;
use crate::rule::Rule;
use crate::testing::{Cyclic, GRIDS, RULES, naive_advance, picture, rule, soup, soup_under};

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
        let width = before.lines().next().unwrap().len();
        let rule = rule(&format!("Life:P{width},{}", before.lines().count()));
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
    let mut rules = RULES.map(rule).to_vec();
    rules.push(Rule::new(Cyclic));
    for (grid, text) in GRIDS.iter().cycle().zip(RULES) {
        rules.push(rule(text).with_grid(grid.parse().unwrap()));
    }
    for grid in GRIDS {
        rules.push(rule(&format!("Life:{grid}")));
    }
    let mut engine = CellsEngine::default();
    for (seed, rule) in (0..).zip(rules) {
        let width = if rule.grid().is_bounded() { 70 } else { 12 };
        let generations = if rule.is_life() { 100 } else { 20 };
        let board = soup_under(width, 12, seed, rule);
        engine.load(&board).unwrap();
        engine.advance(generations, &Stop::default()).unwrap();
        assert_eq!(
            engine.board().unwrap(),
            naive_advance(&board, generations),
            "{}",
            board.rule()
        );
    }
}

#[test]
fn the_systems_follow_the_rule_away_from_life_and_back() {
    let mut expected = soup(12, 12, 1, "Life");
    let mut app = app_with(&expected);
    for text in ["Life", "HighLife", "Life", "B3/S23H", "Life:T40,40"] {
        app.world_mut().write_message(SetRule(rule(text)));
        expected = naive_advance(&expected.with_rule(rule(text)).unwrap(), 2);
        assert_eq!(step(&mut app, 2), expected, "{text}");
    }
}

#[test]
fn the_entities_stand_still_under_a_long_range_rule() {
    let board = soup(12, 12, 1, "Bosco's Rule");
    assert_eq!(step(&mut app_with(&board), 2), board);
    assert!(CellsEngine::default().load(&board).is_err());
}

#[test]
fn despawning_and_respawning_cells_changes_nothing_on_any_grid() {
    for (seed, grid) in (0..).zip(GRIDS) {
        let board = soup(70, 12, seed, &format!("Life:{grid}"));
        let mut app = app_with(&board);
        app.insert_resource(SweepInterval(1));
        assert_eq!(step(&mut app, 100), naive_advance(&board, 100), "{grid}");
    }
}

#[test]
fn a_cell_counts_only_the_neighbours_that_its_rule_has() {
    for (rule, count) in [("B3/S23", 8), ("B2/S34H", 6), ("B2/S12V", 4)] {
        let mut app = app_with(&picture("OOO\nOOO\nOOO", rule));
        step(&mut app, 1);
        let neighbors = app.world().get::<Neighbors>(entity_at(&app, 1, 1));
        assert_eq!(neighbors.unwrap().count(), count, "{rule}");
    }
}

#[test]
fn each_set_sees_the_work_of_the_one_before_and_not_of_the_one_after() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(u32, u8, bool)>);
    let observe = |mut seen: ResMut<Seen>,
                   index: Res<CellIndex>,
                   cells: Query<(&Neighbors, &Pending, &Alive)>| {
        let (neighbors, pending, alive) = cells.get(index.get(Point::new(1, 1)).unwrap()).unwrap();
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
fn only_the_rules_write_the_pending_state() {
    let mut app = app_with(&blinker());
    step(&mut app, 1);
    app.configure_sets(Generation, LifeSystems::ApplyRules.run_if(|| false));
    let middle = entity_at(&app, 1, 0);
    app.world_mut().get_mut::<Alive>(middle).unwrap().0 = false;
    preview(app.world_mut());
    assert_eq!(app.world().get::<Pending>(middle), Some(&Pending(1)));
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
    let count = |mut changes: ResMut<Changes>, cells: Query<(), Changed<Alive>>| {
        changes.0 = cells.iter().count()
    };
    let mut app = app_with(&picture("OOO....OO\n.......OO", "Life"));
    app.init_resource::<Changes>()
        .add_systems(Generation, count.after(LifeSystems::Commit));
    step(&mut app, 5);
    assert_eq!(app.world().resource::<Changes>().0, 4);
}

#[test]
fn entities_follow_a_glider_and_leave_nothing_behind() {
    let mut app = app_with(&picture(".O.\n..O\nOOO", "Life"));
    assert_eq!(step(&mut app, 2000).bounds().unwrap().x, 500);
    let mut positions = app.world_mut().query::<&GridPosition>();
    assert!(positions.iter(app.world()).all(|position| position.x > 470));
}
