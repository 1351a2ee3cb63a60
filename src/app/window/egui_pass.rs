//! Shows the overlay in the window's own egui context.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::{LayerId, Ui, UiBuilder};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};

use crate::app::overlay::overlay_ui;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_overlay);
    // Otherwise a letter may be missing from the first frame that has it.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
}

fn show_overlay(world: &mut World) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Ok(mut context) = contexts.single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    let whole_window = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(context.viewport_rect());
    overlay_ui(&mut Ui::new(context, "board".into(), whole_window), world);
}
