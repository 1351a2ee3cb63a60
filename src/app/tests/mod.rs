//! The whole window without a display: the real systems, and the real overlay under `egui_kittest`.

mod building;
mod editing;
mod exact;
mod files;
mod frame;
mod guiding;
mod insight;
mod keeping;
mod layouts;
mod overlay;
mod pictures;
mod playback;
mod room;
mod rules;
mod scripted;
mod search;
mod share;
mod solving;
mod tabs;
mod touch;
mod typing;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use super::Launch;
use super::base::{
    AppSystems, Background, Dialog, Inbox, Notices, OpenDialog, Sessions, UserCommand, task_pools,
};
use super::editing::EditCommand;
use super::playback::engine_at_work;
use crate::board::Board;
use crate::engine::EngineKind;
use crate::geometry::Point;
use crate::library;
use crate::session::Session;
use crate::storage::Storage;

pub struct Petri {
    app: App,
}

impl Petri {
    fn launch(launch: Launch, storage: Option<&Path>) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins.set(task_pools()),
            AssetPlugin::default(),
            super::plugin,
        ));
        app.init_asset::<Image>();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            100,
        )));
        launch
            .prepare(app.world_mut(), storage.map(Storage::new))
            .unwrap();
        app.update();
        Self { app }
    }

    fn with(board: &Board) -> Self {
        Self::launch(
            Launch {
                document: Some(board.clone().into()),
                ..default()
            },
            None,
        )
    }

    /// An empty board, with its autosaves in `folder`.
    fn storing_in(folder: &Path) -> Self {
        Self::launch(
            Launch {
                document: Some(default()),
                ..default()
            },
            Some(folder),
        )
    }

    /// Whatever was last stored in `folder`.
    fn relaunch(folder: &Path) -> Self {
        Self::launch(Launch::default(), Some(folder))
    }

    /// From now on background work is done between frames, as it is in a browser.
    fn keep_to_one_thread(&mut self) {
        let work = |mut jobs: ResMut<Background>| jobs.work_for(Duration::from_millis(8));
        self.app
            .configure_sets(Update, AppSystems::Dispatch.run_if(|| false));
        self.app.add_systems(PostUpdate, work);
    }

    fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    fn session(&self) -> &Session {
        self.get::<Sessions>().shown()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.app
            .world_mut()
            .resource_mut::<Sessions>()
            .into_inner()
            .shown_mut()
    }

    fn board(&self) -> Board {
        self.session().board().clone()
    }

    fn engine(&self) -> EngineKind {
        engine_at_work(self.app.world())
    }

    fn notices(&self) -> String {
        self.get::<Notices>()
            .iter()
            .map(|notice| notice.text.as_str())
            .collect()
    }

    fn dialog<D: Dialog>(&self) -> Option<&D> {
        self.get::<OpenDialog>().get()
    }

    /// Gives a command for the next frame.
    fn queue(&mut self, command: impl UserCommand) {
        self.app.world_mut().resource_mut::<Inbox>().send(command);
    }

    /// Gives a command, and waits for all that it sets off.
    fn send(&mut self, command: impl UserCommand) {
        self.queue(command);
        self.settle();
    }

    fn settle(&mut self) {
        self.until(|petri| {
            let mut awaited = petri.get::<Background>().awaited(petri.session().id());
            petri.session().playback().goal().is_none() && awaited.next().is_none()
        });
    }

    /// Runs frames, at least one, until `is_done`.
    fn until(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        self.app.update();
        while !is_done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "it never happened; notices: {}",
                self.notices()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.app.update();
        }
    }

    fn run_until(&mut self, generation: u128) {
        self.until(|petri| petri.board().generation() >= generation);
    }

    /// Draws six cells in a row, which die out, and gives the board.
    fn draw(&mut self) -> Board {
        self.queue(EditCommand::BeginStroke(Point::new(50, 50)));
        self.queue(EditCommand::ContinueStroke(Point::new(55, 50)));
        self.send(EditCommand::EndStroke);
        self.board()
    }
}

fn built_in(name: &str) -> Board {
    library::find(name).unwrap().document().board
}
