//! The window as a web page. The scripts in `assets/web/` are its other half.

mod address;
mod events;
mod fonts;
mod leaving;
mod requests;
mod status;

use std::process::ExitCode;

use bevy::prelude::*;
use bevy::render::settings::RenderCreation;
use bevy::window::WindowResolution;
use bevy_egui::EguiPlugin;

use super::plugins::{bevy_plugins, waker};
use crate::app::Launch;
use crate::app::base::{Notices, Topic};
use crate::app::share::PageAddress;
use crate::link::{self, Link};
use crate::storage::Storage;
use crate::{disk, memory, page};

/// A phone ends a page that takes much more, and gives no warning.
const SMALL_DEVICE_BUDGET: u64 = 192 << 20;

const NO_STORAGE: &str = "This browser does not let Petri store anything, so boards and settings \
    will be gone when the page closes. Save what you want to keep.";

/// Starts Petri in the page, and returns at once.
pub fn main() -> ExitCode {
    if page::is_small_device() {
        memory::set_budget(SMALL_DEVICE_BUDGET);
    }
    let mut app = new_app();
    // Bevy's plugins set a hook of their own, so this comes after them.
    std::panic::set_hook(Box::new(|panic| page::show_crash(&panic.to_string())));
    if let Err(error) = launch(app.world_mut()) {
        page::show_crash(&error.to_string());
        return ExitCode::FAILURE;
    }
    app.run();
    ExitCode::SUCCESS
}

fn new_app() -> App {
    let window = Window {
        canvas: Some("#board".to_owned()),
        // The first frame fits the pattern, and comes before the browser reports a size.
        resolution: WindowResolution::new(page::width(), page::height()),
        fit_canvas_to_parent: true,
        // The page gives the canvas the focus, unless it is in a frame.
        focused: false,
        // The page decides which keys stay the browser's.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((
        bevy_plugins(window, RenderCreation::default()),
        EguiPlugin::default(),
    ));
    app.insert_resource(waker(&app));
    app.add_plugins((crate::app::plugin, super::plugin));
    app.add_plugins((
        address::plugin,
        events::plugin,
        fonts::plugin,
        requests::plugin,
        status::plugin,
        leaving::plugin,
    ));
    app.insert_resource(PageAddress(Some(page::address())));
    app
}

/// Opens the link in the address, or else what was stored.
fn launch(world: &mut World) -> anyhow::Result<()> {
    let fragment = page::fragment();
    let is_embedded = link::asks_to_embed(&fragment);
    // An embedded board leaves the reader's own boards and settings alone.
    let storage = disk::data_folder()
        .filter(|_| !is_embedded)
        .map(|folder| Storage::new(&folder).with_own_folder(disk::tab_folder()));
    let lacks_storage = storage.is_none() && !is_embedded;
    // After a reload the address still has the link, but the user wants the board as they left it.
    let is_reload = page::was_link_opened() && storage.as_ref().is_some_and(Storage::has_own_tabs);

    let mut launch = Launch {
        is_touch: page::is_touch_screen(),
        ..default()
    };
    let mut link_error = None;
    if !fragment.is_empty() && !is_reload {
        match Link::read(&fragment) {
            Ok(link) => {
                launch.open_link(link);
                page::mark_link_opened(&fragment);
            }
            Err(error) => link_error = Some(error),
        }
    }
    if is_embedded {
        launch.is_embedded = true;
        // A soup in place of a damaged link would pass for the pattern.
        launch.document.get_or_insert_default();
    }
    launch.prepare(world, storage)?;

    let mut notices = world.resource_mut::<Notices>();
    if lacks_storage {
        notices.warn_of_each(Topic::Autosave, [NO_STORAGE.to_owned()]);
    }
    if let Some(error) = link_error {
        notices.fail(Topic::General, error);
    }
    Ok(())
}
