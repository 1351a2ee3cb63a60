//! Spaceships that have left for good are taken off the tiles, and then cost nothing.
//!
//! Soups and methuselahs send out gliders, which would soon be most of the work. Now and then the
//! field is surveyed for ships that are beyond the bounds of its other cells, and will never come
//! back or meet each other. Should those cells catch up with one after all, the ships are put back.

mod ship;
mod survey;

use self::ship::{Course, Ship};
use self::survey::{Cluster, Core, Survey};
use super::field::Field;
use super::shape::HALO;
use crate::board::Pattern;
use crate::engine::kernel::Kernel;
use crate::geometry::Rect;
use crate::rule::Rule;

const MAX_SHIPS: usize = 1024;

/// Cells with this many empty ones between them have no neighbour in common.
const GAP: i128 = 2;

/// Within a pass, the field's cells may reach a halo beyond where they are before and after it.
const GAP_TO_CORE: i128 = GAP + HALO as i128;

/// A ship is taken off only this far out, so that the next one on its heels does not bring it back.
const GAP_TO_LEAVE: i128 = GAP_TO_CORE + 2 * HALO as i128;

/// A survey waits for many times as much work as it takes, counted in bands.
const WAIT: usize = 1000;
const WAIT_PER_TILE: usize = 32;
const WAIT_PER_CLUSTER: usize = 200;
const WAIT_PER_PAIR: usize = 2;

/// On a busy field that is only a pass or two, in which no ship goes far.
const FEWEST_PASSES: usize = 12;

/// The ships that are off the tiles.
#[derive(Default)]
pub struct Ships {
    ships: Vec<Ship>,
    /// It holds every cell on the tiles, as long as there are ships.
    core: Core,
    /// The last generation before a ship passes the coordinate limit.
    last_generation: Option<u128>,
    bands_since_survey: usize,
    passes_since_survey: usize,
    /// What the clusters of the last survey add to the wait for the next.
    extra_wait: usize,
    /// Each time that the ships are put back, surveys become half as frequent.
    returns: u32,
}

/// A ship that is still on the tiles.
struct Candidate {
    cluster: Cluster,
    ship: Ship,
    course: Course,
}

impl Ships {
    pub fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub fn last_generation(&self) -> u128 {
        self.last_generation.unwrap_or(u128::MAX)
    }

    pub fn pattern(&self, generation: u128) -> Pattern {
        Pattern::from_cells(self.ships.iter().flat_map(|ship| ship.cells(generation)))
    }

    /// Call when the ships have been put back on the tiles.
    pub fn clear(&mut self) {
        *self = Self {
            returns: self.returns + 1,
            ..Self::default()
        };
    }

    /// Notes a change on the tiles. Says whether they may now touch a ship in the next pass.
    pub fn is_caught_by(&mut self, change: Rect, generation: u128) -> bool {
        if self.core.encloses(change) {
            return false;
        }
        self.core.add(change);
        let mut courses = self.ships.iter().map(|ship| ship.course(generation));
        courses.any(|course| !is_clear(&course, self.core, GAP_TO_CORE))
    }

    /// Notes a pass over this many bands, and says whether it is time for [`Self::take_from`].
    pub fn is_survey_due(&mut self, bands: usize, field: &Field) -> bool {
        self.bands_since_survey = self.bands_since_survey.saturating_add(bands);
        self.passes_since_survey = self.passes_since_survey.saturating_add(1);
        let wait = WAIT + WAIT_PER_TILE * field.tiles.len() + self.extra_wait;
        self.passes_since_survey >= FEWEST_PASSES
            && self.bands_since_survey >= wait.saturating_mul(2_usize.saturating_pow(self.returns))
    }

    /// Takes the ships that have left off the field.
    pub fn take_from(&mut self, field: &mut Field, kernel: &Kernel, rule: &Rule, generation: u128) {
        let Survey { mut core, clusters } = Survey::of(field, MAX_SHIPS - self.ships.len());
        let per_cluster = WAIT_PER_CLUSTER + WAIT_PER_PAIR * (clusters.len() + self.ships.len());
        self.extra_wait = clusters.len() * per_cluster;
        self.bands_since_survey = 0;
        self.passes_since_survey = 0;

        let mut courses: Vec<Course> = Vec::new();
        courses.extend(self.ships.iter().map(|ship| ship.course(generation)));
        let mut workspace = kernel.workspace();
        let mut candidates = Vec::new();
        for cluster in clusters {
            let is_outside = is_clear(&Course::at_rest(cluster.bounds), core, GAP_TO_LEAVE);
            if is_outside
                && let corner = cluster.copy(field, &mut workspace.planes)
                && let Some(ship) = Ship::find(kernel, &mut workspace, rule, corner, generation)
                && let course = ship.course(generation)
                && courses
                    .iter()
                    .all(|other| course.stays_clear_of(other, GAP))
            {
                courses.push(course);
                candidates.push(Candidate {
                    cluster,
                    ship,
                    course,
                });
            } else {
                core.add(cluster.bounds);
            }
        }
        // Each one that must stay makes the core larger, which may keep others.
        let must_stay = |each: &Candidate, core| !is_clear(&each.course, core, GAP_TO_LEAVE);
        while let Some(at) = candidates.iter().position(|each| must_stay(each, core)) {
            core.add(candidates.swap_remove(at).cluster.bounds);
        }
        // The survey rounds to bands, so its core may be nearer to an earlier ship than the last.
        let earlier = &courses[..self.ships.len()];
        if !earlier
            .iter()
            .all(|course| is_clear(course, core, GAP_TO_CORE))
        {
            return;
        }

        self.core = core;
        for Candidate { cluster, ship, .. } in candidates {
            cluster.erase(field);
            let last = ship.last_generation(rule.grid().rect());
            self.last_generation = Some(self.last_generation().min(last));
            self.ships.push(ship);
        }
    }
}

fn is_clear(course: &Course, core: Core, gap: i128) -> bool {
    core.bounds
        .is_none_or(|bounds| course.stays_clear_of(&Course::at_rest(bounds), gap))
}
