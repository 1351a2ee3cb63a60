//! The left panel: soups, the rule, the grid and the engine, with the library on a second tab.

use bevy_egui::egui::{Align, Align2, Button, Layout, Ui, vec2};

use crate::app::appearance::AppearanceCommand;
use crate::app::base::Outbox;
use crate::app::editing::{SoupPanel, grid_ui};
use crate::app::library::LibraryTab;
use crate::app::playback::engine_ui;
use crate::app::rules::RulePanel;
use crate::app::widgets::{
    Scene, heading_ui, panel_cross_ui, panel_ui, row_ui, scrolling_ui, sized_ui, style,
};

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
            ui.horizontal(|ui| self.tabs_ui(ui, outbox));
            match self.tab {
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
            }
        }
        if is_sheet {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                panel_cross_ui(ui, AppearanceCommand::ToggleBoardPanel, outbox);
            });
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
