//! The keyboard: shortcuts from the command table, and how they are written.

use bevy_egui::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Popup};

use super::Scene;
use crate::app::apply::Dialog;
use crate::app::command::{Command, Look, TABLE, Time};

/// How far an arrow key pans, in points.
const PAN_STEP: f64 = 64.0;

/// Turns key presses into commands, and hides those keys from the widgets.
pub fn read_shortcuts(context: &Context, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    let (has_focus, has_popup) = (
        context.memory(|memory| memory.focused().is_some()),
        Popup::is_any_open(context),
    );
    context.input_mut(|input| {
        input.events.retain(|event| {
            let &Event::Key {
                key,
                pressed: true,
                repeat,
                modifiers,
                ..
            } = event
            else {
                return true;
            };
            // Someone who has tabbed to a control presses and moves it with these.
            let works_widgets = matches!(key, Key::Enter | Key::Space) || arrow(key).is_some();
            let command = command_for(key, modifiers).filter(|command| match command {
                _ if has_focus && works_widgets => false,
                Command::Cancel => !has_popup,
                Command::Help | Command::Quit => true,
                Command::Time(Time::ToggleRun) if repeat => false,
                _ => *scene.dialog == Dialog::None,
            });
            command.map(|command| commands.push(command)).is_none()
        });
    });
}

fn arrow(key: Key) -> Option<[f64; 2]> {
    match key {
        Key::ArrowLeft => Some([-PAN_STEP, 0.0]),
        Key::ArrowRight => Some([PAN_STEP, 0.0]),
        Key::ArrowUp => Some([0.0, -PAN_STEP]),
        Key::ArrowDown => Some([0.0, PAN_STEP]),
        _ => None,
    }
}

fn command_for(key: Key, modifiers: Modifiers) -> Option<Command> {
    // Alone, Shift may be how a layout reaches a key, so it tells shortcuts apart only with Ctrl.
    let matches = |shortcut: &KeyboardShortcut| {
        shortcut.logical_key == key
            && shortcut.modifiers.command == modifiers.command
            && (!modifiers.command || shortcut.modifiers.shift == modifiers.shift)
    };
    let entry = TABLE
        .iter()
        .flat_map(|(_, entries)| *entries)
        .find(|entry| entry.keys.iter().any(matches));
    entry
        .map(|entry| entry.command.clone())
        .or_else(|| arrow(key).map(|points| Look::Pan(points).into()))
        .filter(|_| !modifiers.alt)
}

pub fn written(shortcut: &KeyboardShortcut) -> String {
    let key = match shortcut.logical_key {
        Key::Comma => "<",
        Key::Period => ">",
        Key::Escape => "Esc",
        key => key.symbol_or_name(),
    };
    let command = if cfg!(target_os = "macos") {
        "Cmd+"
    } else {
        "Ctrl+"
    };
    let Modifiers {
        command: has_command,
        shift,
        ..
    } = shortcut.modifiers;
    format!(
        "{}{}{key}",
        if has_command { command } else { "" },
        if shift { "Shift+" } else { "" }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        for entry in TABLE.iter().flat_map(|(_, entries)| *entries) {
            for key in entry.keys {
                assert_eq!(
                    command_for(key.logical_key, key.modifiers).as_ref(),
                    Some(&entry.command),
                    "{}",
                    written(key)
                );
            }
        }
    }
}
