//! Which panels are open, and in what order they were opened. The layout decides which of them show.

use bevy::prelude::*;

use super::settings::Settings;

/// What a feature says about its panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    pub name: &'static str,
    pub dock: Dock,
    pub tenure: Tenure,
    pub sheet_height: SheetHeight,
}

/// Where a panel stands in a large window. Each dock shows the panel that was opened last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dock {
    Left,
    Right,
    /// At the top right, beside any panel that is there.
    Corner,
    /// Above the transport bar.
    Bottom,
}

/// For how long a panel is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tenure {
    /// A large window keeps it from launch to launch, and a small one opens it only for a moment.
    Standing,
    /// Until the user closes it.
    UntilClosed,
    /// While something is going on that it explains. Full screen hides all but these.
    WhileItApplies,
}

/// How much room a panel needs on an upright phone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SheetHeight {
    Tall,
    Medium,
    Short,
}

/// The open panels, with the latest last.
#[derive(Resource, Default)]
pub struct Panels {
    /// For a large window, where they stand side by side.
    pub(super) docked: Vec<Panel>,
    /// For a small one, which shows one at a time as a sheet.
    pub(super) sheets: Vec<Panel>,
}

impl Panels {
    /// Whether it is open in a large window, although another may hide it.
    pub fn is_open(&self, panel: Panel) -> bool {
        self.docked.contains(&panel)
    }

    /// Opens a panel that is not a standing one, or brings it to the front.
    pub fn bring_forward(&mut self, panel: Panel) {
        self.close(panel);
        self.close_standing_sheets();
        self.docked.push(panel);
        self.sheets.push(panel);
    }

    pub fn close(&mut self, panel: Panel) {
        self.docked.retain(|open| *open != panel);
        self.sheets.retain(|open| *open != panel);
    }

    /// One that is open already stays where it is.
    pub fn set_open(&mut self, panel: Panel, is_open: bool) {
        if !is_open {
            self.close(panel);
        } else if !self.is_open(panel) {
            self.bring_forward(panel);
        }
    }

    /// Gives a small window's room back to the board.
    pub fn close_standing_sheets(&mut self) {
        self.sheets.retain(|open| open.tenure != Tenure::Standing);
    }
}

/// Opens a standing panel at launch if the setting says so, and keeps the setting up to date.
pub fn remember_panel(app: &mut App, panel: Panel, setting: fn(&mut Settings) -> &mut bool) {
    let open = move |mut settings: ResMut<Settings>, mut panels: ResMut<Panels>| {
        if *setting(&mut settings) {
            panels.docked.insert(0, panel);
            // Of two that do not both fit, the left one shows. So does one that the launch has opened.
            panels
                .docked
                .sort_by_key(|open| (open.tenure != Tenure::Standing, open.dock == Dock::Left));
        }
    };
    app.add_systems(Startup, open.ambiguous_with_all());
    app.add_observer(
        move |_: On<StandingPanelsChanged>, mut settings: ResMut<Settings>, panels: Res<Panels>| {
            *setting(&mut settings) = panels.is_open(panel);
        },
    );
}

#[derive(Event)]
pub(super) struct StandingPanelsChanged;
