//! Where the camera is and how close.
//!
//! The place is a whole cell and a fraction of one. Only *differences* between places become
//! floating-point numbers, so the view is as steady at 2^120 as at the origin.

use crate::geometry::{COORDINATE_LIMIT, Point, Rect};
use crate::lattice::Lattice;

/// Screen positions are in pixels from the middle of the view, with y growing downwards.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct View {
    /// The cell under the middle of the view.
    #[serde(with = "WrittenPoint")]
    pub center: Point,
    /// Where the middle lies within that cell, from 0 up to 1.
    pub fraction: [f64; 2],
    /// The binary logarithm of the pixels to a cell.
    pub zoom: f64,
    /// It follows from the rule and the settings, so it is not saved.
    #[serde(skip)]
    pub lattice: Lattice,
}

/// Lets a view be saved without making serde part of [`Point`]'s public interface.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "Point")]
struct WrittenPoint {
    x: i128,
    y: i128,
}

impl Default for View {
    fn default() -> Self {
        Self {
            center: Point::default(),
            fraction: [0.0; 2],
            zoom: 3.0,
            lattice: Lattice::Square,
        }
    }
}

impl View {
    /// The whole universe is half a pixel wide.
    pub const MIN_ZOOM: f64 = -122.0;
    pub const MAX_ZOOM: f64 = 7.0;
    /// Fitting stops here, so that a block does not fill the screen.
    const MAX_FITTED_ZOOM: f64 = 5.0;
    /// How much of the screen a fitted rectangle takes.
    pub(super) const FITTED_SHARE: f64 = 0.9;

    /// The view that shows `rect` in its middle, with a small margin.
    pub fn fitting(rect: Rect, size_pixels: [f64; 2], lattice: Lattice) -> Self {
        let scale = lattice.scale_to_fill(rect, size_pixels) * Self::FITTED_SHARE;
        Self {
            center: clamped(rect.center()),
            fraction: [rect.width, rect.height].map(|cells| (cells % 2) as f64 / 2.0),
            zoom: scale.log2().clamp(Self::MIN_ZOOM, Self::MAX_FITTED_ZOOM),
            lattice,
        }
    }

    /// Whether a view that was read from a file is one that the camera could have had.
    pub fn is_valid(&self) -> bool {
        let is_fraction = |fraction: &f64| (0.0..1.0).contains(fraction);
        Rect::UNIVERSE.contains(self.center)
            && self.fraction.iter().all(is_fraction)
            && (Self::MIN_ZOOM..=Self::MAX_ZOOM).contains(&self.zoom)
    }

    /// Pixels to a cell.
    pub fn scale(self) -> f64 {
        self.zoom.exp2()
    }

    /// The cell under a screen position, or the nearest one in the universe.
    pub fn cell_at(self, pixels: [f64; 2]) -> Point {
        let place = self.moved(pixels);
        clamped(self.lattice.cell_at(place.center, place.fraction))
    }

    /// The lowest level of a raster whose texels are at least a pixel wide and high.
    pub fn raster_level(self) -> u8 {
        let [_, row_height] = self.lattice.picture_from_cells([0.0, 1.0]);
        (-self.zoom - row_height.min(1.0).log2()).ceil() as u8
    }

    /// A step in cells, as a step on the screen.
    pub fn pixels_across(self, cells: [f64; 2]) -> [f64; 2] {
        let step = self.lattice.picture_from_cells(cells);
        step.map(|along| along * self.scale())
    }

    /// The screen position of the middle of a cell.
    pub fn middle_of(self, cell: Point) -> [f64; 2] {
        let [corner_x, corner_y] = self.pixels_of(cell);
        let [half_x, half_y] = self.pixels_across([0.5; 2]);
        [corner_x + half_x, corner_y + half_y]
    }

    /// The screen position of a cell's top-left corner. A hexagon's is that of the slanted square
    /// with the same middle.
    pub fn pixels_of(self, corner: Point) -> [f64; 2] {
        let Point { x, y } = corner - self.center;
        let [fraction_x, fraction_y] = self.fraction;
        self.pixels_across([x as f64 - fraction_x, y as f64 - fraction_y])
    }

    /// The view whose middle is at this screen position.
    pub fn panned(self, pixels: [f64; 2]) -> Self {
        let mut view = self.moved(pixels);
        view.center = clamped(view.center);
        view
    }

    /// The view at another zoom in which the place under `pixels` has not moved.
    pub fn zoomed_at(self, pixels: [f64; 2], zoom: f64) -> Self {
        let zoom = zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        if zoom == self.zoom {
            return self;
        }
        let mut about_pointer = self.moved(pixels);
        about_pointer.zoom = zoom;
        about_pointer.panned(pixels.map(|along| -along))
    }

    /// A rectangle around the cells that a screen of this size shows, wholly or in part.
    pub fn visible(self, size_pixels: [f64; 2]) -> Rect {
        let [right, bottom] = size_pixels.map(|pixels| pixels / 2.0);
        // A corner of any other shape may reach into the next row and the next column.
        let margin = Point::new(1, 1);
        let first = self.panned([-right, -bottom]).center;
        let last = self.panned([right, bottom]).center;
        match self.lattice {
            Lattice::Square => Rect::spanning(first, last),
            _ => Rect::spanning(clamped(first - margin), clamped(last + margin)),
        }
    }

    /// Like [`Self::panned`], but it may leave the universe.
    fn moved(self, pixels: [f64; 2]) -> Self {
        let [fraction_x, fraction_y] = self.fraction;
        let step = pixels.map(|along| along / self.scale());
        let [cells_x, cells_y] = self.lattice.cells_from_picture(step);
        let x = Distance::new(fraction_x + cells_x);
        let y = Distance::new(fraction_y + cells_y);
        Self {
            center: self.center + Point::new(x.whole, y.whole),
            fraction: [x.fraction, y.fraction],
            ..self
        }
    }
}

/// A distance along one axis, in cells.
struct Distance {
    whole: i128,
    /// From 0 up to 1.
    fraction: f64,
}

impl Distance {
    /// Far enough to leave the universe from anywhere, and near enough that two moves fit an `i128`.
    const FURTHEST: f64 = (COORDINATE_LIMIT << 4) as f64;

    fn new(cells: f64) -> Self {
        let cells = cells.clamp(-Self::FURTHEST, Self::FURTHEST);
        Self {
            whole: cells.floor() as i128,
            // Just below zero, the difference would be rounded up to 1.
            fraction: (cells - cells.floor()).min(1.0_f64.next_down()),
        }
    }
}

/// The nearest cell in the universe.
fn clamped(point: Point) -> Point {
    let clamp = |coordinate: i128| coordinate.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
    Point::new(clamp(point.x), clamp(point.y))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const SCREEN: [f64; 2] = [1280.0, 800.0];

    fn places() -> impl Strategy<Value = Point> {
        let along = || -COORDINATE_LIMIT / 2..COORDINATE_LIMIT / 2;
        (along(), along()).prop_map(|(x, y)| Point::new(x, y))
    }

    fn lattices() -> impl Strategy<Value = Lattice> {
        prop::sample::select(crate::lattice::tests::LATTICES.to_vec())
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_cell_is_found_where_it_is_drawn(
            center in places(),
            zoom in 0.0..7.0,
            x in -99_i128..99,
            y in -99_i128..99,
            lattice in lattices(),
        ) {
            let view = View { center, fraction: [0.3, 0.9], zoom, lattice };
            let cell = center + Point::new(x, y);
            prop_assert_eq!(view.cell_at(view.middle_of(cell)), cell);
        }

        #[test]
        fn the_hexagon_at_a_place_is_the_nearest_and_is_visible(
            x in -640.0..640.0_f64,
            y in -400.0..400.0_f64,
        ) {
            let view = View { zoom: 5.3, lattice: Lattice::Hexagonal, ..View::default() };
            let distance = |cell: Point| {
                let [middle_x, middle_y] = view.middle_of(cell);
                (middle_x - x).hypot(middle_y - y)
            };
            let found = view.cell_at([x, y]);
            prop_assert!(view.visible([2.0 * x.abs(), 2.0 * y.abs()]).contains(found));
            for other in Rect::of_cell(found).grown(1).points() {
                prop_assert!(distance(found) <= distance(other) + 1e-9);
            }
        }

        #[test]
        fn zooming_keeps_the_place_under_the_pointer(
            center in places(),
            from in -90.0..7.0,
            to in 0.0..7.0,
        ) {
            let view = View { center, fraction: [0.37, 0.61], zoom: from, ..View::default() };
            let pointer = [311.0, -207.0];
            let drift = view.zoomed_at(pointer, to).cell_at(pointer) - view.cell_at(pointer);
            // Far out, the pointer is on a boundary between cells, and may fall to either side.
            prop_assert!(drift.x.abs().max(drift.y.abs()) <= i128::from(from < -30.0));
        }

        #[test]
        fn a_fitted_rectangle_is_visible(
            a in places(),
            b in places(),
            shrink in 0..120,
            lattice in lattices(),
        ) {
            let rect = Rect::spanning(a, a + Point::new(b.x >> shrink, b.y >> shrink));
            prop_assert!(View::fitting(rect, SCREEN, lattice).visible(SCREEN).encloses(rect));
        }
    }

    #[test]
    fn the_view_never_leaves_the_universe() {
        let view = View {
            center: Rect::UNIVERSE.last(),
            fraction: [0.5; 2],
            zoom: View::MIN_ZOOM,
            ..View::default()
        };
        assert_eq!(view.visible(SCREEN), Rect::UNIVERSE);
        assert_eq!(view.panned([-1e9, -1e9]).center, Rect::UNIVERSE.corner());
        assert_eq!(
            view.zoomed_at([1e9, 1e9], 99.0).center,
            Rect::UNIVERSE.last()
        );
    }

    #[test]
    fn a_distant_view_is_saved_exactly() {
        let view = View {
            center: Rect::UNIVERSE.last(),
            fraction: [0.25, 0.5],
            zoom: -1.5,
            ..View::default()
        };
        assert_eq!(
            serde_json::from_str::<View>(&serde_json::to_string(&view).unwrap()).unwrap(),
            view
        );
    }
}
