//! Two rules that take turns, as in `B3/S1237|B2/S`. The first makes generation 1 from 0.

use super::family::{Family, GollyFault, KernelRecipe, Role, Shade, Surroundings};
use super::grid::Grid;
use super::icons::Icon;
use super::neighborhood::Neighborhood;
use super::{Rule, parse_without_grid};
use crate::geometry::{Point, Turn};

/// At the end of a pair, it is for both.
const HISTORY: &str = "History";

pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let Some((first, second)) = text.split_once('|') else {
        return Ok(None);
    };
    if second.contains('|') {
        return Err("only two rules can take turns".to_owned());
    }
    let mut rules = [parse_without_grid(first)?, parse_without_grid(second)?];
    if rules[1].notation().ends_with(HISTORY) && rules[0].states() == 2 {
        rules[0] = parse_without_grid(&format!("{}{HISTORY}", rules[0].notation()))?;
    }
    let kind = |rule: &Rule| {
        let neighbors = rule.as_long_range().map(|it| it.shape.to_string());
        let family = rule.as_any().type_id();
        (
            family,
            rule.states(),
            rule.neighborhood(),
            rule.range(),
            neighbors,
        )
    };
    if kind(&rules[0]) != kind(&rules[1]) {
        return Err(
            "rules that take turns need the same family, states and neighbourhood".to_owned(),
        );
    }
    if rules.iter().any(|rule| rule.family.has_live_background()) {
        return Err("a rule that takes turns cannot have B0".to_owned());
    }
    if rules
        .iter()
        .any(|rule| rule.rule_file().is_some() || rule.notation().contains('|'))
    {
        return Err("a rule table, or a pair of rules, cannot take turns with another".to_owned());
    }
    Ok(Some(pair(rules)))
}

fn pair(rules: [Rule; 2]) -> Rule {
    let [first, second] = &rules;
    let plain_first = first
        .underlying()
        .filter(|_| first.notation().ends_with(HISTORY));
    let notation = format!("{}|{}", plain_first.as_ref().unwrap_or(first), second);
    match (first.as_long_range(), second.as_long_range()) {
        (Some(first), Some(second)) => Rule::new(first.taking_turns_with(second, notation)),
        _ => Rule::new(Alternating { notation, rules }),
    }
}

struct Alternating {
    notation: String,
    /// For the steps from even and from odd generations. They have the same states.
    rules: [Rule; 2],
}

impl Family for Alternating {
    fn notation(&self) -> &str {
        &self.notation
    }

    fn states(&self) -> u16 {
        self.rules[0].states()
    }

    fn state_name(&self, state: u8) -> &str {
        self.rules[0].state_name(state)
    }

    fn shade(&self, state: u8) -> Shade {
        self.rules[0].shade(state)
    }

    fn icon(&self, state: u8) -> Option<Icon<'_>> {
        self.rules[0].icon(state)
    }

    fn next_state(&self, state: u8, around: Surroundings, generation: u128) -> u8 {
        self.rules[(generation % 2) as usize].next_state(state, around, generation)
    }

    fn role(&self, state: u8) -> Role {
        self.rules[0].role(state)
    }

    fn underlying(&self) -> Option<Rule> {
        Some(pair([
            self.rules[0].underlying()?,
            self.rules[1].underlying()?,
        ]))
    }

    fn neighborhood(&self) -> Neighborhood {
        self.rules[0].neighborhood()
    }

    fn nearest_grid(&self, grid: Grid) -> Grid {
        self.rules[0].family.nearest_grid(grid)
    }

    fn alternates(&self) -> bool {
        true
    }

    fn keeps_future(&self, generations: u128, offset: Point) -> bool {
        generations.is_multiple_of(2) && self.rules[0].keeps_future(generations, offset)
    }

    fn reversed(&self) -> Option<Rule> {
        Some(pair([self.rules[0].reversed()?, self.rules[1].reversed()?]))
    }

    fn is_symmetric(&self, turn: Turn) -> bool {
        self.rules.iter().all(|rule| rule.is_symmetric(turn))
    }

    fn is_symmetric_under(&self, turned: &dyn Fn(Point) -> Point) -> bool {
        self.rules
            .iter()
            .all(|rule| rule.is_symmetric_under(turned))
    }

    fn kernel(&self) -> KernelRecipe {
        match self.rules.each_ref().map(Rule::kernel) {
            [
                KernelRecipe::TwoState { even, .. },
                KernelRecipe::TwoState { odd, .. },
            ] => KernelRecipe::TwoState { even, odd },
            _ => KernelRecipe::CellByCell,
        }
    }

    fn golly_fault(&self) -> Option<GollyFault> {
        Some(GollyFault::LacksRule)
    }
}
