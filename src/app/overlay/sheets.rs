//! Which sheet a small window shows: the one that was opened last, of those that are still open.

use bevy::prelude::*;

use crate::app::base::{AppSystems, Sessions, Settings, Sheet};
use crate::app::insight::Answers;
use crate::app::look_ahead::LookingAhead;
use crate::app::tour::Tour;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        choose_sheet
            .after(AppSystems::Input)
            .before(AppSystems::Layout),
    );
}

fn choose_sheet(
    mut settings: ResMut<Settings>,
    sessions: Res<Sessions>,
    answers: Res<Answers>,
    looking: Res<LookingAhead>,
    tour: Option<Res<Tour>>,
    mut open_before: Local<Vec<Sheet>>,
) {
    let session = sessions.shown();
    let has_panels = !settings.is_full_screen;
    // The board and insight panels are open only for as long as they are shown.
    let stays = |sheet: Sheet| (sheet, has_panels && settings.sheet == Some(sheet));
    let open: Vec<Sheet> = [
        stays(Sheet::Board),
        stays(Sheet::Insight),
        (Sheet::Answer, answers.of(session).is_some()),
        (Sheet::Search, has_panels && settings.search_panel),
        (Sheet::LookAhead, looking.is_on),
        (Sheet::Tour, tour.is_some_and(|tour| tour.is_in(session))),
    ]
    .into_iter()
    .filter_map(|(sheet, is_open)| is_open.then_some(sheet))
    .collect();

    let just_opened = open.iter().find(|sheet| !open_before.contains(sheet));
    let still_open = open.iter().find(|&&sheet| settings.sheet == Some(sheet));
    let chosen = just_opened.or(still_open).or(open.first()).copied();
    if settings.sheet != chosen {
        settings.sheet = chosen;
    }
    *open_before = open;
}
