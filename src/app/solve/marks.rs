//! The box with its fixed and free cells, and the ghost of a solution.

use bevy_egui::egui::{Color32, Stroke, Ui};

use super::state::{Question, shown_solving};
use crate::app::widgets::style::color;
use crate::app::widgets::{Scene, ghost_color, paint_outline, paint_pattern};
use crate::board::Pattern;

pub fn paint_search(ui: &Ui, scene: &Scene<'_>) {
    let Some(solving) = shown_solving(scene.world) else {
        return;
    };
    let paint = |cells: &Pattern, fill: Color32| {
        let rule = scene.board.rule();
        paint_pattern(ui.painter(), ui.max_rect(), scene.view, cells, rule, |_| {
            [fill; 256]
        });
    };
    let ghost = ghost_color(scene.palette);
    let area = match &solving.question {
        Question::Parent { child, margin, .. } => {
            child.bounds().map(|bounds| bounds.grown((*margin).into()))
        }
        Question::Cycle(puzzle) => {
            let all = Pattern::filled(puzzle.area);
            let alive = Pattern::from_points(puzzle.alive.iter().copied());
            let dead = Pattern::from_points(puzzle.dead.iter().copied());
            let background = color(scene.palette.background);
            if scene.is_on_squares() {
                ui.painter()
                    .rect_filled(scene.screen_from_cells(puzzle.area), 0, background);
            } else {
                paint(&all, background);
            }
            paint(&all.without(&dead), ghost.gamma_multiply(0.14));
            paint(&alive, color(scene.palette.mature));
            Some(puzzle.area)
        }
    };
    if let Some(area) = area {
        paint_outline(ui.painter(), scene, area, Stroke::new(1.5, ghost));
    }
    if let Some(solution) = solving.ghost() {
        paint(solution.pattern(), ghost.gamma_multiply(0.55));
    }
}
