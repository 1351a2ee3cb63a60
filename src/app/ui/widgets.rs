//! The parts that the panels are made of. A command's button takes its words from the table.

use bevy_egui::egui::{
    self, Align2, Area, Button, Color32, Id, Mesh, Order, Painter, Rect, Response, RichText,
    ScrollArea, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::keys;
use super::style::{self, BAR_PADDING, ICON_BUTTON_SIDE, MARGIN, PANEL_PADDING};
use crate::app::camera::{BOTTOM_SPACE, PANEL_SPACE, TOP_SPACE};
use crate::app::command::Command;
use crate::board::Pattern;
use crate::picture::{Palette, Raster, View};
use crate::rule::Rule;

pub fn label_of(command: &Command) -> &'static str {
    command.entry().map_or("", |entry| entry.label)
}

/// Gives a widget its command's tooltip and accessible name, and sends the command on a click.
pub fn bind(
    response: Response,
    command: impl Into<Command>,
    commands: &mut Vec<Command>,
) -> Response {
    let command = command.into();
    let Some(entry) = command.entry() else {
        commands.extend(response.clicked().then_some(command));
        return response;
    };
    commands.extend(response.clicked().then_some(command));
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), entry.label));
    let tooltip = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(entry.label.trim_end_matches('…')).font(style::bold(13.0)));
            if let Some(key) = entry.keys.first() {
                ui.colored_label(ui.visuals().hyperlink_color, keys::written(key));
            }
        });
        ui.weak(entry.tooltip);
    };
    response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
}

/// Names a widget for screen readers and tests, and explains it on hover.
pub fn described(response: Response, kind: WidgetType, name: &str, tooltip: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name));
    response.on_hover_text(tooltip)
}

pub fn icon(glyph: &str, selected: bool) -> Button<'static> {
    Button::selectable(selected, RichText::new(glyph).size(17.0))
        .min_size(Vec2::splat(ICON_BUTTON_SIDE))
}

pub fn icon_ui(
    ui: &mut Ui,
    glyph: &str,
    selected: bool,
    command: impl Into<Command>,
    commands: &mut Vec<Command>,
) {
    bind(ui.add(icon(glyph, selected)), command, commands);
}

pub fn button_ui(ui: &mut Ui, command: impl Into<Command>, commands: &mut Vec<Command>) {
    let command = command.into();
    bind(ui.button(label_of(&command)), command, commands);
}

/// The one button of a group that stands out.
pub fn primary(ui: &Ui, text: impl Into<RichText>) -> Button<'static> {
    Button::new(text.into().color(ui.visuals().window_fill)).fill(ui.visuals().hyperlink_color)
}

pub fn heading_ui(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(style::bold(10.5))
            .extra_letter_spacing(0.8)
            .weak(),
    );
}

/// A control with its name in a column to the left.
pub fn row_ui(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(64.0, 26.0), Sense::hover());
        ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            name,
            egui::FontId::proportional(13.0),
            ui.visuals().weak_text_color(),
        );
        control(ui);
    });
}

/// Something that floats over the board, `offset` from a side or corner of the window.
pub fn floating_ui(ui: &Ui, id: &str, anchor: Align2, offset: Vec2, content: impl FnOnce(&mut Ui)) {
    Area::new(Id::new(id))
        .order(Order::Middle)
        .anchor(anchor, offset)
        .fade_in(false)
        .show(ui.ctx(), content);
}

/// A rounded row of icons.
pub fn bar_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    style::card(ui, BAR_PADDING).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().interact_size.y = ICON_BUTTON_SIDE;
        ui.horizontal(content);
    });
}

/// A panel at one side, as tall as its content or as the window allows.
pub fn panel_ui(
    ui: &Ui,
    id: &str,
    anchor: Align2,
    header: impl FnOnce(&mut Ui) -> Id,
    content: impl FnOnce(&mut Ui),
) {
    let frame = 2.0 * (f32::from(PANEL_PADDING) + 1.0);
    let height = ui.max_rect().height() - (TOP_SPACE + BOTTOM_SPACE) as f32 - frame;
    floating_ui(
        ui,
        id,
        anchor,
        vec2(-anchor.x().to_sign() * MARGIN, TOP_SPACE as f32),
        |ui| {
            style::card(ui, PANEL_PADDING).show(ui, |ui| {
                ui.set_width(PANEL_SPACE as f32 - MARGIN - frame);
                ui.set_max_height(height);
                let page = header(ui);
                ScrollArea::vertical()
                    .id_salt(page)
                    .auto_shrink([false, true])
                    .show(ui, content);
            });
        },
    );
}

/// Paints a pattern as seen through `view`, whose middle is the middle of `rect`.
pub fn paint_pattern(
    painter: &Painter,
    rect: Rect,
    view: View,
    pattern: &Pattern,
    rule: &Rule,
    colors: impl FnOnce(&Raster) -> [Color32; 256],
) {
    /// Each run of texels is a rectangle, so a large pattern is painted coarsely.
    const MANY_CELLS: u64 = 20_000;
    let size = [rect.width(), rect.height()].map(f64::from);
    let Some(area) = pattern
        .bounds()
        .and_then(|bounds| bounds.intersection(view.visible(size)))
    else {
        return;
    };
    let level = Raster::level_for(
        view.zoom
            - if pattern.count() > MANY_CELLS {
                2.0
            } else {
                0.0
            },
    );
    let raster = Raster::new(pattern, rule, area, level);
    let (colors, side) = (
        colors(&raster),
        (view.zoom + f64::from(raster.level)).exp2() as f32,
    );
    let corner =
        rect.center() + Vec2::from(view.pixels_of(raster.corner).map(|points| points as f32));
    let gap = if side >= 4.0 { 1.0 } else { 0.0 };
    let mut mesh = Mesh::default();
    for (y, row) in raster.texels.chunks(raster.width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b && gap == 0.0) {
            let texels = Rect::from_min_size(
                corner + vec2(x as f32, y as f32) * side,
                vec2(run.len() as f32 * side - gap, side - gap),
            );
            if run[0] != 0 {
                mesh.add_colored_rect(texels, colors[usize::from(run[0])]);
            }
            x += run.len();
        }
    }
    painter.with_clip_rect(rect).add(mesh);
}

pub fn paint_thumbnail(ui: &Ui, rect: Rect, pattern: &Pattern, rule: &Rule, palette: &Palette) {
    ui.painter()
        .rect_filled(rect, 6, ui.visuals().extreme_bg_color);
    let Some(bounds) = pattern.bounds() else {
        return;
    };
    let fitted = View::fitting(
        bounds,
        [rect.width() - 2.0, rect.height() - 2.0].map(f64::from),
    );
    // Whole points to a cell keep small patterns crisp.
    let zoom = if fitted.zoom >= 0.0 {
        fitted.scale().floor().min(7.0).log2()
    } else {
        fitted.zoom
    };
    paint_pattern(
        ui.painter(),
        rect,
        View { zoom, ..fitted },
        pattern,
        rule,
        |raster| raster.colors(palette, rule).map(style::color),
    );
}

/// A clickable row with a thumbnail, a title and a line under it. `paint` runs only if it is in view.
pub fn list_row_ui(
    ui: &mut Ui,
    height: f32,
    title: &str,
    detail: &str,
    selected: bool,
    paint: impl FnOnce(&Ui, Rect),
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, title));
    if ui.is_rect_visible(rect) {
        if selected || response.contains_pointer() || response.has_focus() {
            ui.painter().rect_filled(
                rect,
                8,
                if selected {
                    ui.visuals().selection.bg_fill
                } else {
                    ui.visuals().widgets.inactive.weak_bg_fill
                },
            );
        }
        paint(
            ui,
            Rect::from_min_size(rect.min, Vec2::splat(height)).shrink(3.0),
        );
        let line = |text: &str, size: f32, color: Color32, y: f32| {
            let mut job = egui::text::LayoutJob::simple_singleline(
                text.to_owned(),
                egui::FontId::proportional(size),
                color,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - height - 8.0);
            ui.painter().galley(
                rect.left_center() + vec2(height + 5.0, y),
                ui.painter().layout_job(job),
                color,
            );
        };
        line(title, 13.0, ui.visuals().text_color(), -16.0);
        line(detail, 11.5, ui.visuals().weak_text_color(), 1.0);
    }
    response
}

/// A small button at the right end of a row, shown while the pointer is on the row.
pub fn row_action_ui(
    ui: &mut Ui,
    row: &Response,
    glyph: &str,
    name: &str,
    tooltip: &str,
    always: bool,
) -> bool {
    let place = Rect::from_center_size(
        row.rect.right_center() - vec2(20.0, 0.0),
        Vec2::splat(ICON_BUTTON_SIDE),
    );
    (always || row.contains_pointer()) && {
        let mut corner = ui.new_child(egui::UiBuilder::new().id_salt(row.id).max_rect(place));
        corner.spacing_mut().button_padding.x = 6.0;
        described(
            corner.add(icon(glyph, false).frame_when_inactive(true)),
            WidgetType::Button,
            name,
            tooltip,
        )
        .clicked()
    }
}

/// A count in full, or as a power of ten where that would not fit.
pub fn compact(number: impl std::fmt::Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    match digits.len() {
        0..=15 => crate::board::grouped(text),
        length => format!(
            "{}{}.{}e{}",
            &text[..text.len() - length],
            &digits[..1],
            &digits[1..4],
            length - 1
        ),
    }
}
