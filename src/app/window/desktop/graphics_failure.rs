//! What happens when the graphics card fails, as it does when its driver is reset.
//!
//! Bevy can start drawing afresh, but `bevy_egui` would go on using the lost device. So Petri stores
//! every board, and starts again as a new process, which brings them back.

use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};

use crate::app::base::Inbox;
use crate::app::files::QuitCommand;

/// Drawing that fails this soon after a launch would only fail again.
const MIN_TIME_TO_FAILURE: Duration = Duration::from_secs(10);

/// It outlasts the app, to be asked afterwards.
#[derive(Resource, Clone)]
pub struct GraphicsFailure {
    launched: Instant,
    cause: Arc<OnceLock<String>>,
}

impl GraphicsFailure {
    pub fn watch_for(app: &mut App) -> Self {
        let failure = Self {
            launched: Instant::now(),
            cause: Arc::default(),
        };
        app.insert_resource(failure.clone());
        app.insert_resource(RenderErrorHandler(store_and_quit));
        failure
    }

    pub fn relaunch_if_it_came(self) -> anyhow::Result<()> {
        let Some(cause) = self.cause.get() else {
            return Ok(());
        };
        let message = format!("the graphics driver failed ({cause}). Your tabs are kept");
        ensure!(self.launched.elapsed() >= MIN_TIME_TO_FAILURE, message);
        let relaunch = std::env::current_exe().and_then(|petri| Command::new(petri).spawn());
        relaunch.context(message)?;
        Ok(())
    }
}

fn store_and_quit(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let cause = format!("{:?} {}", error.ty, error.description);
    let failure = world.resource::<GraphicsFailure>();
    if failure.cause.set(cause.trim().to_owned()).is_ok() {
        world.resource_mut::<Inbox>().send(QuitCommand::Terminate);
    }
    RenderErrorPolicy::StopRendering
}
