//! The strip of tabs along the top of the window.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Button, FontId, Frame, Id, Margin, Rect, Response, ScrollArea, Sense, Ui, UiBuilder,
    Vec2, WidgetInfo, WidgetType, scroll_area::ScrollBarVisibility, vec2,
};

use super::commands::TabCommand;
use crate::app::base::{CommandTable, Outbox, Sessions};
use crate::app::editing::DescribeCommand;
use crate::app::widgets::{Scene, bind, explain, floating_ui, icons, style};
use crate::jobs::SessionId;
use crate::session::Session;

/// The strip's own height above and below the tabs.
const RIM: f32 = 4.0;
/// Tabs shrink between these widths to fit, and then scroll.
const WIDEST_TAB: f32 = 190.0;
const NARROWEST_TAB: f32 = 96.0;
const GAP: f32 = 4.0;
const PADDING: f32 = 10.0;
const UNSAVED_DOT_SPACE: f32 = 12.0;

pub fn strip_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let tabs = scene.world.resource::<Sessions>();
    let margin = style::layout(ui).margin();
    let width = ui.max_rect().width() - 2.0 * margin;
    let frame = Frame::new()
        .fill(ui.visuals().window_fill)
        .inner_margin(Margin::symmetric(margin as i8, RIM as i8));
    floating_ui(ui, "tabs", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.x = GAP;
            ui.spacing_mut().interact_size.y = tab_height(ui);
            ui.horizontal(|ui| {
                tabs_ui(ui, width - tab_height(ui) - GAP, tabs, outbox);
                ui.spacing_mut().button_padding = Vec2::ZERO;
                let new = ui.add_sized(
                    Vec2::splat(tab_height(ui)),
                    Button::selectable(false, icons::PLUS),
                );
                bind(new, TabCommand::New, outbox);
            });
        });
    });
}

fn tab_height(ui: &Ui) -> f32 {
    style::layout(ui).strip_space() - 2.0 * RIM
}

fn tabs_ui(ui: &mut Ui, room: f32, tabs: &Sessions, outbox: &mut Outbox<'_>) {
    let tab_width = (room / tabs.count() as f32 - GAP).clamp(NARROWEST_TAB, WIDEST_TAB);
    let has_moved = has_shown_tab_moved(ui, tabs);
    ui.style_mut().always_scroll_the_only_direction = true;
    let area = ScrollArea::horizontal()
        .max_width(room)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
        .animated(false);
    area.show(ui, |ui| {
        for (place, session) in tabs.iter().enumerate() {
            let tab = Tab {
                session,
                place,
                is_shown: place == tabs.shown_place(),
            };
            let (_, rect) = ui.allocate_space(vec2(tab_width, tab_height(ui)));
            tab.ui(ui, rect, outbox);
            if tab.is_shown && has_moved {
                ui.scroll_to_rect(rect, None);
            }
        }
    });
}

/// Whether another tab is on screen than in the last frame, or the same in another place.
fn has_shown_tab_moved(ui: &Ui, tabs: &Sessions) -> bool {
    let now = Some((tabs.shown().id(), tabs.shown_place()));
    ui.data_mut(|data| {
        let last: &mut Option<(SessionId, usize)> = data.get_temp_mut_or("shown tab".into(), None);
        std::mem::replace(last, now) != now
    })
}

struct Tab<'a> {
    session: &'a Session,
    place: usize,
    is_shown: bool,
}

impl Tab<'_> {
    fn ui(&self, ui: &mut Ui, rect: Rect, outbox: &mut Outbox<'_>) {
        let tab = self.session.id();
        // A finger that drags scrolls the strip.
        let sense = if style::layout(ui).is_touch {
            Sense::click()
        } else {
            Sense::click_and_drag()
        };
        // The id goes with the session, so that a drag goes on after the tab has changed places.
        let response = ui.interact(rect, Id::new(tab), sense);
        let label = format!("Tab {}: {}", self.place + 1, self.session.marked_title());
        response
            .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.is_shown, &label));

        let has_close_button =
            self.is_shown || (response.contains_pointer() && sense.senses_drag());
        self.paint(ui, &response, has_close_button);
        let close = has_close_button.then(|| self.close_button_ui(ui, rect, outbox.table));
        if close.as_ref().is_some_and(Response::clicked) || response.middle_clicked() {
            outbox.send(TabCommand::Close(tab));
        } else if response.double_clicked() {
            outbox.send(DescribeCommand::Ask);
        } else if response.clicked() || response.drag_started() {
            outbox.send(TabCommand::ShowPlace(self.place));
        } else if let Some(place) = self.place_dragged_to(&response) {
            outbox.send(TabCommand::MoveTo { tab, place });
        }
        if !close.as_ref().is_some_and(Response::contains_pointer) {
            response.on_hover_ui(|ui| self.tooltip_ui(ui));
        }
    }

    fn place_dragged_to(&self, response: &Response) -> Option<usize> {
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.dragged())?;
        let rect = response.rect;
        let places = ((pointer.x - rect.center().x) / (rect.width() + GAP)).round() as isize;
        let place = self.place.saturating_add_signed(places);
        (place != self.place).then_some(place)
    }

    fn paint(&self, ui: &Ui, response: &Response, has_close_button: bool) {
        let visuals = ui.visuals();
        let rect = response.rect;
        let (fill, color) = if self.is_shown {
            (visuals.selection.bg_fill, visuals.strong_text_color())
        } else if response.contains_pointer() || response.has_focus() {
            (visuals.widgets.hovered.weak_bg_fill, visuals.text_color())
        } else {
            (
                visuals.widgets.inactive.weak_bg_fill,
                visuals.weak_text_color(),
            )
        };
        ui.painter().rect_filled(rect, 7, fill);

        let mut room = rect.shrink2(vec2(PADDING, 0.0));
        if has_close_button {
            room.max.x = rect.right() - rect.height();
        }
        if self.session.has_unsaved_changes() {
            let middle = room.left_center() + vec2(3.0, 0.0);
            ui.painter()
                .circle_filled(middle, 3.0, visuals.warn_fg_color);
            room.min.x += UNSAVED_DOT_SPACE;
        }
        let font = FontId::proportional(12.5);
        let mut job = LayoutJob::simple_singleline(self.session.short_title(), font, color);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let title = ui.painter().layout_job(job);
        let place = Align2::LEFT_CENTER.align_size_within_rect(title.size(), room);
        ui.painter().galley(place.min, title, color);
    }

    fn close_button_ui(&self, ui: &mut Ui, tab: Rect, table: &CommandTable) -> Response {
        let place = tab.with_min_x(tab.right() - tab.height());
        let builder = UiBuilder::new().id_salt(self.session.id()).max_rect(place);
        let button = ui
            .new_child(builder)
            .put(place, Button::new(icons::X).frame(false));
        let name = format!("Close tab {}", self.place + 1);
        if let Some(entry) = table.entry_for(&TabCommand::CloseShown) {
            explain(button.clone(), entry);
        }
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        button
    }

    fn tooltip_ui(&self, ui: &mut Ui) {
        ui.label(self.session.short_title());
        if let Some(file) = self.session.file() {
            ui.weak(file.path.display().to_string());
        }
        if self.session.has_unsaved_changes() {
            ui.weak("It has changes that are not saved to a file.");
        }
    }
}
