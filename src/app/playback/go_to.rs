//! Going to a generation whose number the user types.

use bevy::prelude::World;
use bevy_egui::egui::{Ui, Vec2};

use crate::app::base::{
    Dialog, OpenDialog, Outbox, Sessions, Topic, UserCommand, sentence, typed_generation,
};
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui};
use crate::board::grouped;
use crate::session::{ClockHold, Session};

#[derive(Clone, Copy)]
pub struct GoTo(pub u128);

impl UserCommand for GoTo {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<Sessions>().shown_mut().go_to(self.0)?;
        world.resource_mut::<OpenDialog>().close();
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Playback)
    }
}

pub struct GoToDialog {
    text: String,
    /// What `+1000` counts from. Time waits there while the user types.
    now: u128,
    _hold: ClockHold,
}

impl GoToDialog {
    pub fn new(session: &Session) -> Self {
        Self {
            text: String::new(),
            now: session.heading(),
            _hold: session.hold_clock(),
        }
    }
}

impl Dialog for GoToDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Go to generation");
        let entered = dialog_field_ui(
            ui,
            &mut self.text,
            "Generation to go to",
            "1000, 1e12, 2^40, +1000 or -30",
        );
        let generation = typed_generation(&self.text, self.now);
        match &generation {
            _ if self.text.is_empty() => ui.weak(format!(
                "With + or −, it counts from generation {}.",
                grouped(self.now)
            )),
            Ok(generation) => ui.weak(format!("Generation {}", grouped(generation))),
            Err(error) => ui.colored_label(ui.visuals().error_fg_color, sentence(error)),
        };
        let command = generation.ok().map(GoTo);
        if entered && let Some(command) = command {
            outbox.send(command);
        }
        dialog_buttons_ui(ui, "Go", command, outbox, |_, _| {});
    }
}
