//! What the user chooses for a picture, and the plan that follows from it.

use std::time::Duration;

use bevy::prelude::Resource;

use crate::analysis::{Identity, Motion, identify};
use crate::app::base::Settings;
use crate::board::Board;
use crate::comments::Comments;
use crate::engine::Stop;
use crate::geometry::Rect;
use crate::picture::{MAX_FRAMES, MAX_PICTURE_SIDE, PictureFormat, PictureOptions, Theme};
use crate::session::{ClockHold, Session};
use crate::slices::run_until;

const MAX_GIF_SIDE: f64 = 800.0;
/// A picture of the selection or the pattern has about this many pixels along it, and at most so many to a cell.
const USUAL_SIDE: f64 = 1200.0;
const MAX_CELL_SIDE: f64 = 32.0;
const MIN_SIDE: f64 = 200.0;
/// Room for the title and the captions.
const ROOM_FOR_WORDS: f64 = 80.0;
/// The dialog waits no longer than this to learn whether the pattern repeats.
const PATIENCE: Duration = Duration::from_millis(120);

#[derive(Clone, Copy, PartialEq)]
pub enum Area {
    View,
    /// The selection, or if there is none all the cells.
    Cells,
}

/// They are kept from one export to the next.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Choices {
    pub format: PictureFormat,
    pub area: Area,
    pub is_for_print: bool,
    pub has_grid: bool,
    pub has_labels: bool,
    pub is_transparent: bool,
    pub strip: u32,
    pub step: u32,
    pub frames: u32,
    pub frames_per_second: u32,
    /// Whether a GIF of a pattern that repeats is exactly one period.
    pub is_seamless: bool,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            format: PictureFormat::Png,
            area: Area::View,
            is_for_print: false,
            has_grid: false,
            has_labels: false,
            is_transparent: false,
            strip: 1,
            step: 1,
            frames: 120,
            frames_per_second: 15,
            is_seamless: true,
        }
    }
}

/// The board as it was when the dialog opened.
pub struct Subject {
    board: Board,
    pub selection: Option<Rect>,
    /// Of the selection, or else of the whole board.
    pub motion: Option<Motion>,
    /// For a picture of the view, with all that there is to show.
    options: PictureOptions,
    _hold: ClockHold,
}

#[derive(Resource, Clone)]
pub struct Plan {
    pub board: Board,
    pub options: PictureOptions,
}

impl Subject {
    pub fn new(session: &Session, settings: &Settings) -> Self {
        let labels = Comments::new(&session.document().comments)
            .labels
            .into_iter();
        let mut subject = Self {
            board: session.board().clone(),
            selection: session.selection(),
            motion: None,
            options: PictureOptions {
                size: session.camera.screen.size.map(|points| points as u32),
                palette: Some(settings.palette_for(session)),
                view: Some(session.camera.view),
                squares: !settings.true_shapes,
                icons: settings.icons,
                trails: settings.trails,
                title: session.document().name.clone(),
                labels: labels
                    .filter_map(|label| Some((session.cell_of(&label)?, label.text)))
                    .collect(),
                later_edits: session.later_boards().cloned().collect(),
                ..PictureOptions::default()
            },
            _hold: session.hold_clock(),
        };
        let identity = run_until(
            identify(&subject.cells(), MAX_FRAMES.into()),
            &Stop::default().within(PATIENCE),
        );
        if let Some(Ok(Identity::Periodic(cycle))) = identity {
            subject.motion =
                Some(cycle.motion).filter(|motion| cycle.begins.is_none() && motion.period > 1);
        }
        subject
    }

    fn cells(&self) -> Board {
        self.selection
            .map_or(self.board.clone(), |rect| self.board.cropped(rect))
    }

    /// The motion of which the GIF shows one period, if it does.
    pub fn seamless(&self, choices: Choices) -> Option<Motion> {
        let applies = choices.format == PictureFormat::Gif && choices.area == Area::Cells;
        self.motion.filter(|_| applies && choices.is_seamless)
    }

    pub fn plan(&self, choices: Choices) -> Plan {
        let is_still = choices.format != PictureFormat::Gif;
        let has_labels = choices.has_labels && is_still;
        let mut plan = Plan {
            board: self.board.clone(),
            options: PictureOptions {
                grid: choices.has_grid,
                transparent: choices.is_transparent && is_still,
                strip: if is_still { choices.strip } else { 1 },
                step: choices.step.into(),
                frames: choices.frames,
                frames_per_second: choices.frames_per_second,
                captions: has_labels,
                ..self.options.clone()
            },
        };
        if !has_labels {
            plan.options.title = None;
            plan.options.labels.clear();
        }
        if choices.is_for_print {
            plan.options.palette = Some(Theme::Classic.palette().clone());
        }
        if choices.area == Area::Cells {
            self.frame_cells(&mut plan);
        }
        if let Some(motion) = self.seamless(choices) {
            plan.loop_once(motion);
        }
        plan.options.size[0] *= plan.options.strip;
        plan.shrink_to(if is_still {
            MAX_PICTURE_SIDE.into()
        } else {
            MAX_GIF_SIDE
        });
        plan
    }

    fn frame_cells(&self, plan: &mut Plan) {
        plan.board = self.cells();
        let options = &mut plan.options;
        options.view = None;
        options.area = self.selection;
        if self.selection.is_some() {
            options.later_edits.clear();
        }
        let Some(cells) = self
            .selection
            .or(plan.board.bounds().map(|bounds| bounds.grown(2)))
        else {
            return;
        };
        let lattice = plan.board.rule().drawn_lattice(options.squares);
        let extent = lattice.extent([cells.width as f64, cells.height as f64]);
        let scale = (USUAL_SIDE / extent[0].max(extent[1])).min(MAX_CELL_SIDE);
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        let words = [
            0.0,
            if options.captions {
                ROOM_FOR_WORDS
            } else {
                0.0
            },
        ];
        options.size =
            [0, 1].map(|axis| (extent[axis] * scale + words[axis]).max(MIN_SIDE).ceil() as u32);
    }
}

impl Plan {
    /// The view follows a spaceship, so that the last frame leads to the first.
    fn loop_once(&mut self, motion: Motion) {
        let options = &mut self.options;
        (options.frames, options.step) = (motion.period as u32, 1);
        options.drift = [motion.displacement.x, motion.displacement.y]
            .map(|cells| cells as f64 / motion.period as f64);
        // Other phases may reach beyond the selection.
        options.area = None;
        options.later_edits.clear();
    }

    /// The same picture, with no more than so many pixels on a side.
    pub fn shrink_to(&mut self, longest_side: f64) {
        let options = &mut self.options;
        let scale = (longest_side / f64::from(options.size[0].max(options.size[1]))).min(1.0);
        options.size = options
            .size
            .map(|side| (f64::from(side) * scale).max(1.0) as u32);
        options.view = options
            .view
            .map(|view| view.zoomed_at([0.0; 2], view.zoom + scale.log2()));
    }
}
