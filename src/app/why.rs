//! The "Why?" view: each visible cell's fate, read from the entities' own components.

use bevy::prelude::*;

use super::camera::{CameraSystems, Viewport};
use super::simulation::Simulation;
use super::{AppSystems, Workbench};
use crate::board::counted;
use crate::cells::{self, Alive, GridPosition, Neighbors, Pending};
use crate::geometry::Point;
use crate::rule::{CountSet, Counts, Rule};

/// From this zoom on, a digit fits in a cell.
pub const LEGIBLE_ZOOM: f64 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Why>().add_systems(
        Update,
        read_fates.after(CameraSystems).in_set(AppSystems::Present),
    );
}

/// How much of the next generation has been worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Count,
    #[default]
    Decide,
    /// The last generation has just been committed, and nothing of the next is shown.
    Commit,
}

#[derive(Resource, Default)]
pub struct Why {
    pub on: bool,
    pub phase: Phase,
    pub fates: Vec<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub point: Point,
    pub alive: bool,
    /// The live neighbours that count under the rule.
    pub count: u32,
    pub lives: bool,
}

impl Why {
    pub fn supports(rule: &Rule) -> bool {
        rule.as_two_state()
            .is_some_and(|rule| !rule.table().has_b0())
    }
}

impl Fate {
    /// The reason, in the rule's own terms.
    pub fn explain(self, rule: &Rule) -> String {
        let neighbors = counted(self.count, "live neighbour");
        let counts = rule
            .as_two_state()
            .and_then(|two_state| two_state.table().counts(rule.neighborhood()));
        let Some(Counts { birth, survival }) = counts else {
            let fate = [["stays empty", "is born"], ["dies", "survives"]][usize::from(self.alive)]
                [usize::from(self.lives)];
            return format!(
                "With its {neighbors} in this arrangement, the cell {fate} under {}.",
                rule.notation()
            );
        };
        let needs = listed(if self.alive { survival } else { birth });
        match (self.alive, self.lives) {
            (true, true) => {
                format!("Survival: this cell has {neighbors}, and lives on with {needs}.")
            }
            (false, true) => {
                format!("Reproduction: this empty cell has {neighbors}, and is born with {needs}.")
            }
            (false, false) if birth.is_empty() => {
                "Stays empty: under this rule no cell is born.".to_owned()
            }
            (false, false) => {
                format!("Stays empty: it has {neighbors}, and a birth needs {needs}.")
            }
            (true, false) if survival.is_empty() => {
                "Dies: under this rule no cell survives.".to_owned()
            }
            (true, false) => {
                let cause = match self.count {
                    count if survival.iter().all(|needed| count < needed) => "Underpopulation",
                    count if survival.iter().all(|needed| count > needed) => "Overcrowding",
                    _ => "Dies",
                };
                format!("{cause}: this cell has {neighbors}, and needs {needs} to survive.")
            }
        }
    }
}

/// A set of counts in words: "2 or 3".
fn listed(counts: CountSet) -> String {
    let counts: Vec<String> = counts.iter().map(|count| count.to_string()).collect();
    match counts.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => counts.concat(),
    }
}

fn read_fates(world: &mut World) {
    let (viewport, board) = (
        world.resource::<Viewport>(),
        world.resource::<Workbench>().board(),
    );
    let (visible, neighborhood) = (
        viewport.view.visible(viewport.size),
        board.rule().neighborhood(),
    );
    let is_shown = world.resource::<Why>().on
        && Why::supports(board.rule())
        && viewport.view.zoom >= LEGIBLE_ZOOM
        && world.resource::<Simulation>().cells_show(board);
    let mut fates = Vec::new();
    if is_shown {
        cells::preview(world);
        let mut cells = world.query::<(&GridPosition, &Alive, &Neighbors, &Pending)>();
        for (position, alive, neighbors, pending) in
            cells.iter(world).filter(|cell| visible.contains(**cell.0))
        {
            fates.push(Fate {
                point: **position,
                alive: **alive,
                count: neighborhood.count(neighbors.0),
                lives: pending.0 == 1,
            });
        }
    }
    world.resource_mut::<Why>().fates = fates;
}
