//! A spaceship's way across the board, and how two such ways lie to each other.
//!
//! A ship is followed by one point: its leading cell, in one phase that is the same for every ship
//! of its kind. For a glider that is the phase by which the Life Lexicon tells its colour.

use std::fmt;

use serde::Serialize;

use crate::analysis::contents::catalog::Catalog;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::gcd;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::board::counted;
use crate::geometry::{Point, Turn};

/// Where a spaceship is going. See [`Board::measure`](crate::Board::measure).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flight {
    /// Its name, or else a description.
    pub label: String,
    /// The generations after which it has the same shape.
    pub period: u64,
    /// How far it moves in that time.
    pub displacement: Point,
    /// A cell of its lane: that of its leading cell, `time` generations from now.
    pub place: Point,
    time: i128,
}

impl Flight {
    pub(super) async fn of(ship: &PeriodicPiece, rule: &CellRule) -> Self {
        let motion = ship.motion();
        let heading = motion.displacement;
        // Seen after this turn, every ship heads east, or between east and south.
        let is_upright = |turn: &Turn| heading.turned(*turn).x > 0 && heading.turned(*turn).y >= 0;
        let rotations = [Turn::Clockwise, Turn::Half, Turn::Anticlockwise];
        let turn = rotations.into_iter().find(is_upright).unwrap_or(Turn::None);
        let shape_at = |time: i128| {
            let mut cells: Vec<Point> = ship
                .cells_at(time)
                .map(|cell| cell.point.turned(turn))
                .collect();
            let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
            cells.sort_unstable_by_key(|cell| cell.reading_order());
            let corner = Point::new(left, cells[0].y);
            Vec::from_iter(
                cells
                    .into_iter()
                    .map(|cell| (cell - corner).reading_order()),
            )
        };
        let time = (0..i128::from(motion.period))
            .max_by_key(|&time| shape_at(time))
            .unwrap_or(0);
        let origin = ship.offset_at(time);
        let cells = ship.cells_at(time).map(|cell| cell.point);
        let leading =
            cells.max_by_key(|&cell| (dot(heading, cell - origin), cross(heading, cell - origin)));

        let mut catalog = Catalog::default();
        let kind = catalog.kind_of(&ship.orbit, rule).await;
        Self {
            label: catalog.kinds[kind].label(),
            period: motion.period,
            displacement: heading,
            place: leading.unwrap_or(origin),
            time,
        }
    }

    /// The shortest step along its way.
    pub(crate) fn direction(&self) -> Point {
        let Point { x, y } = self.displacement;
        let common = gcd(x, y);
        Point::new(x / common, y / common)
    }

    /// The nearest point of the compass, such as "south-east". North is up.
    pub fn heading(&self) -> &'static str {
        const NAMES: [&str; 8] = [
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
            "north",
            "north-east",
        ];
        let angle = f64::atan2(self.displacement.y as f64, self.displacement.x as f64);
        NAMES[(angle / std::f64::consts::FRAC_PI_4)
            .round()
            .rem_euclid(8.0) as usize]
    }

    /// How many lanes it is to the right of the origin, as it flies. A glider's are half-diagonals.
    pub fn lane(&self) -> i128 {
        cross(self.direction(), self.place)
    }

    /// "white" or "black", as on a chessboard whose origin is white, if it keeps to one colour.
    pub fn color(&self) -> Option<&'static str> {
        let is_even = |point: Point| (point.x + point.y) % 2 == 0;
        is_even(self.displacement).then_some(if is_even(self.place) {
            "white"
        } else {
            "black"
        })
    }

    pub(crate) fn translated(&self, offset: Point) -> Self {
        Self {
            place: self.place + offset,
            ..self.clone()
        }
    }

    /// The same flight, with its times counted from so many generations earlier.
    pub(super) fn delayed(mut self, generations: i128) -> Self {
        self.time += generations;
        self
    }

    /// When it is level with a cell, in generations from now.
    fn time_level_with(&self, cell: Point) -> f64 {
        let heading = self.displacement;
        let periods = dot(heading, cell - self.place) as f64 / dot(heading, heading) as f64;
        self.time as f64 + periods * self.period as f64
    }

    /// When it crosses the other's lane, which must not be parallel to its own.
    fn time_crossing(&self, other: &Self) -> f64 {
        let way = other.displacement;
        let periods =
            cross(way, other.place - self.place) as f64 / cross(way, self.displacement) as f64;
        self.time as f64 + periods * self.period as f64
    }
}

impl fmt::Display for Flight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} heading {}, lane {}",
            self.label,
            self.heading(),
            self.lane()
        )?;
        self.color().map_or(Ok(()), |color| write!(f, ", {color}"))
    }
}

impl Serialize for Flight {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            label: &'a str,
            heading: &'a str,
            lane: i128,
            color: Option<&'a str>,
            period: u64,
            displacement: [i128; 2],
        }
        let json = Json {
            label: &self.label,
            heading: self.heading(),
            lane: self.lane(),
            color: self.color(),
            period: self.period,
            displacement: [self.displacement.x, self.displacement.y],
        };
        json.serialize(serializer)
    }
}

/// How a second spaceship's flight lies to a first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spacing {
    /// The angle between their headings, in degrees: 0 if they fly the same way, and 180 if head-on.
    pub angle: u32,
    /// How many lanes the second is to the right of the first, as that flies. None if they cross.
    pub lanes: Option<i128>,
    /// By how many generations the second is later, where their lanes cross or else at the same line.
    pub lag: f64,
}

impl Spacing {
    /// Parallel flights are timed where they are level with `line`.
    pub(super) fn between(first: &Flight, second: &Flight, line: Point) -> Self {
        let (a, b) = (first.displacement, second.displacement);
        let angle = f64::atan2(cross(a, b).abs() as f64, dot(a, b) as f64).to_degrees();
        let (lanes, lag) = if cross(a, b) == 0 {
            let lanes = cross(first.direction(), second.place - first.place);
            (
                Some(lanes),
                second.time_level_with(line) - first.time_level_with(line),
            )
        } else {
            (
                None,
                second.time_crossing(first) - first.time_crossing(second),
            )
        };
        Self {
            angle: angle.round() as u32,
            lanes,
            lag: (lag * 100.0).round() / 100.0,
        }
    }

    pub(super) fn lanes_in_words(&self) -> Option<String> {
        Some(match self.lanes? {
            0 => "same lane".to_owned(),
            lanes @ 1.. => format!("{} to the right", counted(lanes, "lane")),
            lanes => format!("{} to the left", counted(-lanes, "lane")),
        })
    }
}

impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.lag == 1.0 {
            "generation"
        } else {
            "generations"
        };
        let lag = self.lag;
        match self.lanes_in_words() {
            Some(lanes) if self.angle == 180 => write!(f, "head-on, {lanes}"),
            Some(lanes) if lag == 0.0 => write!(f, "{lanes}, abreast"),
            Some(lanes) => write!(f, "{lanes}, {lag} {unit} behind"),
            None if lag == 0.0 => write!(f, "crossing at {}°, at the same time", self.angle),
            None => write!(f, "crossing at {}°, {lag} {unit} apart", self.angle),
        }
    }
}

/// These saturate, since a cell may be 2^120 from the origin.
pub fn dot(a: Point, b: Point) -> i128 {
    a.x.saturating_mul(b.x)
        .saturating_add(a.y.saturating_mul(b.y))
}

/// It is positive if `b` points to the right of `a`.
pub fn cross(a: Point, b: Point) -> i128 {
    dot(Point::new(-a.y, a.x), b)
}
