//! An animated GIF of a board.
//!
//! The boards may be too large to keep, so they are computed afresh for each of up to three passes:
//! to fit the view, to see whether the animation loops, and to write the frames.

use std::io;

use super::PictureError;
use super::canvas::{Canvas, TRANSPARENT};
use super::options::PictureOptions;
use super::view::View;
use crate::board::Board;
use crate::engine::{EngineKind, Resources, Stop, new_engine};
use crate::geometry::{Point, Rect};
use crate::slices::{Observer, advance_observed, finish, pause_if_due, run_until};

impl Board {
    /// The bytes of a GIF that starts at this board and loops.
    ///
    /// ```
    /// use petri_life::{Document, PictureOptions};
    ///
    /// let mut options = PictureOptions::default();
    /// options.frames = 3;
    /// let gif = Document::built_in("pulsar")?.board.to_gif(&options)?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or the board cannot be advanced so far.
    pub fn to_gif(&self, options: &PictureOptions) -> Result<Vec<u8>, PictureError> {
        finish(animate(self, options, &mut |_| {}))
    }

    /// Like [`Self::to_gif`], but gives `None` if `stop` falls due first.
    pub fn to_gif_until(
        &self,
        options: &PictureOptions,
        stop: &Stop,
    ) -> Result<Option<Vec<u8>>, PictureError> {
        run_until(animate(self, options, &mut |_| {}), stop).transpose()
    }
}

/// [`Board::to_gif`], with pauses. Each frame holds only what changed.
/// The engine is shown to `observe` after every advance.
pub async fn animate(
    board: &Board,
    options: &PictureOptions,
    observe: Observer<'_>,
) -> Result<Vec<u8>, PictureError> {
    options.check()?;
    let mut animation = Animation::new(board, options, observe);
    let view = animation.view().await?;
    // A GIF has one table of colours. If an edit changes the rule, it is that of the most states.
    let edits = options.later_edits.iter();
    let richest = edits
        .rev()
        .chain([board])
        .max_by_key(|board| board.rule().states());
    let richest = richest.unwrap_or(board);
    let mut canvas = if options.step == 1 && options.drift == [0.0; 2] {
        Canvas::with_ages(richest, options, view)
    } else {
        Canvas::new(richest, options, view)
    };
    if canvas.shows_ages() {
        animation.carry_ages_round(&mut canvas).await?;
    }
    animation.encode(canvas).await
}

pub(super) struct Animation<'a> {
    first: &'a Board,
    options: &'a PictureOptions,
    observe: Observer<'a>,
}

impl<'a> Animation<'a> {
    pub fn new<'b: 'a>(
        first: &'a Board,
        options: &'a PictureOptions,
        observe: Observer<'b>,
    ) -> Self {
        Self {
            first,
            options,
            observe,
        }
    }

    /// The boards of the first so many frames.
    pub async fn boards(&mut self, frames: u32) -> Result<Vec<Board>, PictureError> {
        let mut boards = Vec::new();
        self.for_each_board(frames, |_, board| {
            boards.push(board.clone());
            Ok(())
        })
        .await?;
        Ok(boards)
    }

    /// The view that was chosen, or else one that fits every frame.
    async fn view(&mut self) -> Result<View, PictureError> {
        if let Some(view) = self.options.chosen_view(self.first.rule()) {
            return Ok(view);
        }
        let mut all_bounds = Vec::new();
        let drift = self.options.drift;
        self.for_each_board(self.options.frames, |frame, board| {
            let [x, y] = drift.map(|cells| (cells * f64::from(frame)).round() as i128);
            let margin = (drift != [0.0; 2]).into();
            all_bounds.extend(
                board
                    .bounds()
                    .map(|it| it.translated(-Point::new(x, y)).grown(margin)),
            );
            Ok(())
        })
        .await?;
        let bounds = all_bounds.into_iter().reduce(Rect::union);
        Ok(self.options.view_of(bounds, self.first.rule()))
    }

    /// If the last frame leads back to the first, leaves the canvas as the last frame does, so that
    /// ages and trails carry across the join.
    async fn carry_ages_round(&mut self, canvas: &mut Canvas) -> Result<(), PictureError> {
        let frames = self.options.frames;
        let first = canvas.raster(self.first);
        let mut at_end = canvas.clone();
        let mut loops = false;
        self.for_each_board(frames + 1, |frame, board| {
            if frame < frames {
                at_end.show(board);
            } else {
                loops = at_end.raster(board) == first;
            }
            Ok(())
        })
        .await?;
        if loops {
            *canvas = at_end;
        }
        Ok(())
    }

    async fn encode(&mut self, mut canvas: Canvas) -> Result<Vec<u8>, PictureError> {
        let [width, height] = self.options.size.map(|side| side as u16);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, canvas.colors().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let PictureOptions {
            frames_per_second,
            drift,
            ..
        } = *self.options;
        let mut shown = vec![TRANSPARENT; usize::from(width) * usize::from(height)];
        self.for_each_board(self.options.frames, |number, board| {
            canvas.show(board);
            let pixels = canvas.pixels();
            canvas.pan(drift);
            let mut frame = difference(&shown, &pixels, width.into());
            frame.delay = delay(number, frames_per_second);
            encoder.write_frame(&frame)?;
            shown = pixels;
            Ok(())
        })
        .await?;
        Ok(encoder.into_inner()?)
    }

    /// Computes the boards of so many frames, and visits each with its frame's number.
    async fn for_each_board(
        &mut self,
        frames: u32,
        mut visit: impl FnMut(u32, &Board) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        visit(0, self.first)?;
        if frames == 1 {
            return Ok(());
        }
        let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
        engine.load(self.first)?;
        for frame in 1..frames {
            pause_if_due().await;
            let target = engine.target(self.options.step)?;
            let before = engine.generation();
            let edits = &self.options.later_edits;
            if let Some(edit) = edits
                .iter()
                .rfind(|edit| before < edit.generation() && edit.generation() <= target)
            {
                engine.load(edit)?;
            }
            let generations = target - engine.generation();
            advance_observed(engine.as_mut(), generations, self.observe).await?;
            visit(frame, &engine.board()?)?;
        }
        Ok(())
    }
}

/// For how many hundredths of a second a frame is shown.
///
/// It is the time at which each frame starts that is rounded, so that the errors do not add up.
fn delay(frame: u32, frames_per_second: u32) -> u16 {
    let start_of = |frame: u32| (100.0 * f64::from(frame) / f64::from(frames_per_second)).round();
    (start_of(frame + 1) - start_of(frame)) as u16
}

/// The smallest frame that turns `before` into `after`.
fn difference(before: &[u8], after: &[u8], width: usize) -> gif::Frame<'static> {
    // A frame has at least one pixel, even if nothing changed.
    let area = changed_area(before, after, width).unwrap_or(Rect::of_cell(Point::default()));
    let mut pixels = Vec::with_capacity((area.width * area.height) as usize);
    for y in area.y..area.bottom() {
        let start = y as usize * width + area.x as usize;
        let row = start..start + area.width as usize;
        let pairs = before[row.clone()].iter().zip(&after[row]);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { TRANSPARENT } else { new }));
    }
    gif::Frame {
        left: area.x as u16,
        top: area.y as u16,
        width: area.width as u16,
        height: area.height as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

/// The bounds of the pixels that differ, if any do.
fn changed_area(before: &[u8], after: &[u8], width: usize) -> Option<Rect> {
    let rows = before.chunks_exact(width).zip(after.chunks_exact(width));
    let changes = (0..).zip(rows).filter_map(|(y, (before, after))| {
        let left = (0..width).find(|&x| before[x] != after[x])?;
        let right = (0..width).rfind(|&x| before[x] != after[x])?;
        Some(Rect::new(left as i128, y, (right - left + 1) as i128, 1))
    });
    changes.reduce(Rect::union)
}

impl From<gif::EncodingError> for PictureError {
    fn from(error: gif::EncodingError) -> Self {
        Self::Io(io::Error::other(error))
    }
}
