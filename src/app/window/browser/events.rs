//! Turns what the user does to the page into commands: picked files, a paste, a new link.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContext, PrimaryEguiContext};
use wasm_bindgen::closure::Closure;

use crate::app::base::{
    AppSystems, Inbox, Notices, OpenDialog, PressIsWaiting, Settings, Topic, Waker,
};
use crate::app::editing::EditCommand;
use crate::app::files::{FileCommand, FileRequest, FileUse};
use crate::app::share::ShareCommand;
use crate::page::{self, PageEvent};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, wake_on_events);
    app.add_systems(Update, take_events.in_set(AppSystems::Input));
}

fn wake_on_events(waker: Res<Waker>) {
    let waker = waker.clone();
    let wake = Closure::<dyn Fn()>::new(move || waker.wake());
    page::on_event(wake.into_js_value());
}

fn take_events(
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    dialog: Res<OpenDialog>,
    mut settings: ResMut<Settings>,
    mut inbox: ResMut<Inbox>,
    mut notices: ResMut<Notices>,
    press: Res<PressIsWaiting>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // What a press asks for joins the queue at the end of the frame. A paste must not overtake it.
    if press.0 {
        redraw.write(RequestRedraw);
        return;
    }
    let is_board_in_reach = !dialog.is_open() && !egui.get_mut().text_edit_focused();
    while let Some(event) = page::take_event() {
        match event.kind().as_str() {
            "files" => open_files(&event, &mut inbox),
            "paste" if event.is_for_new_tab() => {
                inbox.send(EditCommand::PasteInNewTab(event.text()))
            }
            "paste" if is_board_in_reach => inbox.send(EditCommand::PasteText(event.text())),
            // A text field takes its paste from `bevy_egui`.
            "paste" => {}
            "link" => inbox.send(ShareCommand::Open(event.text())),
            "left-full-screen" => settings.is_full_screen = false,
            "warning" => notices.warn_of_each(Topic::General, [event.text()]),
            _problem => notices.fail(Topic::General, event.text()),
        }
    }
}

fn open_files(event: &PageEvent, inbox: &mut Inbox) {
    let names = event.names();
    let purpose = if event.is_for_new_tab() || names.len() > 1 {
        FileUse::OpenInNewTab
    } else {
        FileUse::Open
    };
    for name in names {
        inbox.send(FileCommand::Use(FileRequest::chosen(purpose, name.into())));
    }
}
