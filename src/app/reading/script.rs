//! Following a pattern's LifeViewer script, and the switch for that.

use std::time::Duration;

use bevy::prelude::*;

use super::shown::ShownComments;
use crate::app::base::{
    AddCommands, AddFrameNeed, AppSystems, Entry, NextFrame, Notices, Section, Sessions,
    UserCommand, shown_session,
};

/// The first frame after a sleep is long, and must not use up a pause.
const MAX_FRAME_SECONDS: f64 = 0.25;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        FollowScript,
        "Follow the script",
        "Play the pattern from the start, with the camera, speed and colours of its LifeViewer script",
    );
    let entry = entry.only_if(|world| !world.resource::<ShownComments>().script.is_empty());
    app.add_commands(Section::Display, [entry]);
    app.add_systems(
        Update,
        direct.after(AppSystems::Examine).before(AppSystems::Camera),
    );
    app.add_frame_need(|world| {
        NextFrame::Animation(Duration::from_millis(16))
            .only_if(shown_session(world).is_at_waypoint())
    });
}

#[derive(PartialEq)]
struct FollowScript;

impl UserCommand for FollowScript {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let follows = !self.is_on(world);
        world
            .resource_mut::<Sessions>()
            .shown_mut()
            .follow_script(follows);
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        shown_session(world).script_looks().is_some()
    }
}

fn direct(mut sessions: ResMut<Sessions>, time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    let seconds = time.delta_secs_f64().min(MAX_FRAME_SECONDS);
    if let Some(caption) = sessions
        .shown_mut()
        .direct(seconds)
        .filter(|text| !text.is_empty())
    {
        notices.tell(caption);
    }
}
