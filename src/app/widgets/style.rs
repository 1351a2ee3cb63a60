//! Fonts, sizes and colours of the overlay. The colours are derived from the board's palette.

use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Id,
    Margin, Shadow, Stroke, Style, TextStyle, Theme, Ui, Vec2, Visuals, style, vec2,
};

use super::icons;
use crate::app::base::WindowLayout;
use crate::picture::{Palette, Rgb, mix};

pub const PANEL_PADDING: i8 = 12;
/// A finger that misses a control by less than this still works it.
pub const FINGER_REACH: f32 = 8.0;

const MAX_TAP_SECONDS: f64 = 0.8;

/// The side of an icon button for a mouse, and for a finger.
const SMALL_ICON: f32 = 30.0;
const LARGE_ICON: f32 = 40.0;
/// A bar for fingers has room for this many icons, and for this much frame and separators.
const ICONS_IN_A_BAR: f32 = 8.0;
const BAR_TRIM: f32 = 20.0;

/// Tells the widgets of this frame how the window is laid out.
pub fn set_layout(context: &Context, layout: WindowLayout) {
    context.data_mut(|data| data.insert_temp(Id::NULL, layout));
    // A finger that stays on a button asks what it does. A mouse button may be held at leisure.
    let longest_click = if layout.is_touch {
        MAX_TAP_SECONDS
    } else {
        f64::INFINITY
    };
    context.options_mut(|options| options.input_options.max_click_duration = longest_click);
}

pub fn layout(ui: &Ui) -> WindowLayout {
    let layout = ui.data(|data| data.get_temp(Id::NULL));
    layout.expect("the overlay sets the layout before it shows anything")
}

/// In the narrowest windows, icons for fingers give up some of their width.
pub fn icon_size(ui: &Ui) -> Vec2 {
    let layout = layout(ui);
    if !layout.is_for_fingers() {
        return Vec2::splat(SMALL_ICON);
    }
    let (left, right) = layout.side_sheet_space();
    let width = room_in_bar(layout.width - left - right, layout) / ICONS_IN_A_BAR;
    vec2(width.floor().clamp(SMALL_ICON, LARGE_ICON), LARGE_ICON)
}

/// How many icons for fingers fit in one bar across `ui`.
pub fn icons_across(ui: &Ui) -> usize {
    (room_in_bar(ui.max_rect().width(), layout(ui)) / icon_size(ui).x) as usize
}

fn room_in_bar(width: f32, layout: WindowLayout) -> f32 {
    width - 2.0 * layout.margin() - BAR_TRIM
}

/// The most that the content of a menu or a drop-down list can take of the window.
pub fn popup_room(ui: &Ui) -> Vec2 {
    ui.ctx().content_rect().size() - Vec2::splat(34.0)
}

pub fn color([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn filled_icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("filled".into()))
}

/// The frame of anything that floats over the board.
pub fn card(ui: &Ui, padding: i8) -> Frame {
    let visuals = ui.visuals();
    Frame::new()
        .fill(visuals.window_fill)
        .stroke(visuals.window_stroke)
        .corner_radius(12)
        .inner_margin(padding)
}

pub fn install_fonts(context: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    let files: [(&str, &'static [u8]); 4] = [
        (
            "regular",
            include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
        ),
        ("bold", crate::picture::FONT),
        ("icons", &icons::FONT),
        ("filled", &icons::fill::FONT),
    ];
    for (name, bytes) in files {
        fonts
            .font_data
            .insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    for (family, names) in [
        (FontFamily::Proportional, ["regular", "icons"]),
        (bold(0.0).family, ["bold", "icons"]),
        (filled_icons(0.0).family, ["filled", "regular"]),
    ] {
        fonts.families.insert(
            family,
            names
                .map(String::from)
                .into_iter()
                .chain(fallbacks.clone())
                .collect(),
        );
    }
    // A web page has no other until it has fetched egui's.
    let monospace = fonts.families.entry(FontFamily::Monospace).or_default();
    monospace.push("regular".to_owned());
    context.set_fonts(fonts);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.request_repaint();
}

pub fn apply(context: &Context, palette: &Palette, is_for_fingers: bool) {
    let theme = if palette.is_dark() {
        Theme::Dark
    } else {
        Theme::Light
    };
    let mut style = Style {
        visuals: visuals(palette),
        ..Style::default()
    };
    for (text_style, font) in [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, bold(16.0)),
    ] {
        style.text_styles.insert(text_style, font);
    }
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size = vec2(36.0, 26.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.tooltip_width = 300.0;
    // A scroll bar has a lane of its own, so that it covers nothing, and shows that there is more.
    style.spacing.scroll.bar_width = 6.0;
    style.spacing.scroll.floating_allocated_width = 8.0;
    style.spacing.scroll.dormant_handle_opacity = 0.4;
    style.interaction.selectable_labels = false;
    if is_for_fingers {
        style.spacing.button_padding.x = 12.0;
        style.spacing.interact_size = vec2(LARGE_ICON, 36.0);
        style.spacing.icon_width = 18.0;
        style.interaction.interact_radius = FINGER_REACH;
        context.options_mut(|options| options.input_options.max_click_dist = 10.0);
    }
    context.set_theme(theme);
    context.set_style_of(theme, style);
}

/// The colours in which a dark overlay and a light one differ.
struct Scheme {
    visuals: Visuals,
    ink: Rgb,
    paper: Rgb,
    warning: Color32,
    error: Color32,
    shadow: Color32,
    /// The share of ink in a card's outline, and of the live colour in what is selected.
    outline: f32,
    selected: f32,
}

impl Scheme {
    fn dark(palette: &Palette) -> Self {
        Self {
            visuals: Visuals::dark(),
            ink: [0xe8, 0xee, 0xf8],
            paper: mix(palette.background, [0xb0, 0xc0, 0xe8], 0.06),
            warning: Color32::from_rgb(0xff, 0xc2, 0x66),
            error: Color32::from_rgb(0xff, 0x8a, 0x8a),
            shadow: Color32::from_black_alpha(110),
            outline: 0.08,
            selected: 0.35,
        }
    }

    fn light() -> Self {
        Self {
            visuals: Visuals::light(),
            ink: [0x14, 0x1a, 0x26],
            paper: [0xff; 3],
            warning: Color32::from_rgb(0xa8, 0x5c, 0x00),
            error: Color32::from_rgb(0xc0, 0x26, 0x26),
            shadow: Color32::from_black_alpha(30),
            outline: 0.14,
            selected: 0.18,
        }
    }

    /// Paper with a share of ink in it.
    fn tone(&self, share: f32) -> Color32 {
        color(mix(self.paper, self.ink, share))
    }
}

fn visuals(palette: &Palette) -> Visuals {
    let is_dark = palette.is_dark();
    let scheme = if is_dark {
        Scheme::dark(palette)
    } else {
        Scheme::light()
    };
    let shadow = Shadow {
        offset: [0, 4],
        blur: 16,
        spread: 0,
        color: scheme.shadow,
    };
    let selected_text = if is_dark {
        palette.live(2)
    } else {
        palette.mature
    };

    let mut visuals = scheme.visuals.clone();
    visuals.window_fill = scheme.tone(0.0);
    visuals.panel_fill = scheme.tone(0.0);
    visuals.window_stroke = Stroke::new(1.0, scheme.tone(scheme.outline));
    visuals.window_shadow = shadow;
    visuals.popup_shadow = shadow;
    visuals.window_corner_radius = CornerRadius::same(12);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = if is_dark {
        color(palette.background)
    } else {
        scheme.tone(0.04)
    };
    visuals.weak_text_color = Some(scheme.tone(0.62));
    visuals.selection.bg_fill = color(mix(scheme.paper, palette.mature, scheme.selected));
    visuals.selection.stroke = Stroke::new(1.0, color(selected_text));
    visuals.hyperlink_color = color(palette.mature);
    visuals.warn_fg_color = scheme.warning;
    visuals.error_fg_color = scheme.error;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = style::HandleShape::Circle;
    // A blinking cursor would keep the window from sleeping.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, 0.0, 0.86),
        (&mut widgets.inactive, 0.07, 0.86),
        (&mut widgets.hovered, 0.13, 1.0),
        (&mut widgets.active, 0.2, 1.0),
        (&mut widgets.open, 0.13, 1.0),
    ] {
        widget.bg_fill = scheme.tone(fill + 0.05);
        widget.weak_bg_fill = scheme.tone(fill);
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.0, scheme.tone(text));
        widget.corner_radius = CornerRadius::same(7);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, scheme.tone(0.1));
    visuals
}
