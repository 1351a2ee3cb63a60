//! Choosing the state that the pencil draws, from a list of named colours.

use bevy_egui::egui::{
    Atom, Button, Id, Popup, Response, RichText, ScrollArea, Stroke, StrokeKind, Ui, WidgetType,
    vec2,
};

use super::commands::EditCommand;
use super::tools::Tools;
use crate::app::base::Outbox;
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, described};

/// A longer name is cut short in the toolbar, which must keep its size.
const SHORT_NAME_LENGTH: usize = 14;

pub fn drawing_state_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let rule = scene.board.rule();
    let chosen = scene.world.resource::<Tools>().drawing_state(rule);
    let name = rule.state_name(chosen);
    let button = swatch_ui(ui, scene, chosen, &shortened(name), |button| {
        button.frame_when_inactive(true)
    });
    let tooltip = format!("The state that the pencil draws, now “{name}”");
    let button = described(button, WidgetType::ComboBox, "State to draw", &tooltip);

    Popup::menu(&button).gap(8.0).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(440.0).show(ui, |ui| {
            for state in (1..rule.states()).map(|state| state as u8) {
                let name = rule.state_name(state);
                let number = RichText::new(format!("    {state}")).small().weak();
                let row = swatch_ui(ui, scene, state, name, |button| {
                    button.selected(state == chosen).right_text(number)
                });
                let tooltip = format!("Draw cells in state {state}");
                if described(
                    row,
                    WidgetType::Button,
                    &format!("{state} {name}"),
                    &tooltip,
                )
                .clicked()
                {
                    outbox.send(EditCommand::SetDrawingState(state));
                }
            }
        });
    });
}

/// A button with a state's colour before its text.
fn swatch_ui<'a>(
    ui: &mut Ui,
    scene: &Scene<'_>,
    state: u8,
    text: &'a str,
    style: impl FnOnce(Button<'a>) -> Button<'a>,
) -> Response {
    let id = Id::new("swatch");
    let button = Button::new((Atom::custom(id, vec2(14.0, 14.0)), text)).gap(8.0);
    let shown = style(button).atom_ui(ui);
    if let Some(rect) = shown.rect(id) {
        let fill = color(scene.palette.state(scene.board.rule(), state));
        // The outline shows a swatch that is nearly the colour of the panel.
        let outline = Stroke::new(1.0, color(scene.palette.edge));
        ui.painter()
            .rect(rect, 3, fill, outline, StrokeKind::Inside);
    }
    shown.response
}

fn shortened(name: &str) -> String {
    if name.chars().count() <= SHORT_NAME_LENGTH {
        return name.to_owned();
    }
    name.chars()
        .take(SHORT_NAME_LENGTH - 1)
        .chain(['…'])
        .collect()
}
