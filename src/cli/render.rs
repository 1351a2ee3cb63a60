//! `petri render`: a PNG or SVG picture, or an animated GIF, with no display.

use std::path::PathBuf;

use anyhow::{Context as _, bail};
use clap::{Args, ValueHint};

use super::progress::Progress;
use super::source::Source;
use super::{UsageError, interrupt, values};
use crate::board::{Document, parse_count};
use crate::comments::Comments;
use crate::engine::Runner;
use crate::formats;
use crate::geometry::Rect;
use crate::picture::{MAX_STRIP, PictureFormat, PictureOptions, Theme};

/// The usual size of one generation of a strip, with its words.
const STRIP_PANEL: [u32; 2] = [240, 300];

const EXAMPLES: &str = "\
Examples:
  petri render --pattern acorn -g 5206 -o acorn.png
  petri render --pattern glider --strip 5 --grid --labels --theme classic -o worksheet.svg
  petri render --pattern pulsar --frames 3 --fps 4 --size 320 -o pulsar.gif
  petri render --pattern gosper-gun -g 300 --frames 30 --area -22,-8,64,40 -o gun.gif";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The file to write: .png or .svg for a picture, or .gif for an animation
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// How many generations to advance first: 1000, 1,000, 1e6 or "2^30"
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: u128,
    /// Width and height in pixels [default: 800x600, or for a strip 240 to a generation]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<values::Size>,
    /// The cells to show, by left, top, width and height [default: the whole pattern, in every frame]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = values::area)]
    area: Option<Rect>,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Draw hexagons and triangles as squares
    #[arg(long)]
    squares: bool,
    /// Draw cells plain, although their rule has icons
    #[arg(long)]
    no_icons: bool,
    /// Draw lines between the cells
    #[arg(long)]
    grid: bool,
    #[command(flatten)]
    still: Still,
    #[command(flatten)]
    animation: Animation,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "PNG and SVG")]
struct Still {
    /// Write the pattern's name, the generation, and the labels of its LifeViewer script
    #[arg(long)]
    labels: bool,
    /// Leave out the background
    #[arg(long)]
    transparent: bool,
    /// Show this many generations side by side, --step apart
    #[arg(long, value_name = "N")]
    strip: Option<u32>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Animation")]
struct Animation {
    /// How many frames [default: 60]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    step: Option<u128>,
    /// Frames a second [default: 15]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    /// Let dead cells vanish at once
    #[arg(long)]
    no_trails: bool,
}

impl Render {
    pub fn execute(self) -> anyhow::Result<()> {
        self.source.require()?;
        let format = self.format()?;
        let mut options = self.options();
        options.check()?;
        formats::check_writable(&self.output)?;

        let mut progress = Progress::default();
        let document = self.source.document()?;
        let board = progress.advance(&mut Runner::new(&document.board)?, self.generations)?;
        if self.still.labels {
            self.add_labels(&document, &mut options);
        }
        let bytes =
            progress.supervise(async |observe| format.draw(&board, &options, observe).await)?;
        interrupt::begin_saving();
        crate::disk::write_atomically(&self.output, |out| out.write_all(&bytes))
            .with_context(|| self.output_name())
    }

    fn format(&self) -> anyhow::Result<PictureFormat> {
        let Some(format) = PictureFormat::of(&self.output) else {
            bail!(
                "{}: unknown extension; use .png, .svg or .gif",
                self.output_name()
            );
        };
        let step = self.animation.step.filter(|_| self.still.strip.is_some());
        let is_still = self.animation
            == Animation {
                step,
                ..Animation::default()
            };
        match format {
            PictureFormat::Gif if self.still != Still::default() => bail!(UsageError(
                "--labels, --transparent and --strip need a .png or .svg file"
            )),
            PictureFormat::Png | PictureFormat::Svg if !is_still => bail!(UsageError(
                "--frames, --step, --fps and --no-trails need a .gif file"
            )),
            _ => Ok(format),
        }
    }

    fn add_labels(&self, document: &Document, options: &mut PictureOptions) {
        options.title.clone_from(&document.name);
        options.captions = true;
        let origin = document
            .board
            .bounds()
            .map(Rect::corner)
            .unwrap_or_default();
        for label in Comments::new(&document.comments).labels {
            let cell = label.cell(origin, self.generations);
            options.labels.extend(cell.map(|cell| (cell, label.text)));
        }
    }

    fn output_name(&self) -> String {
        formats::printable(&self.output.to_string_lossy())
    }

    fn options(&self) -> PictureOptions {
        let default = PictureOptions::default();
        let animation = &self.animation;
        let mut options = PictureOptions {
            theme: self.theme,
            area: self.area,
            squares: self.squares,
            icons: !self.no_icons,
            grid: self.grid,
            transparent: self.still.transparent,
            strip: self.still.strip.unwrap_or(1),
            trails: !animation.no_trails,
            frames: animation.frames.unwrap_or(default.frames),
            step: animation.step.unwrap_or(default.step),
            frames_per_second: animation.fps.unwrap_or(default.frames_per_second),
            ..default
        };
        if let Some(size) = self.size {
            options.size = [size.width, size.height];
        } else if options.strip > 1 {
            options.size = [
                options.strip.min(MAX_STRIP) * STRIP_PANEL[0],
                STRIP_PANEL[1],
            ];
        }
        options
    }
}
