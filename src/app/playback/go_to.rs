//! Going to a generation whose number the user types.

use bevy::prelude::World;
use bevy_egui::egui::{Ui, Vec2};

use crate::app::base::{Dialog, OpenDialog, Outbox, Sessions, Topic, UserCommand, sentence};
use crate::app::widgets::{dialog_buttons_ui, dialog_field_ui};
use crate::board::{grouped, parse_count};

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

#[derive(Default)]
pub struct GoToDialog {
    text: String,
}

impl Dialog for GoToDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Go to generation");
        let entered = dialog_field_ui(
            ui,
            &mut self.text,
            "Generation to go to",
            "1000, 1e12 or 2^40",
        );
        let generation = parse_count(&without_superscripts(&self.text));
        match &generation {
            _ if self.text.is_empty() => ui.weak("Forwards or backwards, up to 2^128 − 1."),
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

/// Where `^` is a dead key, Linux turns it and the next digit into a superscript: `2⁴0` for `2^40`.
fn without_superscripts(text: &str) -> String {
    const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut plain = String::new();
    for letter in text.chars() {
        match SUPERSCRIPTS
            .iter()
            .position(|&superscript| superscript == letter)
        {
            Some(digit) if plain.contains('^') => plain += &digit.to_string(),
            Some(digit) => plain += &format!("^{digit}"),
            None => plain.push(letter),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_is_understood_however_the_keyboard_wrote_it() {
        for text in ["2^40", "2⁴0", "2⁴⁰"] {
            assert_eq!(
                parse_count(&without_superscripts(text)).ok(),
                Some(1 << 40),
                "{text}"
            );
        }
    }
}
