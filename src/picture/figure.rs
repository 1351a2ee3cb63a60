//! The layout of a still picture, which PNG and SVG share: its generations side by side, and its words.

use super::PictureError;
use super::animation::Animation;
use super::options::PictureOptions;
use super::view::View;
use crate::board::{Board, grouped};
use crate::geometry::Rect;
use crate::slices::Observer;

/// Heights of letters, as shares of the picture's height. A line takes twice as much.
const TITLE_SHARE: f64 = 0.055;
const CAPTION_SHARE: f64 = 0.045;
const LETTER_SIZES: [f64; 2] = [11.0, 28.0];
/// The room round the panels of a strip, in pixels.
const GUTTER: u32 = 12;
const MAX_TEXT_CHARS: usize = 200;

pub struct Figure {
    pub(super) size: [u32; 2],
    pub(super) panels: Vec<Panel>,
    /// With the size of one panel.
    pub(super) options: PictureOptions,
    pub(super) view: View,
    pub(super) texts: Vec<Text>,
}

pub(super) struct Panel {
    pub board: Board,
    /// In pixels.
    pub corner: [u32; 2],
}

pub(super) struct Text {
    pub words: String,
    pub middle: [f64; 2],
    pub size: f64,
    /// Whether it stands on the board, and so needs to stand out from the cells.
    pub is_label: bool,
}

impl Figure {
    pub async fn new(
        board: &Board,
        options: &PictureOptions,
        observe: Observer<'_>,
    ) -> Result<Self, PictureError> {
        options.check()?;
        let [width, height] = options.size;
        let letters = |share: f64| {
            (share * f64::from(height))
                .clamp(LETTER_SIZES[0], LETTER_SIZES[1])
                .round()
        };
        let (title_size, caption_size) = (letters(TITLE_SHARE), letters(CAPTION_SHARE));
        let gutter = if options.strip > 1 { GUTTER } else { 0 };
        let top = if options.title.is_some() {
            2 * title_size as u32
        } else {
            gutter
        };
        let bottom = if options.captions {
            2 * caption_size as u32
        } else {
            gutter
        };
        let pitch = width.saturating_sub(gutter) / options.strip;
        if pitch <= gutter || height <= top + bottom {
            return Err(PictureError::NoRoom);
        }
        let of_panel = PictureOptions {
            size: [pitch - gutter, height - top - bottom],
            ..options.clone()
        };

        let boards = Animation::new(board, options, observe)
            .boards(options.strip)
            .await?;
        let bounds = boards.iter().filter_map(Board::bounds).reduce(Rect::union);
        // A grid is for working out the next generation, which may reach a cell further.
        let bounds = bounds.map(|bounds| bounds.grown(options.grid.into()));
        let lefts = (0..).map(|index| gutter + index * pitch);
        let panels = boards.into_iter().zip(lefts).map(|(board, left)| Panel {
            board,
            corner: [left, top],
        });
        let mut figure = Self {
            size: options.size,
            panels: panels.collect(),
            view: of_panel.view_of(bounds, board.rule()),
            options: of_panel,
            texts: Vec::new(),
        };
        figure.texts = figure.lay_out_texts(title_size, caption_size);
        Ok(figure)
    }

    fn lay_out_texts(&self, title_size: f64, caption_size: f64) -> Vec<Text> {
        let text = |words: &str, middle, size, is_label| Text {
            words: words
                .chars()
                .filter(|&letter| letter == '\n' || !letter.is_control())
                .take(MAX_TEXT_CHARS)
                .collect(),
            middle,
            size,
            is_label,
        };
        let mut texts = Vec::new();
        if let Some(title) = &self.options.title {
            texts.push(text(
                title,
                [f64::from(self.size[0]) / 2.0, title_size],
                title_size,
                false,
            ));
        }
        let [half_width, half_height] = self.options.size.map(|side| f64::from(side) / 2.0);
        for panel in &self.panels {
            let [x, y] = [
                f64::from(panel.corner[0]) + half_width,
                f64::from(panel.corner[1]) + half_height,
            ];
            if self.options.captions {
                let words = format!("Generation {}", grouped(panel.board.generation()));
                texts.push(text(
                    &words,
                    [x, y + half_height + caption_size],
                    caption_size,
                    false,
                ));
            }
            for (cell, words) in &self.options.labels {
                let [right, down] = self.view.middle_of(*cell);
                if right.abs() < half_width && down.abs() < half_height {
                    texts.push(text(
                        words,
                        [x + right, y + down],
                        (0.6 * caption_size).max(LETTER_SIZES[0]),
                        true,
                    ));
                }
            }
        }
        texts
    }

    /// Whether each panel has a line round it.
    pub(super) fn has_frames(&self) -> bool {
        self.panels.len() > 1
    }
}
