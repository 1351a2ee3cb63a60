//! The keyboard's shortcuts, from the table of commands.

use std::sync::Arc;

use bevy_egui::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Popup};

use crate::app::base::{AnyCommand, CommandTable, Entry, Outbox};
use crate::app::view::ViewCommand;

/// How far an arrow key pans, in points.
const PAN_STEP: f64 = 64.0;

/// What else may have a claim on a key.
struct Rivals {
    focused_widget: bool,
    popup: bool,
    dialog: bool,
    /// The page that the window is embedded in.
    outer_page: bool,
}

/// Turns key presses into commands, and hides those keys from the widgets.
pub fn read_shortcuts(
    context: &Context,
    has_dialog: bool,
    is_embedded: bool,
    outbox: &mut Outbox<'_>,
) {
    let rivals = Rivals {
        focused_widget: context.memory(|memory| memory.focused().is_some()),
        popup: Popup::is_any_open(context),
        dialog: has_dialog,
        outer_page: is_embedded,
    };
    context.input_mut(|input| {
        for event in std::mem::take(&mut input.events) {
            match command_for(&event, &rivals, outbox.table) {
                Some(command) => outbox.commands.push(command),
                None => input.events.push(event),
            }
        }
    });
}

fn command_for(event: &Event, rivals: &Rivals, table: &CommandTable) -> Option<AnyCommand> {
    let &Event::Key {
        key,
        pressed: true,
        repeat,
        modifiers,
        ..
    } = event
    else {
        return None;
    };
    // Someone who has tabbed to a control presses and moves it with these.
    let is_plain = !modifiers.command && !modifiers.alt;
    let works_widgets =
        is_plain && (matches!(key, Key::Enter | Key::Space) || pan_for(key).is_some());
    // No shortcut has Ctrl on a Mac.
    let has_other_modifier = modifiers.ctrl && !modifiers.command;
    if has_other_modifier
        || (rivals.focused_widget && works_widgets)
        // Someone who types at an open list is looking for a line of it.
        || (rivals.popup && is_plain)
    {
        return None;
    }
    if let Some(points) = pan_for(key)
        && is_plain
        && !rivals.dialog
    {
        return Some(Arc::new(ViewCommand::Pan(points)));
    }

    let entry = entry_for(key, modifiers, table)?;
    let applies = (entry.repeats || !repeat)
        && (entry.works_in_dialogs || !rivals.dialog)
        && (entry.works_when_embedded || !rivals.outer_page);
    applies.then(|| Arc::clone(&entry.command))
}

fn pan_for(key: Key) -> Option<[f64; 2]> {
    match key {
        Key::ArrowLeft => Some([-PAN_STEP, 0.0]),
        Key::ArrowRight => Some([PAN_STEP, 0.0]),
        Key::ArrowUp => Some([0.0, -PAN_STEP]),
        Key::ArrowDown => Some([0.0, PAN_STEP]),
        _ => None,
    }
}

fn entry_for(key: Key, modifiers: Modifiers, table: &CommandTable) -> Option<&Entry> {
    let with_shift = |shift: bool| {
        let matches = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key
                && shortcut.modifiers.command == modifiers.command
                && shortcut.modifiers.alt == modifiers.alt
                && shortcut.modifiers.shift == shift
        };
        table.entries().find(|entry| entry.keys.iter().any(matches))
    };
    match with_shift(modifiers.shift) {
        // Alone, Shift may be how a layout reaches a key.
        None if !modifiers.command => with_shift(false),
        entry => entry,
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::App;

    use super::*;
    use crate::app::base::{ctrl, in_browser};

    fn table() -> CommandTable {
        let mut app = App::new();
        app.add_plugins(crate::app::plugin);
        app.world_mut().remove_resource().unwrap()
    }

    #[test]
    fn no_two_commands_share_a_key() {
        let table = table();
        for entry in table.entries() {
            for key in &entry.keys {
                let found = entry_for(key.logical_key, key.modifiers, &table).unwrap();
                assert!(
                    std::ptr::eq(found, entry),
                    "{}, {}",
                    found.label,
                    entry.label
                );
            }
        }
    }

    #[test]
    fn no_two_commands_share_a_key_in_a_browser() {
        let table = table();
        let mut taken = Vec::new();
        for entry in table.entries() {
            let keys: Vec<_> = entry.keys.iter().copied().filter_map(in_browser).collect();
            assert_eq!(keys.is_empty(), entry.keys.is_empty(), "{}", entry.label);
            assert!(
                !keys.iter().any(|key| taken.contains(key)),
                "{}",
                entry.label
            );
            taken.extend(keys);
        }
        assert!(!taken.contains(&ctrl(Key::W)), "this closes the page");
    }

    #[test]
    fn a_key_with_a_modifier_that_no_shortcut_has_does_nothing() {
        let table = table();
        let rivals = Rivals {
            focused_widget: false,
            popup: false,
            dialog: false,
            outer_page: false,
        };
        let is_command = |modifiers| {
            let press = Event::Key {
                key: Key::R,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers,
            };
            command_for(&press, &rivals, &table).is_some()
        };
        assert!(is_command(Modifiers::NONE));
        assert!(!is_command(Modifiers::ALT));
        assert!(!is_command(Modifiers::CTRL), "this is Ctrl on a Mac");
    }
}
