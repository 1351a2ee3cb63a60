//! The controls for the rule and the grid.

use bevy_egui::egui::{Button, RichText, Ui, WidgetType, vec2};

use super::fields::{choice_ui, label_in, side_ui, text_field, was_entered};
use super::widgets::{described, row_ui};
use crate::app::command::{Command, Edit};
use crate::app::notices::sentence;
use crate::board::Board;
use crate::rule::{Counts, Edges, Grid, MAX_GRID_SIDE, NAMED_RULES, Rule, RuleError, Surface};

#[derive(Default)]
pub struct RuleEditor {
    text: String,
    /// The rule that the text was last filled from.
    shown: Option<Rule>,
    error: Option<RuleError>,
}

impl RuleEditor {
    pub fn ui(&mut self, ui: &mut Ui, rule: &Rule, commands: &mut Vec<Command>) {
        if self.shown.as_ref() != Some(rule) {
            *self = Self {
                text: rule.to_string(),
                shown: Some(rule.clone()),
                error: None,
            };
        }
        let mut wanted = None;
        let named: Vec<(&str, &str, &str)> = NAMED_RULES
            .iter()
            .map(|named| (named.rule, named.name, named.description))
            .collect();
        if let Some(text) = choice_ui(
            ui,
            "Named rules",
            rule.name().unwrap_or("Custom"),
            rule.notation(),
            &named,
        ) {
            wanted = Some(text.parse().map(|named: Rule| named.with_grid(rule.grid())));
        }
        let field = ui.add(text_field(&mut self.text, ui.available_width()));
        let field = described(
            field,
            WidgetType::TextEdit,
            "Rule",
            "Type a rule or its name, such as B36/S23, B2-a/S12 or 345/2/4, and press Enter",
        );
        if was_entered(&field) {
            wanted = Some(self.text.parse());
        } else if field.changed() {
            self.error = None;
        } else if field.lost_focus() && self.error.is_none() {
            self.shown = None;
        }
        if let Some(counts) = rule.counts() {
            wanted = wanted.or(counts_ui(ui, counts, rule.neighborhood().size())
                .map(|counts| rule.with_counts(counts)));
        }
        match wanted {
            Some(Ok(rule)) => {
                commands.push(Edit::SetRule(rule).into());
                self.shown = None;
            }
            Some(Err(error)) => self.error = Some(error),
            None => {}
        }
        if let Some(error) = &self.error {
            ui.label(
                RichText::new(sentence(error.cause()))
                    .small()
                    .color(ui.visuals().error_fg_color),
            );
        }
    }
}

/// A toggle for each count of birth and of survival. Gives the new counts after a click.
fn counts_ui(ui: &mut Ui, before: Counts, most: u32) -> Option<Counts> {
    let mut counts = before;
    for (set, (name, meaning)) in [&mut counts.birth, &mut counts.survival].into_iter().zip([
        ("Birth", "An empty cell is born"),
        ("Survival", "A live cell survives"),
    ]) {
        row_ui(ui, name, |ui| {
            (
                ui.spacing_mut().item_spacing.x,
                ui.spacing_mut().button_padding.x,
            ) = (1.0, 0.0);
            for count in 0..=most {
                let toggle = Button::selectable(
                    set.contains(count),
                    RichText::new(count.to_string()).size(12.0),
                );
                let toggle = ui.add_sized(
                    vec2(18.2, 24.0),
                    toggle.frame_when_inactive(true).corner_radius(4).small(),
                );
                if described(
                    toggle,
                    WidgetType::Button,
                    &format!("{name} {count}"),
                    &format!("{meaning} with {count} live neighbours"),
                )
                .clicked()
                {
                    set.toggle(count);
                }
            }
        });
    }
    (counts != before).then_some(counts)
}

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

const SHAPES: [(Shape, &str, &str); 7] = [
    (Shape::Infinite, "Infinite plane", "no edge at all"),
    (Shape::Bounded, "Bounded", "dead cells beyond the edge"),
    (Shape::Torus, "Torus", "opposite edges joined"),
    (Shape::Tube, "Tube", "top joined to bottom, and endless"),
    (
        Shape::Klein,
        "Klein bottle",
        "joined, one pair with a twist",
    ),
    (
        Shape::Cross,
        "Cross-surface",
        "joined, both pairs with a twist",
    ),
    (
        Shape::Sphere,
        "Sphere",
        "top joined to left, bottom to right",
    ),
];

pub fn grid_ui(ui: &mut Ui, board: &Board, commands: &mut Vec<Command>) {
    let grid = board.rule().grid();
    let shape = match grid.surface() {
        _ if !grid.is_bounded() => Shape::Infinite,
        Surface::Plane => Shape::Bounded,
        Surface::Torus { .. } if grid.width() == 0 || grid.height() == 0 => Shape::Tube,
        Surface::Torus { .. } => Shape::Torus,
        Surface::Klein { .. } => Shape::Klein,
        Surface::Cross => Shape::Cross,
        Surface::Sphere => Shape::Sphere,
    };
    let mut wanted = None;
    row_ui(ui, "Grid", |ui| {
        wanted = choice_ui(ui, "Grid", label_in(&SHAPES, shape), shape, &SHAPES)
            .map(|shape| grid_of(shape, board))
    });
    if grid.is_bounded() {
        row_ui(ui, "Size", |ui| {
            let mut sides = [grid.width(), grid.height()];
            for (axis, name) in ["Grid width", "Grid height"].into_iter().enumerate() {
                if sides[axis] == 0 {
                    ui.weak("endless");
                } else if side_ui(ui, &mut sides[axis], MAX_GRID_SIDE, name) {
                    let [width, height] = if shape == Shape::Sphere {
                        [sides[axis]; 2]
                    } else {
                        sides
                    };
                    wanted = Some(Grid::new(grid.surface(), width, height));
                }
                if axis == 0 {
                    ui.weak("×");
                }
            }
        });
    }
    commands.extend(wanted.map(|grid| {
        grid.map_or_else(Command::failure, |grid| {
            Edit::SetRule(board.rule().with_grid(grid)).into()
        })
    }));
}

/// A grid of another shape: the present size if there is one, or else one that holds the pattern.
fn grid_of(shape: Shape, board: &Board) -> Result<Grid, &'static str> {
    let (grid, bounds) = (board.rule().grid(), board.bounds());
    let side = |present: u32, needed: Option<i128>, least: u32| match present {
        0 => u32::try_from(needed.unwrap_or(0))
            .map_or(MAX_GRID_SIDE, |needed| needed.clamp(least, MAX_GRID_SIDE)),
        present => present,
    };
    let (width, height) = (
        side(grid.width(), bounds.map(|rect| rect.width), 128),
        side(grid.height(), bounds.map(|rect| rect.height), 96),
    );
    match shape {
        Shape::Infinite => Ok(Grid::default()),
        Shape::Bounded => Grid::new(Surface::Plane, width, height),
        Shape::Torus => Grid::new(Surface::TORUS, width, height),
        Shape::Tube => Grid::new(Surface::TORUS, 0, height),
        Shape::Klein => Grid::new(
            Surface::Klein {
                reversed: Edges::TopAndBottom,
                shift: false,
            },
            width,
            height,
        ),
        Shape::Cross => Grid::new(Surface::Cross, width, height),
        Shape::Sphere => Grid::new(Surface::Sphere, width.max(height), width.max(height)),
    }
}
