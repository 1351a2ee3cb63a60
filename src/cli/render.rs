//! `petri render`: a PNG picture or an animated GIF, with no display.

use std::path::PathBuf;

use anyhow::{Context as _, bail};
use clap::{Args, ValueHint};

use super::progress::Progress;
use super::source::Source;
use super::{UsageError, interrupt, values};
use crate::board::{Board, parse_count};
use crate::engine::Runner;
use crate::formats;
use crate::geometry::Rect;
use crate::picture::{PictureOptions, Theme, animate};

const EXAMPLES: &str = "\
Examples:
  petri render --pattern acorn -g 5206 -o acorn.png
  petri render --pattern pulsar --frames 3 --fps 4 --size 320 -o pulsar.gif
  petri render --pattern gosper-gun -g 300 --frames 30 --area -22,-8,64,40 -o gun.gif";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The file to write: .png for a picture, or .gif for an animation
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// How many generations to advance first: 1000, 1,000, 1e6 or "2^30"
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: u128,
    /// Width and height in pixels [default: 800x600]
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
    #[command(flatten)]
    animation: Animation,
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
        let is_animated = self.is_animated()?;
        let options = self.options();
        options.check()?;
        formats::check_writable(&self.output)?;

        let mut progress = Progress::default();
        let board = self.board(&mut progress)?;
        let bytes = if is_animated {
            progress.supervise(async |observe| animate(&board, &options, observe).await)?
        } else {
            board.to_png(&options)?
        };
        interrupt::begin_saving();
        crate::disk::write_atomically(&self.output, |out| out.write_all(&bytes))
            .with_context(|| self.output_name())
    }

    fn is_animated(&self) -> anyhow::Result<bool> {
        let extension = self.output.extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("gif") => Ok(true),
            Some("png") if self.animation == Animation::default() => Ok(false),
            Some("png") => bail!(UsageError(
                "--frames, --step, --fps and --no-trails need a .gif file"
            )),
            _ => bail!(
                "{}: unknown extension; use .png or .gif",
                self.output_name()
            ),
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
            trails: !animation.no_trails,
            frames: animation.frames.unwrap_or(default.frames),
            step: animation.step.unwrap_or(default.step),
            frames_per_second: animation.fps.unwrap_or(default.frames_per_second),
            ..default
        };
        if let Some(size) = self.size {
            options.size = [size.width, size.height];
        }
        options
    }

    /// The source, advanced by `--generations`.
    fn board(&self, progress: &mut Progress) -> anyhow::Result<Board> {
        let mut runner = Runner::new(&self.source.document()?.board)?;
        Ok(progress.advance(&mut runner, self.generations)?)
    }
}
