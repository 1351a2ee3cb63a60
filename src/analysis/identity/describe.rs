//! All that can be said of a board taken as one pattern: its name, and its cycle, growth or end.

use std::cmp::Reverse;
use std::fmt;

use super::facts::Facts;
use super::identify::{Cycle, Identity, identify_observed};
use super::names::{Name, name_of_board, with_article};
use crate::analysis::AnalysisError;
use crate::analysis::contents::catalog::{Kind, tally};
use crate::analysis::contents::census::Census;
use crate::analysis::pieces::cell_rule::CellRule;
use crate::analysis::pieces::limits::Limit;
use crate::analysis::pieces::motion::{Class, EmitterClass, Motion, lcm};
use crate::analysis::settling::settle::{Fate, Scope, Settling, find_fate};
use crate::board::{Board, counted, grouped};
use crate::geometry::Point;
use crate::slices::Observer;

/// Most patterns that repeat at all do so within this many generations.
const FIRST_WATCH: u64 = 256;
/// Jumping ahead is much cheaper than watching, so a fate is looked for this many times as far.
const FATE_REACH: u128 = 10;
/// A board of more cells than this is only watched.
const MAX_FATE_CELLS: u64 = 200_000;

#[derive(Clone, Debug)]
pub struct Description {
    /// The generation of the board that is described.
    pub generation: u128,
    pub identity: Identity,
    /// For a board that is not periodic yet, where it settles or starts to grow regularly.
    pub fate: Option<Settling>,
    pub growth: Option<Growth>,
    /// The limits that kept more from being said.
    pub limits: Vec<Limit>,
    /// The name of these very cells in the library, which may differ from what they become.
    own_name: Option<Name>,
}

/// How a board grows whose emitters all keep pace with each other.
#[derive(Clone, Debug)]
pub struct Growth {
    pub class: EmitterClass,
    pub motion: Motion,
    /// What one period leaves, the commonest first.
    pub emits: Vec<Kind>,
}

/// A description in two parts, for the top of a card.
pub struct Heading {
    /// Its name, or else its class.
    pub title: &'static str,
    /// A sentence that does not repeat the title.
    pub summary: String,
}

/// Watches the board for up to `max_period` generations, and looks further for its fate.
pub async fn describe(
    board: &Board,
    max_period: u64,
    observe: Observer<'_>,
) -> Result<Description, AnalysisError> {
    let first_watch = max_period.min(FIRST_WATCH);
    let mut identity = identify_observed(board, first_watch, observe).await?;
    let mut fate = Fate::NotFound(None);
    if may_have_fate(&identity) {
        fate = fate_if_available(board, max_period, observe).await?;
    }
    if identity
        == (Identity::Unknown {
            generations: first_watch,
        })
        && max_period > first_watch
    {
        identity = match &fate {
            Fate::Found(fate) if never_repeats(fate) => Identity::Unknown {
                generations: max_period,
            },
            _ => identify_observed(board, max_period, observe).await?,
        };
    }
    let mut limits = Vec::new();
    match &identity {
        Identity::Unknown { generations } if *generations < max_period => limits.push(Limit::Watch),
        Identity::Periodic(cycle) if cycle.is_too_large_for_code => limits.push(Limit::Phases),
        _ => {}
    }
    let fate = match fate {
        _ if !may_have_fate(&identity) => None,
        Fate::Found(settling) => Some(*settling),
        Fate::NotFound(limit) => {
            limits.extend(limit);
            None
        }
    };
    Ok(Description {
        generation: board.generation(),
        identity,
        growth: fate.as_ref().and_then(|fate| Growth::new(&fate.census)),
        fate,
        limits,
        own_name: name_of_board(board, &CellRule::new(board.rule())),
    })
}

/// Whether the board may yet settle or grow regularly, and leave something.
fn may_have_fate(identity: &Identity) -> bool {
    match identity {
        Identity::Periodic(cycle) => cycle.begins.is_some(),
        Identity::Unknown { .. } => true,
        Identity::Empty | Identity::DiesOut { .. } => false,
    }
}

/// There is none under a rule or on a grid that has no census.
async fn fate_if_available(
    board: &Board,
    max_period: u64,
    observe: Observer<'_>,
) -> Result<Fate, AnalysisError> {
    let too_large = Fate::NotFound(Some(Limit::FateCells(MAX_FATE_CELLS)));
    if CellRule::new(board.rule())
        .acting_cells(board.pattern())
        .count()
        > MAX_FATE_CELLS
    {
        return Ok(too_large);
    }
    let scope = Scope {
        generations: FATE_REACH * u128::from(max_period),
        max_period,
        max_cells: MAX_FATE_CELLS,
    };
    match find_fate(board, scope, observe).await {
        Err(AnalysisError::Inseparable { .. } | AnalysisError::Grid(_)) => Ok(Fate::NotFound(None)),
        Err(AnalysisError::TooLarge) => Ok(too_large),
        found => found,
    }
}

/// Whether the board grows for ever, or its objects fly apart for ever.
fn never_repeats(fate: &Settling) -> bool {
    let census = &fate.census;
    let mut velocities = census
        .objects
        .iter()
        .map(|object| census.motion_of(object).velocity());
    let first = velocities.next();
    let flies_apart = velocities.any(|velocity| Some(velocity) != first);
    census.is_growing() || (flies_apart && !fate.board.rule().grid().is_bounded())
}

impl Growth {
    fn new(census: &Census) -> Option<Self> {
        let velocity = census.motion_of(census.emitters().next()?).velocity();
        let mut period = 1;
        for emitter in census.emitters() {
            let motion = census.motion_of(emitter);
            if motion.velocity() != velocity {
                return None;
            }
            period = u32::try_from(lcm(period.into(), motion.period.into())).ok()?;
        }
        let period = u64::from(period);

        let mut emits: Vec<Kind> = Vec::new();
        for emitter in census.emitters() {
            let kind = &census.kinds[emitter.kind];
            for product in &kind.emits {
                let count = product.count.checked_mul((period / kind.period) as usize)?;
                match emits.iter_mut().find(|known| known.is_same_as(product)) {
                    Some(known) => known.count = known.count.checked_add(count)?,
                    None => emits.push(product.with_count(count)),
                }
            }
        }
        emits.sort_by_key(|kind| Reverse(kind.count));
        let motion = Motion {
            period,
            displacement: velocity.after((period / velocity.period).into()),
        };
        Some(Self {
            class: EmitterClass::new(motion, emits.iter().map(Kind::motion)),
            motion,
            emits,
        })
    }
}

impl Description {
    pub fn cycle(&self) -> Option<&Cycle> {
        match &self.identity {
            Identity::Periodic(cycle) => Some(cycle),
            _ => None,
        }
    }

    pub fn name(&self) -> Option<&'static str> {
        Some(self.name_and_discoverer()?.name)
    }

    pub fn discoverer(&self) -> Option<&'static str> {
        self.name_and_discoverer()?.discoverer
    }

    /// The generations until it settles, if it has not yet and then leaves something.
    pub fn lifespan(&self) -> Option<u128> {
        let fate = self.fate.as_ref().filter(|fate| fate.census.is_settled())?;
        Some(fate.generation - self.generation).filter(|&lifespan| lifespan > 0)
    }

    /// The labels and values of the facts that its sentence leaves out.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let mut rows = Vec::new();
        let motion = match (self.cycle(), &self.growth) {
            (Some(cycle), _) => Some(cycle.motion),
            (None, growth) => growth.as_ref().map(|growth| growth.motion),
        };
        if let Some(motion) = motion.filter(|motion| motion.class() == Class::Spaceship) {
            let Point { x, y } = motion.displacement;
            rows.push(("Displacement", format!("({x}, {y})")));
        }
        if let Some(cycle) = self.cycle() {
            let apgcode = cycle.apgcode.as_deref().unwrap_or("not available");
            rows.push(("apgcode", apgcode.to_owned()));
        }
        if let Some(discoverer) = self.discoverer() {
            rows.push(("Found by", discoverer.to_owned()));
        }
        if let Some(growth) = &self.growth {
            rows.push(("Each period", tally(&growth.emits)));
        }
        if let Some(fate) = &self.fate {
            if let Some(generation) = fate.growing_from {
                rows.push((
                    "Regular from",
                    format!("generation {}", grouped(generation)),
                ));
            }
            let objects = tally(&fate.census.kinds);
            if let Some(lifespan) = self.lifespan() {
                rows.push(("Lifespan", counted(lifespan, "generation")));
                rows.extend((fate.population > 0).then_some(("Leaves", objects)));
            } else if fate.census.is_settled() {
                rows.push(("Made of", objects));
            }
        }
        if let Some(cycle) = self.cycle() {
            rows.extend(rows_of(&cycle.facts, cycle.motion.class()));
        }
        rows.extend(self.limits.iter().map(|limit| ("Limit", limit.to_string())));
        rows
    }

    /// The sentence, and a line for each of the rows.
    pub fn full_text(&self) -> String {
        let mut text = format!("{self}\n");
        for (label, value) in self.rows() {
            text += &format!("{label:<14}{value}\n");
        }
        text
    }

    pub fn heading(&self) -> Heading {
        let (class, behavior) = match (self.cycle(), self.only_emitter()) {
            (Some(cycle), _) if cycle.begins.is_none() => {
                (cycle.motion.class().noun(), cycle.behavior())
            }
            (None, Some(emitter)) => (emitter.noun(), emitter.behavior()),
            _ => {
                return Heading {
                    title: self.own_name.map_or("pattern", |own| own.name),
                    summary: self.sentence(),
                };
            }
        };
        match self.name() {
            Some(title) => Heading {
                title,
                summary: format!("A {behavior}."),
            },
            None => Heading {
                title: class,
                summary: format!("A {behavior}, with no name that Petri knows."),
            },
        }
    }

    /// What it is or becomes, as a sentence that may name that.
    fn sentence(&self) -> String {
        let (Identity::Unknown { .. }, Some(fate)) = (&self.identity, &self.fate) else {
            return self.identity.to_string();
        };
        if let Some(emitter) = self.only_emitter() {
            return match emitter.name {
                Some(name) => format!("A {}: {}.", emitter.behavior(), with_article(name)),
                None => format!("A {}.", emitter.behavior()),
            };
        }
        let generation = grouped(fate.generation);
        if fate.census.is_growing() {
            let mut emitters = fate.census.kinds.clone();
            emitters.retain(|kind| !kind.emits.is_empty());
            format!("Grows regularly, by {}.", tally(&emitters))
        } else if self.lifespan().is_none() {
            "Separate objects, which never disturb each other.".to_owned()
        } else if fate.population == 0 {
            format!("Dies out at generation {generation}.")
        } else {
            let cells = counted(fate.population, "cell");
            format!("Settles at generation {generation}, with {cells}.")
        }
    }

    /// The emitter of a growing board that has just one.
    fn only_emitter(&self) -> Option<&Kind> {
        let kinds = &self.fate.as_ref()?.census.kinds;
        let mut emitters = kinds.iter().filter(|kind| !kind.emits.is_empty());
        let first = emitters.next()?;
        (first.count == 1 && emitters.next().is_none()).then_some(first)
    }

    /// The name of what it is or becomes.
    fn later_name(&self) -> Option<Name> {
        let (name, discoverer) = match (self.cycle(), self.only_emitter()) {
            (Some(cycle), _) => (cycle.name?, cycle.discoverer),
            (None, Some(emitter)) => (emitter.name?, emitter.discoverer),
            (None, None) => return None,
        };
        Some(Name { name, discoverer })
    }

    /// The name of these very cells, if the sentence does not give it.
    fn other_name(&self) -> Option<Name> {
        let own = self.own_name?;
        let later = self.later_name();
        let is_same = later.is_some_and(|later| later.name.eq_ignore_ascii_case(own.name));
        (!is_same).then_some(own)
    }

    fn name_and_discoverer(&self) -> Option<Name> {
        self.other_name().or(self.later_name())
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Name { name, .. }) = self.other_name() {
            write!(f, "{name}. ")?;
        }
        f.write_str(&self.sentence())
    }
}

fn rows_of(facts: &Facts, class: Class) -> Vec<(&'static str, String)> {
    let mut population = grouped(facts.min_population);
    if facts.max_population > facts.min_population {
        population += &format!(" to {}", grouped(facts.max_population));
    }
    let bounding_box = format!("{} × {}", grouped(facts.width), grouped(facts.height));
    let mut rows = vec![("Population", population), ("Bounding box", bounding_box)];
    if class != Class::StillLife {
        rows.push(("Heat", format!("{:.2}", facts.heat)));
        rows.extend(
            facts
                .volatility
                .map(|share| ("Volatility", format!("{share:.2}"))),
        );
        rows.extend(facts.modulus.map(|modulus| ("Mod", grouped(modulus))));
    }
    if let Some(rules) = &facts.rules {
        rows.push(("Least rule", rules.min.to_string()));
        rows.push(("Greatest rule", rules.max.to_string()));
    }
    rows
}
