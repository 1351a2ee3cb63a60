//! The "Why?" view: each visible cell's fate, read from the entities' own components.

mod fate;
mod marks;
mod state;
mod table;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use self::fate::Fate;
pub use self::marks::{fate_tooltip_ui, why_bar_ui};
pub use self::state::{LEGIBLE_ZOOM, Phase, Why, WhyCommand};
use super::base::{AddCommands, AppSystems, Entry, Section, Sessions, UserCommand, key};
use super::playback::CellEntities;
use super::widgets::{AddUi, Layer};
use crate::cells::{self, Alive, GridPosition, Neighbors, Pending};

const COMFORTABLE_ZOOM: f64 = LEGIBLE_ZOOM + 0.75;

/// What the view's bar takes from the top of the board. The next frame measures the margins afresh.
pub const WHY_BAR_SPACE: f64 = 40.0;

pub(super) fn plugin(app: &mut App) {
    let next_phase = Entry::new(
        WhyCommand::NextPhase,
        "Next phase",
        "In the “Why?” view: count, decide, commit",
    );
    let toggle = Entry::new(
        WhyCommand::Toggle,
        "Why?",
        "Show why each cell will live or die",
    );
    app.add_commands(
        Section::Running,
        [next_phase
            .on(key(Key::N))
            .only_if(|world| WhyCommand::Toggle.is_on(world))],
    );
    app.add_commands(Section::Questions, [toggle.on(key(Key::W))]);
    app.init_resource::<Why>();
    app.add_marks(Layer::Cells, |ui, scene| {
        marks::paint_fates(ui.painter(), scene)
    });
    app.add_systems(Update, read_fates.in_set(AppSystems::Preview));
}

impl UserCommand for WhyCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.run_system_cached_with(apply, *self)?
    }

    fn is_on(&self, world: &World) -> bool {
        *self == Self::Toggle && world.resource::<Why>().phase.is_some()
    }
}

fn apply(
    In(command): In<WhyCommand>,
    mut why: ResMut<Why>,
    mut sessions: ResMut<Sessions>,
    mut entities: ResMut<CellEntities>,
) -> anyhow::Result<()> {
    let session = sessions.shown_mut();
    let next = match (command, why.phase) {
        (WhyCommand::Show(phase), _) => phase,
        (WhyCommand::Toggle, None) => Some(Phase::Decide),
        (WhyCommand::Toggle, Some(_)) => None,
        (WhyCommand::NextPhase, None | Some(Phase::Commit)) => Some(Phase::Count),
        (WhyCommand::NextPhase, Some(Phase::Count)) => Some(Phase::Decide),
        (WhyCommand::NextPhase, Some(Phase::Decide)) => Some(Phase::Commit),
    };
    if next == Some(Phase::Commit) {
        session.step()?;
    } else if next.is_some() && session.is_running() {
        session.pause();
    }
    if why.phase.is_none() && !matches!(command, WhyCommand::Show(_)) {
        let board = session.board().clone();
        session.camera.screen.margins.top += WHY_BAR_SPACE;
        session
            .camera
            .zoom_in_on_cells(&board, LEGIBLE_ZOOM, COMFORTABLE_ZOOM);
    }
    why.phase = next;
    entities.are_needed = next.is_some();
    Ok(())
}

fn read_fates(world: &mut World) {
    let session = world.resource::<Sessions>().shown();
    let is_running = session.is_running();
    let visible = session.camera.visible();
    let neighborhood = session.board().rule().neighborhood();
    let can_be_shown = Why::supports(session.board().rule())
        && session.camera.view.zoom >= LEGIBLE_ZOOM
        && world.resource::<CellEntities>().show(session.board());

    let mut why = world.resource_mut::<Why>();
    why.fates.clear();
    if why.phase.is_some() && is_running {
        why.phase = Some(Phase::Decide);
    }
    if why.phase.is_none() || !can_be_shown {
        return;
    }

    cells::preview(world);
    let mut fates = Vec::new();
    let mut cells = world.query::<(&GridPosition, &Alive, &Neighbors, &Pending)>();
    for (position, alive, neighbors, pending) in cells.iter(world) {
        if visible.contains(position.0) {
            fates.push(Fate {
                point: position.0,
                alive: alive.0,
                count: neighborhood.count(neighbors.0),
                lives: pending.0 == 1,
            });
        }
    }
    world.resource_mut::<Why>().fates = fates;
}
