//! Where the user is looking, and the motions that change it over several frames.

mod screen;

pub use self::screen::{Margins, Screen};
use crate::analysis::Motion;
use crate::board::Board;
use crate::geometry::{Point, Rect};
use crate::link::SharedView;
use crate::picture::View;

/// The share of the remaining way that a motion leaves after one second.
const EASING: f64 = 1e-7;

/// A zoom that is this near its goal has arrived.
const ZOOM_TOLERANCE: f64 = 0.002;

/// Fitting shows the whole of a grid up to this size, and otherwise the pattern.
const MAX_GRID_TO_SHOW: i128 = 4096;

#[derive(Default)]
pub struct Camera {
    pub view: View,
    pub screen: Screen,
    pub tracking: Tracking,
    /// The cell that the user last went to, until they jump elsewhere.
    pub sought: Option<Point>,
    zooming: Option<Zooming>,
    is_moving: bool,
}

#[derive(Clone, Copy)]
struct Zooming {
    /// The point that stays in place, measured from the middle.
    about: [f64; 2],
    goal: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tracking {
    #[default]
    Still,
    Fitted,
    /// The view moves only as far as it must to keep the pattern clear of the overlay.
    InView,
    Following(Course),
    /// The pattern's script has the camera.
    Directed,
}

/// Where a spaceship was at some generation, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub place: Point,
    pub generation: u128,
    pub motion: Motion,
}

impl Course {
    /// Its place at another generation: a cell, and the part of a period's travel beyond it.
    pub fn at(self, generation: u128) -> Option<(Point, [f64; 2])> {
        let elapsed = generation.checked_signed_diff(self.generation)?;
        let period = i128::from(self.motion.period);
        let periods = elapsed.div_euclid(period);
        let part = elapsed.rem_euclid(period) as f64 / period as f64;

        let Point { x, y } = self.motion.displacement;
        let along = |start: i128, step: i128| periods.checked_mul(step)?.checked_add(start);
        let place = Point::new(along(self.place.x, x)?, along(self.place.y, y)?);
        let beyond = [x as f64 * part, y as f64 * part];
        Rect::UNIVERSE.contains(place).then_some((place, beyond))
    }
}

impl Camera {
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// The cells on screen, wholly or in part.
    pub fn visible(&self) -> Rect {
        self.view.visible(self.screen.size)
    }

    pub fn jump_to(&mut self, view: View) {
        self.view = view;
        self.zooming = None;
        self.sought = None;
        if self.tracking == Tracking::Directed {
            self.tracking = Tracking::Still;
        }
    }

    /// Brings a cell to the middle of what the overlay leaves free.
    pub fn look_at(&mut self, cell: Point) {
        self.jump_to(self.clear_of_overlay(View {
            center: cell,
            fraction: [0.5; 2],
            ..self.view
        }));
        self.tracking = Tracking::Still;
        self.sought = Some(cell);
    }

    /// Takes a view, with its middle in the middle of what the overlay leaves free.
    pub fn center_on(&mut self, view: View) {
        self.view = self.clear_of_overlay(view);
    }

    pub fn fit_to(&mut self, rect: Rect) {
        // A bar for the rectangle needs some room too.
        self.jump_to(self.fitting(rect.grown(1 + rect.height / 10)));
        self.tracking = Tracking::Still;
    }

    /// Moves and zooms out, if some of the rectangle is off screen or behind the overlay.
    pub fn bring_into_view(&mut self, rect: Rect) {
        let (middle, size) = (self.screen.free_middle(), self.screen.free_size());
        let is_in_view = |cell: Point| {
            let place = self.view.middle_of(cell);
            (0..2).all(|axis| (place[axis] - middle[axis]).abs() <= size[axis] / 2.0)
        };
        if !is_in_view(rect.corner()) || !is_in_view(rect.last()) {
            self.fit_no_closer(rect, self.view.zoom);
        }
    }

    /// Like [`Self::fit_to`], but zooms in no further than `max_zoom`.
    pub fn fit_no_closer(&mut self, rect: Rect, max_zoom: f64) {
        self.fit_to(rect);
        self.view.zoom = self.view.zoom.min(max_zoom);
        self.look_at(rect.center());
        self.sought = None;
    }

    pub fn pan(&mut self, points: [f64; 2]) {
        self.view = self.view.panned(points);
        self.tracking = Tracking::Still;
    }

    /// Zooms in at once, and carries the place under one point to another. Both are measured from
    /// the middle.
    pub fn pinch(&mut self, from: [f64; 2], to: [f64; 2], doublings: f64) {
        self.zooming = None;
        self.view = self.view.zoomed_at(from, self.view.zoom + doublings);
        self.pan([from[0] - to[0], from[1] - to[1]]);
    }

    /// Keeps the same place in the middle of what is free, as the margins at the sides and the
    /// bottom are about to change.
    pub fn make_way_for(&mut self, margins: Margins) {
        let before = self.screen.margins;
        let x = (margins.right - before.right) - (margins.left - before.left);
        let y = margins.bottom - before.bottom;
        if x != 0.0 || y != 0.0 {
            self.view = self.view.panned([x / 2.0, y / 2.0]);
        }
    }

    /// Zooms in by a number of doublings, smoothly, about a point measured from the middle.
    pub fn zoom(&mut self, about: [f64; 2], doublings: f64) {
        let from = self.zooming.map_or(self.view.zoom, |zooming| zooming.goal);
        let goal = (from + doublings).clamp(View::MIN_ZOOM, View::MAX_ZOOM);
        self.zooming = Some(Zooming { about, goal });
        if matches!(self.tracking, Tracking::Fitted | Tracking::Directed) {
            self.tracking = Tracking::Still;
        }
    }

    /// Zooms in smoothly, to `goal` or as little as `least` if the cells in view then still fit. They
    /// end in the middle of what the overlay leaves free; or if they cannot fit, some of them do.
    pub fn zoom_in_on_cells(&mut self, board: &Board, least: f64, goal: f64) {
        let free = self.screen.free_size();
        let free_middle = self.screen.free_middle();
        let middle = self.view.panned(free_middle);
        let in_view = board.pattern().cropped(middle.visible(free));
        let mut focus = middle.center;
        let mut goal = goal;
        if let Some(bounds) = in_view.bounds() {
            let fitting = View::fitting(bounds.grown(1), free, self.view.lattice).zoom;
            if fitting >= least {
                goal = goal.min(fitting);
                focus = bounds.center();
            } else if let Some(nearest) = in_view.nearest_to(Rect::of_cell(focus)) {
                focus = nearest.center();
            }
        }
        let doublings = goal - self.view.zoom;
        if doublings < ZOOM_TOLERANCE {
            return;
        }
        // A zoom by `factor` about a point takes `place` to `about + factor * (place - about)`.
        let factor = doublings.exp2();
        let place = self.view.middle_of(focus);
        let about = [0, 1].map(|axis| (factor * place[axis] - free_middle[axis]) / (factor - 1.0));
        self.zooming = Some(Zooming { about, goal });
        if matches!(self.tracking, Tracking::Fitted | Tracking::Directed) {
            self.tracking = Tracking::Still;
        }
    }

    /// Shows the whole board at once, with `room` more cells around it.
    pub fn fit_with_room(&mut self, board: &Board, room: i128) {
        self.take_lattice_of(board);
        self.jump_to(self.fitted(board, room));
        if self.tracking != Tracking::Fitted {
            self.tracking = Tracking::Still;
        }
    }

    fn take_lattice_of(&mut self, board: &Board) {
        self.view.lattice = board.rule().drawn_lattice(self.screen.has_only_squares);
    }

    fn fitted(&self, board: &Board, room: i128) -> View {
        let grid = board.rule().grid().rect();
        let rect = match board.bounds() {
            _ if grid.width.max(grid.height) <= MAX_GRID_TO_SHOW => grid,
            Some(bounds) => bounds.grown(3 + room),
            None => Rect::centered(48, 32),
        };
        self.fitting(rect)
    }

    fn fitting(&self, rect: Rect) -> View {
        let free = self.screen.free_size();
        self.clear_of_overlay(View::fitting(rect, free, self.view.lattice))
    }

    /// What the overlay leaves in view, for a link.
    pub fn shared_view(&self) -> SharedView {
        SharedView {
            view: self.view.panned(self.screen.free_middle()),
            size: self.screen.free_size(),
        }
    }

    pub fn show_shared(&mut self, mut shared: SharedView) {
        shared.view.lattice = self.view.lattice;
        let view = shared.for_size(self.screen.free_size());
        self.jump_to(self.clear_of_overlay(view));
        self.tracking = Tracking::Still;
    }

    /// Moves what is in the middle of the window to the middle of what the overlay leaves free.
    fn clear_of_overlay(&self, view: View) -> View {
        view.panned(self.screen.free_middle().map(|along| -along))
    }

    pub fn tick(&mut self, board: &Board, seconds: f64) {
        // The first frame after a sleep is long, and should still be a small step.
        let seconds = if self.is_moving { seconds } else { 1.0 / 60.0 };
        let share = 1.0 - EASING.powf(seconds);
        self.take_lattice_of(board);
        let before = self.view;
        match self.tracking {
            Tracking::Still | Tracking::Directed => self.continue_zoom(share),
            Tracking::Fitted => {
                self.zooming = None;
                let fitted = self.fitted(board, 0);
                self.view.zoom = zoom_towards(self.view.zoom, fitted.zoom, share);
                self.glide_towards(fitted, share);
            }
            Tracking::InView => {
                self.continue_zoom(share);
                self.keep_in_view(board, share);
            }
            Tracking::Following(course) => {
                self.continue_zoom(share);
                self.follow(course, board, share);
            }
        }
        self.is_moving = self.view != before || self.zooming.is_some();
    }

    fn continue_zoom(&mut self, share: f64) {
        let Some(Zooming { about, goal }) = self.zooming else {
            return;
        };
        let zoom = zoom_towards(self.view.zoom, goal, share);
        self.view = self.view.zoomed_at(about, zoom);
        if zoom == goal {
            self.zooming = None;
        }
    }

    fn keep_in_view(&mut self, board: &Board, share: f64) {
        let Some(bounds) = board.bounds().map(|bounds| bounds.grown(3)) else {
            return;
        };
        let first = self.view.middle_of(bounds.corner());
        let last = self.view.middle_of(bounds.last());
        let (middle, size) = (self.screen.free_middle(), self.screen.free_size());
        let excess = [0, 1].map(|axis| {
            let before = first[axis] - (middle[axis] - size[axis] / 2.0);
            let beyond = last[axis] - (middle[axis] + size[axis] / 2.0);
            before.min(0.0) + beyond.max(0.0)
        });
        if excess[0].hypot(excess[1]) >= 1.0 {
            self.view = self.view.panned(excess.map(|points| points * share));
        }
    }

    fn follow(&mut self, course: Course, board: &Board, share: f64) {
        let Some((place, beyond)) = course.at(board.generation()) else {
            self.tracking = Tracking::Still;
            return;
        };
        let center = board.rule().grid().resolve(place).unwrap_or(place);
        let over_cell = View {
            center,
            fraction: [0.5; 2],
            ..self.view
        };
        let over_ship = over_cell.panned(over_cell.pixels_across(beyond));
        if self.screen.is_middle_crowded() {
            self.glide_towards(self.clear_of_overlay(over_ship), share);
        } else {
            self.glide_towards(over_ship, share);
        }
    }

    /// Moves a share of the way to another view's middle, or all of it if that is very near or far.
    fn glide_towards(&mut self, goal: View, share: f64) {
        let [corner_x, corner_y] = self.view.pixels_of(goal.center);
        let [within_x, within_y] = self.view.pixels_across(goal.fraction);
        let x = corner_x + within_x;
        let y = corner_y + within_y;
        let [_, height] = self.screen.size;
        if (0.5..height / 4.0).contains(&x.hypot(y)) {
            self.view = self.view.panned([x * share, y * share]);
        } else {
            self.view = View {
                zoom: self.view.zoom,
                ..goal
            };
        }
    }
}

fn zoom_towards(from: f64, to: f64, share: f64) -> f64 {
    if (to - from).abs() < ZOOM_TOLERANCE {
        to
    } else {
        from + (to - from) * share
    }
}
