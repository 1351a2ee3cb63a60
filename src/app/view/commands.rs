//! The commands that move the camera.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::position::PositionDialog;
use crate::app::base::{
    AddCommands, AppSystems, BackedOut, Entry, OpenDialog, Section, Sessions, Settings,
    UserCommand, ctrl_shift, key, shift, shown_session,
};
use crate::camera::{Course, Tracking};
use crate::lattice::Lattice;
use crate::picture::View;

/// Following a spaceship zooms in at least this far.
const FOLLOWING_ZOOM: f64 = 3.0;

pub(super) fn plugin(app: &mut App) {
    use ViewCommand::*;
    app.add_commands(
        Section::Camera,
        [
            Entry::new(Fit, "Fit", "Show the whole pattern")
                .on(key(Key::F))
                .even_when_embedded(),
            Entry::new(
                FitSelection,
                "Fit selection",
                "Show the selection, or with none the whole pattern",
            )
            .on(shift(Key::F))
            .only_if(|world| shown_session(world).selection().is_some()),
            Entry::new(
                ToggleKeepFitted,
                "Keep fitted",
                "Keep the whole pattern in view as it grows",
            )
            .on(key(Key::T)),
            Entry::new(ZoomIn, "Zoom in", "Double the size of the cells")
                .on(key(Key::CloseBracket))
                .even_when_embedded(),
            Entry::new(ZoomOut, "Zoom out", "Halve the size of the cells")
                .on(key(Key::OpenBracket))
                .even_when_embedded(),
            Entry::new(
                AskPosition,
                "Go to position…",
                "Bring the cell at any x and y to the middle",
            )
            .on(ctrl_shift(Key::G)),
        ],
    );
    app.add_commands(
        Section::Display,
        [
            Entry::new(
                ToggleBounds,
                "Bounds",
                "Outline the pattern, with its size and corner",
            ),
            Entry::new(
                ToggleTrueShapes,
                "True shapes",
                "Draw hexagons and triangles as they are, or else as squares",
            )
            .only_if(|world| shown_session(world).board().rule().lattice() != Lattice::Square),
        ],
    );
    app.add_systems(Update, move_camera.in_set(AppSystems::Camera));
    app.add_observer(drop_sought_cell);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    Fit,
    FitSelection,
    AskPosition,
    ToggleBounds,
    ToggleTrueShapes,
    ToggleKeepFitted,
    ZoomIn,
    ZoomOut,
    /// `about` is a point measured from the middle of the view.
    Zoom {
        about: [f64; 2],
        doublings: f64,
    },
    Pan([f64; 2]),
    /// Two fingers have carried a place from one such point to another, and zoomed about it.
    Pinch {
        from: [f64; 2],
        to: [f64; 2],
        doublings: f64,
    },
    Follow(Course),
}

impl UserCommand for ViewCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        let camera = &mut session.camera;
        match *self {
            Self::Fit => session.fit_view(),
            Self::FitSelection => match session.selection() {
                Some(selection) => session.camera.fit_to(selection),
                None => session.fit_view(),
            },
            Self::AskPosition => world
                .resource_mut::<OpenDialog>()
                .open(PositionDialog::default()),
            Self::ToggleBounds => {
                let mut settings = world.resource_mut::<Settings>();
                settings.bounds = !settings.bounds;
            }
            Self::ToggleTrueShapes => {
                let mut settings = world.resource_mut::<Settings>();
                settings.true_shapes = !settings.true_shapes;
            }
            Self::ToggleKeepFitted if camera.tracking == Tracking::Fitted => {
                camera.tracking = Tracking::Still
            }
            Self::ToggleKeepFitted => camera.tracking = Tracking::Fitted,
            Self::ZoomIn => camera.zoom(camera.screen.free_middle(), 1.0),
            Self::ZoomOut => camera.zoom(camera.screen.free_middle(), -1.0),
            Self::Zoom { about, doublings } => camera.zoom(about, doublings),
            Self::Pan(points) => camera.pan(points),
            Self::Pinch {
                from,
                to,
                doublings,
            } => camera.pinch(from, to, doublings),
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
        match self {
            Self::ToggleKeepFitted => tracking == Tracking::Fitted,
            Self::ToggleBounds => world.resource::<Settings>().bounds,
            Self::ToggleTrueShapes => world.resource::<Settings>().true_shapes,
            _ => false,
        }
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

fn drop_sought_cell(_: On<BackedOut>, mut sessions: ResMut<Sessions>) {
    sessions.shown_mut().camera.sought = None;
}

fn move_camera(mut sessions: ResMut<Sessions>, time: Res<Time<Real>>) {
    sessions.shown_mut().move_camera(time.delta_secs_f64());
}
