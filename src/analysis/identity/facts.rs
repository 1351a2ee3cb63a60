//! The figures that a wiki page gives for a periodic pattern, gathered over one period.

use super::rule_range::RuleRange;
use super::watch::Watcher;
use crate::analysis::AnalysisError;
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::{cells_of, pattern_of};
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::motion::{Class, Motion};
use crate::analysis::pieces::orbit::PeriodicPiece;
use crate::board::{Board, Pattern};
use crate::geometry::Rect;

/// The most words that the phases of a pattern may take, for it to get a code.
const MAX_WORDS: usize = 1 << 23;
/// No rotation or reflection needs repeating more often than this to come back to the start.
const MAX_SYMMETRY_ORDER: u64 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// How many cells change state in a generation, on average.
    pub heat: f64,
    /// The share of the cells that are ever alive that are not always so. A spaceship has none.
    pub volatility: Option<f64>,
    pub min_population: u64,
    pub max_population: u64,
    /// Of the box around all phases; for a spaceship, the greatest of any one phase.
    pub width: i128,
    pub height: i128,
    /// The fewest generations after which it reappears, perhaps turned or mirrored.
    pub modulus: Option<u64>,
    pub rules: Option<RuleRange>,
}

/// What one period of a board showed.
pub struct Survey {
    pub facts: Facts,
    /// Holds every phase, and the first once more.
    pub envelope: Rect,
    /// The phases, unless they are too large to keep.
    pub piece: Option<PeriodicPiece>,
    pub is_too_large: bool,
}

impl Survey {
    /// Runs the board for a period. There is no survey if it does not have this motion.
    pub async fn new(
        start: &Board,
        motion: Motion,
        watcher: &mut Watcher<'_>,
    ) -> Result<Option<Self>, AnalysisError> {
        let rule = watcher.rule;
        let first = rule.without_marks(start.pattern());
        let Some(first_bounds) = first.bounds() else {
            return Ok(None);
        };
        let mut tally = Tally::new(&first, first_bounds);
        let mut phases = Phases::default();
        let mut modulus = None;

        watcher.load(start)?;
        let mut phase = first.clone();
        let mut is_odd = rule.is_odd(start);
        for elapsed in 1..=motion.period {
            phases.add(&phase, is_odd);
            let next = rule.without_marks(watcher.step().await?.pattern());
            let Some(bounds) = next.bounds() else {
                return Ok(None);
            };
            tally.add(&phase, &next, bounds, motion.class());
            phase = next;
            is_odd = rule.is_next_odd(is_odd);

            let may_be_modulus = modulus.is_none()
                && rule.symmetries.len() > 1
                && is_odd == rule.is_odd(start)
                && motion.period.is_multiple_of(elapsed)
                && (2..=MAX_SYMMETRY_ORDER).contains(&(motion.period / elapsed));
            if may_be_modulus && is_image_of(&phase, &first, rule) {
                modulus = Some(elapsed);
            }
        }
        if phase != first.translated(motion.displacement) {
            return Ok(None);
        }
        let mut facts = tally.facts(&first, motion);
        facts.modulus = modulus.or(Some(motion.period));
        let piece = phases.into_piece(motion);
        Ok(Some(Self {
            facts,
            envelope: tally.envelope,
            is_too_large: piece.is_none(),
            piece,
        }))
    }
}

/// The sums and extremes so far.
struct Tally {
    changes: u64,
    /// The cells that have changed.
    rotor: Pattern,
    min_population: u64,
    max_population: u64,
    envelope: Rect,
    max_width: i128,
    max_height: i128,
}

impl Tally {
    fn new(first: &Pattern, bounds: Rect) -> Self {
        Self {
            changes: 0,
            rotor: Pattern::default(),
            min_population: first.count(),
            max_population: first.count(),
            envelope: bounds,
            max_width: bounds.width,
            max_height: bounds.height,
        }
    }

    /// `bounds` are those of `next`.
    fn add(&mut self, phase: &Pattern, next: &Pattern, bounds: Rect, class: Class) {
        let changed = differences(phase, next);
        self.changes += changed.count();
        if class != Class::Spaceship {
            self.rotor = self.rotor.overlaid(&changed);
        }
        self.min_population = self.min_population.min(next.count());
        self.max_population = self.max_population.max(next.count());
        self.envelope = self.envelope.union(bounds);
        self.max_width = self.max_width.max(bounds.width);
        self.max_height = self.max_height.max(bounds.height);
    }

    fn facts(&self, first: &Pattern, motion: Motion) -> Facts {
        let mut facts = Facts {
            heat: self.changes as f64 / motion.period as f64,
            volatility: None,
            min_population: self.min_population,
            max_population: self.max_population,
            width: self.max_width,
            height: self.max_height,
            modulus: None,
            rules: None,
        };
        if motion.class() != Class::Spaceship {
            let rotor = self.rotor.count() as f64;
            let stator = first.without(&self.rotor).count() as f64;
            facts.volatility = Some(rotor / (rotor + stator));
            facts.width = self.envelope.width;
            facts.height = self.envelope.height;
        }
        facts
    }
}

/// The phases so far, while they are small enough to keep.
#[derive(Default)]
struct Phases {
    bitmaps: Vec<Bitmap>,
    words: usize,
}

impl Phases {
    fn add(&mut self, phase: &Pattern, is_odd: bool) {
        if phase.bounds().is_some_and(Bitmap::fits)
            && self.words <= MAX_WORDS
            && let Some(bitmap) = Bitmap::new(&cells_of(phase), is_odd)
        {
            self.words += bitmap.word_count();
            self.bitmaps.push(bitmap);
        }
    }

    fn into_piece(self, motion: Motion) -> Option<PeriodicPiece> {
        let has_all = self.bitmaps.len() as u64 == motion.period;
        has_all.then(|| PeriodicPiece::from_phases(self.bitmaps, motion, Vec::new()))
    }
}

/// The cells whose states differ, as a two-state pattern.
fn differences(a: &Pattern, b: &Pattern) -> Pattern {
    let plane_of = |pattern: &Pattern, bit: usize| {
        Pattern::from_planes(vec![pattern.plane(bit).clone()], pattern.frame())
    };
    let mut different = Pattern::default();
    for bit in 0..a.planes().len().max(b.planes().len()) {
        let a = plane_of(a, bit);
        let b = plane_of(b, bit);
        different = different.overlaid(&a.without(&b)).overlaid(&b.without(&a));
    }
    different
}

/// Whether one of the rule's symmetries, and a move, turn `original` into `image`.
fn is_image_of(image: &Pattern, original: &Pattern, rule: &CellRule) -> bool {
    if image.count() != original.count() {
        return false;
    }
    let image = image.centered();
    let cells = cells_of(&original.centered());
    rule.symmetries.iter().any(|symmetry| {
        pattern_of(cells.iter().map(|&cell| symmetry.cell(cell))).centered() == image
    })
}
