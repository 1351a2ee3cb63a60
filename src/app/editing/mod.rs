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
mod photo;
mod pointer;
mod soup;
mod soup_panel;
mod stencil;
mod swatches;
mod text;
mod tools;

use bevy::prelude::*;

pub use self::bars::{
    fills_ui, paste_bar_ui, paste_modes_ui, phases_ui, redo_ui, selection_bar_ui, switch_rule_ui,
    tools_ui, turns_ui, undo_ui,
};
pub use self::commands::EditCommand;
pub use self::describe::DescribeCommand;
pub use self::grid_panel::grid_ui;
pub use self::marks::paint_pointer;
pub use self::photo::{MaybePhoto, PhotoDialog};
pub use self::pointer::{Pointer, is_on_board};
pub use self::soup_panel::{soup_ui, symmetry_ui};
pub use self::stencil::{Painted, Stencil};
pub use self::tools::{Tool, Tools};
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tools>()
        .init_resource::<soup::TypedSeed>()
        .add_plugins((entries::plugin, describe::plugin, text::plugin));
    app.add_marks(Layer::Tools, |ui, scene| {
        marks::paint_selection(ui.painter(), scene)
    });
}
