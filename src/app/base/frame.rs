//! The order of a frame.

use bevy::prelude::*;

use crate::cells::LifeSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PressIsWaiting>();
    app.configure_sets(
        Update,
        (
            AppSystems::Input,
            AppSystems::Layout,
            AppSystems::Apply,
            AppSystems::Results,
            AppSystems::Browse,
            AppSystems::Simulate,
            LifeSystems::Advance,
            AppSystems::Collect,
            AppSystems::Examine,
            AppSystems::Camera,
            AppSystems::Preview,
            AppSystems::Present,
            LifeSystems::ColorSprites,
            AppSystems::Autosave,
            AppSystems::Quit,
            AppSystems::Dispatch,
        )
            .chain(),
    );
}

/// Whether a key has just been pressed, or a button clicked. The overlay reads that at the end of
/// this frame, so whatever it asks for is applied in the next.
#[derive(Resource, Default)]
pub struct PressIsWaiting(pub bool);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AppSystems {
    /// Hears from the operating system: the window's size, dropped files, a request to close.
    Input,
    /// Tells the sessions how much of the window is free.
    Layout,
    /// Applies the user's commands.
    Apply,
    /// Applies the results of the jobs that commands started.
    Results,
    /// Lists the library's folder, and has previews made of its files.
    Browse,
    /// Chooses an engine and sets it to work. The cell entities advance after this.
    Simulate,
    /// Takes the cell entities' new generation. From here on, the board stays as it is.
    Collect,
    /// Asks questions about the board in the background, and takes their answers.
    Examine,
    /// Moves the camera. From here on, the view stays as it is.
    Camera,
    /// Works out the next generation for the "Why?" view.
    Preview,
    /// Derives what is shown from the board and the view.
    Present,
    /// Keeps what has changed on disk.
    Autosave,
    /// Ends the program, if that was asked for and nothing would be lost.
    Quit,
    /// Hands the frame's new background work to whoever does it.
    Dispatch,
}
