//! Reading a pattern under another rule than the one that it was written for.

use super::Loaded;
use crate::rule::Rule;

/// Keeps only the live cells of a pattern that was read under `rule`, but written for another family.
///
/// A reader that is given a rule takes the cells' states to be that rule's. So a pattern with more
/// than two states is read again, to learn what it was written for.
pub fn converted<E>(
    unconverted: Result<Loaded, E>,
    rule: &Rule,
    read_again: impl Fn(Option<&Rule>) -> Result<Loaded, E>,
) -> Result<Loaded, E> {
    if let Ok(loaded) = &unconverted
        && loaded.document.board.pattern().planes().len() == 1
    {
        return unconverted;
    }
    let own_rule = match read_again(None) {
        Ok(loaded) if loaded.states_rule => loaded.document.board.rule().clone(),
        _ => return unconverted,
    };
    if own_rule.states() == 2 || own_rule.shares_states_with(rule) {
        return unconverted;
    }

    // The new rule's grid decides where the pattern lies, and what fits.
    let mut loaded = read_again(Some(&own_rule.with_grid(rule.grid())))?;
    let Ok(board) = loaded.document.board.with_rule(rule.clone()) else {
        return unconverted;
    };
    loaded.document.board = board;
    loaded.warnings.push(format!(
        "only the live cells were kept, as the other states of {own_rule} mean nothing in {rule}"
    ));
    Ok(loaded)
}
