//! The overlay. Each part reads a [`Scene`] and pushes commands; none of them changes the world.

mod board_panel;
mod dialogs;
mod fields;
mod input;
mod insight_panel;
mod keys;
mod library;
mod marks;
mod messages;
mod pointer;
mod rule;
mod style;
mod toolbar;
mod transport;
mod widgets;

use bevy::prelude::*;
use bevy_egui::egui::{LayerId, Pos2, Ui, UiBuilder, pos2};
use bevy_egui::{
    EguiClipboard, EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use super::apply::{Clipboard, Dialog, Tools};
use super::camera::Viewport;
use super::command::{Command, Edit, Inbox};
use super::insight::Insight;
use super::jobs::Jobs;
use super::notices::Notices;
use super::settings::Settings;
use super::simulation::{Playback, Simulation};
use super::why::Why;
use super::{AppSystems, Workbench};
use crate::board::Board;
use crate::editor::Editor;
use crate::geometry::Point;
use crate::picture::{Palette, Theme};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), input::plugin))
        .init_resource::<Overlay>();
    app.add_systems(EguiPrimaryContextPass, show_overlay);
    app.add_systems(Update, exchange_clipboard.in_set(AppSystems::Present));
}

/// All that the overlay may read.
pub struct Scene<'a> {
    editor: &'a Editor,
    board: &'a Board,
    palette: &'static Palette,
    playback: &'a Playback,
    simulation: &'a Simulation,
    viewport: &'a Viewport,
    tools: &'a Tools,
    settings: &'a Settings,
    insight: &'a Insight,
    why: &'a Why,
    dialog: &'a Dialog,
    notices: &'a Notices,
    jobs: &'a Jobs,
}

impl<'a> Scene<'a> {
    pub fn of(world: &'a World) -> Self {
        let (editor, settings): (&Workbench, &Settings) = (world.resource(), world.resource());
        Self {
            editor,
            board: editor.board(),
            palette: settings.theme.palette(),
            playback: world.resource(),
            simulation: world.resource(),
            viewport: world.resource(),
            tools: world.resource(),
            settings,
            insight: world.resource(),
            why: world.resource(),
            dialog: world.resource(),
            notices: world.resource(),
            jobs: world.resource(),
        }
    }

    /// A place on the screen, measured from the middle of the view.
    fn view_from_screen(&self, position: Pos2) -> [f64; 2] {
        [
            f64::from(position.x) - self.viewport.size[0] / 2.0,
            f64::from(position.y) - self.viewport.size[1] / 2.0,
        ]
    }

    fn cell_from_screen(&self, position: Pos2) -> Point {
        self.viewport.view.cell_at(self.view_from_screen(position))
    }

    /// A cell's top-left corner. One that is far off the screen is drawn in, to where `f32` is exact.
    fn screen_from_cell(&self, corner: Point) -> Pos2 {
        let from_middle = self.viewport.view.pixels_of(corner);
        let [x, y] = [0, 1].map(|axis| {
            (from_middle[axis] + self.viewport.size[axis] / 2.0).clamp(-1e5, 1e5) as f32
        });
        pos2(x, y)
    }

    fn screen_from_cells(&self, cells: crate::geometry::Rect) -> egui::Rect {
        egui::Rect::from_min_max(
            self.screen_from_cell(cells.corner()),
            self.screen_from_cell(Point::new(cells.right(), cells.bottom())),
        )
    }
}

/// What the overlay itself remembers: half-typed text, a drag under way, thumbnails.
#[derive(Resource, Default)]
pub struct Overlay {
    styled_for: Option<Theme>,
    was_typing: bool,
    pointer: pointer::Pointer,
    board_panel: board_panel::BoardPanel,
    dialogs: dialogs::Dialogs,
}

impl Overlay {
    pub fn ui(&mut self, ui: &mut Ui, scene: &Scene<'_>, commands: &mut Vec<Command>) {
        match self.styled_for.replace(scene.settings.theme) {
            // Fonts arrive in the next pass, and nothing can be laid out without them.
            None => return style::install(ui.ctx(), scene.palette),
            Some(theme) if theme != scene.settings.theme => style::apply(ui.ctx(), scene.palette),
            Some(_) => {}
        }
        // A field that Enter or Esc has just left still owns that key.
        if !self.was_typing && !ui.ctx().text_edit_focused() {
            keys::read_shortcuts(ui.ctx(), scene, commands);
        }
        let hovered = self.pointer.ui(ui, scene, commands);
        marks::marks_ui(ui, scene, hovered);
        toolbar::toolbar_ui(ui, scene, commands);
        self.board_panel.ui(ui, scene, commands);
        insight_panel::insight_panel_ui(ui, scene, commands);
        transport::transport_ui(ui, scene, commands);
        transport::status_ui(ui, scene, hovered);
        messages::messages_ui(ui, scene, commands);
        self.dialogs.ui(ui, scene, commands);
        self.was_typing = ui.ctx().text_edit_focused();
    }
}

fn show_overlay(world: &mut World) {
    let mut contexts = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>();
    let Ok(context) = contexts
        .single_mut(world)
        .map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    let whole_window = UiBuilder::new()
        .layer_id(LayerId::background())
        .max_rect(context.viewport_rect());
    let mut ui = Ui::new(context, "board".into(), whole_window);
    let mut commands = Vec::new();
    world.resource_scope(|world, mut overlay: Mut<'_, Overlay>| {
        overlay.ui(&mut ui, &Scene::of(world), &mut commands)
    });
    world.resource_mut::<Inbox>().extend(commands);
}

fn exchange_clipboard(
    mut wishes: ResMut<Clipboard>,
    mut system: ResMut<EguiClipboard>,
    mut inbox: ResMut<Inbox>,
) {
    if let Some(text) = wishes.outgoing.take() {
        system.set_text(&text);
    }
    if std::mem::take(&mut wishes.wants_text) {
        inbox.push_back(system.get_text().map_or_else(
            || Command::failure("the clipboard holds no text"),
            |text| Edit::PasteText(text).into(),
        ));
    }
}
