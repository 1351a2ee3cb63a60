//! A census of a recent board, and where its objects have got to since.

use crate::analysis::{Census, Kind, Object, PartCount};
use crate::camera::Course;
use crate::geometry::{Point, Rect};

pub struct Sightings {
    pub census: Census,
    pub parts: Vec<PartCount>,
    generation: u128,
    /// For each kind, the places of its objects in the census.
    by_kind: Vec<Vec<usize>>,
}

impl Sightings {
    pub fn new(census: Census, parts: Vec<PartCount>, generation: u128) -> Self {
        let mut by_kind = vec![Vec::new(); census.kinds.len()];
        for (at, object) in census.objects.iter().enumerate() {
            by_kind[object.kind].push(at);
        }
        Self {
            census,
            parts,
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
        Course {
            place: object.bounds.center(),
            generation: self.generation,
            motion: self.census.motion_of(object),
        }
    }

    /// An object's bounds in another generation, if it has met nothing.
    pub fn bounds_at(&self, object: &Object, generation: u128) -> Option<Rect> {
        if object.displacement == Point::default() {
            return Some(object.bounds);
        }
        let (place, [x, y]) = self.course(object).at(generation)?;
        let center = place + Point::new(x.round() as i128, y.round() as i128);
        Some(object.bounds.translated(center - object.bounds.center()))
    }

    /// The bounds and kind of the object that is at `cell` in `generation`.
    pub fn object_at(&self, cell: Point, generation: u128) -> Option<(Rect, &Kind)> {
        let kinds = &self.census.kinds;
        if let Some(object) = self.census.object_at(cell)
            && (object.displacement == Point::default() || generation == self.generation)
        {
            return Some((object.bounds, &kinds[object.kind]));
        }
        for (at, kind) in kinds.iter().enumerate() {
            if kind.displacement == Point::default() {
                continue;
            }
            let mut ships = self
                .of_kind(at)
                .filter_map(|ship| self.bounds_at(ship, generation));
            if let Some(bounds) = ships.find(|bounds| bounds.contains(cell)) {
                return Some((bounds, kind));
            }
        }
        None
    }
}
