//! Keys and clicks in the words of Golly's `getevent`, such as `key a shift` and `click 3 -5 left none`.

use bevy_egui::egui::{Context, Event, Key, Modifiers, PointerButton, Popup, Ui};

use super::commands::ScriptCommand;
use super::run::Script;
use crate::app::base::{Outbox, is_mac};
use crate::app::editing::is_on_board;
use crate::app::widgets::Scene;

/// The keys that Golly does not call by their symbol, nor by egui's name in lower case.
const KEY_NAMES: [(Key, &str); 7] = [
    (Key::Enter, "return"),
    (Key::Backspace, "delete"),
    (Key::Minus, "-"),
    (Key::ArrowLeft, "left"),
    (Key::ArrowRight, "right"),
    (Key::ArrowUp, "up"),
    (Key::ArrowDown, "down"),
];

/// Tells a script of the pointer. If it has asked for events, it takes the keys and the left button.
/// The wheel and the other buttons still move the view.
pub fn share_with_script(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(run) = &scene.world.resource::<Script>().run else {
        return;
    };
    let context = ui.ctx();
    let position = context
        .pointer_latest_pos()
        .filter(|&it| is_on_board(it, context));
    let cell = position.map(|position| scene.cell_from_screen(position));
    let cell = cell.filter(|&cell| scene.board.rule().grid().contains(cell));
    if cell != run.pointer {
        outbox.send(ScriptCommand::Hover(cell));
    }

    let mut events = context.input_mut(|input| std::mem::take(&mut input.events));
    if run.wants_events && !Popup::is_any_open(context) && !context.text_edit_focused() {
        for (index, event) in events.iter().enumerate() {
            if let Some(words) = words_for(event, events.get(index + 1), context, scene) {
                outbox.send(ScriptCommand::Event(words));
            }
        }
        events.retain(|event| !is_taken(event, context));
    }
    if let Ok(mut passed_on) = run.passed_on.lock() {
        events.extend(
            passed_on
                .drain(..)
                .filter_map(|words| key_press_from(&words)),
        );
    }
    context.input_mut(|input| input.events = events);
}

fn is_taken(event: &Event, context: &Context) -> bool {
    match *event {
        Event::Key { key, modifiers, .. } => {
            key != Key::Escape && !(key == Key::Q && modifiers.command)
        }
        Event::PointerButton { pos, button, .. } => {
            button == PointerButton::Primary && is_on_board(pos, context)
        }
        _ => false,
    }
}

fn words_for(
    event: &Event,
    next: Option<&Event>,
    context: &Context,
    scene: &Scene<'_>,
) -> Option<String> {
    match *event {
        Event::Key { .. } if !is_taken(event, context) => None,
        Event::Key {
            key,
            pressed: false,
            ..
        } => Some(format!("kup {}", name_of(key))),
        Event::Key { key, modifiers, .. } => Some(key_words(key, modifiers, next)),
        Event::PointerButton {
            button,
            pressed: false,
            ..
        } => Some(format!("mup {}", button_name(button))),
        Event::PointerButton {
            pos,
            button,
            modifiers,
            ..
        } if is_on_board(pos, context) => {
            let cell = scene.cell_from_screen(pos);
            let button = button_name(button);
            Some(format!(
                "click {} {} {button} {}",
                cell.x,
                cell.y,
                modifier_words(modifiers)
            ))
        }
        Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
            let position = context
                .pointer_latest_pos()
                .filter(|&it| is_on_board(it, context))?;
            let way = if delta.y > 0.0 { "zoomin" } else { "zoomout" };
            Some(format!("{way} {:.0} {:.0}", position.x, position.y))
        }
        _ => None,
    }
}

/// A key that types a digit or a sign is called by that, whatever it takes to reach it.
fn key_words(key: Key, modifiers: Modifiers, next: Option<&Event>) -> String {
    let is_sign = |byte: u8| byte.is_ascii_punctuation() || byte.is_ascii_digit();
    match next {
        Some(Event::Text(text)) if matches!(*text.as_bytes(), [byte] if is_sign(byte)) => {
            format!("key {text} none")
        }
        _ => format!("key {} {}", name_of(key), modifier_words(modifiers)),
    }
}

fn name_of(key: Key) -> String {
    match KEY_NAMES.iter().find(|(named, _)| *named == key) {
        Some((_, name)) => (*name).to_owned(),
        None => key.symbol_or_name().to_lowercase(),
    }
}

fn button_name(button: PointerButton) -> &'static str {
    match button {
        PointerButton::Primary => "left",
        PointerButton::Secondary => "right",
        _ => "middle",
    }
}

fn modifier_words(modifiers: Modifiers) -> String {
    let all = [
        (modifiers.alt, "alt"),
        (modifiers.mac_cmd, "cmd"),
        (modifiers.ctrl, "ctrl"),
        (modifiers.shift, "shift"),
    ];
    let held: String = all
        .iter()
        .filter(|(is_held, _)| *is_held)
        .map(|(_, word)| *word)
        .collect();
    if held.is_empty() {
        "none".to_owned()
    } else {
        held
    }
}

fn key_press_from(words: &str) -> Option<Event> {
    let (name, held) = words.strip_prefix("key ")?.split_once(' ')?;
    Some(Event::Key {
        key: *Key::ALL.iter().find(|&&key| name_of(key) == name)?,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers {
            alt: held.contains("alt"),
            shift: held.contains("shift"),
            command: held.contains("cmd") || (held.contains("ctrl") && !is_mac()),
            ..Modifiers::NONE
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_gollys_name_and_can_be_handed_back() {
        let cases = [
            (Key::M, Modifiers::NONE, "key m none"),
            (Key::Space, Modifiers::SHIFT, "key space shift"),
            (
                Key::Enter,
                Modifiers::ALT | Modifiers::SHIFT,
                "key return altshift",
            ),
            (Key::ArrowLeft, Modifiers::NONE, "key left none"),
            (Key::PageUp, Modifiers::NONE, "key pageup none"),
            (Key::OpenBracket, Modifiers::NONE, "key [ none"),
        ];
        for (key, modifiers, words) in cases {
            assert_eq!(key_words(key, modifiers, None), words);
            let Some(Event::Key {
                key: back,
                modifiers: held,
                ..
            }) = key_press_from(words)
            else {
                panic!("{words}");
            };
            assert_eq!((back, held), (key, modifiers));
        }
        let typed = Event::Text(">".to_owned());
        assert_eq!(
            key_words(Key::Period, Modifiers::SHIFT, Some(&typed)),
            "key > none"
        );
    }
}
