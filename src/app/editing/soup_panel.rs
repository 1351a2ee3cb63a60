//! The controls for a soup's recipe.

use bevy_egui::egui::{Button, RichText, Ui, WidgetType, vec2};

use super::commands::EditCommand;
use super::soup::TypedSeed;
use crate::app::base::Outbox;
use crate::app::widgets::{
    Choice, Scene, bind, choice_ui, described, icon, icons, primary, row_ui, side_ui, sized_ui,
    slider_ui, style, text_field, was_cancelled, was_entered,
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

pub fn soup_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let mut soup = scene.settings.soup;
    ui.horizontal(|ui| buttons_ui(ui, outbox));
    row_ui(ui, "Size", |ui| {
        side_ui(ui, &mut soup.width, MAX_SOUP_SIDE, "Soup width", outbox);
        ui.weak("×");
        side_ui(ui, &mut soup.height, MAX_SOUP_SIDE, "Soup height", outbox);
    });
    row_ui(ui, "Density", |ui| density_ui(ui, &mut soup.density));
    row_ui(ui, "Seed", |ui| seed_ui(ui, scene, outbox));
    if soup != scene.settings.soup {
        outbox.send_first(EditCommand::SetSoup(soup));
    }
}

pub fn symmetry_ui(ui: &mut Ui, soup: Soup, outbox: &mut Outbox<'_>) {
    row_ui(ui, "Symmetry", |ui| {
        if let Some(symmetry) = choice_ui(ui, "Symmetry", soup.symmetry, &symmetries()) {
            outbox.send(EditCommand::SetSoup(Soup { symmetry, ..soup }));
        }
    });
}

fn seed_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let typed = scene.world.resource::<TypedSeed>();
    let mut text = match &typed.0 {
        Some(text) => text.clone(),
        None => scene.settings.soup.seed.to_string(),
    };
    let button_width = style::icon_size(ui).x;
    let width = ui.available_width() - button_width - 6.0;
    let color = typed.seed().is_err().then_some(ui.visuals().error_fg_color);
    let field = text_field(ui, &mut text, width).hint_text("Any");
    let field = ui.add(field.text_color_opt(color));
    let tooltip =
        "The same seed always gives the same soup. The next soup has the one that you type";
    let field = described(field, WidgetType::TextEdit, "Seed", tooltip);
    if field.changed() {
        outbox.send_first(EditCommand::TypeSeed(Some(text)));
    } else if was_cancelled(&field) {
        outbox.send(EditCommand::TypeSeed(None));
    }

    ui.spacing_mut().button_padding.x = 6.0;
    let repeat = icon(ui, icons::REPEAT)
        .frame_when_inactive(true)
        .min_size(vec2(button_width, 26.0));
    let tooltip = "Make the soup with this seed again";
    let repeat = described(ui.add(repeat), WidgetType::Button, "Repeat soup", tooltip);
    if repeat.clicked() || was_entered(&field) {
        outbox.send(EditCommand::RepeatSoup);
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
    let slider = slider_ui(ui, ui.available_width() - 42.0, &mut percent, 1.0..=99.0);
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
