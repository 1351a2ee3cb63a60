//! The rows of the library and the census.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Color32, FontId, Galley, Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use super::buttons::{described, icon};
use super::style;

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
        // With no hover to wait for, a row's button is always there.
        let taken = if style::layout(ui).is_touch {
            action_space(ui)
        } else {
            0.0
        };
        let wrapping = TextWrapping::truncate_at_width(self.text_width(ui) - taken);
        self.show(ui, self.height, wrapping, paint_thumbnail)
    }

    /// Like [`Self::ui`], but the row grows to hold all of its text. If it `has_action`, the text
    /// leaves room for that button.
    pub fn wrapping_ui(
        &self,
        ui: &mut Ui,
        has_action: bool,
        paint_thumbnail: impl FnOnce(&Ui, Rect),
    ) -> Response {
        let taken = if has_action { action_space(ui) } else { 0.0 };
        let wrapping = TextWrapping::wrap_at_width(self.text_width(ui) - taken);
        let [title, detail] = self.lines(ui, &wrapping);
        let height = self.height.max(title.size().y + detail.size().y + 8.0);
        self.show(ui, height, wrapping, paint_thumbnail)
    }

    fn text_width(&self, ui: &Ui) -> f32 {
        ui.available_width() - self.height - 8.0
    }

    fn lines(&self, ui: &Ui, wrapping: &TextWrapping) -> [Arc<Galley>; 2] {
        let line = |text: &str, size: f32, color: Color32| {
            let mut job =
                LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
            job.wrap = wrapping.clone();
            ui.painter().layout_job(job)
        };
        [
            line(self.title, 13.0, ui.visuals().text_color()),
            line(self.detail, 11.5, ui.visuals().weak_text_color()),
        ]
    }

    fn show(
        &self,
        ui: &mut Ui,
        height: f32,
        wrapping: TextWrapping,
        paint_thumbnail: impl FnOnce(&Ui, Rect),
    ) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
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

        let [title, detail] = self.lines(ui, &wrapping);
        let title_height = title.size().y + 1.0;
        let top = -(title_height + detail.size().y) / 2.0;
        let corner = rect.left_center() + vec2(self.height + 5.0, top.round());
        ui.painter().galley(corner, title, Color32::PLACEHOLDER);
        ui.painter().galley(
            corner + vec2(0.0, title_height),
            detail,
            Color32::PLACEHOLDER,
        );
        response
    }
}

fn action_space(ui: &Ui) -> f32 {
    style::icon_size(ui).x + 4.0
}

/// A small button at the right end of a row. Says whether it was clicked.
pub fn row_action_ui(ui: &mut Ui, row: &Response, glyph: &str, name: &str, tooltip: &str) -> bool {
    let size = style::icon_size(ui);
    let center = row.rect.right_center() - vec2(size.x / 2.0 + 5.0, 0.0);
    let place = Rect::from_center_size(center, size);
    let mut corner = ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(place));
    corner.spacing_mut().button_padding.x = 6.0;
    let button = corner.add(icon(ui, glyph).frame_when_inactive(true));
    described(button, WidgetType::Button, name, tooltip).clicked()
}
