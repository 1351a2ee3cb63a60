//! The bar for whatever is in hand: a paste, a selection or the "Why?" view.
//!
//! It stands under the tools, and gets out of the way of the cells that it is about.

use bevy_egui::egui::{self, Align2, Id, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;

use crate::app::base::{BOTTOM_SPACE, Cancel, Outbox, TOP_SPACE};
use crate::app::editing;
use crate::app::insight::InsightCommand;
use crate::app::look_ahead::LookAheadCommand;
use crate::app::why::{self, Why};
use crate::app::widgets::style::MARGIN;
use crate::app::widgets::{Scene, bar_ui, floating_ui, icon_ui, toggle_ui};
use crate::geometry::Rect;

/// The gap that the bar keeps from the cells, in points.
const CLEARANCE: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    UnderTools,
    OverTransport,
    /// In the row of the tools, which give way.
    TopRow,
}

impl Place {
    /// How much of the room above the transport bar it takes.
    pub fn height_over_transport(self) -> f32 {
        if self == Self::OverTransport {
            TOP_SPACE as f32 - MARGIN
        } else {
            0.0
        }
    }

    fn anchor(self) -> (Align2, Vec2) {
        match self {
            Self::UnderTools => (Align2::CENTER_TOP, vec2(0.0, TOP_SPACE as f32)),
            Self::OverTransport => (Align2::CENTER_BOTTOM, vec2(0.0, 4.0 - BOTTOM_SPACE as f32)),
            Self::TopRow => (Align2::CENTER_TOP, vec2(0.0, MARGIN)),
        }
    }

    /// The first place where the bar with this id is clear of `cells`. Cells that reach into all
    /// three are under the top row's bars anyway.
    fn clear_of(cells: Option<Rect>, id: &str, ui: &Ui, scene: &Scene<'_>) -> Self {
        let last_shown = ui.memory(|memory| memory.area_rect(Id::new(id)));
        let (Some(cells), Some(last_shown)) = (cells, last_shown) else {
            return Self::UnderTools;
        };
        let taken = scene.screen_from_cells(cells).expand(CLEARANCE);
        let is_clear = |place: &Self| !place.rect(last_shown.size(), ui).intersects(taken);
        [Self::UnderTools, Self::OverTransport]
            .into_iter()
            .find(is_clear)
            .unwrap_or(Self::TopRow)
    }

    fn rect(self, size: Vec2, ui: &Ui) -> egui::Rect {
        let (anchor, offset) = self.anchor();
        anchor
            .align_size_within_rect(size, ui.max_rect())
            .translate(offset)
    }
}

/// Shows the bar if there is one, and says where.
pub fn in_hand_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Option<Place> {
    let session = scene.session;
    if let Some(floating) = session.floating().filter(|cells| !cells.is_selection()) {
        // A bar that fled from cells on the pointer could never be clicked.
        let pinned = floating.rect().zip(floating.pinned_at());
        let cells = pinned.map(|(rect, at)| rect.translated(at));
        Some(bar_clear_of_ui(ui, "paste", cells, scene, |ui| {
            editing::paste_bar_ui(ui, floating, scene, outbox);
            toggle_ui(ui, icons::GHOST, LookAheadCommand::Toggle, scene, outbox);
            icon_ui(ui, icons::X, Cancel, outbox);
        }))
    } else if let Some(selection) = session.selection() {
        Some(bar_clear_of_ui(
            ui,
            "selection",
            Some(selection),
            scene,
            |ui| {
                editing::selection_bar_ui(ui, selection, outbox);
                ui.separator();
                toggle_ui(ui, icons::GHOST, LookAheadCommand::Toggle, scene, outbox);
                icon_ui(
                    ui,
                    icons::MAGNIFYING_GLASS,
                    InsightCommand::Identify,
                    outbox,
                );
                icon_ui(ui, icons::X, Cancel, outbox);
            },
        ))
    } else {
        let phase = scene.world.resource::<Why>().phase?;
        Some(bar_clear_of_ui(ui, "why", None, scene, |ui| {
            why::why_bar_ui(ui, phase, scene, outbox);
        }))
    }
}

fn bar_clear_of_ui(
    ui: &Ui,
    id: &str,
    cells: Option<Rect>,
    scene: &Scene<'_>,
    content: impl FnOnce(&mut Ui),
) -> Place {
    let place = Place::clear_of(cells, id, ui, scene);
    let (anchor, offset) = place.anchor();
    floating_ui(ui, id, anchor, offset, |ui| {
        // In a narrow window it lies over the panels.
        ui.ctx().move_to_top(ui.layer_id());
        bar_ui(ui, content);
    });
    place
}
