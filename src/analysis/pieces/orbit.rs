//! Pieces that repeat: their phases, and where they are at any time.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::bitmap::Bitmap;
use super::cell::Cell;
use super::cell_rule::CellRule;
use super::motion::Motion;
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

/// Every phase of a periodic piece. The first has its corner at the origin.
pub struct Orbit {
    pub phases: Vec<Bitmap>,
    pub motion: Motion,
    /// Holds every phase, and the first once more after its displacement.
    pub bounds: Rect,
    /// The grid, if the piece needs its edge to be periodic.
    pub walls: Option<Rect>,
    /// What it leaves in each period, if it is an *emitter*: a gun, a puffer or a rake.
    pub products: Vec<Product>,
}

impl Orbit {
    /// About how much memory it takes.
    pub fn words(&self) -> u64 {
        let fixed = size_of::<Bitmap>() / size_of::<u64>();
        self.phases
            .iter()
            .map(|phase| (fixed + phase.word_count()) as u64)
            .sum()
    }

    /// Whether it goes through the same phases under another rule.
    pub async fn is_the_same_under(&self, rule: &CellRule) -> bool {
        let returned = self.phases[0].clone().moved_to(self.motion.displacement);
        let next_phases = self.phases[1..].iter().chain([&returned]);
        for (phase, next) in self.phases.iter().zip(next_phases) {
            pause_if_due().await;
            if phase.stepped(rule) != *next {
                return false;
            }
        }
        true
    }
}

/// A key that is equal only for the very same orbit. It keeps the orbit, so that no other can take
/// its address.
pub struct OrbitKey(pub Arc<Orbit>);

impl PartialEq for OrbitKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for OrbitKey {}

impl Hash for OrbitKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).addr().hash(hasher);
    }
}

/// An object that an emitter leaves.
#[derive(Clone)]
pub struct Product {
    pub piece: PeriodicPiece,
    /// The time from which it goes its own way, and is no longer in the emitter's phases. In
    /// [`Orbit::products`] it is counted from the first phase, and is from 1 to the period.
    pub release: i128,
}

impl Product {
    /// The one that an emitter with this motion leaves so many periods later.
    pub fn later(&self, periods: i128, emitter: Motion) -> Self {
        let delay = periods * i128::from(emitter.period);
        Self {
            piece: self.piece.aged(-delay).translated(emitter.after(periods)),
            release: self.release + delay,
        }
    }
}

/// An orbit at a place. It may be one object, or several that lie close together.
///
/// A `time` is counted in generations from now, and may be negative.
#[derive(Clone)]
pub struct PeriodicPiece {
    pub orbit: Arc<Orbit>,
    /// Where the orbit's origin was, `age` generations ago, when it was in its first phase.
    pub origin: Point,
    pub age: i128,
}

impl PeriodicPiece {
    /// The piece whose phases, from now on, are these where they lie. There must be at least one.
    pub fn from_phases(phases: Vec<Bitmap>, motion: Motion, mut products: Vec<Product>) -> Self {
        let origin = phases[0].bounds().corner();
        let mut bounds = phases[0].bounds().translated(motion.displacement - origin);
        let mut from_origin = Vec::new();
        for phase in phases {
            let place = phase.bounds().translated(-origin);
            bounds = bounds.union(place);
            from_origin.push(phase.moved_to(place.corner()));
        }
        for product in &mut products {
            product.piece.origin = product.piece.origin - origin;
        }
        let orbit = Orbit {
            phases: from_origin,
            motion,
            bounds,
            walls: None,
            products,
        };
        Self {
            orbit: Arc::new(orbit),
            origin,
            age: 0,
        }
    }

    pub fn is_emitter(&self) -> bool {
        !self.orbit.products.is_empty()
    }

    /// What it will leave in the coming period.
    pub fn next_products(&self) -> impl Iterator<Item = Product> {
        self.orbit.products.iter().map(|first| {
            let product = Product {
                piece: first.piece.aged(self.age).translated(self.origin),
                release: first.release - self.age,
            };
            let periods_past = (-product.release).div_euclid(self.period()) + 1;
            product.later(periods_past, self.motion())
        })
    }

    pub fn motion(&self) -> Motion {
        self.orbit.motion
    }

    /// The same piece so many generations later, or earlier.
    pub fn aged(&self, generations: i128) -> Self {
        let mut aged = self.clone();
        aged.age += generations;
        aged
    }

    pub fn translated(mut self, offset: Point) -> Self {
        self.origin = self.origin + offset;
        self
    }

    /// Its phase at `time`, which belongs at [`Self::offset_at`].
    pub fn phase_at(&self, time: i128) -> &Bitmap {
        let phase = self.age + time - self.periods_at(time) * self.period();
        &self.orbit.phases[phase as usize]
    }

    /// Where the orbit's origin is at `time`.
    pub fn offset_at(&self, time: i128) -> Point {
        self.origin + self.motion().after(self.periods_at(time))
    }

    pub fn cells_at(&self, time: i128) -> impl Iterator<Item = Cell> {
        let offset = self.offset_at(time);
        self.phase_at(time)
            .cells()
            .map(move |cell| cell.translated(offset))
    }

    /// A rectangle that holds it throughout the period in which `time` falls.
    pub fn bounds_around(&self, time: i128) -> Rect {
        self.orbit.bounds.translated(self.offset_at(time))
    }

    /// A rectangle that holds it at both times and between them.
    pub fn bounds_between(&self, from: i128, to: i128) -> Rect {
        self.bounds_around(from).union(self.bounds_around(to))
    }

    /// A rectangle that holds it for ever, if the rectangle glides along at its velocity.
    pub fn moving_bounds(&self) -> Rect {
        self.bounds_between(-self.period(), self.period())
    }

    /// How many whole periods lie between its first phase and `time`.
    fn periods_at(&self, time: i128) -> i128 {
        // Dividing 128 bits takes many times as long.
        match i64::try_from(self.age + time) {
            Ok(age) => age.div_euclid(self.motion().period as i64).into(),
            Err(_) => (self.age + time).div_euclid(self.period()),
        }
    }

    fn period(&self) -> i128 {
        self.motion().period.into()
    }
}
