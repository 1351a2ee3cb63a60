//! The least and the greatest isotropic rule in which a pattern runs the same.
//!
//! A pattern depends on the *transitions* that occur in it: the 3×3 squares, with their rotations
//! and reflections. The least rule has only those of them that give life, and the greatest also has
//! every transition that does not occur.

use crate::analysis::pieces::cell_rule::{CellRule, live_table};
use crate::analysis::pieces::orbit::Orbit;
use crate::analysis::pieces::symmetry::lattice_square;
use crate::rule::{Rule, TruthTable};
use crate::slices::pause_if_due;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleRange {
    pub min: Rule,
    pub max: Rule,
}

impl RuleRange {
    /// There is a range only under an isotropic rule of births and survivals.
    pub async fn new(orbit: &Orbit, rule: &CellRule) -> Option<Self> {
        if !(rule.is_isotropic && rule.is_adjacent() && rule.has_births_and_survivals()) {
            return None;
        }
        let base = rule.rule().underlying().unwrap_or(rule.rule().clone());
        let table = match base.as_two_state() {
            Some(two_state) => two_state.table(),
            None if rule.has_parity => return None,
            None => live_table(&base, 0),
        };
        let needed = transitions_of(orbit, rule, table).await;
        let lattice = if rule.is_hexagonal() { "H" } else { "" };
        let barren: Rule = format!("B/S/C{}{lattice}", base.states()).parse().ok()?;
        let min = barren.with_conditions(table & needed).ok()?;
        let max = barren.with_conditions(table | !needed).ok()?;
        // The table is not the whole rule if dying cells have weights. What runs the same at both
        // ends does so in every rule between them.
        for end in [&min, &max] {
            if !orbit.is_the_same_under(&CellRule::new(end)).await {
                return None;
            }
        }
        Some(Self { min, max })
    }
}

/// The squares that occur in the orbit, in every orientation. `table` is the rule as it is written.
async fn transitions_of(orbit: &Orbit, rule: &CellRule, table: TruthTable) -> TruthTable {
    let on_lattice = lattice_square(rule.rule().lattice());
    let mut occurs = [false; TruthTable::FULL as usize + 1];
    // Empty space occurs all round, and under B0 so does full space.
    occurs[0] = true;
    occurs[usize::from(on_lattice)] = table.has_b0();

    for phase in &orbit.phases {
        pause_if_due().await;
        // A cell is stored as its difference from the background.
        let is_background_alive = table.has_b0() && (phase.is_odd || table.get(TruthTable::FULL));
        phase.for_each_square(|_, states| {
            let is_dying = states[4] > 1;
            let mut square = 0;
            for state in states {
                square = square << 1 | u16::from((state == 1) != is_background_alive);
            }
            occurs[usize::from(square & on_lattice)] |= !is_dying;
        });
    }
    TruthTable::from_fn(|square| {
        let mut symmetries = rule.symmetries.iter();
        symmetries.any(|symmetry| occurs[usize::from(symmetry.square(square & on_lattice))])
    })
}
