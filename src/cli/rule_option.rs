//! `--rule`, which may name a table or give the path of its file.

use std::path::Path;

use crate::formats::{self, ReadError, RuleSources};
use crate::rule::Rule;

/// A usage error, like those that are found while the arguments are parsed.
#[derive(Debug, thiserror::Error)]
#[error("{0}\n\nFor more information, try '--help'.")]
pub struct BadRule(ReadError);

/// The rule that `text` means for the pattern in `file`, if there is one.
pub fn find(text: &str, file: Option<&Path>) -> Result<Rule, BadRule> {
    // With no file, the current folder stands in for the pattern's.
    let sources = RuleSources::on_disk(file.or(Some(Path::new("-"))));
    let may_be_table = text
        .parse::<Rule>()
        .map_or(true, |rule| rule.rule_file().is_some());
    // The file may carry the table, as when the option only adds a grid. A pipe cannot be read twice.
    let own = file
        .filter(|file| may_be_table && file.is_file())
        .and_then(|file| formats::open(file, None).ok());
    let own_rule = own.as_ref().map(|own| own.document.board.rule());
    sources.find_typed(text, own_rule).map_err(BadRule)
}
