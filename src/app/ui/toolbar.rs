//! The top of the window: the menus, the tools, and a second bar for whatever is in hand.

use bevy_egui::egui::{
    Align2, Button, Color32, DragValue, Popup, RichText, Sense, Ui, WidgetType, vec2,
};
use egui_phosphor::regular as icons;

use super::style::{self, MARGIN};
use super::widgets::{bar_ui, bind, described, floating_ui, icon, icon_ui, label_of};
use super::{Scene, keys, marks};
use crate::app::apply::{FileUse, Tool};
use crate::app::camera::{TOP_SPACE, Tracking};
use crate::app::command::{Command, Edit, Entry, File, Look, TABLE, Time};
use crate::app::simulation::MAX_SPRITE_POPULATION;
use crate::app::why::{LEGIBLE_ZOOM, Phase, Why};
use crate::board::grouped;
use crate::editor::Floating;
use crate::engine::EngineKind;
use crate::geometry::Turn;
use crate::picture::Theme;

pub fn toolbar_ui(ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    floating_ui(ui, "menu", Align2::LEFT_TOP, vec2(MARGIN, MARGIN), |ui| {
        bar_ui(ui, |ui| {
            let button = described(
                ui.add(icon(icons::LIST, false)),
                WidgetType::Button,
                "Menu",
                "Files, editing, the view and themes",
            );
            Popup::menu(&button)
                .gap(8.0)
                .show(|ui| menu_ui(ui, scene, commands));
            ui.label(RichText::new(" Petri ").font(style::bold(15.0)).strong());
            toggle_ui(
                ui,
                icons::SLIDERS_HORIZONTAL,
                Look::ToggleBoardPanel,
                scene,
                commands,
            );
        });
    });
    floating_ui(ui, "tools", Align2::CENTER_TOP, vec2(0.0, MARGIN), |ui| {
        bar_ui(ui, |ui| tools_ui(ui, scene, commands))
    });
    floating_ui(
        ui,
        "panels",
        Align2::RIGHT_TOP,
        vec2(-MARGIN, MARGIN),
        |ui| {
            bar_ui(ui, |ui| {
                icon_ui(ui, icons::QUESTION, false, Command::Help, commands);
                toggle_ui(
                    ui,
                    icons::CHART_LINE,
                    Look::ToggleInsightPanel,
                    scene,
                    commands,
                );
            });
        },
    );
    let mut second_bar = |id: &str, content: &dyn Fn(&mut Ui, &mut Vec<Command>)| {
        floating_ui(
            ui,
            id,
            Align2::CENTER_TOP,
            vec2(0.0, TOP_SPACE as f32),
            |ui| {
                // In a narrow window it lies over the panels.
                ui.ctx().move_to_top(ui.layer_id());
                bar_ui(ui, |ui| content(ui, commands));
            },
        );
    };
    match &scene.tools.floating {
        Some(floating) if floating.selection.is_none() => second_bar("paste", &|ui, commands| {
            paste_ui(ui, scene, floating, commands)
        }),
        _ if scene.editor.selection().is_some() => second_bar("selection", &|ui, commands| {
            selection_ui(ui, scene, commands)
        }),
        _ if scene.why.on => second_bar("why", &|ui, commands| why_ui(ui, scene, commands)),
        _ => {}
    }
}

/// Whether the setting that a command switches is on.
fn is_on(command: &Command, scene: &Scene<'_>) -> bool {
    match command {
        Command::Look(Look::ToggleKeepFitted) => scene.viewport.tracking == Tracking::Fitted,
        Command::Look(Look::ToggleWhy) => scene.why.on,
        Command::Look(Look::ToggleTrails) => scene.settings.trails,
        Command::Look(Look::ToggleBoardPanel) => scene.settings.board_panel,
        Command::Look(Look::ToggleInsightPanel) => scene.settings.insight_panel,
        Command::Look(Look::SetTheme(theme)) => scene.settings.theme == *theme,
        Command::Time(Time::TogglePauseWhenSettled) => scene.settings.pause_when_settled,
        Command::Edit(Edit::UseTool(tool)) => scene.tools.tool == *tool,
        _ => false,
    }
}

fn toggle_ui(
    ui: &mut Ui,
    glyph: &str,
    command: impl Into<Command>,
    scene: &Scene<'_>,
    commands: &mut Vec<Command>,
) {
    let command = command.into();
    icon_ui(ui, glyph, is_on(&command, scene), command, commands);
}

fn menu_ui(ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    let item =
        |ui: &mut Ui, label: &str, key: String, command: Command, commands: &mut Vec<Command>| {
            let tick = RichText::new(icons::CHECK).color(if is_on(&command, scene) {
                ui.visuals().hyperlink_color
            } else {
                Color32::TRANSPARENT
            });
            bind(
                ui.add(Button::new((tick, label)).shortcut_text(key)),
                command,
                commands,
            );
        };
    let compact = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 24.0;
    };
    compact(ui);
    ui.set_min_width(140.0);
    for (name, entries) in &TABLE {
        ui.menu_button(*name, |ui| {
            compact(ui);
            for Entry {
                command,
                label,
                keys,
                ..
            } in *entries
            {
                item(
                    ui,
                    label,
                    keys.first().map(keys::written).unwrap_or_default(),
                    command.clone(),
                    commands,
                );
            }
        });
    }
    ui.menu_button("Theme", |ui| {
        compact(ui);
        Theme::ALL.into_iter().for_each(|theme| {
            item(
                ui,
                theme.label(),
                String::new(),
                Look::SetTheme(theme).into(),
                commands,
            )
        });
    });
    ui.menu_button("Recent files", |ui| {
        compact(ui);
        if scene.settings.recent_files.is_empty() {
            ui.weak("None yet");
        }
        for path in &scene.settings.recent_files {
            let button = ui
                .button(path.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(path.display().to_string());
            bind(button, File::Use(FileUse::Open, path.clone()), commands);
        }
    });
}

fn tools_ui(ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    for (glyph, tool) in [
        (icons::PENCIL_SIMPLE, Tool::Draw),
        (icons::SELECTION, Tool::Select),
        (icons::HAND, Tool::Pan),
    ] {
        toggle_ui(ui, glyph, Edit::UseTool(tool), scene, commands);
    }
    if scene.board.rule().states() > 2 {
        let (rule, mut state) = (
            scene.board.rule(),
            scene.tools.drawing_state(scene.board.rule()),
        );
        let (swatch, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
        ui.painter().rect_filled(
            swatch.shrink(4.0),
            3,
            style::color(scene.palette.state(rule, state)),
        );
        let field = ui.add(
            DragValue::new(&mut state)
                .range(1..=rule.states() - 1)
                .speed(0.05)
                .prefix("State "),
        );
        if described(
            field,
            WidgetType::DragValue,
            "State to draw",
            "The state that the pencil draws; drag or type",
        )
        .changed()
        {
            commands.push(Edit::SetDrawingState(state).into());
        }
    }
    ui.separator();
    ui.add_enabled_ui(scene.editor.can_undo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_LEFT, false, Edit::Undo, commands)
    });
    ui.add_enabled_ui(scene.editor.can_redo(), |ui| {
        icon_ui(ui, icons::ARROW_U_UP_RIGHT, false, Edit::Redo, commands)
    });
    ui.separator();
    icon_ui(ui, icons::CORNERS_OUT, false, Look::Fit, commands);
    toggle_ui(
        ui,
        icons::FRAME_CORNERS,
        Look::ToggleKeepFitted,
        scene,
        commands,
    );
    ui.separator();
    bind(
        ui.add(Button::selectable(
            scene.why.on,
            label_of(&Look::ToggleWhy.into()),
        )),
        Look::ToggleWhy,
        commands,
    );
}

fn turns_ui(ui: &mut Ui, commands: &mut Vec<Command>) {
    for (glyph, turn) in [
        (icons::FLIP_HORIZONTAL, Turn::FlipX),
        (icons::FLIP_VERTICAL, Turn::FlipY),
        (icons::ARROW_COUNTER_CLOCKWISE, Turn::Anticlockwise),
        (icons::ARROW_CLOCKWISE, Turn::Clockwise),
    ] {
        icon_ui(ui, glyph, false, Edit::Turn(turn), commands);
    }
}

fn selection_ui(ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    if let Some(rect) = scene.editor.selection() {
        ui.weak(format!(
            "  {} × {} ",
            super::widgets::compact(rect.width),
            super::widgets::compact(rect.height)
        ));
    }
    for (glyph, command) in [
        (icons::SCISSORS, Edit::Cut),
        (icons::COPY, Edit::Copy),
        (icons::TRASH, Edit::Delete),
        (icons::CROP, Edit::Crop),
        (icons::CIRCLE_HALF, Edit::Invert),
        (icons::DICE_FIVE, Edit::RandomFill),
    ] {
        icon_ui(ui, glyph, false, command, commands);
    }
    ui.separator();
    turns_ui(ui, commands);
    ui.separator();
    icon_ui(ui, icons::MAGNIFYING_GLASS, false, Look::Identify, commands);
    icon_ui(ui, icons::X, false, Command::Cancel, commands);
}

fn paste_ui(ui: &mut Ui, scene: &Scene<'_>, floating: &Floating, commands: &mut Vec<Command>) {
    ui.weak(if scene.tools.is_stamp {
        "  Click to stamp "
    } else {
        "  Click to place "
    });
    turns_ui(ui, commands);
    let step = described(
        ui.add(icon(icons::SKIP_FORWARD, false)),
        WidgetType::Button,
        "Next phase of the paste",
        "Step the paste to its next phase (Space)",
    );
    commands.extend(step.clicked().then_some(Time::Step.into()));
    if floating.rule.notation() != scene.board.rule().notation() {
        let name: String = floating
            .rule
            .name()
            .unwrap_or(floating.rule.notation())
            .chars()
            .take(24)
            .collect();
        let button =
            ui.button(RichText::new(format!("Switch to {name}")).color(ui.visuals().warn_fg_color));
        let button = button.on_hover_text(format!(
            "This pattern is meant for {}, and the board runs {}",
            floating.rule,
            scene.board.rule().notation()
        ));
        bind(
            button,
            Edit::SetRule(floating.rule.with_grid(scene.board.rule().grid())),
            commands,
        );
    }
    icon_ui(ui, icons::X, false, Command::Cancel, commands);
}

fn why_ui(ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
    let obstacle = if !Why::supports(scene.board.rule()) {
        "The “Why?” view needs a two-state rule without B0".to_owned()
    } else if scene.simulation.engine() != EngineKind::Cells {
        format!(
            "The board is too large for the “Why?” view, which shows up to {} live cells",
            grouped(MAX_SPRITE_POPULATION)
        )
    } else if scene.viewport.view.zoom < LEGIBLE_ZOOM {
        "Zoom in to see each cell's neighbours and fate".to_owned()
    } else {
        for (phase, name) in [
            (Phase::Count, "  1 Count "),
            (Phase::Decide, " 2 Decide "),
            (Phase::Commit, " 3 Commit "),
        ] {
            let text = RichText::new(name).font(style::bold(13.0));
            ui.label(if scene.why.phase == phase {
                text.color(ui.visuals().hyperlink_color)
            } else {
                text.weak()
            });
        }
        super::widgets::button_ui(ui, Time::NextPhase, commands);
        ui.separator();
        let [birth, death] = marks::fate_colors(scene);
        for (glyph, color, word) in [
            (RichText::new(icons::CIRCLE).size(14.0), birth, "born "),
            (
                RichText::new(icons::SQUARE).font(style::filled_icons(14.0)),
                birth,
                "survives ",
            ),
            (
                RichText::new(icons::SQUARE).font(style::filled_icons(14.0)),
                death,
                "dies ",
            ),
        ] {
            ui.label(glyph.color(color));
            ui.label(word);
        }
        return;
    };
    ui.label(format!("  {obstacle}  "));
}
