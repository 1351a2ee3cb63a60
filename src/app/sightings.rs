//! A census of a recent board, and where its objects have got to since.

use super::camera::Course;
use crate::analysis::{Census, Kind, Motion, Object};
use crate::geometry::{Point, Rect};

pub struct Sightings {
    pub census: Census,
    generation: u128,
    /// For each kind, the places of its objects in the census.
    by_kind: Vec<Vec<usize>>,
}

impl Sightings {
    pub fn new(census: Census, generation: u128) -> Self {
        let mut by_kind = vec![Vec::new(); census.kinds.len()];
        census
            .objects
            .iter()
            .enumerate()
            .for_each(|(at, object)| by_kind[object.kind].push(at));
        Self {
            census,
            generation,
            by_kind,
        }
    }

    pub fn of_kind(&self, kind: usize) -> impl Iterator<Item = &Object> {
        self.by_kind[kind]
            .iter()
            .map(|&at| &self.census.objects[at])
    }

    pub fn course(&self, object: &Object) -> Course {
        let motion = Motion {
            period: self.census.kinds[object.kind].period,
            displacement: object.displacement,
        };
        Course {
            place: object.bounds.center(),
            generation: self.generation,
            motion,
        }
    }

    /// An object's bounds in another generation, if it has met nothing.
    pub fn bounds_at(&self, object: &Object, generation: u128) -> Option<Rect> {
        if object.displacement == Point::default() {
            return Some(object.bounds);
        }
        let (place, [x, y]) = self.course(object).at(generation)?;
        Some(object.bounds.translated(
            place - object.bounds.center() + Point::new(x.round() as i128, y.round() as i128),
        ))
    }

    /// The bounds and kind of the object that is at `cell` in `generation`.
    pub fn object_at(&self, cell: Point, generation: u128) -> Option<(Rect, &Kind)> {
        let is_in_place = |object: &&Object| {
            object.displacement == Point::default() || generation == self.generation
        };
        let kinds = &self.census.kinds;
        if let Some(object) = self.census.object_at(cell).filter(is_in_place) {
            return Some((object.bounds, &kinds[object.kind]));
        }
        let ships = (0..kinds.len())
            .filter(|&kind| kinds[kind].displacement != Point::default())
            .flat_map(|kind| self.of_kind(kind));
        ships
            .filter_map(|ship| Some((self.bounds_at(ship, generation)?, &kinds[ship.kind])))
            .find(|(bounds, _)| bounds.contains(cell))
    }
}
