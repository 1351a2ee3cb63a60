//! The left panel: soups, the rule, the grid and the engine, with the library on a second tab.

use bevy_egui::egui::{Align2, Button, Id, RichText, Slider, Ui, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::fields::{choice_ui, label_in, side_ui, slider_ui, text_field, was_entered};
use super::library::{Library, filter_ui};
use super::rule::{RuleEditor, grid_ui};
use super::widgets::{bind, described, heading_ui, icon, panel_ui, primary, row_ui};
use super::{Scene, style};
use crate::app::command::{Command, Edit, Time};
use crate::board::{MAX_SOUP_SIDE, Soup, Symmetry};
use crate::engine::EngineKind;

#[derive(Default)]
pub struct BoardPanel {
    shows_library: bool,
    library: Library,
    rule: RuleEditor,
    seed: String,
}

impl BoardPanel {
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        if !scene.settings.board_panel {
            return;
        }
        let (shows_library, mut filter) = (self.shows_library, self.library.filter.clone());
        let header = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                let size = vec2(
                    (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
                    28.0,
                );
                for (name, is_library, tooltip) in [
                    ("Board", false, "Soups, rule, grid and engine"),
                    ("Library", true, "Classic patterns to open or stamp"),
                ] {
                    if ui
                        .add_sized(size, Button::selectable(shows_library == is_library, name))
                        .on_hover_text(tooltip)
                        .clicked()
                    {
                        self.shows_library = is_library;
                    }
                }
            });
            if shows_library {
                filter_ui(ui, &mut filter);
            }
            Id::new(shows_library)
        };
        panel_ui(ui, "board panel", Align2::LEFT_TOP, header, |ui| {
            if shows_library {
                return self.library.ui(ui, scene, commands);
            }
            heading_ui(ui, "Soup");
            soup_ui(ui, scene.settings.soup, &mut self.seed, commands);
            heading_ui(ui, "Rule");
            self.rule.ui(ui, scene.board.rule(), commands);
            heading_ui(ui, "Universe");
            grid_ui(ui, scene.board, commands);
            row_ui(ui, "Engine", |ui| {
                engine_ui(ui, scene.playback.engine, commands)
            });
        });
        self.library.filter = filter;
    }
}

fn soup_ui(ui: &mut Ui, before: Soup, seed: &mut String, commands: &mut Vec<Command>) {
    const SYMMETRIES: [(Symmetry, &str, &str); 4] = [
        (Symmetry::None, "None", ""),
        (Symmetry::Mirror, "Mirror", "left and right"),
        (
            Symmetry::Rotation,
            "Rotation",
            "a half turn, or a quarter if square",
        ),
        (Symmetry::Both, "Both", "mirror and rotation"),
    ];
    let (mut soup, mut actions) = (before, Vec::new());
    ui.horizontal(|ui| {
        let text =
            RichText::new(format!("{}  Randomize", icons::DICE_FIVE)).font(style::bold(13.0));
        bind(
            ui.add_sized(vec2(ui.available_width() - 82.0, 30.0), primary(ui, text)),
            Edit::Randomize,
            &mut actions,
        );
        bind(
            ui.add_sized(vec2(76.0, 30.0), Button::new("Clear")),
            Edit::Clear,
            &mut actions,
        );
    });
    row_ui(ui, "Size", |ui| {
        side_ui(ui, &mut soup.width, MAX_SOUP_SIDE, "Soup width");
        ui.weak("×");
        side_ui(ui, &mut soup.height, MAX_SOUP_SIDE, "Soup height");
    });
    row_ui(ui, "Density", |ui| {
        let mut percent = (soup.density * 100.0).round();
        let slider = slider_ui(
            ui,
            ui.available_width() - 42.0,
            Slider::new(&mut percent, 1.0..=99.0).step_by(1.0),
        );
        if described(
            slider,
            WidgetType::Slider,
            "Density",
            "The share of cells that start alive",
        )
        .changed()
        {
            soup.density = percent / 100.0;
        }
        ui.label(format!("{percent}%"));
    });
    row_ui(ui, "Symmetry", |ui| {
        soup.symmetry = choice_ui(
            ui,
            "Symmetry",
            label_in(&SYMMETRIES, soup.symmetry),
            soup.symmetry,
            &SYMMETRIES,
        )
        .unwrap_or(soup.symmetry);
    });
    row_ui(ui, "Seed", |ui| {
        let color = seed
            .trim()
            .parse::<u64>()
            .is_err()
            .then_some(ui.visuals().error_fg_color);
        let field = ui.add(text_field(seed, ui.available_width() - 36.0).text_color_opt(color));
        let field = described(
            field,
            WidgetType::TextEdit,
            "Seed",
            "The same seed always gives the same soup; type a whole number and press Enter",
        );
        match seed.trim().parse() {
            Ok(typed) if field.changed() => soup.seed = typed,
            _ if !field.has_focus() => *seed = soup.seed.to_string(),
            _ => {}
        }
        ui.spacing_mut().button_padding.x = 6.0;
        let repeat = ui.add(
            icon(icons::REPEAT, false)
                .frame_when_inactive(true)
                .min_size(vec2(30.0, 26.0)),
        );
        let repeat = described(
            repeat,
            WidgetType::Button,
            "Repeat soup",
            "Make the soup with this seed again",
        );
        if repeat.clicked() || was_entered(&field) {
            actions.push(Edit::RepeatSoup.into());
        }
    });
    commands.extend((soup != before).then_some(Edit::SetSoup(soup).into()));
    commands.append(&mut actions);
}

fn engine_ui(ui: &mut Ui, engine: EngineKind, commands: &mut Vec<Command>) {
    const ENGINES: [(EngineKind, &str, &str); 4] = [
        (
            EngineKind::Auto,
            "Auto",
            "whichever suits the board and speed",
        ),
        (EngineKind::Cells, "Cells", "one Bevy entity for each cell"),
        (EngineKind::Tiles, "Tiles", "for large, chaotic boards"),
        (
            EngineKind::HashLife,
            "HashLife",
            "for regular patterns and deep time",
        ),
    ];
    commands.extend(
        choice_ui(
            ui,
            "Engine choice",
            label_in(&ENGINES, engine),
            engine,
            &ENGINES,
        )
        .map(|engine| Time::SetEngine(engine).into()),
    );
}
