//! `petri merge`: add up the shards of a search.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::{Args, ValueHint};

use super::destination::Destination;
use crate::cli::batch::name_of;
use crate::cli::{interrupt, terminal};
use crate::search::{Findings, SoupSet};

const EXAMPLES: &str = "\
Examples:
  petri merge shard-*.json -o all.json
  petri merge night.json                  Show one file's results";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// Results that `petri search` or the window saved
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Save the sum here
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Also write a .csv table, or a pattern file with all the finds in rows
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    export: Option<PathBuf>,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn execute(self) -> anyhow::Result<()> {
        let destination = Destination::checked(self.output.as_deref(), self.json)?
            .exporting_to(self.export.as_deref())?;
        let sum = self.sum()?;
        if let Some(path) = destination.existing_file() {
            check_nothing_is_lost(path, &sum)
                .with_context(|| format!("will not replace {}", name_of(path)))?;
        }
        self.warn_of_gaps(&sum);
        interrupt::begin_saving();
        destination.deliver(&sum)
    }

    fn sum(&self) -> anyhow::Result<Findings> {
        let (first, rest) = self.files.split_first().context("no file was given")?;
        let mut first_shard = Findings::open(first)?;
        let mut sum = Findings::new(first_shard.series.clone());
        // The objects take most of the memory, so they are added up as the files are read.
        sum.take_objects(&mut first_shard);
        let mut shards = vec![(first, first_shard)];
        for path in rest {
            let mut shard = Findings::open(path)?;
            if let Some(difference) = shard.series.difference_from(&sum.series) {
                let (name, other) = (name_of(path), name_of(first));
                anyhow::bail!("{name} is of another search than {other}: {difference}");
            }
            sum.take_objects(&mut shard);
            shards.push((path, shard));
        }

        // In this order, each shard's soups go on the end of the sum's lists.
        shards.sort_by_key(|(_, shard)| shard.soups.span().start);
        let mut added: Vec<(&Path, SoupSet)> = Vec::new();
        for (path, shard) in shards {
            if !shard.soups.shared_with(&sum.soups).is_empty() {
                check_no_overlap(path, &shard.soups, &added)?;
            }
            added.push((path, shard.soups.clone()));
            sum.add(shard);
        }
        Ok(sum)
    }

    fn warn_of_gaps(&self, sum: &Findings) {
        let mut missing = sum.gaps();
        // Of several shards, the first is as likely to be lost as any.
        if self.files.len() > 1 {
            missing.insert(0..sum.soups.span().start);
        }
        if !missing.is_empty() {
            terminal::warn(&[format!("there is a gap: no file holds {missing}")]);
        }
    }
}

fn check_no_overlap(
    path: &Path,
    soups: &SoupSet,
    earlier: &[(&Path, SoupSet)],
) -> anyhow::Result<()> {
    for (other, others_soups) in earlier {
        let shared = others_soups.shared_with(soups);
        anyhow::ensure!(
            shared.is_empty(),
            "{} and {} overlap: {shared} would be counted twice",
            name_of(other),
            name_of(path)
        );
    }
    Ok(())
}

/// Only an earlier sum, or one of the shards, may be replaced.
fn check_nothing_is_lost(path: &Path, sum: &Findings) -> anyhow::Result<()> {
    let present = Findings::open(path)?;
    if let Some(difference) = present.series.difference_from(&sum.series) {
        anyhow::bail!("{difference}");
    }
    let lost: SoupSet = present.soups.without(&sum.soups);
    anyhow::ensure!(lost.is_empty(), "only it holds {lost}");
    Ok(())
}
