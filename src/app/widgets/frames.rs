//! What controls stand in: floating areas, bars, side panels and rows.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{
    Align, Align2, Area, FontId, Id, Label, Layout, Order, Response, RichText, ScrollArea, Sense,
    Ui, UiKind, Vec2, Widget, WidgetInfo, WidgetType, vec2,
};

use super::buttons::{bind, cross_ui};
use super::style::{self, PANEL_PADDING};
use crate::app::base::{Dock, Form, Outbox, Panel, UserCommand};

/// Something that floats over the board, `offset` from a side or corner of `ui`.
pub fn floating_ui(ui: &Ui, id: &str, anchor: Align2, offset: Vec2, content: impl FnOnce(&mut Ui)) {
    Area::new(Id::new(id))
        .constrain_to(ui.max_rect())
        .order(Order::Middle)
        .anchor(anchor, offset)
        .fade_in(false)
        .show(ui.ctx(), content);
}

/// A rounded row of icons.
pub fn bar_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    bar_frame_ui(ui, |ui| drop(ui.horizontal(content)));
}

/// A bar that goes on in a second row where it would be wider than `room`.
pub fn wrapping_bar_ui(ui: &mut Ui, room: f32, content: impl FnOnce(&mut Ui)) {
    ui.set_max_width(room);
    bar_frame_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal_wrapped(content);
    });
}

fn bar_frame_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    // Large icons have room enough around their glyphs.
    let (padding, gap) = if style::layout(ui).is_for_fingers() {
        (3, 0.0)
    } else {
        (5, 2.0)
    };
    style::card(ui, padding).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = gap;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().interact_size.y = style::icon_size(ui).y;
        content(ui);
    });
}

/// A panel at one side, as tall as its content or as the window allows, or else a sheet.
pub fn panel_ui(ui: &Ui, panel: Panel, content: impl FnOnce(&mut Ui)) {
    let side = match panel.dock {
        Dock::Left => Align2::LEFT_TOP,
        Dock::Right | Dock::Corner | Dock::Bottom => Align2::RIGHT_TOP,
    };
    let layout = style::layout(ui);
    let margin = layout.margin();
    let window = ui.max_rect().size();
    let at_side = |top: f32, bottom: f32| {
        let offset = vec2(-side.x().to_sign() * margin, top);
        let size = vec2(layout.panel_space() - margin, window.y - top - bottom);
        (side, offset, size)
    };
    let (anchor, offset, size) = match layout.form {
        Form::BottomSheet if layout.is_over_keyboard => (
            Align2::CENTER_TOP,
            vec2(0.0, margin),
            window - Vec2::splat(2.0 * margin),
        ),
        _ if layout.is_over_keyboard => at_side(margin, margin),
        Form::Desktop | Form::Embedded => at_side(layout.top_space(), layout.bottom_space()),
        Form::SideSheet => at_side(margin, layout.status_height() + margin),
        Form::BottomSheet => (
            Align2::CENTER_BOTTOM,
            vec2(0.0, -layout.bottom_space()),
            vec2(window.x, layout.bottom_panel_space()) - vec2(2.0 * margin, margin),
        ),
    };
    floating_ui(ui, panel.name, anchor, offset, |ui| {
        let mut card = style::card(ui, PANEL_PADDING);
        if layout.has_sheets() {
            // The title's row is tall already.
            card.inner_margin.top = 6;
            card.inner_margin.bottom = 8;
        }
        let inner = (size - card.total_margin().sum()).max(Vec2::ZERO);
        card.show(ui, |ui| {
            ui.set_width(inner.x);
            ui.set_max_height(inner.y);
            if layout.form == Form::BottomSheet {
                ui.set_min_height(inner.y);
            }
            content(ui);
        });
    });
}

/// The top of a panel that comes and goes: its filled icon, its name, and a cross.
pub fn closable_title_ui(
    ui: &mut Ui,
    glyph: RichText,
    title: &str,
    close: impl UserCommand + PartialEq,
    outbox: &mut Outbox<'_>,
) {
    ui.horizontal(|ui| {
        ui.label(glyph.font(style::filled_icons(17.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            panel_cross_ui(ui, close, outbox);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title = RichText::new(title).font(style::bold(15.0)).strong();
                ui.add(Label::new(title).truncate());
            });
        });
    });
}

pub fn panel_cross_ui(ui: &mut Ui, close: impl UserCommand + PartialEq, outbox: &mut Outbox<'_>) {
    let cross = cross_ui(ui);
    bind(cross.clone(), close, outbox);
    cross.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Close the panel"));
}

/// All of a panel under its title. A sheet is too short to keep any of that from scrolling.
pub fn panel_body_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    if style::layout(ui).has_sheets() {
        scrolling_ui(ui, "sheet", content);
    } else {
        content(ui);
    }
}

/// The part of a panel that scrolls, unless all does. Each `page` remembers its own place.
pub fn scrolling_ui(ui: &mut Ui, page: &str, content: impl FnOnce(&mut Ui)) {
    if ui.stack().contained_in(UiKind::ScrollArea) {
        ui.push_id(page, content);
        return;
    }
    ScrollArea::vertical()
        .id_salt(page)
        .auto_shrink([false, true])
        .show(ui, |ui| keeping_field_in_view_ui(ui, content));
}

/// Scrolls to the field that is being typed in, when a keyboard on the screen has changed the room.
fn keeping_field_in_view_ui(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    content(ui);
    let height = ui.clip_rect().height();
    let id = ui.id().with("height");
    let height_before =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0.0), height));
    if style::layout(ui).is_over_keyboard
        && height != height_before
        && let Some(focused) = ui.memory(|memory| memory.focused())
        && let Some(field) = ui.ctx().read_response(focused)
        && ui.min_rect().contains_rect(field.rect)
    {
        ui.scroll_to_rect_animation(field.rect, Some(Align::Center), ScrollAnimation::none());
    }
}

/// The content of a menu or a dialog, which scrolls where it is taller than `height`.
pub fn capped_ui(ui: &mut Ui, page: &str, height: f32, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical()
        .id_salt(page)
        .max_height(height)
        .min_scrolled_height(height)
        .show(ui, |ui| keeping_field_in_view_ui(ui, content));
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

/// A control of this size, or taller where controls are made for a finger.
pub fn sized_ui(ui: &mut Ui, size: Vec2, control: impl Widget) -> Response {
    let height = size.y.max(ui.spacing().interact_size.y);
    ui.add_sized(vec2(size.x, height), control)
}

/// A control with its name in a column to the left.
pub fn row_ui(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(64.0, 26.0), Sense::hover());
        let font = FontId::proportional(13.0);
        let color = ui.visuals().weak_text_color();
        ui.painter()
            .text(rect.left_center(), Align2::LEFT_CENTER, name, font, color);
        control(ui);
    });
}
