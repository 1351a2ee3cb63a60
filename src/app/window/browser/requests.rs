//! Asks the page for what only it can reach: the clipboard, the whole screen, a phone's keyboard, a
//! new page.

use bevy::prelude::*;
use bevy_egui::{EguiContext, PrimaryEguiContext};

use crate::app::base::{AppSystems, Clipboard, PasteTarget, Settings};
use crate::app::embed::OpenWholePage;
use crate::page;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<OpenWholePage>| page::open_whole_page());
    app.add_systems(
        Update,
        (use_clipboard, set_full_screen, offer_keyboard)
            .after(AppSystems::Results)
            .before(AppSystems::Browse),
    );
}

/// Text that is read comes back later, as an event.
fn use_clipboard(mut wishes: ResMut<Clipboard>) {
    if let Some(text) = wishes.outgoing.take() {
        page::write_clipboard(&text);
    }
    if let Some(target) = wishes.wanted_for.take() {
        page::read_clipboard(target == PasteTarget::NewTab);
    }
}

fn set_full_screen(settings: Res<Settings>, mut is_on: Local<bool>) {
    if *is_on != settings.is_full_screen {
        *is_on = settings.is_full_screen;
        page::set_full_screen(*is_on);
    }
}

fn offer_keyboard(
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut was_typing: Local<bool>,
) {
    let is_typing = egui.get_mut().text_edit_focused();
    if *was_typing != is_typing {
        *was_typing = is_typing;
        page::set_typing(is_typing);
    }
}
