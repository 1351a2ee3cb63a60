//! What the sender of a link was looking at, in a form that suits any size of screen.

use std::fmt;

use crate::geometry::Point;
use crate::picture::View;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SharedView {
    /// Its middle is that of the part of the window that no panel covered.
    pub view: View,
    /// Of that part, in points.
    pub size: [f64; 2],
}

impl SharedView {
    /// Zoomed out, if it has to be, to show on a smaller screen all that the sender saw.
    pub fn for_size(self, size: [f64; 2]) -> View {
        let [width, height] = size;
        let [sent_width, sent_height] = self.size;
        let scale = (width / sent_width).min(height / sent_height).min(1.0);
        self.view.zoomed_at([0.0; 2], self.view.zoom + scale.log2())
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split(',').collect();
        let [x, y, fraction_x, fraction_y, zoom, width, height] = parts[..] else {
            return None;
        };
        let view = View {
            center: Point::new(x.parse().ok()?, y.parse().ok()?),
            fraction: [fraction_x.parse().ok()?, fraction_y.parse().ok()?],
            zoom: zoom.parse().ok()?,
            ..View::default()
        };
        let size: [u16; 2] = [width.parse().ok()?, height.parse().ok()?];
        let is_valid = view.is_valid() && !size.contains(&0);
        is_valid.then_some(Self {
            view,
            size: size.map(f64::from),
        })
    }
}

impl fmt::Display for SharedView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding down keeps a fraction below 1.
        let short = |number: f64| (number * 1000.0).floor() / 1000.0;
        let Point { x, y } = self.view.center;
        let [fraction_x, fraction_y] = self.view.fraction.map(short);
        let zoom = short(self.view.zoom);
        let [width, height] = self.size.map(|points| (points.round() as u16).max(1));
        write!(
            f,
            "{x},{y},{fraction_x},{fraction_y},{zoom},{width},{height}"
        )
    }
}
