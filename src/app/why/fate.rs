//! What will become of one cell, and why, in words.

use crate::board::counted;
use crate::geometry::Point;
use crate::rule::{CountSet, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub point: Point,
    pub alive: bool,
    /// The live neighbours that count under the rule.
    pub count: u32,
    pub lives: bool,
}

impl Fate {
    /// The reason, in the rule's own terms.
    pub fn explain(self, rule: &Rule) -> String {
        let neighbors = counted(self.count, "live neighbour");
        let table = rule.as_two_state().map(|two_state| two_state.table());
        let Some(counts) = table.and_then(|table| table.counts(rule.neighborhood())) else {
            return format!(
                "With its {neighbors} in this arrangement, the cell {} under {}.",
                self.outcome(),
                rule.notation()
            );
        };
        let needed = counts.needed(self.alive);
        let needs = listed(needed);
        match (self.alive, self.lives) {
            (true, true) => {
                format!("Survival: this cell has {neighbors}, and lives on with {needs}.")
            }
            (false, true) => {
                format!("Reproduction: this empty cell has {neighbors}, and is born with {needs}.")
            }
            (false, false) if needed.is_empty() => {
                "Stays empty: under this rule no cell is born.".to_owned()
            }
            (false, false) => {
                format!("Stays empty: it has {neighbors}, and a birth needs {needs}.")
            }
            (true, false) if needed.is_empty() => {
                "Dies: under this rule no cell survives.".to_owned()
            }
            (true, false) => {
                let cause = self.cause_of_death(needed);
                format!("{cause}: this cell has {neighbors}, and needs {needs} to survive.")
            }
        }
    }

    fn outcome(self) -> &'static str {
        match (self.alive, self.lives) {
            (true, true) => "survives",
            (true, false) => "dies",
            (false, true) => "is born",
            (false, false) => "stays empty",
        }
    }

    fn cause_of_death(self, survival: CountSet) -> &'static str {
        if survival.iter().all(|needed| self.count < needed) {
            "Underpopulation"
        } else if survival.iter().all(|needed| self.count > needed) {
            "Overcrowding"
        } else {
            "Dies"
        }
    }
}

/// A set of counts in words: "2 or 3".
fn listed(counts: CountSet) -> String {
    let mut words: Vec<String> = counts.iter().map(|count| count.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() {
        last
    } else {
        format!("{} or {last}", words.join(", "))
    }
}
