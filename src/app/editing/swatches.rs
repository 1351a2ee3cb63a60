//! Choosing the state that the pencil draws, from a list of named colours.

use bevy_egui::egui::{
    Atom, Button, Id, Popup, Response, RichText, Stroke, StrokeKind, Ui, Vec2, WidgetType, vec2,
};

use super::commands::EditCommand;
use super::tools::Tools;
use crate::app::base::Outbox;
use crate::app::widgets::style::{self, color};
use crate::app::widgets::{Scene, capped_ui, described};

/// A longer name is cut short in the toolbar, which must keep its size.
const SHORT_NAME_LENGTH: usize = 14;

pub fn drawing_state_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let rule = scene.board.rule();
    let chosen = scene.world.resource::<Tools>().drawing_state(rule);
    let name = rule.state_name(chosen);
    // A bar for fingers has room only for the colour.
    let (text, size) = if style::layout(ui).is_for_fingers() {
        (None, style::icon_size(ui))
    } else {
        (Some(shortened(name)), Vec2::ZERO)
    };
    let button = swatch_ui(ui, scene, chosen, text.as_deref(), |button| {
        button.frame_when_inactive(true).min_size(size)
    });
    let tooltip = format!("The state that the pencil draws, now “{name}”");
    let button = described(button, WidgetType::ComboBox, "State to draw", &tooltip);

    Popup::menu(&button).gap(8.0).show(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = (style::popup_room(ui).y - button.rect.bottom()).min(440.0);
        capped_ui(ui, "states", height, |ui| {
            for state in (1..rule.states()).map(|state| state as u8) {
                let name = rule.state_name(state);
                let number = RichText::new(format!("    {state}")).small().weak();
                let row = swatch_ui(ui, scene, state, Some(name), |button| {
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
    text: Option<&'a str>,
    style: impl FnOnce(Button<'a>) -> Button<'a>,
) -> Response {
    let id = Id::new("swatch");
    let swatch = Atom::custom(id, vec2(14.0, 14.0));
    let button = match text {
        Some(text) => Button::new((swatch, text)).gap(8.0),
        None => Button::new((Atom::grow(), swatch, Atom::grow())).gap(0.0),
    };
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
