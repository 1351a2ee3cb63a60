//! How the window is shared between the board and the overlay.

use bevy::prelude::*;

use super::frame::AppSystems;
use super::sessions::Sessions;
use super::settings::Settings;
use crate::session::{Margins, Screen};

/// The width of a side panel with its margins, and the heights that the bars take, in points.
pub const PANEL_SPACE: f64 = 280.0;
pub const TOP_SPACE: f64 = 62.0;
pub const BOTTOM_SPACE: f64 = 100.0;
/// The strip of tabs, where there is one, pushes all else down by this much.
pub const STRIP_SPACE: f64 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WindowSize>();
    app.add_systems(Update, measure_screen.in_set(AppSystems::Layout));
}

/// In points. A minimised window keeps its last size here.
#[derive(Resource, Clone, Copy)]
pub struct WindowSize(pub [f64; 2]);

impl Default for WindowSize {
    fn default() -> Self {
        Self(Screen::default().size)
    }
}

impl WindowSize {
    /// Whether both panels at once would leave too little of the board.
    pub fn is_narrow(self) -> bool {
        let [width, _] = self.0;
        width < 3.5 * PANEL_SPACE
    }
}

/// Which side panels are on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panels {
    pub board: bool,
    pub insight: bool,
    pub search: bool,
}

impl Panels {
    /// A narrow window hides one without changing the settings, so it comes back with the room.
    pub fn shown(settings: &Settings, size: WindowSize) -> Self {
        let has_panels = !settings.is_full_screen && !settings.is_embedded;
        let search = has_panels && settings.search_panel;
        let board = has_panels && settings.board_panel && !(search && size.is_narrow());
        let is_displaced = search || (board && size.is_narrow());
        Self {
            board,
            insight: has_panels && settings.insight_panel && !is_displaced,
            search,
        }
    }

    pub fn of(world: &World) -> Self {
        Self::shown(world.resource(), *world.resource())
    }
}

fn measure_screen(size: Res<WindowSize>, settings: Res<Settings>, mut sessions: ResMut<Sessions>) {
    let panels = Panels::shown(&settings, *size);
    let strip = if sessions.has_strip(&settings) {
        STRIP_SPACE
    } else {
        0.0
    };
    let margins = Margins {
        left: if panels.board { PANEL_SPACE } else { 0.0 },
        right: if panels.insight || panels.search {
            PANEL_SPACE
        } else {
            0.0
        },
        top: TOP_SPACE + strip,
        bottom: BOTTOM_SPACE,
    };
    for session in sessions.iter_mut() {
        session.camera.screen = Screen {
            size: size.0,
            margins,
            has_only_squares: !settings.hexagons,
        };
    }
}
