//! The kinds of object on a board.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashMap;

use crate::analysis::identity::apgcode::Canonical;
use crate::analysis::identity::names::name_of_object;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::{EmitterClass, Motion};
use crate::analysis::pieces::orbit::{Orbit, OrbitKey};
use crate::board::{Pattern, grouped};
use crate::geometry::Point;
use crate::lattice::Lattice;

/// What some objects have in common: all but their place, phase and orientation.
#[derive(Clone, Debug)]
pub struct Kind {
    /// Only for an isotropic rule or a table, and for an object that leaves nothing and needs no edge or wall.
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub discoverer: Option<&'static str>,
    /// One phase around the origin, the same in every census.
    pub shape: Pattern,
    pub period: u64,
    /// How far `shape` moves in a period.
    pub displacement: Point,
    /// What a gun, puffer or rake leaves in each period, the commonest first.
    pub emits: Vec<Kind>,
    pub count: usize,
    lattice: Lattice,
}

impl Kind {
    pub fn motion(&self) -> Motion {
        Motion {
            period: self.period,
            displacement: self.displacement,
        }
    }

    pub fn emitter_class(&self) -> Option<EmitterClass> {
        let products = self.emits.iter().map(Self::motion);
        (!self.emits.is_empty()).then(|| EmitterClass::new(self.motion(), products))
    }

    /// Its speed in words, if it moves.
    pub fn speed(&self) -> Option<String> {
        self.motion().on_lattice(self.lattice).speed()
    }

    /// What it is in a word or two, such as "still life" or "gun".
    pub fn noun(&self) -> &'static str {
        match self.emitter_class() {
            Some(class) => class.noun(),
            None => self.motion().class().noun(),
        }
    }

    /// What it does, without an article: "period-20 rake, c/2 orthogonal".
    pub fn behavior(&self) -> String {
        if self.emits.is_empty() {
            return self.motion().on_lattice(self.lattice).to_string();
        }
        let behavior = format!("period-{} {}", grouped(self.period), self.noun());
        match self.speed() {
            Some(speed) => format!("{behavior}, {speed}"),
            None => behavior,
        }
    }

    /// The name, or else a description such as "17-cell still life".
    pub fn label(&self) -> String {
        match self.name {
            Some(name) => name.to_owned(),
            None => format!("{}-cell {}", self.shape.count(), self.behavior()),
        }
    }

    pub(in crate::analysis) fn with_count(&self, count: usize) -> Self {
        Self {
            count,
            ..self.clone()
        }
    }

    pub(in crate::analysis) fn is_same_as(&self, other: &Self) -> bool {
        self.shape == other.shape && self.apgcode == other.apgcode
    }
}

/// The kinds on one line, as in "8 block, 6 glider, 2 × 14-cell still life".
pub fn tally(kinds: &[Kind]) -> String {
    let entry = |kind: &Kind| {
        let label = kind.label();
        let starts_with_digit = label.starts_with(|letter: char| letter.is_ascii_digit());
        let gap = if starts_with_digit { " × " } else { " " };
        format!("{}{gap}{label}", grouped(kind.count))
    };
    let entries: Vec<String> = kinds.iter().map(entry).collect();
    entries.join(", ")
}

/// Equal for two objects exactly if they are of one kind.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct KindKey {
    code: String,
    leans_on_edge: bool,
}

/// The kinds met so far.
#[derive(Default)]
pub struct Catalog {
    /// In the order in which they were met. Counting them is up to the caller.
    pub kinds: Vec<Kind>,
    indices: HashMap<KindKey, usize>,
    indices_by_orbit: HashMap<OrbitKey, usize>,
}

impl Catalog {
    /// The index of the orbit's kind, which is added if it is new.
    pub async fn kind_of(&mut self, orbit: &Arc<Orbit>, rule: &CellRule) -> usize {
        let orbit_key = OrbitKey(Arc::clone(orbit));
        if let Some(&index) = self.indices_by_orbit.get(&orbit_key) {
            return index;
        }
        let canonical = Canonical::new(orbit, rule).await;
        let key = KindKey {
            code: canonical.code.clone(),
            leans_on_edge: orbit.walls.is_some(),
        };
        let known = self.indices.get(&key).copied();
        let index = known.unwrap_or(self.kinds.len());
        if known.is_none() {
            // The box is for the recursion into an emitter's products.
            self.kinds.push(Box::pin(new_kind(&canonical)).await);
            self.indices.insert(key, index);
        }
        self.indices_by_orbit.insert(orbit_key, index);
        index
    }

    /// Frees the memory of the orbits that it has seen. The kinds stay.
    pub fn forget_orbits(&mut self) {
        self.indices_by_orbit = HashMap::default();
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
}

async fn new_kind(canonical: &Canonical<'_>) -> Kind {
    let mut products = Catalog::default();
    for product in &canonical.orbit.products {
        let index = products.kind_of(&product.piece.orbit, canonical.rule).await;
        products.kinds[index].count += 1;
    }
    let ranking = products.ranking().into_iter();
    let name = name_of_object(canonical).await;
    Kind {
        apgcode: canonical.apgcode(),
        name: name.map(|name| name.name),
        discoverer: name.and_then(|name| name.discoverer),
        shape: canonical.shape(),
        period: canonical.motion().period,
        displacement: canonical.motion().displacement,
        emits: ranking.map(|index| products.kinds[index].clone()).collect(),
        count: 0,
        lattice: canonical.rule.rule().lattice(),
    }
}
