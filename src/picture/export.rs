//! PNG pictures and animated GIFs of a board.

use std::io::{self, Write};

use super::canvas::{Canvas, Inks};
use super::palette::Theme;
use super::view::View;
use crate::board::{Board, grouped};
use crate::engine::{EngineError, EngineKind, Resources, Stop, new_engine};
use crate::geometry::Rect;

/// The most pixels on a side.
pub const MAX_PICTURE_SIDE: u32 = 8192;
pub const MAX_FRAMES: u32 = 5000;
/// A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two.
pub const MAX_FRAMES_PER_SECOND: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct PictureOptions {
    /// Width and height, in pixels.
    pub size: [u32; 2],
    pub theme: Theme,
    /// `None` fits the pattern, over all frames.
    pub view: Option<View>,
    /// Whether dead cells fade slowly, in a GIF that shows every generation.
    pub trails: bool,
    pub frames: u32,
    /// Generations from one frame to the next.
    pub step: u128,
    pub frames_per_second: u32,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self {
            size: [800, 600],
            theme: Theme::default(),
            view: None,
            trails: true,
            frames: 60,
            step: 1,
            frames_per_second: 15,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{what} must be from 1 to {}", grouped(.most))]
    OutOfRange { what: &'static str, most: u32 },
    #[error("the export was stopped")]
    Stopped,
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<png::EncodingError> for PictureError {
    fn from(error: png::EncodingError) -> Self {
        Self::Io(error.into())
    }
}

impl From<gif::EncodingError> for PictureError {
    fn from(error: gif::EncodingError) -> Self {
        Self::Io(io::Error::other(error))
    }
}

impl PictureOptions {
    pub fn check(&self) -> Result<(), PictureError> {
        let limits = [
            (self.size[0], "a picture's width", MAX_PICTURE_SIDE),
            (self.size[1], "a picture's height", MAX_PICTURE_SIDE),
            (self.frames, "the number of frames", MAX_FRAMES),
            (
                self.frames_per_second,
                "the number of frames a second",
                MAX_FRAMES_PER_SECOND,
            ),
        ];
        match limits
            .into_iter()
            .find(|&(value, _, most)| !(1..=most).contains(&value))
        {
            Some((_, what, most)) => Err(PictureError::OutOfRange { what, most }),
            None => Ok(()),
        }
    }

    /// A view of `rect` in which every cell or texel has the same whole number of pixels.
    pub fn view_fitting(&self, rect: Rect) -> View {
        let view = View::fitting(rect, self.size.map(f64::from));
        View {
            zoom: if view.zoom < 0.0 {
                view.zoom.floor()
            } else {
                view.scale().floor().log2()
            },
            ..view
        }
    }

    fn view_of(&self, bounds: Option<Rect>) -> View {
        self.view
            .or_else(|| bounds.map(|bounds| self.view_fitting(bounds)))
            .unwrap_or_default()
    }
}

pub fn write_png(
    board: &Board,
    options: &PictureOptions,
    out: &mut dyn Write,
) -> Result<(), PictureError> {
    options.check()?;
    let mut canvas = Canvas::new(board, options, options.view_of(board.bounds()), false);
    canvas.show(board);
    let mut encoder = png::Encoder::new(out, options.size[0], options.size[1]);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(canvas.colors().as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels())?;
    Ok(writer.finish()?)
}

/// Writes a GIF that starts at `board` and loops. Each frame holds only what changed.
pub fn write_gif(
    board: &Board,
    options: &PictureOptions,
    stop: &Stop,
    out: &mut dyn Write,
) -> Result<(), PictureError> {
    options.check()?;
    let film = Film {
        board,
        step: options.step,
        stop,
    };
    let mut bounds = None;
    if options.view.is_none() {
        film.play(options.frames, |board| {
            bounds = [bounds, board.bounds()]
                .into_iter()
                .flatten()
                .reduce(Rect::union);
            Ok(())
        })?;
    }
    let mut canvas = Canvas::new(board, options, options.view_of(bounds), options.step == 1);
    if canvas.shows_ages() {
        film.rehearse(options.frames, &mut canvas)?;
    }

    let [width, height] = options.size.map(|side| side as u16);
    let mut encoder = gif::Encoder::new(out, width, height, canvas.colors().as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let delay = (100.0 / f64::from(options.frames_per_second)).round() as u16;
    let mut shown = vec![Inks::UNCHANGED; usize::from(width) * usize::from(height)];
    film.play(options.frames, |board| {
        canvas.show(board);
        let pixels = canvas.pixels();
        encoder.write_frame(&gif::Frame {
            delay,
            ..difference(&shown, &pixels, width.into())
        })?;
        shown = pixels;
        Ok(())
    })?;
    encoder.into_inner()?;
    Ok(())
}

/// The boards of an animation. They are computed again for each pass, as they may be too large to keep.
struct Film<'a> {
    board: &'a Board,
    step: u128,
    stop: &'a Stop,
}

impl Film<'_> {
    fn play(
        &self,
        frames: u32,
        mut visit: impl FnMut(&Board) -> Result<(), PictureError>,
    ) -> Result<(), PictureError> {
        let mut engine = new_engine(EngineKind::Auto, Resources::default())?;
        engine.load(self.board)?;
        visit(self.board)?;
        for _ in 1..frames {
            engine.advance(self.step, self.stop)?;
            if self.stop.is_due() {
                return Err(PictureError::Stopped);
            }
            visit(&engine.board()?)?;
        }
        Ok(())
    }

    /// If the last frame leads back to the first, leaves the canvas as the last frame does, so that
    /// ages and trails carry across the join.
    fn rehearse(&self, frames: u32, canvas: &mut Canvas) -> Result<(), PictureError> {
        let (mut rehearsed, mut latest) = (canvas.clone(), None);
        self.play(frames + 1, |board| {
            if let Some(previous) = latest.replace(board.clone()) {
                rehearsed.show(&previous);
            }
            Ok(())
        })?;
        if latest.is_some_and(|after_last| canvas.raster(&after_last) == canvas.raster(self.board))
        {
            *canvas = rehearsed;
        }
        Ok(())
    }
}

/// The smallest frame that turns `before` into `after`.
fn difference(before: &[u8], after: &[u8], width: usize) -> gif::Frame<'static> {
    let rows = || before.chunks_exact(width).zip(after.chunks_exact(width));
    let changes = rows().enumerate().filter_map(|(y, (before, after))| {
        let differs = |x: &usize| before[*x] != after[*x];
        Some([(0..width).find(differs)?, y, (0..width).rfind(differs)?, y])
    });
    let [left, top, right, bottom] = changes
        .reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])
        .unwrap_or_default();
    let changed = rows()
        .take(bottom + 1)
        .skip(top)
        .flat_map(|(before, after)| {
            (left..=right).map(|x| {
                if before[x] == after[x] {
                    Inks::UNCHANGED
                } else {
                    after[x]
                }
            })
        });
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(Inks::UNCHANGED),
        buffer: changed.collect(),
        ..gif::Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;
    use crate::picture::Rgb;
    use crate::rule::Rule;
    use crate::testing::{naive_advance, rule, soup};

    fn blinker(rule: Rule) -> Board {
        Board::from_cells((-1..=1).map(|x| (Point::new(x, 0), 1)), rule).unwrap()
    }

    fn png_pixels(board: &Board, options: &PictureOptions) -> Vec<Rgb> {
        let mut file = Vec::new();
        write_png(board, options, &mut file).unwrap();
        let mut decoder = png::Decoder::new(io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks().0.to_vec()
    }

    /// The whole picture after each frame.
    fn gif_pixels(board: &Board, options: &PictureOptions) -> Vec<Vec<Rgb>> {
        let mut file = Vec::new();
        write_gif(board, options, &Stop::default(), &mut file).unwrap();
        let mut decoder = gif::Decoder::new(file.as_slice()).unwrap();
        let colors: Vec<Rgb> = decoder.global_palette().unwrap().as_chunks().0.to_vec();
        let (mut screen, mut frames) = (
            vec![[1, 2, 3]; (options.size[0] * options.size[1]) as usize],
            Vec::new(),
        );
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let area = Rect::new(
                frame.left.into(),
                frame.top.into(),
                frame.width.into(),
                frame.height.into(),
            );
            for (at, &ink) in area
                .points()
                .zip(&*frame.buffer)
                .filter(|&(_, &ink)| Some(ink) != frame.transparent)
            {
                screen[(at.y * i128::from(options.size[0]) + at.x) as usize] =
                    colors[usize::from(ink)];
            }
            frames.push(screen.clone());
        }
        frames
    }

    fn count(pixels: &[Rgb], color: Rgb) -> usize {
        pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    #[test]
    fn fitted_cells_are_equal_squares_with_a_gap() {
        let options = PictureOptions {
            size: [38, 21],
            ..PictureOptions::default()
        };
        let pixels = png_pixels(&blinker(Rule::default()), &options);
        assert_eq!(count(&pixels, Theme::Dark.palette().mature), 3 * 10 * 10);
    }

    #[test]
    fn a_bounded_grid_shows_its_edge() {
        let options = PictureOptions {
            size: [40, 40],
            view: Some(View {
                zoom: 2.0,
                ..View::default()
            }),
            ..PictureOptions::default()
        };
        let (pixels, palette) = (
            png_pixels(&blinker(rule("B3/S23:T6,6")), &options),
            Theme::Dark.palette(),
        );
        assert_eq!(
            (
                count(&pixels, palette.edge),
                count(&pixels, palette.outside)
            ),
            (26 * 26 - 24 * 24, 40 * 40 - 26 * 26)
        );
    }

    #[test]
    fn each_frame_of_a_gif_is_the_picture_of_its_generation() {
        for (rule, zoom, step) in [
            ("B3/S23", 2.0, 1),
            ("B3/S23", 0.0, 3),
            ("345/2/256", 1.0, 2),
        ] {
            let (board, view) = (
                soup(30, 20, 5, rule),
                Some(View {
                    zoom,
                    ..View::default()
                }),
            );
            let options = PictureOptions {
                size: [64, 48],
                theme: Theme::Classic,
                view,
                frames: 4,
                step,
                ..PictureOptions::default()
            };
            let pictures: Vec<_> = (0..4)
                .map(|frame| png_pixels(&naive_advance(&board, frame * step), &options))
                .collect();
            assert!(
                gif_pixels(&board, &options) == pictures,
                "{rule} at zoom {zoom}"
            );
        }
    }

    #[test]
    fn a_looping_gif_has_ages_and_trails_from_its_first_frame() {
        let (options, palette) = (
            PictureOptions {
                size: [38, 38],
                frames: 2,
                ..PictureOptions::default()
            },
            Theme::Dark.palette(),
        );
        for frame in gif_pixels(&blinker(Rule::default()), &options) {
            assert_eq!(
                [palette.newborn, palette.mature, palette.trail].map(|color| count(&frame, color)),
                [200, 100, 200]
            );
        }
    }

    #[test]
    fn a_picture_beyond_the_limits_is_refused() {
        let options = PictureOptions {
            size: [9000, 10],
            ..PictureOptions::default()
        };
        let error = write_png(&Board::default(), &options, &mut io::sink()).unwrap_err();
        assert_eq!(
            error.to_string(),
            "a picture's width must be from 1 to 8,192"
        );
    }
}
