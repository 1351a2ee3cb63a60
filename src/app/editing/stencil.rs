//! A part of the board in which another feature takes the user's strokes.

use bevy::prelude::*;

use crate::app::base::UserCommand;
use crate::geometry::{self, Point};

/// While this exists, a stroke that starts in its rectangle leaves the board alone.
#[derive(Resource)]
pub struct Stencil(pub geometry::Rect);

/// A piece of a stroke that started on the [`Stencil`].
#[derive(Event, Clone, Copy)]
pub struct Painted {
    pub from: Point,
    pub to: Point,
}

impl UserCommand for Painted {
    fn apply(&self, world: &mut World) -> anyhow::Result<()> {
        world.trigger(*self);
        Ok(())
    }
}
