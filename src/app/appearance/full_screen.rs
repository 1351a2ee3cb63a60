//! Full screen: the board alone, for a projector.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Popup, Ui};

use crate::app::base::{
    AddCommands, BackedOut, Entry, Notices, Section, Settings, UserCommand, key,
};
use crate::app::widgets::style;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        ToggleFullScreen,
        "Full screen",
        "Fill the screen with the board, with no panels",
    );
    app.add_commands(Section::Display, [entry.on(key(Key::F11)).once_a_press()]);
    app.add_observer(leave_full_screen);
}

#[derive(PartialEq)]
pub struct ToggleFullScreen;

impl UserCommand for ToggleFullScreen {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        const NEWS: &str =
            "F11 or Esc leaves full screen. The bars are at the top and bottom edges.";
        let turns_on = !self.is_on(world);
        world.resource_mut::<Settings>().is_full_screen = turns_on;
        let hides_bars = turns_on && !world.resource::<Settings>().is_touch;
        let mut notices = world.resource_mut::<Notices>();
        if hides_bars {
            notices.tell(NEWS);
        } else {
            notices.dismiss(NEWS);
        }
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        world.resource::<Settings>().is_full_screen
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}

fn leave_full_screen(_: On<BackedOut>, mut settings: ResMut<Settings>) {
    settings.is_full_screen = false;
}

/// Whether the toolbar, the transport and the status line are on screen. In full screen they come
/// when the pointer touches the top or bottom edge, and stay while it is using them. A finger
/// cannot call them up, so for that they stay.
pub fn shows_bars(ui: &Ui, settings: &Settings, were_shown: bool) -> bool {
    const EDGE: f32 = 8.0;
    if !settings.is_full_screen || settings.is_touch {
        return true;
    }
    let is_in_use = Popup::is_any_open(ui.ctx()) || ui.input(|input| input.pointer.any_down());
    if were_shown && is_in_use {
        return true;
    }
    let Some(pointer) = ui.input(|input| input.pointer.hover_pos()) else {
        return false;
    };
    let below_top = pointer.y - ui.max_rect().top();
    let above_bottom = ui.max_rect().bottom() - pointer.y;
    if were_shown {
        let layout = style::layout(ui);
        below_top < layout.top_space() || above_bottom < layout.bottom_space()
    } else {
        below_top.min(above_bottom) < EDGE
    }
}
