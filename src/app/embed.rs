//! Petri inside another page, where there is only the board, the transport bar and a way out.

use bevy::prelude::{Event, World};
use bevy_egui::egui::{Align2, Button, RichText, Ui, WidgetType, vec2};

use super::base::{Outbox, UserCommand};
use super::widgets::{described, floating_ui, icons};

const LABEL: &str = "Open in Petri";
const MARGIN: f32 = 8.0;

/// The user wants the embedded board in a page of its own.
#[derive(Event)]
pub struct OpenWholePage;

impl UserCommand for OpenWholePage {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.trigger(Self);
        Ok(())
    }
}

pub fn open_button_ui(ui: &Ui, outbox: &mut Outbox<'_>) {
    let offset = vec2(-MARGIN, MARGIN);
    floating_ui(ui, "whole page", Align2::RIGHT_TOP, offset, |ui| {
        let text = RichText::new(format!("{LABEL}  {}", icons::ARROW_SQUARE_OUT)).size(12.0);
        let button = ui.add(Button::new(text).stroke(ui.visuals().window_stroke));
        let tooltip = "Edit and explore this board in a page of its own";
        if described(button, WidgetType::Button, LABEL, tooltip).clicked() {
            outbox.send(OpenWholePage);
        }
    });
}
