//! Whether anything needs another frame. A window that needs none sleeps.

use std::time::Duration;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FramesNeeded>();
}

/// When a feature next needs a frame, with no input to ask for one. The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NextFrame {
    AtOnce,
    /// For something that moves at this pace, if the window can be seen.
    Animation(Duration),
    /// To look at a deadline that is some seconds away.
    Soon,
    NotNeeded,
}

impl NextFrame {
    pub fn only_if(self, is_needed: bool) -> Self {
        if is_needed { self } else { Self::NotNeeded }
    }
}

#[derive(Resource, Default)]
pub struct FramesNeeded(Vec<fn(&World) -> NextFrame>);

impl FramesNeeded {
    pub fn most_urgent(world: &World) -> NextFrame {
        let needs = world.resource::<Self>().0.iter().map(|need| need(world));
        needs.min().unwrap_or(NextFrame::NotNeeded)
    }
}

pub trait AddFrameNeed {
    /// `need` is asked at the end of each frame.
    fn add_frame_need(&mut self, need: fn(&World) -> NextFrame);
}

impl AddFrameNeed for App {
    fn add_frame_need(&mut self, need: fn(&World) -> NextFrame) {
        self.world_mut().resource_mut::<FramesNeeded>().0.push(need);
    }
}
