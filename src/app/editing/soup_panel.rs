//! The controls for a soup's recipe.

use bevy_egui::egui::{Button, RichText, Slider, Ui, WidgetType, vec2};

use super::commands::EditCommand;
use crate::app::base::Outbox;
use crate::app::widgets::{
    Choice, bind, choice_ui, described, icon, icons, primary, row_ui, side_ui, sized_ui, slider_ui,
    style, text_field, was_entered,
};
use crate::board::{MAX_SOUP_SIDE, Soup, Symmetry, SymmetryGroup};

const PLAIN_SYMMETRIES: [Choice<Symmetry>; 4] = [
    Choice::new(Symmetry::None, "None", ""),
    Choice::new(Symmetry::Mirror, "Mirror", "left and right"),
    Choice::new(
        Symmetry::Rotation,
        "Rotation",
        "a half turn, or a quarter if square",
    ),
    Choice::new(Symmetry::Both, "Both", "mirror and rotation"),
];

#[derive(Default)]
pub struct SoupPanel {
    typed_seed: String,
}

impl SoupPanel {
    pub fn ui(&mut self, ui: &mut Ui, before: Soup, outbox: &mut Outbox<'_>) {
        // A click on a button ends the typing of a size, and the new size must come first.
        let mut buttons = Outbox {
            table: outbox.table,
            commands: Vec::new(),
        };
        let mut soup = before;
        ui.horizontal(|ui| buttons_ui(ui, &mut buttons));
        row_ui(ui, "Size", |ui| {
            side_ui(ui, &mut soup.width, MAX_SOUP_SIDE, "Soup width");
            ui.weak("×");
            side_ui(ui, &mut soup.height, MAX_SOUP_SIDE, "Soup height");
        });
        row_ui(ui, "Density", |ui| density_ui(ui, &mut soup.density));
        row_ui(ui, "Symmetry", |ui| {
            if let Some(symmetry) = choice_ui(ui, "Symmetry", soup.symmetry, &symmetries()) {
                soup.symmetry = symmetry;
            }
        });
        row_ui(ui, "Seed", |ui| {
            self.seed_ui(ui, &mut soup.seed, &mut buttons)
        });

        if soup != before {
            outbox.send(EditCommand::SetSoup(soup));
        }
        outbox.commands.append(&mut buttons.commands);
    }

    fn seed_ui(&mut self, ui: &mut Ui, seed: &mut u64, outbox: &mut Outbox<'_>) {
        let button_width = style::icon_size(ui).x;
        let is_wrong = self.typed_seed.trim().parse::<u64>().is_err();
        let color = is_wrong.then_some(ui.visuals().error_fg_color);
        let field = ui.add(
            text_field(
                ui,
                &mut self.typed_seed,
                ui.available_width() - button_width - 6.0,
            )
            .text_color_opt(color),
        );
        let tooltip =
            "The same seed always gives the same soup; type a whole number and press Enter";
        let field = described(field, WidgetType::TextEdit, "Seed", tooltip);
        match self.typed_seed.trim().parse() {
            Ok(typed) if field.changed() => *seed = typed,
            _ if !field.has_focus() => self.typed_seed = seed.to_string(),
            _ => {}
        }

        ui.spacing_mut().button_padding.x = 6.0;
        let repeat = ui.add(
            icon(ui, icons::REPEAT)
                .frame_when_inactive(true)
                .min_size(vec2(button_width, 26.0)),
        );
        let repeat = described(
            repeat,
            WidgetType::Button,
            "Repeat soup",
            "Make the soup with this seed again",
        );
        if repeat.clicked() || was_entered(&field) {
            outbox.send(EditCommand::RepeatSoup);
        }
    }
}

/// The plain ones, and then Catagolue's.
fn symmetries() -> Vec<Choice<Symmetry>> {
    let mut choices = Vec::from(PLAIN_SYMMETRIES);
    for group in SymmetryGroup::ALL {
        let symmetry = Symmetry::Group(group);
        choices.push(Choice::new(symmetry, group.name(), group.meaning()));
    }
    choices
}

fn buttons_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    let text = RichText::new(format!("{}  Randomize", icons::DICE_FIVE)).font(style::bold(13.0));
    let size = vec2(ui.available_width() - 82.0, 30.0);
    let randomize = sized_ui(ui, size, primary(ui, text));
    bind(randomize, EditCommand::Randomize, outbox);
    let clear = sized_ui(ui, vec2(76.0, 30.0), Button::new("Clear"));
    bind(clear, EditCommand::Clear, outbox);
}

fn density_ui(ui: &mut Ui, density: &mut f64) {
    let mut percent = (*density * 100.0).round();
    let slider = Slider::new(&mut percent, 1.0..=99.0).step_by(1.0);
    let slider = slider_ui(ui, ui.available_width() - 42.0, slider);
    if described(
        slider,
        WidgetType::Slider,
        "Density",
        "The share of cells that start alive",
    )
    .changed()
    {
        *density = percent / 100.0;
    }
    ui.label(format!("{percent}%"));
}
