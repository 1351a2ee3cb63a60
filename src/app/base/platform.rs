//! What differs between the systems that the window runs on.

use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

/// Whether the keyboard is a Mac's. A web page finds that out only when it runs.
pub fn is_mac() -> bool {
    #[cfg(browser)]
    return crate::page::is_mac();
    #[cfg(not(browser))]
    cfg!(target_os = "macos")
}

/// The key that stands in for `shortcut` in a web page, if any can. A browser keeps the keys for its
/// own windows and tabs, so Petri's take Alt in place of Ctrl.
pub fn in_browser(shortcut: KeyboardShortcut) -> Option<KeyboardShortcut> {
    use Key::*;
    if !shortcut.modifiers.command {
        return Some(shortcut);
    }
    match shortcut.logical_key {
        // Alt+Tab is the desktop's.
        Tab => None,
        N | T | W | PageUp | PageDown | Num1 | Num2 | Num3 | Num4 | Num5 | Num6 | Num7 | Num8
        | Num9 => {
            let modifiers = Modifiers {
                shift: shortcut.modifiers.shift,
                ..Modifiers::ALT
            };
            Some(KeyboardShortcut::new(modifiers, shortcut.logical_key))
        }
        _ => Some(shortcut),
    }
}
