//! The `LABEL`s of a LifeViewer script: text at a place on the board.
//!
//! A script is a list of commands. Some set the style of the labels after them. All that have nothing
//! to do with labels are passed over, and so is one whose numbers cannot be read.

use std::ops::RangeInclusive;

use super::script::{number, scale_from_zoom, unquoted};
use crate::geometry::{Point, Rect};

const MAX_LABELS: usize = 2000;

/// A label is shown up to this many times nearer or further than the zoom that it was made for.
const USUAL_ZOOM_RANGE: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    /// In cells from the pattern's top-left corner.
    place: [f64; 2],
    /// The pixels to a cell at which its letters have their stated size.
    scale: f64,
    /// Whether it stays on the grid while the script's camera tracks a spaceship.
    is_fixed: bool,
    /// How fast that camera moves, in cells a generation.
    camera_velocity: [f64; 2],
    style: Style,
}

#[derive(Clone, Debug, PartialEq)]
struct Style {
    size: f64,
    /// Whether the size is the same at every zoom.
    has_fixed_size: bool,
    scales: Option<RangeInclusive<f64>>,
    generations: RangeInclusive<u128>,
    /// In cells a generation.
    velocity: [f64; 2],
}

impl Default for Style {
    fn default() -> Self {
        Self {
            size: 18.0,
            has_fixed_size: false,
            scales: None,
            generations: 0..=u128::MAX,
            velocity: [0.0; 2],
        }
    }
}

impl Label {
    /// The cell under its middle, `elapsed` generations from the start, if it is shown then.
    pub fn cell(&self, origin: Point, elapsed: u128) -> Option<Point> {
        if !self.style.generations.contains(&elapsed) {
            return None;
        }
        let shown_for = (elapsed - self.style.generations.start()) as f64;
        let tracked_for = if self.is_fixed { 0.0 } else { elapsed as f64 };
        let along = |axis: usize, origin: i128| {
            let travel =
                self.style.velocity[axis] * shown_for + self.camera_velocity[axis] * tracked_for;
            origin.checked_add((self.place[axis] + travel).round() as i128)
        };
        let cell = Point::new(along(0, origin.x)?, along(1, origin.y)?);
        Rect::UNIVERSE.contains(cell).then_some(cell)
    }

    /// The height of its letters with `scale` pixels to a cell, if it is shown at that zoom.
    pub fn size(&self, scale: f64) -> Option<f64> {
        let usual = self.scale / USUAL_ZOOM_RANGE..=self.scale * USUAL_ZOOM_RANGE;
        if !self.style.scales.clone().unwrap_or(usual).contains(&scale) {
            None
        } else if self.style.has_fixed_size {
            Some(self.style.size)
        } else {
            Some(self.style.size * scale / self.scale)
        }
    }
}

pub fn labels_in(words: &[&str]) -> Vec<Label> {
    let mut reader = Reader::default();
    for (at, command) in words.iter().enumerate() {
        // No argument that is read here is also a command, so each word may be tried as one.
        reader.obey(command, &words[at + 1..]);
    }
    for label in &mut reader.labels {
        label.camera_velocity = reader.camera_velocity;
    }
    reader.labels
}

#[derive(Default)]
struct Reader {
    labels: Vec<Label>,
    style: Style,
    camera_velocity: [f64; 2],
}

impl Reader {
    /// Gives `None` for a command that is passed over.
    fn obey(&mut self, command: &str, arguments: &[&str]) -> Option<()> {
        let number = |at: usize| number(arguments.get(at)?);
        let scale = |at: usize| scale_from_zoom(number(at)?);
        let is = |at: usize, word: &str| arguments.get(at) == Some(&word);
        let style = &mut self.style;
        match command {
            "LABEL" if self.labels.len() < MAX_LABELS => {
                let is_fixed = is(3, "FIXED");
                self.labels.push(Label {
                    place: [number(0)?, number(1)?],
                    scale: scale(2)?,
                    text: unquoted(arguments.get(3 + usize::from(is_fixed))?)?,
                    is_fixed,
                    camera_velocity: [0.0; 2],
                    style: style.clone(),
                });
            }
            "LABELSIZE" => {
                style.size = number(0)?;
                style.has_fixed_size = is(1, "FIXED");
            }
            "LABELT" if is(0, "ALL") => style.generations = Style::default().generations,
            "LABELT" => style.generations = number(0)? as u128..=number(1)? as u128,
            "LABELZOOMRANGE" if is(0, "OFF") => style.scales = None,
            "LABELZOOMRANGE" => style.scales = Some(scale(0)?..=scale(1)?),
            "LABELTRACK" if is(0, "FIXED") => style.velocity = [0.0; 2],
            "LABELTRACK" => style.velocity = [number(0)?, number(1)?],
            "TRACK" => self.camera_velocity = [number(0)?, number(1)?],
            "TRACKLOOP" => self.camera_velocity = [number(1)?, number(2)?],
            _ => return None,
        }
        Some(())
    }
}
