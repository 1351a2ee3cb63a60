//! The search panel: which search it is, how far it has come, and its finds.

use std::sync::Arc;

use bevy::prelude::App;
use bevy_egui::egui::{Button, ComboBox, RichText, Ui, WidgetType, vec2};

use super::background::{BackgroundSearch, SearchState};
use super::commands::SearchCommand;
use super::listing::{Filter, Listing, Row, Subject};
use super::searches::{SEARCH_PANEL, Searches, plane_rule};
use crate::analysis::Class;
use crate::app::base::{Outbox, sentence};
use crate::app::files::{FileCommand, FileUse};
use crate::app::widgets::{
    AddUi, Choice, ListRow, Scene, choice_ui, closable_title_ui, described, icon_ui, icons,
    list_height, list_line_ui, paint_thumbnail_of, panel_body_ui, panel_ui, primary, row_action_ui,
    row_ui, scrolling_ui, sized_ui, style,
};
use crate::board::{SymmetryGroup, counted, grouped};
use crate::formats::printable;
use crate::rule::Rule;
use crate::search::Series;

const FILTERS: [(Filter, &str, &str); 4] = [
    (None, "All", "List everything, the rarest first"),
    (Some(Class::Spaceship), "Ships", "List only spaceships"),
    (
        Some(Class::Oscillator),
        "Oscillators",
        "List only oscillators",
    ),
    (
        Some(Class::StillLife),
        "Still lifes",
        "List only still lifes",
    ),
];
/// The rows keep their places for this long after the pointer has moved over them.
const HOLD_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    let mut panel = SearchPanel::default();
    app.add_panel(SEARCH_PANEL, move |ui, scene, outbox| {
        panel.ui(ui, scene, outbox)
    });
}

#[derive(Default)]
struct SearchPanel {
    /// What is on screen. It lags behind while the user is aiming at a row.
    listing: Option<Arc<Listing>>,
}

impl SearchPanel {
    fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let searches = scene.world.resource::<Searches>();
        let Some(shown) = searches.shown() else {
            return;
        };
        panel_ui(ui, SEARCH_PANEL, |ui| {
            let glyph = RichText::new(icons::fill::BINOCULARS).color(ui.visuals().hyperlink_color);
            closable_title_ui(ui, glyph, "Search", SearchCommand::TogglePanel, outbox);
            panel_body_ui(ui, |ui| {
                row_ui(ui, "Rule", |ui| rule_ui(ui, searches, shown, outbox));
                row_ui(ui, "Symmetry", |ui| symmetry_ui(ui, shown.series(), outbox));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    ui.spacing_mut().button_padding.x = 6.0;
                    run_button_ui(ui, shown, outbox);
                    file_buttons_ui(ui, outbox);
                });
                status_ui(ui, shown);
                boards_rule_ui(ui, shown, scene, outbox);
                if shown.search.soups_run() > 0 {
                    ui.separator();
                    ui.horizontal(|ui| filter_ui(ui, searches.filter, outbox));
                    self.finds_ui(ui, searches, scene, outbox);
                }
            });
        });
    }

    fn finds_ui(
        &mut self,
        ui: &mut Ui,
        searches: &Searches,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        let is_aiming = ui.rect_contains_pointer(ui.available_rect_before_wrap())
            && ui.input(|input| input.pointer.time_since_last_movement()) < HOLD_SECONDS;
        let is_same_list = match (&self.listing, searches.listing()) {
            (Some(old), Some(new)) => old.series == new.series && old.filter == new.filter,
            _ => false,
        };
        if !(is_aiming && is_same_list) {
            self.listing = searches.listing().cloned();
        }
        let Some(listing) = &self.listing else {
            return;
        };
        scrolling_ui(ui, "finds", |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for row in &listing.rows {
                find_ui(ui, row, &listing.series, scene, outbox);
            }
            if listing.rows.is_empty() {
                ui.weak("None so far.");
            }
            if listing.left_out > 0 {
                let rest = counted(listing.left_out, "commoner kind");
                ui.weak(format!("and {rest}"));
            }
        });
    }
}

fn file_buttons_ui(ui: &mut Ui, outbox: &mut Outbox<'_>) {
    let open = FileCommand::Choose(FileUse::OpenSearch);
    icon_ui(ui, icons::FOLDER_OPEN, open, outbox);
    let save = FileCommand::Choose(FileUse::SaveSearch);
    icon_ui(ui, icons::FLOPPY_DISK, save, outbox);
}

/// The rule, with a list of the searches so far.
fn rule_ui(ui: &mut Ui, searches: &Searches, shown: &BackgroundSearch, outbox: &mut Outbox<'_>) {
    let list = ComboBox::from_id_salt("searches")
        .width(ui.available_width())
        .height(list_height(ui))
        .truncate()
        .selected_text(short_name(&shown.series().rule));
    let list = list.show_ui(ui, |ui| {
        for search in searches.iter() {
            let Series { rule, symmetry, .. } = search.series();
            let soups = counted(search.search.soups_run(), "soup");
            let label = format!("{}, {symmetry}", short_name(rule));
            if list_line_ui(ui, &label, &soups, search.owner == shown.owner).clicked() {
                outbox.send(SearchCommand::ShowAgain(search.owner));
            }
        }
    });
    let tooltip = "The search follows the board's rule. This list leads back to earlier searches";
    described(list.response, WidgetType::ComboBox, "Searches", tooltip);
}

fn short_name(rule: &Rule) -> String {
    rule.name().map_or_else(|| rule.to_string(), str::to_owned)
}

fn symmetry_ui(ui: &mut Ui, series: &Series, outbox: &mut Outbox<'_>) {
    let mut choices = Vec::new();
    for group in SymmetryGroup::for_rule(&series.rule) {
        choices.push(Choice::new(group, group.name(), group.meaning()));
    }
    if let Some(symmetry) = choice_ui(ui, "Symmetry to search", series.symmetry, &choices) {
        outbox.send(SearchCommand::SetSymmetry(symmetry));
    }
}

fn run_button_ui(ui: &mut Ui, shown: &BackgroundSearch, outbox: &mut Outbox<'_>) {
    let (glyph, verb, tooltip) = match shown.state {
        SearchState::Running(_) => (icons::PAUSE, "Pause search", "Stop running soups for now"),
        SearchState::Paused => (icons::PLAY, "Resume search", "Go on with the next soup"),
        SearchState::Exploding(_) => (icons::PLAY, "Search anyway", "It will be slow"),
        SearchState::Failed(_) => (icons::PLAY, "Try again", "Go on with the next soup"),
    };
    let text = RichText::new(format!("{glyph}  {verb}")).font(style::bold(13.0));
    let button = match shown.state {
        SearchState::Paused => primary(ui, text),
        _ => Button::new(text),
    };
    let width = ui.available_width() - 2.0 * (style::icon_size(ui).x + 2.0);
    let button = sized_ui(ui, vec2(width, 30.0), button);
    if described(button, WidgetType::Button, verb, tooltip).clicked() {
        outbox.send(SearchCommand::PauseOrResume);
    }
}

fn status_ui(ui: &mut Ui, shown: &BackgroundSearch) {
    if let SearchState::Exploding(reason) | SearchState::Failed(reason) = &shown.state {
        let text = RichText::new(sentence(reason)).size(12.0);
        ui.colored_label(ui.visuals().warn_fg_color, text);
        return;
    }
    let mut status = counted(shown.search.soups_run(), "soup");
    if let Some(rate) = shown.soups_per_second() {
        status += &format!(", {} a second", grouped(rate));
    }
    let root = printable(&shown.series().root);
    ui.label(RichText::new(status).size(12.0))
        .on_hover_text(format!("Their ids are {root} and a number"));
}

/// The way back, once the board has another rule than the search.
fn boards_rule_ui(
    ui: &mut Ui,
    shown: &BackgroundSearch,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) {
    let rule = plane_rule(scene.world.resource());
    if rule == shown.series().rule {
        return;
    }
    let button = Button::new(format!("Search {} instead", short_name(&rule))).truncate();
    let button = sized_ui(ui, vec2(ui.available_width(), 26.0), button);
    let tooltip = "Search the board's rule. These results stay in the list above";
    if button.on_hover_text(tooltip).clicked() {
        outbox.send(SearchCommand::SearchBoardsRule);
    }
}

fn filter_ui(ui: &mut Ui, present: Filter, outbox: &mut Outbox<'_>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 8.0;
    for (filter, name, tooltip) in FILTERS {
        let button = Button::selectable(filter == present, RichText::new(name).size(12.0));
        if ui.add(button).on_hover_text(tooltip).clicked() {
            outbox.send(SearchCommand::SetFilter(filter));
        }
    }
}

fn find_ui(ui: &mut Ui, row: &Row, series: &Series, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let open_soup = SearchCommand::OpenSoup(row.samples[0]);
    let apgcode = match &row.subject {
        Subject::Object { apgcode, .. } => Some(apgcode),
        Subject::Unsettled { .. } => None,
    };
    let list_row = ListRow {
        height: 52.0,
        title: &row.title,
        detail: &row.detail,
        is_selected: false,
    };
    let response = list_row.wrapping_ui(ui, apgcode.is_some(), |ui, rect| {
        if let Some(film) = &row.film {
            let frame = film.frame_at(ui.input(|input| input.time));
            paint_thumbnail_of(ui, rect, film.bounds, frame, &series.rule, scene.palette);
        }
    });
    if !ui.is_rect_visible(response.rect) {
        return;
    }

    let name = format!("Open the soup of {}", row.title);
    let tooltip = "Open the first soup that made this, in a new tab";
    if apgcode.is_some() && row_action_ui(ui, &response, icons::BOWL_STEAM, &name, tooltip) {
        outbox.send(open_soup);
    } else if response.clicked() {
        outbox.send(
            apgcode
                .cloned()
                .map_or(open_soup, SearchCommand::OpenObject),
        );
    }
    response.on_hover_ui(|ui| {
        ui.label("Click to open it in a new tab");
        if let Some(apgcode) = apgcode {
            ui.weak(apgcode);
        }
        let numbers: Vec<String> = row.samples.iter().map(u64::to_string).collect();
        ui.weak(format!("In soup {}", numbers.join(", ")));
    });
}
