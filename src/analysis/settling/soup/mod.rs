//! The census of one small soup after another, for a search.
//!
//! Nearly every soup settles in a [`QuickSettler`]. The few that need more room, or about which it is not
//! sure, take a [`slow`] way on the engines.

mod outcome;
mod slow;
mod tally;

use self::outcome::Excess;
pub use self::outcome::{SoupOutcome, Unsettled};
use self::slow::Fate;
use self::tally::Tally;
use crate::analysis::AnalysisError;
use crate::analysis::contents::catalog::Kind;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::runner::PieceRunner;
use crate::analysis::settling::quick::{Ending, MAX_GENERATIONS, QuickSettler};
use crate::board::{Board, Pattern};
use crate::rule::Rule;
use crate::slices::advanced;

/// A soup with dying states has no quick way, and is first examined in this generation.
const FIRST_LOOK: u128 = 256;

/// Counts the objects that soups leave. Each thread needs its own.
pub struct SoupCensus {
    runner: PieceRunner,
    settler: QuickSettler,
    tally: Tally,
}

impl SoupCensus {
    /// Refuses a rule whose objects have no apgcodes, or that cannot run a soup in empty space.
    pub fn new(rule: &Rule) -> Result<Self, AnalysisError> {
        if let Some(reason) = why_unsearchable(&CellRule::new(rule)) {
            let rule = rule.clone();
            return Err(AnalysisError::Unsearchable { rule, reason });
        }
        Ok(Self {
            runner: PieceRunner::new(rule)?,
            settler: QuickSettler::new(),
            tally: Tally::default(),
        })
    }

    /// Runs a soup of a few dozen cells across until it settles. The outcome depends on nothing
    /// but the soup and the rule.
    pub async fn count(&mut self, soup: Pattern) -> Result<SoupOutcome<'_>, AnalysisError> {
        if self.runner.is_full() {
            self.runner.forget();
            self.settler.forget();
            self.tally.forget();
        }
        let runner = &mut self.runner;
        let rule = runner.rule.rule().clone();
        let is_quick = QuickSettler::suits(&runner.rule);
        let ending = if is_quick {
            self.settler.run(&soup, MAX_GENERATIONS, runner).await?
        } else {
            Ending::Outgrown
        };
        let fate = match ending {
            Ending::Settled => {
                let counts = self.tally.count(self.settler.pieces(), runner).await;
                return Ok(SoupOutcome::Settled(counts));
            }
            Ending::Crowded => Fate::exploding(Excess::Population),
            Ending::Chaotic => Fate::Unsettled(Unsettled::StillActive),
            Ending::Doubtful => slow::start_again(&Board::new(soup, rule, 0)?, runner).await?,
            Ending::Outgrown => {
                let reached = if is_quick {
                    Board::new(
                        self.settler.pattern(),
                        rule.clone(),
                        self.settler.generation().into(),
                    )?
                } else {
                    advanced(&Board::new(soup.clone(), rule.clone(), 0)?, FIRST_LOOK).await?
                };
                match slow::follow(reached, runner).await? {
                    Some(fate) => fate,
                    None => slow::start_again(&Board::new(soup, rule, 0)?, runner).await?,
                }
            }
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

fn why_unsearchable(cell_rule: &CellRule) -> Option<&'static str> {
    let rule = cell_rule.rule();
    let has_b0 = cell_rule.has_parity || rule.conditions().is_some_and(|table| table.has_b0());
    if rule.states() != 2 && !cell_rule.decays() {
        Some("it has more than two states, and is no Generations rule")
    } else if !cell_rule.is_adjacent() {
        Some("its cells depend on more than the eight around them")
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
