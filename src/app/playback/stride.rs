//! Stepping by a number of generations that the user chooses, such as a gun's period.

use bevy::prelude::{App, Resource, World};
use bevy_egui::egui::{Button, Key, Ui, Vec2};

use crate::app::base::{
    AddCommands, Dialog, Entry, OpenDialog, Outbox, Section, Sessions, Topic, UserCommand, key,
    sentence, typed_count,
};
use crate::app::widgets::{Scene, bind, dialog_buttons_ui, dialog_field_ui, style};
use crate::board::counted;

const BUTTON_WIDTH: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    use StrideCommand::*;
    app.init_resource::<Stride>();
    app.add_commands(
        Section::Running,
        [
            Entry::new(
                Forwards,
                "Step by N",
                "Pause and go on by the step size in the Time menu",
            )
            .on(key(Key::PageDown)),
            Entry::new(
                Backwards,
                "Step back by N",
                "Pause and go back by the step size in the Time menu",
            )
            .on(key(Key::PageUp)),
            Entry::new(AskSize, "Step size…", "Choose N, such as 30 for a gun"),
        ],
    );
}

/// The step size, once the user has chosen one.
#[derive(Resource, Default)]
struct Stride(Option<u128>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StrideCommand {
    Forwards,
    Backwards,
    AskSize,
    SetSize(u128),
}

impl UserCommand for StrideCommand {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        let stride = world.resource::<Stride>().0;
        let session = world.resource_mut::<Sessions>().into_inner().shown_mut();
        match (*self, stride) {
            (Self::Forwards, Some(size)) => session.step_by(size)?,
            (Self::Backwards, Some(size)) => session.step_back_by(size),
            (Self::Forwards | Self::Backwards | Self::AskSize, _) => {
                let dialog = StrideDialog::default();
                world.resource_mut::<OpenDialog>().open(dialog);
            }
            (Self::SetSize(size), _) => {
                world.resource_mut::<Stride>().0 = Some(size);
                world.resource_mut::<OpenDialog>().close();
            }
        }
        Ok(())
    }

    fn topic(&self) -> Option<Topic> {
        Some(Topic::Playback)
    }
}

/// The transport's button for a step by N, once there is an N. Gives the width that it took.
pub fn stride_button_ui(
    ui: &mut Ui,
    command: StrideCommand,
    scene: &Scene<'_>,
    outbox: &mut Outbox<'_>,
) -> f32 {
    let size = match scene.world.resource::<Stride>().0 {
        None | Some(1) => return 0.0,
        Some(size @ ..1000) => size.to_string(),
        Some(_) => "N".to_owned(),
    };
    let sign = if command == StrideCommand::Backwards {
        '−'
    } else {
        '+'
    };
    let button = Button::selectable(false, format!("{sign}{size}"));
    let button = ui.add_sized([BUTTON_WIDTH, style::icon_size(ui).y], button);
    bind(button, command, outbox);
    BUTTON_WIDTH + ui.spacing().item_spacing.x
}

#[derive(Default)]
struct StrideDialog {
    text: String,
}

impl Dialog for StrideDialog {
    fn ui(&mut self, ui: &mut Ui, _room: Vec2, outbox: &mut Outbox<'_>) {
        ui.heading("Step size");
        let entered = dialog_field_ui(ui, &mut self.text, "Step size", "30, 1e6 or 2^10");
        let size = match typed_count(&self.text) {
            Ok(0) => Err("A step is at least one generation".to_owned()),
            size => size.map_err(sentence),
        };
        match &size {
            _ if self.text.is_empty() => ui.weak("For Page Down and Page Up. Space stays at one."),
            Ok(size) => ui.weak(format!(
                "Page Down goes on {}, and Page Up goes back.",
                counted(size, "generation")
            )),
            Err(error) => ui.colored_label(ui.visuals().error_fg_color, error),
        };
        let command = size.ok().map(StrideCommand::SetSize);
        if entered && let Some(command) = command {
            outbox.send(command);
        }
        dialog_buttons_ui(ui, "Set", command, outbox, |_, _| {});
    }
}
