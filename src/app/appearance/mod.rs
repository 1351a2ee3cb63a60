//! How the window looks: the colours, trails, the side panels, full screen and the hint.

mod colors;
mod full_screen;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::colors::ColorsDialog;
#[cfg(test)]
pub use self::colors::UseOwnColors;
pub use self::full_screen::shows_bars;
use super::base::{
    AddCommands, Entry, Menu, OpenDialog, Panels, Settings, Sheet, UserCommand, WindowLayout,
    WindowSize, key,
};
use crate::picture::Theme;

pub(super) fn plugin(app: &mut App) {
    use AppearanceCommand::*;
    app.add_commands(
        Menu::View,
        [
            Entry::new(ToggleTrails, "Trails", "Let dead cells fade slowly"),
            Entry::new(
                ToggleBoardPanel,
                "Board panel",
                "Show or hide soups, rules and the library",
            )
            .on(key(Key::Num1)),
            Entry::new(
                ToggleInsightPanel,
                "Insight panel",
                "Show or hide the plot and the census",
            )
            .on(key(Key::Num2)),
        ],
    );
    app.add_plugins(full_screen::plugin);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AppearanceCommand {
    ToggleTrails,
    ToggleBoardPanel,
    ToggleInsightPanel,
    SetTheme(Theme),
    AskOwnColors,
    DismissHint,
    /// Makes the controls large enough for fingers.
    UseTouch,
}

impl UserCommand for AppearanceCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let turns_on = !self.is_on(world);
        let is_narrow = world.resource::<WindowSize>().is_narrow();
        let has_sheets = WindowLayout::of(world).has_sheets();
        let mut settings = world.resource_mut::<Settings>();
        match *self {
            Self::ToggleTrails => settings.trails = turns_on,
            Self::ToggleBoardPanel if has_sheets => {
                show_sheet(turns_on.then_some(Sheet::Board), &mut settings)
            }
            Self::ToggleInsightPanel if has_sheets => {
                show_sheet(turns_on.then_some(Sheet::Insight), &mut settings)
            }
            // In a narrow window, either panel takes the place of the other.
            Self::ToggleBoardPanel => {
                settings.is_full_screen = false;
                settings.board_panel = turns_on;
                if is_narrow {
                    settings.insight_panel = false;
                    settings.search_panel = false;
                }
            }
            Self::ToggleInsightPanel => {
                settings.is_full_screen = false;
                settings.insight_panel = turns_on;
                settings.search_panel = false;
                if is_narrow {
                    settings.board_panel = false;
                }
            }
            Self::SetTheme(theme) => {
                settings.theme = theme;
                settings.uses_own_colors = false;
            }
            Self::AskOwnColors => {
                let dialog = ColorsDialog::new(&settings);
                world.resource_mut::<OpenDialog>().open(dialog);
            }
            Self::DismissHint => settings.hint = false,
            Self::UseTouch => settings.is_touch = true,
        }
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        let settings = world.resource::<Settings>();
        match *self {
            Self::ToggleTrails => settings.trails,
            Self::ToggleBoardPanel => Panels::of(world).board,
            Self::ToggleInsightPanel => Panels::of(world).insight,
            Self::SetTheme(theme) => settings.theme == theme && !settings.uses_own_colors,
            Self::AskOwnColors => settings.uses_own_colors,
            Self::DismissHint | Self::UseTouch => false,
        }
    }
}

/// The panels of a large window stay as the user left them.
fn show_sheet(sheet: Option<Sheet>, settings: &mut Settings) {
    settings.sheet = sheet;
    settings.search_panel = false;
    settings.is_full_screen = false;
}
