//! The overlay: where each feature's panels and marks go. It reads the world and sends commands, and
//! changes nothing else.

mod board_panel;
mod dialog;
mod finger_bars;
mod in_hand;
mod keys;
mod menu;
mod messages;
mod sheets;
mod status;
mod toolbar;

use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::{Rect, Ui, UiBuilder};

use self::board_panel::BoardPanel;
use self::in_hand::Place;
pub use self::sheets::plugin;
use super::base::{
    AnyCommand, Form, Inbox, OpenDialog, Outbox, Panels, Sessions, Settings, Sheet, WindowLayout,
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
    styled_for: Option<Styling>,
    was_typing: bool,
    shows_bars: bool,
    pointer: Pointer,
    board_panel: BoardPanel,
    search_panel: SearchPanel,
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
        let ui = &mut part_of(ui, ui.ctx().content_rect());
        if !self.apply_style(ui, scene) {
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
            self.controls_ui(ui, scene, hovered, &mut outbox);
        }
        dialog::dialog_ui(ui, dialog, &mut outbox);

        self.was_typing = ui.ctx().text_edit_focused();
        outbox.commands
    }

    fn controls_ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        hovered: Option<Point>,
        outbox: &mut Outbox<'_>,
    ) {
        let layout = style::layout(ui);
        let bars = &part_of(ui, beside_sheet(ui.max_rect(), layout));
        let middle = &part_of(ui, between_panels(ui.max_rect(), layout, scene));
        self.shows_bars = appearance::shows_bars(ui, scene.settings, self.shows_bars);
        let bar = in_hand::in_hand_ui(middle, scene, outbox);
        if self.shows_bars {
            let has_tools = bar.is_none_or(|bar| bar.place != Place::TopRow);
            toolbar::toolbar_ui(bars, has_tools, scene, outbox);
        }
        let mut taken = bar.map_or(0.0, |bar| bar.height_over_transport());
        if layout.has_sheets() {
            self.sheet_ui(ui, layout.sheet, scene, outbox);
        } else {
            self.panels_ui(ui, scene, outbox);
        }
        if self.shows_bars {
            playback::transport_ui(bars, scene, outbox);
            status::status_ui(ui, scene, hovered);
        }
        if !layout.has_sheets() {
            taken = taken.max(tour::tour_ui(middle, scene, outbox));
        }
        messages::messages_ui(middle, taken, scene, outbox);
    }

    fn panels_ui(&mut self, ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
        let world = scene.world;
        let panels = Panels::of(world);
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
    }

    fn sheet_ui(
        &mut self,
        ui: &Ui,
        sheet: Option<Sheet>,
        scene: &Scene<'_>,
        outbox: &mut Outbox<'_>,
    ) {
        match sheet {
            Some(Sheet::Board) => self.board_panel.ui(ui, scene, outbox),
            Some(Sheet::Insight) => insight::insight_panel_ui(ui, scene, outbox),
            Some(Sheet::Answer) => insight::card_sheet_ui(ui, scene, outbox),
            Some(Sheet::Search) => {
                self.search_panel
                    .ui(ui, scene, outbox, files::search_buttons_ui)
            }
            Some(Sheet::LookAhead) => look_ahead::look_ahead_panel_ui(ui, scene, outbox),
            Some(Sheet::Tour) => tour::tour_sheet_ui(ui, scene, outbox),
            None => {}
        }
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
fn between_panels(window: Rect, layout: WindowLayout, scene: &Scene<'_>) -> Rect {
    let mut room = beside_sheet(window, layout);
    room.max.y -= layout.bottom_sheet_space();
    if layout.form == Form::Desktop && layout.is_touch {
        room = room.intersect(Rect::from_x_y_ranges(
            scene.free_area().x_range(),
            room.y_range(),
        ));
    }
    room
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
