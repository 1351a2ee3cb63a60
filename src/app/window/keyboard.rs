//! Turns the window's key presses into egui's keys and text, for any layout on any system.

use bevy::input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy_egui::egui::{self, Event, Modifiers};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};

use crate::app::base::is_mac;

/// The modifier keys that are down.
#[derive(Clone, Copy)]
pub struct Keyboard {
    is_mac: bool,
    shift: bool,
    ctrl: bool,
    /// Option on a Mac.
    alt: bool,
    /// Cmd on a Mac, and elsewhere the Windows or Super key.
    logo: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            is_mac: is_mac(),
            shift: false,
            ctrl: false,
            alt: false,
            logo: false,
        }
    }
}

impl Keyboard {
    pub fn modifiers(self) -> Modifiers {
        Modifiers {
            alt: self.alt,
            ctrl: self.ctrl,
            shift: self.shift,
            mac_cmd: self.is_mac && self.logo,
            command: if self.is_mac { self.logo } else { self.ctrl },
        }
    }

    pub fn translate(&mut self, input: &KeyboardInput) -> Vec<Event> {
        let pressed = input.state.is_pressed();
        self.track_modifiers(input);
        let mut events = Vec::new();
        // These combinations belong to the desktop.
        if pressed && self.logo && !self.is_mac {
            return events;
        }

        // This text, unlike the logical key, has a dead key's accent in it.
        let text = input
            .text
            .as_deref()
            .filter(|text| !text.contains(char::is_control));
        let is_shortcut = (self.ctrl || self.logo) && !self.reaches_third_symbols();
        if let Some(text) = text.filter(|_| pressed && !is_shortcut) {
            events.push(Event::Text(text.to_owned()));
        }

        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let Some(key) = egui_key(&input.logical_key).or(physical_key) else {
            return events;
        };
        let modifiers = if self.is_third_symbol(input) {
            Modifiers::NONE
        } else {
            self.modifiers()
        };
        let key_event = |pressed| Event::Key {
            key,
            physical_key,
            pressed,
            repeat: false,
            modifiers,
        };
        // A Mac's browsers report no release while Cmd is down. Without one, egui would take the
        // key's next press for a repeat.
        if self.is_mac && pressed && !input.repeat {
            events.push(key_event(false));
        }
        events.push(key_event(pressed));
        match key {
            egui::Key::C if pressed && modifiers.command => events.push(Event::Copy),
            egui::Key::X if pressed && modifiers.command => events.push(Event::Cut),
            _ => {}
        }
        events
    }

    fn track_modifiers(&mut self, input: &KeyboardInput) {
        let pressed = input.state.is_pressed();
        // With Shift down, a modifier's release may carry another logical key than its press did:
        // on X11, Alt becomes Meta.
        match (&input.logical_key, input.key_code) {
            (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => self.shift = pressed,
            (Key::Control, _) => self.ctrl = pressed,
            (Key::Alt, _) | (Key::Meta, KeyCode::AltRight) | (_, KeyCode::AltLeft) => {
                self.alt = pressed
            }
            (Key::Super | Key::Meta, _) => self.logo = pressed,
            _ => {}
        }
    }

    /// Whether Option is down on a Mac, or elsewhere Ctrl with Alt, which is how some systems report
    /// AltGr.
    fn reaches_third_symbols(self) -> bool {
        if self.is_mac {
            self.alt && !self.ctrl && !self.logo
        } else {
            self.alt && self.ctrl
        }
    }

    /// Whether the modifiers are only how this layout reaches a symbol, such as `[` on a German one.
    fn is_third_symbol(self, input: &KeyboardInput) -> bool {
        let is_symbol = match &input.logical_key {
            Key::Character(text) => text.chars().all(|c| c.is_ascii_punctuation()),
            _ => false,
        };
        is_symbol && self.reaches_third_symbols()
    }
}

fn egui_key(logical: &Key) -> Option<egui::Key> {
    match logical {
        Key::Character(text) if text == "<" => Some(egui::Key::Comma),
        Key::Character(text) if text == ">" => Some(egui::Key::Period),
        _ => bevy_to_egui_key(logical),
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;
    use bevy::prelude::Entity;

    use super::*;

    const PC: Keyboard = Keyboard {
        is_mac: false,
        shift: false,
        ctrl: false,
        alt: false,
        logo: false,
    };
    const MAC: Keyboard = Keyboard { is_mac: true, ..PC };

    fn press(mut keyboard: Keyboard, key_code: KeyCode, logical: &str, text: &str) -> Vec<Event> {
        keyboard.translate(&pressing(key_code, logical, text))
    }

    fn pressing(key_code: KeyCode, logical: &str, text: &str) -> KeyboardInput {
        KeyboardInput {
            key_code,
            logical_key: Key::Character(logical.into()),
            state: ButtonState::Pressed,
            text: Some(text.into()),
            repeat: false,
            window: Entity::PLACEHOLDER,
        }
    }

    #[test]
    fn a_dead_key_is_typed_with_the_key_after_it() {
        assert_eq!(
            press(PC, KeyCode::Digit4, "4", "^4")[0],
            Event::Text("^4".to_owned())
        );
    }

    #[test]
    fn a_key_with_super_is_left_to_the_desktop() {
        assert_eq!(
            press(Keyboard { logo: true, ..PC }, KeyCode::KeyR, "r", "r"),
            []
        );
    }

    #[test]
    fn a_symbol_typed_with_option_or_alt_gr_is_that_symbol_alone() {
        for keyboard in [
            Keyboard { alt: true, ..MAC },
            Keyboard {
                alt: true,
                ctrl: true,
                ..PC
            },
        ] {
            let events = press(keyboard, KeyCode::Digit8, "[", "[");
            assert_eq!(events[0], Event::Text("[".to_owned()));
            assert!(matches!(
                events.last(),
                Some(Event::Key {
                    key: egui::Key::OpenBracket,
                    modifiers: Modifiers::NONE,
                    ..
                })
            ));
        }
    }

    #[test]
    fn a_shortcut_types_nothing() {
        for keyboard in [
            Keyboard { ctrl: true, ..PC },
            Keyboard { ctrl: true, ..MAC },
            Keyboard { logo: true, ..MAC },
        ] {
            let events = press(keyboard, KeyCode::KeyR, "r", "r");
            assert!(matches!(
                events[..],
                [Event::Key { .. }] | [Event::Key { .. }, Event::Key { .. }]
            ));
        }
    }

    #[test]
    fn on_a_mac_only_a_held_key_repeats_though_no_release_is_reported() {
        let mut keyboard = Keyboard { logo: true, ..MAC };
        let mut state = egui::InputState::default();
        for is_held in [false, false, true, false] {
            let input = KeyboardInput {
                repeat: is_held,
                ..pressing(KeyCode::KeyS, "s", "s")
            };
            let frame = egui::RawInput {
                events: keyboard.translate(&input),
                ..Default::default()
            };
            state = state.begin_pass(frame, false, 1.0, Default::default());
            assert!(matches!(
                state.events.last(),
                Some(&Event::Key { pressed: true, repeat, .. }) if repeat == is_held
            ));
        }
    }
}
