//! Repairs to the input that `bevy_egui` hands to egui.
//!
//! It gives each event of a frame the pointer's last position and the last state of the modifier
//! keys. In a slow frame, a stroke would start in the wrong cell and Ctrl+R would become R. It also
//! reports the modifiers in every frame, which egui takes as a reason never to sleep, and a
//! touchpad's scroll in pixels, where egui expects points. And it leaves the button down after a
//! touch that the system has cancelled.

use std::collections::VecDeque;

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowEvent};
use bevy_egui::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2};
use bevy_egui::helpers::vec2_into_egui_pos2;
use bevy_egui::{EguiClipboard, EguiInput, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext};

use super::keyboard::Keyboard;
use super::touch::Touchscreen;
use crate::app::base::PressIsWaiting;

const BACKLOG_FRAME_SECONDS: f64 = 1e-4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (measure_scrolls_in_points, replay_in_order, notice_presses)
            .chain()
            .after(EguiInputSet::WriteEguiEvents)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

fn measure_scrolls_in_points(
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    for event in &mut input.events {
        if let Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            ..
        } = event
        {
            *delta /= window.scale_factor();
        }
    }
}

#[derive(Default)]
pub struct Devices {
    pointer: Pos2,
    keyboard: Keyboard,
    touchscreen: Touchscreen,
    reported_modifiers: Modifiers,
    /// Events that egui has not been given yet.
    backlog: VecDeque<Event>,
}

/// Makes the events of the mouse, fingers and keyboard anew from the window's own, which are in order.
fn replay_in_order(
    mut window_events: MessageReader<WindowEvent>,
    mut clipboard: ResMut<EguiClipboard>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut devices: Local<Devices>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut last_time: Local<Option<f64>>,
) {
    // Events that came together keep their time, or a slow frame would turn a tap into a hold.
    if !devices.backlog.is_empty() {
        input.time = last_time.map(|time| time + BACKLOG_FRAME_SECONDS);
    }
    *last_time = input.time;
    input.events.retain(|event| !is_made_anew(event));
    for event in window_events.read() {
        devices.translate(event);
    }

    for event in devices.take_frame() {
        let is_paste = matches!(event, Event::Key { key: Key::V, pressed: true, modifiers, .. } if modifiers.command);
        input.events.push(event);
        if is_paste && let Some(text) = clipboard.get_text() {
            input.events.push(Event::Paste(text));
        }
    }
    if !devices.backlog.is_empty() {
        redraw.write(RequestRedraw);
    }

    let modifiers = devices.keyboard.modifiers();
    if devices.reported_modifiers != modifiers {
        devices.reported_modifiers = modifiers;
        input.events.push(Event::ModifiersChanged(modifiers));
    }
}

fn is_made_anew(event: &Event) -> bool {
    matches!(
        event,
        Event::PointerMoved(_)
            | Event::PointerButton { .. }
            | Event::PointerGone
            | Event::Touch { .. }
            | Event::Key { .. }
            | Event::Text(_)
            | Event::Copy
            | Event::Cut
            | Event::ModifiersChanged(_)
    )
}

fn notice_presses(
    mut window_events: MessageReader<WindowEvent>,
    mut is_waiting: ResMut<PressIsWaiting>,
) {
    let is_press = |event: &&WindowEvent| match event {
        WindowEvent::KeyboardInput(key) => key.state.is_pressed() && !key.repeat,
        WindowEvent::MouseButtonInput(button) => !button.state.is_pressed(),
        WindowEvent::TouchInput(touch) => touch.phase == TouchPhase::Ended,
        _ => false,
    };
    is_waiting.0 = window_events.read().filter(is_press).count() > 0;
}

impl Devices {
    /// The events for one frame.
    ///
    /// egui sees a press only where the pointer is at the end of the frame, and a slider only if the
    /// button is still down then. So a press ends the frame's events, and so does a finger that lifts.
    pub fn take_frame(&mut self) -> Vec<Event> {
        let last = self.backlog.iter().position(|event| {
            matches!(
                event,
                Event::PointerButton { pressed: true, .. } | Event::PointerGone
            )
        });
        let count = last.map_or(self.backlog.len(), |last| last + 1);
        self.backlog.drain(..count).collect()
    }

    pub fn translate(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved(moved) => {
                self.pointer = vec2_into_egui_pos2(moved.position);
                self.backlog.push_back(Event::PointerMoved(self.pointer));
            }
            WindowEvent::MouseButtonInput(input) => {
                let button = match input.button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                self.backlog.push_back(Event::PointerButton {
                    pos: self.pointer,
                    button,
                    pressed: input.state.is_pressed(),
                    modifiers: self.keyboard.modifiers(),
                });
            }
            WindowEvent::KeyboardInput(input) => {
                self.backlog.extend(self.keyboard.translate(input))
            }
            WindowEvent::TouchInput(touch) => {
                self.backlog.extend(self.touchscreen.translate(touch))
            }
            WindowEvent::KeyboardFocusLost(_) => self.keyboard = Keyboard::default(),
            _ => {}
        }
    }
}
