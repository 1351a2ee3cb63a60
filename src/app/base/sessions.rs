//! The open boards, of which one is on screen.

use bevy::prelude::*;

use super::settings::Settings;
use crate::session::{Session, Tabs};

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Sessions(Tabs);

impl Sessions {
    /// A single board needs no strip of tabs.
    pub fn has_strip(&self, settings: &Settings) -> bool {
        self.count() > 1 && !settings.is_full_screen && !settings.is_embedded
    }
}

/// The session on screen.
pub fn shown_session(world: &World) -> &Session {
    world.resource::<Sessions>().shown()
}
