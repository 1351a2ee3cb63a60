//! Reading a pattern's comments: their opening in the panel, the viewer, and labels on the board.

mod labels;
mod script;
mod shown;
mod viewer;

use bevy::prelude::*;

pub use self::viewer::comments_ui;
use super::widgets::{AddUi, Layer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        shown::plugin,
        viewer::plugin,
        labels::plugin,
        script::plugin,
    ));
    app.add_marks(Layer::Notes, |ui, scene| {
        labels::paint_labels(ui.painter(), scene)
    });
}
