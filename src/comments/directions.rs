//! How a LifeViewer script wants its pattern shown: the camera, the speed, and when to stop.

use super::looks::Looks;
use super::script::{number, scale_from_zoom, unquoted};

const MAX_SHOTS: usize = 10_000;
const MAX_IGNORED: usize = 100;
/// LifeViewer's speed, where a script gives none.
const USUAL_STEPS_PER_SECOND: f64 = 60.0;

/// Those that `labels.rs` reads, and words in capitals that are no commands.
const PASSED_OVER: [&str; 9] = [
    "LABEL",
    "LABELSIZE",
    "LABELT",
    "LABELZOOMRANGE",
    "LABELTRACK",
    "FIXED",
    "OFF",
    "ALL",
    "EVERY",
];

#[derive(Clone, Debug, Default)]
pub struct Directions {
    /// The first is the start, and the others are the script's waypoints.
    pub shots: Vec<Shot>,
    pub moves_camera: bool,
    pub starts_running: bool,
    pub keeps_fitted: bool,
    /// Generations from the start.
    pub stop_at: Option<u128>,
    pub loop_at: Option<u128>,
    /// Of the camera, in cells a generation.
    pub velocity: [f64; 2],
    /// How fast the box that the camera keeps in view grows, in the same unit.
    pub growth: [f64; 2],
    pub looks: Looks,
    /// Whether the script puts cells on the board, which Petri does not do.
    pub adds_cells: bool,
    /// The commands that have no effect here, each once.
    pub ignored: Vec<String>,
}

/// Where the camera is to be at some generation. The speed and the caption are for the way there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shot {
    pub generation: u128,
    /// For how long the generation stands still while the camera gets here.
    pub seconds: f64,
    /// In cells from the middle of the pattern.
    pub place: [f64; 2],
    /// Pixels to a cell. `None` fits the pattern.
    pub scale: Option<f64>,
    steps_per_second: Option<f64>,
    generations_per_step: Option<f64>,
    pub caption: Option<String>,
}

impl Shot {
    /// Generations a second, if the script says, or if it `must` have a speed.
    pub fn rate(&self, must: bool) -> Option<f64> {
        let is_stated = self
            .steps_per_second
            .or(self.generations_per_step)
            .is_some();
        let steps = self.steps_per_second.unwrap_or(USUAL_STEPS_PER_SECOND);
        (is_stated || must).then_some(steps * self.generations_per_step.unwrap_or(1.0))
    }
}

impl Directions {
    pub(super) fn new(mut words: &[&str]) -> Self {
        let mut reader = Reader::default();
        while let [command, arguments @ ..] = words {
            let used = reader.obey(command, arguments);
            words = &arguments[used
                .unwrap_or_else(|| reader.ignore(command, arguments))
                .min(arguments.len())..];
        }
        reader.end_shot();
        reader.directions
    }
}

#[derive(Default)]
struct Reader {
    directions: Directions,
    /// The one that is being described.
    shot: Shot,
    /// While a point of interest is being described, the shot that it interrupts.
    set_aside: Option<Shot>,
}

impl Reader {
    /// Says how many arguments the command took. Gives `None` if it is not obeyed.
    fn obey(&mut self, command: &str, arguments: &[&str]) -> Option<usize> {
        let number = |at: usize| number(arguments.get(at)?);
        let is_on = arguments.first() != Some(&"OFF");
        let generation = || {
            if is_on {
                number(0).map(|it| Some(it as u128))
            } else {
                Some(None)
            }
        };
        let directions = &mut self.directions;
        match command {
            "X" => self.shot.place[0] = number(0)?,
            "Y" => self.shot.place[1] = number(0)?,
            "ZOOM" | "Z" => self.shot.scale = Some(scale_from_zoom(number(0)?)?),
            "GPS" => self.shot.steps_per_second = Some(number(0)?),
            "STEP" => self.shot.generations_per_step = Some(number(0)?),
            "T" | "PAUSE" => self.begin_shot(command, number(0)?),
            "AUTOSTART" => directions.starts_running = is_on,
            "AUTOFIT" => directions.keeps_fitted = is_on,
            "STOP" => directions.stop_at = generation()?,
            "LOOP" => directions.loop_at = generation()?,
            "TRACK" => directions.velocity = [number(0)?, number(1)?],
            "TRACKLOOP" => {
                directions.velocity = [number(1)?, number(2)?];
                directions.loop_at = generation()?;
            }
            "TRACKBOX" => {
                let [east, south, west, north] = [number(0)?, number(1)?, number(2)?, number(3)?];
                directions.velocity = [(east + west) / 2.0, (south + north) / 2.0];
                directions.growth = [east - west, south - north];
            }
            "GRID" => directions.looks.has_grid = Some(is_on),
            "THEME" => return directions.looks.take_theme(arguments.first()?).map(|()| 1),
            "COLOR" | "COLOUR" => {
                let (target, color) = arguments.split_first()?;
                return directions.looks.take_color(target, color).map(|()| 2);
            }
            "LABEL" => return Some(4 + usize::from(arguments.get(3) == Some(&"FIXED"))),
            _ => self.shot.caption = Some(unquoted(command)?),
        }
        // A number that is left over is passed over as a command would be.
        Some(0)
    }

    /// Says how many of its arguments could be taken for commands.
    fn ignore(&mut self, command: &str, arguments: &[&str]) -> usize {
        let mut name = command.to_owned();
        let mut taken = 0;
        match command {
            "POI" if self.set_aside.is_none() => self.set_aside = Some(self.shot.clone()),
            "COLOR" | "COLOUR" | "THEME" => {
                name += &format!(" {}", arguments.first().unwrap_or(&""));
                taken = 1;
            }
            "PASTE" | "PASTEMODE" | "LINEAR" | "BEZIER" => taken = 1,
            "RLE" => taken = 2,
            _ => {}
        }
        self.directions.adds_cells |= command == "PASTE";
        let ignored = &mut self.directions.ignored;
        let is_command = command.bytes().all(|letter| letter.is_ascii_uppercase());
        if is_command
            && !PASSED_OVER.contains(&command)
            && !ignored.contains(&name)
            && ignored.len() < MAX_IGNORED
        {
            ignored.push(name.chars().take(40).collect());
        }
        taken
    }

    fn begin_shot(&mut self, command: &str, number: f64) {
        self.end_shot();
        self.shot.caption = None;
        self.shot.seconds = 0.0;
        if command == "T" {
            self.shot.generation = self.shot.generation.max(number as u128);
        } else {
            self.shot.seconds = number;
        }
    }

    fn end_shot(&mut self) {
        if let Some(shot) = self.set_aside.take() {
            self.shot = shot;
        }
        let directions = &mut self.directions;
        let is_moved = self.shot.place != [0.0; 2] || directions.velocity != [0.0; 2];
        directions.moves_camera |= is_moved || self.shot.scale.is_some();
        if directions.shots.len() < MAX_SHOTS {
            directions.shots.push(self.shot.clone());
        }
    }
}
