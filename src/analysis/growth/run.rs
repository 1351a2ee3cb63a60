//! A site's generations, and which of its objects have a part in what happens.

use foldhash::HashMap;

use crate::analysis::pieces::cell::{BlockIndex, Cell, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::Motion;
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::analysis::settling::encounter::are_independent;
use crate::board::Pattern;
use crate::geometry::{Point, Rect};
use crate::slices::pause_if_due;

/// A site, and what has become of it so far.
pub struct SiteRun<'a> {
    active: &'a [Cell],
    objects: &'a [PeriodicPiece],
    /// The site at each time, from 0.
    generations: Vec<Pattern>,
    /// For each object, whether it did not go its own way in one of the first `steps_checked`.
    is_disturbed: Vec<bool>,
    steps_checked: usize,
}

impl<'a> SiteRun<'a> {
    /// `first` is the active cells and the objects together.
    pub fn new(active: &'a [Cell], objects: &'a [PeriodicPiece], first: Pattern) -> Self {
        Self {
            active,
            objects,
            generations: vec![first],
            is_disturbed: vec![false; objects.len()],
            steps_checked: 0,
        }
    }

    pub fn push(&mut self, next: Pattern) {
        self.generations.push(next);
    }

    pub fn last(&self) -> &Pattern {
        &self.generations[self.generations.len() - 1]
    }

    /// Frees its generations, which may be thousands, a few at a time.
    pub async fn discard(mut self) {
        while self.generations.pop().is_some() {
            pause_if_due().await;
        }
    }

    pub async fn note_disturbances(&mut self, rule: &CellRule) {
        while self.steps_checked + 1 < self.generations.len() {
            pause_if_due().await;
            let blocks = BlockIndex::new(&self.generations[self.steps_checked]);
            let time = self.steps_checked as i128;
            for (object, is_disturbed) in self.objects.iter().zip(&mut self.is_disturbed) {
                *is_disturbed = *is_disturbed
                    || !goes_own_way(object, time, |rect| blocks.cells_in(rect), rule);
            }
            self.steps_checked += 1;
        }
    }

    /// For each object, whether it is a part of the emitter; unless some part has not come back.
    pub fn parts(&self, motion: Motion) -> Option<Vec<bool>> {
        let mut is_part = self.is_disturbed.clone();
        let mut unchecked = self.active.to_vec();
        let mut undisturbed_at: HashMap<Point, usize> = HashMap::default();
        for (index, object) in self.objects.iter().enumerate() {
            if is_part[index] {
                unchecked.extend(object.cells_at(0));
            } else {
                let cells = object.cells_at(motion.period.into());
                undisturbed_at.extend(cells.map(|cell| (cell.point, index)));
            }
        }
        while let Some(cell) = unchecked.pop() {
            let returned = cell.translated(motion.displacement);
            if !returned.is_in(self.last()) {
                return None;
            }
            if let Some(&index) = undisturbed_at.get(&returned.point)
                && !is_part[index]
            {
                is_part[index] = true;
                unchecked.extend(self.objects[index].cells_at(0));
            }
        }
        Some(is_part)
    }

    /// The site at `time`, without the objects that are no part of the emitter.
    pub fn without_bystanders(&self, is_part: &[bool], time: i128) -> Pattern {
        let bystanders = self
            .objects
            .iter()
            .zip(is_part)
            .filter(|(_, is_part)| !**is_part);
        let cells = bystanders.flat_map(|(object, _)| object.cells_at(time));
        self.generations[time as usize].without(&pattern_of(cells))
    }
}

/// Whether the object is among some cells as at `time`, and neither feels nor affects the others.
pub fn goes_own_way(
    object: &PeriodicPiece,
    time: i128,
    cells_in: impl Fn(Rect) -> Vec<Cell>,
    rule: &CellRule,
) -> bool {
    let phase = object.phase_at(time);
    let own: Vec<Cell> = object.cells_at(time).collect();
    let bounds = phase.bounds().translated(object.offset_at(time));
    let mut others = cells_in(bounds.grown(rule.interaction_range()));
    let count_with_own = others.len();
    others.retain(|cell| {
        let place =
            own.binary_search_by_key(&cell.point.reading_order(), |own| own.point.reading_order());
        !place.is_ok_and(|at| own[at] == *cell)
    });
    count_with_own == others.len() + own.len() && are_independent(&own, others, phase.is_odd, rule)
}
