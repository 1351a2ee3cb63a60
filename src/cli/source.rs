//! SOURCE, where every subcommand gets its pattern: a file, standard input, the library or a soup.

use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueHint};

use super::{UsageError, interrupt, terminal, values};
use crate::board::{Document, Soup};
use crate::formats::{self, Loaded};
use crate::library;
use crate::rule::Rule;

#[derive(Args)]
#[command(group = ArgGroup::new("origin").args(["file", "pattern", "random"]))]
pub struct Source {
    /// A pattern file in any format, or - for standard input
    #[arg(value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// A built-in pattern, instead of a file; `petri patterns` lists them
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    /// A random soup of this size, instead of a file
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    random: Option<(u32, u32)>,
    /// The share of the soup's cells that are alive [default: 0.35]
    #[arg(long, requires = "random", conflicts_with_all = ["file", "pattern"], value_parser = values::density)]
    density: Option<f64>,
    /// Repeats a soup [default: a new one, which is printed]
    #[arg(long, value_name = "N", requires = "random", conflicts_with_all = ["file", "pattern"])]
    seed: Option<u64>,
    /// Replaces the pattern's rule: B36/S23, HighLife, or B3/S23:T100,100 for a torus
    #[arg(long)]
    pub rule: Option<Rule>,
}

impl Source {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.pattern.is_some() || self.random.is_some()
    }

    pub(super) fn require(&self) -> Result<(), UsageError> {
        const MISSING: &str =
            "no pattern was given: name a file, or use -, --pattern NAME or --random WxH";
        if self.is_given() {
            Ok(())
        } else {
            Err(UsageError(MISSING))
        }
    }

    /// The file, unless it is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Loads the pattern, and prints any warnings and a seed that was chosen here.
    pub fn document(&self) -> anyhow::Result<Document> {
        let (loaded, soup) = self.load()?;
        interrupt::reached(loaded.document.board.generation());
        if let Some(soup) = soup.filter(|_| self.seed.is_none()) {
            terminal::note(format_args!("seed: {}", soup.seed));
        }
        terminal::warn(&loaded.warnings);
        Ok(loaded.document)
    }

    /// The pattern and, if it is a soup, its recipe.
    pub fn load(&self) -> anyhow::Result<(Loaded, Option<Soup>)> {
        self.require()?;
        let rule = self.rule.as_ref();
        if let Some((width, height)) = self.random {
            let density = self.density.unwrap_or(Soup::default().density);
            let soup = Soup {
                width,
                height,
                density,
                seed: self.seed.unwrap_or_else(Soup::fresh_seed),
                ..Soup::default()
            };
            return Ok((
                load_soup(&soup, rule.cloned().unwrap_or_default())?,
                Some(soup),
            ));
        }
        if let Some(name) = &self.pattern {
            return Ok((load_built_in(name, rule)?, None));
        }
        let loaded = match self.path() {
            Some(path) => formats::open(path, rule)?,
            None => formats::read_from(io::stdin().lock(), Path::new("standard input"), rule)?,
        };
        Ok((loaded, None))
    }
}

fn load_built_in(name: &str, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let document = library::find(name)?.document();
    let fitted = Loaded::fitted(
        document.board.pattern(),
        rule.unwrap_or(document.board.rule()).clone(),
        0,
    )?;
    Ok(Loaded {
        document: Document {
            board: fitted.document.board,
            ..document
        },
        ..fitted
    })
}

fn load_soup(soup: &Soup, rule: Rule) -> anyhow::Result<Loaded> {
    let Soup {
        width,
        height,
        density,
        seed,
        ..
    } = *soup;
    let mut loaded = Loaded::fitted(&soup.pattern()?, rule, 0)?;
    loaded.document.comments.push(format!(
        "petri --random {width}x{height} --density {density} --seed {seed}"
    ));
    Ok(loaded)
}
