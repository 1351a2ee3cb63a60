//! The menu that macOS gives every program. Its Quit, on Cmd+Q, would end Petri without asking.

use bevy::ecs::system::NonSendMarker;
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

/// Makes that item ask the window to close, which first sees that nothing is lost.
#[expect(unsafe_code, reason = "AppKit cannot check what a selector stands for")]
pub fn ask_before_quitting(_main_thread: NonSendMarker) {
    let Some(main_thread) = MainThreadMarker::new() else {
        return;
    };
    let Some(bar) = NSApplication::sharedApplication(main_thread).mainMenu() else {
        return;
    };
    for menu in bar.itemArray().iter().filter_map(|item| item.submenu()) {
        for item in menu.itemArray() {
            if item.action() == Some(sel!(terminate:)) {
                // SAFETY: every window has this action, and it takes a sender as the other does.
                unsafe { item.setAction(Some(sel!(performClose:))) };
            }
        }
    }
}
