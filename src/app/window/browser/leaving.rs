//! A page may be closed at any moment, and draws no frame after that. So the page is given a
//! function that stores the boards there and then, and says whether any work would still be lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use wasm_bindgen::closure::Closure;

use crate::app::base::{AppSystems, Sessions};
use crate::app::files::Autosaving;
use crate::page;
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasUnsavedWork>();
    app.add_systems(Startup, store_on_leaving);
    app.add_systems(Update, note_unsaved_work.in_set(AppSystems::Autosave));
}

/// Whether any tab has changes that are in no file of the user's.
#[derive(Resource, Default)]
struct HasUnsavedWork(Arc<AtomicBool>);

fn store_on_leaving(autosaving: Option<Res<Autosaving>>, has_unsaved_work: Res<HasUnsavedWork>) {
    let write_now = autosaving.map(|autosaving| autosaving.writer());
    let has_unsaved_work = Arc::clone(&has_unsaved_work.0);
    let store_now = Closure::<dyn Fn() -> bool>::new(move || {
        let is_stored = write_now.as_ref().is_some_and(|write_now| write_now());
        is_stored || !has_unsaved_work.load(Ordering::Relaxed)
    });
    page::on_leaving(store_now.into_js_value());
}

fn note_unsaved_work(sessions: Res<Sessions>, has_unsaved_work: Res<HasUnsavedWork>) {
    let has_any = sessions.iter().any(Session::has_unsaved_changes);
    has_unsaved_work.0.store(has_any, Ordering::Relaxed);
}
