//! Looking around: panning, zooming, fitting and following, and the grid that is drawn over the cells.

mod grid;

use bevy::prelude::*;
use bevy_egui::egui::Key;

pub use self::grid::{GRID_APPEARS_AT_ZOOM, paint_grid};
use crate::app::base::{AddCommands, AppSystems, Entry, Menu, Sessions, UserCommand, key};
use crate::picture::View;
use crate::session::{Course, Tracking};

/// Following a spaceship zooms in at least this far.
const FOLLOWING_ZOOM: f64 = 3.0;

pub(super) fn plugin(app: &mut App) {
    use ViewCommand::*;
    app.add_commands(
        Menu::View,
        [
            Entry::new(Fit, "Fit", "Show the whole pattern").on(key(Key::F)),
            Entry::new(
                ToggleKeepFitted,
                "Keep fitted",
                "Keep the whole pattern in view as it grows",
            )
            .on(key(Key::T)),
            Entry::new(ZoomIn, "Zoom in", "Double the size of the cells")
                .on(key(Key::CloseBracket)),
            Entry::new(ZoomOut, "Zoom out", "Halve the size of the cells")
                .on(key(Key::OpenBracket)),
        ],
    );
    app.add_systems(Update, move_camera.in_set(AppSystems::Camera));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    Fit,
    ToggleKeepFitted,
    ZoomIn,
    ZoomOut,
    /// `about` is a point measured from the middle of the view.
    Zoom {
        about: [f64; 2],
        doublings: f64,
    },
    Pan([f64; 2]),
    Follow(Course),
}

impl UserCommand for ViewCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut sessions = world.resource_mut::<Sessions>();
        let session = sessions.shown_mut();
        let camera = &mut session.camera;
        match *self {
            Self::Fit => session.fit_view(),
            Self::ToggleKeepFitted if camera.tracking == Tracking::Fitted => {
                camera.tracking = Tracking::Still
            }
            Self::ToggleKeepFitted => camera.tracking = Tracking::Fitted,
            Self::ZoomIn => camera.zoom([0.0; 2], 1.0),
            Self::ZoomOut => camera.zoom([0.0; 2], -1.0),
            Self::Zoom { about, doublings } => camera.zoom(about, doublings),
            Self::Pan(points) => camera.pan(points),
            Self::Follow(course) => {
                let zoom = camera.view.zoom.max(FOLLOWING_ZOOM);
                camera.jump_to(View {
                    zoom,
                    ..camera.view
                });
                camera.tracking = Tracking::Following(course);
            }
        }
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        let tracking = world.resource::<Sessions>().shown().camera.tracking;
        *self == Self::ToggleKeepFitted && tracking == Tracking::Fitted
    }
}

fn move_camera(mut sessions: ResMut<Sessions>, time: Res<Time<Real>>) {
    sessions.shown_mut().move_camera(time.delta_secs_f64());
}
