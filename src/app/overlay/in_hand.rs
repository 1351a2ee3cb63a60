//! The bar for whatever is in hand: a paste, a selection or the "Why?" view.
//!
//! It stands under the tools, and gets out of the way of the cells that it is about.

use bevy_egui::egui::{self, Align2, Id, TextWrapMode, Ui, Vec2, vec2};

use super::finger_bars;
use crate::app::base::{Cancel, Outbox};
use crate::app::editing;
use crate::app::find::FindCommand;
use crate::app::insight::InsightCommand;
use crate::app::look_ahead::LookAheadCommand;
use crate::app::measure;
use crate::app::solve::SolveCommand;
use crate::app::why::{self, Why};
use crate::app::widgets::{
    Scene, bar_ui, floating_ui, icon_ui, icons, style, toggle_ui, wrapping_bar_ui,
};
use crate::geometry::Rect;

/// The gap that the bar keeps from the cells, in points.
const CLEARANCE: f32 = 4.0;
/// What the toolbar takes at each end of the top row, even when the tools give way.
const CORNER_BAR_SPACE: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    UnderTools,
    OverTransport,
    /// In the row of the tools, which give way.
    TopRow,
}

#[derive(Clone, Copy)]
pub struct ShownBar {
    pub place: Place,
    height: f32,
}

impl ShownBar {
    /// How much of the room above the transport bar it takes.
    pub fn height_over_transport(self) -> f32 {
        if self.place == Place::OverTransport {
            self.height + 8.0
        } else {
            0.0
        }
    }
}

impl Place {
    fn anchor(self, ui: &Ui) -> (Align2, Vec2) {
        let layout = style::layout(ui);
        match self {
            Self::UnderTools => (Align2::CENTER_TOP, vec2(0.0, layout.top_space())),
            Self::OverTransport => (
                Align2::CENTER_BOTTOM,
                vec2(0.0, 4.0 - layout.bottom_space()),
            ),
            Self::TopRow => (Align2::CENTER_TOP, vec2(0.0, layout.margin())),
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
        // Fingers have no keys to stand in for the tools.
        let last_resort = if style::layout(ui).is_for_fingers() {
            Self::UnderTools
        } else {
            Self::TopRow
        };
        [Self::UnderTools, Self::OverTransport]
            .into_iter()
            .find(is_clear)
            .unwrap_or(last_resort)
    }

    fn rect(self, size: Vec2, ui: &Ui) -> egui::Rect {
        let (anchor, offset) = self.anchor(ui);
        anchor
            .align_size_within_rect(size, ui.max_rect())
            .translate(offset)
    }
}

/// Shows the bar if there is one, and says where.
pub fn in_hand_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Option<ShownBar> {
    let session = scene.session;
    let is_for_fingers = style::layout(ui).is_for_fingers();
    if let Some(floating) = session.floating().filter(|cells| !cells.is_selection()) {
        // A bar that fled from cells on the pointer could never be clicked.
        let pinned = floating.rect().zip(floating.pinned_at());
        let cells = pinned.map(|(rect, at)| rect.translated(at));
        Some(bar_clear_of_ui(ui, "paste", cells, scene, |ui| {
            if is_for_fingers {
                rows_ui(ui, |ui| finger_bars::paste_ui(ui, floating, scene, outbox));
                return;
            }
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
                if is_for_fingers {
                    rows_ui(ui, |ui| {
                        finger_bars::selection_ui(ui, selection, scene, outbox)
                    });
                    return;
                }
                editing::selection_bar_ui(ui, selection, outbox);
                ui.separator();
                toggle_ui(ui, icons::GHOST, LookAheadCommand::Toggle, scene, outbox);
                icon_ui(ui, icons::SWAP, FindCommand::InHand, outbox);
                icon_ui(ui, icons::PUZZLE_PIECE, SolveCommand::InSelection, outbox);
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

fn rows_ui(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.vertical(rows);
}

fn bar_clear_of_ui(
    ui: &Ui,
    id: &str,
    cells: Option<Rect>,
    scene: &Scene<'_>,
    content: impl FnOnce(&mut Ui),
) -> ShownBar {
    let layout = style::layout(ui);
    let middle = ui.max_rect().center().x;
    let between_corner_bars = 2.0 * (middle.min(layout.width - middle) - CORNER_BAR_SPACE);
    let mut height = 0.0;
    let place = Place::clear_of(cells, id, ui, scene);
    let (anchor, offset) = place.anchor(ui);
    let mut room = ui.max_rect().width() - 2.0 * layout.margin();
    if place == Place::TopRow {
        room = room.min(between_corner_bars);
    }
    floating_ui(ui, id, anchor, offset, |ui| {
        if layout.is_for_fingers() {
            bar_ui(ui, content);
        } else {
            wrapping_bar_ui(ui, room, content);
        }
        height = ui.min_rect().height();
    });
    if let Some(measurement) = measure::measurement(scene) {
        // On the side away from the window's edge, so that the bar stays where it is.
        let beyond_bar = vec2(0.0, -anchor.y().to_sign() * (height + 4.0));
        floating_ui(ui, "measurement", anchor, offset + beyond_bar, |ui| {
            measure::measurement_ui(ui, &measurement, room);
            height += ui.min_rect().height() + 4.0;
        });
    }
    ShownBar { place, height }
}
