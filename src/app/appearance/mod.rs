//! How the window looks: the colours, trails, full screen and the hint.

mod colors;
mod full_screen;

use bevy::prelude::*;

use self::colors::ColorsDialog;
#[cfg(test)]
pub use self::colors::UseOwnColors;
pub use self::full_screen::shows_bars;
use super::base::{AddCommands, Entry, OpenDialog, Section, Settings, UserCommand};
use crate::picture::Theme;

pub(super) fn plugin(app: &mut App) {
    let trails = Entry::new(
        AppearanceCommand::ToggleTrails,
        "Trails",
        "Let dead cells fade slowly",
    );
    app.add_commands(Section::Display, [trails]);
    app.add_plugins(full_screen::plugin);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AppearanceCommand {
    ToggleTrails,
    SetTheme(Theme),
    AskOwnColors,
    DismissHint,
    /// Makes the controls large enough for fingers.
    UseTouch,
}

impl UserCommand for AppearanceCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let turns_on = !self.is_on(world);
        let mut settings = world.resource_mut::<Settings>();
        match *self {
            Self::ToggleTrails => settings.trails = turns_on,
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
            Self::SetTheme(theme) => settings.theme == theme && !settings.uses_own_colors,
            Self::AskOwnColors => settings.uses_own_colors,
            Self::DismissHint | Self::UseTouch => false,
        }
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}
