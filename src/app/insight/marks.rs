//! What the census draws over the cells: outlines of one kind, and the name of what is under the pointer.

use bevy_egui::egui::{Align2, Color32, Order, Painter, Pos2, Stroke, Ui, vec2};

use super::census::LiveCensus;
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{Scene, paint_outline};
use crate::geometry::Point;

/// More outlines than this would only hide the board.
const MAX_OUTLINES: usize = 2000;

pub fn paint_highlights(painter: &Painter, scene: &Scene<'_>) {
    let census = scene.world.resource::<LiveCensus>();
    let (Some(shape), Some(sightings)) = (&census.highlighted, census.sightings()) else {
        return;
    };
    let Some(kind) = sightings
        .census
        .kinds
        .iter()
        .position(|kind| kind.shape == *shape)
    else {
        return;
    };
    let visible = scene.session.camera.visible();
    let places = sightings
        .of_kind(kind)
        .filter_map(|object| sightings.bounds_at(object, scene.board.generation()));
    for bounds in places
        .filter(|bounds| bounds.intersection(visible).is_some())
        .take(MAX_OUTLINES)
    {
        paint_outline(painter, scene, bounds, outline_stroke(scene));
    }
}

pub fn object_tag_ui(ui: &Ui, scene: &Scene<'_>, cell: Point) {
    let sightings = scene.world.resource::<LiveCensus>().sightings();
    let Some((bounds, kind)) =
        sightings.and_then(|seen| seen.object_at(cell, scene.board.generation()))
    else {
        return;
    };
    let outline = paint_outline(ui.painter(), scene, bounds, outline_stroke(scene));
    // It is painted on the board, so it never covers a bar.
    let painter = ui.painter();
    let name = painter.layout_no_wrap(
        kind.label(),
        style::bold(12.0),
        color(scene.palette.background),
    );
    let padding = vec2(6.0, 3.0);
    let size = name.size() + 2.0 * padding;
    let above = Align2::CENTER_BOTTOM.anchor_size(outline.center_top() - vec2(0.0, 6.0), size);
    let below = Align2::CENTER_TOP.anchor_size(outline.center_bottom() + vec2(0.0, 6.0), size);
    let is_hidden = |place: Pos2| {
        let layer = ui.ctx().layer_id_at(place);
        layer.is_some_and(|layer| layer.order != Order::Background)
    };
    let corners = [
        above.left_top(),
        above.right_top(),
        above.left_bottom(),
        above.right_bottom(),
    ];
    let tag = if corners.into_iter().any(is_hidden) {
        below
    } else {
        above
    };
    painter.rect_filled(tag, 5, color(scene.palette.accent));
    painter.galley(tag.min + padding, name, Color32::PLACEHOLDER);
}

fn outline_stroke(scene: &Scene<'_>) -> Stroke {
    Stroke::new(1.5, color(scene.palette.accent))
}
