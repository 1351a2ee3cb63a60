//! Controls that take a value: text, or a choice.

use bevy_egui::egui::{
    AtomExt as _, Button, Color32, ComboBox, Key, Response, RichText, TextEdit, TextStyle,
    TextWrapMode, Ui, WidgetInfo, WidgetType, vec2,
};

use super::buttons::described;
use super::style;

pub fn text_field<'a>(ui: &Ui, text: &'a mut String, width: f32) -> TextEdit<'a> {
    let is_large = style::layout(ui).is_for_fingers();
    TextEdit::singleline(text)
        .margin(vec2(8.0, if is_large { 10.0 } else { 5.0 }))
        .desired_width(width)
        .char_limit(4096)
}

/// Whether the user has just pressed Enter in this field.
pub fn was_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Whether the user has just pressed Enter with no control in focus. Ask before any field is drawn,
/// since Enter takes a field's focus away.
pub fn was_enter_unclaimed(ui: &Ui) -> bool {
    let has_focus = ui.memory(|memory| memory.focused().is_some());
    !has_focus && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Whether the user has just pressed Esc in this field.
pub fn was_cancelled(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Escape))
}

/// A dialog's field, which has the keyboard unless something else does. Says whether Enter was pressed.
pub fn dialog_field_ui(ui: &mut Ui, text: &mut String, name: &str, hint: &'static str) -> bool {
    let field = ui.add(text_field(ui, text, ui.available_width()).hint_text(hint));
    let entered = was_entered(&field);
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    described(field, WidgetType::TextEdit, name, hint);
    entered
}

/// Gives a field the keys when it appears, so that what is typed next does not act as shortcuts.
pub fn focus_on_appearing(ui: &Ui, field: &Response) {
    // A click that is still under way would take the focus back.
    if ui.input(|input| input.pointer.any_click()) {
        return;
    }
    let pass = ui.ctx().cumulative_pass_nr();
    let key = field.id.with("last shown");
    let last_shown: Option<u64> = ui.data(|data| data.get_temp(key));
    ui.data_mut(|data| data.insert_temp(key, pass));
    // A keyboard on the screen would cover what the field is about.
    if last_shown.is_none_or(|last| last + 3 < pass) && !style::layout(ui).is_touch {
        field.request_focus();
    }
}

/// One line of a drop-down list.
pub struct Choice<T> {
    value: T,
    label: &'static str,
    detail: &'static str,
}

impl<T> Choice<T> {
    pub fn value(&self) -> &T {
        &self.value
    }

    pub const fn new(value: T, label: &'static str, detail: &'static str) -> Self {
        Self {
            value,
            label,
            detail,
        }
    }
}

/// A drop-down list that fills its row. Gives the choice, when one is made.
pub fn choice_ui<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    present: T,
    choices: &[Choice<T>],
) -> Option<T> {
    let shown = choices.iter().find(|choice| choice.value == present);
    let list = ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .height(list_height(ui))
        .truncate()
        .selected_text(shown.map_or("Custom", |choice| choice.label));
    let mut chosen = None;
    let list = list.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for choice in choices {
            if choice_row_ui(ui, choice, choice.value == present).clicked() {
                chosen = Some(choice.value);
            }
        }
    });
    described(list.response, WidgetType::ComboBox, name, name);
    chosen
}

/// The height beyond which a drop-down list scrolls.
pub fn list_height(ui: &Ui) -> f32 {
    style::popup_room(ui).y.min(420.0)
}

/// A line of a drop-down list, with a detail at its right. That is cut short where the window is.
pub fn list_line_ui(ui: &mut Ui, label: &str, detail: &str, is_present: bool) -> Response {
    let font = TextStyle::Button.resolve(ui.style());
    let laid_out = ui
        .painter()
        .layout_no_wrap(label.to_owned(), font, Color32::PLACEHOLDER);
    let room = style::popup_room(ui).x - laid_out.size().x - 16.0;
    let detail = RichText::new(format!("    {detail}")).small().weak();
    let button = Button::selectable(is_present, label)
        .right_text(detail.atom_max_width(room.max(0.0)))
        .wrap_mode(TextWrapMode::Extend);
    ui.add(button)
}

fn choice_row_ui<T>(ui: &mut Ui, choice: &Choice<T>, is_present: bool) -> Response {
    let response = list_line_ui(ui, choice.label, choice.detail, is_present);
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_present, choice.label));
    response
}
