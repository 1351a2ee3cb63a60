//! The open boards, of which one is on screen.

use bevy::prelude::*;

use crate::session::{Session, SessionId};

#[derive(Resource)]
pub struct Sessions {
    /// Never empty.
    all: Vec<Session>,
    shown: usize,
}

impl Default for Sessions {
    fn default() -> Self {
        Self {
            all: vec![Session::default()],
            shown: 0,
        }
    }
}

impl Sessions {
    pub fn shown(&self) -> &Session {
        &self.all[self.shown]
    }

    pub fn shown_mut(&mut self) -> &mut Session {
        &mut self.all[self.shown]
    }

    pub fn get_mut(&mut self, id: SessionId) -> Option<&mut Session> {
        self.iter_mut().find(|session| session.id() == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Session> {
        self.all.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Session> {
        self.all.iter_mut()
    }

    /// Puts a session on screen, if it is still open.
    pub fn show(&mut self, id: SessionId) {
        if let Some(index) = self.all.iter().position(|session| session.id() == id) {
            self.shown = index;
        }
    }

    /// Opens an empty session, and shows it.
    #[cfg(test)]
    pub fn add(&mut self) {
        self.shown = self.all.len();
        self.all.push(Session::default());
    }
}
