//! How the window is shared between the board and the overlay. Sizes are in points.
//!
//! This is the one place that decides which of the open panels show, and how much room they take.

use bevy::prelude::*;

use super::frame::AppSystems;
use super::keyboard::ScreenKeyboard;
use super::panels::{Dock, Panel, Panels, SheetHeight, Tenure};
use super::sessions::Sessions;
use super::settings::Settings;
use crate::camera::{Margins, Screen};

/// The least that the desktop's layout needs.
const DESKTOP_WIDTH: f32 = 760.0;
const DESKTOP_HEIGHT: f32 = 520.0;
/// The least width for two panels and the board between them.
const TWO_PANELS_WIDTH: f32 = 980.0;
/// The least width for a sheet and the bars beside it.
const SIDE_SHEET_WIDTH: f32 = 640.0;
/// A fitted pattern runs under the corner's card before it gets narrower than this.
const MIN_BOARD_WIDTH: f32 = 300.0;
/// The height of the card above the transport bar, with its margin.
const BOTTOM_CARD_SPACE: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WindowSize>()
        .init_resource::<Panels>()
        .init_resource::<ScreenKeyboard>()
        .init_resource::<WindowLayout>();
    app.add_systems(Update, lay_out.in_set(AppSystems::Layout));
}

/// A minimised window keeps its last size here.
#[derive(Resource, Clone, Copy)]
pub struct WindowSize(pub [f64; 2]);

impl Default for WindowSize {
    fn default() -> Self {
        Self(Screen::default().size)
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

impl Form {
    fn of(width: f32, height: f32, settings: &Settings) -> Self {
        let desktop_width = if settings.is_touch {
            TWO_PANELS_WIDTH
        } else {
            DESKTOP_WIDTH
        };
        if settings.is_embedded {
            Self::Embedded
        } else if width >= desktop_width && height >= DESKTOP_HEIGHT {
            Self::Desktop
        } else if width >= SIDE_SHEET_WIDTH {
            Self::SideSheet
        } else {
            Self::BottomSheet
        }
    }
}

/// The arrangement that suits the window's size and what it is worked with. As a resource it is that
/// of the frame's start.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct WindowLayout {
    pub form: Form,
    pub is_touch: bool,
    /// Whether the user is typing on a keyboard on the screen, which leaves no room for the bars.
    pub is_over_keyboard: bool,
    pub width: f32,
    pub height: f32,
    /// The panel that is on screen, in the forms that have sheets.
    pub sheet: Option<Panel>,
    /// The panels that are on screen in the desktop's form.
    left: Option<Panel>,
    right: Option<Panel>,
    corner: Option<Panel>,
    bottom: Option<Panel>,
}

impl FromWorld for WindowLayout {
    fn from_world(world: &mut World) -> Self {
        Self::of(world)
    }
}

impl WindowLayout {
    pub fn of(world: &World) -> Self {
        let settings = world.resource::<Settings>();
        let keyboard = world.resource::<ScreenKeyboard>();
        let [width, height] = world.resource::<WindowSize>().0.map(|length| length as f32);
        let form = Form::of(width, height + keyboard.height as f32, settings);
        let panels = world.resource::<Panels>();
        let may_show =
            |panel: &&Panel| !settings.is_full_screen || panel.tenure == Tenure::WhileItApplies;
        let latest_sheet = panels.sheets.iter().rfind(may_show).copied();
        let latest_in = |docks: &[Dock]| {
            let mut open = panels.docked.iter().filter(may_show);
            let latest = open.rfind(|panel| docks.contains(&panel.dock));
            latest.copied().filter(|_| form == Form::Desktop)
        };
        let mut layout = Self {
            form,
            is_touch: settings.is_touch,
            is_over_keyboard: keyboard.is_typing && keyboard.height > 0.0,
            width,
            height,
            sheet: None,
            left: latest_in(&[Dock::Left]),
            right: latest_in(&[Dock::Right]),
            corner: latest_in(&[Dock::Corner]),
            bottom: latest_in(&[Dock::Bottom]),
        };
        if layout.has_sheets() {
            layout.sheet = latest_sheet;
        } else if layout.is_narrow() {
            // The other stays open, and comes back with the room.
            let latest = latest_in(&[Dock::Left, Dock::Right]);
            layout.left = layout.left.filter(|_| layout.left == latest);
            layout.right = layout.right.filter(|_| layout.right == latest);
        }
        layout
    }

    /// The panels on screen.
    pub fn panels(self) -> impl Iterator<Item = Panel> {
        let places = [self.sheet, self.left, self.right, self.corner, self.bottom];
        places.into_iter().flatten()
    }

    pub fn shows(self, panel: Panel) -> bool {
        self.panels().any(|shown| shown == panel)
    }

    /// Whether there is no room for a panel at each side.
    pub fn is_narrow(self) -> bool {
        self.width < TWO_PANELS_WIDTH || self.has_sheets()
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

    /// The height of the sheet or the card above the transport bar with its margin, or 0.
    pub fn bottom_panel_space(self) -> f32 {
        if self.bottom.is_some() {
            return BOTTOM_CARD_SPACE;
        }
        let Some(sheet) = self.sheet.filter(|_| self.form == Form::BottomSheet) else {
            return 0.0;
        };
        let room = self.height - self.strip_space() - self.top_space() - self.bottom_space();
        let wanted = match sheet.sheet_height {
            SheetHeight::Tall => (0.6 * room).clamp(330.0, 420.0),
            SheetHeight::Medium => (0.5 * room).clamp(250.0, 330.0),
            SheetHeight::Short => 240.0,
        };
        wanted.min(room).max(0.0)
    }

    /// The widths that a sheet takes at the left and at the right.
    pub fn side_sheet_space(self) -> (f32, f32) {
        match self.sheet.filter(|_| self.form == Form::SideSheet) {
            None => (0.0, 0.0),
            Some(sheet) if sheet.dock == Dock::Left => (self.panel_space(), 0.0),
            Some(_) => (0.0, self.panel_space()),
        }
    }

    /// The width that a panel takes at the right, with no card beside it.
    pub fn right_panel_space(self) -> f32 {
        self.right.map_or(0.0, |_| self.panel_space())
    }

    /// The widths that the panels or a sheet take at the left and at the right.
    pub fn side_space(self) -> (f32, f32) {
        if self.has_sheets() {
            return self.side_sheet_space();
        }
        let left = self.left.map_or(0.0, |_| self.panel_space());
        let right = self.right_panel_space();
        let with_card = right + self.panel_space();
        if self.corner.is_some() && self.width - left - with_card >= MIN_BOARD_WIDTH {
            (left, with_card)
        } else {
            (left, right)
        }
    }

    /// What the overlay covers at each edge.
    fn margins(self, has_strip: bool) -> Margins {
        let (left, right) = self.side_space();
        let strip = if has_strip { self.strip_space() } else { 0.0 };
        Margins {
            left: left.into(),
            right: right.into(),
            top: (self.top_space() + strip).into(),
            bottom: (self.bottom_space() + self.bottom_panel_space()).into(),
        }
    }
}

/// Tells each session's camera what is free. A command that opens a panel and then fits the board
/// calls this in between.
pub fn lay_out(world: &mut World) {
    let size = world.resource::<WindowSize>().0;
    let keyboard = world.resource_scope(|world, mut keyboard: Mut<'_, ScreenKeyboard>| {
        keyboard.notice(size, world.resource());
        keyboard.height
    });
    let layout = WindowLayout::of(world);
    let before = std::mem::replace(&mut *world.resource_mut::<WindowLayout>(), layout);
    let without_keyboard = WindowLayout {
        height: layout.height + keyboard as f32,
        ..layout
    };
    let settings = world.resource::<Settings>();
    let screen = Screen {
        size,
        margins: without_keyboard.margins(world.resource::<Sessions>().has_strip(settings)),
        keyboard,
        has_only_squares: !settings.true_shapes,
    };
    for session in world.resource_mut::<Sessions>().iter_mut() {
        // A sheet may come or go, or move to another edge when a phone is turned.
        let is_resized = session.camera.screen.size != size;
        let may_sheet_move = if is_resized {
            before.sheet.is_some()
        } else {
            layout.has_sheets()
        };
        // It would hide what is in the middle. But the board must not slip under a stroke.
        if may_sheet_move && !session.is_held() {
            session.camera.make_way_for(screen.margins);
        }
        session.camera.screen = screen;
    }
}
