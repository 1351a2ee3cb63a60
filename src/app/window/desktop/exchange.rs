//! What passes between the window and the desktop: its title and icon, dropped files, the
//! clipboard, and requests to close.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowCreated};
use bevy::winit::WINIT_WINDOWS;
use bevy_egui::EguiClipboard;

use crate::app::base::{
    AppSystems, Clipboard, Inbox, Notices, PasteTarget, Sessions, Topic, Waker,
};
use crate::app::editing::EditCommand;
use crate::app::files::{FileCommand, FileRequest, FileUse, QuitCommand};
use crate::picture::Theme;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Signal>();
    app.add_systems(Startup, listen_for_signals);
    app.add_systems(
        Update,
        (
            (open_dropped_files, quit_on_request)
                .chain()
                .in_set(AppSystems::Input),
            exchange_clipboard
                .after(AppSystems::Results)
                .before(AppSystems::Browse),
            (show_title, set_icon.run_if(on_message::<WindowCreated>))
                .after(AppSystems::Present)
                .before(AppSystems::Autosave),
        ),
    );
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut inbox: ResMut<Inbox>) {
    let mut paths = Vec::new();
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            paths.push(path_buf.clone());
        }
    }
    let purpose = if paths.len() > 1 {
        FileUse::OpenInNewTab
    } else {
        FileUse::Open
    };
    for path in paths {
        inbox.send(FileCommand::Use(FileRequest::chosen(purpose, path)));
    }
}

/// Set on Ctrl+C, a logout or a closed terminal.
#[derive(Resource, Default)]
struct Signal(Arc<AtomicBool>);

/// If the handlers cannot be set, signals still end the program, only with no last autosave.
fn listen_for_signals(signal: Res<Signal>, waker: Res<Waker>) {
    let has_come = Arc::clone(&signal.0);
    let waker = waker.clone();
    let handle = move || {
        has_come.store(true, Ordering::Relaxed);
        waker.wake();
    };
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) {
            std::thread::spawn(move || {
                for _ in signals.forever() {
                    handle();
                }
            });
        }
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(handle);
}

fn quit_on_request(
    mut requests: MessageReader<WindowCloseRequested>,
    signal: Res<Signal>,
    mut inbox: ResMut<Inbox>,
) {
    if requests.read().count() > 0 {
        inbox.send(QuitCommand::Quit);
    }
    if signal.0.swap(false, Ordering::Relaxed) {
        inbox.send(QuitCommand::Terminate);
    }
}

fn exchange_clipboard(
    mut wishes: ResMut<Clipboard>,
    mut system: ResMut<EguiClipboard>,
    mut inbox: ResMut<Inbox>,
    mut notices: ResMut<Notices>,
) {
    if let Some(text) = wishes.outgoing.take() {
        system.set_text(&text);
    }
    if let Some(target) = wishes.wanted_for.take() {
        match system.get_text().filter(|text| !text.is_empty()) {
            Some(text) if target == PasteTarget::NewTab => {
                inbox.send(EditCommand::PasteInNewTab(text))
            }
            Some(text) => inbox.send(EditCommand::PasteText(text)),
            None => match clipboard_picture() {
                Some(picture) => inbox.send(EditCommand::PastePicture(picture.into())),
                None => notices.fail(Topic::Editing, "the clipboard holds no text and no picture"),
            },
        }
    }
}

fn clipboard_picture() -> Option<image::RgbaImage> {
    let picture = arboard::Clipboard::new().ok()?.get_image().ok()?;
    let [width, height] = [picture.width, picture.height].map(|side| side as u32);
    image::RgbaImage::from_raw(width, height, picture.bytes.into_owned())
}

fn show_title(sessions: Res<Sessions>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let title = format!("{} - Petri", sessions.shown().marked_title());
    if window.title != title {
        window.title = title;
    }
}

fn set_icon(_main_thread: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            window.set_window_icon(icon());
        }
    });
}

/// A glider on the dark theme's background.
fn icon() -> Option<winit::window::Icon> {
    const SIDE: u32 = 64;
    const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    // Cells are 14 pixels wide and 2 apart, after a margin of 9.
    let covers = |cell: u32, pixel: u32| (9 + 16 * cell..9 + 16 * cell + 14).contains(&pixel);

    let palette = Theme::Dark.palette();
    let mut pixels = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let is_alive = GLIDER
                .iter()
                .any(|&(column, row)| covers(column, x) && covers(row, y));
            pixels.extend(if is_alive {
                palette.live(4)
            } else {
                palette.background
            });
            pixels.push(u8::MAX);
        }
    }
    winit::window::Icon::from_rgba(pixels, SIDE, SIDE).ok()
}
