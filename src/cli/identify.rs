//! `petri identify`: what a pattern is, taken as a whole.

use clap::Args;
use serde::Serialize;

use super::batch::{Report, Sources};
use crate::analysis::{Class, DEFAULT_MAX_PERIOD, Identity, identify_observed};
use crate::board::parse_count;
use crate::geometry::Point;

const EXAMPLES: &str = "\
Examples:
  petri identify --pattern copperhead
  petri identify mystery.rle --max-period 1e5 --json
  echo 'bo$2bo$3o!' | petri identify -";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Identify {
    #[command(flatten)]
    sources: Sources,
    /// How many generations to watch for a repeat
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_PERIOD.into(), value_parser = parse_count)]
    max_period: u128,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Identify {
    pub fn execute(self) -> anyhow::Result<()> {
        let max_period = u64::try_from(self.max_period).unwrap_or(u64::MAX);
        self.sources.report(self.json, |board, stop, observe| {
            Ok(identify_observed(board, max_period, stop, observe)?)
        })
    }
}

impl Report for Identity {
    fn text(&self) -> String {
        summary(self)
    }

    fn line(&self) -> String {
        self.to_string()
    }

    fn json(&self) -> impl Serialize {
        Json::new(self)
    }
}

fn summary(identity: &Identity) -> String {
    let mut text = format!("{identity}\n");
    if let Identity::Periodic(cycle) = identity {
        if cycle.motion.class() == Class::Spaceship {
            let Point { x, y } = cycle.motion.displacement;
            text += &format!("Displacement  ({x}, {y})\n");
        }
        let apgcode = cycle.apgcode.as_deref().unwrap_or("not available");
        text += &format!("apgcode       {apgcode}\n");
    }
    text
}

#[derive(Default, Serialize)]
struct Json<'a> {
    kind: &'static str,
    period: Option<u64>,
    displacement: Option<[i128; 2]>,
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    periodic_from: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dies_at: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    searched: Option<u64>,
}

impl<'a> Json<'a> {
    fn new(identity: &'a Identity) -> Self {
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
                displacement: Some([cycle.motion.displacement.x, cycle.motion.displacement.y]),
                apgcode: cycle.apgcode.as_deref(),
                name: cycle.name,
                periodic_from: cycle.begins,
                ..Self::default()
            },
        }
    }
}
