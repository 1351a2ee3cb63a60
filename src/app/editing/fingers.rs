//! What fingers on the board mean: a tap, a drag, a hold or a pinch.
//!
//! A finger does nothing until it moves or lifts, since it may be the first half of a pinch.

use bevy_egui::egui::{Pos2, TouchId, TouchPhase};

/// A finger that strays further than this is dragging, in points.
const TAP_RADIUS: f32 = 8.0;
const HOLD_SECONDS: f64 = 0.5;
/// Fingers that are closer than this say nothing reliable about the zoom, in points.
const MIN_SPREAD: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Tap(Pos2),
    BeginDrag {
        from: Pos2,
        to: Pos2,
    },
    DragTo(Pos2),
    EndDrag,
    /// The drag was not meant, and what it did should be taken back.
    CancelDrag,
    /// The fingers' middle has moved, and they have spread by some doublings.
    Pinch {
        from: Pos2,
        to: Pos2,
        doublings: f32,
    },
}

#[derive(Default)]
pub struct Fingers {
    /// In the order in which they landed.
    down: Vec<Finger>,
    state: State,
}

struct Finger {
    id: TouchId,
    position: Pos2,
}

/// What the fingers that are down are doing. The first to land decides for all.
#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    OffBoard,
    Landed {
        at: Pos2,
        time: f64,
    },
    Holding(Pos2),
    Dragging,
    /// Until the last one lifts, so that a finger that lingers only pans.
    Pinching,
}

impl Fingers {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// Whether a finger may yet become a hold, with no event to say so.
    pub fn are_undecided(&self) -> bool {
        matches!(self.state, State::Landed { .. })
    }

    /// Where a finger has been resting, at this time in seconds.
    pub fn hold_at(&mut self, now: f64) -> Option<Pos2> {
        if let State::Landed { at, time } = self.state
            && now - time >= HOLD_SECONDS
        {
            self.state = State::Holding(at);
        }
        match self.state {
            State::Holding(at) => Some(at),
            _ => None,
        }
    }

    pub fn handle(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        position: Pos2,
        time: f64,
        is_on_board: bool,
    ) -> Option<Gesture> {
        match phase {
            TouchPhase::Start => self.land(Finger { id, position }, time, is_on_board),
            TouchPhase::Move => self.slide(id, position),
            TouchPhase::End => self.lift(id, true),
            TouchPhase::Cancel => self.lift(id, false),
        }
    }

    fn land(&mut self, finger: Finger, time: f64, is_on_board: bool) -> Option<Gesture> {
        let was_dragging = matches!(self.state, State::Dragging);
        self.down.retain(|other| other.id != finger.id);
        self.state = match self.state {
            _ if self.down.is_empty() && is_on_board => State::Landed {
                at: finger.position,
                time,
            },
            _ if self.down.is_empty() => State::OffBoard,
            State::OffBoard => State::OffBoard,
            _ => State::Pinching,
        };
        self.down.push(finger);
        was_dragging.then_some(Gesture::CancelDrag)
    }

    fn slide(&mut self, id: TouchId, to: Pos2) -> Option<Gesture> {
        let (middle_before, spread_before) = self.middle_and_spread()?;
        let finger = self.down.iter_mut().find(|finger| finger.id == id)?;
        finger.position = to;
        match self.state {
            State::Landed { at, .. } | State::Holding(at) if at.distance(to) > TAP_RADIUS => {
                self.state = State::Dragging;
                Some(Gesture::BeginDrag { from: at, to })
            }
            State::OffBoard | State::Landed { .. } | State::Holding(_) => None,
            State::Dragging => Some(Gesture::DragTo(to)),
            State::Pinching => {
                let (middle, spread) = self.middle_and_spread()?;
                Some(Gesture::Pinch {
                    from: middle_before,
                    to: middle,
                    doublings: (spread / spread_before).log2(),
                })
            }
        }
    }

    /// The system may take a finger away for a gesture of its own, which is not `on_purpose`.
    fn lift(&mut self, id: TouchId, on_purpose: bool) -> Option<Gesture> {
        self.down.retain(|finger| finger.id != id);
        if self.are_down() {
            return None;
        }
        match std::mem::take(&mut self.state) {
            State::Landed { at, .. } if on_purpose => Some(Gesture::Tap(at)),
            State::Dragging if on_purpose => Some(Gesture::EndDrag),
            State::Dragging => Some(Gesture::CancelDrag),
            _ => None,
        }
    }

    /// Of the first two fingers, or of the only one.
    fn middle_and_spread(&self) -> Option<(Pos2, f32)> {
        let first = self.down.first()?.position;
        let second = self.down.get(1).map_or(first, |finger| finger.position);
        let spread = first.distance(second).max(MIN_SPREAD);
        Some((first.lerp(second, 0.5), spread))
    }
}
