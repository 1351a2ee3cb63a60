//! Where the user can type. A web page must know that before egui has seen a tap, since an iPhone
//! shows its keyboard only while the tap is being handled.

use bevy_egui::egui::{Context, Pos2, Response, WidgetRect};

/// The last of egui's passes in which a widget was a text field. Its id may be another's later.
#[derive(Clone, Copy, PartialEq)]
struct TextFieldInPass(u64);

pub(super) fn note_text_field(field: &Response) {
    let mark = TextFieldInPass(field.ctx.cumulative_pass_nr());
    field.ctx.data_mut(|data| data.insert_temp(field.id, mark));
}

/// Whether a tap here would go to a text field, as the last pass laid them out.
pub fn is_text_field_at(context: &Context, place: Pos2) -> bool {
    let controls = controls_near(context, place);
    let last_pass = TextFieldInPass(context.cumulative_pass_nr().saturating_sub(1));
    let is_field =
        |control: &&WidgetRect| context.data(|data| data.get_temp(control.id)) == Some(last_pass);
    let under_finger = controls
        .iter()
        .rfind(|control| control.interact_rect.contains(place));

    // A tap just beside a field goes to it too, if only the panel around the field is there.
    controls.iter().filter(is_field).any(|field| {
        under_finger.is_none_or(|control| control.interact_rect.contains_rect(field.interact_rect))
    })
}

/// What can be clicked within a finger's reach, in the top layer there, from back to front.
fn controls_near(context: &Context, place: Pos2) -> Vec<WidgetRect> {
    let Some(layer) = context.layer_id_at(place) else {
        return Vec::new();
    };
    let reach = context.global_style().interaction.interact_radius;
    context.viewport(|viewport| {
        let widgets = viewport.prev_pass.widgets.get_layer(layer);
        widgets
            .filter(|widget| widget.enabled && widget.sense.senses_click())
            .filter(|widget| widget.interact_rect.is_positive())
            .filter(|widget| widget.interact_rect.distance_to_pos(place) <= reach)
            .copied()
            .collect()
    })
}
