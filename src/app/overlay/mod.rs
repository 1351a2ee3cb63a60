//! The overlay: where each feature's panels and marks go. It reads the world and sends commands, and
//! changes nothing else.

mod board_panel;
mod in_hand;
mod keys;
mod menu;
mod messages;
mod status;
mod toolbar;

use std::any::Any;

use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::{Id, Modal, Ui, UiBuilder, vec2};

use self::board_panel::BoardPanel;
use self::in_hand::Place;
use super::base::{
    AnyCommand, CloseDialog, Inbox, OpenDialog, Outbox, Panels, STRIP_SPACE, Sessions, Settings,
    WindowSize,
};
use super::editing::{self, Pointer};
use super::look_ahead::{self, LookingAhead};
use super::search::SearchPanel;
use super::widgets::{Scene, style};
use super::{appearance, embed, files, insight, playback, reading, tabs, tour, view, why};
use crate::geometry::Point;
use crate::picture::Theme;

/// What the overlay itself remembers: half-typed text, a drag under way, thumbnails.
#[derive(Resource, Default)]
struct Overlay {
    styled_for: Option<Theme>,
    was_typing: bool,
    shows_bars: bool,
    pointer: Pointer,
    board_panel: BoardPanel,
    search_panel: SearchPanel,
}

/// Shows the overlay in `ui`, which covers the window, and puts the user's commands in the inbox.
pub fn overlay_ui(ui: &mut Ui, world: &mut World) {
    world.init_resource::<Overlay>();
    let commands = world.resource_scope(|world, mut overlay: Mut<'_, Overlay>| {
        world.resource_scope(|world, mut dialog: Mut<'_, OpenDialog>| {
            overlay.ui(ui, world, &mut dialog)
        })
    });
    world.resource_mut::<Inbox>().extend(commands);
}

impl Overlay {
    fn ui(&mut self, ui: &mut Ui, world: &World, dialog: &mut OpenDialog) -> Vec<AnyCommand> {
        let palette = world.resource::<Settings>().palette();
        let scene = &Scene::new(world, &palette, ui.ctx().pixels_per_point());
        let mut outbox = Outbox {
            table: world.resource(),
            commands: Vec::new(),
        };
        if !self.apply_theme(ui, scene) {
            return outbox.commands;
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
        marks_ui(ui, scene, hovered);
        view::arrow_ui(ui, scene, &mut outbox);

        let ui = &below_tabs_ui(ui, scene, &mut outbox);
        if scene.settings.is_embedded {
            embed::open_button_ui(ui, &mut outbox);
            playback::transport_ui(ui, scene, &mut outbox);
            messages::messages_ui(ui, 0.0, scene, &mut outbox);
        } else {
            self.controls_ui(ui, scene, hovered, &mut outbox);
        }
        dialog_ui(ui, dialog, &mut outbox);

        self.was_typing = ui.ctx().text_edit_focused();
        outbox.commands
    }

    fn controls_ui(
        &mut self,
        ui: &Ui,
        scene: &Scene<'_>,
        hovered: Option<Point>,
        outbox: &mut Outbox<'_>,
    ) {
        let world = scene.world;
        let panels = Panels::of(world);
        self.shows_bars = appearance::shows_bars(ui, scene.settings, self.shows_bars);
        let bar_place = in_hand::in_hand_ui(ui, scene, outbox);
        if self.shows_bars {
            toolbar::toolbar_ui(ui, bar_place != Some(Place::TopRow), scene, outbox);
        }
        let is_looking_ahead = world.resource::<LookingAhead>().is_on;
        let is_crowded = is_looking_ahead && world.resource::<WindowSize>().is_narrow();
        if panels.board && !is_crowded {
            self.board_panel.ui(ui, scene, outbox);
        }
        if panels.search {
            self.search_panel
                .ui(ui, scene, outbox, files::search_buttons_ui);
            insight::floating_card_ui(ui, true, scene, outbox);
        } else if is_looking_ahead {
            look_ahead::look_ahead_panel_ui(ui, scene, outbox);
            insight::floating_card_ui(ui, true, scene, outbox);
        } else if panels.insight {
            insight::insight_panel_ui(ui, scene, outbox);
        } else {
            insight::floating_card_ui(ui, false, scene, outbox);
        }
        if self.shows_bars {
            playback::transport_ui(ui, scene, outbox);
            status::status_ui(ui, scene, hovered);
        }
        let tour_height = tour::tour_ui(ui, scene, outbox);
        let taken = tour_height.max(bar_place.map_or(0.0, Place::height_over_transport));
        messages::messages_ui(ui, taken, scene, outbox);
    }

    /// Says whether anything can be laid out yet. Fonts arrive in the pass after they are installed.
    fn apply_theme(&mut self, ui: &Ui, scene: &Scene<'_>) -> bool {
        let before = self.styled_for;
        // The user's own colours are for the board: text in them might not be legible.
        let theme = scene.settings.theme_in_use();
        self.styled_for = Some(theme);
        if before.is_none() {
            style::install(ui.ctx(), theme.palette());
        } else if before != self.styled_for {
            style::apply(ui.ctx(), theme.palette());
        }
        before.is_some()
    }
}

/// Shows the strip of tabs if there is one, and gives the rest of the window.
fn below_tabs_ui(ui: &mut Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) -> Ui {
    let mut rest = ui.max_rect();
    if scene.world.resource::<Sessions>().has_strip(scene.settings) {
        tabs::strip_ui(ui, scene, outbox);
        rest.min.y += STRIP_SPACE as f32;
    }
    ui.new_child(UiBuilder::new().max_rect(rest))
}

/// What is drawn over the cells, from the bottom up.
fn marks_ui(ui: &Ui, scene: &Scene<'_>, hovered: Option<Point>) {
    let painter = ui.painter();
    view::paint_grid(painter, scene);
    look_ahead::paint_ghost(ui, scene);
    why::paint_fates(painter, scene);
    insight::paint_highlights(painter, scene);
    view::paint_bounds(painter, scene);
    reading::paint_labels(painter, scene);
    view::paint_sought_cell(painter, scene);
    editing::paint_selection(painter, scene);
    editing::paint_pointer(ui, scene, hovered);

    let Some(cell) = hovered else {
        return;
    };
    if scene.session.floating().is_some() || ui.input(|input| input.pointer.any_down()) {
        return;
    }
    let was_explained = why::fate_tooltip_ui(ui, scene, cell);
    if !was_explained {
        insight::object_tag_ui(ui, scene, cell);
    }
}

fn dialog_ui(ui: &Ui, dialog: &mut OpenDialog, outbox: &mut Outbox<'_>) {
    let Some(dialog) = dialog.get_mut() else {
        return;
    };
    let room = ui.max_rect().size() - vec2(80.0, 170.0);
    // Each kind of dialog has an id of its own, under which egui remembers its size.
    let kind: &dyn Any = dialog;
    let id = Id::new(kind.type_id());
    let modal = Modal::new(id)
        .frame(style::card(ui, 20))
        .show(ui.ctx(), |ui| {
            ui.set_width(dialog.width(room));
            ui.spacing_mut().item_spacing.y = 10.0;
            dialog.ui(ui, room, outbox);
        });
    if modal.should_close() && !dialog.holds_typing() {
        outbox.send(CloseDialog);
    }
}
