//! The left panel: soups, the rule, the grid and the engine, with the library on a second tab.

use bevy::prelude::App;
use bevy_egui::egui::{Align, Button, Key, Layout, RichText, Ui, WidgetType, vec2};

use crate::app::base::{
    AddCommands, Dock, Entry, Outbox, Panel, Section, SheetHeight, Tenure, TogglePanel, key,
    remember_panel,
};
use crate::app::editing::{grid_ui, soup_ui, symmetry_ui};
use crate::app::library::LibraryTab;
use crate::app::playback::engine_ui;
use crate::app::rules::RulePanel;
use crate::app::widgets::{
    AddUi, Scene, described, heading_ui, icons, panel_cross_ui, panel_ui, row_ui, scrolling_ui,
    sized_ui, style,
};

use crate::board::Symmetry;
use crate::engine::EngineKind;

const MORE: &str = "Symmetry, grid and engine";

pub const BOARD_PANEL: Panel = Panel {
    name: "board panel",
    dock: Dock::Left,
    tenure: Tenure::Standing,
    sheet_height: SheetHeight::Tall,
};

pub(super) fn plugin(app: &mut App) {
    let tooltip = "Show or hide soups, rules and the library";
    let entry = Entry::new(TogglePanel(BOARD_PANEL), "Board panel", tooltip);
    app.add_commands(Section::Panels, [entry.on(key(Key::Num1))]);
    let mut panel = BoardPanel::default();
    app.add_panel(BOARD_PANEL, move |ui, scene, outbox| {
        panel.ui(ui, scene, outbox)
    });
    remember_panel(app, BOARD_PANEL, |settings| &mut settings.board_panel);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Board,
    Library,
}

#[derive(Default)]
struct BoardPanel {
    tab: Tab,
    rule: RulePanel,
    library: LibraryTab,
    shows_more: bool,
    was_any_in_use: bool,
}

impl BoardPanel {
    fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        panel_ui(ui, BOARD_PANEL, |ui| {
            // The old tab is shown once more, so that its fields learn that the typing has ended.
            let tab = self.tab;
            ui.horizontal(|ui| self.tabs_ui(ui, outbox));
            match tab {
                Tab::Board => scrolling_ui(ui, "board", |ui| self.board_ui(ui, scene, outbox)),
                Tab::Library => self.library.ui(ui, scene, outbox),
            }
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui, outbox: &mut Outbox<'_>) {
        let is_sheet = style::layout(ui).has_sheets();
        let gap = ui.spacing().item_spacing.x;
        let cross_space = if is_sheet { 40.0 } else { 0.0 };
        let size = vec2((ui.available_width() - cross_space - gap) / 2.0, 28.0);
        for (tab, name, tooltip) in [
            (Tab::Board, "Board", "Soups, rule, grid and engine"),
            (Tab::Library, "Library", "Classic patterns to open or stamp"),
        ] {
            let button = sized_ui(ui, size, Button::selectable(self.tab == tab, name));
            if button.on_hover_text(tooltip).clicked() {
                self.tab = tab;
                self.library.wants_keys = tab == Tab::Library;
                ui.ctx().request_repaint();
            }
        }
        if is_sheet {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                panel_cross_ui(ui, TogglePanel(BOARD_PANEL), outbox);
            });
        }
    }

    fn board_ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        heading_ui(ui, "Soup");
        soup_ui(ui, scene, outbox);
        heading_ui(ui, "Rule");
        self.rule.ui(ui, scene, outbox);
        if self.more_heading_ui(ui, scene) {
            symmetry_ui(ui, scene.settings.soup, outbox);
            grid_ui(ui, scene.board, outbox);
            row_ui(ui, "Engine", |ui| engine_ui(ui, scene.session, outbox));
        }
    }

    /// Says whether the controls under it are unfolded.
    fn more_heading_ui(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let is_any_in_use = scene.settings.soup.symmetry != Symmetry::None
            || scene.board.rule().grid().is_bounded()
            || scene.session.engine_choice() != EngineKind::Auto;
        // A choice that is in force must not be out of sight when it comes about.
        self.shows_more |= is_any_in_use && !self.was_any_in_use;
        self.was_any_in_use = is_any_in_use;

        let caret = if self.shows_more {
            icons::CARET_DOWN
        } else {
            icons::CARET_RIGHT
        };
        let words = RichText::new(format!("{caret}  {MORE}")).weak();
        let button = ui.add(Button::new(words).frame(false));
        if described(button, WidgetType::Button, MORE, "Show or hide these").clicked() {
            self.shows_more = !self.shows_more;
        }
        self.shows_more
    }
}
