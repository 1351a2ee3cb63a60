//! The controls for the grid's shape and size.

use bevy_egui::egui::Ui;

use super::commands::EditCommand;
use crate::app::base::Outbox;
use crate::app::widgets::{Choice, choice_ui, row_ui, side_ui};
use crate::board::Board;
use crate::rule::{Edges, Grid, MAX_GRID_SIDE, Surface};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Infinite,
    Bounded,
    Torus,
    Tube,
    Klein,
    Cross,
    Sphere,
}

const SHAPES: [Choice<Shape>; 7] = [
    Choice::new(Shape::Infinite, "Infinite plane", "no edge at all"),
    Choice::new(Shape::Bounded, "Bounded", "dead cells beyond the edge"),
    Choice::new(Shape::Torus, "Torus", "opposite edges joined"),
    Choice::new(Shape::Tube, "Tube", "top joined to bottom, and endless"),
    Choice::new(
        Shape::Klein,
        "Klein bottle",
        "joined, one pair with a twist",
    ),
    Choice::new(
        Shape::Cross,
        "Cross-surface",
        "joined, both pairs with a twist",
    ),
    Choice::new(
        Shape::Sphere,
        "Sphere",
        "top joined to left, bottom to right",
    ),
];

pub fn grid_ui(ui: &mut Ui, board: &Board, outbox: &mut Outbox<'_>) {
    let grid = board.rule().grid();
    let mut wanted = None;
    let mut shapes = Vec::from(SHAPES);
    shapes.retain(|choice| can_have(board, *choice.value()));
    row_ui(ui, "Grid", |ui| {
        if let Some(shape) = choice_ui(ui, "Grid", shape_of(grid), &shapes) {
            wanted = grid_of(shape, board);
        }
    });
    if grid.is_bounded() {
        row_ui(ui, "Size", |ui| {
            wanted = size_ui(ui, grid, outbox).or(wanted)
        });
    }
    if let Some(grid) = wanted {
        outbox.send_first(EditCommand::SetRule(board.rule().with_grid(grid)));
    }
}

/// Whether the board's rule runs on a grid of this shape.
fn can_have(board: &Board, shape: Shape) -> bool {
    let grid = grid_of(shape, board).unwrap_or_default();
    shape_of(board.rule().with_grid(grid).grid()) == shape
}

fn size_ui(ui: &mut Ui, grid: Grid, outbox: &mut Outbox<'_>) -> Option<Grid> {
    let width = length_ui(ui, grid.width(), "Grid width", outbox);
    ui.weak("×");
    let height = length_ui(ui, grid.height(), "Grid height", outbox);
    let changed = width.or(height)?;
    // The fields give only sizes that the surface can have.
    if grid.surface() == Surface::Sphere {
        Grid::new(Surface::Sphere, changed, changed).ok()
    } else {
        Grid::new(
            grid.surface(),
            width.unwrap_or(grid.width()),
            height.unwrap_or(grid.height()),
        )
        .ok()
    }
}

/// Gives the new length of a side, when the user changes it.
fn length_ui(ui: &mut Ui, mut cells: u32, name: &str, outbox: &mut Outbox<'_>) -> Option<u32> {
    if cells == 0 {
        ui.weak("endless");
        return None;
    }
    side_ui(ui, &mut cells, MAX_GRID_SIDE, name, outbox).then_some(cells)
}

fn shape_of(grid: Grid) -> Shape {
    match grid.surface() {
        _ if !grid.is_bounded() => Shape::Infinite,
        Surface::Plane => Shape::Bounded,
        Surface::Torus { .. } if grid.width() == 0 || grid.height() == 0 => Shape::Tube,
        Surface::Torus { .. } => Shape::Torus,
        Surface::Klein { .. } => Shape::Klein,
        Surface::Cross => Shape::Cross,
        Surface::Sphere => Shape::Sphere,
    }
}

/// A grid of another shape: the present size if there is one, or else one that holds the pattern.
fn grid_of(shape: Shape, board: &Board) -> Option<Grid> {
    let side = |present: u32, needed: i128, least: i128| match present {
        0 => needed.clamp(least, MAX_GRID_SIDE.into()) as u32,
        present => present,
    };
    let present = board.rule().grid();
    let bounds = board.bounds();
    let width = side(present.width(), bounds.map_or(0, |rect| rect.width), 128);
    let height = side(present.height(), bounds.map_or(0, |rect| rect.height), 96);
    let klein = Surface::Klein {
        reversed: Edges::TopAndBottom,
        shift: false,
    };
    let grid = match shape {
        Shape::Infinite => Ok(Grid::default()),
        Shape::Bounded => Grid::new(Surface::Plane, width, height),
        Shape::Torus => Grid::new(Surface::TORUS, width, height),
        Shape::Tube => Grid::new(Surface::TORUS, 0, height),
        Shape::Klein => Grid::new(klein, width, height),
        Shape::Cross => Grid::new(Surface::Cross, width, height),
        Shape::Sphere => Grid::new(Surface::Sphere, width.max(height), width.max(height)),
    };
    grid.ok()
}
