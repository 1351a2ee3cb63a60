//! The left panel: soups, the rule, the grid and the engine, with the library on a second tab.

use bevy_egui::egui::{Align2, Button, Ui, vec2};

use crate::app::base::Outbox;
use crate::app::editing::{SoupPanel, grid_ui};
use crate::app::library::LibraryTab;
use crate::app::playback::engine_ui;
use crate::app::rules::RulePanel;
use crate::app::widgets::{Scene, heading_ui, panel_ui, row_ui, scrolling_ui};

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Board,
    Library,
}

#[derive(Default)]
pub struct BoardPanel {
    tab: Tab,
    soup: SoupPanel,
    rule: RulePanel,
    library: LibraryTab,
}

impl BoardPanel {
    pub fn ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        panel_ui(ui, "board panel", Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| self.tabs_ui(ui));
            match self.tab {
                Tab::Board => scrolling_ui(ui, "board", |ui| self.board_ui(ui, scene, outbox)),
                Tab::Library => self.library.ui(ui, scene, outbox),
            }
        });
    }

    fn tabs_ui(&mut self, ui: &mut Ui) {
        let size = vec2(
            (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
            28.0,
        );
        for (tab, name, tooltip) in [
            (Tab::Board, "Board", "Soups, rule, grid and engine"),
            (Tab::Library, "Library", "Classic patterns to open or stamp"),
        ] {
            let button = ui.add_sized(size, Button::selectable(self.tab == tab, name));
            if button.on_hover_text(tooltip).clicked() {
                self.tab = tab;
            }
        }
    }

    fn board_ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        heading_ui(ui, "Soup");
        self.soup.ui(ui, scene.settings.soup, outbox);
        heading_ui(ui, "Rule");
        self.rule.ui(ui, scene, outbox);
        heading_ui(ui, "Universe");
        grid_ui(ui, scene.board, outbox);
        row_ui(ui, "Engine", |ui| engine_ui(ui, scene.session, outbox));
    }
}
