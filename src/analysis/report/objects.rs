//! Kinds of object, as JSON.

use serde::Serialize;

use crate::analysis::{EmitterClass, Kind};
use crate::board::{Board, Pattern};
use crate::rule::Rule;

#[derive(Serialize)]
pub struct JsonKind<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: usize,
    /// Only where no apgcode is enough to tell the cells.
    #[serde(flatten)]
    details: Option<Details<'a>>,
}

#[derive(Serialize)]
struct Details<'a> {
    period: u64,
    displacement: [i128; 2],
    population: u64,
    cells: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<EmitterClass>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    emits: Vec<JsonKind<'a>>,
}

impl<'a> JsonKind<'a> {
    pub fn list(kinds: &'a [Kind], rule: &Rule) -> Vec<Self> {
        kinds.iter().map(|kind| Self::new(kind, rule)).collect()
    }

    fn new(kind: &'a Kind, rule: &Rule) -> Self {
        let details = needs_cells(kind.apgcode.as_deref(), rule).then(|| Details {
            period: kind.period,
            displacement: [kind.displacement.x, kind.displacement.y],
            population: kind.shape.count(),
            cells: rle_of(&kind.shape, rule),
            kind: kind.emitter_class(),
            emits: Self::list(&kind.emits, rule),
        });
        Self {
            apgcode: kind.apgcode.as_deref(),
            name: kind.name,
            count: kind.count,
            details,
        }
    }
}

/// An apgcode cannot be read without its table, if the rule has one.
pub fn needs_cells(apgcode: Option<&str>, rule: &Rule) -> bool {
    apgcode.is_none() || rule.rule_file().is_some()
}

/// The cells as the body of an RLE file on one line, unless they are too many to write.
pub fn rle_of(pattern: &Pattern, rule: &Rule) -> Option<String> {
    let board = Board::new(pattern.clone(), rule.on_plane(), 0).ok()?;
    let text = board.to_rle().ok()?;
    let is_before_body = |line: &&str| line.starts_with('#') || line.starts_with("x =");
    let body: String = text.lines().skip_while(is_before_body).collect();
    // The body starts at the origin. An empty row above it keeps triangles the right way up.
    let corner = pattern.bounds()?.corner();
    let margin = if rule.keeps_future(0, corner) {
        ""
    } else {
        "$"
    };
    Some(format!("{margin}{}", &body[..=body.find('!')?]))
}
