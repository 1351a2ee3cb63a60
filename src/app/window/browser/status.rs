//! Gives the page its title, and says in words what the canvas shows, for screen readers.

use bevy::prelude::*;

use crate::app::base::{AppSystems, Notices, Sessions};
use crate::board::{counted, grouped};
use crate::page;
use crate::session::{Playback, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_status
            .after(AppSystems::Present)
            .before(AppSystems::Autosave),
    );
}

#[derive(Default, PartialEq)]
struct Words {
    title: String,
    status: String,
    notices: String,
}

fn show_status(sessions: Res<Sessions>, notices: Res<Notices>, mut shown: Local<Words>) {
    let notices: Vec<&str> = notices.iter().map(|notice| notice.text.as_str()).collect();
    let words = Words {
        title: format!("{} - Petri", sessions.shown().marked_title()),
        status: status(sessions.shown()),
        notices: notices.join("\n"),
    };
    if *shown != words {
        page::show_status(&words.title, &words.status, &words.notices);
        *shown = words;
    }
}

fn status(session: &Session) -> String {
    let board = session.board();
    let state = match session.playback() {
        Playback::Paused => "Paused",
        Playback::Running => "Running",
        _ => "On its way",
    };
    format!(
        "{state} at generation {}, with {}, under {}.",
        grouped(board.generation()),
        counted(board.population(), "cell"),
        board.rule()
    )
}
