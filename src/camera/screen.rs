//! The window's size, and the part of it that the overlay leaves to the board.

/// The window, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    pub size: [f64; 2],
    /// What the overlay covers, and a fitted pattern stays clear of.
    pub margins: Margins,
    /// The height that a keyboard on the screen has taken from `size` for the moment.
    pub keyboard: f64,
    /// Whether hexagons and triangles are shown as squares.
    pub has_only_squares: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: [1280.0, 800.0],
            margins: Margins::default(),
            keyboard: 0.0,
            has_only_squares: false,
        }
    }
}

impl Screen {
    /// Of what the overlay leaves free, once the keyboard has gone.
    pub(super) fn free_size(self) -> [f64; 2] {
        let [width, height] = self.size;
        let free_width = width - self.margins.left - self.margins.right;
        let free_height = height + self.keyboard - self.margins.top - self.margins.bottom;
        [free_width.max(1.0), free_height.max(1.0)]
    }

    /// The middle of that, measured from the window's.
    pub fn free_middle(self) -> [f64; 2] {
        let margins = self.margins;
        [
            (margins.left - margins.right) / 2.0,
            (margins.top - margins.bottom) / 2.0,
        ]
    }

    /// Whether the overlay comes near the middle of the window, as a sheet does on a phone.
    pub(super) fn is_middle_crowded(&self) -> bool {
        const SHARE: f64 = 0.38;
        let [width, height] = self.size;
        let margins = self.margins;
        margins.left.max(margins.right) > SHARE * width || margins.bottom > SHARE * height
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}
