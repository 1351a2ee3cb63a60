//! What is drawn over the cells, the same for both painters: grid lines, the grid's edge, the
//! selection, a paste, outlines of objects, and the "Why?" view's numbers.

use bevy_egui::egui::emath::GuiRounding as _;
use bevy_egui::egui::{
    self, Align2, Color32, Id, LayerId, Mesh, Order, Painter, PopupAnchor, Stroke, StrokeKind,
    Tooltip, Ui, pos2, vec2,
};

use super::style::{self, color};
use super::{Scene, widgets};
use crate::app::apply::Tool;
use crate::app::why::Phase;
use crate::geometry::{Point, Rect};
use crate::picture::{View, mix};

/// Grid lines fade in between these zooms.
const GRID_ZOOMS: [f64; 2] = [2.0, 3.25];

/// More outlines than this would only hide the board.
const MAX_OUTLINES: usize = 2000;

pub fn marks_ui(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let (painter, accent) = (ui.painter(), color(scene.palette.accent));
    paint_grid_lines(painter, scene);
    paint_grid_edge(painter, scene);
    paint_fates(painter, scene);
    paint_highlights(painter, scene);
    if let Some(selection) = scene.editor.selection() {
        painter.rect(
            scene.screen_from_cells(selection),
            0,
            accent.gamma_multiply(0.1),
            Stroke::new(1.5, accent),
            StrokeKind::Outside,
        );
    }
    let Some(cell) = hovered else { return };
    if let Some(floating) = &scene.tools.floating {
        let view = View {
            center: scene.viewport.view.center - cell,
            ..scene.viewport.view
        };
        if let Some(rect) = floating
            .selection
            .or(floating.pattern.bounds())
            .map(|rect| scene.screen_from_cells(rect.translated(cell)))
        {
            painter.rect(
                rect.expand(1.0),
                2,
                color(scene.palette.background).gamma_multiply(0.5),
                Stroke::new(1.0, accent),
                StrokeKind::Outside,
            );
        }
        widgets::paint_pattern(
            painter,
            ui.max_rect(),
            view,
            &floating.pattern,
            &floating.rule,
            |raster| {
                std::array::from_fn(|state| {
                    if raster.level > 0 || floating.rule.is_alive(state as u8) {
                        accent
                    } else {
                        accent.gamma_multiply(0.3)
                    }
                })
            },
        );
        return;
    }
    if scene.tools.tool == Tool::Draw && scene.viewport.view.zoom >= GRID_ZOOMS[0] {
        painter.rect_stroke(
            scene.screen_from_cells(Rect::spanning(cell, cell)),
            1,
            Stroke::new(1.0, accent.gamma_multiply(0.7)),
            StrokeKind::Inside,
        );
    }
    if !ui.input(|input| input.pointer.any_down()) {
        explain_ui(ui, scene, cell);
    }
}

fn paint_grid_lines(painter: &Painter, scene: &Scene<'_>) {
    let strength = ((scene.viewport.view.zoom - GRID_ZOOMS[0]) / (GRID_ZOOMS[1] - GRID_ZOOMS[0]))
        .min(1.0) as f32;
    let visible = scene
        .viewport
        .view
        .visible(scene.viewport.size)
        .intersection(scene.board.rule().grid().rect());
    let Some(cells) = visible.filter(|_| strength > 0.0) else {
        return;
    };
    // Faint lines are the background's colour, which first parts the live cells and then shows between dead ones.
    let ink = color(mix(
        scene.palette.background,
        scene.palette.grid_line,
        strength,
    ))
    .gamma_multiply((2.0 * strength).min(1.0));
    let (area, scale) = (scene.screen_from_cells(cells), painter.pixels_per_point());
    let mut mesh = Mesh::default();
    for x in (cells.x..=cells.right()).map(|x| {
        scene
            .screen_from_cell(Point::new(x, cells.y))
            .x
            .round_to_pixels(scale)
    }) {
        mesh.add_colored_rect(
            egui::Rect::from_x_y_ranges(x..=x + 1.0, area.y_range()),
            ink,
        );
    }
    for y in (cells.y..=cells.bottom()).map(|y| {
        scene
            .screen_from_cell(Point::new(cells.x, y))
            .y
            .round_to_pixels(scale)
    }) {
        mesh.add_colored_rect(
            egui::Rect::from_x_y_ranges(area.x_range(), y..=y + 1.0),
            ink,
        );
    }
    painter.add(mesh);
}

fn paint_grid_edge(painter: &Painter, scene: &Scene<'_>) {
    let grid = scene.board.rule().grid();
    if !grid.is_bounded() {
        return;
    }
    let (inside, screen) = (scene.screen_from_cells(grid.rect()), painter.clip_rect());
    let beyond = [
        screen.with_max_x(inside.left()),
        screen.with_min_x(inside.right()),
        screen.with_max_y(inside.top()),
        screen.with_min_y(inside.bottom()),
    ];
    for side in beyond.into_iter().filter(egui::Rect::is_positive) {
        painter.rect_filled(side, 0, color(scene.palette.outside));
    }
    painter.rect_stroke(
        inside,
        0,
        Stroke::new(1.5, color(scene.palette.edge)),
        StrokeKind::Outside,
    );
}

/// The colours of a birth and of a death. A birth is also a ring, so that shape tells them apart too.
pub fn fate_colors(scene: &Scene<'_>) -> [Color32; 2] {
    [color(scene.palette.mature), color(scene.palette.accent)]
}

fn paint_fates(painter: &Painter, scene: &Scene<'_>) {
    let ([birth, death], paper) = (fate_colors(scene), color(scene.palette.background));
    let (side, is_decided) = (
        scene.viewport.view.scale() as f32,
        scene.why.phase == Phase::Decide,
    );
    let (font, weak) = (
        style::bold((side * 0.45).round().min(28.0)),
        painter.ctx().global_style().visuals.weak_text_color(),
    );
    for fate in scene
        .why
        .fates
        .iter()
        .filter(|fate| scene.why.phase != Phase::Commit && (fate.alive || fate.count > 0))
    {
        let cell = scene.screen_from_cells(Rect::spanning(fate.point, fate.point));
        let cell = cell
            .with_min_x(cell.left() + 1.0)
            .with_min_y(cell.top() + 1.0);
        // Ages and trails would only distract here.
        painter.rect_filled(cell, 0, if fate.alive { birth } else { paper });
        let ink = match (fate.alive, fate.lives) {
            (false, true) if is_decided => {
                painter.circle_stroke(cell.center(), side * 0.38, Stroke::new(2.0, birth));
                birth
            }
            (true, false) if is_decided => {
                painter.rect_filled(cell, 0, death);
                paper
            }
            (true, _) => paper,
            (false, _) => weak,
        };
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            fate.count,
            font.clone(),
            ink,
        );
    }
}

fn outline(painter: &Painter, scene: &Scene<'_>, cells: Rect) -> egui::Rect {
    let rect = scene.screen_from_cells(cells).expand(3.0);
    painter.rect_stroke(
        rect,
        4,
        Stroke::new(1.5, color(scene.palette.accent)),
        StrokeKind::Outside,
    );
    rect
}

fn paint_highlights(painter: &Painter, scene: &Scene<'_>) {
    let Some((shape, sightings)) = scene
        .insight
        .highlighted
        .as_ref()
        .zip(scene.insight.sightings())
    else {
        return;
    };
    let kind = sightings
        .census
        .kinds
        .iter()
        .position(|kind| kind.shape == *shape);
    let visible = scene.viewport.view.visible(scene.viewport.size);
    let objects = kind.into_iter().flat_map(|kind| sightings.of_kind(kind));
    let places = objects.filter_map(|object| sightings.bounds_at(object, scene.board.generation()));
    for bounds in places
        .filter(|bounds| bounds.intersection(visible).is_some())
        .take(MAX_OUTLINES)
    {
        outline(painter, scene, bounds);
    }
}

/// Says what is under the pointer: a cell's fate in the "Why?" view, or else an object's name.
fn explain_ui(ui: &Ui, scene: &Scene<'_>, cell: Point) {
    if let Some(fate) = scene.why.fates.iter().find(|fate| fate.point == cell) {
        let (id, anchor) = (Id::new("fate"), PopupAnchor::Pointer);
        Tooltip::always_open(ui.ctx().clone(), LayerId::background(), id, anchor)
            .gap(18.0)
            .show(|ui| {
                // Left alone, a tooltip stays as narrow as the shortest text that it has shown.
                ui.set_max_width(280.0);
                ui.label(fate.explain(scene.board.rule()))
            });
        return;
    }
    let Some((bounds, kind)) = scene
        .insight
        .sightings()
        .and_then(|seen| seen.object_at(cell, scene.board.generation()))
    else {
        return;
    };
    let rect = outline(ui.painter(), scene, bounds);
    let painter = ui
        .ctx()
        .layer_painter(LayerId::new(Order::Tooltip, Id::new("object")));
    let name = painter.layout_no_wrap(
        kind.label(),
        style::bold(12.0),
        color(scene.palette.background),
    );
    let tag = Align2::CENTER_BOTTOM.anchor_size(
        pos2(rect.center().x, rect.top() - 6.0),
        name.size() + vec2(12.0, 6.0),
    );
    painter.rect_filled(tag, 5, color(scene.palette.accent));
    painter.galley(tag.min + vec2(6.0, 3.0), name, Color32::PLACEHOLDER);
}
