//! The rows of the library and the census.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Color32, FontId, Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::buttons::{described, icon};
use super::style::ICON_BUTTON_SIDE;

/// A clickable row with a thumbnail, a title and a line under it.
pub struct ListRow<'a> {
    pub height: f32,
    pub title: &'a str,
    pub detail: &'a str,
    pub is_selected: bool,
}

impl ListRow<'_> {
    /// `paint_thumbnail` runs only if the row is in view.
    pub fn ui(&self, ui: &mut Ui, paint_thumbnail: impl FnOnce(&Ui, Rect)) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.height), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.is_selected, self.title)
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let visuals = ui.visuals();
        if self.is_selected {
            ui.painter().rect_filled(rect, 8, visuals.selection.bg_fill);
        } else if response.contains_pointer() || response.has_focus() {
            ui.painter()
                .rect_filled(rect, 8, visuals.widgets.inactive.weak_bg_fill);
        }
        paint_thumbnail(
            ui,
            Rect::from_min_size(rect.min, Vec2::splat(self.height)).shrink(3.0),
        );

        let paint_line = |text: &str, size: f32, color: Color32, y: f32| {
            let mut job =
                LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
            job.wrap = TextWrapping::truncate_at_width(rect.width() - self.height - 8.0);
            let corner = rect.left_center() + vec2(self.height + 5.0, y);
            ui.painter()
                .galley(corner, ui.painter().layout_job(job), color);
        };
        paint_line(self.title, 13.0, visuals.text_color(), -16.0);
        paint_line(self.detail, 11.5, visuals.weak_text_color(), 1.0);
        response
    }
}

/// A small button at the right end of a row. Says whether it was clicked.
pub fn row_action_ui(ui: &mut Ui, row: &Response, glyph: &str, name: &str, tooltip: &str) -> bool {
    let center = row.rect.right_center() - vec2(20.0, 0.0);
    let place = Rect::from_center_size(center, Vec2::splat(ICON_BUTTON_SIDE));
    let mut corner = ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(place));
    corner.spacing_mut().button_padding.x = 6.0;
    let button = corner.add(icon(glyph).frame_when_inactive(true));
    described(button, WidgetType::Button, name, tooltip).clicked()
}
