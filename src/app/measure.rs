//! Measuring what is in hand: a line under its bar, and its lanes across the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Label, RichText, Shape, Stroke, Ui};

use super::base::{AppSystems, Background, Latest, Sessions, sentence};
use super::widgets::style::{self, color};
use super::widgets::{AddUi, Layer, Scene};
use crate::analysis::{Flight, MAX_MEASURED_CELLS, Measurement, measure};
use crate::board::Board;
use crate::geometry::Point;
use crate::session::{Floating, Session};

/// A lane whose known place is further than this from the view is not drawn.
const MAX_DISTANCE: i128 = 1 << 50;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Measuring>();
    app.add_systems(
        Update,
        keep_measuring
            .in_set(AppSystems::Examine)
            .ambiguous_with(AppSystems::Examine),
    );
    app.add_marks(Layer::Notes, paint_lanes);
}

/// Floating cells are measured around their own origin, so moving them asks nothing new.
#[derive(Resource, Default)]
pub struct Measuring(Latest<Board, Option<Measurement>>);

fn keep_measuring(
    mut measuring: ResMut<Measuring>,
    sessions: Res<Sessions>,
    mut jobs: ResMut<Background>,
) {
    let session = sessions.shown();
    let Some(cells) = cells_in_hand(session) else {
        *measuring = Measuring::default();
        return;
    };
    measuring.0.take_answer();
    if measuring.0.question() != Some(&cells) {
        let board = cells.clone();
        let work = async move { Ok(measure(&board).await?) };
        measuring.0.ask(cells, session.id(), &mut jobs, work);
    }
}

fn cells_in_hand(session: &Session) -> Option<Board> {
    if session.is_running() {
        return None;
    }
    let cells = match (session.floating(), session.laid_piece()) {
        (Some(floating), _) => floating.board().ok()?,
        (None, Some((cells, _))) => cells.clone(),
        (None, None) => session.board().cropped(session.selection()?),
    };
    (cells.live_cells().count() <= MAX_MEASURED_CELLS).then_some(cells)
}

/// That of the cells in hand, where they are now.
pub fn measurement(scene: &Scene<'_>) -> Option<Measurement> {
    let (_, measurement) = scene.world.resource::<Measuring>().0.answer()?;
    let offset = scene.session.floating().and_then(Floating::at);
    Some(measurement.as_ref()?.translated(offset.unwrap_or_default()))
}

pub fn measurement_ui(ui: &mut Ui, measurement: &Measurement, room: f32) {
    ui.set_max_width(room);
    style::card(ui, 7).show(ui, |ui| {
        let text = RichText::new(sentence(measurement)).size(12.5);
        ui.add(Label::new(text).wrap());
    });
}

fn paint_lanes(ui: &Ui, scene: &Scene<'_>) {
    let is_nowhere = scene
        .session
        .floating()
        .is_some_and(|floating| floating.at().is_none());
    let Some(measurement) = measurement(scene).filter(|_| !is_nowhere) else {
        return;
    };
    let stroke = Stroke::new(1.0, color(scene.palette.accent).gamma_multiply(0.6));
    for ends in measurement
        .flights()
        .filter_map(|flight| ends_of_lane(flight, scene))
    {
        ui.painter()
            .extend(Shape::dashed_line(&ends, stroke, 7.0, 5.0));
    }
}

/// Two points of the lane, beyond the window on each side.
fn ends_of_lane(flight: &Flight, scene: &Scene<'_>) -> Option<[egui::Pos2; 2]> {
    let step = flight.direction();
    let way = scene.view.center - flight.place;
    if way.x.abs().max(way.y.abs()) > MAX_DISTANCE {
        return None;
    }
    let steps = (way.x * step.x + way.y * step.y) / (step.x * step.x + step.y * step.y);
    let nearest = scene.middle_of(flight.place + Point::new(steps * step.x, steps * step.y));
    let along = scene
        .view
        .lattice
        .picture_from_cells([step.x as f64, step.y as f64]);
    let [width, height] = scene.session.camera.screen.size;
    let reach = egui::Vec2::from(along.map(|it| it as f32)).normalized() * (width + height) as f32;
    let is_in_sight = nearest.to_vec2().length() < 2.0 * reach.length();
    is_in_sight.then_some([nearest - reach, nearest + reach])
}
