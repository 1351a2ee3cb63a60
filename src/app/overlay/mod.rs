//! The overlay: where the bars, and the panels and marks that features have added, go. It reads the
//! world and sends commands.

mod dialog;
mod finger_bars;
mod in_hand;
mod keys;
mod menu;
mod messages;
mod status;
mod toolbar;

use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::{Rect, Ui, UiBuilder};

use self::in_hand::Place;
use super::base::{
    AnyCommand, Inbox, OpenDialog, Outbox, ScreenKeyboard, Sessions, Settings, WindowLayout,
};
use super::editing::{self, Pointer};
use super::widgets::{FeatureUis, Scene, style};
use super::{appearance, embed, insight, playback, tabs, view, why};
use crate::geometry::Point;
use crate::picture::Theme;

/// What the overlay itself remembers from frame to frame.
#[derive(Resource, Default)]
struct Overlay {
    styled_for: Option<Styling>,
    was_typing: bool,
    had_dialog: bool,
    shows_bars: bool,
    pointer: Pointer,
}

#[derive(Clone, Copy, PartialEq)]
struct Styling {
    theme: Theme,
    is_for_fingers: bool,
}

/// Shows the overlay in `ui`, which covers the window, and puts the user's commands in the inbox.
pub fn overlay_ui(ui: &mut Ui, world: &mut World) {
    world.init_resource::<Overlay>();
    let commands = world.resource_scope(|world, mut overlay: Mut<'_, Overlay>| {
        world.resource_scope(|world, mut features: Mut<'_, FeatureUis>| {
            world.resource_scope(|world, mut dialog: Mut<'_, OpenDialog>| {
                overlay.ui(ui, world, &mut features, &mut dialog)
            })
        })
    });
    world.resource_mut::<ScreenKeyboard>().is_typing = ui.ctx().text_edit_focused();
    world.resource_mut::<Inbox>().extend(commands);
}

impl Overlay {
    fn ui(
        &mut self,
        ui: &mut Ui,
        world: &World,
        features: &mut FeatureUis,
        dialog: &mut OpenDialog,
    ) -> Vec<AnyCommand> {
        let palette = world
            .resource::<Settings>()
            .palette_for(crate::app::base::shown_session(world));
        let scene = &Scene::new(world, &palette, ui.ctx().pixels_per_point());
        let mut outbox = Outbox {
            table: world.resource(),
            commands: Vec::new(),
        };
        let ui = &mut part_of(ui, ui.ctx().content_rect());
        if !self.apply_style(ui, scene) {
            return outbox.commands;
        }
        // egui would leave the keys with a closed dialog's field for two more frames.
        if self.had_dialog && !dialog.is_open() {
            ui.memory_mut(|memory| memory.stop_text_input());
            self.was_typing = false;
        }
        self.had_dialog = dialog.is_open();
        if !dialog.is_open() {
            features.filter_input(ui, scene, &mut outbox);
        }
        // A field that Enter or Esc has just left still owns that key.
        if !self.was_typing && !ui.ctx().text_edit_focused() {
            keys::read_shortcuts(
                ui.ctx(),
                dialog.is_open(),
                scene.settings.is_embedded,
                &mut outbox,
            );
        }
        let hovered = self.pointer.ui(ui, scene, &mut outbox);
        features.marks_ui(ui, scene);
        editing::paint_pointer(ui, scene, hovered);
        let is_pressing = ui.input(|input| input.pointer.any_down());
        if let Some(cell) = hovered.filter(|_| self.pointer.is_finger() || !is_pressing) {
            explain_cell_ui(ui, scene, cell);
        }
        view::arrow_ui(ui, scene, &mut outbox);

        let ui = &mut below_tabs_ui(ui, scene, &mut outbox);
        if scene.settings.is_embedded {
            embed::open_button_ui(ui, &mut outbox);
            playback::transport_ui(ui, scene, &mut outbox);
            messages::messages_ui(ui, 0.0, scene, &mut outbox);
        } else {
            let layout = style::layout(ui);
            if !layout.is_over_keyboard {
                self.bars_ui(ui, scene, hovered, &mut outbox);
            }
            for panel in layout.panels() {
                features.panel_ui(ui, panel, scene, &mut outbox);
            }
        }
        dialog::dialog_ui(ui, dialog, &mut outbox);

        self.was_typing = ui.ctx().text_edit_focused();
        outbox.commands
    }

    fn bars_ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        hovered: Option<Point>,
        outbox: &mut Outbox<'_>,
    ) {
        let layout = style::layout(ui);
        let bars = &part_of(ui, beside_sheet(ui.max_rect(), layout));
        let middle = &part_of(ui, between_panels(ui.max_rect(), layout));
        self.shows_bars = appearance::shows_bars(ui, scene.settings, self.shows_bars);
        let bar = in_hand::in_hand_ui(middle, scene, outbox);
        if self.shows_bars {
            let has_tools = bar.is_none_or(|bar| bar.place != Place::TopRow);
            toolbar::toolbar_ui(bars, has_tools, scene, outbox);
        }
        if self.shows_bars {
            playback::transport_ui(bars, scene, outbox);
            status::status_ui(ui, scene, hovered);
        }
        let taken = bar.map_or(0.0, |bar| bar.height_over_transport());
        messages::messages_ui(middle, taken, scene, outbox);
    }

    /// Says whether anything can be laid out yet. Fonts arrive in the pass after they are installed.
    fn apply_style(&mut self, ui: &Ui, scene: &Scene<'_>) -> bool {
        let layout = WindowLayout::of(scene.world);
        style::set_layout(ui.ctx(), layout);
        let styling = Styling {
            // The user's own colours are for the board: text in them might not be legible.
            theme: scene.settings.theme_in_use(),
            is_for_fingers: layout.is_for_fingers(),
        };
        let before = self.styled_for.replace(styling);
        if before.is_none() {
            style::install_fonts(ui.ctx());
        }
        if before != self.styled_for {
            style::apply(ui.ctx(), styling.theme.palette(), styling.is_for_fingers);
        }
        before.is_some()
    }
}

fn part_of(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect))
}

/// Where the toolbar and the transport bar go.
fn beside_sheet(mut window: Rect, layout: WindowLayout) -> Rect {
    let (left, right) = layout.side_sheet_space();
    window.min.x += left;
    window.max.x -= right;
    window
}

/// Where messages and the bar for what is in hand go. They keep clear of the toolbar and the
/// transport bar by themselves.
fn between_panels(mut window: Rect, layout: WindowLayout) -> Rect {
    let (left, right) = layout.side_space();
    window.min.x += left;
    window.max.x -= right;
    window.max.y -= layout.bottom_panel_space();
    window
}

/// Shows the strip of tabs if there is one, and gives the rest of the window.
fn below_tabs_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Ui {
    let mut rest = ui.max_rect();
    if scene.world.resource::<Sessions>().has_strip(scene.settings) {
        tabs::strip_ui(ui, scene, outbox);
        rest.min.y += style::layout(ui).strip_space();
    }
    part_of(ui, rest)
}

fn explain_cell_ui(ui: &Ui, scene: &Scene<'_>, cell: Point) {
    if scene.session.floating().is_some() {
        return;
    }
    let was_explained = why::fate_tooltip_ui(ui, scene, cell);
    if !was_explained {
        insight::object_tag_ui(ui, scene, cell);
    }
}
