//! The command that shows or hides a standing panel.

use bevy::prelude::*;

use super::command::UserCommand;
use super::layout::WindowLayout;
use super::panels::{Panel, Panels, StandingPanelsChanged, Tenure};
use super::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub struct TogglePanel(pub Panel);

impl UserCommand for TogglePanel {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let Self(panel) = *self;
        let layout = WindowLayout::of(world);
        world.resource_mut::<Settings>().is_full_screen = false;
        let panels = world.resource_mut::<Panels>().into_inner();
        let open = if layout.has_sheets() {
            &mut panels.sheets
        } else {
            &mut panels.docked
        };
        open.retain(|other| *other != panel);
        if layout.is_narrow() {
            // With room for only one, it takes the other's place, and leaves that free when it goes.
            open.retain(|other| other.tenure != Tenure::Standing);
        }
        if !layout.shows(panel) {
            open.push(panel);
        }
        world.trigger(StandingPanelsChanged);
        Ok(())
    }

    fn is_on(&self, world: &World) -> bool {
        WindowLayout::of(world).shows(self.0)
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}
