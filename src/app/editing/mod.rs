//! Changing the board: drawing, the selection, the clipboard, soups and the rule.

mod bars;
mod clipboard;
mod commands;
mod describe;
mod entries;
mod fingers;
mod grid_panel;
mod handles;
mod marks;
mod object;
mod phases;
mod pointer;
mod soup;
mod soup_panel;
mod swatches;
mod tools;

use bevy::prelude::*;

pub use self::bars::{
    fills_ui, paste_bar_ui, paste_modes_ui, phases_ui, redo_ui, selection_bar_ui, switch_rule_ui,
    tools_ui, turns_ui, undo_ui,
};
pub use self::commands::EditCommand;
pub use self::describe::DescribeCommand;
pub use self::grid_panel::grid_ui;
pub use self::marks::{paint_pointer, paint_selection};
pub use self::pointer::Pointer;
pub use self::soup_panel::SoupPanel;
use self::tools::Tools;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .add_plugins((entries::plugin, describe::plugin));
}
