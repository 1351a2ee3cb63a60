//! The census of one small soup after another, for a search.
//!
//! Nearly every soup settles in a [`QuickSettler`], or under a rule that is beyond that, while it is
//! [`watched`] on an engine. The few that need more room or time take a [`slow`] way.

mod outcome;
mod slow;
mod tally;
mod watched;

use std::ops::ControlFlow;

use self::outcome::Excess;
pub use self::outcome::{SoupOutcome, Unsettled};
use self::slow::Fate;
use self::tally::Tally;
use self::watched::watch;
use crate::analysis::contents::catalog::Kind;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::runner::{PieceRunner, why_inseparable};
use crate::analysis::settling::quick::{Ending, MAX_GENERATIONS, QuickSettler};
use crate::analysis::{AnalysisError, engine_for, one_thread};
use crate::board::{Board, Pattern};
use crate::engine::{Engine, EngineKind, new_engine};
use crate::rule::Rule;

/// Counts the objects that soups leave. Each thread needs its own.
pub struct SoupCensus {
    runner: PieceRunner,
    settler: Settler,
    tally: Tally,
}

enum Settler {
    Quick(Box<QuickSettler>),
    Engine(Box<dyn Engine>),
}

impl SoupCensus {
    /// Refuses a rule whose objects have no apgcodes, or that cannot run a soup in empty space.
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        if let Some(reason) = why_unsearchable(&CellRule::new(rule)) {
            let rule = rule.clone();
            return Err(AnalysisError::Unsearchable { rule, reason });
        }
        let mut runner = PieceRunner::new(rule)?;
        if !runner.rule.is_isotropic {
            // Catagolue then counts each orientation apart.
            runner.rule.symmetries.truncate(1);
        }
        let settler = if QuickSettler::suits(&runner.rule) {
            Settler::Quick(Box::new(QuickSettler::new()))
        } else {
            Settler::Engine(new_engine(
                engine_for(rule, EngineKind::Tiles),
                one_thread(),
            )?)
        };
        Ok(Self {
            runner,
            settler,
            tally: Tally::default(),
        })
    }

    /// Runs a soup of a few dozen cells across until it settles. The outcome depends on nothing
    /// but the soup and the rule.
    pub async fn count(&mut self, soup: Pattern) -> Result<SoupOutcome<'_>, AnalysisError> {
        if self.runner.is_full() {
            self.runner.forget();
            self.tally.forget();
            if let Settler::Quick(settler) = &mut self.settler {
                settler.forget();
            }
        }
        let runner = &mut self.runner;
        let rule = runner.rule.rule().clone();
        let start = Board::new(soup, rule.clone(), 0)?;
        let progress = match &mut self.settler {
            Settler::Engine(engine) => watch(&start, engine.as_mut(), runner).await?,
            Settler::Quick(settler) => match settler
                .run(start.pattern(), MAX_GENERATIONS, runner)
                .await?
            {
                Ending::Settled => {
                    let counts = self.tally.count(settler.pieces(), runner).await;
                    return Ok(SoupOutcome::Settled(counts));
                }
                Ending::Crowded => ControlFlow::Break(Fate::exploding(Excess::Population)),
                Ending::Chaotic => ControlFlow::Break(Fate::Unsettled(Unsettled::StillActive)),
                Ending::Doubtful => ControlFlow::Break(slow::start_again(&start, runner).await?),
                Ending::Outgrown => {
                    let generation = settler.generation().into();
                    ControlFlow::Continue(Board::new(settler.pattern(), rule, generation)?)
                }
            },
        };
        let fate = match progress {
            ControlFlow::Break(fate) => fate,
            ControlFlow::Continue(reached) => match slow::follow(reached, runner).await? {
                Some(fate) => fate,
                None => slow::start_again(&start, runner).await?,
            },
        };
        Ok(match fate {
            Fate::Settled(pieces) => SoupOutcome::Settled(self.tally.count(&pieces, runner).await),
            Fate::Unsettled(reason) => SoupOutcome::Unsettled(reason),
        })
    }

    /// Every kind met so far, each with an apgcode. An index never changes, and the counts here
    /// mean nothing.
    pub fn kinds(&self) -> &[Kind] {
        self.tally.kinds()
    }
}

fn why_unsearchable(cell_rule: &CellRule) -> Option<String> {
    let rule = cell_rule.rule();
    let reason = if rule.states() != 2 && !cell_rule.decays() && !cell_rule.is_table() {
        "it has more than two states, and is neither a Generations rule nor a table"
    } else if let Some(reason) = why_inseparable(cell_rule) {
        return Some(reason);
    } else if rule.has_live_background() {
        "it has B0, so empty space comes alive"
    } else if cell_rule.has_parity {
        "it takes turns between two rules"
    } else if !cell_rule.has_apgcodes() {
        "it is not isotropic, so its objects have no apgcodes"
    } else if rule.grid().is_bounded() {
        "soups need the infinite plane"
    } else {
        return None;
    };
    Some(reason.to_owned())
}
