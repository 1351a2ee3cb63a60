//! The parts that the features' panels are made of.

mod buttons;
mod cell_shapes;
mod fields;
mod frames;
pub mod icons;
mod lists;
mod numbers;
mod patterns;
mod registry;
mod scene;
pub mod style;
#[cfg(browser)]
mod text_fields;

pub use self::buttons::{
    bind, button_ui, cross_ui, described, dialog_buttons_ui, explain, icon, icon_ui, primary,
    toggle_ui,
};
pub use self::cell_shapes::{corners_of_cell, paint_outline, paint_shaped_block};
pub use self::fields::{
    Choice, choice_ui, dialog_field_ui, focus_on_appearing, list_height, list_line_ui, text_field,
    was_cancelled, was_enter_unclaimed, was_entered,
};
pub use self::frames::{
    bar_ui, capped_ui, closable_title_ui, floating_ui, heading_ui, panel_body_ui, panel_cross_ui,
    panel_ui, row_ui, scrolling_ui, sized_ui, wrapping_bar_ui,
};
pub use self::lists::{ListRow, row_action_ui};
pub use self::numbers::{NumberField, side_ui, slider_ui};
pub use self::patterns::{
    ghost_color, paint_icon, paint_pattern, paint_preview, paint_thumbnail, paint_thumbnail_of,
};
pub use self::registry::{AddUi, FeatureUis, Layer};
pub use self::scene::Scene;
#[cfg(browser)]
pub use self::text_fields::is_text_field_at;

use crate::board::grouped;

/// A count in full, or as a power of ten where that would not fit.
pub fn compact(number: impl std::fmt::Display) -> String {
    let text = number.to_string();
    let (sign, digits) = match text.strip_prefix('-') {
        Some(digits) => ("-", digits),
        None => ("", text.as_str()),
    };
    if digits.len() <= 15 {
        return grouped(&text);
    }
    format!(
        "{sign}{}.{}e{}",
        &digits[..1],
        &digits[1..4],
        digits.len() - 1
    )
}
