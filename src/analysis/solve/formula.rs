//! A Boolean formula in a SAT solver, which works in slices and keeps to the memory budget.
//!
//! A *literal* is a variable or its negation, and a *clause* is a list of literals of which at least
//! one must be true. So `[!a, !b, c]` says that `a` and `b` together imply `c`.

use std::thread;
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

/// How long a search takes is largely luck, so a solver on a second core often ends much sooner.
const MAX_SOLVERS: usize = 2;

type Solver = batsat::Solver<Monitor>;

pub struct Formula {
    /// Each has all the clauses, and makes other guesses.
    solvers: Vec<Solver>,
    /// The solver that gave the last answer.
    winner: usize,
    always: Literal,
    claim: Claim,
}

impl Formula {
    pub fn new(resources: Resources) -> Self {
        // Rare restarts and a long memory took under half the time of the defaults on Life searches.
        let options = |index: usize| SolverOpts {
            restart_first: [1000, 20_000][index],
            var_decay: 0.98,
            learntsize_factor: 1.0,
            rnd_init_act: index > 0,
            ..SolverOpts::default()
        };
        let solvers = (0..resources.threads.clamp(1, MAX_SOLVERS))
            .map(|index| Solver::new(options(index), Monitor::default()));
        let mut formula = Self {
            solvers: solvers.collect(),
            winner: 0,
            always: Literal::UNDEF,
            claim: Claim::new("search", &resources.into()),
        };
        let always = formula.variable();
        formula.add([always]);
        formula.always = always;
        formula
    }

    pub fn constant(&self, value: bool) -> Literal {
        if value { self.always } else { !self.always }
    }

    pub fn variable(&mut self) -> Literal {
        self.new_variable(true)
    }

    /// A variable whose value follows from the others. Only the second solver ever guesses it.
    pub fn implied_variable(&mut self) -> Literal {
        self.new_variable(false)
    }

    fn new_variable(&mut self, must_be_guessed: bool) -> Literal {
        let mut literal = Literal::UNDEF;
        // The solvers all number their variables alike.
        for (index, solver) in self.solvers.iter_mut().enumerate() {
            solver.cb_mut().bytes += BYTES_PER_VARIABLE;
            let variable = solver.new_var(lbool::UNDEF, must_be_guessed || index > 0);
            literal = Literal::new(variable, true);
        }
        literal
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let clause: Vec<Literal> = clause.into_iter().collect();
        if clause.contains(&self.always) {
            return;
        }
        for solver in &mut self.solvers {
            solver.cb_mut().bytes += bytes_of(&clause);
            solver.add_clause_reuse(&mut clause.clone());
        }
    }

    /// Claims the memory that the formula has grown to need.
    pub fn claim_memory(&mut self) -> Result<(), EngineError> {
        let most = self.solvers.iter().map(|solver| solver.cb().bytes).max();
        let bytes = most.unwrap_or(0) * self.solvers.len();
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
            let outcomes = self.race(assumed);
            if let Some(winner) = outcomes.iter().position(|&outcome| outcome != lbool::UNDEF) {
                self.winner = winner;
                return Ok(outcomes[winner] == lbool::TRUE);
            }
            pause_if_due().await;
        }
    }

    /// Runs the solvers side by side for a slice, or until one of them returns.
    fn race(&mut self, assumed: &[Literal]) -> Vec<lbool> {
        let (stop, finish) = (slice_stop().at_least(MIN_SLICE), Stop::default());
        let max_bytes = self.claim.available() / self.solvers.len();
        let run = |solver: &mut Solver| {
            let monitor = solver.cb_mut();
            monitor.stops = [stop.clone(), finish.clone()];
            monitor.max_bytes = max_bytes;
            let outcome = solver.solve_limited(assumed);
            finish.request();
            outcome
        };
        match &mut self.solvers[..] {
            [first, second] => thread::scope(|scope| {
                let helper = thread::Builder::new().spawn_scoped(scope, || run(second));
                let mut outcomes = vec![run(first)];
                outcomes.extend(helper.ok().and_then(|helper| helper.join().ok()));
                outcomes
            }),
            alone => alone.iter_mut().map(run).collect(),
        }
    }

    /// Its value in the solution that was just found.
    pub fn value(&self, literal: Literal) -> bool {
        self.solvers[self.winner].value_lit(literal) == lbool::TRUE
    }

    /// How often the search has met a contradiction, and gone back.
    pub fn dead_ends(&self) -> u64 {
        self.solvers.iter().map(Solver::num_conflicts).sum()
    }
}

fn bytes_of(clause: &[Literal]) -> usize {
    BYTES_PER_CLAUSE + BYTES_PER_LITERAL * clause.len()
}

/// Follows the solver's memory, and tells it when to pause.
#[derive(Default)]
struct Monitor {
    stops: [Stop; 2],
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
        self.bytes > self.max_bytes || self.stops.iter().any(Stop::is_due)
    }
}
