//! What a board settles into, in words and as JSON.

use serde::Serialize;

use super::objects::JsonKind;
use crate::analysis::{Kind, Limit, Outlook, Settling};
use crate::board::{counted, grouped};

impl Settling {
    /// Whether and when it settled, in a sentence or two.
    pub fn headline(&self) -> String {
        match self.census.limit {
            Some(limit) => format!("{} Limit: {limit}.", verdict(self)),
            None => verdict(self),
        }
    }

    /// The headline and a line for each kind, with a line end after each.
    pub fn full_text(&self) -> String {
        format!("{}\n{}", self.headline(), table(&self.census.kinds))
    }

    pub fn json(&self) -> impl Serialize {
        Json::new(self)
    }
}

fn verdict(settling: &Settling) -> String {
    let generation = grouped(settling.generation);
    let cells = counted(settling.population, "cell");
    let active = grouped(settling.census.active.cells);
    let not_settled = format!("Not settled by generation {generation}: {cells}");
    let census_has_emitter = settling.census.emitters().next().is_some();
    match settling.census.outlook {
        Outlook::Settled => format!("Settled at generation {generation}, with {cells}."),
        Outlook::Growing => {
            let from = grouped(settling.growing_from.unwrap_or(settling.generation));
            format!(
                "Growing regularly from generation {from}. Generation {generation} has {cells}."
            )
        }
        Outlook::Active => format!("{not_settled}, {active} of them active."),
        Outlook::Collision => format!("{not_settled}, and a collision is still to come."),
        Outlook::Unknown if census_has_emitter => {
            format!("{not_settled}, and a collision cannot be ruled out.")
        }
        Outlook::Unknown => {
            format!("Whether it has settled by generation {generation} is unknown: {cells}.")
        }
    }
}

/// A line for each kind, with its count, label and apgcode in columns.
fn table(kinds: &[Kind]) -> String {
    let mut count_width = 0;
    let mut label_width = 0;
    for kind in kinds {
        count_width = count_width.max(grouped(kind.count).len());
        label_width = label_width.max(kind.label().chars().count());
    }
    let mut text = String::new();
    for kind in kinds {
        let count = grouped(kind.count);
        let label = kind.label();
        let apgcode = kind.apgcode.as_deref().unwrap_or_default();
        let line = format!("  {count:>count_width$}  {label:<label_width$}  {apgcode}");
        text += line.trim_end();
        text.push('\n');
    }
    text
}

#[derive(Serialize)]
struct Json<'a> {
    settled_at: Option<u128>,
    objects: Vec<JsonKind<'a>>,
    generation: u128,
    population: u64,
    active_cells: u64,
    outlook: Outlook,
    #[serde(skip_serializing_if = "Option::is_none")]
    growing_from: Option<u128>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    limits: &'a [Limit],
}

impl<'a> Json<'a> {
    fn new(settling: &'a Settling) -> Self {
        let census = &settling.census;
        Self {
            settled_at: census.is_settled().then_some(settling.generation),
            objects: JsonKind::list(&census.kinds, settling.board.rule()),
            generation: settling.generation,
            population: settling.population,
            active_cells: census.active.cells,
            outlook: census.outlook,
            growing_from: settling.growing_from,
            limits: census.limit.as_slice(),
        }
    }
}
