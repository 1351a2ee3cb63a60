//! The "Why?" view under a rule table: each cell's next state, and the line that decides it.

use bevy_egui::egui::{Align2, Painter};

use crate::app::widgets::Scene;
use crate::app::widgets::style::{self, color};
use crate::board::Board;
use crate::geometry::{NEIGHBOR_OFFSETS, Point};
use crate::rule::Surroundings;

fn states_around(board: &Board, cell: Point) -> [u8; 8] {
    let state_at = |offset| {
        board
            .rule()
            .grid()
            .resolve(cell + offset)
            .map_or(0, |it| board.state(it))
    };
    NEIGHBOR_OFFSETS.map(state_at)
}

fn next_state(board: &Board, cell: Point) -> u8 {
    let around = Surroundings::new(states_around(board, cell), |state| state != 0);
    board
        .rule()
        .next_state(board.state(cell), around, board.generation())
}

/// Writes its next state on each cell that is about to change.
pub fn paint_next_states(painter: &Painter, scene: &Scene<'_>) {
    let (board, rule) = (scene.board, scene.board.rule());
    let near_cells = board
        .bounds()
        .and_then(|bounds| bounds.grown(1).intersection(scene.session.camera.visible()));
    let side = scene.view.scale() as f32;
    let font = style::bold((side * 0.4).round().min(24.0));
    for cell in near_cells.into_iter().flat_map(|area| area.points()) {
        let next = next_state(board, cell);
        if next != board.state(cell) && rule.grid().contains(cell) {
            let middle = scene.middle_of(cell);
            let ring = (2.0, color(scene.palette.state(rule, next)));
            painter.circle(middle, side * 0.36, color(scene.palette.background), ring);
            let ink = painter.ctx().global_style().visuals.strong_text_color();
            painter.text(middle, Align2::CENTER_CENTER, next, font.clone(), ink);
        }
    }
}

pub fn explain(board: &Board, cell: Point) -> String {
    let rule = board.rule();
    let state = board.state(cell);
    let named = |state: u8| format!("{} ({state})", rule.state_name(state));
    let Some(line) = rule.deciding_line(state, states_around(board, cell)) else {
        return format!("No line of the table fits, so it stays {}.", named(state));
    };
    let text = rule.rule_file().and_then(|text| text.lines().nth(line - 1));
    let text: String = text.unwrap_or_default().trim().chars().take(200).collect();
    format!(
        "Line {line} makes it {}:\n{text}",
        named(next_state(board, cell))
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::wire_with_electron;

    #[test]
    fn the_line_that_decides_a_cell_is_quoted() {
        let wire = wire_with_electron();
        let born = explain(&wire, Point::new(2, 0));
        assert!(
            born.starts_with("Line 28 makes it") && born.ends_with("(1):\n3,1,a,i,j,k,l,m,n,1"),
            "{born}"
        );
        assert_eq!(
            explain(&wire, Point::new(3, 0)),
            "No line of the table fits, so it stays wire (3)."
        );
    }
}
