//! The census of a set of soups.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::series::Series;
use super::soup_set::SoupSet;
use crate::analysis::{Kind, Motion};
use crate::geometry::Point;

/// What some soups of a [`Series`] left behind.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    pub(crate) series: Series,
    /// The soups that were run. Each is counted in `objects` or listed in `unsettled`.
    pub(crate) soups: SoupSet,
    /// The soups that were meant to be run, if their number was fixed.
    pub(crate) planned: SoupSet,
    /// By apgcode.
    pub(crate) objects: BTreeMap<String, Find>,
    /// The soups' numbers, in order, under what became of them.
    pub(crate) unsettled: BTreeMap<Unsettled, Vec<u64>>,
}

/// One kind of object, and how often it was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    /// Its common name.
    pub name: Option<String>,
    pub(crate) motion: Motion,
    /// The number of cells in the phase that the apgcode spells.
    pub population: u64,
    /// How many there were.
    pub count: u64,
    /// The lowest numbers of the soups that made it, in order. There are from one to ten.
    pub samples: Vec<u64>,
}

/// Why a soup's objects are not counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unsettled {
    pub reason: String,
    pub explodes: bool,
}

impl Findings {
    /// The findings of no soups yet.
    pub fn new(series: Series) -> Self {
        Self {
            series,
            soups: SoupSet::default(),
            planned: SoupSet::default(),
            objects: BTreeMap::new(),
            unsettled: BTreeMap::new(),
        }
    }

    /// Which soups they are about.
    pub fn series(&self) -> &Series {
        &self.series
    }

    /// How many soups were run.
    pub fn soups_run(&self) -> u64 {
        self.soups.len()
    }

    /// The number of each soup that did not settle, with the reason. Its objects are not counted.
    pub fn unsettled_soups(&self) -> Vec<(u64, &str)> {
        let mut soups = Vec::new();
        for (fate, indices) in &self.unsettled {
            soups.extend(indices.iter().map(|&index| (index, fate.reason.as_str())));
        }
        soups.sort_unstable();
        soups
    }

    /// Counts the objects of one kind in a soup. Soups must come in order.
    pub(super) fn count(&mut self, index: u64, kind: &Kind, count: u64) {
        let apgcode = kind.apgcode.as_deref().unwrap_or_default();
        if let Some(find) = self.objects.get_mut(apgcode) {
            find.count += count;
            if find.samples.len() < Find::MAX_SAMPLES {
                find.samples.push(index);
            }
            return;
        }
        let find = Find {
            name: kind.name.map(str::to_owned),
            motion: kind.motion(),
            population: kind.shape.count(),
            count,
            samples: vec![index],
        };
        self.objects.insert(apgcode.to_owned(), find);
    }

    /// Adds the findings of other soups of the same series.
    pub(crate) fn add(&mut self, mut other: Self) {
        self.soups.add(&other.soups);
        self.planned.add(&other.planned);
        self.take_objects(&mut other);
        for (fate, indices) in other.unsettled {
            let known = self.unsettled.entry(fate).or_default();
            for index in indices {
                known.insert(known.partition_point(|&other| other < index), index);
            }
        }
    }

    /// The part of [`Self::add`] that moves the other's objects here.
    pub(crate) fn take_objects(&mut self, other: &mut Self) {
        for (apgcode, new) in std::mem::take(&mut other.objects) {
            if let Some(find) = self.objects.get_mut(&apgcode) {
                find.add(new);
            } else {
                self.objects.insert(apgcode, new);
            }
        }
    }

    /// The soups that were planned, or lie between those that were run, but were not run.
    pub(crate) fn gaps(&self) -> SoupSet {
        let mut meant = self.planned.clone();
        meant.add(&self.soups);
        SoupSet::from(meant.span()).without(&self.soups)
    }

    /// Each apgcode with its find, the commonest first.
    pub fn ranking(&self) -> Vec<(&str, &Find)> {
        let mut ranking = Vec::new();
        for (apgcode, find) in &self.objects {
            ranking.push((apgcode.as_str(), find));
        }
        ranking.sort_by_key(|(_, find)| Reverse(find.count));
        ranking
    }

    pub(crate) fn unsettled_count(&self) -> usize {
        self.unsettled.values().map(Vec::len).sum()
    }
}

impl Find {
    /// How many soups are remembered for each kind of object.
    pub(crate) const MAX_SAMPLES: usize = 10;

    /// Its period, which is 1 for a still life.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// How far the phase that the apgcode spells moves in a period.
    pub fn displacement(&self) -> Point {
        self.motion.displacement
    }

    /// Its motion as it is put into words under the series' rule.
    pub(crate) fn motion_in(&self, series: &Series) -> Motion {
        self.motion.on_lattice(series.rule.lattice())
    }

    /// The name, or else a description such as "17-cell still life".
    pub(crate) fn label(&self, series: &Series) -> String {
        match &self.name {
            Some(name) => name.clone(),
            None => format!("{}-cell {}", self.population, self.motion_in(series)),
        }
    }

    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        self.samples.sort_unstable();
        self.samples.truncate(Self::MAX_SAMPLES);
        // The other may come from a release that knows more names.
        if self.name.is_none() {
            self.name = other.name;
        }
    }
}
