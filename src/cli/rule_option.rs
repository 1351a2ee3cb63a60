//! `--rule`, which may name a table that only the pattern's file leads to.

use std::path::Path;

use crate::formats::{self, ReadError, RuleSources};
use crate::rule::Rule;

/// A usage error, like those that are found while the arguments are parsed.
#[derive(Debug, thiserror::Error)]
#[error("{0}\n\nFor more information, try '--help'.")]
pub struct BadRule(ReadError);

/// The rule that `text` means for the pattern in `file`, if there is one.
pub fn find(text: &str, file: Option<&Path>) -> Result<Rule, BadRule> {
    let mut sources = RuleSources::on_disk(file);
    let may_be_table = text
        .parse::<Rule>()
        .map_or(true, |rule| rule.rule_file().is_some());
    // The file may carry the table, as when the option only adds a grid. A pipe cannot be read twice.
    if may_be_table
        && let Some(file) = file.filter(|file| file.is_file())
        && let Ok(own) = formats::open(file, None)
    {
        sources = sources.knowing(own.document.board.rule());
    }
    sources.find(text).map_err(BadRule)
}
