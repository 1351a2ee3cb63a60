//! Repairs to the input that `bevy_egui` hands to egui.
//!
//! It gives each event of a frame the pointer's last position and the last state of the modifier
//! keys. In a slow frame, a stroke would start in the wrong cell and Ctrl+R would become R. It also
//! reports the modifiers in every frame, which egui takes as a reason never to sleep.

use std::collections::VecDeque;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, Pos2};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key, vec2_into_egui_pos2};
use bevy_egui::{EguiClipboard, EguiInput, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        replay_in_order
            .after(EguiInputSet::WriteEguiEvents)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

#[derive(Default)]
struct Devices {
    pointer: Pos2,
    modifiers: Modifiers,
    reported: Modifiers,
    /// Events that wait for the next frame.
    backlog: VecDeque<Event>,
}

/// Makes the mouse's and keyboard's events anew from the window's own, which are in order.
fn replay_in_order(
    mut window: MessageReader<WindowEvent>,
    mut clipboard: ResMut<EguiClipboard>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut devices: Local<Devices>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_touch = input
        .events
        .iter()
        .any(|event| matches!(event, Event::Touch { .. }));
    input.events.retain(|event| match event {
        Event::PointerMoved(_) | Event::PointerButton { .. } => is_touch,
        Event::Key { .. }
        | Event::Text(_)
        | Event::Copy
        | Event::Cut
        | Event::ModifiersChanged(_) => false,
        _ => true,
    });
    let mut fresh = Vec::new();
    window
        .read()
        .for_each(|event| devices.translate(event, &mut fresh));
    devices.backlog.extend(fresh);
    // egui sees a press only where the pointer is at the end of the frame, and a slider only if the
    // button is still down then. So a press ends the frame's events.
    let press = devices
        .backlog
        .iter()
        .position(|event| matches!(event, Event::PointerButton { pressed: true, .. }));
    let end = press.map_or(devices.backlog.len(), |at| at + 1);
    input.events.extend(devices.backlog.drain(..end));
    if !devices.backlog.is_empty() {
        redraw.write(RequestRedraw);
    }
    let is_paste = |event: &Event| matches!(event, Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
    if input.events.iter().any(is_paste) {
        input.events.extend(clipboard.get_text().map(Event::Paste));
    }
    if devices.reported != devices.modifiers {
        devices.reported = devices.modifiers;
        input
            .events
            .push(Event::ModifiersChanged(devices.modifiers));
    }
}

impl Devices {
    fn translate(&mut self, event: &WindowEvent, events: &mut Vec<Event>) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = vec2_into_egui_pos2(moved.position);
                events.push(Event::PointerMoved(self.pointer));
            }
            WindowEvent::MouseButtonInput(input) => {
                let button = match input.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                events.push(Event::PointerButton {
                    pos: self.pointer,
                    button,
                    pressed: input.state.is_pressed(),
                    modifiers: self.modifiers,
                });
            }
            WindowEvent::KeyboardInput(input) => self.translate_key(
                &input.logical_key,
                input.key_code,
                input.state.is_pressed(),
                events,
            ),
            WindowEvent::KeyboardFocusLost(_) => self.modifiers = Modifiers::NONE,
            _ => {}
        }
    }

    fn translate_key(
        &mut self,
        logical: &Key,
        code: KeyCode,
        pressed: bool,
        events: &mut Vec<Event>,
    ) {
        let modifiers = &mut self.modifiers;
        // With Shift down, a modifier's release may carry another logical key than its press did.
        match (logical, code) {
            (Key::Shift, _) | (_, KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
                modifiers.shift = pressed
            }
            (Key::Control, _) => modifiers.ctrl = pressed,
            (Key::Alt, _) | (_, KeyCode::AltLeft) => modifiers.alt = pressed,
            (Key::Super | Key::Meta, _) => modifiers.mac_cmd = pressed && cfg!(target_os = "macos"),
            _ => {}
        }
        modifiers.command = if cfg!(target_os = "macos") {
            modifiers.mac_cmd
        } else {
            modifiers.ctrl
        };
        // Ctrl with Alt is how some systems report AltGr, which types.
        let types = pressed && (!modifiers.command || modifiers.alt);
        match logical {
            Key::Character(text) if types && !text.contains(char::is_control) => {
                events.push(Event::Text(text.to_string()))
            }
            Key::Space if types => events.push(Event::Text(" ".to_owned())),
            _ => {}
        }
        let physical_key = bevy_to_egui_physical_key(&code);
        let key = match logical {
            Key::Character(text) if text == "<" => Some(egui::Key::Comma),
            Key::Character(text) if text == ">" => Some(egui::Key::Period),
            _ => bevy_to_egui_key(logical).or(physical_key),
        };
        if let Some(key) = key {
            events.push(Event::Key {
                key,
                physical_key,
                pressed,
                repeat: false,
                modifiers: *modifiers,
            });
            match key {
                egui::Key::C if pressed && modifiers.command => events.push(Event::Copy),
                egui::Key::X if pressed && modifiers.command => events.push(Event::Cut),
                _ => {}
            }
        }
    }
}
