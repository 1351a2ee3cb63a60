//! Findings as JSON, which is both what `--json` prints and what is saved.
//!
//! This is a stored format: a field may be added, but any other change needs a new version. Results
//! are written in the lowest version that can hold them.
//!
//! In version 1, a hexagonal rule has the soups of the square lattice. In version 2 it has
//! Catagolue's, and a rule table has its text.

use std::io::Read as _;
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::findings::{Find, Findings, Unsettled};
use super::series::Series;
use super::soup_set::SoupSet;
use crate::analysis::Motion;
use crate::board::{SymmetryGroup, grouped};
use crate::disk;
use crate::formats::{self, FileError, ReadError, RuleSources, printable};
use crate::geometry::Point;
use crate::lattice::Lattice;
use crate::rule::Rule;

const FORMAT: &str = "petri-search";
const NEWEST_VERSION: u32 = 2;
/// The name of the format stands this near the start of a file.
const HEAD_BYTES: u64 = 256;
/// Keeps sums far from overflow. At a million objects a second it takes millennia.
const MAX_COUNT: u64 = 1 << 56;

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Report {
    format: String,
    version: u32,
    rule: String,
    symmetry: SymmetryGroup,
    root: String,
    soups: u64,
    ranges: Vec<SoupRange>,
    gaps: Vec<SoupRange>,
    objects: Vec<Object>,
    unsettled: Vec<UnsettledSoup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
}

/// In the words of the options that would search it.
#[derive(Serialize, Deserialize)]
struct SoupRange {
    first: u64,
    soups: u64,
}

#[derive(Serialize, Deserialize)]
struct Object {
    apgcode: String,
    name: Option<String>,
    count: u64,
    samples: Vec<u64>,
    period: u64,
    displacement: [i64; 2],
    population: u64,
}

#[derive(Serialize, Deserialize)]
struct UnsettledSoup {
    index: u64,
    reason: String,
    explodes: bool,
}

#[derive(Debug, thiserror::Error)]
enum BadResults {
    #[error("this is not the result of a soup search")]
    OtherFile,
    #[error("a newer Petri wrote these results, in version {0} of their format")]
    Newer(u32),
    #[error("these results are damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    UnknownRule(#[from] ReadError),
}

fn damaged(cause: impl ToString) -> BadResults {
    BadResults::Damaged(printable(&cause.to_string()))
}

/// As the JSON that `petri search` writes.
impl Serialize for Findings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Report::new(self).serialize(serializer)
    }
}

impl Findings {
    /// Saves them as the JSON that `petri search` writes. The file is replaced whole.
    ///
    /// ```
    /// # use petri_life::{Findings, Rule, Series};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("night.json");
    /// Series::new(Rule::default()).search(0..10)?.save(&path)?;
    /// assert_eq!(Findings::open(&path)?.soups_run(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be written. An existing one is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let written = disk::write_atomically(path, |out| {
            serde_json::to_writer(&mut *out, &Report::new(self))?;
            out.write_all(b"\n")
        });
        written.map_err(|error| FileError::new(path, error))
    }

    /// Reads what [`Self::save`], `petri search` or the window saved.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or does not hold the sound results of a search.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let text = formats::read_text(path)?;
        parse(&text, path).map_err(|error| FileError::new(path, error))
    }
}

/// Whether the file starts as results do. They are full of apgcodes, and would pass for a pattern.
pub fn is_results_file(path: &Path) -> bool {
    // A pipe cannot be read twice.
    if !disk::is_file(path) {
        return false;
    }
    let mut head = Vec::new();
    let read = disk::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    // UTF-16 has a zero beside each letter.
    head.retain(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    read.is_ok() && String::from_utf8_lossy(&head).contains(&format!(r#""format":"{FORMAT}""#))
}

fn parse(text: &str, path: &Path) -> Result<Findings, BadResults> {
    if !text.trim_ascii_start().starts_with('{') {
        return Err(BadResults::OtherFile);
    }
    let header: Header = serde_json::from_str(text).map_err(damaged)?;
    if header.format.as_deref() != Some(FORMAT) {
        return Err(BadResults::OtherFile);
    }
    if let Some(version) = header.version.filter(|&version| version > NEWEST_VERSION) {
        return Err(BadResults::Newer(version));
    }
    let report: Report = serde_json::from_str(text).map_err(damaged)?;
    report.into_findings(path)
}

impl Report {
    fn new(findings: &Findings) -> Self {
        let mut unsettled = Vec::new();
        for (fate, indices) in &findings.unsettled {
            unsettled.extend(indices.iter().map(|&index| UnsettledSoup {
                index,
                reason: fate.reason.clone(),
                explodes: fate.explodes,
            }));
        }
        unsettled.sort_by_key(|soup| soup.index);
        let mut objects = Vec::new();
        for (apgcode, find) in findings.ranking() {
            objects.push(Object::new(apgcode, find));
        }
        let rule = &findings.series.rule;
        let fits_version_1 = !is_hexagonal(rule) && rule.rule_file().is_none();
        Self {
            format: FORMAT.to_owned(),
            version: if fits_version_1 { 1 } else { 2 },
            rule: rule.to_string(),
            rule_file: rule.rule_file().map(str::to_owned),
            symmetry: findings.series.symmetry,
            root: findings.series.root.clone(),
            soups: findings.soups.len(),
            ranges: findings.soups.runs().iter().map(SoupRange::new).collect(),
            gaps: findings.gaps().runs().iter().map(SoupRange::new).collect(),
            objects,
            unsettled,
        }
    }

    fn series(&self, path: &Path) -> Result<Series, BadResults> {
        let rule = match &self.rule_file {
            Some(text) => Rule::from_rule_file(text).map_err(damaged)?,
            // Version 1 has only the name of a table.
            None => RuleSources::on_disk(Some(path)).find(&self.rule)?,
        };
        let mut symmetry = self.symmetry;
        symmetry.check(&rule).map_err(damaged)?;
        if self.version == 1 && is_hexagonal(&rule) {
            symmetry = symmetry.kept_square();
        }
        Ok(Series {
            rule,
            symmetry,
            root: self.root.clone(),
        })
    }

    fn into_findings(self, path: &Path) -> Result<Findings, BadResults> {
        let mut findings = Findings::new(self.series(path)?);
        findings.soups = set_of(&self.ranges)?;
        findings.planned = set_of(&self.gaps)?;
        if findings.soups.len() != self.soups {
            let (stated, held) = (grouped(self.soups), grouped(findings.soups.len()));
            return Err(damaged(format!(
                "they say {stated} soups, but their ranges hold {held}"
            )));
        }
        for object in self.objects {
            let apgcode = object.apgcode.clone();
            let find = object.into_find(&findings.soups)?;
            if findings.objects.insert(apgcode.clone(), find).is_some() {
                return Err(damaged(format!("{apgcode} is listed twice")));
            }
        }
        let indices: Vec<u64> = self.unsettled.iter().map(|soup| soup.index).collect();
        check_indices(&indices, &findings.soups, "the unsettled soups")?;
        for soup in self.unsettled {
            let fate = Unsettled {
                reason: printable(&soup.reason),
                explodes: soup.explodes,
            };
            findings.unsettled.entry(fate).or_default().push(soup.index);
        }
        Ok(findings)
    }
}

fn is_hexagonal(rule: &Rule) -> bool {
    rule.lattice() == Lattice::Hexagonal
}

impl SoupRange {
    fn new(run: &Range<u64>) -> Self {
        Self {
            first: run.start,
            soups: run.end - run.start,
        }
    }
}

fn set_of(runs: &[SoupRange]) -> Result<SoupSet, BadResults> {
    let mut set = SoupSet::default();
    for run in runs {
        if run.first < set.span().end {
            return Err(damaged("their ranges overlap or are out of order"));
        }
        let end = run.first.checked_add(run.soups);
        set.insert(run.first..end.ok_or_else(|| damaged("a range is too long"))?);
    }
    Ok(set)
}

fn check_indices(indices: &[u64], soups: &SoupSet, what: &str) -> Result<(), BadResults> {
    if !indices.is_sorted_by(|earlier, later| earlier < later) {
        return Err(damaged(format!("{what} are repeated or out of order")));
    }
    match indices.iter().find(|&&index| !soups.contains(index)) {
        Some(index) => Err(damaged(format!(
            "{what} include {index}, which was not run"
        ))),
        None => Ok(()),
    }
}

impl Object {
    fn new(apgcode: &str, find: &Find) -> Self {
        let Point { x, y } = find.motion.displacement;
        Self {
            apgcode: apgcode.to_owned(),
            name: find.name.clone(),
            count: find.count,
            samples: find.samples.clone(),
            period: find.motion.period,
            displacement: [x as i64, y as i64],
            population: find.population,
        }
    }

    fn into_find(mut self, soups: &SoupSet) -> Result<Find, BadResults> {
        let apgcode = self.apgcode.as_str();
        if formats::apgcode_in(apgcode) != Some(apgcode) {
            return Err(damaged(format!("{apgcode:?} is not an apgcode")));
        }
        check_indices(&self.samples, soups, &format!("the samples of {apgcode}"))?;
        let least = self.samples.len() as u64;
        if least == 0 || !(least..=MAX_COUNT).contains(&self.count) {
            return Err(damaged(format!(
                "the count of {apgcode} does not fit its samples"
            )));
        }
        let [x, y] = self.displacement;
        if self.period == 0 || x.unsigned_abs().max(y.unsigned_abs()) > self.period {
            return Err(damaged(format!("no object moves as {apgcode} is said to")));
        }
        self.samples.truncate(Find::MAX_SAMPLES);
        Ok(Find {
            name: self.name.as_deref().map(printable),
            motion: Motion {
                period: self.period,
                displacement: Point::new(x.into(), y.into()),
            },
            population: self.population,
            count: self.count,
            samples: self.samples,
        })
    }
}
