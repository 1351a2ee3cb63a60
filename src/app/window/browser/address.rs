//! Takes a link out of the address bar once it no longer leads to the board on screen.

use bevy::prelude::*;

use crate::app::base::{AppSystems, Sessions};
use crate::page;
use crate::session::{BoardId, Revision};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        drop_outdated_link
            .after(AppSystems::Present)
            .before(AppSystems::Autosave),
    );
}

fn drop_outdated_link(sessions: Res<Sessions>, mut last_shown: Local<Option<(BoardId, Revision)>>) {
    let shown = (sessions.shown().board_id(), sessions.shown().revision());
    if last_shown.replace(shown).is_some_and(|last| last != shown) {
        page::forget_link();
    }
}
