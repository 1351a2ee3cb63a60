//! What a pattern is, as JSON.

use serde::Serialize;

use super::objects::{JsonKind, needs_cells, rle_of};
use crate::analysis::{Class, Cycle, Description, EmitterClass, Identity, Limit, Motion};
use crate::rule::Rule;

impl Description {
    /// `rule` is that of the board which is described.
    pub fn json<'a>(&'a self, rule: &Rule) -> impl Serialize + use<'a> {
        Json::new(self, rule)
    }
}

#[derive(Default, Serialize)]
struct Json<'a> {
    kind: &'static str,
    period: Option<u64>,
    displacement: Option<[i128; 2]>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discoverer: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    periodic_from: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dies_at: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    searched: Option<u64>,
    #[serde(flatten)]
    facts: Option<JsonFacts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growth: Option<JsonGrowth<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    growing_from: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lifespan: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Vec<JsonKind<'a>>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    limits: &'a [Limit],
}

#[derive(Serialize)]
struct JsonFacts {
    heat: f64,
    volatility: Option<f64>,
    population: JsonPopulation,
    bounding_box: JsonBox,
    #[serde(rename = "mod")]
    modulus: Option<u64>,
    min_rule: Option<String>,
    max_rule: Option<String>,
    /// Only where no apgcode is enough to tell the cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<String>,
}

#[derive(Serialize)]
struct JsonPopulation {
    min: u64,
    max: u64,
}

#[derive(Serialize)]
struct JsonBox {
    width: i128,
    height: i128,
}

#[derive(Serialize)]
struct JsonGrowth<'a> {
    kind: EmitterClass,
    period: u64,
    displacement: [i128; 2],
    emits: Vec<JsonKind<'a>>,
}

impl<'a> Json<'a> {
    fn new(description: &'a Description, rule: &Rule) -> Self {
        let mut json = Self::of_identity(&description.identity, rule);
        json.name = description.name();
        json.discoverer = description.discoverer();
        json.limits = &description.limits;
        json.lifespan = description.lifespan();
        if let Some(fate) = &description.fate {
            json.growing_from = fate.growing_from;
            json.objects = Some(JsonKind::list(&fate.census.kinds, rule));
        }
        json.growth = description.growth.as_ref().map(|growth| JsonGrowth {
            kind: growth.class,
            period: growth.motion.period,
            displacement: displacement_of(growth.motion),
            emits: JsonKind::list(&growth.emits, rule),
        });
        json
    }

    fn of_identity(identity: &'a Identity, rule: &Rule) -> Self {
        match *identity {
            Identity::Empty => Self {
                kind: "empty",
                ..Self::default()
            },
            Identity::DiesOut { generation } => Self {
                kind: "dies_out",
                dies_at: Some(generation),
                ..Self::default()
            },
            Identity::Unknown { generations } => Self {
                kind: "unknown",
                searched: Some(generations),
                ..Self::default()
            },
            Identity::Periodic(ref cycle) => Self {
                kind: match cycle.motion.class() {
                    Class::StillLife => "still_life",
                    Class::Oscillator => "oscillator",
                    Class::Spaceship => "spaceship",
                },
                period: Some(cycle.motion.period),
                displacement: Some(displacement_of(cycle.motion)),
                apgcode: cycle.apgcode.as_deref(),
                periodic_from: cycle.begins,
                facts: Some(JsonFacts::new(cycle, rule)),
                ..Self::default()
            },
        }
    }
}

impl JsonFacts {
    fn new(cycle: &Cycle, rule: &Rule) -> Self {
        let facts = &cycle.facts;
        let rules = facts.rules.as_ref();
        Self {
            heat: facts.heat,
            volatility: facts.volatility,
            population: JsonPopulation {
                min: facts.min_population,
                max: facts.max_population,
            },
            bounding_box: JsonBox {
                width: facts.width,
                height: facts.height,
            },
            modulus: facts.modulus,
            min_rule: rules.map(|rules| rules.min.to_string()),
            max_rule: rules.map(|rules| rules.max.to_string()),
            cells: needs_cells(cycle.apgcode.as_deref(), rule)
                .then(|| rle_of(&cycle.cells, rule))
                .flatten(),
        }
    }
}

fn displacement_of(motion: Motion) -> [i128; 2] {
    [motion.displacement.x, motion.displacement.y]
}
