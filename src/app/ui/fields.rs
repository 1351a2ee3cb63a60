//! Controls that take a value: text, a size, a choice, a slider.

use bevy_egui::egui::{
    Button, ComboBox, DragValue, Key, Response, RichText, Slider, TextEdit, TextWrapMode, Ui,
    WidgetInfo, WidgetType, vec2,
};

use super::widgets::described;

pub fn text_field(text: &mut String, width: f32) -> TextEdit<'_> {
    TextEdit::singleline(text)
        .margin(vec2(8.0, 5.0))
        .desired_width(width)
        .char_limit(4096)
}

/// Whether the user has just pressed Enter in this field.
pub fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// A number that takes effect when the user has finished typing it.
pub fn side_ui(ui: &mut Ui, cells: &mut u32, most: u32, name: &str) -> bool {
    let field = ui.add_sized(
        vec2(75.0, 26.0),
        DragValue::new(cells)
            .range(1..=most)
            .update_while_editing(false),
    );
    described(
        field,
        WidgetType::DragValue,
        name,
        &format!("{name} in cells; drag or type"),
    )
    .changed()
}

/// A drop-down list that fills its row. Gives the choice, when one is made.
pub fn choice_ui<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    present: T,
    choices: &[(T, &str, &str)],
) -> Option<T> {
    let mut chosen = None;
    let list = ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .height(420.0)
        .truncate()
        .selected_text(shown)
        .show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for &(value, label, detail) in choices {
                let button = ui.add(
                    Button::selectable(value == present, label)
                        .right_text(RichText::new(format!("    {detail}")).small().weak())
                        .wrap_mode(TextWrapMode::Extend),
                );
                button.widget_info(|| {
                    WidgetInfo::selected(WidgetType::Button, true, value == present, label)
                });
                chosen = chosen.or(button.clicked().then_some(value));
            }
        });
    described(list.response, WidgetType::ComboBox, name, name);
    chosen
}

pub fn label_in<T: PartialEq>(choices: &[(T, &'static str, &str)], value: T) -> &'static str {
    choices
        .iter()
        .find(|choice| choice.0 == value)
        .map_or("", |choice| choice.1)
}

/// A slider with a handle smaller than a button, and no number.
pub fn slider_ui(ui: &mut Ui, width: f32, slider: Slider<'_>) -> Response {
    let spacing = ui.spacing().clone();
    (
        ui.spacing_mut().slider_width,
        ui.spacing_mut().interact_size.y,
    ) = (width, 16.0);
    let response = ui.add(slider.show_value(false).smart_aim(false));
    *ui.spacing_mut() = spacing;
    response
}
