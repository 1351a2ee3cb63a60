//! The tour: a tab of its own, and a card that leads through the steps.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Layout, RichText, ScrollArea, Ui, vec2};

use super::base::{
    AddCommands, AppSystems, CommandContext, Dock, Entry, Inbox, Menu, Outbox, Panel, Panels,
    Sessions, SheetHeight, Tenure, UserCommand, lay_out,
};
use super::editing::{EditCommand, Tool};
use super::why::{LEGIBLE_ZOOM, Phase, WHY_BAR_SPACE, WhyCommand};
use super::widgets::{
    AddUi, Scene, closable_title_ui, floating_ui, icons, panel_ui, primary, style,
};
use crate::geometry::Point;
use crate::session::{BoardId, Opening, Session, Showing, Speed, TOUR, Tracking};

const TOUR_PANEL: Panel = Panel {
    name: "tour",
    dock: Dock::Bottom,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Short,
};

const CARD_WIDTH: f32 = 460.0;

/// Every step has room for four lines, so that the card keeps its size.
const LINE_HEIGHT: f32 = 19.0;
const TEXT_HEIGHT: f32 = 4.0 * LINE_HEIGHT;
const SHEET_TEXT_HEIGHT: f32 = 160.0;

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        TourCommand::Show(0),
        "Take the tour",
        "The rules and the classic patterns in six short steps, in a tab of their own",
    );
    app.add_commands(Menu::File, [entry]);
    app.add_panel(TOUR_PANEL, tour_ui);
    app.add_systems(
        Update,
        follow_board
            .after(AppSystems::Apply)
            .before(AppSystems::Results),
    );
}

/// There is one while a tour is under way.
#[derive(Resource, Clone, Copy)]
struct Tour {
    /// The board that the step is about.
    board: BoardId,
    step: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourCommand {
    Show(usize),
    /// Leaves its last board to play with.
    End,
}

impl UserCommand for TourCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let Self::Show(step) = *self else {
            world.remove_resource::<Tour>();
            return WhyCommand::Show(None).apply(world);
        };
        let opening = TOUR[step].opening()?;
        world.run_system_cached(show_tab)?;
        // The board is fitted at once, so the card must have its room first.
        lay_out(world);
        let board = world.run_system_cached_with(open_step, (step, opening))?;
        world.insert_resource(Tour { board, step });
        // The steps invite the user to draw.
        EditCommand::UseTool(Tool::Draw).apply(world)?;
        let phase = match TOUR[step].showing {
            Showing::Counts => Some(Phase::Count),
            Showing::Fates => Some(Phase::Decide),
            Showing::Running(_) | Showing::Travelling(_) => None,
        };
        WhyCommand::Show(phase).apply(world)
    }
}

/// The tab with the last step's board, or else a new one.
fn show_tab(tour: Option<Res<Tour>>, mut context: CommandContext<'_>) {
    context.dialog.close();
    context.settings.hint = false;
    context.panels.bring_forward(TOUR_PANEL);
    let board = tour.map(|tour| tour.board);
    let is_the_tours = |session: &&Session| Some(session.board_id()) == board;
    let tab = context.sessions.iter().find(is_the_tours).map(Session::id);
    let tab = tab.unwrap_or_else(|| context.sessions.add(Opening::default()));
    context.sessions.show(tab);
}

fn open_step(
    In((step, opening)): In<(usize, Opening)>,
    mut context: CommandContext<'_>,
) -> BoardId {
    let tab = context.session().id();
    context.session().camera.screen.margins.top += WHY_BAR_SPACE;
    context.open(tab, opening);

    let session = context.session();
    // Or an undo would bring back the last step's board, under this one's card.
    session.forget_history();
    match TOUR[step].showing {
        Showing::Running(rate) | Showing::Travelling(rate) => {
            session.speed = Speed::Rate(rate);
            session.run();
        }
        Showing::Counts | Showing::Fates => {
            // In a small window, the fitted cells would be too small for their numbers.
            let view = session.camera.view;
            let too_small_by = (LEGIBLE_ZOOM - view.zoom).max(0.0);
            let about = view.pixels_of(Point::default());
            session.camera.zoom(about, too_small_by);
        }
    }
    if let Showing::Travelling(_) = TOUR[step].showing {
        session.camera.tracking = Tracking::InView;
    }
    session.board_id()
}

/// The card shows while its board does, and the tour ends when that board is replaced or closed.
fn follow_board(world: &mut World) {
    let sessions = world.resource::<Sessions>();
    let board = world.get_resource::<Tour>().map(|tour| tour.board);
    let is_shown = board == Some(sessions.shown().board_id());
    let is_open = sessions
        .iter()
        .any(|session| board == Some(session.board_id()));
    world
        .resource_mut::<Panels>()
        .set_open(TOUR_PANEL, is_shown);
    if board.is_some() && !is_open {
        world.resource_mut::<Inbox>().send(TourCommand::End);
    }
}

fn tour_ui(ui: &Ui, scene: &Scene<'_>, outbox: &mut Outbox<'_>) {
    let Some(&Tour { step, .. }) = scene.world.get_resource::<Tour>() else {
        return;
    };
    let layout = style::layout(ui);
    if layout.has_sheets() {
        sheet_ui(ui, step, outbox);
        return;
    }
    let (left, right) = layout.side_space();
    let offset = vec2((left - right) / 2.0, 4.0 - layout.bottom_space());
    let width = CARD_WIDTH.min(layout.width - left - right - 56.0);
    floating_ui(ui, TOUR_PANEL.name, Align2::CENTER_BOTTOM, offset, |ui| {
        style::card(ui, 14).show(ui, |ui| card_ui(ui, width, step, outbox));
    });
}

/// The card in a small window.
fn sheet_ui(ui: &Ui, step: usize, outbox: &mut Outbox<'_>) {
    panel_ui(ui, TOUR_PANEL, |ui| {
        let glyph = RichText::new(icons::fill::GRADUATION_CAP).color(ui.visuals().hyperlink_color);
        closable_title_ui(ui, glyph, TOUR[step].title, TourCommand::End, outbox);
        let footer = ui.spacing().interact_size.y + ui.spacing().item_spacing.y;
        ScrollArea::vertical()
            .id_salt(step)
            .max_height(SHEET_TEXT_HEIGHT.min(ui.available_height() - footer))
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.label(TOUR[step].text);
                suggestion_ui(ui, step);
            });
        footer_ui(ui, step, outbox);
    });
}

fn card_ui(ui: &mut Ui, width: f32, step: usize, outbox: &mut Outbox<'_>) {
    ui.set_width(width);
    ui.heading(TOUR[step].title);
    let text = RichText::new(TOUR[step].text).size(14.0);
    ui.vertical(|ui| {
        ui.set_min_height(TEXT_HEIGHT);
        ui.label(text.line_height(Some(LINE_HEIGHT)));
    });
    suggestion_ui(ui, step);
    footer_ui(ui, step, outbox);
}

fn suggestion_ui(ui: &mut Ui, step: usize) {
    let for_touch = TOUR[step]
        .touch_suggestion
        .filter(|_| style::layout(ui).is_touch);
    let text = for_touch.unwrap_or(TOUR[step].suggestion);
    ui.colored_label(ui.visuals().hyperlink_color, text);
}

fn footer_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    ui.horizontal(|ui| {
        ui.weak(format!("{} of {}", step + 1, TOUR.len()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons_ui(ui, step, outbox);
        });
    });
}

fn buttons_ui(ui: &mut Ui, step: usize, outbox: &mut Outbox<'_>) {
    let is_last = step + 1 == TOUR.len();
    let (name, tooltip, command) = if is_last {
        ("Finish", "End the tour", TourCommand::End)
    } else {
        ("Next", TOUR[step + 1].title, TourCommand::Show(step + 1))
    };
    let next = primary(ui, RichText::new(name).font(style::bold(13.0)));
    if ui.add(next).on_hover_text(tooltip).clicked() {
        outbox.send(command);
    }
    if step > 0
        && ui
            .button("Back")
            .on_hover_text(TOUR[step - 1].title)
            .clicked()
    {
        outbox.send(TourCommand::Show(step - 1));
    }
    // A sheet has a cross for that.
    if !is_last && !style::layout(ui).has_sheets() {
        let leave = ui.add(Button::new("Leave the tour").frame_when_inactive(false));
        if leave
            .on_hover_text("Keep this board, without the card")
            .clicked()
        {
            outbox.send(TourCommand::End);
        }
    }
}
