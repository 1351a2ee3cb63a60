//! The kinds of object on a board, and which objects each periodic piece is made of.

use std::cmp::Reverse;
use std::rc::Rc;

use foldhash::HashMap;

use super::apgcode::Canonical;
use super::bitwise::BitwiseRule;
use super::motion::Motion;
use super::orbit::{Orbit, PeriodicPiece};
use super::runner::PieceRunner;
use super::split::independent_parts;
use crate::board::Pattern;
use crate::geometry::Point;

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

impl Kind {
    pub fn motion(&self) -> Motion {
        Motion {
            period: self.period,
            displacement: self.displacement,
        }
    }

    /// The name, or else a description such as "17-cell still life".
    pub fn label(&self) -> String {
        match self.name {
            Some(name) => name.to_owned(),
            None => format!("{}-cell {}", self.shape.count(), self.motion()),
        }
    }
}

/// Equal for two objects exactly if they are of one kind.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct KindKey {
    code: String,
    leans_on_edge: bool,
}

/// One of the objects that a piece is made of.
pub struct Component {
    /// Its index in [`Catalog::kinds`].
    pub kind: usize,
    /// In its first phase, and placed relative to the whole.
    piece: PeriodicPiece,
}

impl Component {
    /// The object at the place and age that it has in `whole`.
    pub fn placed_in(&self, whole: &PeriodicPiece) -> PeriodicPiece {
        self.piece.aged(whole.age).translated(whole.origin)
    }
}

/// The kinds met so far. Each orbit is taken apart only once, however many pieces have it.
#[derive(Default)]
pub struct Catalog {
    /// In the order in which they were met. Counting them is up to the caller.
    pub kinds: Vec<Kind>,
    indices: HashMap<KindKey, usize>,
    /// By the orbit's address, so the pieces must outlive the catalogue.
    components: HashMap<*const Orbit, Vec<Component>>,
}

impl Catalog {
    pub fn components_of(
        &mut self,
        whole: &PeriodicPiece,
        runner: &mut PieceRunner,
    ) -> &[Component] {
        let address = Rc::as_ptr(&whole.orbit);
        if !self.components.contains_key(&address) {
            let mut components = Vec::new();
            for piece in take_apart(whole, runner) {
                components.push(Component {
                    kind: self.kind_of(&piece.orbit, &runner.rule),
                    piece: piece.translated(-whole.origin),
                });
            }
            self.components.insert(address, components);
        }
        &self.components[&address]
    }

    /// The indices of the kinds that were counted, the commonest first.
    pub fn ranking(&self) -> Vec<usize> {
        let mut entries: Vec<(&KindKey, &usize)> = self.indices.iter().collect();
        entries.retain(|&(_, &index)| self.kinds[index].count > 0);
        entries.sort_by_cached_key(|&(key, &index)| {
            let kind = &self.kinds[index];
            (Reverse(kind.count), kind.label(), key)
        });
        entries.into_iter().map(|(_, &index)| index).collect()
    }

    /// The index of the orbit's kind, which is added if it is new.
    fn kind_of(&mut self, orbit: &Orbit, rule: &BitwiseRule) -> usize {
        let canonical = Canonical::new(orbit, rule);
        let key = KindKey {
            code: canonical.code.clone(),
            leans_on_edge: orbit.walls.is_some(),
        };
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        let index = self.kinds.len();
        self.indices.insert(key, index);
        self.kinds.push(Kind {
            apgcode: canonical.apgcode(),
            name: canonical.name(),
            shape: canonical.shape(),
            period: canonical.motion().period,
            displacement: canonical.motion().displacement,
            count: 0,
        });
        index
    }
}

/// The objects that `whole` was made of in its first phase. It stays whole if a part is not
/// periodic alone.
fn take_apart(whole: &PeriodicPiece, runner: &mut PieceRunner) -> Vec<PeriodicPiece> {
    let mut objects = Vec::new();
    for part in independent_parts(&whole.orbit, &runner.rule.table) {
        let cells: Vec<Point> = part.iter().map(|&cell| cell + whole.origin).collect();
        match runner.find_period(&cells, whole.motion().period) {
            Some(object) => objects.push(object),
            None => return vec![whole.aged(-whole.age)],
        }
    }
    objects
}
