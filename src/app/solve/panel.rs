//! The panel with the question, the search's buttons and its solutions.

use bevy_egui::egui::{Button, DragValue, Key, Modifiers, Popup, RichText, Ui, WidgetType, vec2};

use super::commands::SolveCommand;
use super::state::{Brush, Progress, Question, SOLVE_PANEL, Solving, Status, shown_solving};
use crate::analysis::{Aim, BoxSymmetry, Puzzle};
use crate::app::base::{Outbox, sentence};
use crate::app::widgets::{
    Choice, ListRow, NumberField, Scene, choice_ui, closable_title_ui, described, ghost_color,
    icons, paint_thumbnail, panel_ui, primary, row_ui, scrolling_ui, sized_ui,
};
use crate::board::counted;
use crate::geometry::Point;

const MAX_NUMBER: u32 = 100;
const MAX_LISTED: usize = 50;

const SYMMETRIES: [Choice<BoxSymmetry>; 9] = [
    Choice::new(BoxSymmetry::None, "None", ""),
    Choice::new(BoxSymmetry::LeftRight, "Left and right", ""),
    Choice::new(BoxSymmetry::TopBottom, "Top and bottom", ""),
    Choice::new(BoxSymmetry::BothMirrors, "Both mirrors", ""),
    Choice::new(BoxSymmetry::HalfTurn, "Half turn", ""),
    Choice::new(BoxSymmetry::QuarterTurn, "Quarter turn", "in a square"),
    Choice::new(BoxSymmetry::Diagonal, "Diagonal", "in a square"),
    Choice::new(BoxSymmetry::BothDiagonals, "Both diagonals", "in a square"),
    Choice::new(BoxSymmetry::All, "All", "in a square"),
];

pub fn stop_on_escape(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(solving) = shown_solving(scene.world) else {
        return;
    };
    let is_for_another = Popup::is_any_open(ui.ctx()) || ui.ctx().text_edit_focused();
    if matches!(solving.progress.status, Status::Seeking(_))
        && !is_for_another
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
    {
        outbox.send(SolveCommand::Stop);
    }
}

pub fn solve_panel_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(solving) = shown_solving(scene.world) else {
        return;
    };
    panel_ui(ui, SOLVE_PANEL, |ui| {
        let title = match solving.question {
            Question::Parent { .. } => "Parents",
            Question::Cycle(_) => "Solve",
        };
        let glyph = RichText::new(icons::fill::PUZZLE_PIECE).color(ghost_color(scene.palette));
        closable_title_ui(ui, glyph, title, SolveCommand::Close, outbox);
        scrolling_ui(ui, "solving", |ui| {
            question_ui(ui, solving, outbox);
            ui.separator();
            ui.horizontal(|ui| buttons_ui(ui, &solving.progress, outbox));
            status_ui(ui, &solving.progress);
            solutions_ui(ui, &solving.progress, scene, outbox);
        });
    });
}

fn question_ui(ui: &mut Ui, solving: &Solving, outbox: &mut Outbox<'_>) {
    let mut question = solving.question.clone();
    match &mut question {
        Question::Parent {
            generations,
            margin,
            ..
        } => {
            number_ui(
                ui,
                "Go back",
                "How many generations to go back",
                generations,
                outbox,
            );
            number_ui(
                ui,
                "Margin",
                "How many cells it may reach beyond the pattern",
                margin,
                outbox,
            );
        }
        Question::Cycle(puzzle) => {
            row_ui(ui, "Paint", |ui| brushes_ui(ui, solving.brush, outbox));
            puzzle_ui(ui, puzzle, outbox);
        }
    }
    if question != solving.question {
        outbox.send(SolveCommand::Change(question));
    }
}

fn number_ui(ui: &mut Ui, name: &str, tooltip: &str, number: &mut u32, outbox: &mut Outbox<'_>) {
    row_ui(ui, name, |ui| {
        let field = NumberField {
            name,
            tooltip,
            prefix: "",
            most: MAX_NUMBER,
            width: ui.available_width(),
        };
        field.ui(ui, number, outbox);
    });
}

fn brushes_ui(ui: &mut Ui, present: Brush, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (brush, label, tooltip) in [
        (
            Brush::Alive,
            "Alive",
            "Drag in the box over cells that must be alive",
        ),
        (
            Brush::Dead,
            "Dead",
            "Drag in the box over cells that must be dead",
        ),
        (
            Brush::Free,
            "Free",
            "Drag in the box over cells that the search may choose",
        ),
    ] {
        let button = ui.add(Button::selectable(brush == present, label));
        if button.on_hover_text(tooltip).clicked() {
            outbox.send(SolveCommand::UseBrush(brush));
        }
    }
}

fn puzzle_ui(ui: &mut Ui, puzzle: &mut Puzzle, outbox: &mut Outbox<'_>) {
    let tooltip = "It comes back after this many generations; 1 is a still life";
    number_ui(ui, "Period", tooltip, &mut puzzle.period, outbox);
    let Point { x, y } = &mut puzzle.displacement;
    distance_ui(ui, "Right", x, puzzle.period);
    distance_ui(ui, "Down", y, puzzle.period);
    row_ui(ui, "Symmetry", |ui| {
        let chosen = choice_ui(ui, "Symmetry of the solution", puzzle.symmetry, &SYMMETRIES);
        puzzle.symmetry = chosen.unwrap_or(puzzle.symmetry);
    });
}

/// Nothing moves by more than a cell in a generation.
fn distance_ui(ui: &mut Ui, way: &str, distance: &mut i128, period: u32) {
    let most = period as i32;
    let mut cells = *distance as i32;
    let field = DragValue::new(&mut cells).range(-most..=most);
    let field = field.speed(0.05).update_while_editing(false);
    row_ui(ui, way, |ui| {
        let field = sized_ui(ui, vec2(ui.available_width(), 26.0), field);
        let tooltip = "How many cells it moves in each period; drag or type";
        described(field, WidgetType::DragValue, way, tooltip);
    });
    *distance = cells.into();
}

fn buttons_ui(ui: &mut Ui, progress: &Progress, outbox: &mut Outbox<'_>) {
    let mut command_ui = |ui: &mut Ui, button: Button<'_>, tooltip: &str, command| {
        if ui.add(button).on_hover_text(tooltip).clicked() {
            outbox.send(command);
        }
    };
    let has_solutions = !progress.solutions.is_empty();
    ui.spacing_mut().item_spacing.x = 4.0;
    if has_solutions {
        let tooltip = "Put the ghost on the board, as one undo step";
        command_ui(ui, primary(ui, "Accept"), tooltip, SolveCommand::Accept);
    }
    let another = SolveCommand::Seek(Aim::Another);
    if matches!(progress.status, Status::Seeking(_)) {
        command_ui(
            ui,
            Button::new("Stop"),
            "Stop searching (Esc)",
            SolveCommand::Stop,
        );
    } else if has_solutions {
        command_ui(
            ui,
            Button::new("Another"),
            "Find one that is not the same turned or moved",
            another,
        );
        let tooltip = "Keep finding solutions with fewer cells, until the smallest is proved";
        command_ui(
            ui,
            Button::new("Smallest"),
            tooltip,
            SolveCommand::Seek(Aim::Smaller),
        );
    } else {
        command_ui(
            ui,
            primary(ui, "Start"),
            "Search in the background",
            another,
        );
    }
}

fn status_ui(ui: &mut Ui, progress: &Progress) {
    match &progress.status {
        Status::Waiting => {}
        Status::Seeking(_) => drop(ui.weak(format!(
            "Searching… {}",
            counted(progress.dead_ends, "dead end")
        ))),
        Status::Ended(words) => drop(ui.label(*words)),
        Status::Failed(error) => {
            drop(ui.colored_label(ui.visuals().warn_fg_color, sentence(error)))
        }
    }
}

/// The newest first.
fn solutions_ui(ui: &mut Ui, progress: &Progress, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, solution) in progress.solutions.iter().enumerate().rev().take(MAX_LISTED) {
        let row = ListRow {
            height: 44.0,
            title: &counted(solution.population(), "cell"),
            detail: &format!("solution {}", index + 1),
            is_selected: index == progress.chosen,
        };
        let row = row.ui(ui, |ui, rect| {
            paint_thumbnail(ui, rect, solution.pattern(), solution.rule(), scene.palette)
        });
        if row.clicked() {
            outbox.send(SolveCommand::Choose(index));
        }
    }
}
