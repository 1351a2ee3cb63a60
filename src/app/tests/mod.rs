//! The whole window without a display: the real systems, and the real overlay under `egui_kittest`.

mod files;
mod overlay;
mod simulation;

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use super::command::{Command, Inbox};
use super::jobs::Jobs;
use super::notices::Notices;
use super::simulation::{Playback, Simulation};
use super::{Launch, Workbench};
use crate::board::Board;
use crate::editor::Storage;
use crate::engine::EngineKind;

struct Petri(App);

impl Petri {
    fn launch(launch: Launch, storage: Option<&Path>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, super::plugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            100,
        )));
        launch
            .prepare(
                app.world_mut(),
                storage.map(|folder| Storage(folder.to_owned())),
            )
            .unwrap();
        app.update();
        Self(app)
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

    fn get<T: Resource>(&self) -> &T {
        self.0.world().resource()
    }

    fn board(&self) -> Board {
        self.get::<Workbench>().board().clone()
    }

    fn engine(&self) -> EngineKind {
        self.get::<Simulation>().engine()
    }

    fn notices(&self) -> String {
        self.get::<Notices>()
            .iter()
            .map(|notice| notice.text.as_str())
            .collect()
    }

    /// Sends a command, and waits for all that it sets off.
    fn send(&mut self, command: impl Into<Command>) {
        self.0
            .world_mut()
            .resource_mut::<Inbox>()
            .push_back(command.into());
        self.settle();
    }

    fn settle(&mut self) {
        self.until(|petri| {
            petri.get::<Playback>().goal.is_none() && petri.get::<Jobs>().tasks().next().is_none()
        });
    }

    /// Runs frames, at least one, until `done`.
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.0.update();
        while !done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(120),
                "it never happened; notices: {}",
                self.notices()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.0.update();
        }
    }

    fn run_until(&mut self, generation: u128) {
        self.until(|petri| petri.board().generation() >= generation);
    }
}
