//! The extra states of History, Super and Investigator rules, worked out bit plane by bit plane.
//!
//! Every window here is interleaved, and stands for a set of cells. The rules themselves are in
//! `rule/suffixed/`, in words that are easier to follow.

use fearless_simd::prelude::*;

use super::circuit::Circuit;
use super::lanes::{self, Vector, count, read, write};
use super::states::in_state;
use super::{WINDOW_SIDE, Window};
use crate::rule::{Base, Neighborhood, StateSet, history, investigator, super_rule};

/// The planes of a rule with 17 to 32 states.
type FivePlanes = [Window; 5];

/// A window whose row `y` is `$row`.
macro_rules! window {
    ($y:ident => $row:expr) => {{
        let mut window = Window::EMPTY;
        for $y in 0..WINDOW_SIDE {
            window.rows[$y] = $row;
        }
        window
    }};
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Suffix {
    History,
    Super,
    Investigator,
}

pub struct Suffixed {
    suffix: Suffix,
    /// The two-state rule under the suffix.
    pub lives: Circuit,
    neighborhood: Neighborhood,
}

impl Suffixed {
    pub fn new(suffix: Suffix, base: Base) -> Self {
        Self {
            suffix,
            lives: Circuit::compile(base.table),
            neighborhood: base.neighborhood,
        }
    }

    #[inline(always)]
    pub fn advance<S: Simd>(
        &self,
        simd: S,
        mut planes: &mut [Window],
        signals: &mut [Window],
        generations: u32,
    ) {
        let mut suffix = self.suffix;
        // Most windows of a Super pattern have only History's states, which take less work.
        if suffix == Suffix::Super && is_history(planes) {
            suffix = Suffix::History;
            planes = &mut planes[..3];
        }
        lanes::interleave_windows(simd, planes);
        for _ in 0..generations {
            match suffix {
                Suffix::History => self.step_history(simd, planes, signals),
                Suffix::Super => self.step_super(simd, planes, signals),
                Suffix::Investigator => self.step_investigator(simd, planes, signals),
            }
        }
        lanes::put_windows_in_order(simd, planes);
    }

    /// Also steps a Super rule, for a window that has only History's states.
    #[inline(always)]
    fn step_history<S: Simd>(&self, simd: S, planes: &mut [Window], signals: &mut [Window]) {
        let beside_wall = self.beside(simd, &in_state(planes, history::WALL));
        let lives = self.lives.run(simd, &planes[0], signals);
        let [alive, twos, fours] = planes else {
            unreachable!("seven states take three planes")
        };
        // Births take 0 and 2 to 1, and 4 to 3. Deaths take 1 to 2, and 3 and 5 to 4.
        for y in 0..WINDOW_SIDE {
            let born = !alive.rows[y] & lives.rows[y] & !(twos.rows[y] & fours.rows[y]);
            let dies = alive.rows[y] & (!lives.rows[y] | beside_wall.rows[y]);
            let changes = born | dies;
            let marked = fours.rows[y] | (alive.rows[y] & twos.rows[y]);
            alive.rows[y] ^= changes;
            twos.rows[y] = (twos.rows[y] & !changes) | (born & marked) | (dies & !marked);
            fours.rows[y] = (fours.rows[y] & !changes) | (dies & marked);
        }
    }

    #[inline(always)]
    fn step_super<S: Simd>(&self, simd: S, planes: &mut [Window], signals: &mut [Window]) {
        use history::{MARKED_DEAD, MARKED_LIVE, ORIGINAL, WALL};
        use super_rule::{BORDER_DEAD, BORDER_LIVE, FADING, LABEL_CHANGES};
        const LEAVE_TRAILS: StateSet = StateSet::of(&[1, 3, 7, 9, 11]);
        const CLEARED_BY_WALLS: StateSet =
            StateSet::of(&[7, 8, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25]);

        let planes = five(planes);
        let old = *planes;
        let lives = self.lives.run(simd, &old[0], signals);
        let beside_wall = self.beside(simd, &in_state(&old, WALL));
        let color = self.inherited_color(simd, &old);

        let has_labels = !is_empty(&window!(y => old[4].rows[y] & !old[0].rows[y]));
        if has_labels {
            for change in &LABEL_CHANGES {
                let labels = in_state(&old, change.from);
                if !is_empty(&labels) {
                    let causes = in_states(&old, change.beside);
                    let beside = self.beside(simd, &causes);
                    paint(
                        planes,
                        &window!(y => labels.rows[y] & beside.rows[y]),
                        change.to,
                    );
                }
            }
        }

        for y in 0..WINDOW_SIDE {
            let bits = bits_of(&old, y);
            let born = !bits[0] & lives.rows[y] & !in_row(bits, WALL);
            let dies = bits[0] & (!lives.rows[y] | beside_wall.rows[y]);
            let cleared = beside_wall.rows[y] & among(bits, CLEARED_BY_WALLS);
            let keeps = !(born | dies | in_row(bits, FADING));
            let inherits = born & !in_row(bits, MARKED_DEAD) & !in_row(bits, BORDER_DEAD);
            let leaves_trail = dies & among(bits, LEAVE_TRAILS);
            // A trail's state is the live one plus one.
            let mut carry = leaves_trail;
            for bit in 0..5 {
                let mut row = (planes[bit].rows[y] & keeps)
                    | (color[bit].rows[y] & inherits)
                    | ((bits[bit] & leaves_trail) ^ carry);
                row |= born & in_row(bits, MARKED_DEAD) & state_bit(MARKED_LIVE, bit);
                row |= born & in_row(bits, BORDER_DEAD) & state_bit(BORDER_LIVE, bit);
                row |= dies & in_row(bits, ORIGINAL) & state_bit(MARKED_DEAD, bit);
                planes[bit].rows[y] = row & !cleared;
                carry &= bits[bit];
            }
        }
    }

    /// The state that each cell would take from its parents.
    #[inline(always)]
    fn inherited_color<S: Simd>(&self, simd: S, planes: &FivePlanes) -> FivePlanes {
        use super_rule::{BORDER_LIVE, NO_TRAIL, UNCOLORED, WITH_TRAIL, WITHOUT_TRAIL};

        let with_trail = in_states(planes, WITH_TRAIL);
        let without_trail = in_states(planes, WITHOUT_TRAIL);
        let colored = window!(y => with_trail.rows[y] | without_trail.rows[y]);

        // The coloured parents agree unless some bit is set in one of them and clear in another.
        let mut color = [Window::FULL; 5];
        let mut disagree = Window::EMPTY;
        for bit in 1..5 {
            let plane = &planes[bit];
            color[bit] = self.beside(simd, &window!(y => colored.rows[y] & plane.rows[y]));
            let clear = self.beside(simd, &window!(y => colored.rows[y] & !plane.rows[y]));
            disagree = window!(y => disagree.rows[y] | (color[bit].rows[y] & clear.rows[y]));
        }

        let uncolored = self.beside(simd, &in_states(planes, UNCOLORED));
        let marked = self.beside(simd, &in_state(planes, history::MARKED_LIVE));
        let border = self.beside(simd, &in_state(planes, BORDER_LIVE));
        let with_trail = self.beside(simd, &with_trail);
        let without_trail = self.beside(simd, &without_trail);
        for y in 0..WINDOW_SIDE {
            let is_disturbed =
                (with_trail.rows[y] & marked.rows[y]) | (without_trail.rows[y] & border.rows[y]);
            let is_colored = with_trail.rows[y] | without_trail.rows[y];
            let shares = is_colored & !(uncolored.rows[y] | disagree.rows[y] | is_disturbed);
            let has_no_trail = (border.rows[y] | without_trail.rows[y])
                & !(shares | uncolored.rows[y] | marked.rows[y] | with_trail.rows[y]);
            for (bit, plane) in color.iter_mut().enumerate().skip(1) {
                plane.rows[y] =
                    (plane.rows[y] & shares) | (has_no_trail & state_bit(NO_TRAIL, bit));
            }
        }
        color
    }

    #[inline(always)]
    fn step_investigator<S: Simd>(&self, simd: S, planes: &mut [Window], signals: &mut [Window]) {
        use investigator::{
            ALIVE_TO_DEAD, ALIVE_TO_LIVING, ALTERNATING, BREEDERS, CATALYSTS, KILLERS,
        };

        let planes = five(planes);
        let to_dead = in_states(planes, ALIVE_TO_DEAD);
        let to_living = in_states(planes, ALIVE_TO_LIVING);
        let births = self.lives.run(simd, &to_dead, signals);
        let survivals = if to_living.rows == to_dead.rows {
            births
        } else {
            self.lives.run(simd, &to_living, signals)
        };

        let dead = in_state(planes, 0);
        let alive = in_state(planes, 1);
        let beside_life = self.beside(simd, &alive);
        let killed = self.beside(simd, &in_states(planes, KILLERS));
        let bred = self.beside(simd, &in_states(planes, BREEDERS));
        let catalysed = self.beside(simd, &in_states(planes, CATALYSTS));
        for y in 0..WINDOW_SIDE {
            let bits = bits_of(planes, y);
            let may_be_born = beside_life.rows[y] | !catalysed.rows[y];
            let born = dead.rows[y] & (bred.rows[y] | (births.rows[y] & may_be_born));
            let dies = alive.rows[y] & (killed.rows[y] | !survivals.rows[y]);
            planes[0].rows[y] ^= born | dies;
            for (first, second) in ALTERNATING {
                let pair = in_row(bits, first) | in_row(bits, second);
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane.rows[y] ^= pair & state_bit(first ^ second, bit);
                }
            }
        }
    }

    /// The cells that have one of `cells` as a neighbour.
    #[inline(always)]
    fn beside<S: Simd>(&self, simd: S, cells: &Window) -> Window {
        let mut found = Window::EMPTY;
        if is_empty(cells) {
            return found;
        }
        let neighbors = self.neighborhood.bits();
        // Whether the north-west and south-east cells are neighbours, and the other two corners.
        let falling = Vector::<S>::splat(simd, state_bit(neighbors, 7));
        let rising = Vector::<S>::splat(simd, state_bit(neighbors, 5));
        let last = count::<S>() - 1;
        let mut above = lanes::before_first::<S>(read(simd, &cells.rows, last));
        let mut here = read(simd, &cells.rows, 0);
        for at in 0..=last {
            let below = if at == last {
                lanes::after_last::<S>(read(simd, &cells.rows, 0))
            } else {
                read(simd, &cells.rows, at + 1)
            };
            let west = here | (above & falling) | (below & rising);
            let east = here | (above & rising) | (below & falling);
            let any = (west << 1_u32) | (east >> 1_u32) | above | below;
            write::<S>(any, &mut found.rows, at);
            above = here;
            here = below;
        }
        found
    }
}

/// Whether a Super rule's window has only History's states. It then never gains others.
#[inline(always)]
fn is_history(planes: &[Window]) -> bool {
    let border = in_state(&planes[..3], super_rule::BORDER_LIVE);
    is_empty(&border) && is_empty(&planes[3]) && is_empty(&planes[4])
}

#[inline(always)]
fn five(planes: &mut [Window]) -> &mut FivePlanes {
    match planes.try_into() {
        Ok(planes) => planes,
        Err(_) => unreachable!("17 to 32 states take five planes"),
    }
}

#[inline(always)]
fn is_empty(cells: &Window) -> bool {
    let mut any = 0;
    for row in &cells.rows {
        any |= row;
    }
    any == 0
}

/// A row that has one bit of `state` in every place.
#[inline(always)]
fn state_bit(state: u8, bit: usize) -> u64 {
    u64::from((state >> bit) & 1).wrapping_neg()
}

#[inline(always)]
fn bits_of(planes: &FivePlanes, y: usize) -> [u64; 5] {
    let [a, b, c, d, e] = planes;
    [a.rows[y], b.rows[y], c.rows[y], d.rows[y], e.rows[y]]
}

/// The cells of a row that are in `state`.
#[inline(always)]
fn in_row(bits: [u64; 5], state: u8) -> u64 {
    let mut cells = u64::MAX;
    for (bit, row) in bits.into_iter().enumerate() {
        cells &= !(row ^ state_bit(state, bit));
    }
    cells
}

/// The cells of a row that are in one of `states`. Each bit chooses between two halves of the set,
/// and for a constant set the optimiser folds that to a few gates.
#[inline(always)]
fn among(bits: [u64; 5], states: StateSet) -> u64 {
    macro_rules! choose {
        ($first:expr;) => { u64::from(states.contains($first)).wrapping_neg() };
        ($first:expr; $bit:literal $($lower:literal)*) => {
            (bits[$bit] & choose!($first + (1 << $bit); $($lower)*))
                | (!bits[$bit] & choose!($first; $($lower)*))
        };
    }
    choose!(0; 4 3 2 1 0)
}

/// [`among`] for a whole window.
#[inline(always)]
fn in_states(planes: &FivePlanes, states: StateSet) -> Window {
    window!(y => among(bits_of(planes, y), states))
}

#[inline(always)]
fn paint(planes: &mut FivePlanes, cells: &Window, state: u8) {
    for (bit, plane) in planes.iter_mut().enumerate() {
        for (row, cells) in plane.rows.iter_mut().zip(&cells.rows) {
            *row = (*row & !cells) | (cells & state_bit(state, bit));
        }
    }
}
