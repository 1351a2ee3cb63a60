//! Rules that are known by name: a few favourites, and a long list in `assets/rule-names.tsv`.

mod favorites;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::LazyLock;

pub use self::favorites::NAMED_RULES;
use crate::spelling;

const LIST: &str = include_str!("../../../assets/rule-names.tsv");

pub struct KnownName {
    pub name: &'static str,
    /// In canonical form.
    pub rule: &'static str,
    /// The name without its blanks.
    compact: String,
    key: String,
}

/// Every name, with the favourites first.
static NAMES: LazyLock<Vec<KnownName>> = LazyLock::new(|| {
    let favorites = NAMED_RULES.iter().map(|named| (named.name, named.rule));
    let lines = LIST.lines().filter(|line| !line.starts_with('#'));
    let listed = lines.filter_map(|line| line.split_once('\t'));
    let known = favorites.chain(listed).map(|(name, rule)| KnownName {
        name,
        rule,
        compact: name.split_whitespace().collect(),
        key: key(name),
    });
    known.collect()
});

/// A name without its case, blanks and punctuation.
fn key(name: &str) -> String {
    let mut key = name.replace('&', "and").to_ascii_lowercase();
    key.retain(|c| c.is_ascii_alphanumeric());
    key
}

/// The name of the rule with this canonical spelling.
pub(super) fn of_rule(notation: &str) -> Option<&'static str> {
    let known = NAMES.iter().find(|known| known.rule == notation)?;
    Some(known.name)
}

/// Replaces a name of several words with its rule, where only a suffix or a grid follows it.
///
/// This must come before blanks are dropped: `Hex Life` is not `HexLife`, and one name holds a colon.
pub(super) fn spelled_out(text: &str) -> Cow<'_, str> {
    for known in NAMES.iter().filter(|known| known.name.contains(' ')) {
        if let Some((start, rest)) = text.trim().split_at_checked(known.name.len())
            && start.eq_ignore_ascii_case(known.name)
            && let Some(suffix) = rest.split(':').next()
            && matches!(
                &*suffix.trim().to_ascii_lowercase(),
                "" | "history" | "super" | "investigator"
            )
        {
            return format!("{}{rest}", known.rule).into();
        }
    }
    text.into()
}

/// The spelling of the rule with this name, which has no blanks.
///
/// Case, blanks and punctuation count only where they tell two names apart, as in `Conway` and `Conway++`.
pub(super) fn rule_called(name: &str) -> Option<&'static str> {
    let find = |is_it: &dyn Fn(&KnownName) -> bool| NAMES.iter().find(|known| is_it(known));
    let mut found = find(&|known| known.name == name);
    if found.is_none() {
        found = find(&|known| known.name.eq_ignore_ascii_case(name));
    }
    if found.is_none() {
        found = find(&|known| known.compact.eq_ignore_ascii_case(name));
    }
    if found.is_none() && !name.contains('/') {
        let wanted = key(name);
        found = find(&|known| known.key == wanted);
    }
    Some(found?.rule)
}

/// Whether the text is a rule's name, and not its notation.
pub fn is_rule_name(text: &str) -> bool {
    rule_called(text).is_some()
}

/// Whether the text is one of the names, with the same punctuation.
pub fn is_listed(text: &str) -> bool {
    let compact: String = text.split_whitespace().collect();
    NAMES
        .iter()
        .any(|known| known.compact.eq_ignore_ascii_case(&compact))
}

/// The names that hold `text`, or whose rule starts with it, and the favourites of a family whose
/// title does. Names that start with the text come first. An empty text finds every name.
pub fn search(text: &str) -> Vec<&'static KnownName> {
    let wanted = key(text);
    let notation = text.trim().to_ascii_lowercase();
    let mut found = Vec::new();
    for (at, known) in NAMES.iter().enumerate() {
        let family = NAMED_RULES.get(at).map(|named| key(named.family));
        let is_in_family = family.is_some_and(|title| title.starts_with(&wanted));
        let is_by_name = !wanted.is_empty() && (known.key.contains(&wanted) || is_in_family);
        if is_by_name || known.rule.to_ascii_lowercase().starts_with(&notation) {
            found.push(known);
        }
    }
    found.sort_by_key(|known| !known.key.starts_with(&wanted));
    found
}

/// Why `text` is not a rule, if it seems to be meant as a name.
pub(super) fn why_unknown(text: &str) -> Option<String> {
    let is_a_word = !text.contains('/') && !text.bytes().take(3).any(|byte| byte.is_ascii_digit());
    let candidates = if is_a_word {
        &NAMES[..]
    } else {
        &NAMES[..NAMED_RULES.len()]
    };
    let nearest = spelling::nearest(&key(text), candidates, |known| &known.key);
    let suggestion = nearest
        .map(|known| known.name)
        .or_else(|| completed(text).filter(|_| is_a_word));
    if let Some(name) = suggestion {
        return Some(format!("no rule has that name; did you mean {name}?"));
    }
    is_a_word.then(|| "no rule has that name".to_owned())
}

/// The first name that starts with `text`, unless that is too short to mean much.
fn completed(text: &str) -> Option<&'static str> {
    let wanted = key(text);
    let known = *search(text).first()?;
    (wanted.len() >= 4 && known.key.starts_with(&wanted)).then_some(known.name)
}
