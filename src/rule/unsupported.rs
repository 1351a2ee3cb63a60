//! Families that Petri cannot run, told apart so that a refusal can name them.

/// Rule tables that Golly ships and that are often met.
const RULE_TABLES: [&str; 9] = [
    "wireworld",
    "jvn29",
    "nobili32",
    "hutton32",
    "codd",
    "langtons-loops",
    "langtons-ant",
    "evoloop",
    "banks-i",
];

/// The family's name, in the plural.
pub fn family_of(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    if is_larger_than_life(&lower) {
        Some("Larger than Life rules")
    } else if RULE_TABLES.contains(&lower.as_str()) {
        Some("rule tables")
    } else {
        None
    }
}

/// Such as `r5,c0,m1,s34..58,b34..45,nm` and `5,34,45,34,58`.
fn is_larger_than_life(lower: &str) -> bool {
    let range = lower.strip_prefix('r').unwrap_or(lower);
    range.starts_with(|c: char| c.is_ascii_digit()) && lower.contains(',') && !lower.contains('/')
}
