//! A keyboard on the screen. It takes its room from the window, which must not be mistaken for the
//! window's having become a small one.

use bevy::prelude::*;

use super::settings::Settings;

/// No keyboard is lower than this, and no browser's bar that comes and goes is as high.
const MIN_HEIGHT: f64 = 120.0;

#[derive(Resource, Default)]
pub struct ScreenKeyboard {
    /// Whether a text field has the keys.
    pub is_typing: bool,
    /// In points, or 0 if there is none.
    pub(super) height: f64,
    /// The window's size when there was last no keyboard.
    size_without: [f64; 2],
}

impl ScreenKeyboard {
    /// A touch screen that loses height, and no width, while the user types has a keyboard on it.
    pub(super) fn notice(&mut self, size: [f64; 2], settings: &Settings) {
        let [width, height] = size;
        let [width_without, height_without] = self.size_without;
        let may_be_there = settings.is_touch && (self.is_typing || self.height > 0.0);
        if !may_be_there || width != width_without || height >= height_without {
            self.size_without = size;
        }
        let lost = self.size_without[1] - height;
        self.height = if lost >= MIN_HEIGHT { lost } else { 0.0 };
    }
}
