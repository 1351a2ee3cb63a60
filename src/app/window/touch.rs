//! Touches as egui's events. The first finger also works the pointer, for the overlay's controls.

use bevy::input::touch::{TouchInput, TouchPhase};
use bevy_egui::egui::{self, Event, Modifiers, PointerButton, TouchDeviceId};
use bevy_egui::helpers::vec2_into_egui_pos2;

#[derive(Default)]
pub struct Touchscreen {
    down: Vec<u64>,
    /// The finger that landed while no other was down, until it lifts.
    pointing: Option<u64>,
}

impl Touchscreen {
    /// A frame's events must end with each `PointerGone`.
    pub fn translate(&mut self, touch: &TouchInput) -> Vec<Event> {
        let pos = vec2_into_egui_pos2(touch.position);
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let (phase, pointer_events) = match touch.phase {
            TouchPhase::Started => (
                egui::TouchPhase::Start,
                vec![Event::PointerMoved(pos), button(true)],
            ),
            TouchPhase::Moved => (egui::TouchPhase::Move, vec![Event::PointerMoved(pos)]),
            TouchPhase::Ended => (
                egui::TouchPhase::End,
                vec![button(false), Event::PointerGone],
            ),
            // A release is no click once the pointer has been away for a frame.
            TouchPhase::Canceled => (
                egui::TouchPhase::Cancel,
                vec![Event::PointerGone, button(false), Event::PointerGone],
            ),
        };
        let mut events = vec![Event::Touch {
            device_id: TouchDeviceId(0),
            id: touch.id.into(),
            phase,
            pos,
            force: None,
        }];
        if self.follow(touch) {
            events.extend(pointer_events);
        }
        events
    }

    /// Keeps track of the fingers, and says whether this one works the pointer.
    fn follow(&mut self, touch: &TouchInput) -> bool {
        if touch.phase == TouchPhase::Moved {
            return self.pointing == Some(touch.id);
        }
        self.down.retain(|&id| id != touch.id);
        if touch.phase != TouchPhase::Started {
            return self.pointing.take_if(|id| *id == touch.id).is_some();
        }
        if self.down.is_empty() {
            self.pointing = Some(touch.id);
        }
        self.down.push(touch.id);
        self.pointing == Some(touch.id)
    }
}
