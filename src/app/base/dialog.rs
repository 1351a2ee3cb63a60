//! The question that the window is asking, if any. Each feature defines its own.

use std::any::Any;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::command::UserCommand;
use super::table::Outbox;

pub trait Dialog: Any + Send + Sync {
    /// `room` is the most that its content should take of the window.
    fn ui(&mut self, ui: &mut Ui, room: egui::Vec2, outbox: &mut Outbox<'_>);

    fn width(&self, _room: egui::Vec2) -> f32 {
        420.0
    }

    /// Whether it holds too much of the user's typing to be closed by a stray click beside it.
    fn holds_typing(&self) -> bool {
        false
    }
}

#[derive(Resource, Default)]
pub struct OpenDialog(Option<Box<dyn Dialog>>);

impl OpenDialog {
    pub fn open(&mut self, dialog: impl Dialog) {
        self.0 = Some(Box::new(dialog));
    }

    pub fn close(&mut self) {
        self.0 = None;
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// The open dialog, if it is a `D`.
    pub fn get<D: Dialog>(&self) -> Option<&D> {
        let dialog: &dyn Any = self.0.as_deref()?;
        dialog.downcast_ref()
    }

    pub fn get_mut<D: Dialog>(&mut self) -> Option<&mut D> {
        let dialog: &mut dyn Any = self.0.as_deref_mut()?;
        dialog.downcast_mut()
    }

    /// The open dialog, of whatever kind.
    pub fn any_mut(&mut self) -> Option<&mut dyn Dialog> {
        self.0.as_deref_mut()
    }
}

#[derive(PartialEq)]
pub struct CloseDialog;

impl UserCommand for CloseDialog {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.resource_mut::<OpenDialog>().close();
        Ok(())
    }

    fn leaves_boards_alone(&self) -> bool {
        true
    }
}
