//! Exporting the view as a PNG, or its next frames as a GIF.

use std::path::PathBuf;

use super::job;
use super::request::{FileRequest, FileUse};
use crate::app::base::{CommandContext, JobResult, Settings, Topic};
use crate::jobs::{Activity, SessionId};
use crate::picture::{self, MAX_PICTURE_SIDE, PictureOptions};
use crate::session::{Session, Speed};
use crate::{disk, formats};

const GIF_FRAMES: u32 = 120;
const MAX_GIF_SIDE: u32 = 800;
const MAX_GIF_RATE: u32 = 30;

/// The frames a second of a GIF, where the speed is not a rate.
const USUAL_GIF_RATE: u32 = 15;

pub fn export(request: FileRequest, context: &mut CommandContext<'_>) {
    let session = context.sessions.shown();
    let board = session.board().clone();
    let is_gif = request.purpose == FileUse::Gif;
    let longest_side = if is_gif {
        MAX_GIF_SIDE
    } else {
        MAX_PICTURE_SIDE
    };
    let options = options(session, &context.settings, longest_side);

    let path = request.path.clone();
    let work = async move {
        // A GIF may take long, so a path that will not do is refused first.
        formats::check_writable(&path)?;
        let bytes = if is_gif {
            picture::animate(&board, &options, &mut |_| {}).await?
        } else {
            board.to_png(&options)?
        };
        match disk::write_atomically(&path, |file| file.write_all(&bytes)) {
            Ok(()) => Ok(Exported(path)),
            Err(error) => anyhow::bail!("{}: {error}", path.display()),
        }
    };
    job::start_in_slices(
        request,
        Activity::Exporting,
        Topic::Exporting,
        context,
        work,
    );
}

/// What is on screen, at the present speed, made smaller if it has to be.
fn options(session: &Session, settings: &Settings, longest_side: u32) -> PictureOptions {
    let [width, height] = session.camera.screen.size;
    let scale = (f64::from(longest_side) / width.max(height)).min(1.0);
    let view = session.camera.view;
    let (step, frames_per_second) = match session.speed {
        Speed::Rate(rate) => (rate.div_ceil(MAX_GIF_RATE).into(), rate.min(MAX_GIF_RATE)),
        Speed::Leap(exponent) => (1 << exponent, USUAL_GIF_RATE),
        Speed::Fastest | Speed::Accelerating => (256, USUAL_GIF_RATE),
    };
    PictureOptions {
        size: [width, height].map(|points| (points * scale).max(1.0) as u32),
        palette: Some(settings.palette()),
        view: Some(view.zoomed_at([0.0; 2], view.zoom + scale.log2())),
        squares: !settings.true_shapes,
        trails: settings.trails,
        frames: GIF_FRAMES,
        step,
        frames_per_second,
        later_edits: session.later_boards().cloned().collect(),
        ..PictureOptions::default()
    }
}

struct Exported(PathBuf);

impl JobResult for Exported {
    fn apply(
        self: Box<Self>,
        _session: SessionId,
        context: &mut CommandContext<'_>,
    ) -> anyhow::Result<()> {
        context
            .notices
            .tell(format!("Exported {}", self.0.display()));
        Ok(())
    }
}
