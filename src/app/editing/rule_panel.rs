//! The controls for the rule: a list of names, a text field, and a toggle for each count.

use bevy_egui::egui::{Button, RichText, Ui, WidgetType, vec2};

use super::commands::EditCommand;
use crate::app::base::{Outbox, sentence};
use crate::app::widgets::{Choice, choice_ui, described, row_ui, text_field, was_entered};
use crate::rule::{CountSet, NAMED_RULES, Rule, RuleError, TruthTable};

/// A rule that the user has asked for, or why it cannot be had.
type Request = Option<Result<Rule, RuleError>>;

#[derive(Default)]
pub struct RulePanel {
    text: String,
    /// The rule that the text was last filled from.
    shown: Option<Rule>,
    error: Option<RuleError>,
}

impl RulePanel {
    pub fn ui(&mut self, ui: &mut Ui, rule: &Rule, outbox: &mut Outbox<'_>) {
        if self.shown.as_ref() != Some(rule) {
            *self = Self {
                text: rule.to_string(),
                shown: Some(rule.clone()),
                error: None,
            };
        }
        let named = names_ui(ui, rule);
        let typed = self.text_ui(ui);
        let toggled = counts_ui(ui, rule);
        match typed.or(named).or(toggled) {
            Some(Ok(rule)) => {
                outbox.send(EditCommand::SetRule(rule));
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

    fn text_ui(&mut self, ui: &mut Ui) -> Request {
        let field = ui.add(text_field(&mut self.text, ui.available_width()));
        let tooltip =
            "Type a rule or its name, such as B36/S23, B2-a/S12 or 345/2/4, and press Enter";
        let field = described(field, WidgetType::TextEdit, "Rule", tooltip);
        if was_entered(&field) {
            return Some(self.text.parse());
        }
        if field.changed() {
            self.error = None;
        } else if field.lost_focus() && self.error.is_none() {
            self.shown = None;
        }
        None
    }
}

fn names_ui(ui: &mut Ui, rule: &Rule) -> Request {
    let choices: Vec<Choice<&str>> = NAMED_RULES
        .iter()
        .map(|named| Choice::new(named.rule, named.name, named.description))
        .collect();
    let chosen = choice_ui(ui, "Named rules", rule.notation(), &choices)?;
    Some(
        chosen
            .parse()
            .map(|named: Rule| named.with_grid(rule.grid())),
    )
}

fn counts_ui(ui: &mut Ui, rule: &Rule) -> Request {
    let before = rule.counts()?;
    let most = rule.neighborhood().size();
    let mut counts = before;
    toggles_ui(
        ui,
        "Birth",
        "An empty cell is born",
        most,
        &mut counts.birth,
    );
    toggles_ui(
        ui,
        "Survival",
        "A live cell survives",
        most,
        &mut counts.survival,
    );
    (counts != before)
        .then(|| rule.with_conditions(TruthTable::from_counts(counts, rule.neighborhood())))
}

fn toggles_ui(ui: &mut Ui, name: &str, meaning: &str, most: u32, counts: &mut CountSet) {
    row_ui(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for count in 0..=most {
            let digit = RichText::new(count.to_string()).size(12.0);
            let toggle = Button::selectable(counts.contains(count), digit)
                .frame_when_inactive(true)
                .corner_radius(4)
                .small();
            let toggle = ui.add_sized(vec2(18.2, 24.0), toggle);
            let tooltip = format!("{meaning} with {count} live neighbours");
            if described(
                toggle,
                WidgetType::Button,
                &format!("{name} {count}"),
                &tooltip,
            )
            .clicked()
            {
                counts.toggle(count);
            }
        }
    });
}
