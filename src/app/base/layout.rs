//! How the window is shared between the board and the overlay. Sizes are in points.

use bevy::prelude::*;

use super::frame::AppSystems;
use super::sessions::Sessions;
use super::settings::Settings;
use super::sheet::Sheet;
use crate::session::{Margins, Screen};

/// The least that the desktop's layout needs.
const DESKTOP_WIDTH: f32 = 760.0;
const DESKTOP_HEIGHT: f32 = 520.0;
/// The least width for two panels and the board between them.
const TWO_PANELS_WIDTH: f32 = 980.0;
/// The least width for a sheet and the bars beside it.
const SIDE_SHEET_WIDTH: f32 = 640.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WindowSize>();
    app.add_systems(Update, measure_screen.in_set(AppSystems::Layout));
}

/// A minimised window keeps its last size here.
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
        width < TWO_PANELS_WIDTH.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Panels at both sides, between the bars.
    Desktop,
    /// One sheet at a time, in a column beside the bars: a phone on its side, or an upright tablet.
    SideSheet,
    /// One sheet at a time, above the transport bar: an upright phone.
    BottomSheet,
    /// Only the transport bar.
    Embedded,
}

/// The arrangement that suits the window's size and what it is worked with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowLayout {
    pub form: Form,
    pub is_touch: bool,
    /// The one that is on screen, in the forms that have them.
    pub sheet: Option<Sheet>,
    pub width: f32,
    pub height: f32,
}

impl Default for WindowLayout {
    fn default() -> Self {
        Self::new(&Settings::default(), WindowSize::default())
    }
}

impl WindowLayout {
    pub fn new(settings: &Settings, size: WindowSize) -> Self {
        let [width, height] = size.0.map(|length| length as f32);
        let desktop_width = if settings.is_touch {
            TWO_PANELS_WIDTH
        } else {
            DESKTOP_WIDTH
        };
        let (form, sheet) = if settings.is_embedded {
            (Form::Embedded, None)
        } else if width >= desktop_width && height >= DESKTOP_HEIGHT {
            (Form::Desktop, None)
        } else if width >= SIDE_SHEET_WIDTH {
            (Form::SideSheet, settings.sheet)
        } else {
            (Form::BottomSheet, settings.sheet)
        };
        Self {
            form,
            is_touch: settings.is_touch,
            sheet,
            width,
            height,
        }
    }

    pub fn of(world: &World) -> Self {
        Self::new(world.resource(), *world.resource())
    }

    pub fn has_sheets(self) -> bool {
        matches!(self.form, Form::SideSheet | Form::BottomSheet)
    }

    /// Whether controls are large and bars are short. A window of a phone's size is taken for one.
    pub fn is_for_fingers(self) -> bool {
        self.is_touch || self.has_sheets()
    }

    /// The gap between the window's edge and what floats over the board.
    pub fn margin(self) -> f32 {
        if self.form == Form::Desktop {
            12.0
        } else {
            8.0
        }
    }

    /// The strip of tabs, where there is one, pushes all else down by this much.
    pub fn strip_space(self) -> f32 {
        if self.is_for_fingers() { 42.0 } else { 34.0 }
    }

    /// The height that the toolbar takes, with its margins.
    pub fn top_space(self) -> f32 {
        match self.form {
            Form::Desktop if self.is_touch => 68.0,
            Form::Desktop => 62.0,
            Form::SideSheet | Form::BottomSheet => 64.0,
            Form::Embedded => self.margin(),
        }
    }

    pub fn status_height(self) -> f32 {
        match self.form {
            Form::Desktop => 26.0,
            Form::SideSheet | Form::BottomSheet => 22.0,
            Form::Embedded => 0.0,
        }
    }

    /// The height that the transport bar and the status line take, with their margins.
    pub fn bottom_space(self) -> f32 {
        match self.form {
            Form::Desktop => 100.0,
            Form::SideSheet | Form::BottomSheet => 86.0,
            Form::Embedded => 66.0,
        }
    }

    /// The width of a side panel with its margin.
    pub fn panel_space(self) -> f32 {
        if self.is_for_fingers() { 300.0 } else { 280.0 }
    }

    /// The height of the sheet above the transport bar with its margin, or 0 if there is none.
    pub fn bottom_sheet_space(self) -> f32 {
        let room = self.height - self.strip_space() - self.top_space() - self.bottom_space();
        let wanted = match self.sheet {
            _ if self.form != Form::BottomSheet => 0.0,
            None => 0.0,
            Some(Sheet::Board | Sheet::Insight | Sheet::Search) => (0.6 * room).clamp(330.0, 420.0),
            Some(Sheet::Answer) => (0.5 * room).clamp(250.0, 330.0),
            Some(Sheet::LookAhead | Sheet::Tour) => 240.0,
        };
        wanted.min(room).max(0.0)
    }

    /// The widths that a sheet takes at the left and at the right.
    pub fn side_sheet_space(self) -> (f32, f32) {
        match self.sheet {
            _ if self.form != Form::SideSheet => (0.0, 0.0),
            None => (0.0, 0.0),
            Some(Sheet::Board) => (self.panel_space(), 0.0),
            Some(_) => (0.0, self.panel_space()),
        }
    }

    /// What the overlay covers at each edge.
    pub fn margins(self, panels: Panels, has_strip: bool) -> Margins {
        let space_if = |is_there: bool, space: f32| if is_there { space } else { 0.0 };
        let (left, right) = if self.form == Form::Desktop {
            (
                space_if(panels.board, self.panel_space()),
                space_if(panels.insight || panels.search, self.panel_space()),
            )
        } else {
            self.side_sheet_space()
        };
        Margins {
            left: left.into(),
            right: right.into(),
            top: (self.top_space() + space_if(has_strip, self.strip_space())).into(),
            bottom: (self.bottom_space() + self.bottom_sheet_space()).into(),
        }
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
        let layout = WindowLayout::new(settings, size);
        if layout.form != Form::Desktop {
            return Self {
                board: layout.sheet == Some(Sheet::Board),
                insight: layout.sheet == Some(Sheet::Insight),
                search: layout.sheet == Some(Sheet::Search),
            };
        }
        let has_panels = !settings.is_full_screen;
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

fn measure_screen(
    size: Res<WindowSize>,
    settings: Res<Settings>,
    mut sessions: ResMut<Sessions>,
    mut showed_sheet: Local<bool>,
) {
    let layout = WindowLayout::new(&settings, *size);
    let panels = Panels::shown(&settings, *size);
    let screen = Screen {
        size: size.0,
        margins: layout.margins(panels, sessions.has_strip(&settings)),
        has_only_squares: !settings.hexagons,
    };
    for session in sessions.iter_mut() {
        // A sheet may come or go, or move to another edge when a phone is turned.
        let is_resized = session.camera.screen.size != size.0;
        let may_sheet_move = if is_resized {
            *showed_sheet
        } else {
            layout.has_sheets()
        };
        // It would hide what is in the middle. But the board must not slip under a stroke.
        if may_sheet_move && !session.is_held() {
            session.camera.make_way_for(screen.margins);
        }
        session.camera.screen = screen;
    }
    *showed_sheet = layout.sheet.is_some();
}
