//! The objects on a board, counted by kind.

use std::cmp::Reverse;
use std::rc::Rc;

use foldhash::HashMap;

use super::apgcode::Canonical;
use super::bitmap::bounds_of;
use super::field::Field;
use super::law::Law;
use super::motion::Motion;
use super::orbit::{Body, Lab, Orbit, Outcome};
use super::space::Space;
use super::split::independent_parts;
use super::survey::{Patience, Survey, survey};
use super::{AnalysisError, names, unless_stopped};
use crate::board::{Board, Pattern};
use crate::engine::Stop;
use crate::geometry::{Point, Rect};

/// An object this close to active cells is about to be drawn in.
const ACTIVE_MARGIN: i128 = 3;

/// Every live cell of a board is in exactly one object, or active.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// The commonest first.
    pub kinds: Vec<Kind>,
    /// From top to bottom.
    pub objects: Vec<Object>,
    pub active: Active,
    /// Whether nothing is active and no spaceship will ever hit anything.
    pub is_settled: bool,
    space: Space,
    /// The greatest height of any object.
    tallest: i128,
}

/// What some objects have in common: all but their place, phase and orientation.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Only for an isotropic rule, and for an object that does not lean on the grid's edge.
    pub apgcode: Option<String>,
    /// Only in Life.
    pub name: Option<&'static str>,
    /// One phase around the origin, the same in every census.
    pub shape: Pattern,
    pub period: u64,
    /// How far `shape` moves in a period.
    pub displacement: Point,
    pub count: usize,
}

/// One still life, oscillator or spaceship.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its place in [`Census::kinds`].
    pub kind: usize,
    /// On a torus this may stick out over the seam, while `cells` are always on the grid.
    pub bounds: Rect,
    pub cells: Vec<Point>,
    /// How far it moves in its kind's period.
    pub displacement: Point,
}

/// The cells that are not periodic, or are about to interact.
#[derive(Clone, Debug, Default)]
pub struct Active {
    pub cells: u64,
    /// The bounds of each clump of them.
    pub regions: Vec<Rect>,
}

impl Kind {
    pub fn motion(&self) -> Motion {
        Motion {
            period: self.period,
            displacement: self.displacement,
        }
    }

    /// The name, or else a description such as "17-cell still life".
    pub fn label(&self) -> String {
        self.name.map_or_else(
            || format!("{}-cell {}", self.shape.count(), self.motion()),
            str::to_owned,
        )
    }
}

/// Splits the board, as it stands, into its objects.
pub fn census(board: &Board, stop: &Stop) -> Result<Census, AnalysisError> {
    let mut lab = Lab::new(Law::new(board.rule())?, Space::new(board.rule())?);
    let survey = survey(board.pattern(), &mut lab, Patience::Long, stop)?;
    Census::new(&survey, &mut lab, stop)
}

impl Census {
    /// The object with a cell at `point`, or else the smallest whose bounds hold it.
    pub fn object_at(&self, point: Point) -> Option<&Object> {
        let cell = Rect::spanning(point, point);
        let lap = if let Space::Torus(grid) = self.space {
            grid.height
        } else {
            0
        };
        let in_rows = [-lap, 0, lap].into_iter().flat_map(|offset| {
            let starting_by = |y: i128| {
                self.objects
                    .partition_point(|object| object.bounds.y <= y + offset)
            };
            &self.objects[starting_by(point.y - self.tallest)..starting_by(point.y)]
        });
        let around =
            in_rows.filter(|object| self.space.images(object.bounds, cell).next().is_some());
        around.min_by_key(|object| {
            (
                !object.cells.contains(&point),
                object.bounds.width * object.bounds.height,
            )
        })
    }

    pub(super) fn new(survey: &Survey, lab: &mut Lab, stop: &Stop) -> Result<Self, AnalysisError> {
        let space = lab.space;
        let mut census = Self {
            is_settled: survey.is_settled,
            space,
            ..Self::default()
        };
        survey
            .active
            .iter()
            .for_each(|cells| census.active.add(cells, space));
        let active = Field::new(survey.active.iter().flatten().copied(), space);

        let mut catalog = Catalog::default();
        for whole in &survey.bodies {
            unless_stopped(stop)?;
            for (kind, part) in catalog.objects_in(whole, lab) {
                let body = Body {
                    origin: whole.origin + part.origin,
                    ..part.aged(whole.age)
                };
                let (phase, offset) = body.at(0);
                let cells: Vec<Point> = body.cells_at(0).map(|cell| space.wrapped(cell)).collect();
                if active.has_cell_in(body.sweep(0, 0).grown(ACTIVE_MARGIN)) {
                    census
                        .active
                        .add(&body.cells_at(0).collect::<Vec<_>>(), space);
                } else {
                    let bounds = on_grid(phase.bounds().translated(offset), space);
                    census.objects.push(Object {
                        kind: *kind,
                        bounds,
                        cells,
                        displacement: body.motion().displacement,
                    });
                }
            }
        }
        census.rank(catalog);
        census.objects.sort_by_key(|object| object.bounds.y);
        census.tallest = census
            .objects
            .iter()
            .map(|object| object.bounds.height)
            .max()
            .unwrap_or(0);
        Ok(census)
    }

    /// Takes the kinds that the objects refer to, and puts the commonest first.
    fn rank(
        &mut self,
        Catalog {
            mut kinds, places, ..
        }: Catalog,
    ) {
        self.objects
            .iter()
            .for_each(|object| kinds[object.kind].count += 1);
        let mut order: Vec<_> = places
            .into_iter()
            .filter(|&(_, at)| kinds[at].count > 0)
            .collect();
        order.sort_by_cached_key(|(key, at)| {
            (Reverse(kinds[*at].count), kinds[*at].label(), key.clone())
        });
        let mut ranks = vec![0; kinds.len()];
        for (rank, (_, at)) in order.into_iter().enumerate() {
            ranks[at] = rank;
            self.kinds.push(kinds[at].clone());
        }
        self.objects
            .iter_mut()
            .for_each(|object| object.kind = ranks[object.kind]);
    }
}

impl Active {
    fn add(&mut self, cells: &[Point], space: Space) {
        self.cells += cells.len() as u64;
        self.regions
            .extend(bounds_of(cells).map(|bounds| on_grid(bounds, space)));
    }
}

/// The image of `rect` whose centre is on the grid.
fn on_grid(rect: Rect, space: Space) -> Rect {
    rect.translated(space.wrapped(rect.center()) - rect.center())
}

/// The kinds met so far, and what each orbit is made of.
#[derive(Default)]
struct Catalog {
    kinds: Vec<Kind>,
    /// The place of each kind, by its canonical code and whether it leans on the edge.
    places: HashMap<(String, bool), usize>,
    /// By the orbit's address, which the survey keeps alive. Origins are relative to the orbit's.
    contents: HashMap<*const Orbit, Vec<(usize, Body)>>,
}

impl Catalog {
    fn objects_in(&mut self, whole: &Body, lab: &mut Lab) -> &[(usize, Body)] {
        let address = Rc::as_ptr(&whole.orbit);
        if !self.contents.contains_key(&address) {
            let parts = independent_parts(&whole.orbit, &lab.law.table);
            let alone = |part: &Vec<Point>| {
                let placed: Vec<Point> = part.iter().map(|&cell| cell + whole.origin).collect();
                lab.trial(&placed, whole.motion().period)
                    .and_then(Outcome::body)
            };
            let bodies = parts
                .iter()
                .map(alone)
                .collect::<Option<Vec<_>>>()
                .unwrap_or_else(|| vec![whole.clone()]);
            let classified = |body: Body| {
                (
                    self.kind_of(&body.orbit, &lab.law),
                    Body {
                        origin: body.origin - whole.origin,
                        age: 0,
                        ..body
                    },
                )
            };
            let objects = bodies.into_iter().map(classified).collect();
            self.contents.insert(address, objects);
        }
        &self.contents[&address]
    }

    fn kind_of(&mut self, orbit: &Orbit, law: &Law) -> usize {
        let canonical = Canonical::new(orbit, law);
        *self
            .places
            .entry((canonical.code.clone(), orbit.walls.is_some()))
            .or_insert_with(|| {
                let (
                    apgcode,
                    Motion {
                        period,
                        displacement,
                    },
                ) = (canonical.apgcode(law), canonical.motion());
                let name = names::common_name(apgcode.as_deref(), law);
                self.kinds.push(Kind {
                    apgcode,
                    name,
                    shape: canonical.shape(),
                    period,
                    displacement,
                    count: 0,
                });
                self.kinds.len() - 1
            })
    }
}
