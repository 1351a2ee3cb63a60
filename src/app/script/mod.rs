//! Running a Python script on the tabs' boards.
//!
//! The script runs in the user's own Python, as a child process, on copies of the boards. So none of
//! its calls waits for a frame, and nothing that it does can hold up the window. Whenever it calls
//! `update`, and at its end, the boards that have changed come back.

mod commands;
mod dialogs;
mod input;
mod lent_tabs;
mod messages;
mod panel;
mod process;
mod run;

use bevy::prelude::App;

use super::widgets::AddUi;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((commands::plugin, run::plugin));
    app.add_panel(panel::SCRIPT_PANEL, panel::script_panel_ui);
    app.add_input_filter(input::share_with_script);
}
