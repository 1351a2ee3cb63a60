//! The census of one small soup after another, for a search.

mod outcome;

use foldhash::HashMap;

pub use self::outcome::{KindCount, SoupOutcome, Unsettled};
use self::outcome::{MAX_GENERATIONS, MAX_POPULATION};
use super::AnalysisError;
use super::catalog::Kind;
use super::cell_rule::CellRule;
use super::settle::find_fate;
use crate::board::{Board, Frame, Node, Pattern, Rows};
use crate::engine::Stop;
use crate::geometry::Point;
use crate::rule::Rule;

/// Counts the objects that soups leave. Each thread needs its own.
pub struct SoupCensus {
    rule: Rule,
    kinds: Vec<Kind>,
    indices: HashMap<Option<String>, usize>,
    counts: Vec<KindCount>,
}

impl SoupCensus {
    /// Refuses a rule whose objects have no apgcodes, or that cannot run a soup in empty space.
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        if let Some(reason) = why_unsearchable(&CellRule::new(rule)) {
            let rule = rule.clone();
            return Err(AnalysisError::Unsearchable { rule, reason });
        }
        Ok(Self {
            rule: rule.clone(),
            kinds: Vec::new(),
            indices: HashMap::default(),
            counts: Vec::new(),
        })
    }

    /// Runs a soup, which is bit `x` of row `y`, until it settles.
    pub fn count(&mut self, soup: &Rows, stop: &Stop) -> Result<SoupOutcome<'_>, AnalysisError> {
        let frame = Frame::leaf_at(Point::default());
        let pattern = Pattern::from_planes(vec![Node::leaf(*soup)], frame);
        let board = Board::new(pattern, self.rule.clone(), 0)?;
        let limit = MAX_GENERATIONS.into();
        let census = match find_fate(&board, limit, MAX_POPULATION, stop, &mut |_| {}) {
            Ok(Some(fate)) => fate.census,
            Ok(None) => return Ok(SoupOutcome::Unsettled(Unsettled::StillActive)),
            Err(AnalysisError::TooLarge) => return Ok(SoupOutcome::Unsettled(Unsettled::Explodes)),
            Err(error) => return Err(error),
        };
        if census.is_growing() {
            return Ok(SoupOutcome::Unsettled(Unsettled::growing(&census.kinds)));
        }
        self.counts.clear();
        for found in census.kinds {
            let count = found.count as u32;
            let entry = self.indices.entry(found.apgcode.clone());
            let kind = *entry.or_insert(self.kinds.len());
            if kind == self.kinds.len() {
                self.kinds.push(found);
            }
            self.counts.push(KindCount { kind, count });
        }
        Ok(SoupOutcome::Settled(&self.counts))
    }

    /// Every kind met so far, each with an apgcode. An index never changes, and the counts here
    /// mean nothing.
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }
}

fn why_unsearchable(cell_rule: &CellRule) -> Option<&'static str> {
    let rule = cell_rule.rule();
    let has_b0 = rule.alternates() || rule.conditions().is_some_and(|table| table.has_b0());
    if rule.states() != 2 {
        Some("it has more than two states")
    } else if !cell_rule.is_adjacent() {
        Some("its cells see beyond the eight around them")
    } else if has_b0 {
        Some("it has B0, so empty space comes alive")
    } else if !cell_rule.is_isotropic {
        Some("it is not isotropic, so its objects have no apgcodes")
    } else if rule.grid().is_bounded() {
        Some("soups need the infinite plane")
    } else {
        None
    }
}
