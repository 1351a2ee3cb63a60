//! Choosing the rule: from a list, by its text, by switching its births and survivals, or by editing
//! its table.

mod arrangements;
mod chooser;
mod conditions;
mod panel;
mod table_editor;

use bevy::prelude::App;

pub use self::panel::RulePanel;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((arrangements::plugin, table_editor::plugin));
}
