//! `petri search`: run many soups, and count what they leave.

mod destination;
mod lock;
mod merge;
mod report;
mod running;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Context as _;
use clap::{Args, ValueHint};

use self::destination::Destination;
pub use self::merge::Merge;
use super::batch::name_of;
use super::{UsageError, interrupt, rule_option, terminal, values};
use crate::board::{SymmetryGroup, grouped};
use crate::formats;
use crate::search::{self, Findings, Series, SoupSet};

const EXAMPLES: &str = "\
Examples:
  petri search --soups 100,000
  petri search --rule B36/S23 --symmetry D8_1 -o night.json
  petri search --root k_mine --first 2e6 --soups 1e6 -o shard2.json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Search {
    /// A rule table, or an isotropic rule without B0: two-state, Generations or long-range [default: B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// One of Catagolue's symmetries, such as C2_4, D2_+1 or D8_1 [default: C1]
    #[arg(long, value_name = "S")]
    symmetry: Option<SymmetryGroup>,
    /// A soup's id is this text and its number [default: a new one, which is printed]
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,
    /// The number of the first soup
    #[arg(long, value_name = "I", default_value = "0", value_parser = values::soup_count)]
    first: u64,
    /// How many soups to run [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = values::soup_count)]
    soups: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// Go on even if most soups explode
    #[arg(long)]
    keep_going: bool,
    /// Save the results here every minute, and carry on from them if they are there already
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Also write a .csv table, or a pattern file with all the finds in rows
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    export: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn execute(self) -> anyhow::Result<()> {
        let destination = Destination::checked(self.output.as_deref(), self.json)?
            .exporting_to(self.export.as_deref())?;
        let findings = self.earlier_findings(&destination)?;
        let mut search = search::Search::new(findings, self.first, self.soups);
        if self.keep_going {
            search = search.without_trial();
        }
        if self.root.is_none() {
            let root = formats::printable(&search.series().root);
            terminal::note(format_args!("root: {root}"));
        }

        interrupt::winding_down(|stop| {
            // A fresh root is then on record, however the run ends.
            destination.checkpoint(&search)?;
            let ran = running::run(
                &mut search,
                values::threads(self.threads),
                &destination,
                stop,
            );
            let delivered = destination.deliver(&search.findings());
            // An interrupted process ends next, and would leave the lock's file behind.
            drop(destination);
            ran.and(delivered)
        })?;
        search.check_rule().map_err(|exploding| {
            anyhow::anyhow!("{exploding}; --keep-going searches it all the same")
        })
    }

    /// What the output file holds, if this command can carry on from that.
    fn earlier_findings(&self, destination: &Destination) -> anyhow::Result<Findings> {
        let rule = match &self.rule {
            Some(text) => rule_option::find(text, None)?,
            None => Default::default(),
        };
        let mut series = Series {
            rule,
            symmetry: self.symmetry.unwrap_or(SymmetryGroup::C1),
            root: self.root.clone().unwrap_or_else(Series::fresh_root),
        };
        series.check()?;
        let Some(path) = destination.existing_file() else {
            if self.first > 0 && self.root.is_none() {
                let advice = "--first needs --root, so that all shards search the same soups";
                return Err(UsageError(advice).into());
            }
            return Ok(Findings::new(series));
        };

        let mut findings = Findings::open(path)?;
        // This command has its own plan.
        findings.planned = SoupSet::default();
        if self.root.is_none() {
            series.root = findings.series.root.clone();
        }
        // Hexagonal results of version 1 carry on with the soups that they began with.
        if findings.series.symmetry == series.symmetry.kept_square() {
            series.symmetry = findings.series.symmetry;
        }
        self.check_resumable(&findings, &series)
            .with_context(|| format!("cannot carry on from {}", name_of(path)))?;
        let soups = grouped(findings.soups.len());
        terminal::note(format_args!(
            "carrying on from {}, which holds {soups} of the soups",
            name_of(path)
        ));
        Ok(findings)
    }

    fn check_resumable(&self, findings: &Findings, series: &Series) -> anyhow::Result<()> {
        const ADVICE: &str = "give the options that made it, or name another file";
        if let Some(difference) = findings.series.difference_from(series) {
            anyhow::bail!("{difference}; {ADVICE}");
        }
        let end = self.soups.map_or(u64::MAX, |soups| self.first + soups);
        let strays = findings.soups.without(&SoupSet::from(self.first..end));
        anyhow::ensure!(
            strays.is_empty(),
            "it holds {strays}, outside those asked for; {ADVICE}"
        );
        Ok(())
    }
}
