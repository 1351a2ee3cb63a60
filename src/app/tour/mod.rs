//! The tour: a tab of its own, and a card that leads through the steps.

mod card;
mod steps;

use bevy::prelude::*;

use self::steps::Showing;
pub use self::steps::TOUR;
use super::base::{
    AddCommands, AppSystems, CommandContext, Dock, Entry, Inbox, Panel, Panels, Section, Sessions,
    SheetHeight, Tenure, UserCommand, lay_out,
};
use super::editing::{EditCommand, Tool};
use super::why::{LEGIBLE_ZOOM, Phase, WHY_BAR_SPACE, WhyCommand};
use super::widgets::AddUi;
use crate::camera::Tracking;
use crate::geometry::Point;
use crate::session::{BoardId, Opening, Session, Speed};

const TOUR_PANEL: Panel = Panel {
    name: "tour",
    dock: Dock::Bottom,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Short,
};

pub(super) fn plugin(app: &mut App) {
    let entry = Entry::new(
        TourCommand::Show(0),
        "Take the tour",
        "The rules and the classic patterns in six short steps, in a tab of their own",
    );
    app.add_commands(Section::Help, [entry]);
    app.add_panel(TOUR_PANEL, card::tour_ui);
    app.add_systems(
        Update,
        follow_board
            .in_set(AppSystems::Examine)
            .ambiguous_with(AppSystems::Examine),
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
