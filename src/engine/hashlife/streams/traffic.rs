//! Where the gliders are sure to fly on undisturbed, worked out on a coarse map of squares.

use foldhash::{HashMap, HashSet};

use super::glider::{Glider, Lane, Sorted};
use crate::board::LEAF_SIDE;
use crate::geometry::{Point, Rect};

/// A square with more lanes than this is taken to be unsafe.
const MAX_LANES: usize = 48;
/// Gliders of one heading whose places are this near may touch in some phase.
const CROWDED: i128 = 6;

/// Streams are worth lifting if they pass each other in so many squares of one of these sides...
const PASSING_SQUARES: usize = 128;
const PASSING_SIDES: [i128; 3] = [64, 512, 4096];
/// ...and have so many different gaps between their gliders. HashLife is at its best on regular ones.
const IRREGULAR_GAPS: usize = 24;

pub struct Traffic {
    side: i128,
    /// The lanes of the gliders in each square.
    lanes: HashMap<Point, Vec<Lane>>,
    /// The squares that hold anything else.
    busy: HashSet<Point>,
}

impl Traffic {
    fn new<'a>(side: i128, gliders: impl Iterator<Item = &'a Glider>) -> Self {
        let mut traffic = Self {
            side,
            lanes: HashMap::default(),
            busy: HashSet::default(),
        };
        for glider in gliders {
            let lanes = traffic
                .lanes
                .entry(traffic.square_of(glider.place))
                .or_default();
            if lanes.len() <= MAX_LANES && !lanes.contains(&glider.lane()) {
                lanes.push(glider.lane());
            }
        }
        traffic
    }

    fn square_of(&self, cell: Point) -> Point {
        // The side is a power of two.
        Point::new(cell.x >> self.side.ilog2(), cell.y >> self.side.ilog2())
    }

    /// Says which gliders nothing can come near for so many `generations`, a power of two.
    ///
    /// No news travels faster than a cell in a generation. So a glider is safe if all that is within
    /// that reach of its path is gliders, of which no two will meet.
    pub fn safety(
        on_board: &Sorted,
        lifted: &[Glider],
        generations: u128,
    ) -> impl Fn(&Glider) -> bool + use<> {
        // Three squares are over one and a quarter times the generations, with room for a block's size.
        const REACH: i128 = 3;
        debug_assert!(generations >= 16 * LEAF_SIDE as u128);
        let mut traffic = Self::new(
            generations as i128 / 2,
            on_board.gliders.iter().chain(lifted),
        );
        for cell in on_board
            .other_blocks
            .iter()
            .copied()
            .chain(crowded_places(&on_board.gliders))
        {
            traffic.busy.insert(traffic.square_of(cell));
        }
        let is_safe = |&square: &Point| traffic.is_calm(Rect::of_cell(square).grown(REACH));
        let safe: HashSet<Point> = traffic.lanes.keys().copied().filter(is_safe).collect();
        move |glider| safe.contains(&traffic.square_of(glider.place))
    }

    fn is_calm(&self, squares: Rect) -> bool {
        let mut all: Vec<Lane> = Vec::new();
        for square in squares.points() {
            if self.busy.contains(&square) {
                return false;
            }
            for &lane in self.lanes.get(&square).into_iter().flatten() {
                if all.contains(&lane) {
                    continue;
                }
                if all.len() == MAX_LANES || !all.iter().all(|other| other.is_safe_beside(lane)) {
                    return false;
                }
                all.push(lane);
            }
        }
        true
    }

    /// Whether long streams with irregular gaps pass each other in opposite directions.
    pub fn has_passing_streams(gliders: &[Glider]) -> bool {
        let is_passing = |lanes: &&Vec<Lane>| {
            lanes
                .iter()
                .any(|lane| lanes.iter().any(|&other| lane.is_opposite(other)))
        };
        let passes_at = |side| {
            Self::new(side, gliders.iter())
                .lanes
                .values()
                .filter(is_passing)
                .count()
                >= PASSING_SQUARES
        };
        let mut along =
            Vec::from_iter(gliders.iter().map(|glider| (glider.lane(), glider.place.x)));
        along.sort_unstable();
        let on_one_lane = along.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let gaps: HashSet<i128> = on_one_lane.map(|pair| pair[1].1 - pair[0].1).collect();
        gaps.len() >= IRREGULAR_GAPS && PASSING_SIDES.into_iter().any(passes_at)
    }
}

/// The places of gliders that are too near another of their heading.
fn crowded_places(gliders: &[Glider]) -> Vec<Point> {
    let mut sorted = Vec::from_iter(
        gliders
            .iter()
            .map(|glider| (glider.heading, glider.place.x, glider.place.y)),
    );
    sorted.sort_unstable();
    let mut places = Vec::new();
    for (index, &(heading, x, y)) in sorted.iter().enumerate() {
        let mut near = sorted[index + 1..]
            .iter()
            .take_while(|other| other.0 == heading && other.1 - x < CROWDED);
        if near.any(|other| (other.2 - y).abs() < CROWDED) {
            places.push(Point::new(x, y));
        }
    }
    places
}
