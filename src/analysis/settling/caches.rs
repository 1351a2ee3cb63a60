//! What one census leaves for the next under the same rule. It changes only how long that takes.

use super::quick::QuickSettler;
use crate::analysis::AnalysisError;
use crate::analysis::contents::census::KnownObjects;
use crate::analysis::pieces::runner::PieceRunner;
use crate::rule::Rule;

pub struct Caches {
    pub runner: PieceRunner,
    /// Made when first needed, since its field is large.
    pub settler: Option<QuickSettler>,
    pub known: KnownObjects,
}

impl Caches {
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        Ok(Self {
            runner: PieceRunner::new(rule)?,
            settler: None,
            known: KnownObjects::default(),
        })
    }

    /// Takes the kept caches, ready for a board under `rule`, unless they are of no use to it.
    pub fn kept_or_new(kept: &mut Option<Self>, rule: &Rule) -> Result<Self, AnalysisError> {
        let suits = |Self { runner, .. }: &Self| {
            runner.rule.rule() == rule && !runner.is_full() && !runner.has_raised_limit()
        };
        let Some(mut caches) = kept.take().filter(suits) else {
            return Self::new(rule);
        };
        caches.runner.start_afresh();
        Ok(caches)
    }
}
