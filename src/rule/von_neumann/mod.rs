//! Von Neumann's 29-state rule, and Nobili's and Hutton's variants with 32.
//!
//! Signals travel along *arrows*. Ordinary and special arrows destroy each other, and either builds
//! in the empty cell before it, which is *sensitised* until enough bits have told it what to become.
//! A *confluent* cell joins, delays and splits signals.

mod cell;
mod steps;

use std::sync::{Arc, LazyLock};

use self::cell::{Arrow, Cell, EAST, NORTH, WEST};
use super::Rule;
use super::family::{Family, KernelRecipe, Role, Shade, Surroundings};
use super::icons::Icon;
use super::neighborhood::Neighborhood;
use super::table::lookup::{Lookup, Source};

/// Each with its name and its older name.
static RULES: [([&str; 2], LazyLock<Rule>); 3] = [
    (
        ["JvN29", "JvN-29"],
        LazyLock::new(|| new("JvN29", 29, steps::von_neumann)),
    ),
    (
        ["Nobili32", "JvN-32"],
        LazyLock::new(|| new("Nobili32", 32, steps::nobili)),
    ),
    (
        ["Hutton32", "modJvN-32"],
        LazyLock::new(|| new("Hutton32", 32, steps::hutton)),
    ),
];

#[rustfmt::skip]
const STATE_NAMES: [&str; 32] = [
    "empty",
    "sensitised", "sensitised 0", "sensitised 1", "sensitised 00",
    "sensitised 01", "sensitised 10", "sensitised 11", "sensitised 000",
    "east", "north", "west", "south",
    "east, excited", "north, excited", "west, excited", "south, excited",
    "special east", "special north", "special west", "special south",
    "special east, excited", "special north, excited", "special west, excited", "special south, excited",
    "confluent", "confluent, about to fire", "confluent, firing", "confluent, firing twice",
    "crossing, firing across", "crossing, firing up and down", "crossing, firing all ways",
];

pub(super) fn parse(text: &str) -> Result<Option<Rule>, String> {
    let is_typed = |name: &&str| name.eq_ignore_ascii_case(text);
    let found = RULES.iter().find(|(names, _)| names.iter().any(is_typed));
    Ok(found.map(|(_, rule)| Rule::clone(rule)))
}

fn new(name: &'static str, states: u16, next_state: fn(u8, [u8; 8]) -> u8) -> Rule {
    let lookup = Arc::new(Lookup::new(Source::Function { states, next_state }));
    Rule::new(VonNeumann { name, lookup })
}

struct VonNeumann {
    name: &'static str,
    lookup: Arc<Lookup>,
}

impl Family for VonNeumann {
    fn notation(&self) -> &str {
        self.name
    }

    fn states(&self) -> u16 {
        self.lookup.states()
    }

    fn state_name(&self, state: u8) -> &str {
        STATE_NAMES[usize::from(state % 32)]
    }

    /// The hues are those that Golly has made familiar.
    fn shade(&self, state: u8) -> Shade {
        Shade::Hue(match state {
            0..=8 => 7 * u16::from(state),
            9..=12 => 222,
            13..=16 => 120,
            17..=20 => 350,
            21..=24 => 285,
            25 => 150,
            26 => 30,
            27 => 60,
            _ => 180,
        })
    }

    fn icon(&self, state: u8) -> Option<Icon<'_>> {
        Some(Icon::Shape { covers, state })
    }

    fn next_state(&self, state: u8, around: Surroundings, _generation: u128) -> u8 {
        self.lookup.next_state(state, around.states)
    }

    fn role(&self, state: u8) -> Role {
        if state == 0 { Role::Empty } else { Role::Alive }
    }

    fn neighborhood(&self) -> Neighborhood {
        Neighborhood::VonNeumann
    }

    fn kernel(&self) -> KernelRecipe {
        KernelRecipe::Table(self.lookup.clone())
    }
}

/// An arrow, a disc for a sensitised cell, a diamond for a confluent one, and bars for a crossing.
fn covers(state: u8, x: f32, y: f32) -> bool {
    let Some(Arrow { direction, .. }) = Arrow::of(state) else {
        return match state {
            0..=8 => x.hypot(y) <= 0.8,
            Cell::CROSSING_ACROSS => y.abs() <= 0.5 || x.abs() <= 0.15,
            Cell::CROSSING_UP_AND_DOWN => x.abs() <= 0.5 || y.abs() <= 0.15,
            Cell::CROSSING_ALL_WAYS => x.abs().min(y.abs()) <= 0.5,
            _ => x.abs() + y.abs() <= 1.0,
        };
    };
    let (ahead, aside) = match direction {
        EAST => (x, y),
        NORTH => (-y, x),
        WEST => (-x, y),
        _ => (y, x),
    };
    if ahead < -0.05 {
        aside.abs() <= 0.22
    } else {
        aside.abs() <= 0.9 - ahead
    }
}
