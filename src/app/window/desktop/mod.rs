//! The window on Linux, Windows and macOS.

mod exchange;
mod frame_time;
mod full_screen;
mod graphics;
mod graphics_failure;
#[cfg(target_os = "macos")]
mod mac_menu;
mod open;

use self::graphics_failure::GraphicsFailure;
use crate::app::Launch;
use crate::app::share::PageAddress;
use crate::disk;
use crate::storage::Storage;

/// Opens the window, and returns when it closes.
pub fn run(launch: Launch) -> anyhow::Result<()> {
    let mut app = open::new_app()?;
    app.add_plugins((crate::app::plugin, super::plugin));
    #[cfg(target_os = "macos")]
    app.add_systems(bevy::app::Startup, mac_menu::ask_before_quitting);
    // The last of these must come when every schedule exists.
    app.add_plugins((exchange::plugin, full_screen::plugin, frame_time::plugin));
    app.insert_resource(page_address());
    let storage = disk::data_folder().map(|folder| Storage::new(&folder));
    launch.prepare(app.world_mut(), storage)?;
    let graphics_failure = GraphicsFailure::watch_for(&mut app);
    anyhow::ensure!(app.run().is_success(), "the window closed after an error");
    graphics_failure.relaunch_if_it_came()
}

fn page_address() -> PageAddress {
    let written = std::env::var("PETRI_PAGE").unwrap_or_default();
    let (address, _fragment) = written.split_once('#').unwrap_or((&written, ""));
    let address = address.trim();
    PageAddress((!address.is_empty()).then(|| address.to_owned()))
}
