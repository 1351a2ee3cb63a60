//! One spaceship, whose cells at any later generation are known without computing.

use crate::board::set_bits;
use crate::engine::kernel::{Kernel, WINDOW_SIDE, Window, Workspace};
use crate::engine::tiles::shape::union;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// Slower ships stay on the tiles.
const MAX_PERIOD: usize = 16;

/// A generation is exact only while the cells keep this far from the window's edge.
const RIM: i128 = 2;

/// The longest side that leaves a ship room to move in the window.
pub const MAX_SIDE: i128 = 44;

pub struct Ship {
    /// The cells at generation `since`, and at the others of its first period.
    phases: Vec<Vec<(Point, u8)>>,
    since: u128,
    /// How far it moves in a period.
    shift: Point,
    /// The bounds of all those phases.
    hull: Rect,
}

/// A rectangle that moves by `shift` in `period` generations, and always holds some cells.
#[derive(Clone, Copy)]
pub struct Course {
    rect: Rect,
    shift: Point,
    period: i128,
}

impl Course {
    pub fn at_rest(rect: Rect) -> Self {
        Self {
            rect,
            shift: Point::default(),
            period: 1,
        }
    }

    /// Whether the two have a `gap` between them that will never close.
    pub fn stays_clear_of(&self, other: &Self, gap: i128) -> bool {
        self.stays_before(other, gap) || other.stays_before(self, gap)
    }

    /// Whether it stays to the west of the other, or to the north.
    fn stays_before(&self, other: &Self, gap: i128) -> bool {
        let is_no_faster = |own: i128, theirs: i128| own * other.period <= theirs * self.period;
        let is_west = self.rect.right() + gap <= other.rect.x;
        let is_north = self.rect.bottom() + gap <= other.rect.y;
        (is_west && is_no_faster(self.shift.x, other.shift.x))
            || (is_north && is_no_faster(self.shift.y, other.shift.y))
    }
}

impl Ship {
    /// The ship that the cells of the workspace's window are, if they are one when left alone.
    /// `corner` is the window's place at `generation`.
    pub fn find(
        kernel: &Kernel,
        workspace: &mut Workspace,
        rule: &Rule,
        corner: Point,
        generation: u128,
    ) -> Option<Self> {
        let first = Phase::of(&workspace.planes)?;
        let mut phases = vec![first];
        while phases.len() <= MAX_PERIOD {
            let period = phases.len();
            let is_odd = (generation % 2 == 1) != ((period - 1) % 2 == 1);
            kernel.advance(workspace, 1, is_odd && rule.alternates());
            let phase = Phase::of(&workspace.planes)?;
            let shift = phase.bounds.corner() - phases[0].bounds.corner();
            if phase.has_shape_of(&phases[0]) && rule.keeps_future(period as u128, shift) {
                let hull = phases.iter().map(|each| each.bounds).reduce(Rect::union)?;
                let ship = Self {
                    phases: phases.iter().map(|each| each.cells(corner)).collect(),
                    since: generation,
                    shift,
                    hull: hull.translated(corner),
                };
                return (shift != Point::default()).then_some(ship);
            }
            phases.push(phase);
        }
        None
    }

    fn period(&self) -> u128 {
        self.phases.len() as u128
    }

    /// How far it has moved in the whole periods up to `generation`.
    fn offset(&self, generation: u128) -> Point {
        let periods = ((generation - self.since) / self.period()) as i128;
        Point::new(self.shift.x * periods, self.shift.y * periods)
    }

    pub fn cells(&self, generation: u128) -> impl Iterator<Item = (Point, u8)> {
        let offset = self.offset(generation);
        let phase = &self.phases[((generation - self.since) % self.period()) as usize];
        phase
            .iter()
            .map(move |&(cell, state)| (cell + offset, state))
    }

    /// Its course from `generation` on.
    pub fn course(&self, generation: u128) -> Course {
        // The hull moves in jumps, so it is up to one of those ahead of a steady course, or behind.
        let hull = self.hull.translated(self.offset(generation));
        let ahead = hull.translated(self.shift);
        let behind = hull.translated(-self.shift);
        Course {
            rect: ahead.union(behind),
            shift: self.shift,
            period: self.period() as i128,
        }
    }

    /// The last generation before a cell leaves `limits`.
    pub fn last_generation(&self, limits: Rect) -> u128 {
        let periods_within = |shift: i128, room_before: i128, room_after: i128| match shift {
            0 => i128::MAX,
            1.. => room_after / shift,
            _ => room_before / -shift,
        };
        let hull = self.hull;
        let across = periods_within(
            self.shift.x,
            hull.x - limits.x,
            limits.right() - hull.right(),
        );
        let down = periods_within(
            self.shift.y,
            hull.y - limits.y,
            limits.bottom() - hull.bottom(),
        );
        let periods = across.min(down).max(0) as u128;
        let mut last = self.since.saturating_add(periods * self.period());
        while last < u128::MAX && self.cells(last + 1).all(|(cell, _)| limits.contains(cell)) {
            last += 1;
        }
        last
    }
}

/// A window's cells at one generation.
struct Phase {
    planes: Vec<Window>,
    bounds: Rect,
}

impl Phase {
    /// Gives `None` if there are no cells, or any is on the rim.
    fn of(planes: &[Window]) -> Option<Self> {
        let is_occupied = |&y: &usize| planes.iter().any(|plane| plane.rows[y] != 0);
        let top = (0..WINDOW_SIDE).find(is_occupied)?;
        let bottom = (0..WINDOW_SIDE).rfind(is_occupied)?;
        let columns = planes.iter().fold(0, |all, plane| all | union(&plane.rows));
        let bounds = Rect::spanning(
            Point::new(columns.trailing_zeros().into(), top as i128),
            Point::new(columns.ilog2().into(), bottom as i128),
        );
        let window = Rect::new(0, 0, WINDOW_SIDE as i128, WINDOW_SIDE as i128);
        window.encloses(bounds.grown(RIM)).then(|| Self {
            planes: planes.to_vec(),
            bounds,
        })
    }

    /// The rows of each plane in turn, moved to the corner.
    fn shape(&self) -> impl Iterator<Item = u64> {
        let rows = self.bounds.y as usize..self.bounds.bottom() as usize;
        let planes = self.planes.iter();
        let rows = planes.flat_map(move |plane| &plane.rows[rows.clone()]);
        rows.map(|row| row >> self.bounds.x)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.shape().eq(other.shape())
    }

    fn cells(&self, corner: Point) -> Vec<(Point, u8)> {
        let mut cells = Vec::new();
        for y in self.bounds.y..self.bounds.bottom() {
            let rows = || self.planes.iter().map(|plane| plane.rows[y as usize]);
            for x in set_bits(rows().fold(0, |all, row| all | row)) {
                let state = rows().rfold(0, |state, row| (state << 1) | ((row >> x) & 1) as u8);
                cells.push((corner + Point::new(x.into(), y), state));
            }
        }
        cells
    }
}
