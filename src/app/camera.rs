//! The camera: where the user is looking, and the motions that change it over several frames.

use bevy::prelude::*;

use super::settings::Settings;
use super::simulation::Simulation;
use super::{AppSystems, Workbench};
use crate::analysis::Motion;
use crate::board::Board;
use crate::cells::{CellColors, SpriteStyle};
use crate::geometry::{Point, Rect};
use crate::picture::View;

/// The width of a side panel with its margins, and the heights that the bars take, in points.
pub const PANEL_SPACE: f64 = 280.0;
pub const TOP_SPACE: f64 = 62.0;
pub const BOTTOM_SPACE: f64 = 100.0;

/// The share of the remaining way that a motion leaves after one second.
const EASING: f64 = 1e-7;

/// Sprites are placed afresh when the view is this many cells from their origin.
const ORIGIN_RANGE: i128 = 4096;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>();
    app.add_systems(
        Update,
        (move_view, style_sprites)
            .chain()
            .in_set(AppSystems::Present)
            .in_set(CameraSystems),
    );
}

/// After this, the view is settled for the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CameraSystems;

#[derive(Resource)]
pub struct Viewport {
    pub view: View,
    /// In points.
    pub size: [f64; 2],
    pub tracking: Tracking,
    /// The point to zoom about, and the zoom to reach.
    zooming: Option<([f64; 2], f64)>,
    is_moving: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            view: View::default(),
            size: [1280.0, 800.0],
            tracking: Tracking::Still,
            zooming: None,
            is_moving: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tracking {
    Still,
    Fitted,
    Following(Course),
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
        let (elapsed, period) = (
            generation.checked_signed_diff(self.generation)?,
            i128::from(self.motion.period),
        );
        let Point { x, y } = self.motion.displacement;
        let along = |start: i128, step: i128| {
            elapsed
                .div_euclid(period)
                .checked_mul(step)?
                .checked_add(start)
        };
        let place = Point::new(along(self.place.x, x)?, along(self.place.y, y)?);
        let part = elapsed.rem_euclid(period) as f64 / period as f64;
        Rect::UNIVERSE
            .contains(place)
            .then_some((place, [x as f64 * part, y as f64 * part]))
    }
}

impl Viewport {
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// Whether both panels at once would leave too little of the board.
    pub fn is_narrow(&self) -> bool {
        self.size[0] < 3.5 * PANEL_SPACE
    }

    pub fn jump_to(&mut self, view: View) {
        (self.view, self.zooming) = (view, None);
    }

    pub fn pan(&mut self, points: [f64; 2]) {
        (self.view, self.tracking) = (self.view.panned(points), Tracking::Still);
    }

    /// Zooms in by a number of doublings, smoothly, about a point measured from the middle.
    pub fn zoom(&mut self, about: [f64; 2], doublings: f64) {
        let from = self.zooming.map_or(self.view.zoom, |(_, zoom)| zoom);
        self.zooming = Some((
            about,
            (from + doublings).clamp(View::MIN_ZOOM, View::MAX_ZOOM),
        ));
        if self.tracking == Tracking::Fitted {
            self.tracking = Tracking::Still;
        }
    }

    /// The view that shows the whole board with `room` more cells around it, or a small grid, clear of the overlay.
    pub fn fitted(&self, board: &Board, settings: &Settings, room: i128) -> View {
        const LARGEST_GRID_TO_SHOW: i128 = 4096;
        let grid = Some(board.rule().grid().rect())
            .filter(|grid| grid.width.max(grid.height) <= LARGEST_GRID_TO_SHOW);
        let rect = grid
            .or(board.bounds().map(|bounds| bounds.grown(3 + room)))
            .unwrap_or(Rect::centered(48, 32));
        let [left, right] = [settings.board_panel, settings.insight_panel]
            .map(|open| if open { PANEL_SPACE } else { 0.0 });
        let free = [
            self.size[0] - left - right,
            self.size[1] - TOP_SPACE - BOTTOM_SPACE,
        ];
        View::fitting(rect, free).panned([(right - left) / 2.0, (BOTTOM_SPACE - TOP_SPACE) / 2.0])
    }

    /// Whether sprites paint this board. Below a point a cell they would flicker, so the texture
    /// takes over and shades by density.
    pub fn shows_sprites(&self, simulation: &Simulation, board: &Board) -> bool {
        self.view.zoom >= 0.0 && simulation.cells_show(board)
    }
}

fn move_view(
    mut viewport: ResMut<Viewport>,
    editor: Res<Workbench>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    // The first frame after a sleep has a long delta, and should still be a small step.
    let seconds = if viewport.is_moving {
        time.delta_secs_f64()
    } else {
        1.0 / 60.0
    };
    let (share, before) = (1.0 - EASING.powf(seconds), viewport.view);
    let towards = |from: f64, to: f64| {
        if (to - from).abs() < 0.002 {
            to
        } else {
            from + (to - from) * share
        }
    };
    if let Some((about, zoom)) = viewport.zooming {
        viewport.view = before.zoomed_at(about, towards(before.zoom, zoom));
        viewport
            .zooming
            .take_if(|_| (zoom - before.zoom).abs() < 0.002);
    }
    match viewport.tracking {
        Tracking::Still => {}
        Tracking::Fitted => {
            viewport.zooming = None;
            let fitted = viewport.fitted(editor.board(), &settings, 0);
            viewport.view = glide(
                View {
                    zoom: towards(before.zoom, fitted.zoom),
                    ..before
                },
                fitted,
                share,
                viewport.size,
            );
        }
        Tracking::Following(course) => match course.at(editor.board().generation()) {
            Some((place, beyond)) => {
                let center = editor.board().rule().grid().resolve(place).unwrap_or(place);
                let on_course = View {
                    center,
                    fraction: [0.5; 2],
                    ..viewport.view
                };
                viewport.view = glide(
                    viewport.view,
                    on_course.panned(beyond.map(|cells| cells * on_course.scale())),
                    share,
                    viewport.size,
                );
            }
            None => viewport.tracking = Tracking::Still,
        },
    }
    viewport.is_moving = viewport.view != before || viewport.zooming.is_some();
}

/// Moves a share of the way to another view's middle, or all of it if that is very near or far.
fn glide(from: View, to: View, share: f64, size: [f64; 2]) -> View {
    let corner = from.pixels_of(to.center);
    let way = [0, 1].map(|axis| corner[axis] + to.fraction[axis] * from.scale());
    if (0.5..size[1] / 4.0).contains(&way[0].hypot(way[1])) {
        from.panned(way.map(|points| points * share))
    } else {
        View {
            zoom: from.zoom,
            ..to
        }
    }
}

fn style_sprites(
    viewport: Res<Viewport>,
    settings: Res<Settings>,
    simulation: Res<Simulation>,
    editor: Res<Workbench>,
    mut style: ResMut<SpriteStyle>,
    mut colors: ResMut<CellColors>,
) {
    let visible = viewport.shows_sprites(&simulation, editor.board());
    let is_near = Rect::centered(2 * ORIGIN_RANGE, 2 * ORIGIN_RANGE)
        .contains(viewport.view.center - style.origin);
    let origin = if is_near || !visible {
        style.origin
    } else {
        viewport.view.center
    };
    style.set_if_neq(SpriteStyle {
        theme: settings.theme,
        hidden: !visible,
        origin,
    });
    colors.set_if_neq(CellColors::from_palette(
        settings.theme.palette(),
        settings.trails,
    ));
}
