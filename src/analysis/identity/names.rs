//! Common names and discoverers, from `assets/object-names.tsv` and from the library.
//!
//! The file's names are Life's. An object keeps its name under any rule in which it does what it
//! does in Life, phase for phase.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::apgcode::{Canonical, shortest_code};
use super::known_patterns::{KnownPattern, known_patterns};
use crate::analysis::pieces::bitmap::Bitmap;
use crate::analysis::pieces::cell::cells_of;
use crate::analysis::pieces::cell_rule::{CellRule, LIFE};
use crate::analysis::pieces::orbit::Orbit;
use crate::board::{Board, Pattern};
use crate::library::{Category, Entry};
use crate::slices::pause_if_due;

const NAMES_FILE: &str = include_str!("../../../assets/object-names.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub name: &'static str,
    pub discoverer: Option<&'static str>,
}

/// "the block", but "Sir Robin".
pub fn with_article(name: &str) -> String {
    if name.starts_with(char::is_lowercase) {
        format!("the {name}")
    } else {
        name.to_owned()
    }
}

static LISTED: LazyLock<HashMap<&str, Name>> = LazyLock::new(|| listed_names().collect());

pub fn listed_name(apgcode: &str) -> Option<&'static str> {
    LISTED.get(apgcode).map(|name| name.name)
}

/// Each code of the file, with its name.
pub fn listed_names() -> impl Iterator<Item = (&'static str, Name)> {
    let rows = NAMES_FILE.lines().filter(|line| !line.starts_with('#'));
    rows.filter_map(|row| {
        let mut fields = row.split('\t');
        let apgcode = fields.next()?;
        let name = fields.next()?;
        let discoverer = fields.next();
        Some((apgcode, Name { name, discoverer }))
    })
}

/// The name of an object or an emitter.
pub async fn name_of_object(canonical: &Canonical<'_>) -> Option<Name> {
    let Canonical { orbit, rule, .. } = *canonical;
    if orbit.walls.is_some() {
        return None;
    }
    if !orbit.products.is_empty() {
        return name_of_emitter(orbit, rule).await;
    }
    let in_library = |rule: &CellRule| {
        orbit
            .phases
            .iter()
            .find_map(|phase| entry_like(phase, rule))
    };
    if rule.is_hexagonal() || !is_the_same_in_life(orbit).await {
        return in_library(rule).map(name_of_entry);
    }

    let in_life = match canonical.apgcode() {
        Some(code) if rule.is_isotropic => code,
        _ => Canonical::new(orbit, &LIFE).await.code,
    };
    let listed = LISTED.get(in_life.as_str()).copied();
    let Some(entry) = in_library(&LIFE) else {
        return match listed {
            Some(name) => Some(name),
            None => name_of_part(orbit).await,
        };
    };
    let mut name = name_of_entry(entry);
    if let Some(listed) = listed {
        // The library's names are titles, and the file knows which need their capital.
        if listed.name.eq_ignore_ascii_case(name.name) {
            name.name = listed.name;
        }
        name.discoverer = name.discoverer.or(listed.discoverer);
    }
    Some(name)
}

/// The name of the library's pattern that the board is, in any place and orientation.
pub fn name_of_board(board: &Board, rule: &CellRule) -> Option<Name> {
    let pattern = rule.without_marks(board.pattern());
    let mut known_patterns = known_patterns().iter();
    if !known_patterns.any(|known| known.population == pattern.count()) {
        return None;
    }
    entry_like(&bitmap_of(&pattern)?, rule).map(name_of_entry)
}

/// The library's circuit parts come with a signal on its way in. This names one that has none.
async fn name_of_part(orbit: &Orbit) -> Option<Name> {
    for known in known_patterns() {
        if known.entry.category == Category::Part
            && known.board.rule().is_life()
            && let Some(resting) = known.resting().await
            && orbit
                .phases
                .iter()
                .any(|phase| is_same_shape(phase, resting, &LIFE))
        {
            return Some(name_of_entry(known.entry));
        }
    }
    None
}

fn name_of_entry(entry: &Entry) -> Name {
    Name {
        name: entry.name,
        discoverer: entry.discoverer,
    }
}

async fn is_the_same_in_life(orbit: &Orbit) -> bool {
    let suits_life = |phase: &Bitmap| phase.is_plain() && !phase.is_odd;
    orbit.phases.iter().all(suits_life) && orbit.is_the_same_under(&LIFE).await
}

/// The library's pattern that has this shape, under a rule like this one.
fn entry_like(shape: &Bitmap, rule: &CellRule) -> Option<&'static Entry> {
    let population = shape.population();
    let is_alike = |known: &&KnownPattern| {
        known.population == population
            && known.rule().is_like(rule)
            && bitmap_of(known.board.pattern()).is_some_and(|own| is_same_shape(&own, shape, rule))
    };
    Some(known_patterns().iter().find(is_alike)?.entry)
}

fn is_same_shape(a: &Bitmap, b: &Bitmap, rule: &CellRule) -> bool {
    a.population() == b.population() && shortest_code(a, rule) == shortest_code(b, rule)
}

fn bitmap_of(pattern: &Pattern) -> Option<Bitmap> {
    let fits = Bitmap::fits(pattern.bounds()?);
    fits.then(|| Bitmap::new(&cells_of(pattern), false))?
}

/// The file's name for it, or else the library's. Only those of the library's guns and puffers are
/// run whose files state the same behaviour.
async fn name_of_emitter(orbit: &Orbit, rule: &CellRule) -> Option<Name> {
    if let Some(&listed) = LISTED.get(Canonical::new(orbit, &LIFE).await.code.as_str())
        && steps_alike(orbit, rule, &LIFE).await
    {
        return Some(listed);
    }
    let period = format!("period {}", orbit.motion.period);
    let behavior = orbit.motion.speed().unwrap_or(period);
    for known in known_patterns() {
        let Entry { category, .. } = known.entry;
        let mut stated = known.entry.behavior.unwrap_or_default().split(", ");
        if matches!(category, Category::Gun | Category::Puffer)
            && stated.any(|stated| stated == behavior)
            && (known.rule().is_like(rule) || steps_alike(orbit, rule, known.rule()).await)
            && known.has_emitter(orbit).await
        {
            return Some(name_of_entry(known.entry));
        }
    }
    None
}

async fn steps_alike(orbit: &Orbit, rule: &CellRule, other: &CellRule) -> bool {
    for phase in &orbit.phases {
        pause_if_due().await;
        if !phase.is_plain() || phase.is_odd || phase.stepped(rule) != phase.stepped(other) {
            return false;
        }
    }
    true
}
