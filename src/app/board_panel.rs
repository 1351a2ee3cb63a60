//! The left panel: soups, the rule, the grid and the engine, with the library on a second tab.

use bevy::prelude::App;
use bevy_egui::egui::{Align, Button, Key, Layout, Ui, vec2};

use crate::app::base::{
    AddCommands, Dock, Entry, Menu, Outbox, Panel, SheetHeight, Tenure, TogglePanel, key,
    remember_panel,
};
use crate::app::editing::{grid_ui, soup_ui};
use crate::app::library::LibraryTab;
use crate::app::playback::engine_ui;
use crate::app::rules::RulePanel;
use crate::app::widgets::{
    AddUi, Scene, heading_ui, panel_cross_ui, panel_ui, row_ui, scrolling_ui, sized_ui, style,
};

pub const BOARD_PANEL: Panel = Panel {
    name: "board panel",
    dock: Dock::Left,
    tenure: Tenure::Standing,
    sheet_height: SheetHeight::Tall,
};

pub(super) fn plugin(app: &mut App) {
    let tooltip = "Show or hide soups, rules and the library";
    let entry = Entry::new(TogglePanel(BOARD_PANEL), "Board panel", tooltip);
    app.add_commands(Menu::View, [entry.on(key(Key::Num1))]);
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
        heading_ui(ui, "Universe");
        grid_ui(ui, scene.board, outbox);
        row_ui(ui, "Engine", |ui| engine_ui(ui, scene.session, outbox));
    }
}
