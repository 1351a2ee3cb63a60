//! Controls for a number: a field to type or drag it in, and a slider.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{
    DragValue, Response, Sense, Slider, Ui, UiKind, WidgetType, remap_clamp, vec2,
};

use super::buttons::described;
use super::frames::sized_ui;
use super::style;
use crate::app::base::{Outbox, Refusal, typed_count};
use crate::board::grouped;

/// A whole number from 1 up, which takes effect when the user has finished typing it.
pub struct NumberField<'a> {
    pub name: &'a str,
    pub tooltip: &'a str,
    /// Words that stand before the number.
    pub prefix: &'a str,
    pub most: u32,
    pub width: f32,
}

impl NumberField<'_> {
    /// What is typed and cannot be used is refused with the reason.
    pub fn ui(&self, ui: &mut Ui, number: &mut u32, outbox: &mut Outbox<'_>) -> Response {
        let refused = Cell::new(None);
        let parse = |text: &str| {
            let typed = typed_count(text).ok();
            let usable = typed.filter(|typed| (1..=self.most.into()).contains(typed));
            refused.set(usable.is_none().then(|| text.trim().to_owned()));
            usable.map(|typed| typed as f64)
        };
        let field = DragValue::new(number)
            .range(1..=self.most)
            .speed((f64::from(self.most) / 1000.0).min(1.0))
            .max_decimals(0)
            .prefix(self.prefix)
            .custom_parser(parse)
            .update_while_editing(false);
        let field = sized_ui(ui, vec2(self.width, 26.0), field);
        if let Some(text) = refused.take() {
            let (name, most) = (self.name, grouped(self.most));
            outbox.send(Refusal(format!(
                "{name} must be a whole number from 1 to {most}, which “{text}” is not."
            )));
        }
        if !field.has_focus() && swipe_guard_ui(ui, &field).is_some_and(|guard| guard.clicked()) {
            field.request_focus();
        }
        described(field, WidgetType::DragValue, self.name, self.tooltip)
    }
}

/// The length of a side. Says whether it changed.
pub fn side_ui(
    ui: &mut Ui,
    cells: &mut u32,
    most: u32,
    name: &str,
    outbox: &mut Outbox<'_>,
) -> bool {
    let field = NumberField {
        name,
        tooltip: &format!("{name} in cells; drag or type"),
        prefix: "",
        most,
        width: 75.0,
    };
    field.ui(ui, cells, outbox).changed()
}

/// A slider for whole numbers, with a handle smaller than a button and no number.
pub fn slider_ui<N: Numeric>(
    ui: &mut Ui,
    width: f32,
    value: &mut N,
    range: RangeInclusive<N>,
) -> Response {
    let spacing = ui.spacing().clone();
    ui.spacing_mut().slider_width = width;
    let is_large = style::layout(ui).is_for_fingers();
    ui.spacing_mut().interact_size.y = if is_large { 24.0 } else { 16.0 };
    let numbers = range.start().to_f64()..=range.end().to_f64();
    let slider = Slider::new(value, range).step_by(1.0);
    let mut slider = ui.add(slider.show_value(false).smart_aim(false));
    *ui.spacing_mut() = spacing;

    let tap = swipe_guard_ui(ui, &slider).filter(Response::clicked);
    if let Some(place) = tap.and_then(|tap| tap.interact_pointer_pos()) {
        let track = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
        let track = f64::from(track.min)..=f64::from(track.max);
        *value = N::from_f64(remap_clamp(f64::from(place.x), track, numbers).round());
        slider.mark_changed();
    }
    slider
}

/// Covers a control that can be dragged, where a finger may be meaning to scroll past it. A swipe up
/// or down scrolls, one sideways is handed to the control, and a tap is left to the caller.
fn swipe_guard_ui(ui: &Ui, control: &Response) -> Option<Response> {
    if !style::layout(ui).is_touch || !ui.stack().contained_in(UiKind::ScrollArea) {
        return None;
    }
    let id = control.id.with("swipe guard");
    let guard = ui.interact(control.rect, id, Sense::CLICK | Sense::DRAG);
    let way = guard.total_drag_delta().unwrap_or_default();
    if guard.drag_started() && way.x.abs() > way.y.abs() {
        ui.ctx().set_dragged_id(control.id);
    } else if guard.dragged() {
        let scroll = vec2(0.0, guard.drag_delta().y);
        ui.scroll_with_delta_animation(scroll, ScrollAnimation::none());
    }
    Some(guard)
}
