//! The order of a frame, the two painters, and who does the background work.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings};
use bevy::prelude::*;

use super::{Petri, built_in};
use crate::app::base::Sessions;
use crate::app::editing::EditCommand;
use crate::app::files::{FileCommand, FileRequest, FileUse};
use crate::app::insight::LiveCensus;
use crate::app::painters::BoardTexture;
use crate::app::playback::{GoTo, PlaybackCommand};
use crate::app::view::ViewCommand;
use crate::app::{Launch, window};
use crate::board::Document;
use crate::cells::Alive;
use crate::engine::EngineKind;
use crate::picture::Theme;
use crate::session::Speed;
use crate::testing::{picture, soup};

#[test]
fn no_two_systems_of_the_whole_app_have_an_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins((crate::app::plugin, window::plugin));
    app.configure_schedules(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..default()
    });
    let world = app.world_mut();
    let labels: Vec<_> = world
        .resource::<Schedules>()
        .iter()
        .map(|(_, schedule)| schedule.label())
        .collect();
    assert!(labels.len() >= 7, "{labels:?}");
    for label in labels {
        world.schedule_scope(label, |world, schedule| {
            if let Err(error) = schedule.initialize(world) {
                panic!("{label:?}: {}", error.to_string(schedule.graph(), world));
            }
        });
    }
}

fn looks_alive(color: [u8; 3]) -> bool {
    (0..=u8::MAX).any(|age| Theme::default().palette().live(age) == color)
}

/// The live cells that the sprites show.
fn cells_in_sprites(world: &mut World) -> u64 {
    let mut shown = 0;
    for (alive, sprite, visibility) in world.query::<(&Alive, &Sprite, &Visibility)>().iter(world) {
        if *visibility != Visibility::Hidden {
            assert_eq!(
                looks_alive(sprite.color.to_srgba().to_u8_array_no_alpha()),
                alive.0
            );
            shown += u64::from(alive.0);
        }
    }
    shown
}

/// The live cells that the texture shows.
fn cells_in_texture(world: &mut World) -> u64 {
    let mut textures = world.query_filtered::<(&Sprite, &Visibility), With<BoardTexture>>();
    let (sprite, visibility) = textures.single(world).unwrap();
    if *visibility == Visibility::Hidden {
        return 0;
    }
    let image = world
        .resource::<Assets<Image>>()
        .get(&sprite.image)
        .unwrap();
    let (pixels, _) = image.data.as_ref().unwrap().as_chunks::<4>();
    pixels
        .iter()
        .filter(|&&[red, green, blue, _]| looks_alive([red, green, blue]))
        .count() as u64
}

#[test]
fn sprite_colours_follow_alive() {
    let mut petri = Petri::launch(Launch::default(), None);
    petri.run_until(20);
    assert_eq!(
        cells_in_sprites(petri.app.world_mut()),
        petri.board().pattern().count()
    );
}

#[test]
fn auto_hands_over_both_ways_with_no_cell_changed_and_no_blank_frame() {
    let start = soup(60, 60, 4, "Life:T60,60");
    let mut petri = Petri::with(&start);
    petri.send(PlaybackCommand::ToggleRun);
    for (rate, is_on_cells) in [(60, true), (120, false), (15, true)] {
        petri.queue(PlaybackCommand::SetSpeed(Speed::Rate(rate)));
        let first = petri.board().generation();
        while petri.board().generation() < first + 40 {
            petri.app.update();
            let board = petri.board();
            assert_eq!(board, start.advanced(board.generation()).unwrap());
            assert_eq!(petri.engine() == EngineKind::Cells, is_on_cells);

            let world = petri.app.world_mut();
            let painted = [cells_in_sprites(world), cells_in_texture(world)];
            let population = board.pattern().count();
            assert_eq!(
                painted,
                if is_on_cells {
                    [population, 0]
                } else {
                    [0, population]
                }
            );
        }
    }
    // This board comes from the timeline, after the hand-over of its frame.
    petri.send(PlaybackCommand::Reset);
    let world = petri.app.world_mut();
    assert_eq!(
        cells_in_sprites(world) + cells_in_texture(world),
        start.pattern().count()
    );
}

#[test]
fn keep_fitted_ends_a_zoom_so_that_the_window_can_sleep() {
    let mut petri = Petri::with(&built_in("glider"));
    petri.send(ViewCommand::Zoom {
        about: [0.0; 2],
        doublings: -20.0,
    });
    petri.send(ViewCommand::ToggleKeepFitted);
    petri.until(|petri| !petri.session().camera.is_moving());
    assert!(petri.session().camera.view.zoom > 0.0);
}

#[test]
fn all_background_work_can_be_done_between_frames() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("far.mc");
    let mut petri = Petri::with(&built_in("r-pentomino"));
    petri.keep_to_one_thread();

    petri.send(GoTo(1 << 20));
    petri.until(|petri| petri.session().settled_at() == Some(1103));
    petri.until(|petri| {
        petri
            .get::<LiveCensus>()
            .sightings()
            .is_some_and(|seen| seen.census.objects.len() == 25)
    });
    petri.send(FileCommand::Use(FileRequest::chosen(
        FileUse::Save,
        path.clone(),
    )));
    assert_eq!(
        Document::open(path).unwrap().0.board,
        built_in("r-pentomino").advanced(1 << 20).unwrap()
    );
}

#[test]
fn a_result_goes_to_the_session_that_asked_for_it() {
    let mut petri = Petri::with(&default());
    let first = petri.session().id();
    petri.queue(EditCommand::PasteText("3o!".to_owned()));
    petri.app.update();

    petri.app.world_mut().resource_mut::<Sessions>().add_empty();
    let drawing = petri.draw();
    petri.until(|petri| {
        petri
            .get::<Sessions>()
            .iter()
            .all(|session| session.board().bounds().is_some())
    });
    assert_eq!(petri.board(), drawing);

    petri.app.world_mut().resource_mut::<Sessions>().show(first);
    petri.send(PlaybackCommand::Step);
    assert_eq!(petri.board(), picture("OOO", "Life").advanced(1).unwrap());
}
