//! The controls for the rule: a list of names, a text field, and switches.

use std::fmt;

use bevy_egui::egui::{Align, Layout, RichText, Ui, WidgetType, vec2};

use super::arrangements::{ARRANGEMENTS_PANEL, has_arrangements};
use super::chooser::Chooser;
use super::conditions::Conditions;
use super::table_editor::TableCommand;
use crate::app::base::{Outbox, Refusal, TogglePanel, sentence};
use crate::app::editing::EditCommand;
use crate::app::view::ViewCommand;
use crate::app::widgets::{
    Scene, described, icons, style, text_field, toggle_ui, was_cancelled, was_entered,
};
use crate::formats::RuleSources;
use crate::lattice::Lattice;
use crate::rule::Rule;

/// A rule that the user has asked for, or why it cannot be had.
type Request = Option<Result<Rule, String>>;

#[derive(Default)]
pub struct RulePanel {
    text: String,
    /// The rule that the text was last filled from.
    shown: Option<Rule>,
    error: Option<String>,
    chooser: Chooser,
}

impl RulePanel {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let rule = scene.board.rule();
        if self.shown.as_ref() != Some(rule) {
            self.text = rule.to_string();
            self.shown = Some(rule.clone());
            self.error = None;
        }
        let named = self.chooser.ui(ui, rule).map(explained);
        let size = vec2(ui.available_width(), style::icon_size(ui).y);
        let layout = Layout::left_to_right(Align::Center);
        let row =
            ui.allocate_ui_with_layout(size, layout, |ui| self.text_row_ui(ui, scene, outbox));
        let typed = row.inner;
        if let Some(error) = &self.error {
            let color = ui.visuals().error_fg_color;
            ui.label(RichText::new(sentence(error)).small().color(color));
        }
        let switched = conditions_ui(ui, rule);
        match typed.or(named).or(switched) {
            Some(Ok(rule)) => {
                outbox.send_first(EditCommand::SetRule(rule));
                self.shown = None;
            }
            Some(Err(error)) => {
                // The click that ended the typing may also have hidden this panel.
                if ui.input(|input| input.pointer.any_click()) {
                    outbox.send(Refusal(error.clone()));
                }
                self.error = Some(error);
            }
            None => {}
        }
    }

    /// The field, and after it the buttons that apply to this rule.
    fn text_row_ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Request {
        let rule = scene.board.rule();
        let has_other_shape = rule.lattice() != Lattice::Square;
        let has_table = rule.rule_file().is_some();
        let buttons = u8::from(has_other_shape) + u8::from(has_arrangements(rule) || has_table);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        let width = ui.available_width() - f32::from(buttons) * (style::icon_size(ui).x + 2.0);
        let typed = self.text_ui(ui, width, scene);

        if has_arrangements(rule) {
            toggle_ui(
                ui,
                icons::DOTS_NINE,
                TogglePanel(ARRANGEMENTS_PANEL),
                scene,
                outbox,
            );
        }
        if has_table {
            toggle_ui(
                ui,
                icons::PENCIL_SIMPLE_LINE,
                TableCommand::Toggle,
                scene,
                outbox,
            );
        }
        if has_other_shape {
            toggle_ui(
                ui,
                icons::SHAPES,
                ViewCommand::ToggleTrueShapes,
                scene,
                outbox,
            );
        }
        typed
    }

    fn text_ui(&mut self, ui: &mut Ui, width: f32, scene: &Scene<'_>) -> Request {
        let field = ui.add(text_field(ui, &mut self.text, width));
        let tooltip = "Type a rule or its name, such as B36/S23, B2-a/S12 or 345/2/4";
        let field = described(field, WidgetType::TextEdit, "Rule", tooltip);
        let was_left = field.lost_focus() && !was_cancelled(&field);
        if was_entered(&field) || (was_left && self.text != scene.board.rule().to_string()) {
            let file = scene.session.file().map(|file| file.path.as_path());
            let sources = RuleSources::on_disk(file);
            let present = scene.board.rule();
            return Some(explained(sources.find_typed(&self.text, Some(present))));
        }
        if field.changed() {
            self.error = None;
        } else if field.lost_focus() {
            self.shown = None;
        }
        None
    }
}

fn conditions_ui(ui: &mut Ui, rule: &Rule) -> Request {
    let before = rule.conditions()?;
    let mut conditions = Conditions {
        table: before,
        neighborhood: rule.neighborhood(),
    };
    conditions.counts_ui(ui);
    (conditions.table != before).then(|| explained(rule.with_conditions(conditions.table)))
}

fn explained(result: Result<Rule, impl fmt::Display>) -> Result<Rule, String> {
    result.map_err(|error| error.to_string())
}
