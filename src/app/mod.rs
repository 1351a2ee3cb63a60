//! The window.
//!
//! The overlay only reads the world and sends [`Command`](command::Command)s. Each frame, one
//! system applies them to the open board, an engine advances it, and a painter shows it. All but
//! `window` and `ui` run without a display, which is how the tests drive them.

mod apply;
mod autosave;
mod camera;
mod command;
mod frame_time;
mod inquiry;
mod insight;
mod jobs;
mod launch;
mod notices;
mod settings;
mod sightings;
mod simulation;
mod speed;
#[cfg(test)]
mod tests;
mod texture;
mod ui;
mod why;
mod window;
mod worker;

use bevy::prelude::*;

pub use self::launch::Launch;
use crate::cells::{LifePlugin, LifeSpritesPlugin, LifeSystems};
use crate::editor::{Editor, Storage};

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let mut app = window::new_app()?;
    app.add_plugins((plugin, texture::plugin, ui::plugin, frame_time::plugin));
    let folders = directories::ProjectDirs::from("", "", "Petri");
    launch.prepare(
        app.world_mut(),
        folders.map(|folders| Storage(folders.data_dir().to_owned())),
    )?;
    anyhow::ensure!(app.run().is_success(), "the window closed after an error");
    Ok(())
}

/// The order of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum AppSystems {
    /// Turns finished background work and dropped files into commands.
    Input,
    /// Applies commands. Nothing else edits the open board.
    Apply,
    /// Chooses an engine and sets it to work. The cell entities advance after this.
    Simulate,
    /// Takes the cell entities' new generation.
    Collect,
    /// Moves the camera, and derives what is shown from the board.
    Present,
}

/// The open document.
#[derive(Resource, Default, Deref, DerefMut)]
struct Workbench(Editor);

/// Everything that needs no display.
fn plugin(app: &mut App) {
    app.add_plugins((LifePlugin, LifeSpritesPlugin))
        .init_resource::<Workbench>();
    app.configure_sets(
        Update,
        (
            AppSystems::Input,
            AppSystems::Apply,
            AppSystems::Simulate,
            LifeSystems::Advance,
            AppSystems::Collect,
            AppSystems::Present,
            LifeSystems::ColorSprites,
        )
            .chain(),
    );
    app.add_plugins((
        jobs::plugin,
        notices::plugin,
        apply::plugin,
        simulation::plugin,
        camera::plugin,
        insight::plugin,
        why::plugin,
        autosave::plugin,
    ));
}
