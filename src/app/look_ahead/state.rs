//! Whether the window looks ahead and how far, and the system that keeps the forecast fresh.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::sweep::Sweep;
use crate::app::base::{
    AddCommands, AppSystems, Background, Dock, Entry, Panel, Panels, Section, Sessions,
    SheetHeight, Tenure, UserCommand, key,
};
use crate::session::{Horizon, LookAhead};

pub const LOOK_AHEAD_PANEL: Panel = Panel {
    name: "look-ahead panel",
    dock: Dock::Right,
    tenure: Tenure::WhileItApplies,
    sheet_height: SheetHeight::Short,
};

pub fn plugin(app: &mut App) {
    let entry = Entry::new(
        LookAheadCommand::Toggle,
        "Look ahead",
        "Show what the board will become as a ghost, which follows every edit",
    );
    app.add_commands(Section::Questions, [entry.on(key(Key::L)).once_a_press()]);
    app.init_resource::<LookingAhead>();
    app.add_systems(Update, look_ahead.in_set(AppSystems::Examine));
}

#[derive(Resource, Deref)]
pub struct LookingAhead {
    pub is_on: bool,
    /// The number in the panel, which is kept while the horizon is the settling.
    pub generations: u32,
    #[deref]
    look_ahead: LookAhead,
}

impl Default for LookingAhead {
    fn default() -> Self {
        Self {
            is_on: false,
            generations: 100,
            look_ahead: LookAhead::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LookAheadCommand {
    Toggle,
    SetHorizon(Horizon),
}

impl UserCommand for LookAheadCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let mut looking = world.resource_mut::<LookingAhead>();
        match *self {
            Self::Toggle => {
                looking.is_on = !looking.is_on;
                looking.look_ahead.rest();
                let is_on = looking.is_on;
                world.remove_resource::<Sweep>();
                world
                    .resource_mut::<Panels>()
                    .set_open(LOOK_AHEAD_PANEL, is_on);
            }
            Self::SetHorizon(horizon) => {
                looking.look_ahead.horizon = horizon;
                if let Horizon::Generations(generations) = horizon {
                    looking.generations = generations;
                }
            }
        }
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        *self == Self::Toggle && world.resource::<LookingAhead>().is_on
    }
}

fn look_ahead(
    mut looking: ResMut<LookingAhead>,
    sessions: Res<Sessions>,
    mut jobs: ResMut<Background>,
) {
    if looking.is_on {
        looking.look_ahead.update(sessions.shown(), &mut jobs);
    }
}
