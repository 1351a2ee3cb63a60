//! Running a piece alone to see whether it comes back.

use std::rc::Rc;

use foldhash::HashMap;

use super::bitmap::Bitmap;
use super::law::Law;
use super::motion::Motion;
use super::space::Space;
use crate::geometry::{Point, Rect};

/// The most words that one trial may compute, so a larger piece is followed for fewer generations.
const MAX_TRIAL_WORK: usize = 1 << 21;
/// Larger shapes seldom recur, and are not worth their memory.
const MAX_REMEMBERED_WORDS: usize = 64;

/// Every phase of a periodic piece. The first has its corner at the origin.
pub struct Orbit {
    pub phases: Vec<Bitmap>,
    pub motion: Motion,
    /// Holds every phase, and the first once more after its displacement.
    pub envelope: Rect,
    /// The grid, if the piece needs its edge to be periodic.
    pub walls: Option<Rect>,
}

/// An orbit at a place, with `age` generations gone by since its first phase was there.
#[derive(Clone)]
pub struct Body {
    pub orbit: Rc<Orbit>,
    pub origin: Point,
    pub age: i128,
}

impl Body {
    pub fn motion(&self) -> Motion {
        self.orbit.motion
    }

    /// The same body so many generations later, or earlier.
    pub fn aged(&self, generations: i128) -> Self {
        Self {
            age: self.age + generations,
            ..self.clone()
        }
    }

    /// Its phase so many generations from now, and the offset that puts that phase in place.
    pub fn at(&self, time: i128) -> (&Bitmap, Point) {
        let (time, period) = (self.age + time, self.motion().period.into());
        (
            &self.orbit.phases[time.rem_euclid(period) as usize],
            self.origin + self.motion().after(time.div_euclid(period)),
        )
    }

    pub fn cells_at(&self, time: i128) -> impl Iterator<Item = Point> {
        let (phase, offset) = self.at(time);
        phase.cells().map(move |cell| cell + offset)
    }

    /// A rectangle that holds it at both times and between them.
    pub fn sweep(&self, from: i128, to: i128) -> Rect {
        let envelope = |time: i128| self.orbit.envelope.translated(self.at(time).1);
        envelope(from).union(envelope(to))
    }

    /// A rectangle that holds it for ever, if the rectangle glides along at its velocity.
    pub fn halo(&self) -> Rect {
        let period = i128::from(self.motion().period);
        self.sweep(-period, period)
    }
}

/// What a piece did when it was run alone.
#[derive(Clone)]
pub enum Outcome {
    Returned(Body),
    /// It did not come back, and stayed within `envelope`. If `for_good`, more time would not help.
    Strayed {
        envelope: Rect,
        for_good: bool,
    },
}

impl Outcome {
    fn envelope(&self) -> Rect {
        match self {
            Self::Returned(body) => body.sweep(0, 0),
            Self::Strayed { envelope, .. } => *envelope,
        }
    }

    fn translated(self, offset: Point) -> Self {
        match self {
            Self::Returned(body) => Self::Returned(Body {
                origin: body.origin + offset,
                ..body
            }),
            Self::Strayed { envelope, for_good } => Self::Strayed {
                envelope: envelope.translated(offset),
                for_good,
            },
        }
    }

    pub fn body(self) -> Option<Body> {
        match self {
            Self::Returned(body) => Some(body),
            Self::Strayed { .. } => None,
        }
    }
}

/// Runs pieces alone, and each shape only once.
pub struct Lab {
    pub law: Law,
    pub space: Space,
    /// The words computed so far.
    pub work: usize,
    outcomes: HashMap<(Bitmap, u64), Outcome>,
}

impl Lab {
    pub fn new(law: Law, space: Space) -> Self {
        Self {
            law,
            space,
            work: 0,
            outcomes: HashMap::default(),
        }
    }

    /// Runs the cells for up to `generations`. There is no outcome if they spread too wide to try.
    pub fn trial(&mut self, cells: &[Point], generations: u64) -> Option<Outcome> {
        let piece = Bitmap::new(cells)?;
        let corner = piece.bounds().corner();
        let key = (piece.moved_to(Point::default()), generations);
        let known = self.outcomes.get(&key).cloned();
        let mut outcome = known.unwrap_or_else(|| {
            let outcome = self.run(key.0.clone(), generations, None);
            if key.0.size() <= MAX_REMEMBERED_WORDS {
                self.outcomes.insert(key.clone(), outcome.clone());
            }
            outcome
        });
        if let Space::Walled(grid) = self.space
            && !grid.encloses(outcome.envelope().translated(corner))
        {
            outcome = self.run(key.0, generations, Some(grid.translated(-corner)));
        }
        if !self.space.has_room_for(outcome.envelope()) {
            outcome = Outcome::Strayed {
                envelope: outcome.envelope(),
                for_good: true,
            };
        }
        Some(outcome.translated(corner))
    }

    fn run(&mut self, first: Bitmap, generations: u64, walls: Option<Rect>) -> Outcome {
        let (mut envelope, last_work) = (first.bounds(), self.work + MAX_TRIAL_WORK);
        let mut phases = vec![first];
        for period in 1..=generations {
            let mut next = phases[phases.len() - 1].stepped(&self.law);
            if let Some(walls) = walls {
                next = next.cropped(walls);
            }
            self.work += next.size();
            if next.is_empty() || self.work > last_work {
                return Outcome::Strayed {
                    envelope,
                    for_good: true,
                };
            }
            envelope = envelope.union(next.bounds());
            let displacement = next.bounds().corner();
            if next.has_shape_of(&phases[0])
                && (walls.is_none() || displacement == Point::default())
            {
                let orbit = Orbit {
                    phases,
                    motion: Motion {
                        period,
                        displacement,
                    },
                    envelope,
                    walls,
                };
                return Outcome::Returned(Body {
                    orbit: Rc::new(orbit),
                    origin: Point::default(),
                    age: 0,
                });
            }
            // Floyd's test: it has fallen into a cycle that the first phase is not part of.
            if next == phases[phases.len() / 2] {
                return Outcome::Strayed {
                    envelope,
                    for_good: true,
                };
            }
            phases.push(next);
        }
        Outcome::Strayed {
            envelope,
            for_good: false,
        }
    }
}
