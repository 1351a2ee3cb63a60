//! Short messages to the user. Each goes when it has been up long enough, or is no longer true.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::frame::AppSystems;
use super::frames_needed::{AddFrameNeed, NextFrame};
use super::sessions::Sessions;
use super::table::Entry;
use crate::session::BoardId;

/// Older ones wait for their turn, so that no warning is lost behind later ones.
const MAX_SHOWN: usize = 3;
const MAX_KEPT: usize = 20;

const NEWS_LIFETIME: Duration = Duration::from_secs(5);
const OFFER_LIFETIME: Duration = Duration::from_secs(12);
const OTHER_LIFETIME: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(Update, expire_notices.in_set(AppSystems::Present));
    app.add_frame_need(|world| NextFrame::Soon.only_if(!world.resource::<Notices>().is_empty()));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    News,
    Warning,
    Error,
}

/// What a notice is about. A later success in the same matter withdraws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    General,
    Editing,
    Playback,
    Opening,
    Saving,
    Exporting,
    Autosave,
    /// True while this timeline is on screen.
    Timeline(BoardId),
}

#[derive(Clone)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
    /// A link at its end.
    pub offer: Option<Arc<Entry>>,
    topic: Topic,
    expires: Instant,
}

/// Oldest first.
#[derive(Resource, Default, Deref)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        self.add(Severity::News, Topic::General, text);
    }

    /// News with a link, which stays for long enough to be clicked.
    pub fn offer(&mut self, text: &str, entry: Entry) {
        self.tell(text);
        if let Some(notice) = self.0.last_mut() {
            notice.offer = Some(Arc::new(entry));
            notice.expires = Instant::now() + OFFER_LIFETIME;
        }
    }

    pub fn warn_of_each(&mut self, topic: Topic, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            self.add(Severity::Warning, topic, warning);
        }
    }

    pub fn fail(&mut self, topic: Topic, error: impl Display) {
        self.add(Severity::Error, topic, error);
    }

    pub fn add(&mut self, severity: Severity, topic: Topic, text: impl Display) {
        let text = sentence(text);
        self.dismiss(&text);
        // News is of the moment, so the next message of any kind replaces it.
        self.withdraw_news();

        let lifetime = if severity == Severity::News {
            NEWS_LIFETIME
        } else {
            OTHER_LIFETIME
        };
        self.0.push(Notice {
            severity,
            text,
            offer: None,
            topic,
            expires: Instant::now() + lifetime,
        });
        if self.0.len() > MAX_KEPT {
            self.0.remove(0);
        }
    }

    /// Newest first.
    pub fn shown(&self) -> impl Iterator<Item = &Notice> {
        self.iter().rev().take(MAX_SHOWN)
    }

    pub fn has_error(&self, topic: Topic) -> bool {
        self.iter()
            .any(|notice| notice.topic == topic && notice.severity == Severity::Error)
    }

    pub fn withdraw(&mut self, topic: Topic) {
        self.0.retain(|notice| notice.topic != topic);
    }

    pub fn withdraw_news(&mut self) {
        self.0
            .retain(|notice| matches!(notice.severity, Severity::Warning | Severity::Error));
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Starts a message with a capital, unless it starts with a file's name.
pub fn sentence(text: impl Display) -> String {
    let mut text = text.to_string();
    let first_word = text.split(' ').next().unwrap_or_default();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text[..1].make_ascii_uppercase();
    }
    text
}

fn expire_notices(mut notices: ResMut<Notices>, sessions: Res<Sessions>) {
    for waiting in notices.0.iter_mut().rev().skip(MAX_SHOWN) {
        waiting.expires = Instant::now() + OTHER_LIFETIME;
    }
    let session = sessions.shown();
    notices.0.retain(|notice| {
        let is_still_true = match notice.topic {
            Topic::Timeline(id) => id == session.board_id(),
            _ => true,
        };
        is_still_true && notice.expires > Instant::now()
    });
}
