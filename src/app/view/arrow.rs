//! The arrow that points to the pattern while none of it is on screen.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Update};
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Align2, Pos2, Sense, Shape, Stroke, Ui, Vec2, WidgetType, vec2};

use super::commands::ViewCommand;
use crate::app::base::{AppSystems, Outbox, Sessions};
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, compact, described, floating_ui};
use crate::board::Pattern;
use crate::geometry::{Point, Rect};

const RADIUS: f32 = 17.0;

/// From the edge of the free area to the arrow's middle. Above and below, it leaves room for a
/// second bar and for a notice.
const INSET: Vec2 = vec2(28.0, 68.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OffScreen>();
    app.add_systems(Update, find_nearest_cells.in_set(AppSystems::Present));
}

#[derive(Resource, Default)]
struct OffScreen {
    /// About where the nearest cell is, if none is on screen.
    nearest: Option<Point>,
    /// What that was worked out from.
    pattern: Pattern,
    visible: Option<Rect>,
}

fn find_nearest_cells(sessions: Res<Sessions>, mut off_screen: ResMut<OffScreen>) {
    let session = sessions.shown();
    let pattern = session.board().pattern();
    let visible = session.camera.visible();
    if off_screen.pattern.is_same(pattern) && off_screen.visible == Some(visible) {
        return;
    }
    let nearest = pattern.nearest_to(visible);
    *off_screen = OffScreen {
        nearest: nearest
            .filter(|square| !square.overlaps(visible))
            .map(Rect::center),
        pattern: pattern.clone(),
        visible: Some(visible),
    };
}

pub fn arrow_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(nearest) = scene.world.resource::<OffScreen>().nearest else {
        return;
    };
    let [x, y] = scene.view.pixels_of(nearest);
    let direction = Vec2::angled(y.atan2(x) as f32);
    let free = scene.free_area();
    let area = free.shrink2(INSET.min(0.4 * free.size().max(Vec2::ZERO)));
    let reach = (area.size() / 2.0 / direction.abs()).min_elem();
    let center = area.center() + direction * reach;

    let corner = center.to_vec2() - Vec2::splat(RADIUS);
    floating_ui(ui, "arrow", Align2::LEFT_TOP, corner, |ui| {
        let (rect, button) = ui.allocate_exact_size(Vec2::splat(2.0 * RADIUS), Sense::click());
        let accent = color(scene.palette.accent);
        let fill = ui.style().interact(&button).weak_bg_fill;
        ui.painter()
            .circle(rect.center(), RADIUS - 1.0, fill, Stroke::new(1.0, accent));
        paint_arrow(ui, rect.center(), direction, Stroke::new(2.0, accent));

        let how = if scene.settings.is_touch {
            "Tap"
        } else {
            "Click or press F"
        };
        let tooltip = format!(
            "The nearest cells are near x {}  y {}.\n{how} to fit the pattern.",
            compact(nearest.x),
            compact(nearest.y)
        );
        if described(button, WidgetType::Button, "To the pattern", &tooltip).clicked() {
            outbox.send(ViewCommand::Fit);
        }
    });
}

fn paint_arrow(ui: &Ui, center: Pos2, direction: Vec2, stroke: Stroke) {
    let turn = Rot2::from_angle(direction.angle());
    let at = |x: f32, y: f32| center + turn * vec2(x, y);
    let head = vec![at(2.0, -6.0), at(8.0, 0.0), at(2.0, 6.0)];
    ui.painter().add(Shape::line(head, stroke));
    ui.painter()
        .line_segment([at(-8.0, 0.0), at(8.0, 0.0)], stroke);
}
