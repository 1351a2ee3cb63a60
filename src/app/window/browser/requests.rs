//! Asks the page for what only it can reach: the clipboard, the whole screen, a phone's keyboard, a
//! new page, storage that lasts.

use bevy::prelude::*;
use bevy_egui::egui::{OutputCommand, pos2};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, PrimaryEguiContext};
use wasm_bindgen::closure::Closure;

use crate::app::base::{AppSystems, Clipboard, PasteTarget, Sessions, Settings};
use crate::app::embed::OpenWholePage;
use crate::app::widgets::is_text_field_at;
use crate::page;
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<OpenWholePage>| page::open_whole_page());
    app.add_systems(
        PostUpdate,
        let_page_find_text_fields.before(EguiPostUpdateSet::EndPass),
    );
    app.add_systems(
        Update,
        (use_clipboard, set_full_screen, ask_to_keep_storage)
            .after(AppSystems::Results)
            .before(AppSystems::Browse),
    );
    app.add_systems(
        PostUpdate,
        (copy_from_text_fields, offer_keyboard)
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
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

/// `bevy_egui` would write to the clipboard itself, which fails in WebKit and without HTTPS.
fn copy_from_text_fields(mut output: Single<&mut EguiFullOutput, With<PrimaryEguiContext>>) {
    let Some(output) = &mut output.0 else {
        return;
    };
    let commands = &mut output.platform_output.commands;
    for command in std::mem::take(commands) {
        match command {
            OutputCommand::CopyText(text) if !text.is_empty() => page::write_clipboard(&text),
            other => commands.push(other),
        }
    }
}

fn set_full_screen(settings: Res<Settings>, mut is_on: Local<bool>) {
    if *is_on != settings.is_full_screen {
        *is_on = settings.is_full_screen;
        page::set_full_screen(*is_on);
    }
}

/// A browser may put the question to the user, so it waits until there is work to lose, and until
/// the stroke that makes it has ended.
fn ask_to_keep_storage(
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    sessions: Res<Sessions>,
    settings: Res<Settings>,
    mut has_asked: Local<bool>,
) {
    if *has_asked || settings.is_embedded {
        return;
    }
    let has_work = sessions.iter().any(Session::has_unsaved_changes);
    let is_pressing = egui.get_mut().input(|input| input.pointer.any_down());
    if has_work && !is_pressing {
        *has_asked = true;
        page::ask_to_keep_storage();
    }
}

/// This runs once. There is no context yet at startup.
fn let_page_find_text_fields(mut egui: Single<&mut EguiContext, Added<PrimaryEguiContext>>) {
    let context = egui.get_mut().clone();
    let is_field_at = Closure::<dyn Fn(f32, f32) -> bool>::new(move |x, y| {
        is_text_field_at(&context, pos2(x, y))
    });
    page::find_text_fields_with(is_field_at.into_js_value());
}

fn offer_keyboard(
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut told_page: Local<Option<bool>>,
) {
    let context = egui.get_mut();
    // The page may have shown the keyboard for this touch, rightly or not, so it must be told afresh.
    // That waits for the next frame, since a number takes one to become a text field.
    if context.input(|input| input.pointer.any_released()) {
        *told_page = None;
        context.request_repaint();
        return;
    }
    let is_typing = context.text_edit_focused();
    if told_page.replace(is_typing) != Some(is_typing) {
        page::set_typing(is_typing);
    }
}
