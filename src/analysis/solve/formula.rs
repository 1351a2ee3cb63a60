//! A Boolean formula in a SAT solver, which works in slices and keeps to the memory budget.
//!
//! A *literal* is a variable or its negation, and a *clause* is a list of literals of which at least
//! one must be true. So `[!a, !b, c]` says that `a` and `b` together imply `c`.

use std::time::Duration;

pub use batsat::Lit as Literal;
use batsat::{Callbacks, ClauseKind, SolverInterface as _, SolverOpts, lbool};

use crate::engine::{Claim, EngineError, Resources, Stop};
use crate::slices::{pause_if_due, slice_stop};

/// Each slice starts the search afresh but for what it has learnt, so a shorter one gets little done.
const MIN_SLICE: Duration = Duration::from_millis(30);
/// These sizes include the room that growing lists keep spare.
const BYTES_PER_VARIABLE: usize = 160;
const BYTES_PER_CLAUSE: usize = 64;
const BYTES_PER_LITERAL: usize = 8;

pub struct Formula {
    solver: batsat::Solver<Monitor>,
    always: Literal,
    claim: Claim,
}

impl Formula {
    pub fn new(resources: Resources) -> Self {
        // Rare restarts and a long memory took under half the time of the defaults on Life searches.
        let options = SolverOpts {
            restart_first: 1000,
            var_decay: 0.98,
            ..SolverOpts::default()
        };
        let mut solver = batsat::Solver::new(options, Monitor::default());
        let always = Literal::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![always]);
        Self {
            solver,
            always,
            claim: Claim::new("search", &resources.into()),
        }
    }

    pub fn constant(&self, value: bool) -> Literal {
        if value { self.always } else { !self.always }
    }

    pub fn variable(&mut self) -> Literal {
        self.solver.cb_mut().bytes += BYTES_PER_VARIABLE;
        Literal::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let mut clause: Vec<Literal> = clause.into_iter().collect();
        if !clause.contains(&self.always) {
            self.solver.cb_mut().bytes += bytes_of(&clause);
            self.solver.add_clause_reuse(&mut clause);
        }
    }

    /// Claims the memory that the formula has grown to need.
    pub fn claim_memory(&mut self) -> Result<(), EngineError> {
        let bytes = self.solver.cb().bytes;
        self.claim.resize(bytes);
        if self.claim.bytes() < bytes {
            return Err(self.claim.shortage());
        }
        Ok(())
    }

    /// Whether the clauses can all be true, together with some literals that are assumed for now.
    pub async fn is_satisfiable(&mut self, assumed: &[Literal]) -> Result<bool, EngineError> {
        loop {
            self.claim_memory()?;
            let monitor = self.solver.cb_mut();
            monitor.stop = slice_stop().at_least(MIN_SLICE);
            monitor.max_bytes = self.claim.available();
            let outcome = self.solver.solve_limited(assumed);
            if outcome != lbool::UNDEF {
                return Ok(outcome == lbool::TRUE);
            }
            pause_if_due().await;
        }
    }

    /// Its value in the solution that was just found.
    pub fn value(&self, literal: Literal) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }

    /// How often the search has met a contradiction, and gone back.
    pub fn dead_ends(&self) -> u64 {
        self.solver.num_conflicts()
    }
}

fn bytes_of(clause: &[Literal]) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.len()
}

/// Follows the solver's memory, and tells it when to pause.
#[derive(Default)]
struct Monitor {
    stop: Stop,
    bytes: usize,
    max_bytes: usize,
}

impl Callbacks for Monitor {
    fn on_new_clause(&mut self, clause: &[Literal], _: ClauseKind) {
        self.bytes += bytes_of(clause);
    }

    fn on_delete_clause(&mut self, clause: &[Literal]) {
        self.bytes -= bytes_of(clause);
    }

    fn stop(&self) -> bool {
        self.bytes > self.max_bytes || self.stop.is_due()
    }
}
