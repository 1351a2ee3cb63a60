//! The card around a dialog.

use std::any::Any;

use bevy_egui::egui::{Align2, Id, Modal, Ui, vec2};

use crate::app::base::{CloseDialog, Form, OpenDialog, Outbox};
use crate::app::widgets::{capped_ui, style};

/// What a small window's dialog needs for its heading and its buttons.
const HEADING_AND_BUTTONS: f32 = 80.0;

pub fn dialog_ui(ui: &Ui, dialog: &mut OpenDialog, outbox: &mut Outbox<'_>) {
    let Some(dialog) = dialog.any_mut() else {
        return;
    };
    // Each kind of dialog has an id of its own, under which egui remembers its size.
    let kind: &dyn Any = dialog;
    let id = Id::new(kind.type_id());
    let layout = style::layout(ui);
    let modal = if layout.form == Form::Desktop && !layout.is_over_keyboard {
        let room = ui.max_rect().size() - vec2(80.0, 170.0);
        let modal = Modal::new(id).frame(style::card(ui, 20));
        modal.show(ui.ctx(), |ui| {
            ui.set_width(dialog.width(room));
            ui.spacing_mut().item_spacing.y = 10.0;
            dialog.ui(ui, room, outbox);
        })
    } else {
        let card = style::card(ui, 14);
        let margin = layout.margin();
        let within_margins = ui.ctx().content_rect().shrink(margin);
        let most = within_margins.size() - card.total_margin().sum();
        let room = most - vec2(0.0, HEADING_AND_BUTTONS);
        // At the top, a keyboard on the screen does not cover it.
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, margin));
        Modal::new(id).area(area).frame(card).show(ui.ctx(), |ui| {
            ui.set_width(dialog.width(room).min(room.x));
            ui.spacing_mut().item_spacing.y = 10.0;
            capped_ui(ui, "dialog", most.y, |ui| dialog.ui(ui, room, outbox));
        })
    };
    if modal.should_close() && !dialog.holds_typing() {
        outbox.send(CloseDialog);
    }
}
