//! The comments of the board on screen, which are parted from their scripts only when they change.

use bevy::prelude::*;

use crate::app::base::{AppSystems, Sessions};
use crate::comments::Comments;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownComments>();
    app.add_systems(Update, read_comments.in_set(AppSystems::Present));
}

#[derive(Resource, Default, Deref)]
pub struct ShownComments {
    #[deref]
    comments: Comments,
    /// What they were made from.
    lines: Vec<String>,
}

fn read_comments(sessions: Res<Sessions>, mut shown: ResMut<ShownComments>) {
    let lines = &sessions.shown().document().comments;
    if shown.lines != *lines {
        shown.comments = Comments::new(lines);
        shown.lines = lines.clone();
    }
}
