//! Keeps the sessions and the settings on disk.

use bevy::prelude::*;

use crate::app::base::{
    AddFrameNeed, AppSystems, Background, NextFrame, Notices, Sessions, Settings, Severity, Topic,
};
use crate::storage::{AutosaveNews, Autosaver, OpenTabs, SettingFields, Storage};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        autosave
            .run_if(resource_exists::<Autosaving>)
            .in_set(AppSystems::Autosave),
    );
    app.add_frame_need(|world| {
        let autosaving = world.get_resource::<Autosaving>();
        NextFrame::Soon.only_if(autosaving.is_some_and(|autosaving| autosaving.is_pending()))
    });
}

/// There is none on a system that has no folder for it.
#[derive(Resource, Deref, DerefMut)]
pub struct Autosaving {
    #[deref]
    autosaver: Autosaver,
    noted_settings: Settings,
}

impl Autosaving {
    pub fn new(storage: Storage, listed: OpenTabs, stored_settings: Settings) -> Self {
        Self {
            autosaver: Autosaver::new(storage, listed),
            noted_settings: stored_settings,
        }
    }
}

fn autosave(
    mut autosaving: ResMut<Autosaving>,
    sessions: Res<Sessions>,
    settings: Res<Settings>,
    mut jobs: ResMut<Background>,
    mut notices: ResMut<Notices>,
) {
    autosaving.note(&sessions);
    if autosaving.noted_settings != *settings {
        let earlier = std::mem::replace(&mut autosaving.noted_settings, settings.clone());
        match changed_fields(&earlier, &settings) {
            Ok(changed) => autosaving.note_settings(changed),
            Err(error) => notices.fail(
                Topic::Autosave,
                format!("Cannot store the settings: {error}"),
            ),
        }
    }
    for news in autosaving.update(sessions.shown().id(), &mut jobs) {
        match news {
            AutosaveNews::Failing(error) => {
                notices.fail(
                    Topic::Autosave,
                    format!("Autosave is failing, so save your work elsewhere. {error}"),
                );
            }
            AutosaveNews::WorkingAgain => notices.withdraw(Topic::Autosave),
            AutosaveNews::Warning(text) => notices.add(Severity::Warning, Topic::General, text),
        }
    }
}

fn changed_fields(earlier: &Settings, later: &Settings) -> serde_json::Result<SettingFields> {
    let earlier = serde_json::to_value(earlier)?;
    let mut fields: SettingFields = serde_json::from_value(serde_json::to_value(later)?)?;
    fields.retain(|name, value| earlier.get(name) != Some(value));
    Ok(fields)
}
