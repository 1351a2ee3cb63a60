//! SOURCE, where every subcommand gets its pattern: a file, an apgcode, a link, the library or a soup.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::{UsageError, input, interrupt, rule_option, terminal, values};
use crate::board::{Document, NamedSoup, Soup, Symmetry, SymmetryGroup};
use crate::formats::{self, Loaded, printable};
use crate::link::{self, Link};
use crate::rule::Rule;
use crate::search;

#[derive(Args, Clone)]
pub struct Source {
    /// A pattern file in any format, - for standard input, an apgcode, a Catagolue address or a Petri link
    #[arg(value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// A built-in pattern, instead of a file; `petri patterns` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "random")]
    pattern: Option<String>,
    /// A random soup of this size, instead of a file
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    random: Option<values::Size>,
    /// The soup that Catagolue makes from this id, instead of a file
    #[arg(long, value_name = "ID", conflicts_with_all = ["pattern", "random", "density", "seed"])]
    soup: Option<String>,
    /// The soup's symmetry, by Catagolue's name, such as C2_4, D2_+1 or D8_1 [default: C1]
    #[arg(long, value_name = "S")]
    symmetry: Option<SymmetryGroup>,
    /// The share of the soup's cells that are alive [default: 0.35]
    #[arg(long, requires = "random", conflicts_with = "pattern", value_parser = values::density)]
    density: Option<f64>,
    /// Repeats a soup [default: a new one, which is printed]
    #[arg(
        long,
        value_name = "N",
        requires = "random",
        conflicts_with = "pattern"
    )]
    seed: Option<u64>,
    /// Replaces the pattern's rule: B36/S23, HighLife, a table's name or file, or B3/S23:T100,100 for a torus
    #[arg(long)]
    rule: Option<String>,
}

/// A source that has been loaded.
pub struct Opened {
    pub document: Document,
    /// Only for a soup.
    pub seed: Option<u64>,
}

impl Source {
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.is_given_by_option() || self.symmetry.is_some()
    }

    fn is_given_by_option(&self) -> bool {
        self.pattern.is_some() || self.random.is_some() || self.soup.is_some()
    }

    /// Checks that exactly one pattern was named.
    pub(super) fn require(&self) -> Result<(), UsageError> {
        if self.symmetry.is_some() && self.soup.is_none() && self.random.is_none() {
            return Err(UsageError("--symmetry needs --soup or --random"));
        }
        if self.random.is_some() && self.symmetry.is_some_and(|group| !group.suits_any_size()) {
            return Err(UsageError(
                "--random has only the symmetries of squares; use --soup for this one",
            ));
        }
        if !self.is_given() {
            return Err(UsageError(
                "no pattern was given: name a file, or use -, --pattern NAME, --random WxH or --soup ID",
            ));
        }
        if self.file.is_some() && self.is_given_by_option() {
            return Err(UsageError(
                "a file cannot be used with --pattern, --random or --soup",
            ));
        }
        Ok(())
    }

    /// Removes the file's name, for a command in which it turns out to mean something else.
    pub fn take_file(&mut self) -> Option<PathBuf> {
        self.file.take()
    }

    /// The same options for another file.
    pub fn with_file(&self, file: &Path) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..self.clone()
        }
    }

    /// The file, `-` or apgcode, as it was typed.
    pub fn argument(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The argument, if it is an apgcode or its address, and no file has that name.
    pub fn apgcode(&self) -> Option<&str> {
        let argument = self.argument()?;
        let text = argument.to_str()?;
        (formats::is_apgcode(text) && !argument.exists()).then_some(text)
    }

    /// The argument, if it is a link, and no file has that name.
    fn link_text(&self) -> Option<&str> {
        let argument = self.argument()?;
        let text = argument.to_str()?;
        (link::is_link(text) && !argument.exists()).then_some(text)
    }

    /// What the argument holds, under the rule that `--rule` gives, if it is a link.
    pub fn link(&self) -> anyhow::Result<Option<Link>> {
        let Some(text) = self.link_text() else {
            return Ok(None);
        };
        self.require()?;
        let mut link = Link::read(text)?;
        if let Some(rule) = self.rule()? {
            let loaded = under_rule(link.document, rule)?;
            link.document = loaded.document;
            link.warnings.extend(loaded.warnings);
        }
        Ok(Some(link))
    }

    /// The argument, if it names a file.
    pub fn path(&self) -> Option<&Path> {
        let is_text = self.apgcode().is_some() || self.link_text().is_some();
        let names_file = |path: &&Path| *path != Path::new("-") && !is_text;
        self.argument().filter(names_file)
    }

    /// The argument, if it names the results of a soup search, and not a pattern.
    pub fn search_results(&self) -> Option<&Path> {
        self.path().filter(|path| search::is_results_file(path))
    }

    /// The rule that `--rule` gives.
    pub fn rule(&self) -> anyhow::Result<Option<Rule>> {
        match &self.rule {
            Some(text) => Ok(Some(rule_option::find(text, self.path())?)),
            None => Ok(None),
        }
    }

    /// Like [`Self::open`], for the document alone.
    pub fn document(&self) -> anyhow::Result<Document> {
        Ok(self.open()?.document)
    }

    /// Loads the pattern, and prints any warnings and a seed that was chosen here.
    pub fn open(&self) -> anyhow::Result<Opened> {
        let (loaded, soup) = self.load()?;
        interrupt::reached(loaded.document.board.generation());
        if let Some(soup) = soup
            && self.seed.is_none()
        {
            terminal::note(format_args!("seed: {}", soup.seed));
        }
        terminal::warn(&loaded.warnings);
        if loaded.is_rule_alone() {
            let rule = loaded.document.board.rule();
            terminal::warn(&[format!(
                "this is the rule file of {rule}, and has no pattern"
            )]);
        }
        Ok(Opened {
            document: loaded.document,
            seed: soup.map(|soup| soup.seed),
        })
    }

    /// The pattern and, if it is a soup, its recipe.
    pub fn load(&self) -> anyhow::Result<(Loaded, Option<Soup>)> {
        self.require()?;
        let soup = self.random.map(|size| self.soup(size));
        let rule = self.rule()?;
        let rule = rule.as_ref();
        let loaded = if let Some(soup) = &soup {
            load_soup(soup, rule)?
        } else if let Some(id) = &self.soup {
            let soup = NamedSoup {
                id: id.clone(),
                symmetry: self.symmetry.unwrap_or(SymmetryGroup::C1),
            };
            load_named_soup(&soup, rule)?
        } else if let Some(name) = &self.pattern {
            load_built_in(name, rule)?
        } else if let Some(link) = self.link()? {
            Loaded {
                document: link.document,
                warnings: link.warnings,
                states_rule: true,
                rule_file: None,
                origin: None,
                photo: None,
            }
        } else if let Some(apgcode) = self.apgcode() {
            input::read_text(apgcode, rule)?
        } else if let Some(path) = self.search_results() {
            let name = printable(&path.to_string_lossy());
            anyhow::bail!("{name}: these are the results of a search; `petri merge` shows them");
        } else {
            input::read(self.path(), rule)?
        };
        Ok((loaded, soup))
    }

    fn soup(&self, size: values::Size) -> Soup {
        let default = Soup::default();
        Soup {
            width: size.width,
            height: size.height,
            density: self.density.unwrap_or(default.density),
            seed: self.seed.unwrap_or_else(Soup::fresh_seed),
            symmetry: self.symmetry.map_or(Symmetry::None, Symmetry::Group),
        }
    }
}

fn load_built_in(name: &str, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let document = Document::built_in(name)?;
    let rule = rule.unwrap_or(document.board.rule()).clone();
    under_rule(document, rule)
}

fn under_rule(mut document: Document, rule: Rule) -> anyhow::Result<Loaded> {
    let board = &document.board;
    let mut loaded = Loaded::fitted(board.pattern(), rule, board.generation())?;
    // The fitted board, with the document's name and notes.
    document.board = loaded.document.board;
    loaded.document = document;
    Ok(loaded)
}

fn load_soup(soup: &Soup, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let rule = rule.cloned().unwrap_or_default();
    let mut loaded = Loaded::fitted(&soup.pattern()?, rule, 0)?;
    let mut command = format!(
        "petri --random {}x{} --density {} --seed {}",
        soup.width, soup.height, soup.density, soup.seed
    );
    if let Symmetry::Group(group) = soup.symmetry {
        command += &format!(" --symmetry {group}");
    }
    loaded.document.comments.push(command);
    Ok(loaded)
}

fn load_named_soup(soup: &NamedSoup, rule: Option<&Rule>) -> anyhow::Result<Loaded> {
    let rule = rule.cloned().unwrap_or_default();
    soup.symmetry.check(&rule)?;
    let mut loaded = Loaded::fitted(&soup.pattern(&rule), rule, 0)?;
    soup.describe_in(&mut loaded.document);
    Ok(loaded)
}
