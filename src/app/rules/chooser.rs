//! The list of rules: favourites by family, and a search over all other names and the rule files.

use bevy_egui::egui::containers::PopupCloseBehavior;
use bevy_egui::egui::{
    AtomExt as _, Button, ComboBox, RichText, ScrollArea, TextWrapMode, Ui, WidgetType,
};

use crate::app::widgets::{described, heading_ui, style, text_field, was_entered};
use crate::formats::{Folders, RuleSources};
use crate::rule::{NAMED_RULES, Rule, search_names};

const LIST_WIDTH: f32 = 430.0;
const LIST_HEIGHT: f32 = 380.0;
/// The rest of a family's favourites are found by its title.
const FAVORITES_OF_A_FAMILY: usize = 5;
/// A short search may match hundreds of names.
const MAX_MATCHES: usize = 60;

/// The rule that was picked, or why it cannot be had.
type Picked = Option<Result<Rule, String>>;

#[derive(Default)]
pub struct Chooser {
    search: String,
    /// The names of the rule files, which are listed when the list opens. `None` while it is closed.
    files: Option<Vec<String>>,
}

/// One line of the list.
struct Row<'a> {
    name: &'a str,
    detail: String,
    /// `None` for a rule file.
    notation: Option<&'a str>,
}

impl Row<'_> {
    fn rule(&self) -> Result<Rule, String> {
        match self.notation {
            Some(notation) => notation.parse::<Rule>().map_err(|error| error.to_string()),
            None => RuleSources::on_disk(None)
                .find(self.name)
                .map_err(|error| error.to_string()),
        }
    }

    fn ui(&self, ui: &mut Ui, present: &Rule) -> Picked {
        let is_present = self.notation.unwrap_or(self.name) == present.notation();
        let detail = RichText::new(&self.detail).small().weak();
        let button = Button::selectable(is_present, self.name)
            .right_text(detail.atom_shrink(true))
            .wrap_mode(TextWrapMode::Truncate);
        let tooltip = self.notation.unwrap_or(self.name);
        let button = described(ui.add(button), WidgetType::Button, self.name, tooltip);
        button.clicked().then(|| self.rule())
    }
}

impl Chooser {
    /// The rule that is picked is on the grid of the `present` one.
    pub fn ui(&mut self, ui: &mut Ui, present: &Rule) -> Picked {
        let name = present
            .name()
            .or(present.rule_file().map(|_| present.notation()));
        let list = ComboBox::from_id_salt("rules")
            .width(ui.available_width())
            .height(f32::INFINITY)
            .truncate()
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .selected_text(name.unwrap_or("Custom"))
            .show_ui(ui, |ui| self.list_ui(ui, present));
        let tooltip = "Choose a rule, or search for one by name";
        described(list.response, WidgetType::ComboBox, "Named rules", tooltip);
        let Some(picked) = list.inner else {
            *self = Self::default();
            return None;
        };
        Some(picked?.map(|rule| rule.with_grid(present.grid())))
    }

    fn list_ui(&mut self, ui: &mut Ui, present: &Rule) -> Picked {
        let room = style::popup_room(ui);
        let width = LIST_WIDTH.min(room.x);
        ui.set_width(width);
        let hint = "Search the names of rules and rule files";
        let field = ui.add(text_field(ui, &mut self.search, width).hint_text(hint));
        let is_entered = was_entered(&field);
        if self.files.is_none() {
            self.files = Some(Folders::usual(None).names());
        }
        let height = LIST_HEIGHT.min(room.y - field.rect.height() - 6.0);
        // A keyboard on the screen would cover the list.
        let wants_focus = !style::layout(ui).is_touch && !field.lost_focus();
        if wants_focus && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        described(field, WidgetType::TextEdit, "Search rules", hint);

        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        let picked = list.show(ui, |ui| match self.search.trim() {
            "" => favorites_ui(ui, present),
            search => matches_ui(ui, &self.matches(search), present, is_entered),
        });
        if picked.inner.is_some() {
            ui.close();
        }
        picked.inner
    }

    fn matches(&self, search: &str) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for known in search_names(search) {
            rows.push(Row {
                name: known.name,
                detail: shortened(known.rule),
                notation: Some(known.rule),
            });
        }
        let search = search.to_lowercase();
        for name in self.files.iter().flatten() {
            if name.to_lowercase().contains(&search) {
                rows.push(Row {
                    name,
                    detail: "Rule file".to_owned(),
                    notation: None,
                });
            }
        }
        rows.sort_by_key(|row| !row.name.to_lowercase().starts_with(&search));
        rows
    }
}

fn favorites_ui(ui: &mut Ui, present: &Rule) -> Picked {
    let mut picked = None;
    for family in NAMED_RULES.chunk_by(|one, other| one.family == other.family) {
        heading_ui(ui, family[0].family);
        ui.add_space(3.0);
        for named in family.iter().take(FAVORITES_OF_A_FAMILY) {
            let row = Row {
                name: named.name,
                detail: named.description.to_owned(),
                notation: Some(named.rule),
            };
            picked = row.ui(ui, present).or(picked);
        }
    }
    picked
}

/// Enter picks the first.
fn matches_ui(ui: &mut Ui, rows: &[Row<'_>], present: &Rule, is_entered: bool) -> Picked {
    let mut picked = rows.first().filter(|_| is_entered).map(Row::rule);
    for row in rows.iter().take(MAX_MATCHES) {
        picked = row.ui(ui, present).or(picked);
    }
    ui.add_space(6.0);
    if rows.is_empty() {
        ui.weak("No rule has such a name. To add a rule table, open or drop its .rule file.");
    } else if rows.len() > MAX_MATCHES {
        ui.weak(format!("…and {} more", rows.len() - MAX_MATCHES));
    }
    picked
}

/// Some rules take a hundred letters to spell.
fn shortened(notation: &str) -> String {
    const LONGEST: usize = 28;
    match notation.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &notation[..end]),
        None => notation.to_owned(),
    }
}
