//! Short messages to the user. News fades by itself; warnings and errors stay much longer.

use std::fmt::Display;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::AppSystems;

const MAX_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, expire_notices.in_set(AppSystems::Input));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    News,
    /// What the user asked to know.
    Answer,
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
    expires: Instant,
}

/// Oldest first.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        self.add(Severity::News, text);
    }

    pub fn warn(&mut self, text: impl Display) {
        self.add(Severity::Warning, text);
    }

    pub fn add(&mut self, severity: Severity, text: impl Display) {
        let text = sentence(text);
        // News and answers are of the moment, so the next message of any kind replaces them.
        self.retain(|notice| {
            notice.text != text && matches!(notice.severity, Severity::Warning | Severity::Error)
        });
        let lifetime = Duration::from_secs(if severity == Severity::News { 5 } else { 30 });
        self.push(Notice {
            severity,
            text,
            expires: Instant::now() + lifetime,
        });
        let excess = self.len().saturating_sub(MAX_SHOWN);
        self.drain(..excess);
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        self.iter().map(|notice| notice.expires).min()
    }
}

/// Starts a message with a capital, unless it starts with a file's name.
pub fn sentence(text: impl Display) -> String {
    let mut text = text.to_string();
    if text
        .split(' ')
        .next()
        .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text.get_mut(..1).map(str::make_ascii_uppercase);
    }
    text
}

fn expire_notices(mut notices: ResMut<Notices>) {
    notices.retain(|notice| notice.expires > Instant::now());
}
